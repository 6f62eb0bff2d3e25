package scene

import (
	"fmt"
	"path/filepath"

	"github.com/drape/drape/internal/atomicfile"
	"github.com/drape/drape/internal/quality"
	"github.com/drape/drape/scene/internal/document"
)

// Rebuild returns the scene at frame 0 again, with new bodies that keep every
// edit, and then any KEY=VALUE overrides. It reads no file a second time.
func (s *Scene) Rebuild(set ...string) (*Scene, error) {
	tree := s.describe()
	if err := s.source.assign(tree, set); err != nil {
		return nil, err
	}
	fresh, err := build(s.source, tree)
	if err == nil {
		fresh.Settings.Threads = s.Settings.Threads
	}
	return fresh, err
}

// TOML returns the scene with its edits, as a scene file that lies in a folder.
func (s *Scene) TOML(folder string) []byte {
	tree := s.describe()
	eachPath(tree, func(n *document.Node) { n.Text = location(n.Text).relativeTo(onDisk(folder)) })
	return tree.TOML(append(kinds(), "pin", "part", "tack")...)
}

// Save writes the scene with its edits to a TOML file, whole or not at all.
func (s *Scene) Save(path string) error {
	if onDisk(path).extension() != ".toml" {
		return fmt.Errorf("cannot save %s: a scene's name must end in .toml", path)
	}
	if _, err := s.Rebuild(); err != nil {
		return fmt.Errorf("cannot save %s, since it would not open again: %w", path, err)
	}
	return atomicfile.WriteBytes(path, s.TOML(filepath.Dir(path)))
}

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
