package input

import (
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Find returns the path of a file that f names. The name may have been written
// on another computer: backslashes and the wrong letter case are forgiven, and
// a path that leads nowhere is tried again without its leading folders.
func (f *File) Find(name string) (string, bool) {
	l := f.loader
	folder, _ := path.Split(filepath.ToSlash(f.Name))
	name = strings.ReplaceAll(strings.Trim(name, `"`), `\`, "/")
	if filepath.IsAbs(name) && l.isFile(name) {
		return name, true
	}
	parts := strings.FieldsFunc(name, func(r rune) bool { return r == '/' })
	if len(parts) == 0 || len(parts) > MaxDepth {
		return "", false
	}
	for first := range parts {
		if found, ok := l.descend(folder, parts[first:]); ok {
			return found, true
		}
	}
	return l.descend(folder, []string{"textures", parts[len(parts)-1]})
}

// Sibling finds and reads a file that f names.
func (f *File) Sibling(name string) (*File, error) {
	found, ok := f.Find(name)
	if !ok {
		return nil, fmt.Errorf("%s: %w", Quote(name), fs.ErrNotExist)
	}
	return f.loader.Open(found)
}

// descend follows the parts of a path from a folder that is empty or ends in a slash.
func (l *Loader) descend(folder string, parts []string) (string, bool) {
	for _, part := range parts {
		if part == "." {
			continue
		}
		if _, err := fs.Stat(l.fsys, l.clean(folder+part)); err != nil {
			part = l.spellings(folder)[fold(part)]
			if part == "" {
				return "", false
			}
		}
		folder += part + "/"
	}
	name := l.clean(strings.TrimSuffix(folder, "/"))
	return name, l.isFile(name)
}

func (l *Loader) isFile(name string) bool {
	info, err := fs.Stat(l.fsys, name)
	return err == nil && info.Mode().IsRegular()
}

func (l *Loader) spellings(folder string) map[string]string {
	names, ok := l.folders[folder]
	if !ok {
		names = map[string]string{}
		entries, _ := l.List(folder + ".") // a folder that cannot be listed offers no other spelling
		for _, entry := range entries {
			names[fold(entry.Name())] = entry.Name()
		}
		l.folders[folder] = names
	}
	return names
}

// fold hides the differences that Windows and macOS ignore in a name.
func fold(name string) string { return strings.ToLower(norm.NFC.String(name)) }
