// Package engines picks a physics engine by name.
package engines

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/drape/drape/physic"
	"github.com/drape/drape/physic/bullet"
)

// The engines' names.
const (
	Drape  = "drape"
	Bullet = "bullet"
)

// Names lists the engines in this build, the default first.
func Names() []string {
	if bullet.Available {
		return []string{Drape, Bullet}
	}
	return []string{Drape}
}

// Check returns an error unless this build has the engine. An empty name means the default.
func Check(name string) error {
	switch {
	case name == "" || slices.Contains(Names(), name):
		return nil
	case name == Bullet:
		return errors.New("this build has no Bullet; `make build TAGS=bullet` makes one that has")
	}
	return fmt.Errorf("unknown engine %q: use %s or %s", name, Drape, Bullet)
}

// Advance simulates a frame, unless the context has ended. Drape's own engine
// also stops inside the frame, and goes back to its start.
func Advance(ctx context.Context, engine physic.Engine) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if world, ok := engine.(*physic.World); ok {
		return world.AdvanceContext(ctx)
	}
	return engine.Advance()
}

// New returns an empty engine.
func New(name string, settings physic.Settings) (physic.Engine, error) {
	if err := Check(name); err != nil {
		return nil, err
	}
	if name == Bullet {
		return bullet.New(settings)
	}
	world, err := physic.NewWorld(settings)
	if err != nil {
		return nil, err
	}
	return world, nil
}
