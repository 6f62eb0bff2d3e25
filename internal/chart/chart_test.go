package chart

import (
	"encoding/xml"
	"math"
	"slices"
	"testing"
)

func TestTicksEncloseThePoints(t *testing.T) {
	series := []Series{{Points: [][2]float64{{0.3, -1}, {12, 7}, {0, math.NaN()}}}}
	if got := fit(Axis{Log: true}, series, 0, 0, 1).ticks; !slices.Equal(got, []float64{0.2, 0.5, 1, 2, 5, 10, 20}) {
		t.Errorf("log ticks are %v", got)
	}
	if got := fit(Axis{}, series, 1, 0, 1).ticks; !slices.Equal(got, []float64{-2, 0, 2, 4, 6, 8}) {
		t.Errorf("linear ticks are %v", got)
	}
}

func TestPictureIsWellFormed(t *testing.T) {
	var picture struct {
		Texts []string `xml:"text"`
	}
	chart := Chart{Title: "a < b & c", Series: []Series{{Name: "one", Points: [][2]float64{{1, 1}}}}}
	if err := xml.Unmarshal(chart.SVG(), &picture); err != nil || !slices.Contains(picture.Texts, chart.Title) {
		t.Errorf("error %v, texts %q", err, picture.Texts)
	}
}
