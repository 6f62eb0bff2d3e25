package bake

import (
	"bufio"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/drape/drape/internal/atomicfile"
)

// numbering is a file name cut at its %d.
type numbering struct {
	before, verb, after string
}

func numberingOf(path string) *numbering {
	parts := regexp.MustCompile(`(?s)^(.*?)(%\d{0,2}d)(.*)$`).FindStringSubmatch(filepath.Base(path))
	if parts == nil {
		return nil
	}
	return &numbering{parts[1], parts[2], parts[3]}
}

func (n *numbering) name(frame int) string { return n.before + fmt.Sprintf(n.verb, frame) + n.after }

// frameOf returns the frame that has a name, in any letter case: the file system may ignore it.
func (n *numbering) frameOf(name string) (frame int, found bool) {
	digits := strings.TrimSuffix(strings.TrimPrefix(strings.ToLower(name), strings.ToLower(n.before)), strings.ToLower(n.after))
	frame, err := strconv.Atoi(strings.TrimSpace(digits))
	return frame, err == nil && frame >= 0 && strings.EqualFold(name, n.name(frame))
}

func (o *output) pathAt(frame int) string {
	if o.numbered == nil {
		return o.path
	}
	return o.beside(o.numbered.name(frame))
}

// wholeName is a path that stands for all of an output's frames.
func (o *output) wholeName() string {
	if o.numbered == nil {
		return o.path
	}
	return o.beside(o.numbered.before + "frames" + o.numbered.after)
}

// existingFrames lists, in order, the frames up to a last one that have a file.
// It goes by the folder, as the frames may be far more.
func (o *output) existingFrames(last int) []int {
	if o.numbered == nil {
		return nil
	}
	var frames []int
	entries, _ := os.ReadDir(filepath.Dir(o.path)) // a folder that is missing holds nothing
	for _, entry := range entries {
		if frame, found := o.numbered.frameOf(entry.Name()); found && frame <= last {
			frames = append(frames, frame)
		}
	}
	slices.Sort(frames)
	return slices.Compact(frames)
}

// earlierRun returns the frames that look like one bake's: they go from 0 in even steps, and begin alike.
func (o *output) earlierRun(frames []int) []int {
	heading := firstLine(o.pathAt(0))
	for i, frame := range frames {
		if frame != i*frames[min(i, 1)] || heading == "" || firstLine(o.pathAt(frame)) != heading {
			return frames[:i]
		}
	}
	return frames
}

// firstLine is empty for all but an ordinary file.
func firstLine(path string) string {
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer func() { _ = file.Close() }() // it was only read
	line, _ := bufio.NewReader(io.LimitReader(file, 256)).ReadString('\n')
	return line
}

// clearFrames removes an earlier run's frames from a first one on, so that the
// folder never mixes two runs. It starts at the end: what a kill leaves is still a run.
func (j *Job) clearFrames(o *output, first int) error {
	existing := o.existingFrames(math.MaxInt)
	run := o.earlierRun(existing)
	strays := slices.Clone(existing[len(run):])
	isInput := inputsOf(j.scene)
	for _, frame := range slices.Backward(run) {
		if frame < first {
			break
		}
		if isInput(o.pathAt(frame)) {
			strays = append(strays, frame)
		} else if err := os.Remove(o.pathAt(frame)); err != nil {
			return atomicfile.Explain(o.pathAt(frame), err)
		}
	}
	strays = slices.DeleteFunc(strays, func(frame int) bool { return frame <= j.scene.Frames && frame%j.options.Step == 0 })
	if len(strays) > 0 {
		j.warn(fmt.Sprintf("%s is named like a frame, but is not from this bake; it is left alone (%d in all)", o.pathAt(strays[0]), len(strays)))
	}
	return nil
}
