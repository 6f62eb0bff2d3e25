package input

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
)

// Loader opens the files of one model, and remembers them and their warnings.
type Loader struct {
	fsys     fs.FS
	sources  []string
	opened   map[string]bool
	warnings []warning
	images   map[string]image.Image
	pixels   int                          // of all images so far
	folders  map[string]map[string]string // folder, then lower-case name, to real name
}

// NewLoader reads from fsys, or from the disk if it is nil.
func NewLoader(fsys fs.FS) *Loader {
	if fsys == nil {
		fsys = disk{}
	}
	return &Loader{
		fsys:    fsys,
		opened:  map[string]bool{},
		images:  map[string]image.Image{},
		folders: map[string]map[string]string{},
	}
}

// Sources lists the files opened so far, in order.
func (l *Loader) Sources() []string { return l.sources }

// Warnings returns one line for each kind of warning so far.
func (l *Loader) Warnings() []string {
	var lines []string
	for _, w := range l.warnings {
		lines = append(lines, w.String())
	}
	return lines
}

// Open reads a whole file.
func (l *Loader) Open(name string) (*File, error) {
	name = l.clean(name)
	data, err := l.readAll(name)
	if err != nil {
		if inner, ok := errors.AsType[*fs.PathError](err); ok {
			err = inner.Err
		}
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if !l.opened[name] {
		l.opened[name] = true
		l.sources = append(l.sources, name)
	}
	return &File{Name: name, Data: data, loader: l}, nil
}

// List returns the entries of a folder.
func (l *Loader) List(folder string) ([]fs.DirEntry, error) {
	return fs.ReadDir(l.fsys, l.clean(folder))
}

func (l *Loader) clean(name string) string {
	if l.fsys == (disk{}) {
		return name // ".." after a symbolic link is for the system to resolve
	}
	return path.Clean(filepath.ToSlash(name))
}

func (l *Loader) readAll(name string) ([]byte, error) {
	// Look before opening: opening a named pipe would wait for its writer.
	info, err := fs.Stat(l.fsys, name)
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, errors.New("this is a folder, not a file")
	case !info.Mode().IsRegular():
		return nil, errors.New("this is not a regular file")
	case info.Size() > MaxFileSize:
		return nil, fmt.Errorf("%d bytes are over the limit of 2 GiB a file", info.Size())
	}
	file, err := l.fsys.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	data := make([]byte, info.Size(), info.Size()+1) // room to end the last line
	if _, err := io.ReadFull(file, data); err != nil {
		return nil, err
	}
	if bytes.HasPrefix(data, []byte("version https://git-lfs")) {
		return nil, errors.New("this is a Git LFS pointer, not the file itself: run git lfs pull")
	}
	return data, nil
}

// disk takes any path of the operating system, which os.DirFS does not.
type disk struct{}

func (disk) Open(name string) (fs.File, error)          { return os.Open(name) }
func (disk) Stat(name string) (fs.FileInfo, error)      { return os.Stat(name) }
func (disk) ReadDir(name string) ([]fs.DirEntry, error) { return os.ReadDir(name) }
