package main

import (
	"fmt"
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo/meshio"
	"github.com/drape/drape/geo/tetra"
	"github.com/drape/drape/physic"
)

func beam(s *session) error {
	const rightSag = 0.01167 // m, for linear tetrahedra on this mesh
	w := s.open("beam", "beam.toml")
	r, err := s.race(asWritten(w), entry{engine: bullet(), work: w, setting: setting{substeps: 1}, threads: 1})
	if err != nil {
		return err
	}
	what := fmt.Sprintf("beam.toml, tip drop %.3f cm (Bullet's %.3f)", 100*r[0].sag, 100*r[1].sag)
	accurate := func(r *result) string {
		return unless(math.Abs(r.sag/rightSag-1) <= 0.02, r.engine.name+" is not within 2% of 1.167 cm")
	}
	s.report(faster(what, r[0], r[1], 3).provided(accurate(r[0]), accurate(r[1])))
	return nil
}

func jelly(s *session) error {
	block := work{"jelly", func() (*stage, error) {
		volume := tetra.NewGrid(mgl32.Vec3{0.3, 0.3, 0.3}, [3]int{12, 12, 12})
		for i := range volume.Positions {
			volume.Positions[i][1] += 0.3
		}
		floor := physic.NewRigid("floor", physic.Shape{Kind: physic.Plane})
		return &stage{physic.DefaultSettings(), []physic.Body{physic.NewSoft("jelly", volume), floor}, 180}, nil
	}}
	cloth := s.sheet("drape", 64).with("no self-collision", func(st *stage) { st.cloth().SelfCollision = false })
	r, err := s.race(asWritten(block), asWritten(cloth))
	if err == nil {
		s.report(costs("A 30 cm jelly of 10,368 tetrahedra, dropped on the floor", r[0].ms, "drape.toml without self-collision", r[1].ms, 4))
	}
	return err
}

// fill compares filling spot.obj with all the start-up of hammock.toml, which includes it.
func fill(s *session) error {
	spot, err := meshio.Read(s.scenes + "/../data/meshes/closed/spot.obj")
	if err != nil {
		return err
	}
	hammock, tetrahedra := asWritten(s.open("hammock", "hammock.toml")), 0
	filling, starting := time.Duration(math.MaxInt64), time.Duration(math.MaxInt64)
	for range max(s.rounds, 1) {
		start := time.Now()
		volume, err := tetra.Fill(spot.Mesh, 0)
		if err != nil {
			return err
		}
		filling, tetrahedra = min(filling, time.Since(start)), len(volume.Tetrahedra)

		start = time.Now()
		run, err := s.start(&result{entry: hammock, rounds: 1})
		if err != nil {
			return err
		}
		starting = min(starting, time.Since(start))
		run.close(run.result)
	}
	s.report(row{
		fmt.Sprintf("Filling spot.obj with %d tetrahedra", tetrahedra),
		fmt.Sprintf("%d ms, of %d ms to load and set up hammock.toml", filling.Milliseconds(), starting.Milliseconds()),
		"a small part of start-up", untargeted,
	})
	return nil
}
