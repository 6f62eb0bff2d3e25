package document

import (
	"bytes"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// CarryComments copies the comments of one TOML file into a rewriting of it. Each goes above or beside the same key as
// before, and is dropped if that key is gone. The name function completes a tree, so that tables can be matched by name.
func CarryComments(old, fresh []byte, name func(*Node)) []byte {
	owners, places := map[int]string{}, map[string]int{}
	eachKey(old, name, func(key string, line int) {
		if owners[line] == "" {
			owners[line] = key
		}
	})
	eachKey(fresh, name, func(key string, line int) { places[key] = line })
	lines := strings.Split(string(fresh), "\n")
	above, comments := make([]string, len(lines)+1), commentsOf(newSource("", old))
	waiting, owner := "", ""
	for line := 1; line < len(comments); line++ {
		c := comments[line]
		if key := owners[line]; key != "" {
			if owner == "" {
				above[1] = waiting // it is about the whole file
			} else {
				above[places[key]] += waiting
			}
			waiting, owner = "", key
		}
		switch {
		case c.alone:
			waiting += c.text + "\n"
		case c.text != "" && places[owner] > 0:
			lines[places[owner]-1] += " " + c.text
		}
	}
	for i := range lines {
		lines[i] = above[i+1] + lines[i]
	}
	return []byte(strings.Join(lines, "\n") + waiting)
}

// eachKey visits the dotted keys of a file, outer ones first. The items of a list of tables stand for the list.
func eachKey(text []byte, name func(*Node), visit func(key string, line int)) {
	tree, err := ParseTOML("", text)
	if err != nil {
		return
	}
	name(tree)
	tree.Label()
	var walk func(*Node)
	walk = func(n *Node) {
		for _, item := range n.Items {
			if item.path != n.path && len(item.Tables()) == 0 {
				visit(item.path, item.Origin.Line)
			}
			walk(item)
		}
	}
	walk(tree)
}

type comment struct {
	text  string
	alone bool // on its line
}

// commentsOf returns each line's comment, from line 1.
func commentsOf(s *source) []comment {
	comments := make([]comment, len(s.starts)+1)
	var walk func(*unstable.Node)
	walk = func(n *unstable.Node) {
		for ; n.Valid(); n = n.Next() {
			if at := int(n.Raw.Offset); n.Kind == unstable.Comment {
				comments[s.at(at).Line] = comment{string(n.Data), bytes.HasPrefix(bytes.TrimSpace(s.line(at)), []byte("#"))}
			}
			walk(n.Child())
		}
	}
	parser := unstable.Parser{KeepComments: true}
	parser.Reset(s.text)
	for parser.NextExpression() {
		walk(parser.Expression())
	}
	return comments
}
