//go:build !bullet || !cgo

package bullet

import (
	"errors"

	"github.com/drape/drape/physic"
)

// Available reports whether this build has Bullet.
const Available = false

// New returns an empty world, or an error if this build has no Bullet.
func New(physic.Settings) (physic.Engine, error) {
	return nil, errors.New("this build has no Bullet: install libbullet-dev, and build with cgo and -tags bullet")
}
