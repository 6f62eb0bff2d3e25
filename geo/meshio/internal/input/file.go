package input

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// File is the content of one file, and the place to report on it.
type File struct {
	Name string
	Data []byte // the reader may edit it

	loader *Loader
}

// Stem returns a file's name without its folder and extension.
func Stem(name string) string {
	base := path.Base(filepath.ToSlash(name))
	return strings.TrimSuffix(base, path.Ext(base))
}

// Errorf returns an error that starts with the file and, unless it is 0, the line.
func (f *File) Errorf(line int, format string, args ...any) error {
	return fmt.Errorf("%s: %w", f.place(line), fmt.Errorf(format, args...))
}

// Warnf records a warning. The format is its kind: later ones of the same kind
// are only counted.
func (f *File) Warnf(line int, format string, args ...any) {
	l := f.loader
	if i := slices.IndexFunc(l.warnings, func(w warning) bool { return w.kind == format }); i >= 0 {
		l.warnings[i].repeats++
		return
	}
	l.warnings = append(l.warnings, warning{kind: format, text: f.place(line) + ": " + fmt.Sprintf(format, args...)})
}

func (f *File) place(line int) string {
	if line == 0 {
		return f.Name
	}
	return fmt.Sprintf("%s:%d", f.Name, line)
}

type warning struct {
	kind, text string
	repeats    int
}

func (w warning) String() string {
	if w.repeats == 0 {
		return w.text
	}
	return fmt.Sprintf("%s (and %d more like it)", w.text, w.repeats)
}

// Quote makes a piece of a file safe and short enough for a message.
func Quote[T string | []byte](text T) string {
	const longest = 80
	if len(text) > longest {
		return fmt.Sprintf("%q...", string(text[:longest]))
	}
	return fmt.Sprintf("%q", string(text))
}
