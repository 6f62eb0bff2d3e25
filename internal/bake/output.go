package bake

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/drape/drape/geo/meshio"
	"github.com/drape/drape/internal/atomicfile"
	"github.com/drape/drape/physic"
	"github.com/drape/drape/scene"
)

// output is one -o: a numbered sequence, an animated file, or the last frame alone.
type output struct {
	path     string
	numbered *numbering // nil unless it is a sequence
	bodies   []*scene.Body
	objects  []meshio.Object
	exporter *meshio.Exporter
	spool    *os.File // nil unless it is animated
	written  mark
}

func (o *output) beside(name string) string { return filepath.Join(filepath.Dir(o.path), name) }

func (o *output) companionPaths() (paths []string) {
	for _, companion := range o.exporter.Companions() {
		paths = append(paths, o.beside(companion.Name))
	}
	return paths
}

func (j *Job) timing() meshio.Timing {
	return meshio.Timing{Records: j.scene.Frames/j.options.Step + 1, FPS: j.scene.Settings.FPS, Step: j.options.Step}
}

// bodiesFor returns those that an output holds. With a skinned cloth, a .glb is of the whole character.
func (j *Job) bodiesFor(path string) []*scene.Body {
	character := strings.EqualFold(filepath.Ext(path), ".glb") && slices.ContainsFunc(j.scene.Bodies, func(body *scene.Body) bool {
		cloth, ok := body.Physics.(*physic.Cloth)
		return ok && cloth.Skin != nil
	})
	return slices.DeleteFunc(slices.Clone(j.scene.Bodies), func(body *scene.Body) bool {
		rigid, ok := body.Physics.(*physic.Rigid)
		return ok && (rigid.Shape.Kind == physic.Plane || rigid.Mass == 0 && !j.options.Colliders && (!character || rigid.Animation == nil))
	})
}

func (j *Job) planOutputs() error {
	for _, path := range j.options.Outputs {
		bodies := j.bodiesFor(path)
		if info, err := os.Stat(path); err == nil && info.IsDir() || strings.HasSuffix(path, "/") {
			return fmt.Errorf("%s: is a folder; name the files in it, such as %s", path, filepath.Join(path, "%04d.obj"))
		}
		if len(bodies) == 0 {
			return fmt.Errorf("%s: the scene has no moving body to write; --colliders adds the static and scripted ones", path)
		}
		outputs := outputsAt(path, bodies)
		for _, out := range outputs {
			if err := out.plan(j); err != nil {
				return err
			}
		}
		if out := outputs[0]; !out.exporter.Animated() && out.numbered == nil && j.scene.Frames > 0 {
			j.warn(path + ": the name has no %04d, so it gets the last frame only")
		}
		j.outputs = append(j.outputs, outputs...)
	}
	return nil
}

func (o *output) plan(j *Job) error {
	if err := o.newExporter(j.world != nil); err != nil {
		return err
	}
	if o.exporter.Animated() && o.numbered != nil {
		return fmt.Errorf("%s: this format holds every frame in one file, so leave out the %s", o.path, o.numbered.verb)
	}
	if err := o.exporter.Check(j.timing()); err != nil {
		return fmt.Errorf("%s: %w", o.path, err)
	}
	return nil
}

func (o *output) newExporter(hasFields bool) (err error) {
	o.objects = make([]meshio.Object, len(o.bodies))
	for i, body := range o.bodies {
		object := meshio.Object{Name: body.Name, Mesh: body.Mesh}
		if strings.EqualFold(filepath.Ext(o.path), ".vtk") {
			if soft, ok := body.Physics.(*physic.Soft); ok {
				object.Mesh = soft.Volume
			}
			if cloth, ok := body.Physics.(*physic.Cloth); ok {
				object.Mesh = cloth.Mesh
			}
			if _, rigid := body.Physics.(*physic.Rigid); hasFields && !rigid {
				object.Strain, object.Stress = make([]float32, len(object.Mesh.Positions)), make([]float32, len(object.Mesh.Positions))
			}
		}
		o.objects[i] = object
	}
	o.exporter, err = meshio.NewExporter(o.path, o.objects)
	return err
}

// begin makes the output ready for frame 0. Only a sequence replaces anything before the end.
func (o *output) begin() (err error) {
	if o.exporter.Animated() {
		o.spool, err = atomicfile.Create(spoolStem(o.path))
	}
	if o.numbered == nil {
		return err
	}
	for _, companion := range o.exporter.Companions() {
		if err := o.writeMarked(o.beside(companion.Name), companion.Write); err != nil {
			return err
		}
	}
	return nil
}

func (o *output) write(j *Job) error {
	switch frame := j.tally.Frame; {
	case frame%j.options.Step != 0:
		return nil
	case o.spool != nil:
		return atomicfile.Explain(o.path, o.exporter.WriteFrame(io.MultiWriter(o.spool, &o.written)))
	case o.numbered != nil:
		o.takeFields(j)
		return o.writeMarked(o.pathAt(frame), o.exporter.WriteFrame)
	}
	return nil
}

func (o *output) writeMarked(path string, fill func(io.Writer) error) error {
	return atomicfile.Write(path, func(w io.Writer) error { return fill(io.MultiWriter(w, &o.written)) })
}

func (o *output) takeFields(j *Job) {
	for i, object := range o.objects {
		if len(object.Strain) > 0 {
			copy(object.Strain, j.world.Field(o.bodies[i].Physics, physic.Strain, object.Strain[:0]))
			copy(object.Stress, j.world.Field(o.bodies[i].Physics, physic.Stress, object.Stress[:0]))
		}
	}
}

// finish stages an output of one file, and its companions.
func (o *output) finish(j *Job, batch *atomicfile.Batch) error {
	if o.numbered != nil {
		return nil
	}
	stage := batch.Write
	for _, companion := range o.exporter.Companions() {
		if err := batch.Write(o.beside(companion.Name), companion.Write); err != nil {
			return err
		}
		stage = batch.WriteDependent
	}
	if o.spool != nil {
		return stage(o.path, func(w io.Writer) error { return o.exporter.WriteAnimation(w, o.spool, j.timing()) })
	}
	o.takeFields(j)
	return stage(o.path, o.exporter.WriteFrame)
}
