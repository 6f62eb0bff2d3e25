package bake

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/drape/drape/internal/atomicfile"
)

// saver decides where and when checkpoints are written. A nil saver writes none.
type saver struct {
	path           string
	scene, outputs string
	next           time.Time
	current        bool // the file is this bake's
}

func (s *saver) file() string {
	if s == nil {
		return ""
	}
	return s.path
}

func (s *saver) due() bool { return s != nil && !time.Now().Before(s.next) }

func (s *saver) remove() error {
	if s == nil {
		return nil
	}
	for _, path := range []string{s.path, atomicfile.Partial(s.path)} {
		if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) && err != nil {
			return atomicfile.Explain(s.path, err)
		}
	}
	s.current = false
	return nil
}

// warnOfDiscarding comes before the untangling, while a Ctrl-C can still save the checkpoint.
func (j *Job) warnOfDiscarding() {
	data, _ := os.ReadFile(j.saver.file()) // there is usually none
	c, err := decodeCheckpoint(data)
	if err != nil {
		return
	}
	advice := "it is from another scene or other outputs"
	if c.Scene == j.saver.scene && c.Outputs == j.saver.outputs {
		advice = "--resume continues a bake, where this one starts from frame 0"
	}
	j.warn(fmt.Sprintf("discarding the checkpoint %s, which is at frame %d: %s", j.saver.path, c.Tally.Frame, advice))
}

func (j *Job) checkpointPath() string {
	if j.options.Checkpoint != "" {
		return j.options.Checkpoint
	}
	path := j.options.Report
	if len(j.outputs) > 0 {
		path = j.outputs[0].wholeName()
	}
	if path == "" || atomicfile.IsStream(path) {
		return "" // nothing belongs beside /dev/stdout
	}
	return path + ".checkpoint"
}

func (j *Job) planCheckpoints() error {
	path := j.checkpointPath()
	if atomicfile.IsStream(path) {
		return fmt.Errorf("%s: a checkpoint must be an ordinary file", path)
	}
	if path == "" || j.world == nil || j.options.NoCheckpoint {
		if j.options.Resume {
			j.warn("this bake keeps no checkpoints (they need an output and the drape engine), so it starts from frame 0")
		}
		return nil
	}
	scene, err := j.sceneHash(filepath.Dir(path))
	if err != nil {
		return err
	}
	j.saver = &saver{path: path, scene: scene, outputs: j.outputsHash(filepath.Dir(path))}
	data, err := os.ReadFile(path)
	switch {
	case !j.options.Resume:
		return j.guardCheckpoint(data)
	case errors.Is(err, fs.ErrNotExist):
		j.warn("there is no checkpoint at " + path + ", so the bake starts from frame 0")
		return nil
	case err == nil:
		err = j.restore(data)
	}
	if err != nil {
		return fmt.Errorf("cannot resume from %s: %w; bake without --resume to start again", path, err)
	}
	return nil
}

// guardCheckpoint keeps --checkpoint from naming, and so deleting, some other file.
func (j *Job) guardCheckpoint(existing []byte) error {
	if _, err := decodeCheckpoint(existing); err != nil && len(existing) > 0 && filepath.Ext(j.saver.path) != ".checkpoint" {
		return fmt.Errorf("%s: is not a checkpoint, and will not be overwritten", j.saver.path)
	}
	return nil
}

// sceneHash covers all that the frames depend on. Paths count from the
// checkpoint's folder, so that a project may move; the length may change too.
func (j *Job) sceneHash(folder string) (string, error) {
	anyLength := *j.scene
	anyLength.Frames = -1
	sum := sha256.New()
	sum.Write(anyLength.TOML(folder))
	for _, path := range j.scene.Files {
		if ext := filepath.Ext(path); path == j.scene.Files[0] && (ext == ".toml" || ext == ".json") {
			continue // its meaning is in already, and a comment is no change
		}
		file, err := os.Open(path)
		if errors.Is(err, fs.ErrNotExist) {
			continue // a texture may be missing
		} else if err != nil {
			return "", err
		}
		_, err = io.Copy(sum, file)
		err = errors.Join(err, file.Close())
		if err != nil {
			return "", err
		}
	}
	return hex.EncodeToString(sum.Sum(nil)), nil
}

func (j *Job) outputsHash(folder string) string {
	sum := sha256.New()
	fmt.Fprintln(sum, j.options.Step, j.options.Colliders)
	for _, out := range j.outputs {
		relative, _ := filepath.Rel(absolute(folder), absolute(out.path)) // empty across drives
		fmt.Fprintf(sum, "%q\n", filepath.ToSlash(cmp.Or(relative, out.path)))
	}
	return hex.EncodeToString(sum.Sum(nil))
}

func (j *Job) restore(data []byte) error {
	c, err := decodeCheckpoint(data)
	switch {
	case err != nil:
		return err
	case c.Scene != j.saver.scene:
		return errors.New("the checkpoint is from another scene, or the scene, its files or its --set values have changed")
	case c.Outputs != j.saver.outputs || len(c.Tally.Spools) != len(j.outputs):
		return errors.New("the checkpoint is from a bake with other outputs, or another --step or --colliders")
	case c.Tally.Frame > j.scene.Frames:
		return fmt.Errorf("the checkpoint is at frame %d, past the %d asked for", c.Tally.Frame, j.scene.Frames)
	}
	for i, out := range j.outputs {
		if err := out.verify(c.Tally.Frame, j.options.Step, c.Tally.Spools[i]); err != nil {
			return err
		}
	}
	if err := j.world.UnmarshalBinary(c.state); err != nil {
		return err
	}
	j.tally, j.resumed, j.saver.current = c.Tally, true, true
	j.tally.CrossingsWatched = j.tally.CrossingsWatched && j.options.WatchCrossings
	return nil
}

func (j *Job) checkpoint() error {
	began := time.Now()
	j.tally.Spools = make([]mark, len(j.outputs))
	for i, out := range j.outputs {
		j.tally.Spools[i] = out.written
		if out.spool == nil {
			continue
		}
		if err := out.spool.Sync(); err != nil {
			return atomicfile.Explain(out.path, err)
		}
	}
	state, err := j.world.MarshalBinary()
	if err != nil {
		return err
	}
	data, err := (&checkpoint{Scene: j.saver.scene, Outputs: j.saver.outputs, Tally: j.tally, state: state}).encode()
	if err != nil {
		return err
	}
	err = atomicfile.WriteBytes(j.saver.path, data)
	j.saver.current = j.saver.current || err == nil
	const costRatio = 30 // checkpoints take at most about 3% of a bake
	j.saver.next = time.Now().Add(cmp.Or(j.options.CheckpointEvery, max(time.Second, costRatio*time.Since(began))))
	return err
}
