// Package ddl parses OpenDDL, the language that OpenGEX files are written in.
package ddl

import (
	"iter"

	"github.com/drape/drape/geo/meshio/internal/input"
	"github.com/drape/drape/geo/meshio/internal/scan"
)

// Structure is a named structure with others inside it, or a list of data.
type Structure struct {
	Kind       string // its identifier, such as "Mesh" or "float"
	Name       string // with its $ or %; may be empty
	Line       int
	Properties map[string]string
	Parent     *Structure
	Children   []*Structure

	Numbers []float64 // end to end
	Width   int       // numbers in each subarray; 1 without subarrays
	Words   []string  // strings, references and truth values
}

// Parse returns a structure whose children are those at the top of the file.
func Parse(file *input.File) (*Structure, error) {
	p := &parser{lexer: lexer{file: file, text: scan.Text(file.Data), line: 1}}
	root := &Structure{}
	for p.advance(); p.token.kind != end; {
		p.structure(root, 1)
	}
	return root, p.err
}

// All yields the children of a kind.
func (s *Structure) All(kind string) iter.Seq[*Structure] {
	return func(yield func(*Structure) bool) {
		for _, child := range s.Children {
			if child.Kind == kind && !yield(child) {
				return
			}
		}
	}
}

// Find returns the first child of a kind that has a property, or nil.
func (s *Structure) Find(kind, property, value string) *Structure {
	for child := range s.All(kind) {
		if child.Properties[property] == value {
			return child
		}
	}
	return nil
}

// First returns the first child of a kind, or nil.
func (s *Structure) First(kind string) *Structure { return s.Find(kind, "", "") }

// Data returns the numbers directly inside a structure, which may be nil, and
// the width of their subarrays.
func (s *Structure) Data() (numbers []float64, width int) {
	if s == nil {
		return nil, 1
	}
	for _, child := range s.Children {
		if numbers == nil {
			numbers, width = child.Numbers[:len(child.Numbers):len(child.Numbers)], child.Width
		} else {
			numbers = append(numbers, child.Numbers...)
		}
	}
	return numbers, max(width, 1)
}

// Number returns the first number directly inside a structure, or a fallback.
func (s *Structure) Number(fallback float64) float64 {
	if numbers, _ := s.Data(); len(numbers) > 0 {
		return numbers[0]
	}
	return fallback
}

// Word returns the first string or reference directly inside a structure, which may be nil.
func (s *Structure) Word() string {
	if s != nil {
		for _, child := range s.Children {
			if len(child.Words) > 0 {
				return child.Words[0]
			}
		}
	}
	return ""
}
