package pointcache

import (
	"math"
	"math/bits"
	"slices"

	"github.com/drape/drape/geo/meshio/internal/output"
)

const pc2Signature = "POINTCACHE2\x00"

// WritePC2 writes a recording as a PC2 file, which is little-endian.
func WritePC2(w *output.Writer, r *output.Recording) error {
	const version, startFrame = 1, 0
	w.Text(pc2Signature)
	w.Uint32(version)
	w.Uint32(uint32(r.Vertices))
	w.Floats(startFrame, float32(r.Step))
	w.Uint32(uint32(r.Records))
	return copyRecords(w, r, false)
}

// WriteMDD writes a recording as an MDD file, which is big-endian.
func WriteMDD(w *output.Writer, r *output.Recording) error {
	w.Uint32(bits.ReverseBytes32(uint32(r.Records)))
	w.Uint32(bits.ReverseBytes32(uint32(r.Vertices)))
	for record := range r.Records {
		w.Uint32(bits.ReverseBytes32(math.Float32bits(r.Time(record))))
	}
	return copyRecords(w, r, true)
}

func copyRecords(w *output.Writer, r *output.Recording, bigEndian bool) error {
	for record := 0; record < r.Records && w.Err() == nil; record++ {
		raw, err := r.Raw(record)
		if err != nil {
			return err
		}
		for i := 0; bigEndian && i < len(raw); i += 4 {
			slices.Reverse(raw[i : i+4])
		}
		w.Bytes(raw...)
	}
	return nil
}
