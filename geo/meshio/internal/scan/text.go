package scan

import (
	"bytes"

	"github.com/drape/drape/internal/text"
)

// Text returns a text file as UTF-8 in which every line, the last too, ends in
// a single LF. It overwrites data.
func Text(data []byte) []byte {
	data = bytes.TrimRight(text.Decode(data, text.Raw), "\x00\x1a") // padding, and the end mark of DOS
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

// Name returns a name as UTF-8. Names are decoded one by one, since a file may mix encodings.
func Name(raw []byte) string { return string(text.Decode(raw, text.Windows1252)) }

// LineAt returns the number, from 1, of the line that holds an offset.
func LineAt(data []byte, offset int) int {
	before := data[:min(offset, len(data))]
	return 1 + bytes.Count(before, []byte("\n")) + bytes.Count(before, []byte("\r")) - bytes.Count(before, []byte("\r\n"))
}
