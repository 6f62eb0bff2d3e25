package scene

import (
	"fmt"
	"path/filepath"

	"github.com/drape/drape/internal/atomicfile"
	"github.com/drape/drape/scene/internal/document"
)

// Draft is a scene's text, with the edits made up to some moment. It holds no
// bodies and never changes, so it is cheap to keep, and any goroutine may use it.
type Draft struct {
	source  source
	tree    *document.Node
	threads int
}

// Draft returns the scene as it now stands, at frame 0.
func (s *Scene) Draft() *Draft { return &Draft{s.source, s.describe(), s.Settings.Threads} }

// Build makes a scene of the draft, after any KEY=VALUE overrides. It reads no file a second time.
func (d *Draft) Build(set ...string) (*Scene, error) {
	tree := d.tree.Clone()
	if err := d.source.assign(tree, set); err != nil {
		return nil, err
	}
	fresh, err := build(d.source, tree)
	if err == nil {
		fresh.Settings.Threads = d.threads
	}
	return fresh, err
}

// Equal reports whether two drafts say the same, their cameras aside.
func (d *Draft) Equal(other *Draft) bool {
	text := func(d *Draft) string {
		tree := d.tree.Clone()
		tree.Delete("camera")
		return tree.String()
	}
	return d == other || text(d) == text(other)
}

func (d *Draft) toml(folder string) []byte {
	tree := d.tree.Clone()
	eachPath(tree, func(n *document.Node) { n.Text = location(n.Text).relativeTo(onDisk(folder)) })
	return tree.TOML(append(kinds(), "pin", "part", "tack")...)
}

// Save writes a TOML file, whole or not at all. Comments in the file that was opened stay with their keys.
func (d *Draft) Save(path string) error {
	if onDisk(path).extension() != ".toml" {
		return fmt.Errorf("cannot save %s: a scene's name must end in .toml", path)
	}
	if _, err := d.Build(); err != nil {
		return fmt.Errorf("cannot save %s, since it would not open again: %w", path, err)
	}
	return atomicfile.WriteBytes(path, document.CarryComments(d.source.toml, d.toml(filepath.Dir(path)), nameBodies))
}
