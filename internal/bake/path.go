package bake

import (
	"strings"
	"unicode"

	"github.com/drape/drape/scene"
)

// bodyPlaceholder stands for a body's name in the path of an output.
const bodyPlaceholder = "{body}"

// outputsAt returns one output of all the bodies or, if the path names them, one for each.
func outputsAt(path string, bodies []*scene.Body) []*output {
	if !strings.Contains(path, bodyPlaceholder) {
		return []*output{{path: path, numbered: numberingOf(path), bodies: bodies}}
	}
	var outputs []*output
	for i, body := range bodies {
		own := strings.ReplaceAll(path, bodyPlaceholder, fileName(body.Name))
		outputs = append(outputs, &output{path: own, numbered: numberingOf(own), bodies: bodies[i : i+1]})
	}
	return outputs
}

// fileName keeps a name from leading to another folder, hiding its file or numbering its frames.
func fileName(name string) string {
	name = strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || strings.ContainsRune(`/\:*?"<>|%`, r) {
			return '_'
		}
		return r
	}, name)
	if name == "" || name[0] == '.' {
		return "_" + name
	}
	return name
}
