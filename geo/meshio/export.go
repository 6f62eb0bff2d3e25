package meshio

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/meshio/internal/glb"
	"github.com/drape/drape/geo/meshio/internal/obj"
	"github.com/drape/drape/geo/meshio/internal/output"
	"github.com/drape/drape/geo/meshio/internal/ply"
	"github.com/drape/drape/geo/meshio/internal/pointcache"
	"github.com/drape/drape/geo/meshio/internal/scan"
	"github.com/drape/drape/geo/meshio/internal/usd"
	"github.com/drape/drape/geo/meshio/internal/volume"
)

// Object is one named mesh of an export.
type Object struct {
	Name string
	Mesh *geo.Mesh

	// Strain and Stress have a value for each vertex, or are empty. Only VTK
	// holds them. Refill them in place before each frame.
	Strain, Stress []float32
}

// Exporter writes moving meshes in one format. It opens no file itself, and
// the same frames always give the same bytes. From frame to frame only the
// meshes' positions and transforms may change.
//
// OBJ, PLY and VTK take a file for each frame. PC2, MDD, glTF and USD are animated:
// their frames are first appended to a spool, as records of equal size, and
// [Exporter.WriteAnimation] then makes the file. So memory does not grow with
// the frames, and a broken run resumes by cutting the spool to a whole record.
type Exporter struct {
	name    string
	format  string // the extension
	objects []Object
	parts   []output.Part // the objects at the latest frame
	rest    []output.Part // the objects at the start, for a point cache
	layout  obj.Layout
}

// Timing places the records of a spool in time. The first is at 0.
type Timing struct {
	Records int
	FPS     float64 // frames a second
	Step    int     // frames from one record to the next; 0 means 1
}

// ExportExtensions lists those that [NewExporter] takes.
func ExportExtensions() []string {
	return []string{".glb", ".mdd", ".obj", ".pc2", ".ply", ".usda", ".vtk"}
}

// NewExporter picks a format by the extension of a file name, which may hold a
// frame number pattern such as %04d. The objects should be at their start.
func NewExporter(name string, objects []Object) (*Exporter, error) {
	e := &Exporter{name: name, format: extension(name), objects: slices.Clone(objects)}
	if !slices.Contains(ExportExtensions(), e.format) {
		return nil, fmt.Errorf("%s: cannot write this kind of file; the formats are %s", name, strings.Join(ExportExtensions(), " "))
	}
	if e.Animated() && !slices.ContainsFunc(objects, func(o Object) bool { return len(o.Mesh.Triangles) > 0 }) {
		return nil, fmt.Errorf("%s: there is no surface to write", name)
	}
	e.parts = newParts(objects)
	if e.isCache() {
		e.rest = newParts(objects)
		if err := e.capture(e.rest); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	e.layout = obj.Layout{Palette: output.NewPalette(e.parts), Library: e.linkedName("materials.mtl")}
	return e, nil
}

func newParts(objects []Object) []output.Part {
	parts := make([]output.Part, len(objects))
	for i, o := range objects {
		parts[i] = output.Part{Name: o.Name, Mesh: o.Mesh, Positions: slices.Clone(o.Mesh.Positions), Strain: o.Strain, Stress: o.Stress}
	}
	return parts
}

// Animated reports whether the format holds all the frames in one file.
func (e *Exporter) Animated() bool { return e.format == ".glb" || e.format == ".usda" || e.isCache() }

func (e *Exporter) isCache() bool { return e.format == ".pc2" || e.format == ".mdd" }

// Resume takes the objects' start from the first record of a spool, for an
// exporter that was made later in the run. A rest mesh needs it.
func (e *Exporter) Resume(spool io.ReaderAt) error {
	recording, first := &output.Recording{Source: spool, Vertices: output.VertexCount(e.parts), Records: 1}, 0
	for _, part := range e.rest {
		if err := recording.ReadPart(0, first, part.Positions); err != nil {
			return err
		}
		first += len(part.Positions)
	}
	return nil
}

// RecordSize returns the bytes that each frame of an animated format adds to its spool.
func (e *Exporter) RecordSize() int64 { return int64(output.VertexCount(e.parts)) * output.VertexSize }

// WriteFrame writes the objects as they are now, in world space: a whole file
// or, for an animated format, one record.
func (e *Exporter) WriteFrame(to io.Writer) error {
	if err := e.capture(e.parts); err != nil {
		return err
	}
	w := output.NewWriter(to)
	switch e.format {
	case ".obj":
		obj.Write(w, e.parts, e.layout)
	case ".ply":
		ply.Write(w, e.parts)
	case ".vtk":
		volume.WriteVTK(w, e.parts)
	default:
		for _, part := range e.parts {
			w.Vectors(part.Positions)
		}
	}
	return w.Flush()
}

func (e *Exporter) capture(parts []output.Part) error {
	for i, o := range e.objects {
		positions := parts[i].Positions
		for _, count := range []int{len(o.Mesh.Positions), len(o.Strain), len(o.Stress)} {
			if count != 0 && count != len(positions) {
				return fmt.Errorf("object %q has %d values for its %d vertices", o.Name, count, len(positions))
			}
		}
		copy(positions, o.Mesh.Positions)
		if transform := o.Mesh.Transform(); transform.Matrix() != mgl32.Ident4() {
			for v, p := range positions {
				positions[v] = transform.Apply(p)
			}
		}
		for v, p := range positions {
			if !scan.Finite(p[0]) || !scan.Finite(p[1]) || !scan.Finite(p[2]) {
				return fmt.Errorf("vertex %d of object %q is not finite", v, o.Name)
			}
		}
	}
	return nil
}

// Check refuses, before any frame is made, an animation that the format cannot hold.
func (e *Exporter) Check(t Timing) error {
	if !e.Animated() {
		return nil
	}
	if err := t.check(); err != nil || e.format != ".glb" {
		return err
	}
	return glb.Check(e.parts, t.Records)
}

func (t Timing) check() error {
	switch {
	case t.Records < 1 || t.Records > math.MaxInt32:
		return fmt.Errorf("an animation cannot have %d frames", t.Records)
	case !(t.FPS > 0) || math.IsInf(t.FPS, 0) || t.Step < 0:
		return errors.New("an animation's frame rate and step must be positive")
	}
	return nil
}

// WriteAnimation writes the file of an animated format from its spool.
func (e *Exporter) WriteAnimation(to io.Writer, spool io.ReaderAt, t Timing) error {
	err := t.check()
	if err != nil {
		return err
	}
	w := output.NewWriter(to)
	recording := &output.Recording{Source: spool, Vertices: output.VertexCount(e.parts), Records: t.Records, FPS: t.FPS, Step: max(t.Step, 1)}
	switch e.format {
	case ".pc2":
		err = pointcache.WritePC2(w, recording)
	case ".mdd":
		err = pointcache.WriteMDD(w, recording)
	case ".glb":
		err = glb.Write(w, e.parts, recording)
	case ".usda":
		err = usd.Write(w, e.parts, recording, e.textureNames())
	default:
		err = fmt.Errorf("%s files hold no animation", e.format)
	}
	if err != nil {
		return err
	}
	return w.Flush()
}
