package main

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/physic"
)

func garment(s *session) error {
	triangles := 0
	dressed := s.open("outfit", "outfit.toml").with("subdivided, on a moving body", func(st *stage) {
		st.cloth().Mesh = subdivided(st.cloth().Mesh)
		body := st.bodies[1].(*physic.Rigid)
		mesh := body.Shape.Mesh
		body.Animation, triangles = sway{slices.Clone(mesh.Positions), mesh.Bounds()}, len(mesh.Triangles)
	})
	r, err := s.race(asWritten(dressed), asWritten(s.sheet("drape", 64)))
	if err != nil {
		return err
	}
	what := fmt.Sprintf("Clothes of %d vertices on a moving body of %d triangles, for each 1,000 vertices", r[0].vertices, triangles)
	s.report(costs(what, 1000*r[0].ms/float64(r[0].vertices), "drape.toml", 1000*r[1].ms/float64(r[1].vertices), 2))
	return nil
}

// sway twists and leans a standing figure, more at the head than at the feet.
type sway struct {
	rest []mgl32.Vec3
	box  geo.AABB
}

// Sample implements [geo.Animation].
func (s sway) Sample(seconds float64, positions []mgl32.Vec3) {
	const period, twist, lean = 1.5, 0.6, 0.12 // s; radians and metres at the head
	phase := float32(math.Sin(2*math.Pi*seconds/period) * min(seconds/0.5, 1))
	for i, p := range s.rest {
		height := (p.Y() - s.box.Min.Y()) / s.box.Size().Y()
		t := twist * phase * height / 2 // the tangent of half the angle
		sin, cos := 2*t/(1+t*t), (1-t*t)/(1+t*t)
		positions[i] = mgl32.Vec3{cos*p.X() + sin*p.Z() + lean*phase*height*height, p.Y(), cos*p.Z() - sin*p.X()}
	}
}

// subdivided splits each triangle in four.
func subdivided(mesh *geo.Mesh) *geo.Mesh {
	edges, finer := geo.EdgesOf(mesh.Triangles), &geo.Mesh{Positions: slices.Clone(mesh.Positions)}
	for _, e := range edges.Ends {
		finer.Positions = append(finer.Positions, mesh.Positions[e[0]].Add(mesh.Positions[e[1]]).Mul(0.5))
	}
	for i, t := range mesh.Triangles {
		middle := edges.OfTriangle[i]
		for k := range middle {
			middle[k] += int32(len(mesh.Positions))
		}
		finer.Triangles = append(finer.Triangles, middle)
		for k := range 3 {
			finer.Triangles = append(finer.Triangles, [3]int32{t[k], middle[k], middle[(k+2)%3]})
		}
	}
	return finer
}
