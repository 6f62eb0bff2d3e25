package document

import (
	"fmt"
	"slices"
	"strings"
)

// TOML writes a table as a TOML file. Top-level tables, and lists of tables
// under the given keys, get headers; everything else is written inline.
// At the top level, empty ones are left out.
func (n *Node) TOML(headed ...string) []byte {
	var out strings.Builder
	n.writeTable(&out, "", headed)
	return []byte(out.String())
}

func (n *Node) writeTable(out *strings.Builder, prefix string, headed []string) {
	var later []int
	for i, item := range n.Items {
		listed := item.Kind == List && slices.Contains(headed, n.Keys[i]) && len(item.Tables()) == len(item.Items)
		if prefix == "" && (item.Kind == Table || listed) || listed && len(item.Items) > 0 {
			later = append(later, i)
		} else {
			fmt.Fprintf(out, "%s = %s\n", formatKey(n.Keys[i]), item)
		}
	}
	for _, i := range later {
		name, item := prefix+formatKey(n.Keys[i]), n.Items[i]
		if item.Kind == Table && len(item.Items) > 0 {
			fmt.Fprintf(out, "\n[%s]\n", name)
			item.writeTable(out, name+".", headed)
		}
		for _, table := range item.Tables() {
			fmt.Fprintf(out, "\n[[%s]]\n", name)
			table.writeTable(out, name+".", headed)
		}
	}
}

// String writes a value as inline TOML.
func (n *Node) String() string {
	parts := make([]string, len(n.Items))
	for i, item := range n.Items {
		parts[i] = item.String()
		if n.Kind == Table {
			parts[i] = formatKey(n.Keys[i]) + " = " + parts[i]
		}
	}
	switch n.Kind {
	case Table:
		return "{ " + strings.Join(parts, ", ") + " }"
	case List:
		return "[" + strings.Join(parts, ", ") + "]"
	case String:
		return quote(n.Text)
	default:
		return n.Text
	}
}

func formatKey(key string) string {
	if key == "" || strings.Trim(key, "abcdefghijklmnopqrstuvwxyz_") != "" {
		return quote(key)
	}
	return key
}

// quote differs from strconv.Quote in using only the escapes that TOML has.
func quote(text string) string {
	var out strings.Builder
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			out.WriteString(`\` + string(r))
		case r < ' ' || r == 0x7f:
			fmt.Fprintf(&out, `\u%04X`, r)
		default:
			out.WriteRune(r)
		}
	}
	return `"` + out.String() + `"`
}
