package sim

import (
	"errors"
	"unsafe"

	"github.com/drape/drape/physic"
)

// history holds consecutive frames, the oldest first.
type history struct {
	budget, size int // bytes
	first        int // the frame that moments[0] holds
	moments      []moment
}

// moment is a frame: a World's exact state, or another engine's bodies in the scene's order.
type moment struct {
	exact  []byte
	states []physic.State
	size   int
}

// remember stores the present frame in place of any that came after it, and
// drops the oldest ones to stay within the budget.
func (r *Run) remember() {
	h := &r.past
	if h.budget <= 0 {
		return
	}
	for len(h.moments) > 0 && h.first+len(h.moments) > r.frame {
		last := len(h.moments) - 1
		h.size -= h.moments[last].size
		h.moments[last], h.moments = moment{}, h.moments[:last]
	}
	m, err := r.capture()
	if err != nil {
		*h = history{budget: h.budget}
		return
	}
	if len(h.moments) == 0 {
		h.first = r.frame
	}
	h.moments, h.size = append(h.moments, m), h.size+m.size
	for h.size > h.budget {
		h.size -= h.moments[0].size
		h.moments[0], h.moments = moment{}, h.moments[1:]
		h.first++
	}
}

func (r *Run) capture() (m moment, err error) {
	if r.world != nil {
		m.exact, err = r.world.MarshalBinary()
	} else {
		for _, body := range r.Scene.Bodies {
			state := r.Engine.State(body.Physics)
			m.states = append(m.states, state)
			m.size += int(unsafe.Sizeof(state)) + 12*(cap(state.Positions)+cap(state.Velocities))
		}
	}
	m.size += int(unsafe.Sizeof(m)) + cap(m.exact)
	return m, err
}

// Span returns the first and last frames that [Run.Seek] can reach, and the bytes that they take.
func (r *Run) Span() (first, last, size int) {
	if len(r.past.moments) == 0 {
		return r.frame, r.frame, 0
	}
	return r.past.first, r.past.first + len(r.past.moments) - 1, r.past.size
}

// Forget drops the frames that are remembered. Call it after adding or removing a body.
func (r *Run) Forget() {
	r.past = history{budget: r.past.budget}
	r.remember()
	r.trace = r.newTrace(r.past.budget / 4)
	r.trace.add(r)
}

// Seek goes to the nearest remembered frame. Later ones stay until the next [Run.Advance].
func (r *Run) Seek(frame int) (err error) {
	if len(r.past.moments) == 0 {
		return nil
	}
	first, last, _ := r.Span()
	frame = max(first, min(frame, last))
	m := r.past.moments[frame-first]
	if r.world != nil {
		err = r.world.UnmarshalBinary(m.exact)
	}
	for i, state := range m.states {
		if rigid, ok := r.Scene.Bodies[i].Physics.(*physic.Rigid); !ok || rigid.Mass > 0 {
			err = errors.Join(err, r.Engine.SetState(r.Scene.Bodies[i].Physics, state))
		}
	}
	if err == nil {
		r.frame = frame
	}
	return err
}
