package clip

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

const width, height, frames = 65, 48, 9

// sample is a gradient with a square that moves, except in the last frame.
func sample(frame int) *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	for i := range width * height {
		picture.SetRGBA(i%width, i/width, color.RGBA{uint8(100 + i%width), uint8(150 + i/width), 200, 255})
	}
	square := image.Rect(0, 16, 16, 32).Add(image.Pt(4*min(frame, frames-2), 0))
	draw.Draw(picture, square, image.NewUniform(color.RGBA{200, 60, 40, 255}), image.Point{}, draw.Src)
	return picture
}

func write(t *testing.T, path string, finish bool) {
	t.Helper()
	out, err := Create(path, image.Pt(width, height), 30)
	if err != nil {
		t.Fatal(err)
	}
	defer out.Abandon()
	for frame := range frames {
		if err := out.Add(frame, sample(frame)); err != nil {
			t.Fatal(err)
		}
	}
	if finish {
		if err := out.Finish(); err != nil {
			t.Fatal(err)
		}
	}
}

func meanError(a, b []byte) (sum float64) {
	for i := range a {
		sum += math.Abs(float64(a[i]) - float64(b[i]))
	}
	return sum / float64(len(a))
}

func needFFmpeg(t *testing.T) {
	t.Helper()
	if _, err := exec.LookPath("ffmpeg"); err != nil {
		t.Skip("ffmpeg is not installed")
	}
}

func TestGIFPlaysBackItsFrames(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "clip.GIF")
	write(t, path, true)
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	clip, err := gif.DecodeAll(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	screen, hundredths := image.NewRGBA(sample(0).Rect), 0
	for i, frame := range clip.Image {
		draw.Draw(screen, frame.Rect, frame, frame.Rect.Min, draw.Over)
		if e := meanError(screen.Pix, sample(i).Pix); e > 1.5 {
			t.Errorf("frame %d is off by %.1f levels", i, e)
		}
		hundredths += clip.Delay[i]
	}
	if len(clip.Image) != frames || hundredths != 30 || clip.LoopCount != 0 {
		t.Errorf("%d frames last %d hundredths, with a loop count of %d", len(clip.Image), hundredths, clip.LoopCount)
	}
}

func TestMP4PlaysBackItsFrames(t *testing.T) {
	needFFmpeg(t)
	t.Chdir(t.TempDir())
	const name = "-a clip: 100%d $HOME.mp4"
	write(t, name, true)
	pixels, err := exec.Command("ffmpeg", "-v", "error", "-i", "file:"+name, "-vf", "scale=65:48", "-f", "rawvideo", "-pix_fmt", "rgba", "-").Output()
	if err != nil || len(pixels) != 4*width*height*frames {
		t.Fatalf("ffmpeg read %d bytes: %v", len(pixels), err)
	}
	if e := meanError(sample(frames-1).Pix, pixels[4*width*height*(frames-1):]); e > 4 {
		t.Errorf("the last frame is off by %.1f levels", e)
	}
}

func TestAnAbandonedClipLeavesTheOldFile(t *testing.T) {
	for _, name := range []string{"clip.gif", "clip.mp4"} {
		t.Run(name, func(t *testing.T) {
			if name == "clip.mp4" {
				needFFmpeg(t)
			}
			path := filepath.Join(t.TempDir(), name)
			if err := os.WriteFile(path, []byte("old"), 0o666); err != nil {
				t.Fatal(err)
			}
			write(t, path, false)
			data, _ := os.ReadFile(path)
			if entries, _ := os.ReadDir(filepath.Dir(path)); string(data) != "old" || len(entries) != 1 {
				t.Errorf("the folder holds %v, and the file %q", entries, data)
			}
		})
	}
}

func TestNamesAndRefusals(t *testing.T) {
	if got := Numbered("50%d/a%s%04d.png", 7); got != "50%d/a%s0007.png" {
		t.Errorf("frame 7 is %s", got)
	}
	t.Setenv("PATH", "")
	folder := t.TempDir()
	if err := os.Mkdir(filepath.Join(folder, "taken.gif"), 0o777); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{"a.jpg": ".png, .gif or .mp4", "a.mp4": "needs ffmpeg", "taken.gif": "it is a folder"} {
		if _, err := Create(filepath.Join(folder, name), image.Pt(2, 2), 30); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", name, err, want)
		}
	}
}
