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
	zero      bool // the left end of a log slider is 0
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
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'g', 3, 64), 64) // it was just formatted
	return rounded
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
	return max(s.low, min(value, s.high)), true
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
		moved := imgui.SliderFloatV(id, &place, 0, 1, asFormat(short(shown)+" "+s.unit), imgui.SliderFlagsNoInput|imgui.SliderFlagsNoRoundToFormat)
		if imgui.IsItemActive() && imgui.CurrentIO().KeyCtrl() {
			p.typing = typing{imgui.IDStr(id), short(shown), true}
		} else if moved {
			shown, changed = s.at(place), true
		}
	}
	if changed {
		*value = T(shown / per)
	}
	return p.edited(label, changed)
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
