package meshio

import (
	"fmt"
	"image"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/meshio/internal/gltf"
	"github.com/drape/drape/geo/meshio/internal/input"
	"github.com/drape/drape/geo/meshio/internal/obj"
	"github.com/drape/drape/geo/meshio/internal/ply"
	"github.com/drape/drape/geo/meshio/internal/stl"
	"github.com/drape/drape/geo/meshio/internal/volume"
	"github.com/drape/drape/geo/meshio/opengex"
)

// The limits on what is read. A file past one is refused by name.
const (
	MaxFileSize = 2 << 30 // bytes
	MaxVertices = 20_000_000
	MaxCorners  = 100_000 // of one polygon
	MaxDepth    = 256     // levels of nesting
)

// File is what a mesh file holds.
type File struct {
	Mesh     *geo.Mesh // may have no triangles
	Clips    []*Clip   // animations of Mesh
	Warnings []string
	Sources  []string // every file that was read, the named one first

	figure   *gltf.Figure // nil for other formats
	branches []geo.Group  // names for parts of Mesh, besides its groups
}

// Read reads a mesh from the disk, in the format that its extension names.
func Read(path string) (*File, error) { return ReadFS(nil, path) }

// ReadFS is [Read] for a file system, such as an embedded one.
func ReadFS(fsys fs.FS, name string) (*File, error) {
	if extension(name) == sceneExtension {
		return readScene(fsys, name)
	}
	loader := input.NewLoader(fsys)
	read, err := load(loader, name)
	if err != nil {
		return nil, err
	}
	read.Warnings, read.Sources = loader.Warnings(), loader.Sources()
	return read, nil
}

// sceneExtension is the format that has a package of its own.
const sceneExtension = ".ogex"

func readScene(fsys fs.FS, name string) (*File, error) {
	scene, err := opengex.Read(fsys, name)
	if err != nil {
		return nil, err
	}
	mesh := scene.Mesh()
	if err := mesh.Validate(); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	mesh.Name = input.Stem(name)
	return &File{Mesh: mesh, Warnings: scene.Warnings, Sources: scene.Sources}, nil
}

func load(loader *input.Loader, name string) (*File, error) {
	parse, ok := parsers()[extension(name)]
	if !ok {
		return nil, fmt.Errorf("%s: cannot read this kind of file; the mesh formats are %s", name, strings.Join(Extensions(), " "))
	}
	file, err := loader.Open(name)
	if err != nil {
		return nil, err
	}
	read, err := parse(file)
	if err != nil && len(file.Data) == 0 {
		return nil, file.Errorf(0, "the file is empty")
	} else if err != nil {
		return nil, err
	}
	read.Mesh.Name = input.Stem(name)
	return read, nil
}

// ReadImage reads a PNG, JPEG, BMP or WebP image, for use as a texture.
func ReadImage(fsys fs.FS, name string) (image.Image, error) {
	return input.NewLoader(fsys).Image(name)
}

// Extensions lists those that [Read] takes, in lower case with their dots.
func Extensions() []string {
	list := slices.AppendSeq([]string{sceneExtension}, maps.Keys(parsers()))
	slices.Sort(list)
	return list
}

// CanRead reports whether [Read] takes a name's extension.
func CanRead(name string) bool { return slices.Contains(Extensions(), extension(name)) }

func extension(name string) string { return strings.ToLower(filepath.Ext(name)) }

type parser func(*input.File) (*File, error)

func parsers() map[string]parser {
	return map[string]parser{
		".obj":  still(obj.Read),
		".gltf": readGLTF,
		".glb":  readGLTF,
		".vrm":  readGLTF,
		".ply":  still(ply.Read),
		".stl":  still(stl.Read),
		".node": still(volume.ReadTetGen),
		".ele":  still(volume.ReadTetGen),
		".msh":  still(volume.ReadGmsh),
		".mesh": still(volume.ReadMedit),
		".vtk":  still(volume.ReadVTK),
	}
}

// still adapts the reader of a format that has no animation.
func still(read func(*input.File) (*geo.Mesh, error)) parser {
	return func(file *input.File) (*File, error) {
		mesh, err := read(file)
		return &File{Mesh: mesh}, err
	}
}

func readGLTF(file *input.File) (*File, error) {
	figure, err := gltf.Read(file)
	if err != nil {
		return nil, err
	}
	mesh := figure.Mesh
	read := &File{Mesh: mesh, figure: figure, branches: figure.Branches}
	for _, c := range figure.Clips {
		read.Clips = append(read.Clips, newClip(c.Name, c.FirstKey, c.Duration, c, mesh.Positions))
	}
	return read, nil
}
