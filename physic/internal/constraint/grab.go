package constraint

import (
	"reflect"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/motion"
	"github.com/drape/drape/physic/internal/skin"
)

// Grip is what a pin found when it took hold in mid-scene. Nothing else records that, so it is saved.
type Grip struct {
	Pin     int32
	Seconds float64
	Points  []skin.Point // per vertex, in the carrier's space; on a skin, from its place there
	Surface []mgl32.Vec3 // the carrier's vertices, if it deforms
}

// Grabs reports whether some pin is to take hold at a time.
func (s *Pins) Grabs(seconds float64) bool {
	for i := range s.pins {
		if s.pins[i].grabs(seconds) {
			return true
		}
	}
	return false
}

func (p *Pin) grabs(seconds float64) bool {
	return p.Grab > 0 && p.grip == nil && seconds >= p.Grab-1e-9
}

// Grab lets those pins hold their vertices where the open body has them.
func (s *Pins) Grab(seams *Seams, seconds float64) {
	normals := s.open.normals()
	for i := range s.pins {
		p, g := &s.pins[i], &Grip{Pin: int32(i), Seconds: seconds}
		if !p.grabs(seconds) {
			continue
		}
		if p.Skinned {
			s.sampleSkin(0, seconds)
		}
		for k, v := range p.open {
			a := p.anchorAt(s.open.Position(v), k)
			if p.Skinned {
				a.from = a.from.Sub(vec.From(s.skin[0][v]))
			}
			g.Points = append(g.Points, skin.Point{Vertex: v, At: a.from, Normal: p.unturned(normals[v]).Unit()})
		}
		if p.Carrier != nil {
			_, x, _ := p.Carrier.Deformation()
			g.Surface = slices.Clone(x)
		}
		s.take(p, g, seams)
	}
}

// take anchors a pin so that, with what its keys have done by then, it holds the grip's points.
func (s *Pins) take(p *Pin, g *Grip, seams *Seams) {
	p.grip, p.grabbed = g, nil
	box := vec.EmptyBox()
	for _, point := range g.Points {
		box.Grow(point.At)
	}
	if !p.Skinned {
		p.center = box.Center().Sub(vec.From(motion.KeyAt(p.Keys, g.Seconds).Translate))
	}
	keyed, points := motion.KeyPose(p.Keys, g.Seconds, p.center), slices.Clone(g.Points)
	for i := range points {
		if p.Skinned {
			p.anchors[i].lag = points[i].At
			continue
		}
		at := keyed.Undo(points[i].At)
		points[i].At, p.anchors[i] = at, anchor{first: at, from: at, to: at, normal: keyed.Rotation.TransposeTimes(points[i].Normal)}
	}
	if len(g.Surface) > 0 && len(points) > 0 {
		_, _, triangles := p.Carrier.Deformation()
		slices.SortFunc(points, func(a, b skin.Point) int { return int(a.Vertex - b.Vertex) })
		p.grabbed = new(rideOf(p.Carrier, points, skin.Bind(points, s.open.graph(seams), s.open.Model.Spacing, g.Surface, triangles)))
	}
}

// Grips returns those of the pins that have taken hold.
func (s *Pins) Grips() (grips []Grip) {
	for _, p := range s.pins {
		if p.grip != nil {
			grips = append(grips, *p.grip)
		}
	}
	return grips
}

// SetGrips restores them. A pin that has been edited since takes hold afresh.
func (s *Pins) SetGrips(grips []Grip, seams *Seams) {
	for i := range s.pins {
		p := &s.pins[i]
		at := slices.IndexFunc(grips, func(g Grip) bool { return int(g.Pin) == i && p.fits(&g) })
		if at < 0 {
			p.grip, p.grabbed = nil, nil
		} else if p.grip == nil || !reflect.DeepEqual(*p.grip, grips[at]) {
			s.take(p, &grips[at], seams)
		}
	}
}

func (p *Pin) fits(g *Grip) bool {
	var surface []mgl32.Vec3
	if p.Carrier != nil {
		_, surface, _ = p.Carrier.Deformation()
	}
	return p.Grab > 0 && len(surface) == len(g.Surface) && !slices.ContainsFunc(g.Surface, func(x mgl32.Vec3) bool { return !vec.From(x).Finite() }) &&
		slices.EqualFunc(p.open, g.Points, func(v int32, point skin.Point) bool {
			return v == point.Vertex && point.At.Add(point.Normal).Scale(g.Seconds).Finite()
		})
}
