package scan

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// ByteOrderMark is U+FEFF in UTF-8.
const ByteOrderMark = "\xef\xbb\xbf"

// UTF8 converts UTF-16 and UTF-32, and drops a byte order mark. Other content,
// binary included, is returned as it is.
func UTF8(data []byte) []byte {
	if wide := wideEncoding(data); wide != nil {
		if decoded, err := wide.NewDecoder().Bytes(data); err == nil {
			data = decoded
		}
	}
	for bytes.HasPrefix(data, []byte(ByteOrderMark)) {
		data = data[len(ByteOrderMark):]
	}
	return data
}

// wideEncoding goes by the byte order mark or, without one, by the zero bytes
// of the first two characters, which in these formats are ASCII.
func wideEncoding(data []byte) encoding.Encoding {
	if len(data) < 4 {
		return nil
	}
	a, b, c, d := data[0], data[1], data[2], data[3]
	switch {
	case a == 0xff && b == 0xfe && c == 0 && d == 0:
		return utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)
	case a == 0 && b == 0 && c == 0xfe && d == 0xff:
		return utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)
	case a == 0xff && b == 0xfe, a != 0 && b == 0 && c != 0 && d == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case a == 0xfe && b == 0xff, a == 0 && b != 0 && c == 0 && d != 0:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return nil
}

// Text returns a text file as UTF-8 in which every line, the last too, ends in
// a single LF. It overwrites data.
func Text(data []byte) []byte {
	data = bytes.TrimRight(UTF8(data), "\x00\x1a") // padding, and the end mark of DOS
	if bytes.IndexByte(data, '\r') >= 0 {
		data = unixLines(data)
	}
	if !bytes.HasSuffix(data, []byte("\n")) {
		data = append(data, '\n')
	}
	return data
}

func unixLines(data []byte) []byte {
	out := data[:0]
	for {
		end := bytes.IndexByte(data, '\r')
		if end < 0 {
			return append(out, data...)
		}
		next := end + 1
		switch {
		case next < len(data) && data[next] == '\n':
			next++
		case next+1 < len(data) && data[next] == '\r' && data[next+1] == '\n': // CRLF converted twice
			next += 2
		}
		out = append(append(out, data[:end]...), '\n')
		data = data[next:]
	}
}

// Name returns a name from a file as valid UTF-8. What is not is taken for
// Windows-1252.
func Name(raw []byte) string {
	if !utf8.Valid(raw) {
		if decoded, err := charmap.Windows1252.NewDecoder().Bytes(raw); err == nil {
			raw = decoded
		}
	}
	return string(raw)
}

// LineAt returns the number, from 1, of the line that holds an offset.
func LineAt(data []byte, offset int) int {
	before := data[:min(offset, len(data))]
	return 1 + bytes.Count(before, []byte("\n")) + bytes.Count(before, []byte("\r")) - bytes.Count(before, []byte("\r\n"))
}
