package obj

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/drape/drape/geo/meshio/internal/scan"
)

// statement is one line of an OBJ or MTL file, with the lines that continue it.
type statement struct {
	keyword string // in lower case; empty for a blank line or a comment
	rest    []byte
	lines   int
}

// nextStatement splits the first statement from text that ends in a line feed.
func nextStatement(text []byte) (s statement, after []byte) {
	var joined []byte
	for more := true; more && len(text) > 0; s.lines++ {
		var line []byte
		line, text, _ = bytes.Cut(text, []byte("\n"))
		line = bytes.TrimSpace(bytes.TrimRight(bytes.TrimPrefix(line, []byte("\ufeff")), "\x00"))
		more = continues(line, text)
		if more {
			line = line[:len(line)-1]
		}
		joined = append(append(joined, line...), ' ')
	}
	joined = bytes.TrimSpace(joined)
	if len(joined) == 0 || joined[0] == '#' {
		return s, text
	}
	keyword, rest := cutWord(joined)
	s.keyword, s.rest = strings.ToLower(string(keyword)), rest
	return s, text
}

// continues reports whether a line ends in a backslash that joins it to the text
// after it. The byte may instead end a comment, a Windows path, or a character of
// Shift-JIS, Big5 or GBK, whose first byte is never ASCII.
func continues(line, after []byte) bool {
	before, found := bytes.CutSuffix(line, []byte(`\`))
	if !found || bytes.Contains(line, []byte("#")) {
		return false
	}
	if last, size := utf8.DecodeLastRune(before); last == utf8.RuneError && size == 1 {
		return false
	}
	next, _, _ := bytes.Cut(after, []byte("\n"))
	keyword, rest := cutWord(bytes.TrimSpace(next))
	switch strings.ToLower(string(keyword)) {
	case "v", "vt", "vn", "f", "l", "o", "g", "s", "stitch", "usemtl", "mtllib", "newmtl", "ka", "kd", "ks", "ns", "pr", "map_kd":
		return len(rest) == 0
	}
	return true
}

func cutWord(text []byte) (word, rest []byte) {
	if end := bytes.IndexFunc(text, unicode.IsSpace); end >= 0 {
		return text[:end], bytes.TrimSpace(text[end:])
	}
	return text, nil
}

// words returns what follows the keyword, up to any comment.
func (s statement) words() [][]byte {
	text := s.rest
	// Old Windows programs print NaN as 1.#QNAN, which must not pass for 1.
	if at := bytes.IndexByte(text, '#'); at >= 0 && !bytes.HasSuffix(text[:at], []byte("1.")) {
		text = text[:at]
	}
	return bytes.Fields(text)
}

// name returns what follows the keyword as one name. A number sign starts a
// comment only after a space and before no digit: "Material #25" is a name.
func (s statement) name() string {
	text := s.rest
	for i, c := range text {
		afterSpace := i > 0 && text[i-1] <= ' '
		if c == '#' && afterSpace && (i+1 == len(text) || text[i+1]-'0' > 9) {
			text = text[:i]
			break
		}
	}
	return scan.Name(bytes.TrimSpace(text))
}

// materialName evens out the spaces, which two files must agree on.
func (s statement) materialName() string { return strings.Join(strings.Fields(s.name()), " ") }
