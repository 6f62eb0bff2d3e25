package sweep

import (
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"time"

	"github.com/drape/drape/internal/atomicfile"
)

// Sweep is a plan, and what has been done of it.
type Sweep struct {
	// Observe, if set, hears of each new result: the case's name and its status.
	Observe func(name, status string)

	plan        *Plan
	fingerprint string
	folder      string // beside the table: the journal, checkpoints, and what Slurm needs
	lock        *os.File
	journal     *journal
	results     []span // for each case
	tally       Tally

	tableBehind bool
	tableDue    time.Time
}

// Tally counts the cases.
type Tally struct{ Cases, OK, Failed int }

// Done returns how many have a row.
func (t Tally) Done() int { return t.OK + t.Failed }

// New checks a plan, and writes nothing. Its errors mean bad input.
func New(plan *Plan) (*Sweep, error) {
	if atomicfile.IsStream(plan.Table) {
		return nil, fmt.Errorf("%s: the table must be an ordinary file", plan.Table)
	}
	scene, err := plan.check()
	if err != nil {
		return nil, err
	}
	return &Sweep{
		plan: plan, fingerprint: plan.fingerprint(scene), folder: plan.Table + ".sweep",
		results: make([]span, plan.Cases.Len()), tally: Tally{Cases: plan.Cases.Len()},
	}, nil
}

// Open takes over the results of an earlier run that still hold, and writes the table. Close the sweep afterwards.
func (s *Sweep) Open() (err error) {
	if err := os.MkdirAll(s.folder, 0o777); err != nil {
		return atomicfile.Explain(s.plan.Table, err)
	}
	s.lock, err = os.OpenFile(filepath.Join(s.folder, "lock"), os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return atomicfile.Explain(s.plan.Table, err)
	}
	if isLocked(s.lock) {
		return fmt.Errorf("%s: another sweep is writing this table", s.plan.Table)
	}
	if err := s.renewJournal(); err != nil {
		return err
	}
	return s.writeTable()
}

// renewJournal drops the results that no longer hold, before new bakes write over their files.
func (s *Sweep) renewJournal() (err error) {
	path := filepath.Join(s.folder, "journal")
	fresh, err := atomicfile.Create(path)
	if err != nil {
		return err
	}
	s.journal = &journal{file: fresh}
	if _, absent := os.Stat(s.plan.Table); !errors.Is(absent, fs.ErrNotExist) { // removing the table starts the sweep again
		_, err = scanJournal(path, 0, s.inherit)
	}
	if err := errors.Join(err, fresh.Sync(), fresh.Close()); err != nil {
		return err
	}
	if err := atomicfile.Commit(path); err != nil {
		return err
	}
	s.journal, err = openJournal(path)
	return err
}

func (s *Sweep) inherit(r *result) error {
	if r.Status == statusOK && !s.plan.hasOutputs(r.Case) || r.Status != statusOK && (s.plan.Retry || r.Limits != s.plan.Runner.limits()) {
		return nil
	}
	return s.record(r)
}

// record keeps a result, unless its case has one, or has changed since.
func (s *Sweep) record(r *result) (err error) {
	i, found := s.plan.Cases.find(r.Case)
	if !found || s.results[i].length > 0 || s.job(i).Key != r.Key {
		return nil
	}
	at, err := s.journal.add(r)
	if err != nil {
		return err
	}
	s.results[i], s.tableBehind = at, true
	if r.Status == statusOK {
		s.tally.OK++
	} else {
		s.tally.Failed++
	}
	if s.Observe != nil {
		s.Observe(r.Case, r.Status)
	}
	return nil
}

// Tally returns the counts so far.
func (s *Sweep) Tally() Tally { return s.tally }

// pending yields the cases that have no result.
func (s *Sweep) pending() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := range s.results {
			if s.results[i].length == 0 && !yield(i) {
				return
			}
		}
	}
}

// Close brings the table up to date. Once every case is ok, no checkpoint is of use.
func (s *Sweep) Close() error {
	var err error
	if s.journal != nil && s.tableBehind {
		err = s.writeTable()
	}
	if s.tally.OK == s.tally.Cases {
		err = errors.Join(err, s.remove(".checkpoint", ".partial"))
	}
	if s.journal != nil {
		_ = s.journal.file.Close() // the table's writer synced it
	}
	_ = s.lock.Close() // it holds nothing
	return err
}

// remove deletes the files of the sweep's folder that have these extensions, in that order.
func (s *Sweep) remove(extensions ...string) error {
	entries, err := os.ReadDir(s.folder)
	for _, extension := range extensions {
		for _, entry := range entries {
			if filepath.Ext(entry.Name()) == extension {
				err = errors.Join(err, os.Remove(filepath.Join(s.folder, entry.Name())))
			}
		}
	}
	return err
}
