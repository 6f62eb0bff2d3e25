package gui

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/physic"
)

// Source is what a body takes from its file, and where it starts. After an edit the panel sends [Remake].
type Source struct {
	Objects, Except []string // to take, where none means all, and to leave out
	Clip, ClipFile  string
	ZUp, Sew        bool

	Scale, Rotate, Translate mgl32.Vec3
}

// Contents is what a body's files have to choose from.
type Contents struct {
	File           string // empty if it has none
	Objects, Clips []string
	LooseEdges     bool
}

// LeastScale is how near a body's scale may come to zero.
const LeastScale = 1e-4

// leastFactor is how far one drag may shrink a body, so that a sweep of the mouse does not flatten it.
const leastFactor = 0.05

func (s *Source) takes(object string) bool {
	return (len(s.Objects) == 0 || slices.Contains(s.Objects, object)) && !slices.Contains(s.Except, object)
}

func (s *Source) take(object string, on bool) {
	without := func(names []string) []string {
		return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return name == object })
	}
	s.Except = without(s.Except)
	switch {
	case on && len(s.Objects) > 0:
		s.Objects = append(without(s.Objects), object)
	case on:
	case len(s.Objects) > 1 && slices.Contains(s.Objects, object):
		s.Objects = without(s.Objects)
	default:
		s.Except = append(s.Except, object)
	}
}

func (p *Panel) source(body *Body) {
	s, has := body.Source, body.Contents
	if s == nil || has == nil || has.File == "" {
		return
	}
	p.heading("From " + filepath.Base(has.File))
	if len(has.Objects) > 1 {
		p.objects(s, has.Objects)
	}
	mesh := body.Rigid != nil && body.Rigid.Shape.Kind == physic.TriangleMesh
	if mesh || body.Cloth != nil && len(has.Clips) > 0 {
		p.clip(s, has.Clips)
	}
	p.remakeIf(p.check("Z is up", &s.ZUp, "For a file that lies on its back."))
	if body.Cloth != nil && has.LooseEdges {
		p.secondColumn()
		p.remakeIf(p.check("Sew loose edges", &s.Sew, "Closes them as seams."))
	}
}

func (p *Panel) remakeIf(edited bool) { p.remake = p.remake || edited }

func (p *Panel) objects(s *Source, all []string) {
	taken := 0
	for _, name := range all {
		if s.takes(name) {
			taken++
		}
	}
	id := p.row("Objects", "The parts of the file that the body is made of. Another choice clears a garment's pins.")
	if imgui.BeginComboV(id, fmt.Sprintf("%d of %d", taken, len(all)), imgui.ComboFlagsHeightLarge) {
		if p.marked("All objects", imgui.SmallButton("all")) {
			s.Objects, s.Except, p.remake = nil, nil, true
		}
		for i, name := range all {
			imgui.PushIDInt(int32(i))
			if p.marked("only "+name, imgui.Button("only")) {
				s.Objects, s.Except, p.remake = []string{name}, nil, true
			}
			imgui.SameLine()
			if on := s.takes(name); p.marked("object "+name, imgui.Checkbox("##taken", &on)) {
				s.take(name, on)
				p.remake = true
			}
			imgui.SameLine()
			text(inkColor, name)
			imgui.PopID()
		}
		imgui.EndCombo()
	}
	p.mark("Objects")
}

func (p *Panel) clip(s *Source, clips []string) {
	options, shown := slices.Concat([]string{"none"}, clips, []string{"from another file..."}), s.Clip
	if shown == "" {
		shown = options[0]
	}
	switch i, picked := p.choose("Clip", shown, options, "The animation that it plays. Another file's needs a skeleton with the same joint names."); {
	case !picked:
	case i == 0:
		s.Clip, s.ClipFile, p.remake = "", "", true
	case i <= len(clips):
		s.Clip, p.remake = options[i], true
	default:
		p.ask(BorrowClip)
	}
}

// place edits where a body starts. A rigid body's position is its own field, since it can move while the scene plays.
func (p *Panel) place(body *Body) {
	s, step := body.Source, p.model.View.Camera.Distance()/1000
	p.heading("Place")
	if body.Rigid != nil {
		p.vector("Position, m", &body.Rigid.Pose.Translation, step, "A body with mass is put there, and starts there after a reset.")
	}
	if s == nil {
		return
	}
	if body.Rigid == nil {
		p.remakeIf(p.vector("Position, m", &s.Translate, step, "Of the file's origin. The Move tool does the same."))
	}
	p.remakeIf(p.vector("Rotation, °", &s.Rotate, 0.5, "About X, then Y, then Z, through the file's origin."))
	if body.Rigid != nil && body.Rigid.Shape.Mesh == nil {
		return
	}
	before := s.Scale
	if size := mgl32.Abs(before[0]); size > 0 && slider(p, "Scale", &size, span{low: 0.001, high: 100, log: true, beyond: 10}, "0.01 for a file in centimetres.") {
		s.Scale, p.remake = before.Mul(size/mgl32.Abs(before[0])), true
	}
	p.remakeIf(p.vector("Scale XYZ", &s.Scale, max(mgl32.Abs(before[0]), LeastScale)/200, ""))
	if imgui.IsItemActivated() {
		p.scaleHeld = before
	}
	for k, held := range p.scaleHeld {
		if s.Scale[k] != before[k] && held != 0 && imgui.IsMouseDown(imgui.MouseButtonLeft) {
			s.Scale[k] = held * max(s.Scale[k]/held, leastFactor)
		}
	}
}
