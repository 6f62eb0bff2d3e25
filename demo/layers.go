package demo

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo/bvh"
	"github.com/drape/drape/gui"
	"github.com/drape/drape/physic"
	"github.com/drape/drape/renderer"
)

func defaultDisplay() gui.Display {
	return gui.Display{BVH: gui.BVH{Level: 4, Above: true}, Cut: gui.Cut{At: 0.5}}
}

// layers reads the names in Show.
func (o RenderOptions) layers() (d gui.Display, wireframe bool, err error) {
	d = defaultDisplay()
	if o.BVHLevel != nil {
		d.BVH = gui.BVH{On: true, Level: int32(min(*o.BVHLevel, bvh.MaxDepth))}
	}
	colorBy := func(m gui.ColorMap) {
		m.On = true
		if d.Map.On && d.Map != m {
			err = errors.New("only one of strain, stress, speed and fit can be shown at a time")
		}
		d.Map = m
	}
	layers := map[string]func(){
		"bvh":       func() { d.BVH.On = true },
		"colliders": func() { d.Layers |= physic.ShowColliders },
		"pins":      func() { d.Layers |= physic.ShowPins },
		"contacts":  func() { d.Layers |= physic.ShowContacts },
		"crossings": func() { d.Layers |= physic.ShowCrossings },
		"normals":   func() { d.Normals = true },
		"wireframe": func() { wireframe = true },
		"cut":       func() { d.Cut.On = true },
		"strain":    func() { colorBy(gui.ColorMap{Quantity: physic.Strain}) },
		"stress":    func() { colorBy(gui.ColorMap{Quantity: physic.Stress}) },
		"speed":     func() { colorBy(gui.ColorMap{Quantity: physic.Speed}) },
		"fit":       func() { colorBy(gui.FitMap()) },
	}
	for _, name := range o.Show {
		show, known := layers[strings.ToLower(strings.TrimSpace(name))]
		if !known {
			return d, false, fmt.Errorf("there is no layer %q to show: use %s", name, strings.Join(slices.Sorted(maps.Keys(layers)), ", "))
		}
		show()
	}
	return d, wireframe, err
}

// facingAxis returns the cut whose face the camera sees best.
func facingAxis(c renderer.Camera) (axis int32, flip bool) {
	_, _, back := c.Axes()
	axis = int32(heaviest(mgl32.Vec3{mgl32.Abs(back[0]), mgl32.Abs(back[1]), mgl32.Abs(back[2])}))
	return axis, back[axis] < 0
}
