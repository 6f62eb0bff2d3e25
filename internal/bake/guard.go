package bake

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/drape/drape/internal/atomicfile"
	"github.com/drape/drape/scene"
)

// GuardInputs returns an error if writing any of the paths would replace a file
// that the scene was made from, under whatever name.
func GuardInputs(s *scene.Scene, paths ...string) error {
	if i := slices.IndexFunc(paths, inputsOf(s)); i >= 0 {
		return fmt.Errorf("%s: is an input of this scene, and will not be overwritten", paths[i])
	}
	return nil
}

func inputsOf(s *scene.Scene) (isInput func(path string) bool) {
	var inputs []os.FileInfo
	for _, file := range s.Files {
		if info, err := os.Stat(file); err == nil {
			inputs = append(inputs, info)
		}
	}
	return func(path string) bool {
		info, err := os.Stat(path)
		return err == nil && slices.ContainsFunc(inputs, func(input os.FileInfo) bool { return os.SameFile(input, info) })
	}
}

func (j *Job) guardInputs() error {
	paths := []string{j.options.Report, j.saver.file()}
	for _, out := range j.outputs {
		paths = append(append(paths, out.path, spoolPath(out.path)), out.companionPaths()...)
		for _, frame := range out.existingFrames(j.scene.Frames) {
			paths = append(paths, out.pathAt(frame))
		}
	}
	return GuardInputs(j.scene, paths...)
}

// guardNames refuses outputs that would overwrite each other.
func (j *Job) guardNames() error {
	owners := map[string][]*scene.Body{} // outputs of the same bodies may share a companion: its contents agree
	sole := []string{j.options.Report, j.saver.file()}
	for _, out := range j.outputs {
		sole = append(sole, out.pathAt(0))
		for _, path := range out.companionPaths() {
			if owner, taken := owners[absolute(path)]; taken && !slices.Equal(owner, out.bodies) {
				return nameClash(path)
			}
			owners[absolute(path)] = out.bodies
		}
	}
	for _, path := range slices.DeleteFunc(sole, func(path string) bool { return path == "" }) {
		_, taken := owners[absolute(path)]
		if taken || slices.ContainsFunc(j.outputs, func(out *output) bool { return out.writesLater(path, j) }) {
			return nameClash(path)
		}
		owners[absolute(path)] = nil
	}
	return nil
}

func nameClash(path string) error { return fmt.Errorf("%s: two outputs would have this name", path) }

// writesLater reports whether a path is one of a sequence's frames after the first.
func (o *output) writesLater(path string, j *Job) bool {
	if o.numbered == nil {
		return false
	}
	frame, found := o.numbered.frameOf(filepath.Base(path))
	return found && frame > 0 && frame <= j.scene.Frames && frame%j.options.Step == 0 && absolute(path) == absolute(o.pathAt(frame))
}

func absolute(path string) string {
	if whole, err := filepath.Abs(path); err == nil {
		return whole
	}
	return path
}

// claim locks all that the bake writes, and finds out whether it can be written.
func (j *Job) claim() error {
	files := []string{j.options.Report, j.saver.file()}
	var wholes, lastFrames []string
	for _, out := range j.outputs {
		files = append(files, out.companionPaths()...)
		wholes, lastFrames = append(wholes, out.wholeName()), append(lastFrames, out.pathAt(j.scene.Frames))
	}
	files = slices.DeleteFunc(files, func(path string) bool { return path == "" })
	for _, path := range slices.Concat(wholes, files) {
		if err := j.locks.Take(path); errors.Is(err, errors.ErrUnsupported) {
			j.warn(path + ": its file system has no locks, so nothing keeps a second bake from writing it")
		} else if err != nil {
			return err
		}
	}
	for _, path := range slices.Concat(lastFrames, files) {
		if err := atomicfile.Probe(path); err != nil {
			return err
		}
	}
	return nil
}

// warnOfOtherCache looks for NAME.mdd beside a new NAME.pc2, or the reverse: they have one rest mesh.
func (j *Job) warnOfOtherCache(o *output) {
	extension := filepath.Ext(o.path)
	twin, isCache := map[string]string{".pc2": ".mdd", ".mdd": ".pc2"}[strings.ToLower(extension)]
	other := strings.TrimSuffix(o.path, extension) + twin
	if _, err := os.Stat(other); !isCache || err != nil || slices.ContainsFunc(j.outputs, func(out *output) bool { return absolute(out.path) == absolute(other) }) {
		return
	}
	rest := o.exporter.Companions()[0]
	var old, fresh mark
	if old.addFile(o.beside(rest.Name), math.MaxInt64) == nil && rest.Write(&fresh) == nil && old != fresh {
		j.warn(other + " also plays on " + o.beside(rest.Name) + ", which this bake will replace with another mesh when it ends")
	}
}

// checkSpace multiplies frame 0 by the frames, and compares that with the disk.
// It errs toward letting the bake run.
func (j *Job) checkSpace() error {
	for _, out := range j.outputs {
		var each mark
		if out.exporter.Animated() {
			each.Size = 2 * out.exporter.RecordSize() // in the spool, and again in the file
		} else if out.numbered != nil {
			_ = out.exporter.WriteFrame(&each) // writing it for real reports the error
		}
		const megabyte = 1e6
		need := float64(each.Size) * float64(j.timing().Records-len(out.existingFrames(j.scene.Frames)))
		if free, known := freeSpace(filepath.Dir(out.path)); known && need > float64(free) {
			return fmt.Errorf("cannot write %s: it needs about %.0f MB, and the disk has space for %.0f MB", out.path, need/megabyte, float64(free)/megabyte)
		}
	}
	return nil
}
