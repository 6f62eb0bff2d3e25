package document

import (
	"cmp"
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// assignFlag starts the source of every value that came from [Node.Assign].
const assignFlag = "--set "

// Assign carries out KEY=VALUE. The key is dotted, and picks a table from a
// list by its name or its number. The value is TOML; a bare word is a string.
func (n *Node) Assign(assignment string) error {
	at := Origin{Source: assignFlag + shorten(assignment)}
	path, text, err := n.readKey(assignment, at)
	if err != nil {
		return err
	}
	value, err := parseValue(strings.TrimSpace(text), at)
	if err != nil {
		return err
	}
	return n.assign(path, value)
}

// readKey splits an assignment into a path and the text of its value. A name may
// hold quotes and equals signs, so the first reading that leads somewhere is taken.
func (n *Node) readKey(assignment string, at Origin) (path []string, text string, err error) {
	for path, text := range readings(assignment) {
		if len(path) > maxDepth {
			return nil, "", cmp.Or(err, tooDeep(at))
		}
		failure := n.Clone().assign(path, &Node{Origin: at})
		if failure == nil {
			return path, text, nil
		}
		err = cmp.Or(err, failure)
	}
	return nil, "", cmp.Or(err, at.Errorf("expected KEY=VALUE, such as solver.method=pcg"))
}

// readings yields the key as TOML reads it, and then as plain text up to each equals sign.
func readings(assignment string) iter.Seq2[[]string, string] {
	const part = `\s*(?:"(?:[^"\\]|\\.)*"|'[^']*'|[^"'.=]+)\s*`
	return func(yield func([]string, string) bool) {
		if key := regexp.MustCompile(`^` + part + `(?:\.` + part + `)*=`).FindString(assignment); key != "" {
			var names []string
			for _, name := range regexp.MustCompile(part).FindAllString(key, -1) {
				names = append(names, unquote(strings.TrimSpace(name)))
			}
			if path := strings.Join(names, "."); path != "" && !yield(strings.Split(path, "."), assignment[len(key):]) {
				return
			}
		}
		for end, c := range assignment {
			key := strings.TrimSpace(assignment[:end])
			if c == '=' && (key == "" || !yield(strings.Split(key, "."), assignment[end+1:])) {
				return
			}
		}
	}
}

// unquote returns the text of a TOML string, and anything else as it is.
func unquote(name string) string {
	if value, err := parseValue(name, Origin{}); err == nil && strings.IndexAny(name, `"'`) == 0 {
		return value.Text
	}
	return name
}

func parseValue(text string, at Origin) (*Node, error) {
	table, err := ParseTOML("", []byte("value = "+text))
	var value *Node
	switch {
	case err == nil && len(table.Items) == 1:
		value = table.Items[0]
	case err != nil && strings.IndexAny(text, `[{"'`) == 0:
		return nil, at.Errorf("%w", err)
	case regexp.MustCompile(`^[-+]?(\.\d+|\d+\.)$`).MatchString(text): // numbers to anyone but TOML
		number, _ := strconv.ParseFloat(text, 64)
		value = NumberOf(number)
	default:
		value = StringOf(text)
	}
	value.moveTo(at)
	return value, nil
}

func (n *Node) moveTo(at Origin) {
	n.Origin = at
	for _, item := range n.Items {
		item.moveTo(at)
	}
}

func (n *Node) assign(path []string, value *Node) error {
	switch n.Kind {
	case Table:
		if len(path) == 1 {
			n.Put(path[0], value)
			return nil
		}
		if n.Get(path[0]) == nil {
			n.Put(path[0], &Node{Origin: value.Origin})
		}
		return n.Get(path[0]).assign(path[1:], value)
	case List:
		i, used, err := n.pick(path, value.Origin)
		if err != nil {
			return err
		}
		if used == len(path) {
			n.Items[i] = value
			return nil
		}
		return n.Items[i].assign(path[used:], value)
	default:
		return value.Origin.Errorf("%s has no part %q", n.describe(), path[0])
	}
}

// pick finds the item of a list that a path starts with, and says how many parts
// of the path that took: a name may have dots in it, and the longest one wins.
func (n *Node) pick(path []string, at Origin) (item, used int, err error) {
	names := make([]string, len(n.Items))
	for i, item := range n.Items {
		names[i] = strconv.Itoa(i)
		if item.Get("name") != nil {
			names[i] = item.Get("name").Text
		}
	}
	for used = len(path); used > 0; used-- {
		if i := slices.Index(names, strings.Join(path[:used], ".")); i >= 0 {
			return i, used, nil
		}
	}
	if i, err := strconv.Atoi(path[0]); err == nil && i >= 0 && i < len(names) {
		return i, 1, nil
	}
	return 0, 0, at.Errorf("nothing there is called %q%s", shorten(path[0]), Suggest(path[0], names))
}

// Assigned reports whether the value came from [Node.Assign].
func (n *Node) Assigned() bool { return strings.HasPrefix(n.Origin.Source, assignFlag) }
