//go:build bullet && cgo

package bullet

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/physic"
	"github.com/drape/drape/physic/bullet/internal/native"
	"github.com/drape/drape/physic/internal/skin"
)

// softBody has a link on each edge of its tetrahedra.
type softBody struct {
	network
	source      *physic.Soft
	ties        []skin.Embedding // of the drawn mesh, unless it is the volume
	edgeVolumes []float64        // m3, of the tetrahedra around each edge
	margin      float64          // m
}

func (e *engine) newSoft(source *physic.Soft) (*softBody, error) {
	label, volume := fmt.Sprintf("soft body %q", source.Name), source.Volume
	if volume == nil {
		return nil, fmt.Errorf("%s has no volume", label)
	}
	if err := volume.Validate(); err != nil {
		return nil, fmt.Errorf("%s: %w", label, err)
	}
	solid := slices.DeleteFunc(slices.Clone(volume.Tetrahedra), func(t [4]int32) bool { return sizeOf(volume, t) == 0 })
	if len(solid) == 0 {
		return nil, fmt.Errorf("%s has no tetrahedra", label)
	}
	var positions []mgl32.Vec3
	nodeOf := slices.Repeat([]int32{-1}, len(volume.Positions))
	for _, t := range solid {
		for _, v := range t {
			if nodeOf[v] < 0 {
				nodeOf[v], positions = int32(len(positions)), append(positions, volume.Positions[v])
			}
		}
	}
	s := &softBody{network: newNetwork(e, label, positions, nodeOf, source.Velocity), source: source}
	s.addLinks(solid)
	if source.Mesh != nil && source.Mesh != volume {
		s.ties = skin.Embed(source.Mesh.Positions, volume.Positions, solid)
	}
	var boundary [][3]int32
	for _, t := range volume.Triangles {
		if nodes := [3]int32{nodeOf[t[0]], nodeOf[t[1]], nodeOf[t[2]]}; slices.Min(nodes[:]) >= 0 {
			boundary = append(boundary, nodes)
		}
	}
	return s, s.start(boundary, s.begin)
}

func sizeOf(volume *geo.Mesh, t [4]int32) float64 {
	edge := func(k int) mgl32.Vec3 { return volume.Positions[t[k]].Sub(volume.Positions[t[0]]) }
	return math.Abs(widen(edge(1)).Dot(widen(edge(2)).Cross(widen(edge(3))))) / 6
}

func (s *softBody) addLinks(tetrahedra [][4]int32) {
	linkOf := map[[2]int32]int{}
	for _, t := range tetrahedra {
		size := sizeOf(s.source.Volume, t)
		for k, v := range t {
			s.sizes[s.nodeOf[v]] += size / 4
			for _, w := range t[:k] {
				ends := [2]int32{s.nodeOf[min(v, w)], s.nodeOf[max(v, w)]}
				if _, known := linkOf[ends]; !known {
					linkOf[ends], s.edgeVolumes = len(s.links), append(s.edgeVolumes, 0)
					s.addLink(ends[0], ends[1])
				}
				s.edgeVolumes[linkOf[ends]] += size
			}
		}
	}
	for _, l := range s.links {
		s.margin += 0.05 * l.Length / float64(len(s.links))
	}
}

func (s *softBody) body() physic.Body { return s.source }

func (s *softBody) begin(f frame) error {
	if err := s.fits(); err != nil {
		return err
	}
	solid := s.source.Solid
	if err := positive("young", solid.Young); err != nil {
		return err
	}
	// Springs that point evenly in all directions then have this Young's modulus.
	for i, l := range s.links {
		s.links[i].Stiffness = solid.Young * s.edgeVolumes[i] / (l.Length * l.Length)
	}
	s.engine.warnIgnored(s.label, []feature{
		{"self-collision", s.source.SelfCollision},
		{"Poisson's ratio (it is a lattice of springs, so about 0.25)", true},
		{"ignore", len(s.source.Ignore) > 0 || s.source.IgnoreGroups != 0},
		{"damping", solid.Damping > 0},
	})
	return s.tune(f, native.SoftSpec{Margin: s.margin, Friction: solid.Friction}, solid.Density*(1-s.source.Volume.Padding), s.source.Pins)
}

func (s *softBody) publish() {
	volume := s.source.Volume
	if s.fits() != nil {
		return
	}
	s.copyOut(volume.Positions, s.now.positions)
	if s.ties != nil {
		skin.Place(s.source.Mesh.Positions, s.ties, volume.Positions)
		s.source.Mesh.Notify(geo.PositionsChanged)
	}
	volume.Notify(geo.PositionsChanged)
}

func (s *softBody) fits() error {
	if s.ties != nil && fits(s.source.Mesh, len(s.ties)) != nil {
		return fits(s.source.Mesh, len(s.ties))
	}
	return fits(s.source.Volume, len(s.nodeOf))
}

func (s *softBody) state() physic.State { return s.stateOver(s.source.Volume.Positions) }
