package document

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// maxDepth is the deepest nesting that a document may have.
const maxDepth = 256

// Kind is the type of a value.
type Kind uint8

// The kinds of value.
const (
	Table Kind = iota
	List
	String
	Number
	Bool
)

// Origin is where a value was written.
type Origin struct {
	Source string // a file's name, or a command-line flag
	Line   int    // from 1; 0 if the source has no lines
}

func (o Origin) String() string {
	if o.Line == 0 {
		return o.Source
	}
	return o.Source + ":" + strconv.Itoa(o.Line)
}

// Errorf returns an error that starts with the origin.
func (o Origin) Errorf(format string, args ...any) error {
	if o.Source == "" {
		return fmt.Errorf(format, args...)
	}
	return fmt.Errorf("%s: %w", o, fmt.Errorf(format, args...))
}

// Node is one value. The zero value is an empty table.
type Node struct {
	Kind   Kind
	Text   string   // of a string, number or boolean
	Keys   []string // of a table, one for each item
	Items  []*Node  // of a table or list
	Origin Origin

	path   string         // the dotted key, filled by Label
	places map[string]int // Keys inverted
}

// Errorf returns an error that starts with the value's file, line and key.
func (n *Node) Errorf(format string, args ...any) error {
	if n.path == "" {
		return n.Origin.Errorf(format, args...)
	}
	return n.Origin.Errorf("%s: %w", n.path, fmt.Errorf(format, args...))
}

// Get returns a table's value for a key, or nil. A nil table has no keys.
func (n *Node) Get(key string) *Node {
	if n == nil {
		return nil
	}
	if i, ok := n.places[key]; ok {
		return n.Items[i]
	}
	return nil
}

// Blame returns the key's value if the table has it, and otherwise the table.
func (n *Node) Blame(key string) *Node {
	if value := n.Get(key); value != nil {
		return value
	}
	return n
}

// Put sets a table's key and returns the table.
func (n *Node) Put(key string, value *Node) *Node {
	if i, ok := n.places[key]; ok {
		n.Items[i] = value
		return n
	}
	if n.places == nil {
		n.places = map[string]int{}
	}
	n.places[key] = len(n.Keys)
	n.Keys, n.Items = append(n.Keys, key), append(n.Items, value)
	return n
}

// Ensure returns a table's value for a key, adding an empty one if it has none.
func (n *Node) Ensure(key string, kind Kind) *Node {
	if n.Get(key) == nil {
		n.Put(key, &Node{Kind: kind, Origin: n.Origin})
	}
	return n.Get(key)
}

// Delete removes a table's key, if it has it.
func (n *Node) Delete(key string) {
	i, ok := n.places[key]
	if !ok {
		return
	}
	delete(n.places, key)
	n.Keys, n.Items = slices.Delete(n.Keys, i, i+1), slices.Delete(n.Items, i, i+1)
	for ; i < len(n.Keys); i++ {
		n.places[n.Keys[i]] = i
	}
}

// Tables returns the items of a list that are tables. A nil list has none.
func (n *Node) Tables() []*Node {
	if n == nil || n.Kind != List {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(n.Items), func(item *Node) bool { return item.Kind != Table })
}

// Clone returns a deep copy.
func (n *Node) Clone() *Node {
	clone := &Node{Kind: n.Kind, Text: n.Text, Origin: n.Origin, path: n.path}
	for i, item := range n.Items {
		if n.Kind == Table {
			clone.Put(n.Keys[i], item.Clone())
		} else {
			clone.Items = append(clone.Items, item.Clone())
		}
	}
	return clone
}

// Label gives every value below n the dotted key that errors show. A table in a
// list goes by its name, or else by its number, as it does in [Node.Assign].
func (n *Node) Label() {
	for i, item := range n.Items {
		item.path = n.path
		if step := n.step(i); step != "" && n.path != "" {
			item.path += "." + step
		} else if step != "" {
			item.path = step
		}
		item.Label()
	}
}

func (n *Node) step(i int) string {
	switch item := n.Items[i]; {
	case n.Kind == Table:
		return shorten(n.Keys[i])
	case item.Kind != Table:
		return ""
	case item.Get("name") != nil && item.Get("name").Text != "" && !strings.ContainsFunc(item.Get("name").Text, unicode.IsControl):
		return shorten(item.Get("name").Text)
	}
	return strconv.Itoa(i)
}

// describe says what a value is, for an error.
func (n *Node) describe() string {
	switch n.Kind {
	case Table:
		return "a table"
	case List:
		return fmt.Sprintf("a list of %d", len(n.Items))
	case String:
		return "the text " + strconv.Quote(shorten(n.Text))
	default:
		return shorten(n.Text)
	}
}

// shorten keeps a runaway token from filling the screen.
func shorten(text string) string {
	const most = 60
	if start := fmt.Sprintf("%.*s", most, text); start != text {
		return start + "..."
	}
	return text
}
