//go:build bullet && cgo

package bullet

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/internal/tidy"
	"github.com/drape/drape/physic"
	"github.com/drape/drape/physic/bullet/internal/native"
)

// bendingFactor turns N m into the stiffness of a link across an edge, over its
// length squared. Such a link is exact at one angle only; this is for about 30 degrees.
const bendingFactor = 300

// clothBody has a link on each edge, and then one across each inner edge for bending.
type clothBody struct {
	network
	source    *physic.Cloth
	surface   *tidy.Surface
	edgeAreas []float64 // m2, of the triangles beside each edge
}

func (e *engine) newCloth(source *physic.Cloth) (*clothBody, error) {
	label := fmt.Sprintf("cloth %q", source.Name)
	if source.Mesh == nil {
		return nil, fmt.Errorf("%s has no mesh", label)
	}
	if err := source.Mesh.Validate(); err != nil {
		return nil, fmt.Errorf("%s: %w", label, err)
	}
	surface := tidy.Clean(source.Mesh)
	if len(surface.Triangles) == 0 {
		return nil, fmt.Errorf("%s has no triangles", label)
	}
	for _, warning := range surface.Warnings {
		e.warn(label + ": " + warning)
	}
	c := &clothBody{network: newNetwork(e, label, surface.Positions, surface.Index, source.Velocity), source: source, surface: surface}
	c.addLinks()
	return c, c.start(surface.Triangles, c.begin)
}

func (c *clothBody) addLinks() {
	edges := geo.EdgesOf(c.surface.Triangles)
	for _, ends := range edges.Ends {
		c.addLink(ends[0], ends[1])
	}
	c.edgeAreas = make([]float64, len(edges.Ends))
	opposite, p := slices.Repeat([]int32{-1}, len(edges.Ends)), c.surface.Positions
	for i, t := range c.surface.Triangles {
		area := geo.Triangle{p[t[0]], p[t[1]], p[t[2]]}.Area()
		for k, edge := range edges.OfTriangle[i] {
			c.sizes[t[k]] += area / 3
			c.edgeAreas[edge] += area
			far := t[(k+2)%3]
			if other := opposite[edge]; other >= 0 && p[other] != p[far] {
				c.addLink(other, far)
			}
			opposite[edge] = far
		}
	}
}

func (c *clothBody) body() physic.Body { return c.source }

func (c *clothBody) begin(f frame) error {
	if err := fits(c.source.Mesh, len(c.nodeOf)); err != nil {
		return err
	}
	s, fabric := c.source, c.source.Fabric
	err := cmp.Or(positive("stretch", fabric.Warp), notNegative("stretch", fabric.Weft), notNegative("bend", fabric.Bend),
		notNegative("thickness", fabric.Thickness), notNegative("pressure", max(s.Pressure, -s.Pressure)))
	if err != nil {
		return err
	}
	for i := range c.links {
		l := &c.links[i]
		switch {
		case i >= len(c.edgeAreas):
			l.Stiffness = bendingFactor * fabric.Bend / (l.Length * l.Length)
		case s.Model == physic.Springs:
			l.Stiffness = fabric.Warp
		default: // a net of equilateral triangles then has the membrane's modulus
			l.Stiffness = (fabric.Warp + fabric.Weft) / 2 * c.edgeAreas[i] / (l.Length * l.Length)
		}
	}
	c.engine.warnIgnored(c.label, []feature{
		{"self-collision", s.SelfCollision},
		{"warp, weft and shear (it is equally stiff in all directions)", s.Model != physic.Springs},
		{"damping", fabric.Damping > 0},
		{"ignore", len(s.Ignore) > 0 || s.IgnoreGroups != 0},
		{"the wearer", s.Wearer.Body != nil},
		{"parts and shrink", len(s.Parts) > 0 || s.Shrink != [2]float64{}},
		{"tacks", len(s.Tacks) > 0},
		{"the start mesh", s.Start != nil},
		{"the proxy", s.Proxy != nil || s.ProxyEdge > 0},
		{"skinning", s.Skin != nil},
		{"backstops and grab times", slices.ContainsFunc(s.Pins, func(p physic.Pin) bool { return p.Backstop != nil || p.Grab > 0 })},
		{"tethers", s.Tethers},
		{"seams", len(s.Seams) > 0},
		{"rest shape", s.Rest != "" && s.Rest != physic.RestModelled},
		{"solver method", s.Method != ""},
	})
	spec := native.SoftSpec{Margin: fabric.Thickness / 2, Friction: fabric.Friction, CatchesAir: c.engine.settings.AirDensity > 0}
	if c.surface.Closed {
		spec.Pressure = s.Pressure
	}
	return c.tune(f, spec, fabric.Density, s.Pins)
}

func (c *clothBody) publish() {
	mesh := c.source.Mesh
	if fits(mesh, len(c.nodeOf)) != nil {
		return
	}
	c.copyOut(mesh.Positions, c.now.positions)
	c.surface.PlaceRiders(mesh.Positions)
	mesh.Notify(geo.PositionsChanged)
}

func (c *clothBody) state() physic.State {
	s := c.stateOver(c.source.Mesh.Positions)
	c.surface.PlaceRiders(s.Positions)
	return s
}

// feature is something that Bullet lacks, and whether a body asks for it.
type feature struct {
	name   string
	wanted bool
}

func (e *engine) warnIgnored(label string, features []feature) {
	var names []string
	for _, f := range features {
		if f.wanted {
			names = append(names, f.name)
		}
	}
	if len(names) > 0 {
		e.warn(fmt.Sprintf("Bullet ignores these on %s: %s", label, strings.Join(names, "; ")))
	}
}
