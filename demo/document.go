package demo

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/drape/drape/gui"
	"github.com/drape/drape/internal/bake"
	"github.com/drape/drape/scene"
)

// ownFile returns the TOML file that a scene was opened from, if it was.
func ownFile(s *scene.Scene) string {
	if len(s.Files) > 0 && strings.EqualFold(filepath.Ext(s.Files[0]), ".toml") {
		return s.Files[0]
	}
	return ""
}

// files returns those that the scene would be read from now, which is another one once it is saved under a new name.
func (s *session) files() []string {
	built := s.run.Scene
	files := slices.DeleteFunc(slices.Clone(built.Files), func(file string) bool { return file == ownFile(built) })
	if path := s.model.Status.Path; path != "" {
		files = append(files, path)
	}
	return files
}

// wouldLose asks before a command that drops work, and reports whether it did.
func (s *session) wouldLose(c gui.Command) bool {
	if c.Sure {
		return false
	}
	var stakes []string
	if s.unsaved() {
		stakes = append(stakes, s.model.Status.Name+" has changes that are not saved.")
	}
	if c.Kind == gui.Quit && s.model.Status.Exporting {
		stakes = append(stakes, "A bake is still running, and quitting stops it.")
	}
	if len(stakes) > 0 {
		// Saving before a reload would overwrite the very file that is to be read.
		s.model.Question = &gui.Question{Text: strings.Join(stakes, " "), Unsaved: s.unsaved() && c.Kind != gui.Reload, Command: c}
		s.stir()
	}
	return len(stakes) > 0
}

// changedOnDisk reads the scene again, unless that would lose edits.
func (s *session) changedOnDisk() {
	if s.unsaved() {
		s.model.Tell(gui.Notice{Text: "A file of this scene has changed on disk. File > Reload from disk reads it, and drops your edits."})
		s.stir()
		return
	}
	s.reload()
}

func (s *session) save(c gui.Command) {
	s.soon(func() {
		draft, built := s.snapshot().draft, s.run.Scene
		path, err := filepath.Abs(c.Text)
		if !sameFile(path, ownFile(built)) {
			err = errors.Join(err, bake.GuardInputs(built, path))
		}
		if s.fail(err) {
			return
		}
		s.start(task{
			busy: "Saving",
			work: func(context.Context) error {
				s.saving.Lock()
				defer s.saving.Unlock()
				return s.watcher.excuse(path, func() error { return draft.Save(path) })
			},
			done: func() {
				status := &s.model.Status
				status.Path, status.Name = path, strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
				s.past.markSaved(draft)
				s.watcher.watch(s.files())
				s.tell("Saved " + path)
				if c.Then != nil {
					s.do(*c.Then)
				}
			},
		})
	})
}

func sameFile(a, b string) bool {
	first, err := os.Stat(a)
	second, otherErr := os.Stat(b)
	return err == nil && otherErr == nil && os.SameFile(first, second)
}

// describeDocument keeps the title and the menus true.
func (s *session) describeDocument() {
	if s.run == nil {
		return
	}
	status, edited := &s.model.Status, s.edited()
	status.Unsaved = s.past.changed || edited
	status.CanUndo, status.CanRedo = s.past.at > 0 || edited, s.past.at+1 < len(s.past.list) && !edited
	title := status.Name + " - Drape"
	if status.Unsaved {
		title = "*" + title
	}
	if title != s.title {
		s.title = title
		s.window.SetTitle(title)
	}
}
