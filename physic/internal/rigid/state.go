package rigid

import (
	"encoding/binary"
	"errors"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/drape/drape/internal/vec"
)

var errBadState = errors.New("the saved rigid bodies are damaged, or are from another scene")

// AppendBinary appends all that later steps depend on, apart from shapes,
// masses, materials and the world's settings. The error is always nil.
func (w *World) AppendBinary(data []byte) ([]byte, error) {
	c := codec{data: data}
	w.transcribe(&c)
	return c.data, nil
}

// UnmarshalBinary restores what [World.AppendBinary] saved, into a world with
// the same bodies in the same order. After an error the world is as it was.
func (w *World) UnmarshalBinary(data []byte) error {
	backup := codec{data: w.backup[:0]}
	w.transcribe(&backup)
	w.backup = backup.data

	c := codec{data: data, reading: true}
	w.transcribe(&c)
	if c.failed || len(c.data) > 0 {
		w.transcribe(&codec{data: w.backup, reading: true})
		return errBadState
	}
	return nil
}

// transcribe lists the state once, for both saving and restoring.
func (w *World) transcribe(c *codec) {
	c.expect(len(w.bodies))
	for _, b := range w.bodies {
		b.transcribe(c)
	}
	resize(c, &w.contacts)
	for i := range w.contacts {
		k := &w.contacts[i]
		c.vecs(&k.onA, &k.onB, &k.normal, &k.flow, &k.grip)
		c.numbers(&k.load)
	}
	resize(c, &w.pairs)
	for i := range w.pairs {
		p := &w.pairs[i]
		c.index(&p.a, len(w.bodies)-1)
		c.index(&p.b, len(w.bodies)-1)
		c.index(&p.first, len(w.contacts))
		c.index(&p.count, len(w.contacts)-int(p.first))
		c.vecs(&p.relative.rotation.X, &p.relative.rotation.Y, &p.relative.rotation.Z, &p.relative.origin)
		c.numbers(&p.margin)
	}
}

func (b *Body) transcribe(c *codec) {
	c.expect(int(b.shape.kind))
	for _, v := range [...]*mgl64.Vec3{&b.Center, &b.Rotation.V, &b.Velocity, &b.Spin, &b.Force, &b.Torque} {
		c.numbers(&v[0], &v[1], &v[2])
	}
	c.numbers(&b.Rotation.W)
	c.flag(&b.reshaped)
	if m := b.shape.mesh; m != nil {
		m.transcribe(c)
	}
	b.refresh()
}

// codec writes values to its data, or reads them from it. Each takes eight bytes.
type codec struct {
	data            []byte
	reading, failed bool
}

func (c *codec) numbers(values ...*float64) {
	for _, v := range values {
		switch {
		case !c.reading:
			c.data = binary.LittleEndian.AppendUint64(c.data, math.Float64bits(*v))
		case len(c.data) < 8:
			c.failed = true
		default:
			*v, c.data = math.Float64frombits(binary.LittleEndian.Uint64(c.data)), c.data[8:]
		}
	}
}

func (c *codec) vecs(values ...*vec.V) {
	for _, v := range values {
		c.numbers(&v.X, &v.Y, &v.Z)
	}
}

func (c *codec) points(values []mgl32.Vec3) {
	for i, p := range values {
		wide := vec.From(p)
		c.vecs(&wide)
		values[i] = wide.Vec3()
	}
}

// index carries a whole number from 0 to a limit.
func (c *codec) index(value *int32, limit int) {
	number := float64(*value)
	c.numbers(&number)
	if !(number >= 0 && number <= float64(limit)) {
		c.failed, number = true, 0
	}
	*value = int32(number)
}

func (c *codec) flag(value *bool) {
	var number int32
	if *value {
		number = 1
	}
	c.index(&number, 1)
	*value = number == 1
}

// expect carries a number that must be the same in both worlds.
func (c *codec) expect(value int) {
	number := float64(value)
	c.numbers(&number)
	c.failed = c.failed || number != float64(value)
}

// resize carries a slice's length, which cannot be more than the data could fill.
func resize[T contact | pair](c *codec, list *[]T) {
	length, limit := int32(len(*list)), len(*list)
	if c.reading {
		limit = len(c.data) / 128
	}
	c.index(&length, limit)
	if int(length) > cap(*list) {
		*list = make([]T, length)
	}
	*list = (*list)[:length]
}
