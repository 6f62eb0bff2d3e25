// Package chart draws the line plots of the documentation, as SVG.
package chart

import (
	"bytes"
	"fmt"
	"html"
	"math"
)

// Chart is some series on shared axes.
type Chart struct {
	Title  string
	X, Y   Axis
	Series []Series
}

// Axis fits itself to the points.
type Axis struct {
	Label string
	Log   bool
}

// Series is a line through points, in their order. Points that an axis cannot show are skipped.
type Series struct {
	Name   string
	Points [][2]float64
	Color  int // a place in the palette
	Dashed bool
	NoLine bool // only the dots, as for measurements beside a theory
	NoDots bool
}

// The layout, in pixels.
const (
	width, height            = 820, 440
	left, right, top, bottom = 64, 570, 44, 388
)

// SVG returns the picture.
func (c Chart) SVG() []byte {
	var out bytes.Buffer
	x, y := fit(c.X, c.Series, 0, left, right), fit(c.Y, c.Series, 1, bottom, top)
	fmt.Fprintf(&out, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" font-family="sans-serif" font-size="13">`+"\n", width, height)
	fmt.Fprintf(&out, `<rect width="%d" height="%d" fill="white"/>`+"\n", width, height)
	for _, tick := range x.ticks {
		fmt.Fprintf(&out, `<path d="M%.1f %dV%d" stroke="#ddd"/>`, x.pixel(tick), top, bottom)
		text(&out, x.pixel(tick), bottom+18, "middle", fmt.Sprintf("%.4g", tick))
	}
	for _, tick := range y.ticks {
		fmt.Fprintf(&out, `<path d="M%d %.1fH%d" stroke="#ddd"/>`, left, y.pixel(tick), right)
		text(&out, left-8, y.pixel(tick)+4, "end", fmt.Sprintf("%.4g", tick))
	}
	text(&out, left, top-18, "start", c.Title)
	text(&out, (left+right)/2, bottom+40, "middle", c.X.Label)
	out.WriteString(`<g transform="rotate(-90)">`)
	text(&out, -(top+bottom)/2, 16, "middle", c.Y.Label)
	out.WriteString("</g>\n")

	legend := float64(top + 8)
	for _, s := range c.Series {
		var pixels [][2]float64
		for _, p := range s.Points {
			if c.X.shows(p[0]) && c.Y.shows(p[1]) {
				pixels = append(pixels, [2]float64{x.pixel(p[0]), y.pixel(p[1])})
			}
		}
		if len(pixels) > 0 {
			s.draw(&out, pixels)
			s.draw(&out, [][2]float64{{right + 12, legend}, {right + 40, legend}})
			text(&out, right+48, legend+4, "start", s.Name)
			legend += 22
		}
	}
	out.WriteString("</svg>\n")
	return out.Bytes()
}

func text(out *bytes.Buffer, x, y float64, anchor, words string) {
	fmt.Fprintf(out, `<text x="%.1f" y="%.1f" text-anchor="%s">%s</text>`+"\n", x, y, anchor, html.EscapeString(words))
}

func (s Series) draw(out *bytes.Buffer, pixels [][2]float64) {
	// Okabe and Ito's colours, which colour-blind readers can tell apart.
	palette := [...]string{"#d55e00", "#0072b2", "#56b4e9", "#009e73", "#cc79a7", "#e69f00", "#000000"}
	color, dashes := palette[uint(s.Color)%uint(len(palette))], "none"
	if s.Dashed {
		dashes = "6 4"
	}
	if !s.NoLine {
		fmt.Fprintf(out, `<polyline fill="none" stroke="%s" stroke-width="2" stroke-dasharray="%s" points="`, color, dashes)
		for _, p := range pixels {
			fmt.Fprintf(out, "%.1f,%.1f ", p[0], p[1])
		}
		out.WriteString(`"/>`)
	}
	if !s.NoDots {
		for _, p := range pixels {
			fmt.Fprintf(out, `<circle cx="%.1f" cy="%.1f" r="3.5" fill="%s"/>`, p[0], p[1], color)
		}
	}
	out.WriteString("\n")
}

func (a Axis) shows(v float64) bool { return !math.IsNaN(a.warp(v)) && !math.IsInf(a.warp(v), 0) }

func (a Axis) warp(v float64) float64 {
	if a.Log {
		return math.Log10(v)
	}
	return v
}
