// Package atomicfile writes files that appear whole or not at all.
package atomicfile

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Partial returns the hidden name under which a file grows. It is always the
// same, so that the next run reuses what a killed one left behind.
func Partial(path string) string { return hidden(path, ".partial") }

func hidden(path, ending string) string {
	return filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+ending)
}

// Write makes the file's folder if needed, and replaces the file with what fill
// writes. After an error the old file is as it was.
func Write(path string, fill func(io.Writer) error) error {
	var batch Batch
	defer batch.Discard()
	if err := batch.Write(path, fill); err != nil {
		return err
	}
	return batch.Commit()
}

// WriteBytes is [Write] for data already in memory.
func WriteBytes(path string, data []byte) error {
	return Write(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// Create makes the file's folder if needed, and opens an empty partial file.
func Create(path string) (*os.File, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return nil, Explain(path, err)
	}
	_ = os.Remove(Partial(path)) // if it cannot be removed, creating it says why
	file, err := os.OpenFile(Partial(path), os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o666)
	return file, Explain(path, err)
}

// Commit puts a closed partial file in its place.
func Commit(path string) error {
	err := os.Rename(Partial(path), path)
	if err != nil {
		_ = os.Remove(Partial(path))
	}
	return Explain(path, err)
}

// Probe finds out early whether a file could be written.
func Probe(path string) error {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return Explain(path, errors.New("it is a folder"))
	}
	if IsStream(path) {
		return nil
	}
	path = throughLink(path)
	file, err := os.Open(Partial(path))
	if err == nil {
		return file.Close() // an earlier run wrote here, and may be resumed
	}
	file, err = Create(path)
	if err != nil {
		return err
	}
	_, err = file.Write([]byte{0}) // a full disk still lets an empty file be made
	return Explain(path, errors.Join(err, file.Close(), os.Remove(file.Name())))
}

// IsStream reports whether a path is a device, a pipe or an open descriptor such
// as /dev/stdout, which must be written to and never replaced.
func IsStream(path string) bool {
	if folder := filepath.Dir(path); folder == "/dev" || folder == "/dev/fd" || folder == "/proc/self/fd" {
		return true // whatever they lead to
	}
	info, err := os.Stat(path)
	return err == nil && !info.Mode().IsRegular()
}

// throughLink keeps a symbolic link, by giving the file that it leads to.
func throughLink(path string) string {
	if info, err := os.Lstat(path); err == nil && info.Mode()&fs.ModeSymlink != 0 {
		if target, err := filepath.EvalSymlinks(path); err == nil {
			return target
		}
	}
	return path
}

// Explain words an error for the user, who never asked for a partial file.
func Explain(path string, err error) error {
	if err == nil {
		return nil
	}
	if onPath, ok := errors.AsType[*fs.PathError](err); ok {
		err = onPath.Err
	} else if onLink, ok := errors.AsType[*os.LinkError](err); ok {
		err = onLink.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}

func writeInPlace(path string, fill func(io.Writer) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	return fillAndClose(file, fill, func() error { return nil })
}

func fillAndClose(file *os.File, fill func(io.Writer) error, sync func() error) error {
	buffer := bufio.NewWriterSize(file, 1<<16)
	err := fill(buffer)
	if err == nil {
		err = buffer.Flush()
	}
	if err == nil {
		err = sync()
	}
	return errors.Join(err, file.Close())
}
