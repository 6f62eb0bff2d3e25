package bake

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
)

// A checkpoint file is, in little-endian order: the magic, a uint32 version, a
// uint32 length, that many bytes of JSON, the world's own state, and the SHA-256
// of all that came before.
const (
	checkpointMagic   = "DRAPECKP"
	checkpointVersion = 1
	checkpointPrefix  = len(checkpointMagic) + 8
)

type checkpoint struct {
	Scene   string `json:"scene"`   // a hash of the scene and its files
	Outputs string `json:"outputs"` // a hash of what is written, and how
	Tally   tally  `json:"tally"`
	state   []byte
}

func (c *checkpoint) encode() ([]byte, error) {
	header, err := json.Marshal(c)
	if err != nil {
		return nil, err
	}
	data := binary.LittleEndian.AppendUint32([]byte(checkpointMagic), checkpointVersion)
	data = binary.LittleEndian.AppendUint32(data, uint32(len(header)))
	data = append(append(data, header...), c.state...)
	sum := sha256.Sum256(data)
	return append(data, sum[:]...), nil
}

func decodeCheckpoint(data []byte) (*checkpoint, error) {
	damaged := errors.New("the checkpoint is damaged")
	if len(data) < checkpointPrefix+sha256.Size || !bytes.HasPrefix(data, []byte(checkpointMagic)) {
		return nil, fmt.Errorf("%w, or is not one", damaged)
	}
	body := data[:len(data)-sha256.Size]
	if sum := sha256.Sum256(body); !bytes.Equal(sum[:], data[len(body):]) {
		return nil, fmt.Errorf("%w: its checksum is wrong", damaged)
	}
	if version := binary.LittleEndian.Uint32(data[len(checkpointMagic):]); version != checkpointVersion {
		return nil, fmt.Errorf("the checkpoint has version %d, and this Drape reads version %d", version, checkpointVersion)
	}
	length, rest := binary.LittleEndian.Uint32(data[checkpointPrefix-4:]), body[checkpointPrefix:]
	if uint64(length) > uint64(len(rest)) {
		return nil, damaged
	}
	c := &checkpoint{state: rest[length:]}
	if err := json.Unmarshal(rest[:length], c); err != nil || c.Tally.Frame < 0 {
		return nil, damaged
	}
	return c, nil
}
