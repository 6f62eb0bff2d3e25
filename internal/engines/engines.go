// Package engines picks a physics engine by name.
package engines

import (
	"fmt"

	"github.com/drape/drape/physic"
)

// The engines' names.
const (
	Drape  = "drape"
	Bullet = "bullet"
)

// Names lists the engines in this build, the default first.
func Names() []string {
	if hasBullet {
		return []string{Drape, Bullet}
	}
	return []string{Drape}
}

// New returns an empty engine. An empty name means the default.
func New(name string, settings physic.Settings) (physic.Engine, error) {
	switch name {
	case "", Drape:
		world, err := physic.NewWorld(settings)
		if err != nil {
			return nil, err
		}
		return world, nil
	case Bullet:
		return newBullet(settings)
	}
	return nil, fmt.Errorf("unknown engine %q: use %s or %s", name, Drape, Bullet)
}
