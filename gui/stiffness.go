package gui

import (
	"fmt"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/drape/drape/internal/quality"
	"github.com/drape/drape/physic"
)

// stiffnessSpan runs from the loosest knit to sailcloth.
func stiffnessSpan() span { return span{low: 10, high: 1e6, unit: "N/m", log: true, beyond: 100} }

// youngSpan runs from gel to steel.
func youngSpan() span {
	return span{low: 1e-3, high: 2.5e5, unit: "MPa", per: 1e-6, log: true, beyond: 10}
}

// modulus is a stiffness as it was asked for and as the solver delivers it.
type modulus struct {
	name, unit string
	asked, got float64
}

func (p *Panel) deliveredToCloth(c *physic.Cloth) {
	f, got := &c.Fabric, p.model.Status.Delivered
	moduli := []modulus{{"Warp", "N/m", f.Warp, got.Warp}}
	if c.Model != physic.Springs {
		moduli = append(moduli, modulus{"Weft", "N/m", f.Weft, got.Weft}, modulus{"Shear", "N/m", f.Shear, got.Shear})
	}
	p.delivered(append(moduli, modulus{"Bending", "N m", f.Bend, got.Bend})...)
}

func (p *Panel) deliveredToSolid(s *physic.Solid) {
	shown := youngSpan()
	p.delivered(modulus{"Young's modulus", shown.unit, s.Young * shown.per, p.model.Status.Delivered.Young * shown.per})
}

// delivered shows the first modulus, with all of them in its tip, and offers the exact quality.
func (p *Panel) delivered(moduli ...modulus) {
	const whole, buttonWidth = 0.99, 52
	tip, color := []string{"The solver softens stiff material to save time, as far as the quality allows."}, goodColor
	first, shown := moduli[0], "not known"
	if first.got > 0 && first.asked > 0 {
		shown = fmt.Sprintf("%s %s, %s%%", short(first.got), first.unit, short(rounded(100*min(first.got/first.asked, 1), 2)))
		for _, m := range moduli {
			tip = append(tip, fmt.Sprintf("%s: %s of %s %s", m.name, short(m.got), short(m.asked), m.unit))
			if m.got < whole*m.asked {
				color = warningColor
			}
		}
	} else {
		color = dimColor
	}
	p.row("Delivered", strings.Join(tip, "\n"))
	right := imgui.CursorPosX() + imgui.ContentRegionAvail().X
	text(color, shown)
	p.mark("Delivered")
	p.tip(strings.Join(tip, "\n"))
	if solver := &p.model.Settings.Solver; !quality.Exact(*solver) {
		imgui.SameLine()
		imgui.SetCursorPosX(right - buttonWidth*p.scale)
		if p.marked("Exact", imgui.ButtonV("Exact", p.points(buttonWidth, 0))) {
			quality.Set(solver, physic.Exact)
		}
		p.tip("Keeps 99% of every modulus in the scene, and can be far slower. The World tab goes back.")
	}
}
