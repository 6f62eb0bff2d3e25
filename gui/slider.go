package gui

import (
	"math"
	"strconv"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
)

// span is the range of a slider, in the unit that it shows.
type span struct {
	low, high float64
	unit      string
	per       float64 // shown units in one of the value's own; 0 means 1
	log       bool
	zero      bool    // the left end of a log slider is 0
	beyond    float64 // a typed number may lie this many times outside the range; 0 means 1
}

// typing is the slider whose value is being typed.
type typing struct {
	id    imgui.ID
	text  string
	fresh bool
}

// place returns where a value lies, from 0 to 1.
func (s span) place(value float64) float32 {
	value = max(s.low, min(value, s.high))
	if s.log {
		return float32(math.Log(value/s.low) / math.Log(s.high/s.low))
	}
	return float32((value - s.low) / (s.high - s.low))
}

// at is the inverse of place, to three significant digits.
func (s span) at(place float32) float64 {
	value := s.low + float64(place)*(s.high-s.low)
	if s.log {
		value = s.low * math.Pow(s.high/s.low, float64(place))
	}
	if s.zero && place == 0 {
		return 0
	}
	return rounded(value, 3)
}

// rounded keeps some significant digits, so that a saved scene reads well.
func rounded(value float64, digits int) float64 {
	value, _ = strconv.ParseFloat(strconv.FormatFloat(value, 'g', digits, 64), 64) // it was just formatted
	return value
}

// read takes a typed number, with a decimal point or comma, to the nearest in range.
func (s span) read(typed string) (value float64, ok bool) {
	typed = strings.TrimSpace(strings.TrimSuffix(strings.TrimSpace(typed), s.unit))
	value, err := strconv.ParseFloat(strings.ReplaceAll(typed, ",", "."), 64)
	if err != nil || math.IsNaN(value) {
		return 0, false
	}
	if s.zero && value <= 0 {
		return 0, true
	}
	beyond := max(s.beyond, 1)
	return max(s.low/beyond, min(value, s.high*beyond)), true
}

// short writes a number to about three digits, with an exponent only if it is far from 1.
func short[T float32 | float64](number T) string {
	value := float64(number)
	if size := math.Abs(value); size >= 999.5 && size < 1e6 {
		return strconv.FormatFloat(value, 'f', 0, 64)
	}
	return strings.NewReplacer("e+0", "e", "e-0", "e-").Replace(strconv.FormatFloat(value, 'g', 3, 64))
}

// slider edits a number; Ctrl-click types it. ImGui's own log scale cannot reach
// values as small as a fabric's bending, so the slider itself runs from 0 to 1.
func slider[T float32 | float64](p *Panel, label string, value *T, s span, tip string) bool {
	per := s.per
	if per == 0 {
		per = 1
	}
	id, shown, changed := p.row(label, tip), float64(*value)*per, false
	if p.typing.id == imgui.IDStr(id) {
		shown, changed = p.typeNumber(id, s)
	} else {
		place := s.place(shown)
		moved := bar(id, &place, short(shown)+" "+s.unit)
		if imgui.IsItemActive() && imgui.CurrentIO().KeyCtrl() {
			p.typing = typing{imgui.IDStr(id), short(shown), true}
		} else if moved {
			shown, changed = s.at(place), true
		}
	}
	if changed {
		*value = T(shown / per)
	}
	return p.marked(label, changed)
}

// bar is a slider from 0 to 1 that fills from the left, so that no handle hides its text.
func bar(id string, place *float32, shown string) bool {
	at, canvas, rounding := imgui.CursorScreenPos(), imgui.WindowDrawList(), imgui.CurrentStyle().FrameRounding()
	width, height := imgui.CalcItemWidth(), imgui.FrameHeight()
	canvas.AddRectFilledV(at, at.Add(imgui.Vec2{X: width, Y: height}), fieldColor.packed(), rounding, 0)
	if *place > 0 {
		canvas.AddRectFilledV(at, at.Add(imgui.Vec2{X: max(*place*width, 2*rounding), Y: height}), fillColor.packed(), rounding, 0)
	}
	const glow tint = 0xffffff14
	colors := map[imgui.Col]tint{
		imgui.ColFrameBg: clearColor, imgui.ColSliderGrab: clearColor, imgui.ColSliderGrabActive: clearColor,
		imgui.ColFrameBgHovered: glow, imgui.ColFrameBgActive: glow,
	}
	for use, color := range colors {
		imgui.PushStyleColorVec4(use, color.vec())
	}
	defer imgui.PopStyleColorV(int32(len(colors)))
	imgui.PushStyleVarFloat(imgui.StyleVarGrabMinSize, 1)
	defer imgui.PopStyleVar()
	return imgui.SliderFloatV(id, place, 0, 1, asFormat(shown), imgui.SliderFlagsNoInput|imgui.SliderFlagsNoRoundToFormat)
}

// whole edits a count. At 0 it shows the word for none, if there is one.
func (p *Panel) whole(label string, n *int, most int, none, tip string) bool {
	s, value := span{high: float64(max(most, 1))}, float64(*n)
	if most > 100 {
		s.low, s.log, s.zero = 1, true, true
	}
	if *n == 0 && none != "" {
		s.unit = "(" + none + ")"
	}
	changed := slider(p, label, &value, s, tip)
	if changed {
		*n = min(int(math.Round(value)), most)
	}
	return changed
}

func (p *Panel) typeNumber(id string, s span) (value float64, entered bool) {
	if p.typing.fresh {
		imgui.SetKeyboardFocusHere()
	}
	imgui.InputTextWithHint(id+" typed", s.unit, &p.typing.text, imgui.InputTextFlagsAutoSelectAll, nil)
	if imgui.IsItemActive() {
		p.typing.fresh = false
	} else if !p.typing.fresh {
		p.typing.id = 0
		if imgui.IsItemDeactivatedAfterEdit() {
			return s.read(p.typing.text)
		}
	}
	return 0, false
}
