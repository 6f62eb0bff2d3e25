package island

import (
	"fmt"
	"os"

	"github.com/drape/drape/physic/internal/collide"
)

var debugging = os.Getenv("DBG") != ""
var lastOutcome collide.Outcome

func dbg(v verdict, n int, h float64, is *island) bool {
	if debugging {
		fmt.Printf("   step v%d n %d T %.2fms near %d holds %d pinch %d sunk %d %.2v vmax %.1f pre %.1f cross %d susp %d zoned %d rounds %d sweeps %d\n", v, n, float64(n)*h*1e3, len(is.contact.Near), len(is.contact.Holds), len(is.system.MaxDistances), is.contact.Sunk, lastOutcome, vmax(is), preV, len(is.contact.Crossings), len(is.contact.Suspects), collide.Zoned, collide.Rounds, collide.Sweeps)
		collide.Zoned, collide.Rounds, collide.Sweeps = 0, 0, 0
	}
	return false
}

var preV float32

func vmax(is *island) (m float32) {
	for _, v := range is.system.V {
		if debugging {
			m = max(m, v.Len())
		}
	}
	return
}

var kLim, kSwing = collide.K("LIM", 1), collide.K("SWING", 0)

func worst(is *island, tag string) {
	if !debugging {
		return
	}
	var most float32
	var a, b int32
	var at *member
	for _, m := range is.members {
		x := m.Of(is.system.X)
		for _, e := range m.Model.Springs {
			if s := x[e.V[0]].Sub(x[e.V[1]]).Len() / float32(e.Length); s > most {
				most, a, b, at = s, e.V[0], e.V[1], m
			}
		}
	}
	fmt.Printf("      %s %.2f %s", tag, most, at.Name)
	for _, v := range []int32{a, b} {
		g := v + at.First
		fmt.Printf(" | v%d y%.3f w%.0f", v, is.system.X[g].Y, is.system.Load[g].W)
		for _, c := range is.system.Contacts {
			for k := range c.Count {
				if c.V[k] == g && c.Force*is.system.Load[g].W > 100 {
					fmt.Printf(" c%d/%d:%.0f", c.Count, c.Against, c.Force*is.system.Load[g].W)
				}
			}
		}
		for _, c := range is.system.MaxDistances {
			if c.V[0] == g && c.Count == 1 {
				fmt.Printf(" F")
			}
		}
	}
	fmt.Println()
}
