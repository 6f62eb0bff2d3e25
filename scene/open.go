package scene

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/drape/drape/scene/internal/document"
	"github.com/drape/drape/scene/internal/pattern"
)

// defaultScene is the built-in scene that an empty input opens.
const defaultScene = "breeze"

// Blank is the input that opens a scene with only a floor.
const Blank = libraryPrefix + "untitled"

// Options adjust [Open]. The zero value opens a file as it is.
type Options struct {
	// Set holds KEY=VALUE overrides, such as "cloth.sheet.stretch=500".
	Set []string
	// Library holds the built-in scenes as scenes/NAME.toml, and what they use.
	Library fs.FS
}

// Open reads a mesh, a sewing pattern, a scene file or a built-in scene. An empty input is the
// default built-in scene. An error names the file, the line and the key.
func Open(input string, options Options) (*Scene, error) {
	if input == "" {
		input = libraryPrefix + defaultScene
	}
	src := source{input: input, options: options, assets: &assets{library: options.Library}}
	if err := src.locate(); err != nil {
		return nil, err
	}
	tree, err := src.parse()
	if err != nil {
		return nil, err
	}
	if err := src.assign(tree, options.Set); err != nil {
		return nil, err
	}
	if src.isBareMesh() {
		if err := src.placeBareMesh(tree); err != nil {
			return nil, err
		}
	}
	return build(src, tree)
}

// Reload opens the scene's input again, as it is on disk now. Edits are lost.
func (s *Scene) Reload() (*Scene, error) {
	fresh, err := Open(s.source.input, s.source.options)
	if err == nil {
		fresh.Settings.Threads = s.Settings.Threads
	}
	return fresh, err
}

// source is where a scene came from.
type source struct {
	input    string
	options  Options
	location location // of the scene file or the bare mesh
	assets   *assets
	toml     []byte   // the text of a TOML file
	notes    []string // warnings from before the scene was built
}

func (s *source) locate() error {
	if s.input == Blank {
		s.location = Blank + ".toml"
		return nil
	}
	info, err := os.Stat(s.input)
	if err == nil && !info.IsDir() {
		s.location = onDisk(s.input)
		return nil
	}
	var names []string
	for _, listing := range List(s.options.Library) {
		names = append(names, listing.Name)
	}
	switch name := strings.TrimPrefix(s.input, libraryPrefix); {
	case slices.Contains(names, name):
		s.location = location(libraryPrefix + "scenes/" + name + ".toml")
		return nil
	case err == nil:
		return fmt.Errorf("%s: is a folder; open a mesh or a scene file", s.input)
	case errors.Is(err, fs.ErrNotExist) && len(names) > 0 && !strings.ContainsAny(name, `./\`):
		return fmt.Errorf("%s: no such file or built-in scene%s", name, document.Suggest(name, names))
	}
	return fmt.Errorf("%s: %w", s.input, errors.Unwrap(err))
}

// label is what errors call the input.
func (s *source) label() string {
	if s.location.inLibrary() {
		return string(s.location)
	}
	return s.input
}

func (s *source) isBareMesh() bool {
	return !slices.Contains([]string{".toml", ".json", ".ogex", ".svg"}, s.location.extension())
}

func (s *source) parse() (*document.Node, error) {
	if s.input == Blank {
		return (&document.Node{}).Put(rigidKind, document.ListOf(floorTable(document.Origin{}))), nil
	}
	if s.isBareMesh() {
		return s.describeBareMesh()
	}
	if s.location.extension() == ".ogex" {
		return s.describeOpenGEX()
	}
	if s.location.extension() == ".svg" {
		return s.describeBarePattern(), nil
	}
	data, err := s.assets.read(s.location)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", s.label(), err)
	}
	if len(bytes.TrimSpace(data)) == 0 {
		return nil, fmt.Errorf("%s: the file is empty", s.label())
	}
	if s.location.extension() != ".json" {
		s.toml = data
		return document.ParseTOML(s.label(), data)
	}
	tree, err := document.ParseJSON(s.label(), data)
	if err == nil && pattern.IsGarmentCode(tree) {
		return s.describeBarePattern(), nil
	}
	return tree, err
}

// assign carries out overrides, then makes every path independent of the scene's folder.
func (s *source) assign(tree *document.Node, assignments []string) error {
	for _, assignment := range assignments {
		nameBodies(tree)
		// An empty list makes a missing body an error about its name.
		for _, kind := range kinds() {
			tree.Ensure(kind, document.List)
		}
		if err := tree.Assign(assignment); err != nil {
			return err
		}
	}
	eachPath(tree, func(n *document.Node) { n.Text = string(s.location.resolve(n)) })
	return nil
}

// Listing describes a built-in scene.
type Listing struct {
	Name    string
	Summary string // the comment on its first line
}

// List returns a library's scenes in order of name. A nil library has none.
func List(library fs.FS) []Listing {
	if library == nil {
		return nil
	}
	files, _ := fs.Glob(library, "scenes/*.toml") // fails only on a bad pattern
	listings := make([]Listing, len(files))
	for i, file := range files {
		listings[i].Name = strings.TrimSuffix(path.Base(file), ".toml")
		text, _ := fs.ReadFile(library, file) // opening the scene reports this
		if first, _, _ := strings.Cut(string(text), "\n"); strings.HasPrefix(first, "#") {
			listings[i].Summary = strings.TrimSpace(first[1:])
		}
	}
	return listings
}
