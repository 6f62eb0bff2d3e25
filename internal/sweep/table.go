package sweep

import (
	"encoding/csv"
	"encoding/json"
	"io"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/drape/drape/internal/atomicfile"
	"github.com/drape/drape/internal/bake"
)

const (
	// tableInterval is the least time between two writings of the table.
	tableInterval = 250 * time.Millisecond
	// tableCostRatio keeps the table to about 2% of a sweep's time, however long it grows.
	tableCostRatio = 50
)

func reportKeys() []string {
	var keys []string
	for field := range reflect.TypeFor[bake.Report]().Fields() {
		key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		keys = append(keys, key)
	}
	return keys
}

// refreshTable writes the table if it is behind, and enough time has passed.
func (s *Sweep) refreshTable() error {
	if !s.tableBehind || time.Now().Before(s.tableDue) {
		return nil
	}
	return s.writeTable()
}

func (s *Sweep) writeTable() error {
	began := time.Now()
	if err := s.journal.file.Sync(); err != nil { // the table must never know more than the journal
		return atomicfile.Explain(s.journal.file.Name(), err)
	}
	err := atomicfile.Write(s.plan.Table, s.writeRows)
	s.tableBehind, s.tableDue = false, time.Now().Add(max(tableInterval, tableCostRatio*time.Since(began)))
	return err
}

// writeRows writes the finished cases, in their own order.
func (s *Sweep) writeRows(to io.Writer) error {
	table, keys := csv.NewWriter(to), reportKeys()
	if err := table.Write(slices.Concat([]string{nameColumn, "status"}, s.plan.Cases.columns(), keys, []string{"warnings"})); err != nil {
		return err
	}
	for i, at := range s.results {
		if at.length == 0 {
			continue
		}
		r, err := s.journal.read(at)
		if err != nil {
			return err
		}
		cells := []string{guard(r.Case), r.Status}
		for _, cell := range s.plan.Cases.cells(i) {
			cells = append(cells, guard(cell.text))
		}
		for _, key := range keys {
			value := string(r.Report[key])
			_ = json.Unmarshal(r.Report[key], &value) // this unquotes a string, and leaves the rest
			cells = append(cells, value)
		}
		if err := table.Write(append(cells, guard(r.Warnings))); err != nil {
			return err
		}
	}
	table.Flush()
	return table.Error()
}
