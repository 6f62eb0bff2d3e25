package gui

import (
	"cmp"
	"image"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/AllenDang/cimgui-go/imguizmo"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
)

// Handle is where the selected body's gizmo stands.
type Handle struct {
	Middle mgl32.Vec3
	Axes   mgl32.Quat // the body's own, along which it is scaled
	Round  bool       // it can only be scaled evenly
}

// gizmo is a drag on a handle. ImGuizmo works on the same matrix from the press to the release.
type gizmo struct {
	held   bool
	from   Handle
	matrix mgl32.Mat4
}

const gizmoReach = 90 // points

// gizmo draws the Move, Rotate or Scale tool's, and reports a drag on it.
func (p *Panel) gizmo(area image.Rectangle) {
	g, m := &p.drag, p.model
	operation, wanted := map[Tool]imguizmo.OPERATION{Move: imguizmo.TRANSLATE, Rotate: imguizmo.ROTATE, Scale: imguizmo.SCALE}[m.Tool]
	imguizmo.BeginFrame()
	if !wanted || m.Status.Handle == nil || m.Status.Locked || area.Empty() || g.held && !imgui.IsMouseDown(imgui.MouseButtonLeft) {
		imguizmo.Enable(false) // by itself it misses a release over a panel
		if g.held {
			g.held, p.input.Adjustment, p.input.Adjusted = false, new(g.adjustment(m.Tool)), true
		}
		if !wanted || m.Status.Handle == nil || area.Empty() || p.input.Adjusted {
			return
		}
	} else {
		imguizmo.Enable(g.held || !imgui.CurrentIO().KeyAlt())
	}
	if !g.held {
		g.from = *m.Status.Handle
		g.matrix = geo.Transform{Translation: g.from.Middle, Rotation: g.from.Axes}.Matrix()
	}
	camera, size := &m.View.Camera, vec(area.Size())
	_, up, _ := camera.Axes()
	view := mgl32.LookAtV(camera.Eye, camera.Target, up)
	lens := mgl32.Perspective(mgl32.DegToRad(cmp.Or(camera.FOV, 35)), size.X/size.Y, camera.Distance()/50, camera.Distance()*50)
	imguizmo.SetRect(float32(area.Min.X), float32(area.Min.Y), size.X, size.Y)
	imguizmo.SetGizmoSizeClipSpace(2 * gizmoReach * p.scale / max(size.X, size.Y))
	imguizmo.AllowAxisFlip(false)
	matrix := g.matrix // C may not see a pointer into memory that holds others
	imguizmo.Manipulate(&view[0], &lens[0], operation, imguizmo.WORLD, &matrix[0])
	p.context.SetWantCaptureMouseNextFrame(-1) // it would end an orbit that passes over it, and take the wheel
	g.held, g.matrix = imguizmo.IsUsing(), matrix
	if g.held {
		p.input.Adjustment = new(g.adjustment(m.Tool))
	}
}

// adjustment takes only the tool's own part of the matrix, so that rounding leaves the others alone.
func (g *gizmo) adjustment(tool Tool) (by geo.Transform) {
	const unmoved = 1e-4
	switch tool {
	case Move:
		if offset := g.matrix.Col(3).Vec3().Sub(g.from.Middle); offset.Len() > unmoved {
			by.Translation = offset
		}
	case Rotate:
		if turn := mgl32.Mat4ToQuat(g.matrix).Mul(g.from.Axes.Inverse()).Normalize(); turn.V.Len() > unmoved {
			by.Rotation = turn
		}
	default:
		furthest := float32(1)
		for k := range by.Scale {
			by.Scale[k] = float32(rounded(float64(mgl32.Clamp(g.matrix.Col(k).Len(), leastFactor, 1/leastFactor)), 3))
			if mgl32.Abs(by.Scale[k]-1) > mgl32.Abs(furthest-1) {
				furthest = by.Scale[k]
			}
		}
		if g.from.Round {
			by.Scale = mgl32.Vec3{furthest, furthest, furthest}
		}
	}
	return by
}

func styleGizmo(scale float32) {
	style := imguizmo.GetStyle()
	style.SetTranslationLineThickness(3 * scale)
	style.SetTranslationLineArrowSize(7 * scale)
	style.SetRotationLineThickness(3 * scale)
	style.SetRotationOuterLineThickness(2 * scale)
	style.SetScaleLineThickness(3 * scale)
	style.SetScaleLineCircleSize(6 * scale)
	style.SetCenterCircleSize(6 * scale)
}
