package glb

import (
	"bytes"
	"fmt"
	"image/png"
	"io"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo/meshio/internal/output"
)

// maxRecords keeps an index into the square table of weights within 32 bits.
const maxRecords = 1 << 16

const (
	headerSize      = 12
	chunkHeaderSize = 8
	targetSize      = 2 * output.VertexSize // a position and a normal
)

type writer struct {
	recording *output.Recording
	palette   output.Palette
	surfaces  []*surface
	record    []mgl32.Vec3
	targets   int // for each surface that moves

	views     []view
	accessors []accessor // all but those of the targets, which follow them
	fixed     []meshAccessors
	images    []int // their views
	animation animationAccessors
}

// Check refuses a recording that cannot fit, supposing that every part moves.
func Check(parts []output.Part, records int) error {
	var size int64
	for _, part := range parts {
		size += int64(len(part.Mesh.Split().Vertices)) * targetSize * int64(records)
	}
	return checkSize(size, records)
}

func checkSize(size int64, records int) error {
	const advice = "use a larger frame step, or a point cache"
	if records > maxRecords {
		return fmt.Errorf("%d frames are over the limit of %d in a .glb: %s", records, maxRecords, advice)
	}
	if size > math.MaxUint32 {
		return fmt.Errorf("%d frames take %.1f GiB, over the limit of 4 GiB in a .glb: %s", records, float64(size)/(1<<30), advice)
	}
	return nil
}

// Write writes the parts, their materials and their recorded motion.
func Write(w *output.Writer, parts []output.Part, recording *output.Recording) error {
	g := &writer{recording: recording, palette: output.NewPalette(parts), record: make([]mgl32.Vec3, recording.Vertices)}
	if err := g.prepare(parts); err != nil {
		return err
	}
	measure := output.NewWriter(io.Discard)
	if err := g.writeJSON(measure); err != nil {
		return err
	}
	jsonSize := padded(measure.Len())
	total := headerSize + 2*chunkHeaderSize + jsonSize + g.binarySize()
	if err := checkSize(total, recording.Records); err != nil {
		return err
	}
	w.Text("glTF")
	w.Uint32(2)
	w.Uint32(uint32(total))
	w.Uint32(uint32(jsonSize))
	w.Text("JSON")
	if err := g.writeJSON(w); err != nil {
		return err
	}
	pad(w, ' ')
	w.Uint32(uint32(g.binarySize()))
	w.Text("BIN\x00")
	for _, v := range g.views {
		if err := v.write(w); err != nil {
			return err
		}
		pad(w, 0)
	}
	return nil
}

func (g *writer) prepare(parts []output.Part) error {
	if err := g.recording.Read(0, g.record); err != nil {
		return err
	}
	first := 0
	for i, part := range parts {
		if len(part.Mesh.Triangles) > 0 {
			g.surfaces = append(g.surfaces, newSurface(part, first, g.palette.First[i], g.record))
		}
		first += len(part.Positions)
	}
	if err := g.findMotion(); err != nil {
		return err
	}
	for _, s := range g.surfaces {
		g.fixed = append(g.fixed, g.addSurface(s))
	}
	for _, texture := range g.palette.Textures {
		var encoded bytes.Buffer
		if err := png.Encode(&encoded, texture); err != nil {
			return err
		}
		g.images = append(g.images, g.addView(int64(encoded.Len()), 0, func(w *output.Writer) { w.Bytes(encoded.Bytes()...) }))
	}
	if g.targets > 0 {
		g.addAnimation()
	}
	return nil
}

func (g *writer) findMotion() error {
	still := slices.Clone(g.surfaces)
	for record := 1; record < g.recording.Records && len(still) > 0; record++ {
		if err := g.recording.Read(record, g.record); err != nil {
			return err
		}
		still = slices.DeleteFunc(still, func(s *surface) bool {
			s.moves = slices.ContainsFunc(s.displacements(g.record), func(d mgl32.Vec3) bool { return d != mgl32.Vec3{} })
			return s.moves
		})
	}
	if len(still) < len(g.surfaces) {
		g.targets = g.recording.Records - 1
	}
	return nil
}

// eachTarget visits every moving surface at every record after the first.
func (g *writer) eachTarget(w *output.Writer, visit func(*surface)) error {
	moving := g.moving()
	for target := 0; target < g.targets && w.Err() == nil; target++ {
		if err := g.recording.Read(target+1, g.record); err != nil {
			return err
		}
		for _, s := range moving {
			visit(s)
		}
	}
	return w.Err()
}

func (g *writer) moving() []*surface {
	return slices.DeleteFunc(slices.Clone(g.surfaces), func(s *surface) bool { return !s.moves })
}

func padded(size int64) int64 { return (size + 3) &^ 3 }

func pad(w *output.Writer, filler byte) {
	for w.Len()%4 != 0 {
		w.Bytes(filler)
	}
}
