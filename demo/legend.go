package demo

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/drape/drape/gui"
	"github.com/drape/drape/renderer"
)

// stampLegend draws the colour map's scale in the corner of a picture, which has no panel to show it.
func stampLegend(picture *image.RGBA, m gui.ColorMap) error {
	if !m.On {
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
	bar := image.Rect(0, 0, 14*em, em*2/3).Add(image.Pt(2*em, picture.Rect.Dy()-7*em/2))
	card := image.Rect(bar.Min.X-em, bar.Min.Y-2*em, bar.Max.X+em, bar.Max.Y+2*em)
	draw.Draw(picture, card, image.NewUniform(color.NRGBA{24, 26, 32, 215}), image.Point{}, draw.Over)
	for x := bar.Min.X; x < bar.Max.X; x++ {
		c := renderer.Heat(float32(x-bar.Min.X) / float32(bar.Dx()-1)).Mul(255)
		ink := image.NewUniform(color.RGBA{uint8(c[0]), uint8(c[1]), uint8(c[2]), 255})
		draw.Draw(picture, image.Rect(x, bar.Min.Y, x+1, bar.Max.Y), ink, image.Point{}, draw.Src)
	}
	write := func(text string, x, y int) {
		(&font.Drawer{Dst: picture, Src: image.White, Face: face, Dot: fixed.P(x, y)}).DrawString(text)
	}
	name, unit, factor := m.Legend()
	top := fmt.Sprintf("%.5g", m.Top*factor)
	write(name+" ("+unit+")", bar.Min.X, bar.Min.Y-em*2/3)
	write("0", bar.Min.X, bar.Max.Y+em*4/3)
	write(top, bar.Max.X-font.MeasureString(face, top).Ceil(), bar.Max.Y+em*4/3)
	return face.Close()
}
