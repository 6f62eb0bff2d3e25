package pointcache

import (
	"bytes"
	"encoding/binary"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo/meshio/internal/input"
	"github.com/drape/drape/geo/meshio/internal/output"
	"github.com/drape/drape/geo/meshio/internal/scan"
)

// ReadPC2 reads a PC2 file for a mesh. The file counts frames, not seconds.
func ReadPC2(file *input.File, rest []mgl32.Vec3, fps float64) (*Frames, error) {
	const headerSize = 32
	if len(file.Data) < headerSize || !bytes.HasPrefix(file.Data, []byte(pc2Signature)) {
		return nil, file.Errorf(0, "not a PC2 file: it does not start with POINTCACHE2")
	}
	order := binary.LittleEndian
	vertices, step, count := order.Uint32(file.Data[16:]), float(order, file.Data[24:]), order.Uint32(file.Data[28:])
	if !(step > 0) || !scan.Finite(step) {
		return nil, file.Errorf(0, "the frames between samples must be a positive number, not %v", step)
	}
	start := float(order, file.Data[20:])
	if !scan.Finite(start) {
		return nil, file.Errorf(0, "the start frame %w", scan.ErrNotFinite)
	}
	frames, err := readFrames(file, order, headerSize, int64(count), int64(vertices), rest)
	if err != nil {
		return nil, err
	}
	for i := range frames.Poses {
		frames.Times = append(frames.Times, (float64(start)+float64(i)*float64(step))/fps)
	}
	return frames, nil
}

// ReadMDD reads an MDD file for a mesh. Where its times do not rise, as from
// some writers, the frames are played at fps.
func ReadMDD(file *input.File, rest []mgl32.Vec3, fps float64) (*Frames, error) {
	const headerSize = 8
	if len(file.Data) < headerSize {
		return nil, file.Errorf(0, "not an MDD file: it is too short")
	}
	order := binary.BigEndian
	count, vertices := int64(order.Uint32(file.Data)), int64(order.Uint32(file.Data[4:]))
	frames, err := readFrames(file, order, headerSize+4*count, count, vertices, rest)
	if err != nil {
		return nil, err
	}
	rising := true
	for i := range frames.Poses {
		time := float(order, file.Data[headerSize+4*i:])
		frames.Times = append(frames.Times, float64(time))
		rising = rising && scan.Finite(time) && (i == 0 || frames.Times[i] > frames.Times[i-1])
	}
	if !rising {
		file.Warnf(0, "the times do not rise, so the frames are played at %v a second", fps)
		for i := range frames.Times {
			frames.Times[i] = float64(i) / fps
		}
	}
	return frames, nil
}

func readFrames(file *input.File, order binary.ByteOrder, start, count, vertices int64, rest []mgl32.Vec3) (*Frames, error) {
	if vertices != int64(len(rest)) {
		return nil, file.Errorf(0, "the cache has %d vertices and its mesh has %d", vertices, len(rest))
	}
	if count == 0 || vertices == 0 {
		return nil, file.Errorf(0, "the cache is empty")
	}
	if held := max(int64(len(file.Data))-start, 0) / (vertices * output.VertexSize); held < count {
		return nil, file.Errorf(0, "the file is cut short: it declares %d frames and holds %d", count, held)
	}
	frames, data := &Frames{Rest: rest}, file.Data[start:]
	for frame := range count {
		pose := make([]mgl32.Vec3, vertices)
		for i := range 3 * len(pose) {
			x := float(order, data)
			if !scan.Finite(x) {
				return nil, file.Errorf(0, "frame %d, vertex %d: %v is not a finite number", frame, i/3, x)
			}
			pose[i/3][i%3], data = x, data[4:]
		}
		frames.Poses = append(frames.Poses, pose)
	}
	return frames, nil
}

func float(order binary.ByteOrder, data []byte) float32 {
	return math.Float32frombits(order.Uint32(data))
}
