package document

import (
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

const sampleTOML = `version = 1 # café
[world]
gravity = [0, -9.81, 1_0e-1]
seed = 0x10
[[cloth]]
name = "caf\u00e9 \"é\" \\ 1.5"
grid = { size = 2, deep.er = true }
[[cloth.pin]]
top = 0.1
[[cloth.pin]]
keys = [{ time = 0 },
        { time = 1 }]
[[cloth]]
name = 'b'
`

const sampleJSON = `{"version": 1, "world": {"gravity": [0, -9.81, 10e-1], "seed": 16, "fps": null},
"cloth": [{"name": "café \"é\" \\ 1.5", "grid": {"size": 2, "deep": {"er": true}},
"pin": [{"top": 0.1}, {"keys": [{"time": 0}, {"time": 1}]}]}, {"name": "b"}]}`

// plain turns a tree, or what another decoder gave, into maps, slices and strings.
func plain(value any) any {
	switch v := value.(type) {
	case *Node:
		return plainNode(v)
	case map[string]any:
		table := map[string]any{}
		for key, item := range v {
			if item != nil {
				table[key] = plain(item)
			}
		}
		return table
	case []any:
		list := []any{}
		for _, item := range v {
			list = append(list, plain(item))
		}
		return list
	case int64:
		return plain(float64(v))
	case float64:
		return fmt.Sprint("number ", v+0)
	}
	return fmt.Sprint(value)
}

func plainNode(n *Node) any {
	switch n.Kind {
	case Table:
		table := map[string]any{}
		for i, key := range n.Keys {
			table[key] = n.Items[i]
		}
		return plain(table)
	case List:
		list := []any{}
		for _, item := range n.Items {
			list = append(list, item)
		}
		return plain(list)
	case Number:
		x, err := strconv.ParseFloat(n.Text, 64)
		if err != nil {
			x = math.NaN()
		}
		return plain(x)
	default:
		return n.Text
	}
}

func mustParse(t *testing.T, text string) *Node {
	t.Helper()
	tree, err := ParseTOML("s.toml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return tree
}

func TestTOMLAndJSONAgreeWithTheLibrary(t *testing.T) {
	var want map[string]any
	if err := toml.Unmarshal([]byte(sampleTOML), &want); err != nil {
		t.Fatal(err)
	}
	fromJSON, err := ParseJSON("s.json", []byte(sampleJSON))
	if err != nil {
		t.Fatal(err)
	}
	var rewritten map[string]any
	if err := toml.Unmarshal(fromJSON.TOML("cloth", "pin"), &rewritten); err != nil {
		t.Fatal(err)
	}
	for name, got := range map[string]any{"TOML": mustParse(t, sampleTOML), "JSON": fromJSON, "rewritten": rewritten} {
		if !reflect.DeepEqual(plain(got), plain(want)) {
			t.Errorf("%s gave %v, want %v", name, plain(got), plain(want))
		}
	}
}

func TestTextAsEditorsSaveIt(t *testing.T) {
	encode := func(text string, err error) string {
		if err != nil {
			t.Fatal(err)
		}
		return text
	}
	for name, text := range map[string]string{
		"mark":         "\ufeff" + sampleTOML,
		"CRLF":         strings.ReplaceAll(sampleTOML, "\n", "\r\n"),
		"CR":           strings.ReplaceAll(sampleTOML, "\n", "\r"),
		"UTF-16 LE":    encode(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(sampleTOML)),
		"UTF-16 BE":    encode(unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewEncoder().String(sampleTOML)),
		"Windows-1252": encode(charmap.Windows1252.NewEncoder().String(sampleTOML)),
	} {
		got := mustParse(t, text)
		if got.String() != mustParse(t, sampleTOML).String() {
			t.Errorf("%s gave %s", name, got)
		}
		if line := got.Get("cloth").Items[0].Get("pin").Items[1].Get("keys").Items[1].Origin.Line; line != 12 {
			t.Errorf("%s puts the last key on line %d, want 12", name, line)
		}
	}
}

func TestSyntaxErrorsNameTheLineAndTheCause(t *testing.T) {
	for _, c := range []struct{ name, text, line, cause string }{
		{"s.toml", "a = 1\n\nb = 0,5\n", ":3:", "comma"},
		{"s.toml", "a = 1\nb = “x”\n", ":2:", "straight quotes"},
		{"s.toml", "a = 1\nb = \"C:\\meshes\\x.obj\"\n", ":2:", "paths"},
		{"s.toml", "\nb = cotton\n", ":2:", "quotes"},
		{"s.toml", "a = 1\na = 2\n", ":2:", "on line 1"},
		{"s.toml", "[a]\n[b]\n[a]\n", ":3:", "on line 1"},
		{"s.toml", "[[a]]\n[a]\n", ":2:", "on line 1"},
		{"s.toml", "\na = " + strings.Repeat("[", 300) + strings.Repeat("]", 300), ":2:", "256 levels"},
		{"s.toml", "\na = " + strings.Repeat("[", 1e6), ":2:", "256 levels"},
		{"s.toml", "\n" + strings.Repeat("a.", 1e5) + "a = 1", ":2:", "256 levels"},
		{"s.json", "{\n\"a\": 1,\n\"a\": 2}", ":3:", "on line 2"},
		{"s.json", "{\n\"a\": 1,\n}", ":3:", "comma"},
		{"s.json", "{\n// note\n}", ":2:", "comments"},
		{"s.json", "{\n\"a\": 0,5\n}", ":2:", "comma"},
		{"s.json", "{\n\"a\": [1,\n2", ":3:", "ends too soon"},
		{"s.json", "{}\n{}", ":2:", "more after"},
		{"s.json", "[]", ":1:", "object"},
		{"s.json", "{\"a\":\n" + strings.Repeat("[", 1e6), ":2:", "256 levels"},
	} {
		parse := ParseTOML
		if c.name == "s.json" {
			parse = ParseJSON
		}
		if _, err := parse(c.name, []byte(c.text)); err == nil || !strings.HasPrefix(err.Error(), c.name+c.line) || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("%.40q gave %v, want %s and %q", c.text, err, c.line, c.cause)
		}
	}
}

func TestAssign(t *testing.T) {
	const start = `l = [{ name = "a", v = [1, 2] }, { name = "a.1" }]`
	for assignment, want := range map[string]string{
		"l.a.v.1=5":       `v = [1, 5]`,
		"l.a.1.v = .5":    `{ name = "a.1", v = 0.5 }`,
		`l."a.1".v=a b`:   `{ name = "a.1", v = "a b" }`,
		"l.1.v=[1,2]":     `{ name = "a.1", v = [1, 2] }`,
		"t.u=#ff0000":     `t = { u = "#ff0000" }`,
		"t=a=b":           `t = "a=b"`,
		"t=1\nu=2":        `t = "1\u000Au=2"`,
		"l.b.v=1":         `--set l.b.v=1: nothing there is called "b"; did you mean "a"?`,
		"l.a.name.more=1": `has no part "more"`,
		"t=[1,":           `--set t=[1,: `,
		"t":               `KEY=VALUE`,
	} {
		tree := mustParse(t, start)
		err := tree.Assign(assignment)
		got := tree.String()
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, want) {
			t.Errorf("%q gave %s, want %s in it", assignment, got, want)
		}
	}
}

func TestNumbersReadBackTheSame(t *testing.T) {
	for bits := uint32(1); bits < 0x7f800000; bits += 99991 {
		var got float32
		want := -math.Float32frombits(bits)
		tree := mustParse(t, "x = "+NumberOf(want).String())
		if err := Real(&got, Range{Min: math.Inf(-1)}).Read(tree.Get("x")); err != nil || got != want {
			t.Fatalf("%g came back as %g: %v", want, got, err)
		}
	}
}

// checkRewriting holds for any tree: written as TOML, it reads back the same.
func checkRewriting(t *testing.T, tree *Node) {
	t.Helper()
	again, err := ParseTOML("again", tree.TOML("cloth", "pin"))
	if err != nil && strings.Contains(err.Error(), "256 levels") {
		return // a list of tables takes two levels inline, and one as a header
	}
	if err != nil {
		t.Fatalf("%v in\n%s", err, tree.TOML("cloth", "pin"))
	}
	for i, key := range tree.Keys {
		if item := again.Get(key); item == nil && len(tree.Items[i].Items) > 0 || item != nil && !reflect.DeepEqual(plain(item), plain(tree.Items[i])) {
			t.Fatalf("%s came back as %s", tree, again)
		}
	}
}

func FuzzTOML(f *testing.F) {
	f.Add([]byte(sampleTOML))
	f.Add([]byte("a.b = [[], {}, -0.0, inf, nan, 1979-05-27]\n[a.c]\n'' = '''x\n'''"))
	f.Fuzz(func(t *testing.T, data []byte) {
		if tree, err := ParseTOML("f", data); err == nil {
			checkRewriting(t, tree)
		} else if !strings.HasPrefix(err.Error(), "f:") {
			t.Fatalf("the error names no file: %v", err)
		}
	})
}

func FuzzJSON(f *testing.F) {
	f.Add([]byte(sampleJSON))
	f.Fuzz(func(t *testing.T, data []byte) {
		tree, err := ParseJSON("f", data)
		if err != nil {
			return
		}
		checkRewriting(t, tree)
		var want map[string]any
		if utf8.Valid(data) && !strings.Contains(string(data), "null") && json.Unmarshal(data, &want) == nil && !reflect.DeepEqual(plain(tree), plain(want)) {
			t.Fatalf("got %v, want %v", plain(tree), plain(want))
		}
	})
}
