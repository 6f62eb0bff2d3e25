package state

import (
	"bytes"
	"encoding/binary"
	"errors"
	"unsafe"
)

// ErrMismatch says that saved data does not fit the world that is to take it.
var ErrMismatch = errors.New("the saved state is damaged, or is from a world with other bodies")

// Codec writes fixed-size values to a buffer, or reads them from it, little end first.
type Codec struct {
	Buffer  *bytes.Buffer
	Reading bool
	Err     error
}

// Value carries one value.
func Value[T any](c *Codec, v *T) {
	switch {
	case c.Err != nil:
	case !c.Reading:
		c.Err = binary.Write(c.Buffer, binary.LittleEndian, v)
	case binary.Read(c.Buffer, binary.LittleEndian, v) != nil:
		c.Err = ErrMismatch
	}
}

// List carries a slice.
func List[T any](c *Codec, values *[]T) {
	count := uint32(len(*values))
	Value(c, &count)
	if c.Reading && c.Err == nil {
		if uint64(count)*uint64(binary.Size(new(T))) > uint64(c.Buffer.Len()) {
			c.Err = ErrMismatch
			return
		}
		*values = make([]T, count)
	}
	if len(*values) == 0 || c.Err != nil {
		return
	}
	// The viewer saves every frame, and reflection would cost as much as the physics.
	size := unsafe.Sizeof((*values)[0])
	if binary.NativeEndian.Uint16([]byte{1, 0}) != 1 || binary.Size(new(T)) != int(size) {
		for i := range *values {
			Value(c, &(*values)[i])
		}
	} else if raw := unsafe.Slice((*byte)(unsafe.Pointer(&(*values)[0])), size*uintptr(count)); c.Reading {
		copy(raw, c.Buffer.Next(len(raw)))
	} else {
		c.Buffer.Write(raw)
	}
}
