package scan

import (
	"errors"
	"math"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo/meshio/internal/input"
)

// Type is how a binary number is stored.
type Type uint8

// The types. The zero value is none.
const (
	Int8 Type = iota + 1
	Uint8
	Int16
	Uint16
	Int32
	Uint32
	Int64
	Float32
	Float64
)

// Size returns the bytes of a number.
func (t Type) Size() int { return [...]int{0, 1, 1, 2, 2, 4, 4, 8, 4, 8}[t] }

func (s *Scanner) binary(t Type) float64 {
	if len(s.data)-s.at < t.Size() {
		s.Failf("the file is cut short")
		return 0
	}
	b := s.data[s.at:]
	s.latest, s.at = s.at, s.at+t.Size()
	switch t {
	case Int8:
		return float64(int8(b[0]))
	case Uint8:
		return float64(b[0])
	case Int16:
		return float64(int16(s.Order.Uint16(b)))
	case Uint16:
		return float64(s.Order.Uint16(b))
	case Int32:
		return float64(int32(s.Order.Uint32(b)))
	case Uint32:
		return float64(s.Order.Uint32(b))
	case Int64:
		return float64(int64(s.Order.Uint64(b)))
	case Float32:
		return float64(math.Float32frombits(s.Order.Uint32(b)))
	default:
		return math.Float64frombits(s.Order.Uint64(b))
	}
}

func (s *Scanner) numberWord() []byte {
	word := s.Word()
	if word == nil {
		s.Failf("the file is cut short: expected a number")
	}
	return word
}

// Int reads a whole number, which in binary has the given type.
func (s *Scanner) Int(t Type) int64 {
	if s.Order == nil {
		return s.TextInt()
	}
	x := s.binary(t)
	if x != math.Trunc(x) || math.Abs(x) > 1<<53 {
		s.Failf("%v is not a usable whole number", x)
		return 0
	}
	return int64(x)
}

// TextInt reads a whole number that is text even in a binary file.
func (s *Scanner) TextInt() int64 {
	word := s.numberWord()
	if value, end := PlainInt(word, 0); end == len(word) {
		return int64(value)
	}
	x, err := strconv.ParseFloat(string(word), 64) // some programs write every number as a real
	if err != nil || x != math.Trunc(x) || math.Abs(x) > 1<<53 {
		s.Failf("expected a whole number, found %s", input.Quote(word))
		return 0
	}
	return int64(x)
}

// Float reads a number, which in binary has the given type. It may not be finite.
func (s *Scanner) Float(t Type) float32 {
	if s.Order != nil {
		return float32(s.binary(t))
	}
	x, comma, err := Float(s.numberWord())
	if errors.Is(err, ErrNotFinite) {
		return float32(math.NaN())
	}
	s.Require(err)
	if comma && !s.comma {
		s.comma = true
		s.file.Warnf(LineAt(s.data, s.latest), CommaWarning)
	}
	return x
}

// Coordinate reads a number that must be finite.
func (s *Scanner) Coordinate(t Type) float32 {
	x := s.Float(t)
	if !Finite(x) {
		s.Failf("a position %w", ErrNotFinite)
	}
	return x
}

// Point reads three coordinates.
func (s *Scanner) Point(t Type) mgl32.Vec3 {
	return mgl32.Vec3{s.Coordinate(t), s.Coordinate(t), s.Coordinate(t)}
}

// Skip passes over some numbers.
func (s *Scanner) Skip(count int, t Type) {
	for ; count > 0 && s.OK(); count-- {
		if s.Order == nil {
			s.numberWord()
		} else {
			s.binary(t)
		}
	}
}

// EndRow fails if a row of text has more words.
func (s *Scanner) EndRow() {
	if s.Order == nil && s.MoreOnLine() {
		s.Failf("unexpected %s: this line has too many numbers, or one before it too few", input.Quote(s.Word()))
	}
}

// ExpectOnLine fails unless a row of text has so many more words.
func (s *Scanner) ExpectOnLine(count int) {
	at, latest := s.at, s.latest
	for found := 0; found < count && s.Order == nil; found++ {
		if !s.MoreOnLine() {
			s.Failf("expected %d more numbers on this line, found %d", count, found)
			return
		}
		s.Word()
	}
	s.at, s.latest = at, latest
}
