package atomicfile

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"testing"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantText(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("%s holds %q, want %q: %v", path, got, want, err)
	}
}

func TestFailureLeavesTheOldFileAndNothingElse(t *testing.T) {
	t.Chdir(t.TempDir())
	check(t, WriteBytes("new/a", []byte("old")))
	check(t, Probe("new/a"))
	broken := errors.New("broken")
	err := Write("new/a", func(w io.Writer) error {
		_, err := w.Write(make([]byte, 1<<20))
		return errors.Join(err, broken)
	})
	if entries, _ := os.ReadDir("new"); !errors.Is(err, broken) || len(entries) != 1 {
		t.Errorf("got %v, and the files %v", err, entries)
	}
	wantText(t, "new/a", "old")
}

func TestLinksAndDescriptorsAreWrittenThrough(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("it needs /dev/fd")
	}
	t.Chdir(t.TempDir())
	check(t, WriteBytes("a", []byte("old")))
	check(t, os.Symlink("a", "link"))
	check(t, WriteBytes("link", []byte("new")))
	wantText(t, "a", "new")

	log, err := os.OpenFile("a", os.O_WRONLY|os.O_APPEND, 0)
	check(t, err)
	check(t, WriteBytes(fmt.Sprintf("/dev/fd/%d", log.Fd()), []byte(", more")))
	_, err = log.WriteString(", last")
	check(t, errors.Join(err, log.Close()))
	wantText(t, "a", "new, more, last")
}
