// Package text turns the bytes of a file into UTF-8.
package text

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// Fallback says what bytes are that are not Unicode.
type Fallback int

// The fallbacks.
const (
	Raw         Fallback = iota // perhaps binary, and so neither read nor copied
	Windows1252                 // text from an older program
)

// Decode returns data as UTF-8 with no byte order mark. Every format that Drape
// reads starts with an ASCII character, so a zero byte gives away UTF-16 that has no mark.
func Decode(data []byte, fallback Fallback) []byte {
	starts := func(mark string) bool { return bytes.HasPrefix(data, []byte(mark)) }
	var from encoding.Encoding
	switch {
	case starts("\xff\xfe\x00\x00"), starts("\x00\x00\xfe\xff"):
		from = utf32.UTF32(utf32.BigEndian, utf32.UseBOM)
	case starts("\xff\xfe"), len(data) > 1 && data[0] != 0 && data[1] == 0:
		from = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case starts("\xfe\xff"), len(data) > 1 && data[0] == 0 && data[1] != 0:
		from = unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	case fallback == Windows1252 && !utf8.Valid(data):
		from = charmap.Windows1252
	}
	if from != nil {
		data, _ = from.NewDecoder().Bytes(data) // these decoders replace what they cannot read
	}
	return bytes.TrimLeft(data, "\ufeff")
}
