package demo

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/fsnotify/fsnotify"
)

// watcher notices when a scene's files change. It watches their folders, because
// editors save by renaming a new file over the old one.
type watcher struct {
	viewer  *viewer
	folders *fsnotify.Watcher // nil where the system has none to give
	files   atomic.Pointer[[]string]

	writing sync.Mutex  // guards written
	written os.FileInfo // of the viewer's own last save
}

// newWatcher calls changed on the window's goroutine, until the viewer closes.
func newWatcher(v *viewer, changed func()) *watcher {
	w := &watcher{viewer: v}
	w.files.Store(new([]string))
	folders, err := fsnotify.NewWatcher()
	if err != nil {
		w.complain(err)
		return w
	}
	w.folders = folders
	v.goroutines.Go(func() { w.listen(changed) })
	return w
}

func (w *watcher) complain(err error) {
	w.viewer.tell(fmt.Sprintf("Changes on disk may not be noticed (%v). Use File > Reload from disk.", err))
}

func (w *watcher) listen(changed func()) {
	const quiet = 200 * time.Millisecond // a save is often several writes
	var settled <-chan time.Time
	touched := map[string]bool{}
	for {
		select {
		case event := <-w.folders.Events:
			if event.Has(fsnotify.Write|fsnotify.Create) && slices.Contains(*w.files.Load(), filepath.Clean(event.Name)) {
				settled, touched[event.Name] = time.After(quiet), true
			}
		case err := <-w.folders.Errors:
			w.viewer.post(func() { w.complain(err) })
		case <-settled:
			if slices.ContainsFunc(slices.Collect(maps.Keys(touched)), w.isForeign) {
				w.viewer.post(changed)
			}
			clear(touched)
		case <-w.viewer.alive.Done():
			_ = w.folders.Close() // nothing is left to tell
			return
		}
	}
}

// excuse writes a file without that counting as a change.
func (w *watcher) excuse(path string, write func() error) error {
	w.writing.Lock()
	defer w.writing.Unlock()
	err := write()
	if err == nil {
		w.written, err = os.Stat(path)
	}
	return err
}

func (w *watcher) isForeign(path string) bool {
	w.writing.Lock()
	defer w.writing.Unlock()
	now, err := os.Stat(path)
	return err != nil || !os.SameFile(now, w.written) || !now.ModTime().Equal(w.written.ModTime())
}

// watch replaces the files that matter.
func (w *watcher) watch(files []string) {
	if w.folders == nil || w.viewer.alive.Err() != nil {
		return
	}
	var paths, folders []string
	for _, file := range files {
		if target, err := filepath.EvalSymlinks(file); err == nil {
			file = target
		}
		if path, err := filepath.Abs(file); err == nil {
			paths, folders = append(paths, path), append(folders, filepath.Dir(path))
		}
	}
	w.files.Store(&paths)
	for _, old := range w.folders.WatchList() {
		if !slices.Contains(folders, old) {
			_ = w.folders.Remove(old) // it may be gone already
		}
	}
	for _, folder := range folders {
		if err := w.folders.Add(folder); err != nil {
			w.complain(err)
		}
	}
}
