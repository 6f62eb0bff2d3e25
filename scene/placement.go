package scene

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/scene/internal/document"
)

// placement holds the keys that say what any body is made from, and where it starts.
type placement struct {
	mesh string
	selection
	up                       string
	scale, rotate, translate mgl32.Vec3
}

func newPlacement() *placement { return &placement{up: "y", scale: mgl32.Vec3{1, 1, 1}} }

func (p *placement) fields() document.Fields {
	scale := document.Spread(components(&p.scale, anyNumber())...)
	return document.Fields{
		document.Key("name", document.Value{Read: document.Text(new(string)).Read}),
		document.Key("mesh", document.Text(&p.mesh)),
		document.Key("object", names(&p.objects)),
		document.Key("except", names(&p.except)),
		document.Key("up", document.Choice(&p.up, "y", "z")),
		document.Key("scale", document.Value{Read: func(n *document.Node) error {
			if err := scale.Read(n); err != nil || p.scale[0] != 0 && p.scale[1] != 0 && p.scale[2] != 0 {
				return err
			}
			return n.Errorf("must not be zero")
		}}),
		document.Key("rotate", vector(&p.rotate)),
		document.Key("translate", vector(&p.translate)),
		document.Key("look", document.Nested(lookFields(&geo.Material{}, new(string)))),
	}
}

// toBody turns a file's points so that Y is up, and scales them.
func (p *placement) toBody() mgl32.Mat4 {
	upright := mgl32.Mat3FromCols(p.upright(mgl32.Vec3{1, 0, 0}), p.upright(mgl32.Vec3{0, 1, 0}), p.upright(mgl32.Vec3{0, 0, 1}))
	return mgl32.Scale3D(p.scale.Elem()).Mul4(upright.Mat4())
}

// upright swaps axes, where a quaternion would round.
func (p *placement) upright(v mgl32.Vec3) mgl32.Vec3 {
	if p.up == "z" {
		return mgl32.Vec3{v[0], v[2], -v[1]}
	}
	return v
}

// intoBody is toBody for a whole mesh.
func (p *placement) intoBody(mesh *geo.Mesh) {
	for _, vectors := range [][]mgl32.Vec3{mesh.Positions, mesh.Normals} {
		for i, v := range vectors {
			vectors[i] = p.upright(v)
		}
	}
	mesh.Apply(geo.Transform{Scale: p.scale})
}

// intoWorld moves a file's mesh to where its body starts.
func (p *placement) intoWorld(mesh *geo.Mesh) {
	p.intoBody(mesh)
	mesh.Apply(p.pose())
}

func (p *placement) pose() geo.Transform {
	return geo.Transform{Translation: p.translate, Rotation: geo.Euler(p.rotate)}
}

// eulerOf inverts [geo.Euler].
func eulerOf(q mgl32.Quat) mgl32.Vec3 {
	w, x, y, z := float64(q.W), float64(q.V[0]), float64(q.V[1]), float64(q.V[2])
	// Half the sum and half the difference of the outer angles stay well defined at the poles.
	sum, difference := math.Atan2(z+x, w-y), math.Atan2(z-x, w+y)
	pitch := 2*math.Atan2(math.Hypot(w+y, z-x), math.Hypot(w-y, z+x)) - math.Pi/2
	degrees := func(radians float64) float32 { return float32(math.Remainder(radians*180/math.Pi, 360)) }
	return mgl32.Vec3{degrees(sum - difference), degrees(pitch), degrees(sum + difference)}
}
