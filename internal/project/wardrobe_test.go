//go:build soak && cgo && unix

package project

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/demo"
	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/bvh"
	"github.com/drape/drape/geo/meshio"
	"github.com/drape/drape/internal/fixture"
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic"
	"github.com/drape/drape/scene"
)

const drawnEvery, checkedEvery = 50, 10

var tileSize = image.Pt(150, 200)

// TestSoakWardrobe draws out/wardrobe.png, with three pictures of each clip.
func TestSoakWardrobe(t *testing.T) {
	var tiles []string
	pictures := t.TempDir()
	for _, character := range []struct {
		name, file string
		set        []string
	}{
		{"mannequin", "mannequin.glb", nil},
		{"hero", "hero/Superhero_Male_FullBody.gltf", []string{
			"cloth.skirt.scale=[1.12,1,1.12]", "cloth.top.scale=[1.12,1,1.12]", "cloth.skirt.translate=[0,0,-0.02]", "cloth.top.translate=[0,0,-0.02]",
		}},
	} {
		file, err := meshio.Read(fixture.Shared(t, "data/characters/"+character.file))
		if err != nil {
			t.Fatal(err)
		}
		for _, clip := range file.Clips {
			t.Run(character.name+"/"+clip.Name, func(t *testing.T) {
				s := open(t, fixture.Shared(t, "scenes/wardrobe.toml"),
					append(character.set, "rigid.body.mesh=../data/characters/"+character.file, "rigid.body.animation="+clip.Name, "camera.eye=[1.4,1.4,2]", "camera.target=[0,0.8,0]")...)
				pattern := filepath.Join(pictures, character.name+clip.Name+"%d.png")
				playClip(t, s, pattern)
				for frame := drawnEvery; frame <= s.Frames; frame += drawnEvery {
					tiles = append(tiles, fmt.Sprintf(pattern, frame))
				}
			})
		}
	}
	if err := drawSheet(filepath.Join(fixture.Root(t), "out", "wardrobe.png"), tiles); err != nil {
		t.Error(err)
	}
}

func processorTime() float64 {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it fails only on a bad argument
	return float64(usage.Utime.Nano()+usage.Stime.Nano()) / 1e6
}

func playClip(t *testing.T, s *scene.Scene, pictures string) {
	s.Settings.Threads = 1
	skirt, top, body := s.Body("skirt").Mesh, s.Body("top").Mesh, s.Body("body").Mesh
	rests := map[*geo.Mesh][]mgl32.Vec3{skirt: slices.Clone(skirt.Positions), top: slices.Clone(top.Positions), body: slices.Clone(body.Positions)}
	var times []float64
	var last, longest, sunk float64
	check := func(frame int) {
		if frame%drawnEvery != 0 {
			times = append(times, processorTime()-last)
		}
		a, b := surfaceOf(skirt), surfaceOf(top)
		if crossings := len(a.Crossings(b, b.SelfCrossings(a.SelfCrossings(nil)))); crossings > 0 {
			t.Errorf("frame %d has %d crossings", frame, crossings)
		}
		longest = max(longest, longestEdge(skirt, rests[skirt]), longestEdge(top, rests[top]))
		if frame%checkedEvery == 0 {
			sunk = max(sunk, sunkShare(slices.Concat(skirt.Positions, top.Positions), s.Body("skirt").Physics.(*physic.Cloth).Pins[0].Vertices, body, rests[body]))
		}
		last = processorTime()
	}
	if err := demo.Render(t.Context(), s, demo.RenderOptions{Output: pictures, Size: tileSize, Step: drawnEvery, Draft: true, Progress: check}); err != nil {
		t.Fatal(err)
	}
	slices.Sort(times)
	mean := 0.0
	for _, time := range times {
		mean += time / float64(len(times))
	}
	t.Logf("mean %.1f ms, worst %.1f times the median, longest edge %.2f, sunk %.2f%%", mean, times[len(times)-1]/times[len(times)/2], longest, 100*sunk)
	if longest >= 2 || sunk >= 0.005 {
		t.Error("an edge doubled, or too much sank")
	}
	if worn := wornShare(skirt, body); worn < 0.5 {
		t.Errorf("at the end, the body is inside %.0f%% of the skirt's waist", 100*worn)
	}
}

func surfaceOf(m *geo.Mesh) *bvh.Surface {
	return bvh.NewSurface(m.Positions, m.Triangles, bvh.Options{})
}

func longestEdge(m *geo.Mesh, rest []mgl32.Vec3) (ratio float64) {
	for _, t := range m.Triangles {
		for k, v := range t {
			ratio = max(ratio, float64(m.Positions[v].Sub(m.Positions[t[(k+1)%3]]).Len()/rest[v].Sub(rest[t[(k+1)%3]]).Len()))
		}
	}
	return ratio
}

// wornShare returns that of the chords across a skirt's first rings whose middles are in the body.
func wornShare(skirt, body *geo.Mesh) (share float64) {
	const chords, around = 20, 64
	for i := range chords {
		first := i%2*around + i*around/2/chords
		if winding(skirt.Positions[first].Add(skirt.Positions[first+around/2]).Mul(0.5), body) > 0.5 {
			share += 1.0 / chords
		}
	}
	return share
}

// winding is the generalised winding number, from each triangle's solid angle.
func winding(p mgl32.Vec3, m *geo.Mesh) (sum float64) {
	for _, t := range m.Triangles {
		a, b, c := vec.From(m.Positions[t[0]].Sub(p)), vec.From(m.Positions[t[1]].Sub(p)), vec.From(m.Positions[t[2]].Sub(p))
		sum += math.Atan2(a.Dot(b.Cross(c)), a.Len()*b.Len()*c.Len()+a.Dot(b)*c.Len()+b.Dot(c)*a.Len()+c.Dot(a)*b.Len())
	}
	return sum / (2 * math.Pi)
}

// sunkShare returns that of some points that are over 2 mm inside a body, and not in a pinch.
// A limb that has closed over a pin makes one, for two edges around.
func sunkShare(points []mgl32.Vec3, pinned []int32, body *geo.Mesh, rest []mgl32.Vec3) (share float64) {
	surface := surfaceOf(body)
	sees := func(p mgl32.Vec3) bool {
		return slices.ContainsFunc([]mgl32.Vec3{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}, func(way mgl32.Vec3) bool {
			_, blocked := surface.Ray(geo.Ray{Origin: p, Direction: way}, 10)
			return !blocked
		})
	}
	pinned = slices.DeleteFunc(slices.Clone(pinned), func(v int32) bool { return sees(points[v]) || winding(points[v], body) < 0.5 })
	for _, p := range points {
		if slices.ContainsFunc(pinned, func(v int32) bool { return points[v].Sub(p).Len() < 0.04 }) {
			continue
		}
		if hit, _ := surface.Closest(p, 10); hit.Distance > 0.002 && !sees(p) && !pinched(p, hit.Distance+0.01, surface, body, rest) && winding(p, body) > 0.5 &&
			(!covered(hit, body) || covered(hit, &geo.Mesh{Positions: rest, Triangles: body.Triangles})) {
			share += 1 / float64(len(points))
		}
	}
	return share
}

// covered reports whether another part of a body lies on a point of its surface. If none does at rest, that is a pinch too.
func covered(hit bvh.Hit, body *geo.Mesh) bool {
	t := body.Triangle(hit.Triangle)
	return winding(t[0].Mul(hit.Weights[0]).Add(t[1].Mul(hit.Weights[1])).Add(t[2].Mul(hit.Weights[2])).Add(t.Normal().Mul(0.004)), body) > 0.5
}

// pinched reports whether the floor is within a reach of a point, or two parts of the body that are far apart at rest.
func pinched(p mgl32.Vec3, reach float32, surface *bvh.Surface, body *geo.Mesh, rest []mgl32.Vec3) bool {
	var near []mgl32.Vec3
	corner := mgl32.Vec3{reach, reach, reach}
	for _, t := range surface.Overlapping(geo.BoundsOf(p.Sub(corner), p.Add(corner)), nil) {
		on, weights := body.Triangle(int(t)).Closest(p)
		if v := body.Triangles[t]; on.Sub(p).Len() < reach {
			near = append(near, rest[v[0]].Mul(weights[0]).Add(rest[v[1]].Mul(weights[1])).Add(rest[v[2]].Mul(weights[2])))
		}
	}
	return p.Y() < reach || geo.BoundsOf(near...).Size().Len() > 5*reach
}

func drawSheet(path string, tiles []string) error {
	const across = 15
	sheet := image.NewRGBA(image.Rect(0, 0, across*tileSize.X, (len(tiles)+across-1)/across*tileSize.Y))
	for i, name := range tiles {
		data, err := os.ReadFile(name)
		if err != nil {
			return err
		}
		tile, err := png.Decode(bytes.NewReader(data))
		if err != nil {
			return err
		}
		draw.Draw(sheet, tile.Bounds().Add(image.Pt(i%across*tileSize.X, i/across*tileSize.Y)), tile, image.Point{}, draw.Src)
	}
	var encoded bytes.Buffer
	if err := errors.Join(png.Encode(&encoded, sheet), os.MkdirAll(filepath.Dir(path), 0o777)); err != nil {
		return err
	}
	return os.WriteFile(path, encoded.Bytes(), 0o666)
}
