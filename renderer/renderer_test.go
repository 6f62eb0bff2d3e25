package renderer_test

import (
	"bytes"
	"image"
	"image/color"
	"os"
	"testing"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/renderer"
)

// studio is a renderer that looks down on the origin from the +Z side.
type studio struct {
	*renderer.Renderer
	t      *testing.T
	target *renderer.Target
	view   renderer.View
	lines  geo.DebugLines
}

func newStudio(t *testing.T, side int) *studio {
	t.Helper()
	release, err := renderer.NewHeadless()
	if err != nil && os.Getenv("CI") != "true" {
		t.Skip(err)
	} else if err != nil {
		t.Fatal(err)
	}
	s := &studio{t: t, view: renderer.View{
		Camera:     renderer.Camera{Eye: mgl32.Vec3{0, 4, 1}},
		Light:      renderer.Light{Direction: mgl32.Vec3{0, -1, 0}, Color: mgl32.Vec3{1, 1, 1}, Intensity: 1, Ambient: 0.35},
		Ground:     renderer.Ground{Color: mgl32.Vec3{0.8, 0.8, 0.8}, Height: -0.5},
		Background: mgl32.Vec3{0.8, 0.8, 0.8},
	}}
	s.Renderer, err = renderer.New()
	if err != nil {
		t.Fatal(err)
	}
	s.target, err = renderer.NewTarget(image.Pt(side, side))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		s.target.Close()
		s.Close()
		if left := countObjects(); left != 0 {
			t.Errorf("%d GL objects are left after Close", left)
		}
		release()
	})
	return s
}

func (s *studio) draw() *image.RGBA {
	s.t.Helper()
	s.Draw(s.target, s.view, &s.lines)
	if code := gl.GetError(); code != gl.NO_ERROR {
		s.t.Fatalf("GL error %#x", code)
	}
	return s.target.Image()
}

// at returns the colour in which a point of the world shows.
func (s *studio) at(picture *image.RGBA, x, y, z float32) color.RGBA {
	p, _ := s.view.Camera.Project(mgl32.Vec3{x, y, z}, 1)
	side := float32(picture.Rect.Dx())
	return picture.RGBAAt(int((1+p[0])/2*side), int((1-p[1])/2*side))
}

// countObjects asks OpenGL itself, and so does not trust the renderer's books.
func countObjects() (count int) {
	gl.UseProgram(0) // the program in use outlives its deletion
	for name := range uint32(4096) {
		for _, is := range []func(uint32) bool{gl.IsBuffer, gl.IsTexture, gl.IsVertexArray, gl.IsFramebuffer, gl.IsRenderbuffer, gl.IsShader, gl.IsProgram} {
			if is(name) {
				count++
			}
		}
	}
	return count
}

func sheet(material geo.Material) *geo.Mesh {
	m := geo.NewGrid(1, 1, 5, 5)
	m.Materials, m.MaterialIndices = []geo.Material{material}, make([]int32, len(m.Triangles))
	return m
}

func red() geo.Material { return geo.Material{Color: mgl32.Vec3{0.9, 0.1, 0.1}, Roughness: 1} }

func isRed(c color.RGBA) bool { return c.R > 100 && c.G < c.R/2 && c.B < c.R/2 }

// quarters is red at the top left, green at the top right and blue at the bottom.
func quarters() image.Image {
	picture := image.NewRGBA(image.Rect(0, 0, 16, 16))
	for i := range 256 {
		channel := min(i/128*2+i%16/8, 2)
		picture.Pix[4*i+channel], picture.Pix[4*i+3] = 255, 255
	}
	return picture
}

func TestUploadsOnlyWhatIsDirty(t *testing.T) {
	s := newStudio(t, 32)
	mesh := sheet(geo.Material{Texture: quarters()})
	drawn := s.Add(mesh)
	uploads := func() int {
		before := s.Stats().Uploads
		drawn.SetValues(make([]float32, len(mesh.Positions)))
		drawn.Highlight([]int32{1, 2})
		s.lines.Box(mesh.Bounds(), mgl32.Vec3{})
		s.draw()
		return s.Stats().Uploads - before
	}
	for _, step := range []struct {
		what string
		do   func()
		want int
	}{
		{"the first frame", func() {}, 7},
		{"a paused scene", func() {}, 0},
		{"a turn of the camera", func() { s.view.Camera.Orbit(1, 0) }, 0},
		{"a new transform", func() { mesh.SetTransform(geo.Transform{Translation: mgl32.Vec3{1, 0, 0}}) }, 0},
		{"an edit that nobody announced", func() { mesh.Positions[12][0] += 0.01 }, 0},
		{"two notifications", func() { mesh.Notify(geo.PositionsChanged); mesh.Notify(geo.PositionsChanged) }, 1},
	} {
		step.do()
		if uploads() != step.want {
			t.Errorf("%s did not make %d uploads", step.what, step.want)
		}
	}
}

func TestObjectsDoNotGrow(t *testing.T) {
	s := newStudio(t, 16)
	s.view.Quality = renderer.Draft
	var mesh *geo.Mesh
	var drawn *renderer.Mesh
	var first int
	for frame := range 1000 {
		if frame%20 == 0 { // a reset
			s.Remove(drawn)
			mesh = sheet(geo.Material{Texture: quarters()})
			drawn = s.Add(mesh)
		}
		mesh.Positions[12][1] = float32(frame%7) / 100
		mesh.Notify(geo.PositionsChanged)
		s.lines.Box(mesh.Bounds(), mgl32.Vec3{})
		s.draw()
		if frame == 0 {
			first = countObjects()
		}
	}
	if last := countObjects(); last != first || first == 0 {
		t.Errorf("%d GL objects became %d", first, last)
	}
}

func TestTextureIsTheRightWayUp(t *testing.T) {
	s := newStudio(t, 96)
	s.Add(sheet(geo.Material{Color: mgl32.Vec3{1, 1, 1}, Roughness: 1, Texture: quarters()}))
	picture := s.draw()
	left, right, near := s.at(picture, -0.25, 0, -0.25), s.at(picture, 0.25, 0, -0.25), s.at(picture, 0, 0, 0.25)
	if !isRed(left) || right.G/2 < right.R || near.B/2 < near.R {
		t.Errorf("far left %v, far right %v, near %v; want red, green, blue", left, right, near)
	}
}

func TestBothSidesAreLitAlike(t *testing.T) {
	s := newStudio(t, 64)
	mesh := sheet(red())
	s.Add(mesh)
	front := s.at(s.draw(), 0, 0, 0)
	for name, pose := range map[string]geo.Transform{
		"turned over": {Rotation: geo.Euler(mgl32.Vec3{180, 0, 0})},
		"mirrored":    {Scale: mgl32.Vec3{-1, 1, 1}},
	} {
		mesh.SetTransform(pose)
		if back := s.at(s.draw(), 0, 0, 0); !isRed(front) || max(front.R, back.R)-min(front.R, back.R) > 2 {
			t.Errorf("%s it is %v, and otherwise %v", name, back, front)
		}
	}
}

func TestShadowFallsAlongTheLight(t *testing.T) {
	for _, quality := range []renderer.Quality{renderer.Fine, renderer.Draft} {
		t.Run("", func(t *testing.T) {
			s := newStudio(t, 96)
			s.view.Quality, s.view.Light.Direction = quality, mgl32.Vec3{1, -1, 0}
			ball := geo.NewSphere(0.15, 16)
			s.Add(ball)
			for _, x := range []float32{0, -1} { // the shadow must follow, though it is cached
				ball.SetTransform(geo.Transform{Translation: mgl32.Vec3{x, 0, 0}})
				picture := s.draw()
				if dark, lit := s.at(picture, x+0.5, -0.5, 0), s.at(picture, -x-0.5, -0.5, 0); dark.R > lit.R-30 {
					t.Errorf("ball at x = %g: the shadow is %v, and the open ground %v", x, dark, lit)
				}
			}
		})
	}
}

func TestFineEdgesAreSmooth(t *testing.T) {
	s := newStudio(t, 64)
	s.view.Ground.Hidden, s.view.Background = true, mgl32.Vec3{0, 1, 0}
	s.Add(sheet(red()))
	blended := func() (count int) {
		picture := s.draw()
		for i := 0; i < len(picture.Pix); i += 4 {
			if picture.Pix[i] > 40 && picture.Pix[i+1] > 110 {
				count++
			}
		}
		return count
	}
	fine := blended()
	s.view.Quality = renderer.Draft
	if draft := blended(); fine < 20 || draft != 0 {
		t.Errorf("%d pixels are blended when fine and %d in a draft", fine, draft)
	}
}

func TestCutHidesOneSide(t *testing.T) {
	s := newStudio(t, 64)
	s.Add(sheet(red())).Cut = true
	s.view.Cut = mgl32.Vec4{1, 0, 0, -0.1}
	if picture := s.draw(); !isRed(s.at(picture, 0, 0, 0)) || isRed(s.at(picture, 0.25, 0, 0)) {
		t.Error("the sheet should show at x = 0, and not at x = 0.25")
	}
}

func TestValuesShowThroughTheColourMap(t *testing.T) {
	s := newStudio(t, 64)
	mesh := sheet(red())
	drawn := s.Add(mesh)
	s.view.Range = [2]float32{10, 20}
	for _, value := range []float32{5, 13, 17, 20} {
		values := make([]float32, len(mesh.Positions))
		for i := range values {
			values[i] = value
		}
		drawn.SetValues(values)
		mapped := s.at(s.draw(), 0, 0, 0)
		drawn.SetValues(nil)
		mesh.Materials[0].Color = renderer.Heat((value - 10) / 10)
		plain := s.at(s.draw(), 0, 0, 0)
		if gap := (mgl32.Vec3{float32(mapped.R) - float32(plain.R), float32(mapped.G) - float32(plain.G), float32(mapped.B) - float32(plain.B)}); gap.Len() > 2 {
			t.Errorf("%g shows as %v, but the legend's colour as %v", value, mapped, plain)
		}
	}
}

func TestLinesAreDrawnOnce(t *testing.T) {
	s := newStudio(t, 64)
	s.view.Quality = renderer.Draft
	reds := func() (count int) {
		picture := s.draw()
		for i := range 64 * 64 {
			if isRed(picture.RGBAAt(i%64, i/64)) {
				count++
			}
		}
		return count
	}
	s.lines.Line(mgl32.Vec3{-9, 0, 0.1}, mgl32.Vec3{9, 0, 0.1}, mgl32.Vec3{1, 0, 0})
	if first, second := reds(), reds(); first != 64 || second != 0 {
		t.Errorf("the line covers %d pixels, and %d in the next frame; want 64 and 0", first, second)
	}
}

func TestOddMeshesAndSizes(t *testing.T) {
	s := newStudio(t, 8)
	s.Add(&geo.Mesh{})
	s.Add(&geo.Mesh{Positions: make([]mgl32.Vec3, 3), Triangles: [][3]int32{{0, 1, 2}}, MaterialIndices: []int32{7}}).Highlight([]int32{5})
	s.view = renderer.View{Wireframe: true}
	s.draw()
	for _, size := range []image.Point{{0, 5}, {1 << 20, 5}} {
		if _, err := renderer.NewTarget(size); err == nil {
			t.Errorf("a target of %v was made", size)
		}
	}
}

func TestGhostsDotsAndPreviews(t *testing.T) {
	s := newStudio(t, 200)
	s.view.Quality = renderer.Draft
	empty := s.draw()
	ghost := s.Add(geo.NewGrid(0.6, 0.6, 2, 2))
	ghost.Ghost = true
	haunted := s.draw()
	if c := s.at(haunted, 0, 0, 0); c.B <= c.R || c.R < 100 || s.at(haunted, 0, -0.5, 0.28) != s.at(empty, 0, -0.5, 0.28) {
		t.Errorf("the ghost is %v, or casts a shadow", c)
	}
	solid := s.Add(geo.NewGrid(0.6, 0.6, 2, 2))
	both := s.draw()
	ghost.Hidden = true
	if !bytes.Equal(both.Pix, s.draw().Pix) {
		t.Error("a ghost shows where a mesh is in the same place")
	}
	solid.Preview = mgl32.Translate3D(0.7, 0, 0)
	if moved := s.draw(); s.at(moved, 0, 0, 0) != s.at(empty, 0, 0, 0) || s.at(moved, 0.7, 0, 0) == s.at(empty, 0.7, 0, 0) {
		t.Error("the preview did not move the mesh")
	}
	s.SetDots([]renderer.Dot{{At: mgl32.Vec3{0.7, 0, 0}, Color: mgl32.Vec3{0, 1, 0}, Size: 12}})
	if c := s.at(s.draw(), 0.7, 0, 0); c != (color.RGBA{0, 255, 0, 255}) {
		t.Errorf("a green dot on the mesh is %v", c)
	}
}
