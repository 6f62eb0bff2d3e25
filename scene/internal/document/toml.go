package document

import (
	"errors"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// ParseTOML reads a TOML file. Errors name the file and the line.
//
// It uses go-toml's unstable parser because the stable decoder gives a position
// only for its own errors, and fills maps, which lose the order of the keys.
func ParseTOML(name string, data []byte) (*Node, error) {
	r := tomlReader{source: newSource(name, data), headed: map[*Node]bool{}}
	root := &Node{Origin: Origin{Source: name}}
	current := scope{table: root}
	r.parser.Reset(r.text)
	for r.parser.NextExpression() {
		var err error
		if expression := r.parser.Expression(); expression.Kind == unstable.KeyValue {
			err = r.keyValue(current, expression)
		} else {
			current, err = r.header(root, expression)
		}
		if err != nil {
			return nil, err
		}
	}
	if err := r.parser.Error(); err != nil {
		return nil, r.syntaxError(err)
	}
	return root, nil
}

type tomlReader struct {
	*source
	parser unstable.Parser
	headed map[*Node]bool // tables that have had their [header]
}

// scope is a table and how deep it lies.
type scope struct {
	table *Node
	depth int
}

// descend follows all but the last part of a dotted key, and returns that part.
func (r *tomlReader) descend(in scope, key unstable.Iterator) (scope, string, Origin, error) {
	for key.Next() {
		name, at := string(key.Node().Data), r.at(int(key.Node().Raw.Offset))
		in.depth++
		if in.depth > maxDepth {
			return in, name, at, tooDeep(at)
		}
		if key.IsLast() {
			return in, name, at, nil
		}
		next := in.table.Get(name)
		if next == nil {
			next = &Node{Origin: at}
			in.table.Put(name, next)
		}
		if next.Kind == List && len(next.Items) > 0 {
			next = next.Items[len(next.Items)-1]
		}
		if next.Kind != Table {
			return in, name, at, repeated(at, name, next)
		}
		in.table = next
	}
	return in, "", Origin{}, in.table.Errorf("a key is missing")
}

func (r *tomlReader) header(root *Node, expression *unstable.Node) (scope, error) {
	in, name, at, err := r.descend(scope{table: root}, expression.Key())
	if err != nil {
		return in, err
	}
	old, table := in.table.Get(name), &Node{Origin: at}
	switch many := expression.Kind == unstable.ArrayTable; {
	case old == nil && many:
		in.table.Put(name, &Node{Kind: List, Items: []*Node{table}, Origin: at})
	case old == nil:
		in.table.Put(name, table)
	case many && old.Kind == List:
		old.Items = append(old.Items, table)
	case !many && old.Kind == Table && !r.headed[old]:
		table = old
	default:
		return in, repeated(at, name, old)
	}
	r.headed[table] = true
	return scope{table, in.depth}, nil
}

func (r *tomlReader) keyValue(in scope, expression *unstable.Node) error {
	in, name, at, err := r.descend(in, expression.Key())
	if err != nil {
		return err
	}
	if old := in.table.Get(name); old != nil {
		return repeated(at, name, old)
	}
	value, err := r.value(expression.Value(), at, in.depth)
	if err == nil {
		in.table.Put(name, value)
	}
	return err
}

func (r *tomlReader) value(v *unstable.Node, at Origin, depth int) (*Node, error) {
	if v.Raw.Length > 0 {
		at = r.at(int(v.Raw.Offset))
	}
	if depth > maxDepth {
		return nil, tooDeep(at)
	}
	n := &Node{Kind: String, Text: string(v.Data), Origin: at} // dates stay text
	switch v.Kind {
	case unstable.Bool:
		n.Kind = Bool
	case unstable.Integer, unstable.Float:
		n.Kind, n.Text = Number, strings.ReplaceAll(n.Text, "_", "")
		if whole, err := strconv.ParseInt(n.Text, 0, 64); err == nil && whole != 0 {
			n.Text = strconv.FormatInt(whole, 10)
		}
	case unstable.Array:
		n.Kind, n.Text = List, ""
		for items := v.Children(); items.Next(); {
			item, err := r.value(items.Node(), at, depth+1)
			if err != nil {
				return nil, err
			}
			n.Items = append(n.Items, item)
		}
	case unstable.InlineTable:
		n.Kind, n.Text = Table, ""
		for items := v.Children(); items.Next(); {
			if err := r.keyValue(scope{n, depth}, items.Node()); err != nil {
				return nil, err
			}
		}
	default:
	}
	return n, nil
}

func (r *tomlReader) syntaxError(err error) error {
	var syntax *unstable.ParserError
	if !errors.As(err, &syntax) {
		return Origin{Source: r.name}.Errorf("%w", err)
	}
	// The highlight is a slice of the text, so its capacity gives its place.
	offset := min(max(cap(r.text)-cap(syntax.Highlight), 0), len(r.text))
	if strings.Contains(syntax.Message, "nested more than") {
		return tooDeep(r.at(offset))
	}
	return r.complain(offset, syntax.Message)
}
