package gui

import (
	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl32"
)

// tint is a colour as 0xRRGGBBAA.
type tint uint32

const (
	inkColor     tint = 0xe6e8edff
	dimColor     tint = 0x9aa1afff
	panelColor   tint = 0x1d2027ff
	deepColor    tint = 0x15171cff
	fieldColor   tint = 0x2b303aff
	hoverColor   tint = 0x39404dff
	accentColor  tint = 0x4c8df6ff
	chosenColor  tint = 0x2f5fb0ff
	fillColor    tint = 0x33507fff
	warningColor tint = 0xf2b84bff
	errorColor   tint = 0xff7b72ff
	stallColor   tint = 0xc792eaff
	goodColor    tint = 0x5fd0a0ff
	cardColor    tint = 0x1d2027fa
	clearColor   tint = 0
)

func (t tint) vec() imgui.Vec4 {
	channel := func(shift int) float32 { return float32(t>>shift&0xff) / 255 }
	return imgui.Vec4{X: channel(24), Y: channel(16), Z: channel(8), W: channel(0)}
}

func (t tint) packed() uint32 { return imgui.ColorU32Vec4(t.vec()) }

func packed(c mgl32.Vec3) uint32 {
	return imgui.ColorU32Vec4(imgui.Vec4{X: c[0], Y: c[1], Z: c[2], W: 1})
}

func applyStyle(scale float32) {
	style := imgui.CurrentStyle()
	size := func(x, y float32) imgui.Vec2 { return imgui.Vec2{X: x * scale, Y: y * scale} }
	style.SetFontScaleDpi(scale)
	style.SetWindowPadding(size(12, 10))
	style.SetFramePadding(size(8, 4))
	style.SetItemSpacing(size(8, 5))
	style.SetItemInnerSpacing(size(5, 4))
	style.SetWindowRounding(7 * scale)
	style.SetPopupRounding(5 * scale)
	style.SetFrameRounding(4 * scale)
	style.SetScrollbarSize(11 * scale)
	style.SetIndentSpacing(21 * scale)
	style.SetWindowBorderSize(0)

	colors := style.Colors()
	for color, uses := range map[tint][]imgui.Col{
		inkColor:    {imgui.ColText},
		dimColor:    {imgui.ColTextDisabled},
		panelColor:  {imgui.ColWindowBg, imgui.ColPopupBg},
		deepColor:   {imgui.ColMenuBarBg, imgui.ColTitleBg, imgui.ColTitleBgActive},
		fieldColor:  {imgui.ColFrameBg, imgui.ColButton, imgui.ColSeparator},
		accentColor: {imgui.ColCheckMark, imgui.ColSliderGrabActive, imgui.ColButtonActive, imgui.ColHeaderActive},
		chosenColor: {imgui.ColHeader, imgui.ColPlotHistogram},
		clearColor:  {imgui.ColScrollbarBg},
		0x00000080:  {imgui.ColModalWindowDimBg},
		hoverColor: {
			imgui.ColFrameBgHovered, imgui.ColFrameBgActive, imgui.ColButtonHovered, imgui.ColHeaderHovered,
			imgui.ColBorder, imgui.ColScrollbarGrab,
		},
	} {
		for _, use := range uses {
			colors[use] = color.vec()
		}
	}
	style.SetColors(&colors)
}
