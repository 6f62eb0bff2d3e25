package scene

import (
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/drape/drape/scene/internal/document"
)

// libraryPrefix starts the path of a file in the library.
const libraryPrefix = "builtin:"

// location is an absolute path, or libraryPrefix and a path in the library.
type location string

func onDisk(name string) location {
	if absolute, err := filepath.Abs(name); err == nil {
		name = absolute
	}
	return location(name)
}

func (l location) inLibrary() bool { return strings.HasPrefix(string(l), libraryPrefix) }

func (l location) libraryPath() string { return strings.TrimPrefix(string(l), libraryPrefix) }

func (l location) extension() string { return strings.ToLower(filepath.Ext(string(l))) }

// stem is the name without its folder and its extension.
func (l location) stem() string {
	base := filepath.Base(l.libraryPath())
	return strings.TrimSuffix(base, filepath.Ext(base))
}

func (l location) exists() bool {
	_, err := os.Stat(string(l))
	return err == nil
}

// resolve finds a path that was written in the scene file at l. A path typed on
// the command line may instead be relative to the working folder.
func (l location) resolve(written *document.Node) location {
	name := written.Text
	if location(name).inLibrary() || filepath.IsAbs(name) {
		return location(name)
	}
	beside := l.beside(name)
	if !beside.exists() {
		beside = l.beside(strings.ReplaceAll(name, `\`, "/"))
	}
	if written.Assigned() && !beside.exists() && onDisk(name).exists() {
		return onDisk(name)
	}
	return beside
}

func (l location) beside(name string) location {
	if l.inLibrary() {
		return location(libraryPrefix + path.Join(path.Dir(l.libraryPath()), name))
	}
	return location(filepath.Join(filepath.Dir(string(l)), name))
}

// relativeTo returns the path as a scene file in a folder should give it.
func (l location) relativeTo(folder location) string {
	if relative, err := filepath.Rel(string(folder), string(l)); err == nil && !l.inLibrary() {
		return filepath.ToSlash(relative)
	}
	return string(l)
}

// short returns the path as messages give it: from the working folder, if it lies below.
func (l location) short() string {
	if relative := l.relativeTo(onDisk(".")); !strings.HasPrefix(relative, "..") {
		return relative
	}
	return string(l)
}

// eachPath visits the values in a scene that name files.
func eachPath(tree *document.Node, visit func(*document.Node)) {
	for _, kind := range kinds() {
		for _, body := range tree.Get(kind).Tables() {
			for _, n := range []*document.Node{
				body.Get("mesh"), body.Get("collision_mesh"), body.Get("surface"), body.Get("cache"), body.Get("look").Get("texture"),
				body.Get("animation_from"), body.Get("proxy"), body.Get("start"), body.Get("pattern"),
			} {
				if n != nil && n.Kind == document.String && n.Text != "" {
					visit(n)
				}
			}
		}
	}
}
