package ddl

import (
	"math"
	"strconv"
	"strings"

	"github.com/drape/drape/geo/meshio/internal/input"
	"github.com/drape/drape/geo/meshio/internal/scan"
)

type parser struct{ lexer }

// dataType is what a list of data holds.
type dataType uint8

const (
	notData dataType = iota
	words
	integers
	halves
	singles
	doubles
)

func dataTypeOf(identifier string) dataType {
	switch identifier {
	case "bool", "b", "string", "s", "ref", "r", "type", "t":
		return words
	case "half", "h", "float16", "f16":
		return halves
	case "float", "f", "float32", "f32":
		return singles
	case "double", "d", "float64", "f64":
		return doubles
	}
	for _, prefix := range []string{"unsigned_int", "uint", "int", "u", "i"} {
		if bits, ok := strings.CutPrefix(identifier, prefix); ok && (bits == "8" || bits == "16" || bits == "32" || bits == "64") {
			return integers
		}
	}
	return notData
}

func (p *parser) accept(kind byte) bool {
	if p.token.kind != kind {
		return false
	}
	p.advance()
	return true
}

func (p *parser) expect(kind byte) {
	if !p.accept(kind) {
		p.failf("expected %q, found %v", kind, p.token)
	}
}

// value reads a word or a string.
func (p *parser) value(what string) string {
	text := string(p.token.text)
	if !p.accept(word) && !p.accept(quoted) {
		p.failf("expected %s, found %v", what, p.token)
	}
	return text
}

func (p *parser) structure(parent *Structure, depth int) {
	if err := input.CheckDepth(depth); err != nil {
		p.failf("%w", err)
	}
	s := &Structure{Line: p.line, Parent: parent}
	s.Kind = p.value("a structure")
	parent.Children = append(parent.Children, s)
	if kind := dataTypeOf(s.Kind); kind != notData {
		p.data(s, kind)
		return
	}
	p.name(s)
	if p.accept('(') {
		p.properties(s)
	}
	for p.expect('{'); p.token.kind != '}' && p.token.kind != end; {
		p.structure(s, depth+1)
	}
	p.expect('}')
}

func (p *parser) name(s *Structure) {
	if p.token.kind == word && (p.token.text[0] == '$' || p.token.text[0] == '%') {
		s.Name = p.value("a name")
	}
}

func (p *parser) properties(s *Structure) {
	s.Properties = map[string]string{}
	for p.token.kind == word {
		key := p.value("a property")
		s.Properties[key] = "true"
		if p.accept('=') {
			s.Properties[key] = p.value("a value")
		}
		p.accept(',')
	}
	p.expect(')')
}

func (p *parser) data(s *Structure, kind dataType) {
	s.Width = 1
	if !p.accept('[') {
		p.name(s)
		p.list(func() { p.datum(s, kind) })
		return
	}
	width := p.number(integers)
	if width < 1 || width > math.MaxInt32 {
		p.failf("a subarray cannot have %v items", width)
	}
	s.Width = int(width)
	p.expect(']')
	p.accept('*')
	p.name(s)
	p.list(func() {
		p.accept(word) // a state, in version 3
		count, line := 0, p.line
		p.list(func() { p.datum(s, kind); count++ })
		if count != s.Width && p.err == nil {
			p.line = line
			p.failf("expected %d items in the braces, found %d (a decimal comma would split a number in two)", s.Width, count)
		}
	})
}

// list reads items between braces and commas.
func (p *parser) list(item func()) {
	for p.expect('{'); p.token.kind != '}' && p.token.kind != end; {
		item()
		if !p.accept(',') {
			break
		}
	}
	p.expect('}')
}

func (p *parser) datum(s *Structure, kind dataType) {
	if kind == words {
		s.Words = append(s.Words, p.value("a value"))
	} else {
		s.Numbers = append(s.Numbers, p.number(kind))
	}
}

func (p *parser) number(kind dataType) float64 {
	x, err := parseNumber(strings.ReplaceAll(string(p.token.text), "_", ""), kind)
	switch {
	case p.token.kind != word || err != nil || kind == integers && x != math.Trunc(x):
		p.failf("expected a number, found %v", p.token)
	case !scan.Finite(float32(x)):
		p.failf("%v %w", p.token, scan.ErrNotFinite)
	}
	p.advance()
	return x
}

// parseNumber takes a hexadecimal, octal or binary real for its bits.
func parseNumber(text string, kind dataType) (float64, error) {
	digits := strings.TrimLeft(text, "+-")
	if len(digits) < 2 || digits[0] != '0' || !strings.ContainsAny(digits[1:2], "xXoObB") {
		return strconv.ParseFloat(text, 64)
	}
	bits, err := strconv.ParseUint(digits, 0, 64)
	x := float64(bits)
	switch kind {
	case halves:
		x = halfFromBits(uint16(bits))
	case singles:
		x = float64(math.Float32frombits(uint32(bits)))
	case doubles:
		x = math.Float64frombits(bits)
	default:
	}
	if text[0] == '-' {
		x = -x
	}
	return x, err
}

func halfFromBits(bits uint16) float64 {
	exponent, fraction := int(bits>>10&31), float64(bits&1023)
	x := math.Ldexp(1024+fraction, exponent-25)
	switch exponent {
	case 0:
		x = math.Ldexp(fraction, -24)
	case 31:
		x = math.Inf(1)
	}
	return math.Copysign(x, float64(int16(bits)))
}
