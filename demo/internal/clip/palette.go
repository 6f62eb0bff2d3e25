package clip

import (
	"cmp"
	"image"
	"image/color"
	"slices"
)

// A cell is a colour at 6 bits a channel.
const cellBits = 6

type cell struct {
	rgb    [3]int
	index  int
	pixels int
}

// reduce gives a picture's opaque pixels the 255 colours that median cut picks.
// Colour 0 is transparent.
func reduce(picture *image.RGBA) *image.Paletted {
	counts := make([]int32, 1<<(3*cellBits))
	eachOpaque(picture, func(_, _, index int) { counts[index]++ })
	var cells []cell
	for index, pixels := range counts {
		if pixels > 0 {
			const mask = 1<<cellBits - 1
			cells = append(cells, cell{[3]int{index >> (2 * cellBits), index >> cellBits & mask, index & mask}, index, int(pixels)})
		}
	}

	reduced := image.NewPaletted(picture.Rect, color.Palette{color.RGBA{}})
	entry := make([]uint8, len(counts))
	for _, b := range medianCut(cells, 255) {
		for _, c := range b.cells {
			entry[c.index] = uint8(len(reduced.Palette))
		}
		level := func(k int) uint8 { return uint8(b.mean[k]*255/(1<<cellBits-1) + 0.5) }
		reduced.Palette = append(reduced.Palette, color.RGBA{level(0), level(1), level(2), 255})
	}
	eachOpaque(picture, func(x, y, index int) { reduced.SetColorIndex(x, y, entry[index]) })
	return reduced
}

// eachOpaque rounds to cells with an ordered dither, which hides the bands in a
// gradient and, unlike error diffusion, holds still from frame to frame.
func eachOpaque(picture *image.RGBA, visit func(x, y, index int)) {
	bayer := [2][2]int{{32, 160}, {223, 96}}
	for y := picture.Rect.Min.Y; y < picture.Rect.Max.Y; y++ {
		for x := picture.Rect.Min.X; x < picture.Rect.Max.X; x++ {
			if c := picture.RGBAAt(x, y); c.A != 0 {
				round := func(level uint8) int { return (int(level)*(1<<cellBits-1) + bayer[y&1][x&1]) / 255 }
				visit(x, y, round(c.R)<<(2*cellBits)|round(c.G)<<cellBits|round(c.B))
			}
		}
	}
}

// box is a set of cells that will share a colour.
type box struct {
	cells  []cell
	mean   [3]float64
	axis   int     // the channel that varies most
	spread float64 // the squared error along it
}

func newBox(cells []cell) box {
	b := box{cells: cells}
	for k := range 3 {
		var pixels, sum, squares float64
		for _, c := range cells {
			n, v := float64(c.pixels), float64(c.rgb[k])
			pixels, sum, squares = pixels+n, sum+n*v, squares+n*v*v
		}
		b.mean[k] = sum / pixels
		if spread := squares - sum*b.mean[k]; spread > b.spread && len(cells) > 1 {
			b.axis, b.spread = k, spread
		}
	}
	return b
}

// medianCut keeps splitting the box with the most error, at its mean.
func medianCut(cells []cell, most int) []box {
	if len(cells) == 0 {
		return nil
	}
	boxes := []box{newBox(cells)}
	for len(boxes) < most {
		slices.SortFunc(boxes, func(a, b box) int { return cmp.Compare(b.spread, a.spread) })
		worst := boxes[0]
		slices.SortFunc(worst.cells, func(a, b cell) int { return a.rgb[worst.axis] - b.rgb[worst.axis] })
		split := slices.IndexFunc(worst.cells, func(c cell) bool { return float64(c.rgb[worst.axis]) > worst.mean[worst.axis] })
		if split <= 0 {
			break
		}
		boxes[0] = newBox(worst.cells[:split])
		boxes = append(boxes, newBox(worst.cells[split:]))
	}
	return boxes
}
