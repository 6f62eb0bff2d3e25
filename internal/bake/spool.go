package bake

import (
	"errors"
	"io"
	"os"

	"github.com/drape/drape/internal/atomicfile"
)

// A spool gathers the frames of an animated file, which can be made only at the end.

func spoolStem(output string) string { return output + ".frames" }

func spoolPath(output string) string { return atomicfile.Partial(spoolStem(output)) }

// reopenSpool cuts off whatever came after the checkpoint.
func (o *output) reopenSpool() error {
	file, err := os.OpenFile(spoolPath(o.path), os.O_RDWR, 0)
	if err != nil {
		return atomicfile.Explain(o.path, err)
	}
	o.spool = file
	_, err = file.Seek(o.written.Size, io.SeekStart)
	return atomicfile.Explain(o.path, errors.Join(err, file.Truncate(o.written.Size), o.exporter.Resume(file)))
}

func (o *output) closeSpool() {
	if o.spool != nil {
		_ = o.spool.Close() // whatever mattered was synced
	}
}

func (o *output) discardSpool() {
	if o.spool != nil {
		o.closeSpool()
		_ = os.Remove(o.spool.Name()) // a leftover is replaced by the next run
		o.spool = nil
	}
}
