package pattern

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/srwiley/oksvg"
	"github.com/srwiley/rasterx"

	"github.com/drape/drape/internal/text"
	"github.com/drape/drape/scene/internal/document"
)

// pixel is CSS's, in m.
const pixel = 0.0254 / 96

// element is one of an SVG file's.
type element struct {
	tag         string
	attributes  map[string]string // by local name, so that Inkscape's label is "label"
	description string
	children    []*element
	origin      document.Origin
}

// parseDrawing returns the root of an SVG file.
func parseDrawing(name string, data []byte) (*element, error) {
	const mostDepth = 256
	decoder := xml.NewDecoder(bytes.NewReader(text.Decode(data, text.Windows1252)))
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	for open := []*element{{}}; ; {
		line, _ := decoder.InputPos()
		at, parent := document.Origin{Source: name, Line: line}, open[len(open)-1]
		token, err := decoder.Token()
		if syntax, broken := errors.AsType[*xml.SyntaxError](err); broken {
			return nil, document.Origin{Source: name, Line: syntax.Line}.Errorf("it is not well-formed XML: %s", syntax.Msg)
		}
		switch token := token.(type) {
		case nil:
			return nil, at.Errorf("expected an <svg> element: %w", err)
		case xml.StartElement:
			if len(open) > mostDepth {
				return nil, at.Errorf("it is nested past the limit of %d levels", mostDepth)
			}
			e := &element{tag: token.Name.Local, attributes: map[string]string{}, origin: at}
			for _, a := range token.Attr {
				e.attributes[a.Name.Local] = a.Value
			}
			parent.children, open = append(parent.children, e), append(open, e)
		case xml.CharData:
			if parent.tag == "desc" && len(open) > 1 {
				open[len(open)-2].description += string(token)
			}
		case xml.EndElement:
			if open = open[:len(open)-1]; len(open) == 1 && parent.tag == "svg" {
				return parent, nil
			}
		}
	}
}

// numbers returns some attributes, in user units. An absent one is 0.
func (e *element) numbers(names ...string) ([]float64, error) {
	values := make([]float64, len(names))
	for i, name := range names {
		metres, err := parseLength(cmp.Or(e.attributes[name], "0"))
		if err != nil {
			return nil, fmt.Errorf("its %s: %w", name, err)
		}
		values[i] = metres / pixel
	}
	return values, nil
}

// parseLength returns one in m.
func parseLength(written string) (float64, error) {
	digits := strings.TrimRight(strings.TrimSpace(written), "cimnptx")
	unit, known := map[string]float64{"": pixel, "px": pixel, "mm": 0.001, "cm": 0.01, "in": 0.0254, "pt": 0.0254 / 72, "pc": 0.0254 / 6}[strings.TrimSpace(written)[len(digits):]]
	x, err := strconv.ParseFloat(digits, 64)
	if err != nil || !known || !(math.Abs(x) < 1e9) {
		return 0, fmt.Errorf("%q is not a length", written)
	}
	return x * unit, nil
}

// page returns the map from the root's user units to metres, with Y up from the middle of the page's bottom.
func (e *element) page() (rasterx.Matrix2D, error) {
	box, err := oksvg.ReadFloatList(cmp.Or(e.attributes["viewBox"], "0 0 0 0"))
	if err != nil || len(box) != 4 || !(box[2] >= 0 && box[3] >= 0) {
		return rasterx.Identity, e.origin.Errorf("the viewBox must be four numbers")
	}
	scale := math.Inf(1)
	for k, name := range []string{"width", "height"} {
		written := e.attributes[name]
		if written == "" || strings.HasSuffix(written, "%") {
			continue
		}
		size, err := parseLength(written)
		if err != nil || size <= 0 {
			return rasterx.Identity, e.origin.Errorf("the page's %s must be a length above 0, not %q", name, written)
		}
		box[2+k] = cmp.Or(box[2+k], size/pixel)
		scale = min(scale, size/box[2+k])
	}
	if math.IsInf(scale, 1) {
		scale = pixel
	}
	return rasterx.Identity.Scale(scale, -scale).Translate(-box[0]-box[2]/2, -box[1]-box[3]), nil
}

// transformed returns the map for an element's own units, given its parent's.
func (e *element) transformed(m rasterx.Matrix2D) (rasterx.Matrix2D, error) {
	steps := strings.Split(e.attributes["transform"], ")")
	wrong := e.origin.Errorf("%q is not a transform", e.attributes["transform"])
	for _, step := range steps[:len(steps)-1] {
		name, list, _ := strings.Cut(step, "(")
		v, err := oksvg.ReadFloatList(regexp.MustCompile(`\s`).ReplaceAllString(list, " "))
		if err != nil {
			return m, wrong
		}
		switch strings.Trim(name, ", \t\r\n") + strconv.Itoa(len(v)) {
		case "matrix6":
			m = m.Mult(rasterx.Matrix2D{A: v[0], B: v[1], C: v[2], D: v[3], E: v[4], F: v[5]})
		case "translate1", "translate2":
			m = m.Translate(v[0], append(v, 0)[1])
		case "scale1", "scale2":
			m = m.Scale(v[0], v[len(v)-1])
		case "rotate1", "rotate3":
			v = slices.Concat(v, []float64{0, 0})
			m = m.Translate(v[1], v[2]).Rotate(v[0]*math.Pi/180).Translate(-v[1], -v[2])
		case "skewX1":
			m = m.SkewX(v[0] * math.Pi / 180)
		case "skewY1":
			m = m.SkewY(v[0] * math.Pi / 180)
		default:
			return m, wrong
		}
	}
	if strings.TrimSpace(steps[len(steps)-1]) != "" {
		return m, wrong
	}
	return m, nil
}
