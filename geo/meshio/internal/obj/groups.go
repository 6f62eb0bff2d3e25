package obj

import (
	"fmt"
	"slices"
	"strings"

	"github.com/drape/drape/geo"
)

// maxGroups bounds the groups that one face is in, and so their memory.
const maxGroups = 64

// grouper puts each triangle in the groups of its "o" line and its "g" line.
type grouper struct {
	objectName string
	groupNames []string
	first      int            // the first triangle under these names
	indices    map[string]int // into the mesh's groups
}

func (g *grouper) object(m *geo.Mesh, name string) {
	g.flush(m)
	if len(m.Triangles) > 0 {
		g.groupNames = nil
	}
	g.objectName = name
}

func (g *grouper) group(m *geo.Mesh, names string) error {
	g.flush(m)
	g.groupNames = strings.FieldsFunc(names, func(r rune) bool { return r <= ' ' })
	if len(g.groupNames) > maxGroups {
		return fmt.Errorf("%d group names on one line are over the limit of %d", len(g.groupNames), maxGroups)
	}
	// The specification reads "g left arm" as two groups, and many exporters mean one.
	if len(g.groupNames) > 1 {
		g.groupNames = append(g.groupNames, strings.Join(g.groupNames, " "))
	}
	return nil
}

// flush files the triangles that came since the names last changed.
func (g *grouper) flush(m *geo.Mesh) {
	if g.first == len(m.Triangles) {
		return
	}
	names := append([]string{g.objectName}, g.groupNames...)
	for k, name := range names {
		if name == "" || slices.Contains(names[:k], name) {
			continue
		}
		group := g.find(m, name)
		group.Triangles = slices.Grow(group.Triangles, len(m.Triangles)-g.first)
		for t := g.first; t < len(m.Triangles); t++ {
			group.Triangles = append(group.Triangles, int32(t))
		}
	}
	g.first = len(m.Triangles)
}

func (g *grouper) find(m *geo.Mesh, name string) *geo.Group {
	if g.indices == nil {
		g.indices = map[string]int{}
	}
	if _, ok := g.indices[name]; !ok {
		g.indices[name] = len(m.Groups)
		m.Groups = append(m.Groups, geo.Group{Name: name})
	}
	return &m.Groups[g.indices[name]]
}
