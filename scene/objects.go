package scene

import (
	"fmt"
	"slices"

	"github.com/drape/drape/geo/meshio"
	"github.com/drape/drape/physic"
	"github.com/drape/drape/scene/internal/document"
)

// selection is the objects to take from a mesh file, and those to leave out. The zero value is the whole file.
type selection struct{ objects, except []string }

func (s selection) whole() bool { return len(s.objects)+len(s.except) == 0 }

// key stands for the selection in a map.
func (s selection) key() string { return fmt.Sprintf("%q %q", s.objects, s.except) }

func (s selection) from(file *meshio.File, at location) (*meshio.File, error) {
	if s.whole() {
		return file, nil
	}
	part, err := file.Select(s.objects, s.except)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", at.short(), err)
	}
	return part, nil
}

// names binds a name or a list of them.
func names(target *[]string) document.Value {
	list := document.Slice(target, document.Text)
	return document.Value{Write: list.Write, Read: func(n *document.Node) error {
		if n.Kind != document.List {
			n = document.ListOf(n)
		}
		return list.Read(n)
	}}
}

// ignored returns the names of the bodies that one does not collide with.
func (b *Body) ignored() *[]string {
	switch physics := b.Physics.(type) {
	case *physic.Cloth:
		return &physics.Ignore
	case *physic.Soft:
		return &physics.Ignore
	}
	return &b.Physics.(*physic.Rigid).Ignore
}

// bodyNames lists those of the scene's file, built or not.
func (s *Scene) bodyNames() (all []string) {
	for _, kind := range kinds() {
		for _, table := range s.tree.Get(kind).Tables() {
			all = append(all, table.Get("name").Text)
		}
	}
	return all
}

func (s *Scene) checkIgnored(body *Body) error {
	for _, name := range *body.ignored() {
		if all := s.bodyNames(); !slices.Contains(all, name) {
			return body.table.Get("ignore").Errorf("no body is called %q%s", name, document.Suggest(name, all))
		}
	}
	return nil
}
