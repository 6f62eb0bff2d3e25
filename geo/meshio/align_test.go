package meshio_test

import (
	"encoding/binary"
	"fmt"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/meshio"
)

func mapped(points []mgl32.Vec3, to func(mgl32.Vec3) mgl32.Vec3) []mgl32.Vec3 {
	result := make([]mgl32.Vec3, len(points))
	for i, p := range points {
		result[i] = to(p)
	}
	return result
}

func readPC2(t *testing.T, rest []mgl32.Vec3, options meshio.FrameOptions, start float32, poses ...[]mgl32.Vec3) *meshio.File {
	t.Helper()
	data := pack(binary.LittleEndian, "POINTCACHE2\x00", []int32{1, int32(len(rest))}, []float32{start, 1}, int32(len(poses)), slices.Concat(poses...))
	options.FPS = 10
	file, err := meshio.ReadFramesWith(folder{"x.pc2": data}.fs(), "x.pc2", &geo.Mesh{Positions: rest}, options)
	must(t, err)
	return file
}

func TestACacheOnOtherAxesIsTurnedWithAWarning(t *testing.T) {
	yUp, zUp := func(p mgl32.Vec3) mgl32.Vec3 { return p }, func(p mgl32.Vec3) mgl32.Vec3 { return mgl32.Vec3{p[0], -p[2], p[1]} }
	rest := pyramidPoints()
	posed := mapped(rest, func(p mgl32.Vec3) mgl32.Vec3 { return p.Add(mgl32.Vec3{3 + p[1]/3, 0, 4}) }) // leaning, and elsewhere
	for _, c := range []struct {
		mesh, cache, want func(mgl32.Vec3) mgl32.Vec3
		axes              meshio.Axes
		warnings          []string
	}{
		{yUp, yUp, yUp, meshio.FindAxes, nil},
		{yUp, zUp, yUp, meshio.FindAxes, []string{"x.pc2: the cache seems to have Z up"}},
		{zUp, yUp, zUp, meshio.FindAxes, []string{"Y up and its mesh Z up"}},
		{yUp, zUp, yUp, meshio.ZUpFrames, nil},
		{zUp, yUp, zUp, meshio.YUpFrames, nil},
		{yUp, zUp, zUp, meshio.SameAxes, nil},
	} {
		file := readPC2(t, mapped(rest, c.mesh), meshio.FrameOptions{Axes: c.axes}, 0, mapped(posed, c.cache))
		checkPoints(t, "the pose", sample(file.Clips[0], 0, 5), mapped(posed, c.want), 0)
		checkWarnings(t, file, c.warnings...)
	}
	checkWarnings(t, readPC2(t, rest, meshio.FrameOptions{}, 0, mapped(rest, func(p mgl32.Vec3) mgl32.Vec3 { return p.Mul(100) })), "100 times")
}

// The cache rises by 1 in a frame and comes back in the next, at 10 frames a second.
func TestACachePlaysFromItsStartFrame(t *testing.T) {
	rest := []mgl32.Vec3{{}}
	for _, c := range []struct {
		header   float32
		start    *float64
		heights  map[float64]float32
		warnings []string
	}{
		{1, nil, map[float64]float32{0.1: 0, 0.2: 1, 0.35: 0.5, 0.4: 1, 0.6: 1}, nil},
		{20, nil, map[float64]float32{0.1: 0, 2: 0, 2.1: 1, 2.3: 1}, []string{"starts at frame 20"}},
		{-1, nil, map[float64]float32{0: 1, 0.05: 0.5}, nil},
		{1001, new(0.0), map[float64]float32{0: 0, 0.1: 1}, nil},
	} {
		file := readPC2(t, rest, meshio.FrameOptions{Start: c.start}, c.header, rest, []mgl32.Vec3{{0, 1, 0}}, rest)
		checkWarnings(t, file, c.warnings...)
		for seconds, height := range c.heights {
			checkPoints(t, fmt.Sprint(c.header, " at ", seconds), sample(file.Clips[0].Play(0, true), seconds, 1), []mgl32.Vec3{{0, height, 0}}, 1e-5)
		}
	}
}
