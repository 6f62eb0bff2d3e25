package sweep

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// mostCases keeps a slip in --vary from starting a sweep that could never end.
const mostCases = 10_000_000

// Cases are the rows of a cases file, each with every combination of the varied values.
// A case is made when it is asked for, so they take no memory.
type Cases struct {
	sheet *sheet
	axes  []axis
	count int
}

// axis is one --vary.
type axis struct {
	key    string
	values []string
}

// cell is a value as the user wrote it, and as --set takes it. An empty setting leaves the scene's own.
type cell struct{ text, setting string }

// NewCases reads a cases file, if one is named, and KEY=V1,V2 lists.
func NewCases(file string, vary []string) (*Cases, error) {
	c := &Cases{sheet: &sheet{rows: make([]row, 1)}}
	if file == "" && len(vary) == 0 {
		return nil, errors.New("a sweep needs --vary KEY=V1,V2 or --cases FILE.csv")
	}
	if file != "" {
		sheet, err := readSheet(file)
		if err != nil {
			return nil, err
		}
		c.sheet = sheet
	}
	c.count = len(c.sheet.rows)
	for _, flag := range vary {
		axis, err := parseAxis(flag)
		if err != nil {
			return nil, err
		}
		if slices.Contains(c.columns(), axis.key) {
			return nil, fmt.Errorf("--vary %s: this key is varied twice", axis.key)
		}
		c.axes = append(c.axes, axis)
		c.count *= len(axis.values)
		if c.count > mostCases {
			return nil, errors.New("the sweep is past the limit of 10 million cases")
		}
	}
	return c, nil
}

func parseAxis(flag string) (axis, error) {
	key, list, found := strings.Cut(flag, "=")
	a := axis{strings.TrimSpace(key), splitValues(list)}
	switch {
	case !found || a.key == "" || isNote(a.key):
		return a, fmt.Errorf("--vary %s: expected KEY=V1,V2, such as cloth.sheet.material=silk,denim", flag)
	case a.values == nil:
		return a, fmt.Errorf("--vary %s: a bracket or a quote is not closed", flag)
	case slices.Contains(a.values, ""):
		return a, fmt.Errorf("--vary %s: a value is empty", flag)
	}
	return a, nil
}

// splitValues cuts at the commas outside TOML's lists, tables and strings. It returns nil if one is left open.
func splitValues(list string) []string {
	var values []string
	var quote byte
	start, depth := 0, 0
	for i := 0; i < len(list); i++ {
		c := list[i]
		structured := depth > 0 || strings.TrimSpace(list[start:i]) == "" // a bare word may hold any character
		switch {
		case quote == '"' && c == '\\':
			i++
		case quote != 0 && c == quote:
			quote = 0
		case quote != 0:
		case structured && (c == '"' || c == '\''):
			quote = c
		case structured && (c == '[' || c == '{'):
			depth++
		case depth > 0 && (c == ']' || c == '}'):
			depth--
		case depth == 0 && c == ',':
			values, start = append(values, strings.TrimSpace(list[start:i])), i+1
		}
	}
	if depth > 0 || quote != 0 {
		return nil
	}
	return append(values, strings.TrimSpace(list[start:]))
}

// Len returns the number of cases.
func (c *Cases) Len() int { return c.count }

// columns lists the keys and the notes, in the order of a case's cells.
func (c *Cases) columns() []string {
	columns := slices.Clone(c.sheet.columns)
	for _, axis := range c.axes {
		columns = append(columns, axis.key)
	}
	return columns
}

func (c *Cases) combinations() int { return c.count / len(c.sheet.rows) }

// name is a case's number, unless the cases file names its rows.
func (c *Cases) name(i int) string {
	switch row := c.sheet.rows[i/c.combinations()]; {
	case row.name == "":
		return strconv.Itoa(i)
	case len(c.axes) == 0:
		return row.name
	default:
		return row.name + "-" + strconv.Itoa(i%c.combinations())
	}
}

// find inverts name.
func (c *Cases) find(name string) (int, bool) {
	i, _ := strconv.Atoi(name) // the last line checks the answer
	if c.sheet.named != nil {
		stem, combination := name, 0
		if dash := strings.LastIndexByte(name, '-'); dash >= 0 && len(c.axes) > 0 {
			stem = name[:dash]
			combination, _ = strconv.Atoi(name[dash+1:])
		}
		i = c.sheet.named[foldedName(stem)]*c.combinations() + combination
	}
	return i, i >= 0 && i < c.count && c.name(i) == name
}

// cells returns a case's values. The last --vary changes fastest.
func (c *Cases) cells(i int) []cell {
	cells := append(slices.Clone(c.sheet.rows[i/c.combinations()].cells), make([]cell, len(c.axes))...)
	for a, axis := range slices.Backward(c.axes) {
		value := axis.values[i%len(axis.values)]
		cells[len(c.sheet.columns)+a] = cell{value, value}
		i /= len(axis.values)
	}
	return cells
}

// assignments returns a case's values as KEY=VALUE.
func (c *Cases) assignments(i int) []string {
	var assignments []string
	columns := c.columns()
	for column, cell := range c.cells(i) {
		if cell.setting != "" {
			assignments = append(assignments, columns[column]+"="+cell.setting)
		}
	}
	return assignments
}

// fileName makes a case's name one plain file name on any system, with nothing that bake would expand.
func fileName(name string) string {
	safe := []rune(name)
	for i, r := range safe {
		if r < ' ' || strings.ContainsRune(`/\:*?"<>|%{}`, r) || r == '.' && (i == 0 || i == len(safe)-1) {
			safe[i] = '_'
		}
	}
	return string(safe)
}

// foldedName is the same for names that may give the same file.
func foldedName(name string) string { return strings.ToLower(fileName(name)) }
