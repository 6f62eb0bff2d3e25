package main

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/bvh"
	"github.com/drape/drape/scene"
)

const (
	stretchFrames = 60 // the last frames, over which stretch is averaged
	fallFrame     = 12
	swingFrame    = 45
)

// quality is how well an engine did. It is worked out from positions alone, and
// in the same way for every engine.
type quality struct {
	mean, p99 float64 // |l/l0 - 1| over the edges

	fall  float64 // the median vertex's drop at fallFrame, over that of free fall
	swing float64 // m that the mean position has moved sideways at swingFrame
	sag   float64 // m that the end with the greatest X has dropped, at the last frame

	crossings int // of the body with itself, in the last frame
}

// judge watches one run, frame by frame.
type judge struct {
	quality
	scene   *scene.Scene
	start   []mgl32.Vec3
	edges   [][2]int32
	strains []float64
	frame   int
}

func newJudge(s *scene.Scene) *judge {
	mesh := measured(s)
	return &judge{scene: s, start: slices.Clone(mesh.Positions), edges: geo.EdgesOf(mesh.Triangles).Ends}
}

func (j *judge) watch(positions []mgl32.Vec3) {
	j.frame++
	if window := min(stretchFrames, j.scene.Frames); j.frame > j.scene.Frames-window {
		mean, p99 := j.stretch(positions)
		j.mean, j.p99 = j.mean+mean/float64(window), j.p99+p99/float64(window)
	}
	switch j.frame {
	case fallFrame:
		j.fall = j.medianDrop(positions) / j.freeFall()
	case swingFrame:
		shift := j.meanShift(positions, func(mgl32.Vec3) bool { return true })
		j.swing = math.Hypot(float64(shift.X()), float64(shift.Z()))
	}
	if j.frame == j.scene.Frames {
		end := geo.BoundsOf(j.start...).Max.X()
		j.sag = -float64(j.meanShift(positions, func(p mgl32.Vec3) bool { return p.X() == end }).Y())
		if !math.IsNaN(j.mean) && len(j.scene.Bodies) > 1 {
			j.crossings = bvh.CountCrossings(&geo.Mesh{Positions: positions, Triangles: measured(j.scene).Triangles})
		}
	}
}

func (j *judge) stretch(positions []mgl32.Vec3) (mean, p99 float64) {
	j.strains = j.strains[:0]
	for _, e := range j.edges {
		length, rest := positions[e[0]].Sub(positions[e[1]]).Len(), j.start[e[0]].Sub(j.start[e[1]]).Len()
		j.strains = append(j.strains, math.Abs(float64(length)/float64(rest)-1))
		mean += j.strains[len(j.strains)-1] / float64(len(j.edges))
	}
	slices.Sort(j.strains)
	return mean, j.strains[len(j.strains)-len(j.strains)/100-1]
}

func (j *judge) medianDrop(positions []mgl32.Vec3) float64 {
	drops := make([]float32, len(positions))
	for i, p := range positions {
		drops[i] = j.start[i].Y() - p.Y()
	}
	slices.Sort(drops)
	return float64(drops[len(drops)/2])
}

// freeFall returns how far a point has dropped by now, with the world's drag.
func (j *judge) freeFall() float64 {
	world := j.scene.Settings
	g, t := -float64(world.Gravity.Y()), float64(j.frame)/world.FPS
	if world.Drag == 0 {
		return g * t * t / 2
	}
	return g / world.Drag * (t + math.Expm1(-world.Drag*t)/world.Drag)
}

// meanShift averages the motion of the vertices that are picked by where they started.
func (j *judge) meanShift(positions []mgl32.Vec3, picked func(mgl32.Vec3) bool) (shift mgl32.Vec3) {
	var count float32
	for i, p := range j.start {
		if picked(p) {
			shift, count = shift.Add(positions[i].Sub(p)), count+1
		}
	}
	return shift.Mul(1 / count)
}
