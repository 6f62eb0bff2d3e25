package document

import (
	"bytes"
	"sort"

	"github.com/drape/drape/internal/text"
)

// source is a file's text in UTF-8 with LF line ends.
type source struct {
	name   string
	text   []byte
	starts []int // the offset of each line
}

func newSource(name string, data []byte) *source {
	data = bytes.TrimRight(text.Decode(data, text.Windows1252), "\x00\x1a") // padding, and the DOS end-of-file mark
	data = bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
	data = bytes.ReplaceAll(data, []byte("\r"), []byte("\n"))
	s := &source{name: name, text: data, starts: []int{0}}
	for i, c := range data {
		if c == '\n' {
			s.starts = append(s.starts, i+1)
		}
	}
	return s
}

func (s *source) at(offset int) Origin {
	return Origin{Source: s.name, Line: sort.SearchInts(s.starts, offset+1)}
}

// line returns the text of the line that holds an offset.
func (s *source) line(offset int) []byte {
	line, _, _ := bytes.Cut(s.text[s.starts[s.at(offset).Line-1]:], []byte("\n"))
	return line
}
