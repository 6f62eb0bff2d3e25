package sim

import (
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/physic"
	"github.com/drape/drape/scene"
)

func TestOnlyAFrameFarSlowerThanItsPeersIsAStall(t *testing.T) {
	var m marks
	for frame, ms := range []int{900, 1, 1, 50, 1, 1, 300, 1, 400, 400, 400, 400, 400, 400, 400, 400, 400, 400} {
		m.time(frame, time.Duration(ms)*time.Millisecond)
	}
	var stalls []int
	for _, mark := range m.list {
		stalls = append(stalls, mark.First)
	}
	if len(stalls) == 0 || stalls[0] != 6 || slices.Max(stalls) > 12 {
		t.Errorf("the stalls are at %v", stalls)
	}
}

func TestAWarningIsMarkedAtItsFrameUntilThatIsSimulatedAgain(t *testing.T) {
	r := start(t, 1<<30)
	advance(t, r, 4)
	untidy, err := r.Scene.Add(scene.Addition{Kind: "cloth", At: mgl32.Vec3{5, 5, 5}})
	if err != nil {
		t.Fatal(err)
	}
	untidy.Mesh.Triangles[1] = untidy.Mesh.Triangles[0]
	if err := r.Engine.Add(untidy.Physics); err != nil {
		t.Fatal(err)
	}
	r.Forget()
	advance(t, r, 2)
	warnings := func() []Mark {
		return slices.DeleteFunc(r.Observe(Query{}).Marks, func(m Mark) bool { return m.Trouble != Warning })
	}
	told := r.Observe(Query{}).Warnings
	if marks := warnings(); len(told) == 0 || len(marks) != len(told) || marks[0] != (Mark{Warning, 5, 5, told[0]}) {
		t.Fatalf("it told %q, and marked %v", told, marks)
	}
	if err := r.Seek(4); err != nil {
		t.Fatal(err)
	}
	advance(t, r, 1)
	if marks := warnings(); len(marks) > 0 {
		t.Errorf("played again, it still has %v", marks)
	}
}

func TestATraceThinsOutWithinItsBudget(t *testing.T) {
	r := start(t, 100<<10)
	var shapes [][]mgl32.Vec3
	for frame := range 65 {
		shapes = append(shapes, advance(t, r, min(frame, 1)))
	}
	trace := r.Trace()
	if size := len(trace.samples) * 12 * len(shapes[0]); size > 25<<10 || trace.stride < 4 {
		t.Fatalf("every %dth frame takes %d bytes", trace.stride, size)
	}
	for frame := range 70 {
		trace.Show(float64(frame) / 60)
		if want := min(frame, 64) / trace.stride * trace.stride; !slices.Equal(trace.Meshes[0].Positions, shapes[want]) {
			t.Errorf("at frame %d it does not show frame %d", frame, want)
		}
	}
}

func TestFitFollowsTheGapAndTheStrain(t *testing.T) {
	r := start(t, 0)
	cloth, ball := r.Scene.Bodies[0].Physics.(*physic.Cloth), r.Scene.Body("ball").Physics.(*physic.Rigid)
	r.Scene.Remove(r.Scene.Body("crate"))
	scale := Fit{Loose: 0.8, Tight: 0.1}
	for _, strain := range []float32{0, 0.05, 0.2} {
		state := r.Engine.State(cloth)
		for v, p := range cloth.Mesh.Positions {
			state.Positions[v] = p.Mul(1 + strain)
		}
		if err := r.Engine.SetState(cloth, state); err != nil {
			t.Fatal(err)
		}
		for v, got := range r.Observe(Query{Fit: scale}).Fields[cloth] {
			gap := cloth.Mesh.Positions[v].Sub(ball.Pose.Translation).Len() - float32(ball.Shape.Radius)
			slack := 0.5 - 0.5*min(gap/scale.Loose, 1)
			if want := slack + (1-slack)*min(strain/scale.Tight, 1); mgl32.Abs(got-want) > 0.02 {
				t.Fatalf("at a strain of %g and a gap of %g m the fit is %g, not %g", strain, gap, got, want)
			}
		}
	}
}
