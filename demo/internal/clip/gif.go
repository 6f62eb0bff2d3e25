package clip

import (
	"bytes"
	"errors"
	"image"
	"image/gif"
	"math"
	"os"

	"github.com/drape/drape/internal/atomicfile"
)

// gifWriter stores only the pixels that changed, each frame with its own palette.
type gifWriter struct {
	path   string
	file   *os.File
	rate   float64
	frames int
	shown  *image.RGBA // what a player shows so far, before its colours were reduced
}

const (
	gifHeaderSize = 13 // the signature and the screen descriptor, with no global palette
	gifLoop       = "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
	gifTrailer    = "\x3b"
	gifLeastDelay = 2 // hundredths of a second; players slow anything shorter right down
)

func newGIF(path string, size image.Point, rate float64) (Writer, error) {
	file, err := atomicfile.Create(path)
	if err != nil {
		return nil, err
	}
	return &gifWriter{path: path, file: file, rate: rate, shown: image.NewRGBA(image.Rectangle{Max: size})}, nil
}

// Add has the standard encoder, which cannot stream, make a GIF of the one
// frame, and appends that file's middle.
func (g *gifWriter) Add(_ int, picture *image.RGBA) error {
	hundredths := func(frames int) int { return int(math.Round(100 * float64(frames) / g.rate)) }
	var alone bytes.Buffer
	err := gif.EncodeAll(&alone, &gif.GIF{
		Image:    []*image.Paletted{reduce(g.changes(picture))},
		Delay:    []int{min(max(hundredths(g.frames+1)-hundredths(g.frames), gifLeastDelay), math.MaxUint16)},
		Disposal: []byte{gif.DisposalNone},
		Config:   image.Config{Width: g.shown.Rect.Dx(), Height: g.shown.Rect.Dy()},
	})
	if err != nil {
		return atomicfile.Explain(g.path, err)
	}
	header, body := alone.Bytes()[:gifHeaderSize], alone.Bytes()[gifHeaderSize:alone.Len()-len(gifTrailer)]
	if g.frames == 0 {
		body = bytes.Join([][]byte{header, []byte(gifLoop), body}, nil)
	}
	g.frames++
	_, err = g.file.Write(body)
	return atomicfile.Explain(g.path, err)
}

// changes returns the picture, cropped to what differs visibly from the frame
// before, and transparent elsewhere.
func (g *gifWriter) changes(picture *image.RGBA) *image.RGBA {
	const unseen = 2 // levels out of 255
	differs := func(a, b uint8) bool { return max(a, b)-min(a, b) > unseen }
	changed := image.NewRGBA(picture.Rect)
	var area image.Rectangle
	for i := 0; i < len(picture.Pix); i += 4 {
		now, before := picture.Pix[i:i+4], g.shown.Pix[i:i+4]
		if g.frames == 0 || differs(now[0], before[0]) || differs(now[1], before[1]) || differs(now[2], before[2]) {
			copy(before, now)
			copy(changed.Pix[i:], now)
			x, y := i%picture.Stride/4, i/picture.Stride
			area = area.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	if area.Empty() {
		area = image.Rect(0, 0, 1, 1)
	}
	changed.Pix, changed.Rect = changed.Pix[changed.PixOffset(area.Min.X, area.Min.Y):], area
	return changed
}

func (g *gifWriter) Finish() error {
	_, err := g.file.WriteString(gifTrailer)
	err = errors.Join(err, g.file.Sync(), g.file.Close())
	if err != nil {
		return atomicfile.Explain(g.path, err)
	}
	return atomicfile.Commit(g.path)
}

func (g *gifWriter) Abandon() {
	_ = g.file.Close() // Finish may have closed and moved it
	_ = os.Remove(g.file.Name())
}
