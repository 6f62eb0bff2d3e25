package main

import "fmt"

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

// cottonSheet sets each key in which hang.toml departs from the preset.
func cottonSheet() work {
	return sheet("hang", 64).with("cotton", "cloth.sheet.model=membrane", "cloth.sheet.density=0.104",
		"cloth.sheet.stretch=[2800,4500]", "cloth.sheet.bend=1.4e-5", "cloth.sheet.damping=0.002")
}

func cotton(s *session) error {
	r, err := s.raceCheapest(cottonSheet(), sheet("hang", 64))
	if err == nil {
		s.report(costs(r[0].work.at(loose), r[0].ms, "springs", r[1].ms, 3).provided(reaches(loose, r...)))
	}
	return err
}

// idleSelfCollision hangs cotton, because springs with no bending stiffness crumple and touch.
func idleSelfCollision(s *session) error {
	colliding := cottonSheet().with("self-collision", "cloth.sheet.self_collision=true")
	r, err := s.race(asWritten(colliding), asWritten(cottonSheet()))
	if err == nil {
		s.report(costs(colliding.name, r[0].ms, "without", r[1].ms, 1.5))
	}
	return err
}

func memory(s *session) error {
	for _, w := range []work{sheet("drape", 64).with("falling", "world.frames=5"), sheet("drape", 64).with("folded")} {
		own, base, err := s.compare(w, unchanged)
		if err != nil {
			return err
		}
		s.report(holdsNoMore(own, base))
	}
	return nil
}

func holdsNoMore(own, base *result) row {
	what, target := "Memory for "+own.work.name, "no more"
	if own.rounds == 0 {
		return row{what, "needs " + base.engine.name, target, unmeasured}
	}
	each := fmt.Sprintf("%d B a vertex; %s %d B", own.bytes/own.vertices, base.engine.name, base.bytes/base.vertices)
	return row{what, each, target, verdictOf(own.bytes <= base.bytes)}
}

func setUp(s *session) error {
	w := sheet("drape", 708).with("a million triangles", "cloth.sheet.grid.size=[4,4]", "world.frames=1", "solver.substeps=1")
	own, base, err := s.compare(w, unchanged)
	if err == nil && own.rounds > 0 {
		s.report(speedUp("Set-up of "+w.name, 1e3*own.setUp, base.engine.name, 1e3*base.setUp, 4))
		s.report(holdsNoMore(own, base))
	}
	return err
}

func scaling(s *session) error {
	r, err := s.raceCheapest(sheet("hang", 316), sheet("hang", 100))
	if err != nil {
		return err
	}
	s.report(costs("100,000 vertices at 1% stretch", r[0].ms, "10,000", r[1].ms, 25).provided(reaches(loose, r...)))
	large, small := float64(r[0].bytes)/1e6, float64(r[1].bytes)/1e6
	sizes := fmt.Sprintf("%s MB; 10,000 %s MB: %sx", figure(large), figure(small), figure(large/small))
	s.report(row{"Memory for 100,000 vertices", sizes, "at most 11x", verdictOf(large <= 11*small)})
	return nil
}
