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

var kLim, kSwing = collide.K("LIM", 1), collide.K("SWING", 1)
