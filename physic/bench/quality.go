package main

import (
	"encoding/binary"
	"hash/fnv"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/bvh"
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
	hash      uint64
}

// judge watches one run, frame by frame.
type judge struct {
	quality
	stage       *stage
	start, last []mgl32.Vec3
	edges       [][2]int32
	strains     []float64
	frame       int
}

func newJudge(st *stage) *judge {
	mesh := st.mesh()
	return &judge{stage: st, start: slices.Clone(mesh.Positions), edges: geo.EdgesOf(mesh.Triangles).Ends}
}

func (j *judge) watch(positions []mgl32.Vec3) {
	j.frame, j.last = j.frame+1, positions
	if window := min(stretchFrames, j.stage.frames); j.frame > j.stage.frames-window {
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
	if j.frame == j.stage.frames {
		end := geo.BoundsOf(j.start...).Max.X()
		j.sag = -float64(j.meanShift(positions, func(p mgl32.Vec3) bool { return p.X() == end }).Y())
		if !math.IsNaN(j.mean) && len(j.stage.bodies) > 1 {
			j.crossings = bvh.CountCrossings(&geo.Mesh{Positions: positions, Triangles: j.stage.mesh().Triangles})
		}
	}
}

// verdict returns the quality of the frames so far.
func (j *judge) verdict() quality {
	hash := fnv.New64a()
	_ = binary.Write(hash, binary.LittleEndian, j.last) // a hash takes anything
	j.hash = hash.Sum64()
	return j.quality
}

func (j *judge) stretch(positions []mgl32.Vec3) (mean, p99 float64) {
	j.strains = j.strains[:0]
	for _, e := range j.edges {
		length, rest := positions[e[0]].Sub(positions[e[1]]).Len(), j.start[e[0]].Sub(j.start[e[1]]).Len()
		j.strains = append(j.strains, math.Abs(float64(length)/float64(rest)-1))
		mean += j.strains[len(j.strains)-1] / float64(len(j.edges))
	}
	// Sorting only the larger strains is several times faster.
	top := len(j.strains)/100 + 1
	above := slices.DeleteFunc(slices.Clone(j.strains), func(s float64) bool { return s < 2*mean })
	if len(above) < top {
		above = j.strains
	}
	slices.Sort(above)
	return mean, above[len(above)-top]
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
	world := j.stage.settings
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
