package engines

import (
	"errors"

	"github.com/drape/drape/physic"
)

const hasBullet = false

func newBullet(physic.Settings) (physic.Engine, error) {
	return nil, errors.New("this build has no Bullet: build with `make build TAGS=bullet`")
}
