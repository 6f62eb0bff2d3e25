package bake

import (
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"os"
)

// mark sums what an output had written at a checkpoint: its spool, or its files end to end.
type mark struct {
	Size int64  `json:"size"`
	CRC  uint32 `json:"crc"`
}

func (m *mark) Write(data []byte) (int, error) {
	m.Size, m.CRC = m.Size+int64(len(data)), crc32.Update(m.CRC, crc32.IEEETable, data)
	return len(data), nil
}

// addFile sums a file, up to some bytes.
func (m *mark) addFile(path string, most int64) error {
	file, err := os.Open(path)
	if err != nil {
		return fmt.Errorf("%s: %w", path, errors.Unwrap(err))
	}
	defer func() { _ = file.Close() }() // it was only read
	size, err := io.Copy(m, io.LimitReader(file, most))
	if err == nil && size == 0 {
		return fmt.Errorf("%s is damaged: it is empty", path)
	}
	return err
}

// verify checks that what a checkpoint says was written is still there.
func (o *output) verify(frames, step int, want mark) error {
	switch {
	case o.exporter.Animated():
		err := o.written.addFile(spoolPath(o.path), want.Size)
		if err == nil && o.written != want {
			return fmt.Errorf("%s, which holds the frames so far, is damaged", spoolPath(o.path))
		}
		return err
	case o.numbered != nil:
		return o.verifySequence(frames, step, want)
	}
	return nil
}

func (o *output) verifySequence(frames, step int, want mark) error {
	for _, path := range o.companionPaths() {
		if err := o.written.addFile(path, math.MaxInt64); err != nil {
			return err
		}
	}
	for frame := 0; frame <= frames; frame += step {
		if err := o.written.addFile(o.pathAt(frame), math.MaxInt64); err != nil {
			return err
		}
	}
	if want.Size > 0 && o.written != want { // the first release kept no sum of a sequence
		return fmt.Errorf("a file of %s, up to frame %d, is damaged or has been changed", o.path, frames)
	}
	return nil
}
