package scene

import (
	"errors"

	"github.com/drape/drape/geo/meshio"
	"github.com/drape/drape/scene/internal/document"
)

func (a *assets) openGEXObject(location, string) (*meshio.File, error) {
	return nil, errors.ErrUnsupported
}

func (s *source) describeOpenGEX() (*document.Node, error) { return nil, errors.ErrUnsupported }
