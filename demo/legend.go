package demo

import (
	"image"
	"image/color"
	"image/draw"
	"slices"
	"strconv"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/gui"
)

// stampLegends draws the keys to the colour map and to a hierarchy of some depth in the corners of a picture, which has no panel to show them.
func stampLegends(picture *image.RGBA, d *gui.Display, depth int) error {
	if !d.Map.On && depth == 0 {
		return nil
	}
	em := max(picture.Rect.Dy()/45, 10)
	typeface, err := opentype.Parse(goregular.TTF)
	if err != nil {
		return err
	}
	face, err := opentype.NewFace(typeface, &opentype.FaceOptions{Size: float64(em), DPI: 72})
	if err != nil {
		return err
	}
	bar := image.Rect(0, 0, 16*em, em*2/3).Add(image.Pt(2*em, picture.Rect.Dy()-7*em/2))
	if d.Map.On {
		title, labels, color := d.Map.Key()
		key{title, labels[:], color}.stamp(picture, bar, face, em)
		bar = bar.Sub(image.Pt(0, 5*em))
	}
	if depth > 0 {
		first, last := d.BVH.Levels(depth)
		level := func(along float32) mgl32.Vec3 {
			return gui.LevelColor(min(first+int(along*float32(last-first+1)), last))
		}
		key{"BVH level", slices.Compact([]string{strconv.Itoa(first), strconv.Itoa(last)}), level}.stamp(picture, bar, face, em)
	}
	return face.Close()
}

// key is a bar of colours under a title, with labels spread from one end to the other.
type key struct {
	title  string
	labels []string
	color  func(along float32) mgl32.Vec3
}

func (k key) stamp(picture *image.RGBA, bar image.Rectangle, face font.Face, em int) {
	card := image.Rect(bar.Min.X-em, bar.Min.Y-2*em, bar.Max.X+em, bar.Max.Y+2*em)
	draw.Draw(picture, card, image.NewUniform(color.NRGBA{24, 26, 32, 215}), image.Point{}, draw.Over)
	for x := bar.Min.X; x < bar.Max.X; x++ {
		c := k.color(float32(x-bar.Min.X) / float32(bar.Dx()-1)).Mul(255)
		ink := image.NewUniform(color.RGBA{uint8(c[0]), uint8(c[1]), uint8(c[2]), 255})
		draw.Draw(picture, image.Rect(x, bar.Min.Y, x+1, bar.Max.Y), ink, image.Point{}, draw.Src)
	}
	write := func(text string, x, y int) {
		(&font.Drawer{Dst: picture, Src: image.White, Face: face, Dot: fixed.P(x, y)}).DrawString(text)
	}
	write(k.title, bar.Min.X, bar.Min.Y-em*2/3)
	for i, label := range k.labels {
		room := bar.Dx() - font.MeasureString(face, label).Ceil()
		write(label, bar.Min.X+room*i/max(len(k.labels)-1, 1), bar.Max.Y+em*4/3)
	}
}
