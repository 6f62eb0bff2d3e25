//go:build bullet && cgo

package bullet

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/physic"
	"github.com/drape/drape/physic/bullet/internal/native"
)

// Available reports whether this build has Bullet.
const Available = true

const (
	stepsPerSecond    = 600 // unless the settings fix the substeps
	defaultIterations = 6
)

var errClosed = errors.New("the engine is closed")

// member is a body in the engine. It keeps the last good state in Go, and
// Bullet's is copied there once a frame.
type member interface {
	body() physic.Body
	name() string
	// begin takes up the edits made since the last frame.
	begin(f frame) error
	// drive prepares a substep, counted from 0.
	drive(f frame, substep int)
	// fetch reads Bullet's state, and reports whether it is finite.
	fetch() bool
	// commit keeps what was fetched; otherwise it gives Bullet the last good state again.
	commit(keep bool)

	publish()
	state() physic.State
	setState(physic.State) error
	apply(physic.Load)
	draw(*geo.DebugLines, physic.Layers)
	free()
}

// frame is the span of time being simulated.
type frame struct {
	start, length float64 // s
	substeps      int
}

func (f frame) step() float64 { return f.length / float64(f.substeps) }

type engine struct {
	world              native.World
	settings           physic.Settings
	members            []member
	stats              physic.Stats
	closed, publishing bool

	warnings []string
	told     int // how many of them have been handed out
}

// New returns an empty world, or an error if this build has no Bullet.
func New(settings physic.Settings) (physic.Engine, error) {
	e := &engine{world: native.NewWorld(), stats: physic.Stats{Threads: 1, Kernel: "bullet", Stiffness: 1}}
	if err := e.Configure(settings); err != nil {
		e.Close()
		return nil, err
	}
	return e, nil
}

func (e *engine) Configure(s physic.Settings) error {
	if e.closed {
		return errClosed
	}
	// Both engines refuse the same settings, in the same words.
	check, err := physic.NewWorld(s)
	if err != nil {
		return err
	}
	check.Close()
	e.settings = s
	e.world.Configure(widen(s.Gravity), s.AirDensity)
	if s.Turbulence > 0 && s.Wind.Len() > 0 {
		e.warn("Bullet has no turbulence, so the wind is steady")
	}
	if s.WindKeys != nil {
		e.warn("Bullet ignores the wind's keys")
	}
	if s.Budget > 0 {
		e.warn("Bullet keeps no time budget")
	}
	if s.Preroll > 0 {
		e.warn("Bullet has no pre-roll, so frame 0 is the scene as it was given")
	}
	if s.Solver.Method != physic.Diagonal && s.Solver.Method != "" {
		e.warn(fmt.Sprintf("Bullet uses its own solver, and not %s", s.Solver.Method))
	}
	return nil
}

func (e *engine) Add(b physic.Body) (err error) {
	if e.closed {
		return errClosed
	}
	if m := e.find(b); m != nil {
		return fmt.Errorf("%s is already in the world", m.name())
	}
	var m member
	switch b := b.(type) {
	case *physic.Rigid:
		m, err = e.newRigid(b)
	case *physic.Cloth:
		m, err = e.newCloth(b)
	case *physic.Soft:
		m, err = e.newSoft(b)
	default:
		err = errors.New("there is no body to add")
	}
	if err == nil {
		e.members = append(e.members, m)
	}
	return err
}

func (e *engine) find(b physic.Body) member {
	if i := slices.IndexFunc(e.members, func(m member) bool { return m.body() == b }); i >= 0 {
		return e.members[i]
	}
	return nil
}

func (e *engine) Remove(b physic.Body) {
	if m := e.find(b); m != nil {
		m.free()
		e.members = slices.DeleteFunc(slices.Clone(e.members), func(other member) bool { return other == m })
	}
}

func (e *engine) nextFrame() frame {
	length := 1 / e.settings.FPS
	return frame{e.stats.Time, length, cmp.Or(e.settings.Solver.Substeps, int(math.Ceil(length*stepsPerSecond-1e-6)))}
}

func (e *engine) Advance() error {
	if e.closed {
		return errClosed
	}
	began, f := time.Now(), e.nextFrame()
	e.stats.Stiffness = 1
	// Rigid bodies begin first, because pins follow them.
	for _, wantsRigid := range [2]bool{true, false} {
		for _, m := range e.members {
			if _, isRigid := m.(*rigidBody); isRigid != wantsRigid {
				continue
			}
			if err := m.begin(f); err != nil {
				return fmt.Errorf("%s: %w", m.name(), err)
			}
		}
	}
	for substep := range f.substeps {
		for _, m := range e.members {
			m.drive(f, substep)
		}
		e.world.Step(f.step())
	}
	diverged := slices.IndexFunc(e.members, func(m member) bool { return !m.fetch() })
	for _, m := range e.members {
		m.commit(diverged < 0)
	}
	if diverged >= 0 {
		return fmt.Errorf("%s diverged in frame %d", e.members[diverged].name(), e.stats.Frame+1)
	}
	e.stats.Frame, e.stats.Time, e.stats.Substeps = e.stats.Frame+1, f.start+f.length, f.substeps
	e.stats.Contacts, e.stats.Solve = e.world.EndFrame(), time.Since(began)
	return nil
}

func (e *engine) Publish() {
	if e.publishing {
		return
	}
	e.publishing = true
	defer func() { e.publishing = false }()
	for _, m := range e.members { // an observer may remove some, so that list is replaced and never edited in place
		if e.find(m.body()) == m {
			m.publish()
		}
	}
}

func (e *engine) State(b physic.Body) physic.State {
	if m := e.find(b); m != nil {
		return m.state()
	}
	return physic.State{}
}

func (e *engine) SetState(b physic.Body, s physic.State) error {
	m := e.find(b)
	if m == nil {
		return errors.New("the body is not in the world")
	}
	if err := m.setState(s); err != nil {
		return fmt.Errorf("%s: %w", m.name(), err)
	}
	return nil
}

func (e *engine) Apply(b physic.Body, load physic.Load) {
	if m := e.find(b); m != nil && finite(widen(load.Force), widen(load.Impulse), widen(load.Point)) {
		m.apply(load)
	}
}

func (e *engine) DebugDraw(lines *geo.DebugLines, layers physic.Layers) {
	if e.closed {
		return
	}
	e.world.Draw(lines, layers&physic.ShowColliders != 0, layers&physic.ShowContacts != 0)
	for _, m := range e.members {
		m.draw(lines, layers)
	}
}

func (e *engine) Stats() physic.Stats { return e.stats }

// warn says each thing once.
func (e *engine) warn(text string) {
	if !slices.Contains(e.warnings, text) {
		e.warnings = append(e.warnings, text)
	}
}

func (e *engine) Warnings() []string {
	fresh := slices.Clone(e.warnings[e.told:])
	e.told = len(e.warnings)
	return fresh
}

func (e *engine) Close() {
	if e.closed {
		return
	}
	for _, m := range e.members {
		m.free()
	}
	e.world.Free()
	e.members, e.closed = nil, true
}
