package engines

import (
	"errors"

	"github.com/drape/drape/physic"
)

const hasBullet = false

func newBullet(physic.Settings) (physic.Engine, error) {
	return nil, errors.ErrUnsupported
}
