package usd

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo/meshio/internal/output"
)

const (
	root  = "Bake"
	looks = "Materials" // the scope under the root
)

// Write writes a mesh for each part, given the file name of each texture. A time code is a frame.
func Write(w *output.Writer, parts []output.Part, recording *output.Recording, textureNames []string) error {
	w.Printf("#usda 1.0\n(\n\tdefaultPrim = %q\n\tmetersPerUnit = 1\n\tupAxis = \"Y\"\n", root)
	w.Printf("\ttimeCodesPerSecond = %v\n\tframesPerSecond = %[1]v\n", recording.FPS)
	w.Printf("\tstartTimeCode = 0\n\tendTimeCode = %d\n)\n\ndef Xform %q (\n\tkind = \"component\"\n)\n{\n", (recording.Records-1)*recording.Step, root)

	palette := output.NewPalette(parts)
	materials := writeMaterials(w, palette, textureNames)
	taken, first := names{looks: true}, 0
	for i, part := range parts {
		m := mesh{w: w, part: part, recording: recording, first: first, materials: materials[palette.First[i]:]}
		if err := m.write(taken.unique(part.Name)); err != nil {
			return err
		}
		first += len(part.Positions)
	}
	w.Text("}\n")
	return nil
}

// names are those of the prims that have one parent.
type names map[string]bool

// unique makes an identifier, in the ASCII that every release of USD takes.
func (taken names) unique(text string) string {
	stem := regexp.MustCompile(`\W+`).ReplaceAllString(text, "_")
	if stem == "" || stem[0] <= '9' {
		stem = "_" + stem
	}
	name := stem
	for n := 2; taken[name]; n++ {
		name = fmt.Sprint(stem, "_", n)
	}
	taken[name] = true
	return name
}

// quote writes a string with no escapes but those that USD knows.
func quote(text string) string {
	var quoted strings.Builder
	for _, r := range text {
		if r < ' ' || r == '"' || r == '\\' {
			fmt.Fprintf(&quoted, `\%03o`, r)
		} else {
			quoted.WriteRune(r)
		}
	}
	return `"` + quoted.String() + `"`
}

func writeTuple(w *output.Writer, numbers ...float32) {
	w.Text("(")
	for k, x := range numbers {
		if k > 0 {
			w.Text(", ")
		}
		w.Decimals(x)
	}
	w.Text(")")
}

func writeList(w *output.Writer, count int, item func(i int)) {
	w.Text("[")
	for i := range count {
		if i > 0 {
			w.Text(", ")
		}
		item(i)
	}
	w.Text("]")
}

func writeVectors(w *output.Writer, vectors []mgl32.Vec3) {
	writeList(w, len(vectors), func(i int) { writeTuple(w, vectors[i][:]...) })
}

func writeIntegers(w *output.Writer, attribute string, numbers []int32) {
	w.Text(attribute + " = ")
	writeList(w, len(numbers), func(i int) { w.Printf("%d", numbers[i]) })
	w.Text("\n")
}
