package sweep

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/drape/drape/internal/text"
)

// nameColumn is the column that names the cases, in a cases file and in the table.
const nameColumn = "case"

// sheet is a cases file.
type sheet struct {
	path    string
	columns []string // keys and notes
	rows    []row
	named   map[string]int // rows by foldedName; nil if they have no names
}

type row struct {
	name  string
	line  int
	cells []cell
}

func isNote(column string) bool { return strings.HasPrefix(column, "#") }

func readSheet(path string) (*sheet, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, errors.Unwrap(err))
	}
	content := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text.Decode(data, text.Windows1252)))
	if strings.ContainsRune(content, 0) {
		return nil, fmt.Errorf("%s: is not text; save the sheet as CSV", path)
	}
	skipped, separator := findHeader(content)
	if separator == 0 {
		return nil, fmt.Errorf("%s: no line names the columns; each is a scene key such as cloth.sheet.stretch, or %q", path, nameColumn)
	}
	lines := strings.SplitAfterN(content, "\n", skipped+1)
	reader := newReader(strings.Repeat("\n", skipped)+lines[skipped], separator) // so that lines keep their numbers
	s := &sheet{path: path}
	if err := s.read(reader); err != nil {
		return nil, err
	}
	if len(s.rows) == 0 {
		return nil, fmt.Errorf("%s: there are no cases under the header", path)
	}
	return s, s.readNumbers(separator)
}

func newReader(content string, separator rune) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(content))
	reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace = separator, -1, separator != '\t'
	return reader
}

// findHeader passes over titles to the first line with a scene key for a cell, and returns the separator
// that cuts it into the most keys. That is 0 if there is no such line.
func findHeader(content string) (skipped int, separator rune) {
	key := regexp.MustCompile(`(?i)^(case|(world|solver|camera|light|colors|cloth|soft|rigid)\.[^,;|\t]*[\pL\d_])$`)
	for line := range strings.Lines(content) {
		most := 0
		for _, candidate := range ",;\t|" {
			cells, _ := newReader(line, candidate).Read() // a line that does not parse has no keys
			keys := len(slices.DeleteFunc(cells, func(c string) bool { return !key.MatchString(strings.TrimSpace(c)) }))
			if keys > most {
				most, separator = keys, candidate
			}
		}
		if most > 0 {
			return skipped, separator
		}
		skipped++
	}
	return 0, 0
}

func (s *sheet) read(reader *csv.Reader) error {
	var header []string
	for {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if bad, ok := errors.AsType[*csv.ParseError](err); ok {
			return fmt.Errorf("%s:%d: %w; a cell that holds quotes goes in quotes, with its own doubled", s.path, bad.StartLine, bad.Err)
		}
		for i := range cells {
			cells[i] = strings.TrimSpace(cells[i])
		}
		line, _ := reader.FieldPos(0)
		switch {
		case header == nil:
			header, err = cells, s.readHeader(cells)
		case strings.Join(cells, "") != "" && !slices.Equal(cells, header):
			err = s.readRow(header, cells, line)
		}
		if err != nil {
			return fmt.Errorf("%s:%d: %w", s.path, line, err)
		}
	}
}

func (s *sheet) readHeader(header []string) error {
	for i, column := range header {
		switch {
		case column == "":
		case slices.ContainsFunc(header[:i], func(c string) bool { return c == column || isName(c) && isName(column) }):
			return fmt.Errorf("two columns are called %q", column)
		case isName(column):
			s.named = map[string]int{}
		case !isNote(column) && !strings.Contains(column, "."):
			return fmt.Errorf("the column %q is not a scene key such as cloth.sheet.stretch; to keep it as a note, start its name with #", column)
		default:
			s.columns = append(s.columns, column)
		}
	}
	return nil
}

func isName(column string) bool { return strings.EqualFold(column, nameColumn) }

func (s *sheet) readRow(header, cells []string, line int) error {
	r := row{line: line, cells: make([]cell, len(s.columns))}
	for i, value := range cells {
		switch {
		case value == "":
		case i >= len(header) || header[i] == "":
			return fmt.Errorf("%q is in a column with no name; a value that holds the separator goes in quotes", value)
		case isName(header[i]):
			r.name = unguard(value)
		case isNote(header[i]):
			r.cells[slices.Index(s.columns, header[i])].text = unguard(value)
		default:
			r.cells[slices.Index(s.columns, header[i])] = cell{unguard(value), unguard(value)}
		}
	}
	if s.named != nil {
		if r.name == "" {
			return errors.New("the case has no name")
		}
		if twin, taken := s.named[foldedName(r.name)]; taken {
			return fmt.Errorf("the case %q would have the same files as %q, on line %d", r.name, s.rows[twin].name, s.rows[twin].line)
		}
		s.named[foldedName(r.name)] = len(s.rows)
	}
	s.rows = append(s.rows, r)
	return nil
}
