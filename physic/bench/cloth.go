package main

import (
	"fmt"
	"math"

	"github.com/drape/drape/physic"
)

// field returns each engine's cheapest setting for a mean stretch.
func (s *session) field(w work, mean float64, engines ...engine) (entries []entry, err error) {
	for _, en := range engines {
		e, err := s.cheapest(en, w, goal{mean: mean})
		if err != nil {
			return nil, err
		}
		entries = append(entries, e)
	}
	return entries, nil
}

// hang compares Drape with every peer on an n by n hanging sheet.
func hang(n int, mean float64) func(*session) error {
	return func(s *session) error {
		w := s.sheet("hang", n)
		entries, err := s.field(w, mean, jolt(), sortedJolt(), bullet())
		if err != nil {
			return err
		}
		want := goal{mean: mean, p99: entries[0].gives.p99}
		own, err := s.cheapest(drapeEngine(), w, want)
		if err != nil {
			return err
		}
		entries = append(entries, own)
		headline := n == 64 && mean == loose
		if headline {
			entries = append(entries, own.by(goTwin()), asWritten(w))
		}
		r, err := s.race(entries...)
		if err != nil {
			return err
		}
		ofJolt, ofSorted, ofBullet, ofDrape := r[0], r[1], r[2], r[3]
		what := fmt.Sprintf("%s at %s stretch", w.name, percent(mean))
		s.report(faster(what, ofDrape, ofJolt, 4).provided(reaches(mean, ofDrape, ofJolt), p99Within(ofDrape, ofJolt), movesLike(ofDrape, ofJolt)))
		s.report(faster(what, ofDrape, ofSorted, 0).provided(reaches(mean, ofDrape, ofSorted)))
		s.report(faster(what, ofDrape, ofBullet, 12).provided(reaches(mean, ofDrape, ofBullet)))
		if headline {
			s.report(faster(what+", "+ofDrape.kernel+" assembly", ofDrape, r[4], 3))
			s.report(faster("hang.toml as written", r[5], ofJolt, 2).provided(reaches(mean, r[5], ofJolt), movesLike(r[5], ofJolt)))
		}
		return nil
	}
}

// curve adds results on both sides of 1% stretch, for the plot.
func curve(s *session) error {
	cheapest, err := s.field(s.sheet("hang", 64), loose, drapeEngine(), jolt(), sortedJolt(), bullet())
	if err != nil {
		return err
	}
	var entries []entry
	for _, e := range cheapest {
		for _, factor := range []float64{0.6, 1.5} {
			scaled := e
			scaled.substeps = int(math.Round(float64(e.substeps) * factor))
			entries = append(entries, scaled)
		}
	}
	_, err = s.race(entries...)
	return err
}

// raceCheapest times Drape on several pieces of work, each at 1% stretch.
func (s *session) raceCheapest(works ...work) ([]*result, error) {
	var entries []entry
	for _, w := range works {
		e, err := s.cheapest(drapeEngine(), w, goal{mean: loose})
		if err != nil {
			return nil, err
		}
		entries = append(entries, e)
	}
	return s.race(entries...)
}

func cotton(s *session) error {
	springs := s.sheet("hang", 64)
	r, err := s.raceCheapest(springs, springs.with("cotton", asCotton))
	if err == nil {
		s.report(costs("Cotton with bending, 64 x 64 at 1% stretch", r[1].ms, "springs", r[0].ms, 3).provided(reaches(loose, r...)))
	}
	return err
}

func irregularSheet(s *session) error {
	for _, n := range []int{64, 128} {
		grid, err := s.cheapest(drapeEngine(), s.sheet("hang", n), goal{mean: loose})
		if err != nil {
			return err
		}
		shuffled := grid
		mesh, corners := irregularSquare(n)
		shuffled.work = grid.work.with("irregular", func(st *stage) {
			st.cloth().Mesh, st.cloth().Pins = mesh.Clone(), []physic.Pin{{Vertices: corners[:2]}}
		})
		r, err := s.race(grid, shuffled)
		if err != nil {
			return err
		}
		s.report(costs(fmt.Sprintf("Irregular, shuffled mesh of %d vertices, equal sweeps", n*n), r[1].ms, "the grid", r[0].ms, 1.3))
	}
	return nil
}

// idleSelfCollision hangs cotton, which does not touch itself. The springs of
// hang.toml have no bending stiffness, so they crumple and do.
func idleSelfCollision(s *session) error {
	springs := s.sheet("hang", 64)
	colliding := func(st *stage) { st.cloth().SelfCollision = true }
	sheet := springs.with("cotton", asCotton)
	r, err := s.race(asWritten(sheet), asWritten(sheet.with("self-collision", colliding)), asWritten(springs), asWritten(springs.with("self-collision", colliding)))
	if err != nil {
		return err
	}
	s.report(costs("Self-collision on hang.toml in cotton, which touches nothing", r[1].ms, "without", r[0].ms, 1.5))
	crumpling := costs("Self-collision on hang.toml as written, which crumples against itself", r[3].ms, "without", r[2].ms, 1.5)
	crumpling.target, crumpling.verdict = "none", untargeted
	s.report(crumpling)
	return nil
}

func asCotton(st *stage) {
	st.cloth().Model, st.cloth().Fabric = physic.Membrane, physic.Fabrics()[0].Fabric
}

func drape(s *session) error {
	w := s.sheet("drape", 64)
	entries, err := s.field(w, loose, drapeEngine(), jolt())
	if err != nil {
		return err
	}
	r, err := s.race(append(entries, asWritten(w))...)
	if err != nil {
		return err
	}
	peer := fmt.Sprintf("Jolt (no self-collision, %d crossings)", r[1].crossings)
	s.report(costs("drape.toml at 1% stretch, no crossings", r[0].ms, peer, r[1].ms, 3).provided(reaches(loose, r[0], r[1]), uncrossed(r[0])))
	s.report(costs("drape.toml as written, no crossings", r[2].ms, peer, r[1].ms, 6).provided(reaches(loose, r[2], r[1]), uncrossed(r[2])))

	sizes, err := measureMemory(asWritten(w), 5, 175)
	if err != nil {
		return err
	}
	falling, folded := sizes[0], sizes[1]
	perVertex := func(f footprint) float64 { return f.bytes / float64(f.vertices) }
	s.report(row{
		"Memory for drape.toml",
		fmt.Sprintf("%.0f B a vertex while it falls; %.0f B at the end, with %d contacts (%.0f B for each)",
			perVertex(falling), perVertex(folded), folded.contacts, (folded.bytes-falling.bytes)/float64(folded.contacts)),
		"under 2 KB a vertex, plus contacts", verdictOf(perVertex(falling) < 2000),
	})
	return nil
}

func garment(s *session) error {
	walking := sceneWork("tshirt, walking", "tshirt", "rigid.mannequin.animation=Walk", "world.frames=240")
	r, err := s.race(asWritten(walking), asWritten(s.sheet("drape", 64)))
	if err != nil {
		return err
	}
	what := fmt.Sprintf("A T-shirt of %d vertices, sewn on a walking figure of 25,000 triangles, for each 1,000 vertices", r[0].vertices)
	s.report(costs(what, 1000*r[0].ms/float64(r[0].vertices), "drape.toml", 1000*r[1].ms/float64(r[1].vertices), 2))
	return nil
}

func scaling(s *session) error {
	r, err := s.raceCheapest(s.sheet("hang", 100), s.sheet("hang", 316))
	if err != nil {
		return err
	}
	s.report(costs("100,000 vertices at 1% stretch", r[1].ms, "10,000", r[0].ms, 20).provided(reaches(loose, r...)))
	var megabytes [2]float64
	for i := range megabytes {
		sizes, err := measureMemory(r[i].entry, 3)
		if err != nil {
			return err
		}
		megabytes[i] = sizes[0].bytes / 1e6
	}
	ratio := megabytes[1] / megabytes[0]
	s.report(row{
		"Memory for 100,000 vertices",
		fmt.Sprintf("%s MB; 10,000 %s MB: %sx", figure(megabytes[1]), figure(megabytes[0]), figure(ratio)),
		"at most 11x", verdictOf(ratio <= 11),
	})
	return nil
}
