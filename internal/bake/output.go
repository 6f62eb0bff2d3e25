package bake

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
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
	spool    *spool // nil unless it is animated
}

// numbering is a file name cut at its %d.
type numbering struct {
	before, verb, after string
}

func numberingOf(path string) *numbering {
	parts := regexp.MustCompile(`(?s)^(.*?)(%\d{0,2}d)(.*)$`).FindStringSubmatch(filepath.Base(path))
	if parts == nil {
		return nil
	}
	return &numbering{parts[1], parts[2], parts[3]}
}

func (o *output) pathAt(frame int) string {
	if o.numbered == nil {
		return o.path
	}
	return o.beside(o.numbered.before + fmt.Sprintf(o.numbered.verb, frame) + o.numbered.after)
}

func (o *output) beside(name string) string { return filepath.Join(filepath.Dir(o.path), name) }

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
		out := &output{path: path, numbered: numberingOf(path), bodies: bodies}
		if err := out.newExporter(j.world != nil); err != nil {
			return err
		}
		if out.exporter.Animated() && out.numbered != nil {
			return fmt.Errorf("%s: this format holds every frame in one file, so leave out the %s", path, out.numbered.verb)
		}
		if !out.exporter.Animated() && out.numbered == nil && j.scene.Frames > 0 {
			j.warn(path + ": the name has no %04d, so it gets the last frame only")
		}
		if err := out.exporter.Check(j.timing()); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		j.outputs = append(j.outputs, out)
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

// open makes the output ready for the frames after those that are already written.
func (o *output) open(j *Job, place int) (err error) {
	if j.resumed {
		if o.exporter.Animated() {
			o.spool, err = openSpool(o.path, j.tally.Spools[place])
		}
		return err
	}
	// Untangling has moved the cloth since the plan, and a rest mesh must match frame 0.
	if err := o.newExporter(j.world != nil); err != nil {
		return err
	}
	for _, companion := range o.exporter.Companions() {
		if err := atomicfile.Write(o.beside(companion.Name), companion.Write); err != nil {
			return err
		}
	}
	if o.exporter.Animated() {
		o.spool, err = createSpool(o.path)
	}
	return err
}

func (o *output) write(j *Job) error {
	switch frame := j.tally.Frame; {
	case frame%j.options.Step != 0:
		return nil
	case o.spool != nil:
		return atomicfile.Explain(o.path, o.exporter.WriteFrame(o.spool))
	case o.numbered != nil:
		return o.writeFrameFile(j)
	}
	return nil
}

func (o *output) writeFrameFile(j *Job) error {
	for i, object := range o.objects {
		if len(object.Strain) > 0 {
			copy(object.Strain, j.world.Field(o.bodies[i].Physics, physic.Strain, object.Strain[:0]))
			copy(object.Stress, j.world.Field(o.bodies[i].Physics, physic.Stress, object.Stress[:0]))
		}
	}
	return atomicfile.Write(o.pathAt(j.tally.Frame), o.exporter.WriteFrame)
}

func (o *output) finish(j *Job) error {
	switch {
	case o.spool != nil:
		return atomicfile.Write(o.path, func(w io.Writer) error { return o.exporter.WriteAnimation(w, o.spool.file, j.timing()) })
	case o.numbered == nil:
		return o.writeFrameFile(j)
	}
	return nil
}

// verify checks that what a checkpoint says was written is still there.
func (o *output) verify(frames, step int, mark spoolMark) error {
	var paths []string
	for _, companion := range o.exporter.Companions() {
		paths = append(paths, o.beside(companion.Name))
	}
	for frame := 0; o.numbered != nil && frame <= frames; frame += step {
		paths = append(paths, o.pathAt(frame))
	}
	for _, path := range paths {
		if _, err := os.Stat(path); err != nil {
			return fmt.Errorf("%s: %w", path, errors.Unwrap(err))
		}
	}
	if o.exporter.Animated() {
		return verifySpool(o.path, mark)
	}
	return nil
}

func (o *output) close() {
	if o.spool != nil {
		_ = o.spool.file.Close() // whatever mattered was synced
	}
}

func (o *output) discardSpool() {
	if o.spool != nil {
		o.close()
		_ = os.Remove(o.spool.file.Name()) // a leftover is replaced by the next run
		o.spool = nil
	}
}
