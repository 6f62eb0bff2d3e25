package main

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
)

// loom describes a woven texture. Thread i of the warp runs down the image, and
// thread j of the weft across it.
type loom struct {
	warps, wefts int
	warp, weft   func(i, j int) color.RGBA
	warpOnTop    func(i, j int) bool
	relief       float64 // how much darker a thread's flanks are than its crest
}

const threadPixels = 4

// png weaves the image. Shades are few and their noise repeats, which keeps the file small.
func (l loom) png() []byte {
	picture := image.NewPaletted(image.Rect(0, 0, l.warps*threadPixels, l.wefts*threadPixels), nil)
	palette := map[color.RGBA]uint8{}
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			shade := l.pixel(x, y)
			if _, known := palette[shade]; !known {
				palette[shade], picture.Palette = uint8(len(palette)), append(picture.Palette, shade)
			}
			picture.SetColorIndex(x, y, palette[shade])
		}
	}
	var file bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&file, picture); err != nil {
		panic(err)
	}
	return file.Bytes()
}

func (l loom) pixel(x, y int) color.RGBA {
	i, j := x/threadPixels, y/threadPixels
	dye, across, slub := l.weft(i, j), y%threadPixels, noise(j%64, i%32/8, 1)
	if l.warpOnTop(i, j) {
		dye, across, slub = l.warp(i, j), x%threadPixels, noise(i%32, j%64/8, 2)
	}
	light := 1 - l.relief*([threadPixels]float64{0.5, 0, 0, 1}[across]+0.2*float64(slub%3))
	dim := func(channel uint8) uint8 { return uint8(float64(channel) * light) }
	return color.RGBA{dim(dye.R), dim(dye.G), dim(dye.B), 255}
}

func noise(a, b, seed int) int {
	hash := uint64(a+1)*0x9e3779b97f4a7c15 + uint64(b+1)*0xc2b2ae3d27d4eb4f + uint64(seed)
	return int((hash ^ hash>>29) * 0xbf58476d1ce4e5b9 >> 40)
}

func plain(i, j int) bool { return (i+j)%2 == 0 }

// twill floats the warp over some threads in every four, which makes diagonal ribs.
func twill(over int) func(i, j int) bool {
	return func(i, j int) bool { return (i+j)%4 < over }
}

// band is a run of threads in one colour, 0xRRGGBB.
type band struct {
	threads int
	rgb     uint32
}

// sett is a sequence of bands that repeats.
type sett []band

func (s sett) alongWarp(i, _ int) color.RGBA { return s.at(i) }
func (s sett) alongWeft(_, j int) color.RGBA { return s.at(j) }

func (s sett) at(thread int) color.RGBA {
	for k := 0; ; k++ {
		b := s[k%len(s)]
		thread -= b.threads
		if thread < 0 {
			return opaque(b.rgb)
		}
	}
}

func opaque(rgb uint32) color.RGBA {
	return color.RGBA{uint8(rgb >> 16), uint8(rgb >> 8), uint8(rgb), 255}
}
