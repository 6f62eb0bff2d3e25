package main

import (
	"fmt"
	"image/color"
	"math"
)

const (
	threads = 256 // across a texture; every sett divides it, so that the textures tile

	cream, crimson, navy, teal, gold, forest = 0xfaf5ea, 0xcf2f3c, 0x1f3560, 0x1f8a99, 0xf2b632, 0x23614b
)

// plainWeave is almost white, to be tinted.
func plainWeave() loom {
	return loom{threads, threads, sett{{1, 0xffffff}}.alongWarp, sett{{1, 0xf4f4f4}}.alongWeft, plain, 0.13}
}

func gingham() loom {
	checks := sett{{8, cream}, {8, crimson}}
	return loom{threads, threads, checks.alongWarp, checks.alongWeft, plain, 0.08}
}

func stripes() loom {
	bands := sett{{7, cream}, {2, navy}, {2, cream}, {10, teal}, {2, cream}, {2, navy}, {7, cream}}
	return loom{threads, threads, bands.alongWeft, bands.alongWeft, plain, 0.1}
}

func denim() loom {
	return loom{threads, threads, sett{{1, 0x2f5288}}.alongWarp, sett{{1, 0x8ba3c4}}.alongWeft, twill(3), 0.3}
}

func tartan() loom {
	bands := sett{
		{10, crimson}, {2, navy}, {2, crimson}, {8, navy}, {9, forest}, {2, gold},
		{9, forest}, {8, navy}, {2, crimson}, {2, navy}, {10, crimson},
	}
	return loom{threads, threads, bands.alongWarp, bands.alongWeft, twill(2), 0.12}
}

// flag shows the sun over a sea, and belongs to no country.
func flag() loom {
	dye := func(i, j int) color.RGBA {
		x, y := float64(i)/threads, float64(j)/threads
		depth, fromSun := y-0.62-0.03*math.Sin(x*4*math.Pi), math.Hypot(x-0.5, y-0.34)
		switch {
		case depth > 0:
			return sett{{10, cream}, {26, teal}, {8, cream}, {threads, navy}}.at(int(depth * threads))
		case fromSun < 0.17:
			return opaque(gold)
		case fromSun > 0.19 && fromSun < 0.205:
			return opaque(cream)
		}
		return opaque(crimson)
	}
	return loom{threads * 3 / 2, threads, dye, dye, plain, 0.06}
}

// fabricLibrary is the MTL file of the textured meshes.
func fabricLibrary() (file []byte) {
	for _, name := range []string{"weave", "gingham", "stripes", "denim", "tartan"} {
		file = fmt.Appendf(file, "newmtl %s\nKd 1 1 1\nNs 5\nPr 0.9\nmap_Kd ../textures/%[1]s.png\n\n", name)
	}
	return append(file, `newmtl loden
Kd 0.2 0.36 0.3
Ns 5
Pr 0.95
map_Kd ../textures/weave.png

newmtl hide
Kd 0.45 0.26 0.13
Pr 0.45

newmtl rib
Kd 0.85 0.8 0.68
Pr 0.95

newmtl brass
Kd 0.9 0.7 0.25
Pr 0.3
`...)
}
