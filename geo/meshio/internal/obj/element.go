package obj

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/meshio/internal/faces"
	"github.com/drape/drape/geo/meshio/internal/input"
	"github.com/drape/drape/geo/meshio/internal/scan"
)

func (r *reader) face(words [][]byte) error {
	if err := input.CheckCorners(len(words)); err != nil {
		return err
	}
	if err := r.readCorners(words); err != nil {
		return err
	}
	if len(r.corners) < 3 {
		r.file.Warnf(r.line, "a face with fewer than three corners is skipped")
		return nil
	}
	faces.Add(r.mesh, r.corners)
	return nil
}

func (r *reader) polyline(words [][]byte) error {
	if err := r.readCorners(words); err != nil {
		return err
	}
	for k := 1; k < len(r.corners); k++ {
		if from, to := r.corners[k-1].Position, r.corners[k].Position; from != to {
			r.mesh.Lines = append(r.mesh.Lines, [2]int32{from, to})
		}
	}
	return nil
}

func (r *reader) readCorners(words [][]byte) error {
	r.corners = r.corners[:0]
	for _, word := range words {
		indices := [3]int32{-1, -1, -1}
		for k, part := range bytes.SplitN(word, []byte("/"), 3) {
			if k > 0 && len(part) == 0 {
				continue
			}
			written, err := strconv.ParseInt(string(part), 10, 32)
			if err != nil && (attribute(k) == position || !errors.Is(err, strconv.ErrRange)) {
				return fmt.Errorf("%s is not a valid index", input.Quote(word))
			}
			indices[k], err = r.resolve(attribute(k), int(written))
			if err != nil {
				return err
			}
		}
		r.corners = append(r.corners, geo.Corner{Position: indices[position], UV: indices[uv], Normal: indices[normal]})
	}
	return nil
}

// stitch reads "stitch a b c t". Unlike the rest of OBJ, it counts from 0.
func (r *reader) stitch(words [][]byte) error {
	if len(words) != 4 {
		return errors.New("a stitch needs three vertex numbers and a fraction")
	}
	var vertices [3]int32
	for k := range vertices {
		index, err := strconv.ParseUint(string(words[k]), 10, 31)
		if err != nil {
			return fmt.Errorf("%s in a stitch is not a vertex number", input.Quote(words[k]))
		}
		r.expect(position, int(index), int(index))
		vertices[k] = int32(index)
	}
	t, _, err := scan.Float(words[3])
	if err != nil {
		return err
	}
	const rounding = 1e-3
	if t < -rounding || t > 1+rounding {
		return fmt.Errorf("a stitch's fraction must be from 0 to 1, not %v", t)
	}
	r.mesh.Stitches = append(r.mesh.Stitches, geo.Stitch{Vertex: vertices[0], Edge: [2]int32(vertices[1:]), T: min(max(t, 0), 1)})
	return nil
}
