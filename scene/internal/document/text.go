package document

import (
	"bytes"
	"sort"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// source is a file's text in UTF-8 with LF line ends.
type source struct {
	name   string
	text   []byte
	starts []int // the offset of each line
}

func newSource(name string, data []byte) *source {
	if from := encodingOf(data); from != nil {
		if decoded, err := from.NewDecoder().Bytes(data); err == nil {
			data = decoded
		}
	}
	data = bytes.TrimLeft(data, "\ufeff")
	data = bytes.TrimRight(data, "\x00\x1a") // padding, and the DOS end-of-file mark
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

// encodingOf returns nil for UTF-8. A document starts with an ASCII character,
// so a zero byte gives away UTF-16 that has no byte order mark.
func encodingOf(data []byte) encoding.Encoding {
	switch {
	case len(data) >= 2 && (data[0] == 0xff && data[1] == 0xfe || data[0] != 0 && data[1] == 0):
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case len(data) >= 2 && (data[0] == 0xfe && data[1] == 0xff || data[0] == 0 && data[1] != 0):
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	case !utf8.Valid(data):
		return charmap.Windows1252
	}
	return nil
}

func (s *source) at(offset int) Origin {
	return Origin{Source: s.name, Line: sort.SearchInts(s.starts, offset+1)}
}

// line returns the text of the line that holds an offset.
func (s *source) line(offset int) []byte {
	line, _, _ := bytes.Cut(s.text[s.starts[s.at(offset).Line-1]:], []byte("\n"))
	return line
}
