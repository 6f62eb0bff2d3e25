package scan

import (
	"bytes"
	"encoding/binary"
	"strings"

	"github.com/drape/drape/geo/meshio/internal/input"
	"github.com/drape/drape/internal/text"
)

// Scanner reads a file in which words of text and binary numbers may alternate.
// It keeps its first error, and after one every read gives nothing.
type Scanner struct {
	Order   binary.ByteOrder // of the numbers; nil where they are text
	Comment byte             // if not 0, starts a comment that ends with its line

	file   *input.File
	data   []byte
	at     int
	latest int // where the latest word or number starts
	err    error
	comma  bool // a decimal comma has been reported
}

// NewScanner starts at the top of a file, reading text.
func NewScanner(file *input.File) *Scanner {
	return &Scanner{file: file, data: text.Decode(file.Data, text.Raw)}
}

// Err returns the first error.
func (s *Scanner) Err() error { return s.err }

// OK reports whether there has been no error.
func (s *Scanner) OK() bool { return s.err == nil }

// Failf records an error at the latest word or number.
func (s *Scanner) Failf(format string, args ...any) {
	switch {
	case s.err != nil:
	case s.Order != nil:
		s.err = s.file.Errorf(0, "byte %d: "+format, append([]any{s.latest}, args...)...)
	default:
		s.err = s.file.Errorf(LineAt(s.data, s.latest), format, args...)
	}
	s.at = len(s.data)
}

// Require records an error unless it is nil.
func (s *Scanner) Require(err error) {
	if err != nil {
		s.Failf("%w", err)
	}
}

// MoreOnLine reports whether a word comes before the end of the line.
func (s *Scanner) MoreOnLine() bool {
	for ; s.at < len(s.data); s.at++ {
		switch c := s.data[s.at]; {
		case c == '\n' || c == '\r' || c == s.Comment && c != 0:
			return false
		case c == 0xc2 && bytes.HasPrefix(s.data[s.at:], []byte("\u00a0")):
			s.at++
		case c > ' ':
			return true
		}
	}
	return false
}

// More reports whether a word comes before the end of the file.
func (s *Scanner) More() bool {
	for !s.MoreOnLine() && s.at < len(s.data) {
		s.Line()
	}
	return s.at < len(s.data)
}

// RestOfLine reads up to the end of the line.
func (s *Scanner) RestOfLine() []byte {
	start := s.at
	for s.at < len(s.data) && s.data[s.at] != '\n' && s.data[s.at] != '\r' {
		s.at++
	}
	return bytes.TrimSpace(s.data[start:s.at])
}

// Line returns the rest of the line, and moves to the start of the next.
func (s *Scanner) Line() []byte {
	line := s.RestOfLine()
	if bytes.HasPrefix(s.data[s.at:], []byte("\r\n")) {
		s.at++
	}
	s.at = min(s.at+1, len(s.data))
	return line
}

// Word returns the next word, or nothing at the end of the file.
func (s *Scanner) Word() []byte {
	if !s.More() {
		return nil
	}
	s.latest = s.at
	for s.at < len(s.data) && s.data[s.at] > ' ' && (s.data[s.at] != 0xc2 || !bytes.HasPrefix(s.data[s.at:], []byte("\u00a0"))) {
		s.at++
	}
	return s.data[s.latest:s.at]
}

// Keyword returns the next word in lower case.
func (s *Scanner) Keyword() string { return strings.ToLower(string(s.Word())) }

// Expect reads a word that must be the given one, in any letter case.
func (s *Scanner) Expect(want string) {
	if word := s.Word(); word == nil {
		s.Failf("the file is cut short: expected %q", want)
	} else if !bytes.EqualFold(word, []byte(want)) {
		s.Failf("expected %q, found %s", want, input.Quote(word))
	}
}

// Next reports whether the next word is the given one, and reads it if so.
func (s *Scanner) Next(want string) bool {
	at, latest := s.at, s.latest
	if bytes.EqualFold(s.Word(), []byte(want)) {
		return true
	}
	s.at, s.latest = at, latest
	return false
}

// SkipPast moves to just after the next occurrence of a mark.
func (s *Scanner) SkipPast(mark string) {
	if i := bytes.Index(s.data[s.at:], []byte(mark)); i >= 0 {
		s.at += i + len(mark)
	} else {
		s.Failf("the file is cut short: expected %s", input.Quote(mark))
	}
}

// Fits checks a count from a header against the rest of the file, given that
// each item has at least some numbers. It returns the count, or 0 on an error.
func (s *Scanner) Fits(count int64, numbers int, least Type, items string) int {
	size := 2 * numbers // a digit and a space
	if s.Order != nil {
		size = least.Size() * numbers
	}
	if left := len(s.data) - s.at; count < 0 {
		s.Failf("there cannot be %d %s", count, items)
	} else if count > int64((left+1)/max(size, 1)) {
		s.Failf("the file is cut short: %d %s do not fit in the %d bytes that are left", count, items, left)
	}
	if s.err != nil {
		return 0
	}
	return int(count)
}

// Vertices is [Scanner.Fits] for vertices, whose count also has a limit.
func (s *Scanner) Vertices(count int64, least Type) int {
	s.Require(input.CheckVertices(int(count)))
	return s.Fits(count, 3, least, "vertices")
}
