package clip

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"io"
	"os"
	"os/exec"
	"strconv"
	"strings"

	"github.com/drape/drape/internal/atomicfile"
)

// mp4Writer pipes raw frames to ffmpeg.
type mp4Writer struct {
	path      string
	ffmpeg    *exec.Cmd
	frames    io.WriteCloser
	complaint bytes.Buffer
}

func newMP4(path string, size image.Point, rate float64) (Writer, error) {
	program, err := exec.LookPath("ffmpeg")
	if err != nil {
		return nil, fmt.Errorf("cannot write %s: an .mp4 needs ffmpeg, which is not installed; a .gif needs nothing", path)
	}
	m := &mp4Writer{path: path}
	m.ffmpeg = exec.Command(program, "-loglevel", "error", "-y",
		"-f", "rawvideo", "-pixel_format", "rgba", "-video_size", fmt.Sprintf("%dx%d", size.X, size.Y),
		"-framerate", strconv.FormatFloat(rate, 'f', -1, 64), "-i", "pipe:0",
		"-vf", "scale=ceil(iw/2)*2:ceil(ih/2)*2:out_color_matrix=bt709", // players want even sides
		"-colorspace", "bt709", "-pix_fmt", "yuv420p", "-crf", "18", "-movflags", "+faststart",
		"-f", "mp4", "file:"+atomicfile.Partial(path)) // the prefix keeps a name from being read as a protocol
	m.ffmpeg.Stderr = &m.complaint
	m.frames, err = m.ffmpeg.StdinPipe()
	if err == nil {
		err = m.ffmpeg.Start()
	}
	if err != nil {
		return nil, atomicfile.Explain(path, err)
	}
	return m, nil
}

func (m *mp4Writer) Add(_ int, picture *image.RGBA) error {
	if _, err := m.frames.Write(picture.Pix); err != nil {
		return m.wait(err)
	}
	return nil
}

// wait ends the input. Some versions of ffmpeg exit with 0 after a full disk,
// so any complaint counts as a failure.
func (m *mp4Writer) wait(earlier error) error {
	err := errors.Join(m.frames.Close(), m.ffmpeg.Wait(), earlier)
	if complaint := strings.TrimSpace(m.complaint.String()); complaint != "" {
		err = errors.New(complaint)
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: ffmpeg: %w", m.path, err)
	}
	return nil
}

func (m *mp4Writer) Finish() error {
	if err := m.wait(nil); err != nil {
		return err
	}
	return atomicfile.Commit(m.path)
}

func (m *mp4Writer) Abandon() {
	if m.ffmpeg.ProcessState == nil {
		_ = m.ffmpeg.Process.Kill() // it may just have ended by itself
		_ = m.wait(nil)
	}
	_ = os.Remove(atomicfile.Partial(m.path))
}
