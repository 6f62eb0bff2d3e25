// Package clip writes pictures as a PNG, numbered PNGs, a GIF or an MP4. Frames
// stream to disk, and each file appears whole or not at all.
package clip

import (
	"fmt"
	"image"
	"image/png"
	"io"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/drape/drape/internal/atomicfile"
)

// Format is a kind of output.
type Format int

// The formats.
const (
	Picture  Format = iota // one PNG
	Sequence               // a PNG a frame, numbered by the %d or %04d in its name
	GIF
	MP4
)

var frameNumber = regexp.MustCompile(`%(0[1-9])?d`)

// FormatOf picks the format by a file's name.
func FormatOf(path string) (Format, error) {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".png":
		if frameNumber.MatchString(filepath.Base(path)) {
			return Sequence, nil
		}
		return Picture, nil
	case ".gif":
		return GIF, nil
	case ".mp4":
		return MP4, nil
	}
	return 0, fmt.Errorf("%s: a picture's name must end in .png, .gif or .mp4", path)
}

// Numbered returns the file that holds a frame of a [Sequence].
func Numbered(path string, frame int) string {
	folder, name := filepath.Split(path)
	return folder + frameNumber.ReplaceAllStringFunc(name, func(verb string) string { return fmt.Sprintf(verb, frame) })
}

// Writer takes the frames of a clip, all of one size.
type Writer interface {
	Add(frame int, picture *image.RGBA) error
	// Finish puts the file in its place.
	Finish() error
	// Abandon removes an unfinished file. After Finish it does nothing.
	Abandon()
}

// Create starts a file whose frames are shown at a rate per second. It fails at
// once where the file could not be written.
func Create(path string, size image.Point, rate float64) (Writer, error) {
	format, err := FormatOf(path)
	if err != nil {
		return nil, err
	}
	first := path
	if format == Sequence {
		first = Numbered(path, 0)
	}
	if err := atomicfile.Probe(first); err != nil {
		return nil, err
	}
	if (format == GIF || format == MP4) && atomicfile.IsStream(path) {
		return nil, fmt.Errorf("cannot write %s: a clip needs a plain file", path)
	}
	switch format {
	case GIF:
		return newGIF(path, size, rate)
	case MP4:
		return newMP4(path, size, rate)
	default:
		return pngWriter(path), nil
	}
}

type pngWriter string

func (path pngWriter) Add(frame int, picture *image.RGBA) error {
	return WritePNG(Numbered(string(path), frame), picture)
}

func (pngWriter) Finish() error { return nil }
func (pngWriter) Abandon()      {}

// WritePNG saves one picture.
func WritePNG(path string, picture image.Image) error {
	return atomicfile.Write(path, func(w io.Writer) error { return png.Encode(w, picture) })
}
