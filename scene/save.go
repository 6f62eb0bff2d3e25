package scene

import (
	"github.com/drape/drape/internal/quality"
	"github.com/drape/drape/scene/internal/document"
)

// Rebuild returns the scene at frame 0 again, with new bodies that keep every
// edit, and then any KEY=VALUE overrides. It reads no file a second time.
func (s *Scene) Rebuild(set ...string) (*Scene, error) { return s.Draft().Build(set...) }

// TOML returns the scene with its edits, as a scene file that lies in a folder.
func (s *Scene) TOML(folder string) []byte { return s.Draft().toml(folder) }

// Save writes the scene with its edits, as [Draft.Save] does.
func (s *Scene) Save(path string) error { return s.Draft().Save(path) }

// describe returns the scene as it was written, with the edits made since.
func (s *Scene) describe() *document.Node {
	tree := (&document.Node{Origin: s.tree.Origin}).Put("version", document.NumberOf(float64(formatVersion)))
	built := s.built.sections()
	for i, section := range s.sections() {
		table := &document.Node{}
		if written := s.tree.Get(section.key); written != nil {
			table = written.Clone()
		}
		section.fields.Record(table, built[i].fields)
		tree.Put(section.key, table)
	}
	if quality.Tolerance(s.Settings.Solver) == 0 {
		tree.Get("solver").Delete("tolerance")
	}
	for _, body := range s.Bodies {
		list := tree.Ensure(body.kind, document.List)
		list.Items = append(list.Items, body.describe())
	}
	return tree
}

func (b *Body) describe() *document.Node {
	table := b.table.Clone()
	b.record(table)
	return table
}

func (b *Body) alsoRecord(more func(table *document.Node)) {
	first := b.record
	b.record = func(table *document.Node) {
		first(table)
		more(table)
	}
}
