package physic

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/internal/tidy"
	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/body"
	"github.com/drape/drape/physic/internal/model"
	"github.com/drape/drape/physic/internal/proxy"
)

// garment is what lies between a cloth's Mesh and the body that is simulated for it. A soft body's is zero.
type garment struct {
	proxy  *proxy.Proxy // may be nil
	skin   *skinning    // likewise
	parts  *scaling     // likewise
	tacks  []Tack       // until the first frame
	extent float64      // m, the longest side of the whole mesh's box
	stitching
}

// cutter holds a cloth while its body is built.
type cutter struct {
	*deformable
	cloth    *Cloth
	clean    *tidy.Surface // of the simulated mesh
	stitches []geo.Stitch  // between its vertices
	fixed    []bool        // per vertex: the skin fixes it for good; may be nil
	fabrics  *fabrics      // may be nil
	resumes  bool          // its start is where a world left it
}

func newCloth(c *Cloth) (*deformable, error) {
	if c.template != nil {
		return c.template.instance(c)
	}
	if err := cmp.Or(checkMesh(c.Mesh), c.check()); err != nil {
		return nil, err
	}
	rest, kept := restOf(c.Mesh, c.rest)
	made := *c
	made.Mesh = withPositions(c.Mesh, rest.positions)
	t := &cutter{deformable: &deformable{outlet: newOutlet(made.Mesh, rest)}, cloth: &made, resumes: kept && c.Start == nil}
	if t.resumes {
		made.Start = c.Mesh.Positions
	}
	for _, stage := range []func() error{c.checkMaking, t.sortStitches, t.makeProxy, t.tidy, t.trim, t.build, t.start, t.sew, t.fit} {
		if err := stage(); err != nil {
			return nil, err
		}
	}
	t.adopt(c)
	c.rest = rest
	return t.deformable, t.complete()
}

// adopt makes the body that of a cloth that has been checked.
func (d *deformable) adopt(c *Cloth) {
	parts, spacing := d.parts, d.Model.Spacing
	d.source, d.mesh = c, c.Mesh
	sound := c.values()
	d.describe = func() (description, error) {
		var err error
		if c.values() != sound || c.Wearer != (Wearer{}) {
			err = c.check()
		}
		if err == nil {
			sound = c.values()
		}
		wanted := c.description(&c.Fabric, spacing)
		parts.apply(&wanted)
		return wanted, err
	}
}

// checkMaking checks the fields that are read once.
func (c *Cloth) checkMaking() error {
	vertices := len(c.Mesh.Positions)
	errs := []error{checkShrink(c.Shrink), within("the proxy's edge", c.ProxyEdge, 0, 1e7), c.Fitting.check(vertices)}
	if c.SeamBend != nil {
		errs = append(errs, within("the seams' factor on bending", *c.SeamBend, 0, 1e6))
	}
	if c.Proxy != nil && c.ProxyEdge > 0 {
		errs = append(errs, errors.New("it has both a proxy and an edge length to make one from"))
	}
	if c.Start != nil && len(c.Start) != vertices {
		errs = append(errs, fmt.Errorf("its start has %d vertices, and its mesh %d", len(c.Start), vertices))
	}
	for i := range c.Pins {
		errs = append(errs, c.Pins[i].check(vertices))
	}
	for i := range c.Parts {
		errs = append(errs, c.Parts[i].check(c.Mesh))
	}
	for i := range c.Tacks {
		errs = append(errs, c.Tacks[i].check(vertices))
	}
	for _, s := range c.Seams {
		errs = append(errs, checkVertices("a seam", verticesOf(s), vertices), within("a stitch's place on its edge", float64(s.T), -1e-3, 1+1e-3))
	}
	return cmp.Or(errs...)
}

func (t *cutter) makeProxy() (err error) {
	switch c := t.cloth; {
	case c.ProxyEdge > 0:
		t.proxy, err = proxy.Make(c.Mesh, float32(c.ProxyEdge), t.stitches)
	case c.Proxy != nil:
		if err := checkMesh(c.Proxy); err != nil {
			return fmt.Errorf("its proxy: %w", err)
		}
		t.proxy, err = proxy.Take(c.Mesh, c.Proxy)
	}
	return err
}

// tidy cleans the mesh that is simulated, and puts the stitches in its terms.
func (t *cutter) tidy() error {
	mesh, size := t.mesh, t.mesh.Bounds().Size()
	t.findRiders(t.stitches)
	if t.proxy != nil {
		mesh, t.stitches = t.proxy.Mesh, t.proxy.Stitches(t.stitches)
	}
	t.clean = tidy.Clean(mesh)
	if len(t.clean.Triangles) == 0 {
		return errors.New("its mesh has no faces with any area")
	}
	if t.cloth.Rest == RestPattern && t.clean.UVs == nil {
		return errors.New("its rest shape is the pattern, but its mesh has no UVs")
	}
	if t.cloth.Skin != nil {
		t.extent = float64(max(size[0], size[1], size[2]))
	}
	t.tidyUp, t.warnings = t.clean.PlaceRiders, t.clean.Warnings
	for _, s := range t.stitches {
		if k := slices.IndexFunc(verticesOf(s), func(v int32) bool { return t.clean.Index[v] < 0 }); k >= 0 {
			return fmt.Errorf("a seam names vertex %d, which is loose: no face with any area uses it", verticesOf(s)[k])
		}
	}
	renumberStitches(t.stitches, t.clean.Index)
	return nil
}

// build makes the body, with its seams open.
func (t *cutter) build() (err error) {
	c := t.cloth
	t.fabrics, err = newFabrics(c)
	if err != nil {
		return err
	}
	form, _ := t.form(t.clean, t.fixed, func(*model.Sheet, []int32, vec.V) {})
	t.Deformable = &body.Deformable{Form: form}
	t.parts, t.sources, t.tacks = t.fabrics.summary(), t.clean.Source, slices.Clone(c.Tacks)
	t.skin.bind(t.deformable)
	return nil
}

// form sorts a surface for the solver, and returns each of its vertices' new number. Edit may add to the sheet before that becomes a model.
func (t *cutter) form(s *tidy.Surface, fixed []bool, edit func(sheet *model.Sheet, numbers []int32, origin vec.V)) (body.Form, []int32) {
	c, all := t.cloth, make([]int32, len(s.Positions))
	for i := range all {
		all[i] = int32(i)
	}
	origin, points, numbers := body.Sort(s.Positions, all)
	sheet := model.Sheet{
		X: points, Triangles: renumberTriangles(s.Triangles, numbers), UVs: s.UVs,
		Flat: c.Rest == RestFlat || c.Rest == RestPattern, Pattern: c.Rest == RestPattern,
	}
	faces := s.Origins
	if t.proxy != nil {
		faces = renumber(faces, t.proxy.Faces)
	}
	sheet.Cuts = t.fabrics.cuts(faces)
	edit(&sheet, numbers, origin)
	form := body.NewForm(model.NewSheet(sheet), origin, points, sheet.Triangles, vec.From(c.Velocity))
	form.Index, form.Closed = renumber(s.Index, numbers), s.Closed
	t.fabrics.vary(form.Surface, faces)
	spare(form.Surface, fixed, numbers)
	return form, numbers
}

// renumber returns a list of indices through a map. Negative ones stay as they are.
func renumber(indices, numbers []int32) []int32 {
	result := slices.Clone(indices)
	for i, index := range indices {
		if index >= 0 {
			result[i] = numbers[index]
		}
	}
	return result
}

// start puts the body where it starts, if that is not its rest shape.
func (t *cutter) start() error {
	start := t.cloth.Start
	if start == nil {
		return nil
	}
	for _, p := range start {
		if err := finite("a vertex of its start", p); err != nil {
			return err
		}
	}
	edges, far := 0, 0
	for _, v := range t.mesh.Triangles {
		if rest := t.mesh.Positions[v[0]].Sub(t.mesh.Positions[v[1]]).Len(); rest > 0 {
			edges++
			if ratio := start[v[0]].Sub(start[v[1]]).Len() / rest; max(ratio, 1/ratio) > mostStartStretch {
				far++
			}
		}
	}
	if 2*far > edges && !t.resumes {
		return fmt.Errorf("its start is not its mesh: %d%% of the edges differ in length by a factor of over %d, so it has other vertices, or another order or scale", 100*far/edges, mostStartStretch)
	}
	t.putAt(start)
	return nil
}
