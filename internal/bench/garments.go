package main

import (
	"fmt"
	"os"
	"path/filepath"
)

// sharedScene returns one that needs public data, and whether that is present.
func sharedScene(name string) (w work, present bool) {
	path := filepath.Join("..", "shared", "scenes", name+".toml")
	_, err := os.Stat(path)
	return work{name: name, input: path}, err == nil
}

func dancer(s *session) error {
	w, present := sharedScene("dancer")
	if !present {
		s.report(row{w.name, "needs " + w.input, "", unmeasured})
		return nil
	}
	return outruns(w, 10)(s)
}

// wardrobe times the clips that are the median and the worst.
func wardrobe(s *session) error {
	w, present := sharedScene("wardrobe")
	if !present {
		s.report(row{w.name, "needs " + w.input, "", unmeasured})
		return nil
	}
	clip := func(name string) entry { return asWritten(w.with(name, "rigid.body.animation="+name)) }
	r, err := s.race(asWritten(sheet("drape", 64)).by(s.baseEngine()), clip("Walk_Loop"), clip("Roll"))
	for i, times := range []float64{1, 5} {
		if err == nil {
			s.report(costs(r[i+1].work.name, r[i+1].ms, fmt.Sprintf("drape.toml on %s", r[0].engine.name), r[0].ms, times))
		}
	}
	return err
}

func builtInScenes(s *session) error {
	for _, name := range []string{"pile", "skirt", "tshirt"} {
		if err := outruns(work{name: name, input: name}, 2)(s); err != nil {
			return err
		}
	}
	return nil
}
