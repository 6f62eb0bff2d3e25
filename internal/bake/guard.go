package bake

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/drape/drape/scene"
)

// GuardInputs returns an error if writing any of the paths would replace a file
// that the scene was made from, under whatever name.
func GuardInputs(s *scene.Scene, paths ...string) error {
	var inputs []os.FileInfo
	for _, file := range s.Files {
		if info, err := os.Stat(file); err == nil {
			inputs = append(inputs, info)
		}
	}
	for _, path := range paths {
		info, err := os.Stat(path)
		if err == nil && slices.ContainsFunc(inputs, func(input os.FileInfo) bool { return os.SameFile(input, info) }) {
			return fmt.Errorf("%s: is an input of this scene, and will not be overwritten", path)
		}
	}
	return nil
}

func (j *Job) guardInputs() error {
	var companions, sole []string
	for _, out := range j.outputs {
		sole = append(sole, out.existingFrames(j.scene.Frames)...)
		sole = append(sole, out.path)
		if out.exporter.Animated() {
			sole = append(sole, spoolPath(out.path))
		}
		for _, companion := range out.exporter.Companions() {
			companions = append(companions, out.beside(companion.Name))
		}
	}
	sole = slices.DeleteFunc(append(sole, j.options.Report, j.saver.file()), func(path string) bool { return path == "" })
	taken := map[string]bool{}
	for _, path := range companions { // outputs may share these: their contents agree
		taken[absolute(path)] = true
	}
	for _, path := range sole {
		if taken[absolute(path)] {
			return fmt.Errorf("%s: two outputs would have this name", path)
		}
		taken[absolute(path)] = true
	}
	return GuardInputs(j.scene, slices.Concat(sole, companions)...)
}

func absolute(path string) string {
	if whole, err := filepath.Abs(path); err == nil {
		return whole
	}
	return path
}

// existingFrames lists the files that a sequence would replace. It goes by the
// folder, as the frames may be far more.
func (o *output) existingFrames(frames int) []string {
	if o.numbered == nil {
		return nil
	}
	var paths []string
	entries, _ := os.ReadDir(filepath.Dir(o.path)) // a folder that is missing holds nothing
	for _, entry := range entries {
		name := strings.ToLower(entry.Name()) // the file system may ignore case
		digits := strings.TrimSuffix(strings.TrimPrefix(name, strings.ToLower(o.numbered.before)), strings.ToLower(o.numbered.after))
		if frame, err := strconv.Atoi(strings.TrimSpace(digits)); err == nil && frame >= 0 && frame <= frames {
			paths = append(paths, o.pathAt(frame))
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// checkSpace multiplies frame 0 by the frames to come, and compares that with
// the disk. It errs toward letting the bake run.
func (j *Job) checkSpace() error {
	for _, out := range j.outputs {
		var each int64
		if out.spool != nil {
			each = 2 * out.exporter.RecordSize() // in the spool, and again in the file
		} else if info, err := os.Stat(out.pathAt(0)); err == nil && out.numbered != nil {
			each = info.Size()
		}
		const megabyte = 1e6
		need := float64(each) * float64(j.timing().Records-1-len(out.existingFrames(j.scene.Frames)))
		if free, known := freeSpace(filepath.Dir(out.path)); known && need > float64(free) {
			return fmt.Errorf("cannot write %s: it needs about %.0f MB, and the disk has space for %.0f MB", out.path, need/megabyte, float64(free)/megabyte)
		}
	}
	return nil
}
