package physic

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/internal/vec"
)

// Fitting does what a tailor's hands would. While the seams close, the cloth has no friction, so that it slides
// into place. When they are welded, the longer side of each is gathered onto the shorter.
type Fitting struct {
	Held   []int32 // vertices that are kept from sinking until it is sewn, and are then let down slowly, such as a waistband's
	Guides []Guide
	Stays  []Stay
}

// Guide keeps a vertex on its own side of a limb while the seams close.
type Guide struct {
	Vertex    int32
	Direction mgl32.Vec3 // away from the limb
	Slack     float64    // m that it may go against that, from its start
}

// Stay keeps two vertices within some distance once the seams have closed, as the tape in a waistband does.
type Stay struct {
	Ends   [2]int32
	Length float64 // m
}

func (f *Fitting) check(vertices int) error {
	if f == nil {
		return nil
	}
	err := checkVertices("its fitting", f.Held, vertices)
	for _, guide := range f.Guides {
		err = cmp.Or(err, checkVertices("a guide", []int32{guide.Vertex}, vertices), finite("a guide's direction", guide.Direction), within("a guide's slack", guide.Slack, 0, 1e7))
	}
	for _, stay := range f.Stays {
		err = cmp.Or(err, checkVertices("a stay", stay.Ends[:], vertices), within("a stay's length", stay.Length, 0, 1e7))
	}
	return err
}

func (t *cutter) fit() error {
	fitting := t.cloth.Fitting
	if fitting == nil {
		return nil
	}
	t.Fitted = true
	for _, position := range fitting.Held {
		if v := t.Index[t.simulated(position)]; v >= 0 {
			t.Hold(v)
		}
	}
	for _, guide := range fitting.Guides {
		if v := t.Index[t.simulated(guide.Vertex)]; v >= 0 && guide.Direction != (mgl32.Vec3{}) {
			t.Guide(v, vec.From(guide.Direction).Unit(), guide.Slack)
		}
	}
	for _, stay := range fitting.Stays {
		// A proxy's vertices are not where the mesh's are.
		if a, b := t.Index[t.simulated(stay.Ends[0])], t.Index[t.simulated(stay.Ends[1])]; a >= 0 && b >= 0 && t.proxy == nil {
			t.Stay(a, b, stay.Length)
		}
	}
	return nil
}
