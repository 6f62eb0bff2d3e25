// Package info measures a mesh or a scene without simulating it.
package info

import (
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"text/tabwriter"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/bvh"
	"github.com/drape/drape/geo/meshio"
	"github.com/drape/drape/internal/tidy"
	"github.com/drape/drape/physic"
	"github.com/drape/drape/scene"
)

// Figures describe a mesh. docs/commands.md explains the keys.
type Figures struct {
	Vertices   int            `json:"vertices"`
	Triangles  int            `json:"triangles"`
	Tetrahedra int            `json:"tetrahedra"`
	Bounds     *[2]mgl32.Vec3 `json:"bounds"` // nil if there are no faces
	Area       float64        `json:"area"`
	Volume     float64        `json:"volume"`
	Closed     bool           `json:"closed"`
	Crossings  int            `json:"crossings"`
}

// Summary describes an input: a mesh in its own units, or a scene's bodies in metres.
type Summary struct {
	Figures
	Groups         []string `json:"groups,omitempty"`
	*scene.Pattern          // nil unless the input is one
	Clips          []Clip   `json:"clips,omitempty"`
	Bodies         []Body   `json:"bodies,omitempty"`
	Warnings       []string `json:"warnings"`
}

// Clip is an animation in a mesh file.
type Clip struct {
	Name    string  `json:"name"`
	Seconds float64 `json:"seconds"`
}

// Body is one body of a scene.
type Body struct {
	Name string `json:"name"`
	Kind string `json:"kind"`
	Figures
	*scene.Pattern // nil unless it is cut from one
}

// Of summarises a mesh file, a sewing pattern, a scene file or a built-in scene.
func Of(input string, options scene.Options) (*Summary, error) {
	if _, err := os.Stat(input); err == nil && meshio.CanRead(input) && len(options.Set) == 0 {
		return ofMesh(input)
	}
	s, err := scene.Open(input, options)
	if err != nil {
		return nil, err
	}
	// A pattern that is opened by itself is the first file of its scene. The mannequin is no part of it.
	if len(s.Bodies) > 0 && s.Bodies[0].Pattern != nil && len(s.Files) > 0 && s.Bodies[0].Pattern.File == s.Files[0] {
		return ofPattern(s.Bodies[0], s.Warnings), nil
	}
	return ofScene(s), nil
}

func ofPattern(cloth *scene.Body, warnings []string) *Summary {
	figures, repairs := measure(cloth.Mesh)
	summary := &Summary{Figures: figures, Pattern: cloth.Pattern, Warnings: append(append([]string{}, warnings...), repairs...)}
	for _, group := range cloth.Mesh.Groups {
		summary.Groups = append(summary.Groups, group.Name)
	}
	return summary
}

func ofMesh(path string) (*Summary, error) {
	file, err := meshio.Read(path)
	if err != nil {
		return nil, err
	}
	figures, repairs := measure(file.Mesh)
	summary := &Summary{Figures: figures, Warnings: append([]string{}, file.Warnings...)}
	for _, repair := range repairs {
		summary.Warnings = append(summary.Warnings, path+": "+repair)
	}
	for _, group := range file.Mesh.Groups {
		summary.Groups = append(summary.Groups, group.Name)
	}
	for _, clip := range file.Clips {
		summary.Clips = append(summary.Clips, Clip{clip.Name, clip.Duration})
	}
	return summary, nil
}

// measure also returns the repairs that simulating the mesh would make.
func measure(mesh *geo.Mesh) (Figures, []string) {
	f := Figures{
		Vertices: len(mesh.Positions), Triangles: len(mesh.Triangles), Tetrahedra: len(mesh.Tetrahedra),
		Area: mesh.Area(), Closed: mesh.Closed(), Crossings: bvh.CountCrossings(mesh),
	}
	if box := mesh.Bounds(); !box.Empty() {
		f.Bounds = &[2]mgl32.Vec3{box.Min, box.Max}
	}
	if f.Tetrahedra > 0 {
		f.Volume = mesh.Volume()
		return f, nil
	}
	clean := tidy.Clean(mesh)
	if slices.Contains(clean.Flipped, true) { // faces that disagree would cancel out
		mesh = &geo.Mesh{Positions: clean.Positions, Triangles: clean.Triangles}
	}
	if f.Closed {
		f.Volume = math.Abs(mesh.Volume())
	}
	return f, clean.Warnings
}

// ofScene counts only the crossings that involve cloth or a soft body: props may overlap.
func ofScene(s *scene.Scene) *Summary {
	summary := &Summary{Figures: Figures{Closed: true}, Warnings: append([]string{}, s.Warnings...)}
	box := geo.BoundsOf()
	var deformable []*bvh.Surface // the scene lists these before its rigid bodies
	for _, body := range s.Bodies {
		kind, mesh := collidingMesh(body)
		figures, _ := measure(mesh)
		summary.Bodies = append(summary.Bodies, Body{body.Name, kind, figures, body.Pattern})
		if len(mesh.Triangles) == 0 {
			continue
		}
		summary.add(figures)
		box = box.Union(mesh.Bounds())
		surface := weldedSurface(mesh)
		for _, other := range deformable {
			summary.Crossings += len(surface.Crossings(other, nil))
		}
		if kind != "rigid" {
			summary.Crossings += figures.Crossings
			deformable = append(deformable, surface)
		}
	}
	if !box.Empty() {
		summary.Bounds = &[2]mgl32.Vec3{box.Min, box.Max}
	}
	return summary
}

func (f *Figures) add(more Figures) {
	f.Vertices += more.Vertices
	f.Triangles += more.Triangles
	f.Tetrahedra += more.Tetrahedra
	f.Area += more.Area
	f.Volume += more.Volume
	f.Closed = f.Closed && more.Closed
}

// collidingMesh returns a body's mesh in the world. A plane's is empty.
func collidingMesh(body *scene.Body) (kind string, mesh *geo.Mesh) {
	switch physics := body.Physics.(type) {
	case *physic.Soft:
		return "soft", physics.Volume
	case *physic.Rigid:
		if physics.Shape.Kind == physic.Plane {
			return "rigid", &geo.Mesh{}
		}
		mesh = physics.Shape.Mesh
		if mesh == nil {
			mesh = body.Mesh
		}
		mesh = mesh.Clone()
		mesh.SetTransform(geo.Transform{})
		mesh.Apply(physics.Pose)
		return "rigid", mesh
	}
	return "cloth", body.Mesh
}

func weldedSurface(mesh *geo.Mesh) *bvh.Surface {
	weld := mesh.Weld()
	positions := make([]mgl32.Vec3, len(weld.Source))
	for v, source := range weld.Source {
		positions[v] = mesh.Positions[source]
	}
	return bvh.NewSurface(positions, weld.Triangles, bvh.Options{})
}

// WriteText writes the summary as a table, less its warnings.
func (s *Summary) WriteText(to io.Writer) error {
	w := tabwriter.NewWriter(to, 0, 0, 2, ' ', 0)
	fmt.Fprintf(w, "vertices\t%d\ntriangles\t%d\ntetrahedra\t%d\n", s.Vertices, s.Triangles, s.Tetrahedra)
	if s.Bounds != nil {
		fmt.Fprintf(w, "bounds\t%.6g to %.6g\n", s.Bounds[0], s.Bounds[1])
	}
	fmt.Fprintf(w, "area\t%.6g\nvolume\t%.6g\nclosed\t%t\ncrossings\t%d\n", s.Area, s.Volume, s.Closed, s.Crossings)
	if s.Pattern != nil {
		fmt.Fprintf(w, "panels\t%d\nseams\t%d\n", len(s.Panels), s.Seams)
		for _, panel := range s.Panels {
			fmt.Fprintf(w, "panel %q\t%d edges, %.4g m2\n", panel.Name, panel.Edges, panel.Area)
		}
	} else if len(s.Groups) > 0 {
		fmt.Fprintf(w, "groups\t%q\n", s.Groups)
	}
	for i, clip := range s.Clips {
		fmt.Fprintf(w, "clip %d\t%q, %.3g s\n", i, clip.Name, clip.Seconds)
	}
	for _, body := range s.Bodies {
		fmt.Fprintf(w, "%s %q\t%d vertices, %d triangles, %d tetrahedra\n", body.Kind, body.Name, body.Vertices, body.Triangles, body.Tetrahedra)
	}
	return w.Flush()
}
