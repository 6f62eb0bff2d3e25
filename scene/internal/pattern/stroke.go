package pattern

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/srwiley/oksvg"
	"github.com/srwiley/rasterx"
	"golang.org/x/image/math/fixed"

	"github.com/drape/drape/internal/delaunay"
)

const (
	// The SVG library rounds to a 64th of a user unit, so a unit may be at most largestUnit m.
	largestUnit = 0.03
	// A node at which an outline turns by under smoothTurn radians is smooth.
	smoothTurn = 3 * math.Pi / 180
)

// stroke is the line that an SVG shape draws, in metres. It is a [rasterx.Adder].
type stroke struct {
	toMetres rasterx.Matrix2D
	segments [][]Point // the control points of each
	start    Point
	pen      Point
	pieces   int
	closed   bool
}

func (s *stroke) point(p fixed.Point26_6) Point {
	x, y := s.toMetres.Transform(float64(p.X)/64, float64(p.Y)/64)
	return Point{x, y}
}

// grain returns the m that a point may have been rounded by.
func (s *stroke) grain() float64 {
	return max(math.Hypot(s.toMetres.A, s.toMetres.B), math.Hypot(s.toMetres.C, s.toMetres.D)) / 64
}

func (s *stroke) add(controls ...fixed.Point26_6) {
	segment := []Point{s.pen}
	for _, p := range controls {
		segment = append(segment, s.point(p))
	}
	if segment = slices.Compact(segment); len(segment) > 1 {
		s.segments, s.pen = append(s.segments, segment), segment[len(segment)-1]
	}
}

// Start begins a piece.
func (s *stroke) Start(a fixed.Point26_6) {
	s.start, s.pen, s.pieces = s.point(a), s.point(a), s.pieces+1
}

// Line adds a straight segment.
func (s *stroke) Line(b fixed.Point26_6) { s.add(b) }

// QuadBezier adds a quadratic one.
func (s *stroke) QuadBezier(b, c fixed.Point26_6) { s.add(b, c) }

// CubeBezier adds a cubic one.
func (s *stroke) CubeBezier(b, c, d fixed.Point26_6) { s.add(b, c, d) }

// Stop ends a piece. One that ends at its start, but for rounding, is closed whether or not it says so.
func (s *stroke) Stop(closes bool) {
	switch {
	case len(s.segments) == 0:
		return
	case s.pen.Sub(s.start).Len() < 3*s.grain():
		last := s.segments[len(s.segments)-1]
		last[len(last)-1] = s.start
	case closes:
		s.segments = append(s.segments, []Point{s.pen, s.start})
	default:
		return
	}
	s.pen, s.closed = s.start, true
}

// draw returns the line of a shape that is in one piece.
func (e *element) draw(toMetres rasterx.Matrix2D) (*stroke, error) {
	s := &stroke{toMetres: toMetres}
	if unit := 64 * s.grain(); !(unit <= largestUnit) {
		return nil, fmt.Errorf("it is drawn in units of %.3g m, which is too coarse; set the document's scale to millimetres", unit)
	}
	path, err := e.path()
	if err != nil {
		return nil, err
	}
	path.AddTo(s)
	switch {
	case len(s.segments) == 0:
		return nil, errors.New("it draws nothing")
	case len(s.segments) > mostEdges:
		return nil, fmt.Errorf("it has %d nodes, which is past the limit of %d", len(s.segments), mostEdges)
	case s.pieces > 1:
		return nil, fmt.Errorf("it is in %d pieces, and must be one line with no holes", s.pieces)
	}
	return s, nil
}

func (e *element) path() (rasterx.Path, error) {
	var v []float64
	var err error
	cursor, data := oksvg.PathCursor{ErrorMode: oksvg.StrictErrorMode}, ""
	switch e.tag {
	case "path":
		data = e.attributes["d"]
	case "polygon":
		data = "M" + e.attributes["points"] + "Z"
	case "polyline":
		data = "M" + e.attributes["points"]
	case "line":
		if v, err = e.numbers("x1", "y1", "x2", "y2"); err == nil {
			data = fmt.Sprintf("M%f %f %f %f", v[0], v[1], v[2], v[3])
		}
	case "rect":
		if v, err = e.numbers("x", "y", "width", "height", "rx", "ry"); err == nil {
			rasterx.AddRoundRect(v[0], v[1], v[0]+v[2], v[1]+v[3], cmp.Or(v[4], v[5]), cmp.Or(v[5], v[4]), 0, rasterx.RoundGap, &cursor.Path)
		}
	case "circle", "ellipse":
		if v, err = e.numbers("cx", "cy", "r", "rx", "ry"); err == nil && cmp.Or(v[2], v[3]) > 0 && cmp.Or(v[2], v[4]) > 0 {
			cursor.EllipseAt(v[0], v[1], cmp.Or(v[2], v[3]), cmp.Or(v[2], v[4]))
		}
	default:
		err = fmt.Errorf("a <%s> is not a shape; unlink it, or convert it to a path", e.tag)
	}
	if data != "" && cursor.CompilePath(data) != nil {
		err = errors.New("its path data cannot be read")
	}
	return cursor.Path, err
}

// trace returns the whole line, and the parts of its length at which it has a corner. A node between two straight segments counts as one.
func (s *stroke) trace() (line Curve, corners []float64) {
	var points []Point
	length := 0.0
	for i, segment := range s.segments {
		before := s.segments[(i+len(s.segments)-1)%len(s.segments)]
		turn := math.Abs(delaunay.Angle(before[len(before)-2], segment[0], segment[1]) - math.Pi)
		if turn > smoothTurn || len(before) == 2 && len(segment) == 2 || i == 0 && !s.closed {
			corners = append(corners, length)
		}
		traced := newCurve(bezier(segment...)...)
		points, length = append(points, traced.points...), length+traced.Length()
	}
	for i := range corners {
		corners[i] /= length
	}
	return newCurve(points...), corners
}
