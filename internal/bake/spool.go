package bake

import (
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"

	"github.com/drape/drape/internal/atomicfile"
)

// spool gathers the frames of an animated file, which can be made only at the end.
type spool struct {
	file *os.File
	spoolMark
}

// spoolMark says what a spool held at a checkpoint.
type spoolMark struct {
	Size int64  `json:"size"`
	CRC  uint32 `json:"crc"`
}

func spoolStem(output string) string { return output + ".frames" }

func spoolPath(output string) string { return atomicfile.Partial(spoolStem(output)) }

func createSpool(output string) (*spool, error) {
	file, err := atomicfile.Create(spoolStem(output))
	if err != nil {
		return nil, err
	}
	return &spool{file: file}, nil
}

// openSpool cuts off whatever came after the mark.
func openSpool(output string, mark spoolMark) (*spool, error) {
	file, err := os.OpenFile(spoolPath(output), os.O_RDWR, 0)
	if err != nil {
		return nil, atomicfile.Explain(output, err)
	}
	if err := file.Truncate(mark.Size); err != nil {
		return nil, atomicfile.Explain(output, errors.Join(err, file.Close()))
	}
	return &spool{file, mark}, nil
}

func verifySpool(output string, mark spoolMark) error {
	file, err := os.Open(spoolPath(output))
	if err != nil {
		return fmt.Errorf("%s: %w", spoolPath(output), errors.Unwrap(err))
	}
	defer func() { _ = file.Close() }() // it was only read
	sum := crc32.NewIEEE()
	if _, err := io.CopyN(sum, file, mark.Size); err != nil || sum.Sum32() != mark.CRC {
		return fmt.Errorf("%s, which holds the frames so far, is damaged", spoolPath(output))
	}
	return nil
}

func (s *spool) Write(data []byte) (int, error) {
	n, err := s.file.WriteAt(data, s.Size)
	s.Size, s.CRC = s.Size+int64(n), crc32.Update(s.CRC, crc32.IEEETable, data[:n])
	return n, err
}
