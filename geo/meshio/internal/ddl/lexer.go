package ddl

import (
	"bytes"
	"strconv"
	"strings"

	"github.com/drape/drape/geo/meshio/internal/input"
	"github.com/drape/drape/geo/meshio/internal/scan"
)

// A token's kind is one of these, or its own character if it is punctuation.
const (
	end    = 0
	word   = 'w' // an identifier, a name, a reference or a number
	quoted = '"'
)

const punctuation = "{}[](),=*"

type token struct {
	kind byte
	text []byte
}

func (t token) String() string {
	if t.kind == end {
		return "the end of the file"
	}
	return input.Quote(t.text)
}

// lexer keeps its first error, and after one is at the end.
type lexer struct {
	file  *input.File
	text  []byte // what is left; it ends in a line feed
	line  int
	token token
	err   error
}

func (l *lexer) failf(format string, args ...any) {
	if l.err == nil {
		l.err = l.file.Errorf(l.line, format, args...)
	}
	l.text, l.token = nil, token{}
}

func (l *lexer) take(length int) []byte {
	taken := l.text[:length]
	l.text = l.text[length:]
	return taken
}

func (l *lexer) advance() {
	l.skipSpace()
	switch {
	case len(l.text) == 0:
		l.token = token{}
	case strings.IndexByte(punctuation, l.text[0]) >= 0:
		l.token = token{l.text[0], l.text[:1]}
		l.take(1)
	case l.text[0] == '"':
		var joined []byte
		for ; len(l.text) > 0 && l.text[0] == '"'; l.skipSpace() { // neighbours are one string
			joined = append(joined, l.readString()...)
		}
		if l.err == nil {
			l.token = token{quoted, joined}
		}
	default:
		length := 1
		for c := l.text[1]; c > ' ' && c != '"' && c != '/' && c != '$' && strings.IndexByte(punctuation, c) < 0; c = l.text[length] {
			length++
		}
		l.token = token{word, l.take(length)}
	}
}

func (l *lexer) skipSpace() {
	for len(l.text) > 0 {
		switch {
		case l.text[0] == '\n':
			l.take(1)
			if len(l.text) > 0 {
				l.line++
			}
		case l.text[0] <= ' ':
			l.take(1)
		case bytes.HasPrefix(l.text, []byte("//")):
			l.take(bytes.IndexByte(l.text, '\n'))
		case bytes.HasPrefix(l.text, []byte("/*")):
			length := bytes.Index(l.text[2:], []byte("*/"))
			if length < 0 {
				l.failf("a comment is never closed")
				return
			}
			l.line += bytes.Count(l.take(length+4), []byte("\n"))
		default:
			return
		}
	}
}

func (l *lexer) readString() string {
	length := 1
	for ; l.text[length] != '"'; length++ {
		if l.text[length] == '\\' {
			length++
		}
		if l.text[length] == '\n' {
			l.failf("a string is never closed")
			return ""
		}
	}
	literal := scan.Name(l.take(length + 1))
	if text, err := strconv.Unquote(literal); err == nil {
		return text
	}
	return literal[1 : len(literal)-1] // a Windows path whose backslashes were not doubled
}
