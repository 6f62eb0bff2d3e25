package physic

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"unsafe"

	"github.com/drape/drape/internal/vec"
	"github.com/drape/drape/physic/internal/contact"
)

// stateVersion is the layout that [savedWorld.transcribe] lists. A change to it,
// or to the structs that it names, needs a new version and a reader for the old.
const stateVersion = 1

var errOtherWorld = errors.New("the saved state is damaged, or is from a world with other bodies")

// savedWorld is everything that later frames depend on, besides the bodies' own fields.
type savedWorld struct {
	header struct {
		Version, Frame, Substeps uint32
		Time                     float64
		Prepared                 bool
	}
	rigids  []byte
	bodies  []savedBody
	islands []savedIsland
}

// savedBody is in the order of the mesh, so that it does not depend on the solver's.
type savedBody struct {
	vertices []savedVertex
	ruined   bool
}

type savedVertex struct{ X, V, Fine [3]float32 }

type savedIsland struct {
	header struct {
		Origin vec.V
		Pacing pacing
		// Layout tells whether the rest is numbered as this build numbers things. If not, contacts are found afresh.
		Layout uint64
	}
	colliders []vec.Packed
	memory    contact.Memory
}

func (s *savedWorld) transcribe(c *codec) {
	value(c, &s.header)
	if c.err == nil && s.header.Version != stateVersion {
		c.err = fmt.Errorf("the saved state has version %d; this build reads version %d", s.header.Version, stateVersion)
	}
	list(c, &s.rigids)
	for i := range s.bodies {
		list(c, &s.bodies[i].vertices)
		value(c, &s.bodies[i].ruined)
	}
	for i := range s.islands {
		is := &s.islands[i]
		value(c, &is.header)
		list(c, &is.colliders)
		list(c, &is.memory.Near)
		list(c, &is.memory.Touches)
		list(c, &is.memory.Crossings)
		list(c, &is.memory.Suspects)
		value(c, &is.memory.Tangled)
		value(c, &is.memory.Unsure)
	}
}

// codec writes fixed-size values to a buffer, or reads them from it, little end first.
type codec struct {
	buffer  *bytes.Buffer
	reading bool
	err     error
}

func value[T any](c *codec, v *T) {
	switch {
	case c.err != nil:
	case !c.reading:
		c.err = binary.Write(c.buffer, binary.LittleEndian, v)
	case binary.Read(c.buffer, binary.LittleEndian, v) != nil:
		c.err = errOtherWorld
	}
}

func list[T any](c *codec, values *[]T) {
	count := uint32(len(*values))
	value(c, &count)
	if c.reading && c.err == nil {
		if uint64(count)*uint64(binary.Size(new(T))) > uint64(c.buffer.Len()) {
			c.err = errOtherWorld
			return
		}
		*values = make([]T, count)
	}
	if len(*values) == 0 || c.err != nil {
		return
	}
	// The viewer saves every frame, and reflection would cost as much as the physics.
	size := unsafe.Sizeof((*values)[0])
	if binary.NativeEndian.Uint16([]byte{1, 0}) != 1 || binary.Size(new(T)) != int(size) {
		for i := range *values {
			value(c, &(*values)[i])
		}
	} else if raw := unsafe.Slice((*byte)(unsafe.Pointer(&(*values)[0])), size*uintptr(count)); c.reading {
		copy(raw, c.buffer.Next(len(raw)))
	} else {
		c.buffer.Write(raw)
	}
}

// MarshalBinary saves everything that later frames depend on.
func (w *World) MarshalBinary() ([]byte, error) {
	if w.regroup {
		if err := w.sync(); err != nil {
			return nil, err
		}
	}
	var s savedWorld
	s.header.Version, s.header.Time, s.header.Prepared = stateVersion, w.stats.Time, w.prepared
	s.header.Frame, s.header.Substeps = uint32(w.stats.Frame), uint32(w.stats.Substeps)
	s.rigids, _ = w.rigids.world.AppendBinary(nil)
	for _, d := range w.deformables {
		system, vertices := &d.island.system, make([]savedVertex, len(d.index))
		for i, vertex := range d.index {
			if at := d.body.First + int(vertex); vertex >= 0 {
				vertices[i] = savedVertex{system.X[at].V().Vec3(), system.V[at].V().Vec3(), system.Fine[at].V().Vec3()}
			}
		}
		s.bodies = append(s.bodies, savedBody{vertices, d.ruined})
	}
	for _, is := range w.islands {
		saved := savedIsland{colliders: is.contact.Start[len(is.system.X):], memory: is.contact.Memory}
		saved.header.Origin, saved.header.Pacing, saved.header.Layout = is.origin, is.pacing, is.contact.Layout()
		s.islands = append(s.islands, saved)
	}
	c := codec{buffer: new(bytes.Buffer)}
	s.transcribe(&c)
	return c.buffer.Bytes(), c.err
}

// UnmarshalBinary restores a saved state into a world built from the same
// bodies. After an error the world is as it was.
func (w *World) UnmarshalBinary(data []byte) error {
	if err := w.sync(); err != nil {
		return err
	}
	s := savedWorld{bodies: make([]savedBody, len(w.deformables)), islands: make([]savedIsland, len(w.islands))}
	c := codec{buffer: bytes.NewBuffer(data), reading: true}
	s.transcribe(&c)
	if c.err != nil {
		return c.err
	}
	if c.buffer.Len() > 0 || !s.fits(w) {
		return errOtherWorld
	}
	if err := w.rigids.world.UnmarshalBinary(s.rigids); err != nil {
		return err
	}
	w.stats.Frame, w.stats.Substeps, w.stats.Time, w.prepared = int(s.header.Frame), int(s.header.Substeps), s.header.Time, s.header.Prepared
	for _, r := range w.rigids.bodies {
		if r.animation != nil {
			r.sample(w.stats.Time)
		}
	}
	for b, d := range w.deformables {
		system := &d.island.system
		d.ruined, d.surface.Self = s.bodies[b].ruined, d.self && !s.bodies[b].ruined
		for i, saved := range s.bodies[b].vertices {
			if at := d.body.First + int(d.index[i]); d.index[i] >= 0 {
				system.X[at], system.V[at], system.Fine[at] = vec.From(saved.X).Pack(), vec.From(saved.V).Pack(), vec.From(saved.Fine).Pack()
			}
		}
	}
	for i, is := range w.islands {
		is.restore(&s.islands[i])
	}
	return nil
}

func (s *savedWorld) fits(w *World) bool {
	sum := vec.V{X: s.header.Time}
	for b, d := range w.deformables {
		if len(s.bodies[b].vertices) != len(d.index) {
			return false
		}
		for _, v := range s.bodies[b].vertices {
			sum = sum.Add(vec.From(v.X)).Add(vec.From(v.V)).Add(vec.From(v.Fine))
		}
	}
	for _, is := range s.islands {
		sum = sum.Add(is.header.Origin).Add(vec.V{X: is.header.Pacing.Rate, Y: is.header.Pacing.Step, Z: is.header.Pacing.Load})
	}
	return sum.Finite()
}

func (is *island) restore(saved *savedIsland) {
	is.origin, is.pacing = saved.header.Origin, saved.header.Pacing
	colliders := is.contact.Start[copy(is.contact.Start, is.system.X):]
	if saved.header.Layout == is.contact.Layout() && len(saved.colliders) == len(colliders) {
		copy(colliders, saved.colliders)
		if is.contact.Restore(saved.memory) == nil {
			return
		}
	}
	is.jump()
}
