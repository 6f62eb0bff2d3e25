package atomicfile

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"
)

// Batch replaces files that belong together. None changes until all are on the disk.
type Batch struct {
	staged     []string
	dependents []string
}

// Write stages a file, unless the batch has it already. A stream is written at once.
func (b *Batch) Write(path string, fill func(io.Writer) error) error {
	if IsStream(path) {
		return Explain(path, writeInPlace(path, fill))
	}
	path = throughLink(path)
	if slices.Contains(b.staged, path) {
		return nil
	}
	file, err := Create(path)
	if err != nil {
		return err
	}
	b.staged = append(b.staged, path)
	return Explain(path, fillAndClose(file, fill, file.Sync))
}

// WriteDependent stages a file that is right only beside those staged before it.
// Its old version goes first, so a kill may leave it absent, but never mismatched.
func (b *Batch) WriteDependent(path string, fill func(io.Writer) error) error {
	if !IsStream(path) {
		b.dependents = append(b.dependents, throughLink(path))
	}
	return b.Write(path, fill)
}

// Commit puts the files in place, in the order in which they were staged.
func (b *Batch) Commit() error {
	for _, path := range b.dependents {
		if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return Explain(path, err)
		}
	}
	for ; len(b.staged) > 0; b.staged = b.staged[1:] {
		if err := Commit(b.staged[0]); err != nil {
			return err
		}
	}
	return nil
}

// Discard removes whatever was staged and not committed.
func (b *Batch) Discard() {
	for _, path := range b.staged {
		_ = os.Remove(Partial(path)) // a leftover is replaced by the next run
	}
}
