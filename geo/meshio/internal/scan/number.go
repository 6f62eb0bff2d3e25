package scan

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/drape/drape/geo/meshio/internal/input"
)

// ErrNotFinite marks a NaN, an infinity, or a number too large for a float32.
var ErrNotFinite = errors.New("is not a finite number")

// Float reads a whole word as a number. It takes a decimal comma, and reports
// whether it met one.
func Float(word []byte) (value float32, comma bool, err error) {
	if value, end := PlainFloat(word, 0); end == len(word) {
		return value, false, nil
	}
	text := strings.ReplaceAll(strings.ToLower(string(word)), "\u2212", "-")
	if strings.Contains(text, "nan") || strings.Contains(text, "inf") || strings.Contains(text, "1.#") {
		if strings.IndexAny(strings.TrimLeft(text, "+-"), "ni1") == 0 {
			return 0, false, fmt.Errorf("%s %w", input.Quote(word), ErrNotFinite)
		}
	}
	comma = strings.Contains(text, ",") && !strings.HasSuffix(text, ",")
	if comma {
		text = strings.Replace(text, ",", ".", 1)
	}
	wide, err := strconv.ParseFloat(strings.Replace(text, "d", "e", 1), 32) // Fortran writes 1d3
	switch {
	case errors.Is(err, strconv.ErrRange):
		return 0, false, fmt.Errorf("%s %w in single precision", input.Quote(word), ErrNotFinite)
	case err != nil && bytes.IndexByte(word, ',') >= 0:
		return 0, false, fmt.Errorf("%s is not a number: a comma may only be a decimal comma, and spaces separate numbers", input.Quote(word))
	case err != nil:
		return 0, false, fmt.Errorf("%s is not a number", input.Quote(word))
	}
	return float32(wide), comma, nil
}

// PlainFloat reads the decimal number that starts at data[i], and returns the
// nearest float32 and the offset after it. The offset is -1 where there is no
// such number, or where it takes [Float] to round it correctly.
func PlainFloat(data []byte, i int) (value float32, end int) {
	var sign uint32
	if i < len(data) && data[i] == '-' {
		sign = 1
	}
	i += int(sign) // with no branch: signs are as good as random
	start := i
	mantissa, i := digits(data, i, 0)
	count, exponent := i-start, 0
	if i < len(data) && data[i] == '.' {
		fraction := i + 1
		mantissa, i = digits(data, fraction, mantissa)
		count, exponent = count+i-fraction, fraction-i
	}
	if count > maxDigits {
		var dropped int
		mantissa, dropped = leadingDigits(data[start:i])
		exponent += dropped
	}
	if i < len(data) && data[i]|0x20 == 'e' {
		var power int
		power, i = PlainInt(data, i+1)
		if i < 0 {
			return 0, -1
		}
		exponent += power
	}
	if count == 0 || exponent < -60 || exponent > 18 {
		return 0, -1
	}
	// The product is within a few units in the last place of a float64. That
	// settles the float32 unless it falls almost midway between two.
	wide := float64(int64(mantissa)) * math.Pow10(exponent)
	const extraBits, midway, doubt, leastNormal = 1<<29 - 1, 1 << 28, 8, 0x1p-126
	if math.Float64bits(wide)&extraBits-(midway-doubt) <= 2*doubt || wide < leastNormal && wide != 0 {
		return 0, -1
	}
	return math.Float32frombits(math.Float32bits(float32(wide)) | sign<<31), i
}

// PlainInt reads the integer of up to 9 digits that starts at data[i], and
// returns it and the offset after it, which is -1 where there is none.
func PlainInt(data []byte, i int) (value, end int) {
	negative := i < len(data) && data[i] == '-'
	if negative || i < len(data) && data[i] == '+' {
		i++
	}
	magnitude, end := digits(data, i, 0)
	if end == i || end-i > 9 {
		return 0, -1
	}
	if negative {
		return -int(magnitude), end
	}
	return int(magnitude), end
}

func digits(data []byte, i int, value uint64) (uint64, int) {
	for ; uint(i) < uint(len(data)) && data[i]-'0' <= 9; i++ {
		value = value*10 + uint64(data[i]-'0')
	}
	return value, i
}

// maxDigits is how many decimal digits always fit in an int64.
const maxDigits = 18

// leadingDigits reads as many significant digits as fit, and counts the rest.
func leadingDigits(number []byte) (value uint64, dropped int) {
	for _, c := range number {
		switch {
		case c == '.':
		case value < 1e17:
			value = value*10 + uint64(c-'0')
		default:
			dropped++
		}
	}
	return value, dropped
}

// Finite reports whether x is neither NaN nor infinite.
func Finite(x float32) bool { return math.Abs(float64(x)) <= math.MaxFloat32 }

// CommaWarning is what every reader says of a decimal comma.
const CommaWarning = "decimal commas are read as decimal points"
