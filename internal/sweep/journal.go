package sweep

import (
	"bufio"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"

	"github.com/drape/drape/internal/atomicfile"
)

// journal is a file of results, one a line, with one writer.
type journal struct {
	file *os.File
	size int64
}

// span is where a result lies in a journal. An empty one means that the case has none.
type span struct {
	start  int64
	length int
}

// openJournal opens a journal for more results, making it if needed.
func openJournal(path string) (*journal, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return nil, atomicfile.Explain(path, err)
	}
	size, err := file.Seek(0, io.SeekEnd)
	return &journal{file, size}, err
}

// add starts with a line break, which ends whatever a killed writer left unfinished.
func (j *journal) add(r *result) (span, error) {
	line, err := json.Marshal(r)
	if err != nil {
		return span{}, err
	}
	at := span{j.size + 1, len(line)}
	written, err := j.file.Write(append(append([]byte{'\n'}, line...), '\n'))
	j.size += int64(written)
	return at, atomicfile.Explain(j.file.Name(), err)
}

func (j *journal) read(at span) (*result, error) {
	line := make([]byte, at.length)
	if _, err := j.file.ReadAt(line, at.start); err != nil {
		return nil, err
	}
	var r result
	return &r, json.Unmarshal(line, &r)
}

// scanJournal visits the whole results from an offset on, and returns the offset after them. The file may be absent.
func scanJournal(path string, from int64, visit func(*result) error) (int64, error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return from, nil
	} else if err != nil {
		return from, err
	}
	defer func() { _ = file.Close() }() // it was only read
	if _, err := file.Seek(from, io.SeekStart); err != nil {
		return from, err
	}
	for reader := bufio.NewReader(file); ; {
		line, err := reader.ReadBytes('\n')
		if errors.Is(err, io.EOF) {
			return from, nil
		} else if err != nil {
			return from, err
		}
		from += int64(len(line))
		var r result
		if json.Unmarshal(line, &r) != nil {
			continue
		}
		if err := visit(&r); err != nil {
			return from, err
		}
	}
}
