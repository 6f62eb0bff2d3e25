package atomicfile

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// ErrLocked means that another process, or another [Locks], holds a file.
var ErrLocked = errors.New("another bake is writing it")

// Locks are the files that one writer has to itself. The system frees them if it is killed.
type Locks struct {
	held map[string]*flock.Flock
}

// Take locks a file, which need not exist, through a hidden one beside it.
func (l *Locks) Take(path string) error {
	if IsStream(path) {
		return nil
	}
	target, err := filepath.Abs(throughLink(path))
	if err != nil || l.held[target] != nil {
		return Explain(path, err)
	}
	if err := os.MkdirAll(filepath.Dir(target), 0o777); err != nil {
		return Explain(path, err)
	}
	lock := flock.New(hidden(target, ".lock"), flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o666))
	taken, err := lock.TryLock()
	if err != nil {
		return Explain(path, err)
	}
	if !taken || !isInPlace(lock) {
		return Explain(path, errors.Join(ErrLocked, lock.Unlock()))
	}
	if l.held == nil {
		l.held = map[string]*flock.Flock{}
	}
	l.held[target] = lock
	return nil
}

// isInPlace is false if the last holder removed the file between its opening and its locking.
func isInPlace(lock *flock.Flock) bool {
	locked, _ := lock.Stat()
	named, _ := os.Stat(lock.Path())
	return os.SameFile(locked, named) // false if either is nil
}

// Release frees every file. A lock's file that cannot be removed does no harm.
func (l *Locks) Release() {
	for _, lock := range l.held {
		err := os.Remove(lock.Path())
		_ = lock.Unlock()
		if err != nil {
			_ = os.Remove(lock.Path()) // Windows removes no open file
		}
	}
	l.held = nil
}
