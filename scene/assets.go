package scene

import (
	"errors"
	"fmt"
	"image"
	"io"
	"io/fs"
	"os"
	"slices"
	"sync"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/meshio"
	"github.com/drape/drape/geo/meshio/opengex"
	"github.com/drape/drape/scene/internal/document"
	"github.com/drape/drape/scene/internal/pattern"
)

// assets keeps what has been read or computed, for a scene and all that are
// rebuilt from it. Nothing in it is edited: bodies take copies.
type assets struct {
	library  fs.FS
	meshes   memo[location, *meshio.File]
	frames   memo[framesKey, *meshio.File]
	worlds   memo[location, *opengex.Scene]
	images   memo[location, image.Image]
	patterns memo[location, *pattern.Pattern]
	volumes  memo[volumeKey, *geo.Mesh]

	sampling sync.Mutex // a file's clips share working memory
}

// memo remembers the results of a function that succeeded. One key's work does not hold up another's.
type memo[K comparable, V any] struct {
	entries sync.Map // of *entry[V]
}

type entry[V any] struct {
	sync.Mutex
	value V
	known bool
}

func (m *memo[K, V]) get(key K, compute func() (V, error)) (_ V, err error) {
	stored, _ := m.entries.LoadOrStore(key, &entry[V]{})
	e := stored.(*entry[V])
	e.Lock()
	defer e.Unlock()
	if !e.known {
		e.value, err = compute()
		e.known = err == nil
	}
	return e.value, err
}

// address returns a location as meshio takes it.
func (a *assets) address(at location) (fs.FS, string) {
	if at.inLibrary() && a.library != nil {
		return a.library, at.libraryPath()
	}
	return nil, at.short()
}

func (a *assets) read(at location) ([]byte, error) {
	library, name := a.address(at)
	if library != nil {
		return fs.ReadFile(library, name)
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	defer func() { _ = file.Close() }() // it was only read
	tooLarge := errors.New("the file is past the limit of 2 GiB")
	if info, err := file.Stat(); err == nil && info.Size() > meshio.MaxFileSize {
		return nil, tooLarge
	}
	data, err := io.ReadAll(io.LimitReader(file, meshio.MaxFileSize+1))
	if int64(len(data)) > meshio.MaxFileSize {
		return nil, tooLarge
	}
	return data, err
}

// file reads the whole of one.
func (a *assets) file(at location) (*meshio.File, error) {
	return a.meshes.get(at, func() (*meshio.File, error) { return meshio.ReadFS(a.address(at)) })
}

// meshFile reads a file that is to be simulated, or some named parts of it.
func (a *assets) meshFile(at location, part selection) (*meshio.File, error) {
	if at.extension() == ".ogex" && len(part.objects) == 1 && len(part.except) == 0 {
		return a.openGEXObject(at, part.objects[0])
	}
	file, err := a.file(at)
	if err != nil {
		return nil, err
	}
	if len(file.Mesh.Triangles) == 0 {
		return nil, fmt.Errorf("%s: the file has no faces, so there is nothing to simulate", at.short())
	}
	return part.from(file, at)
}

// mesh returns a copy of the mesh that a value names.
func (s *Scene) mesh(path *document.Node, part selection) (*geo.Mesh, error) {
	file, err := s.source.assets.meshFile(location(path.Text), part)
	if err != nil {
		return nil, path.Errorf("%w", err)
	}
	s.credit(location(path.Text), file)
	return file.Mesh.Clone(), nil
}

// credit takes on the warnings of a file, and what it was read from.
func (s *Scene) credit(at location, file *meshio.File) {
	for _, warning := range file.Warnings {
		s.warnf("%s", warning)
	}
	if at.inLibrary() {
		return
	}
	for _, name := range file.Sources {
		s.dependOn(onDisk(name))
	}
}

func (s *Scene) texture(at location) (image.Image, error) {
	s.dependOn(at)
	a := s.source.assets
	return a.images.get(at, func() (image.Image, error) { return meshio.ReadImage(a.address(at)) })
}

func (s *Scene) dependOn(at location) {
	if !at.inLibrary() && !slices.Contains(s.Files, string(at)) {
		s.Files = append(s.Files, string(at))
	}
}
