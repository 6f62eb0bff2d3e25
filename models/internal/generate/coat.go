package main

import (
	"math"
	"slices"

	"github.com/drape/drape/geo"
)

const (
	coatSpacing = 0.017
	// The fronts start at these distances along Z, and each passes the middle by coatLap.
	overFront, underFront, coatLap = 0.14, 0.122, 0.055
	// sleeveEnd is the side of a half sleeve that its cuff is sewn to.
	sleeveEnd = 1
)

// coat is a back, two fronts that overlap, and sleeves with cuffs, as flat panels with loose edges to sew. Its buttons are loose pieces.
func coat() *geo.Mesh {
	var p pattern
	hem, pit, shoulder, neck := vec2{0.34, 0.58}, vec2{0.235, 1.21}, vec2{0.19, 1.472}, vec2{0.075, 1.514}
	scye, lapel, corner := vec2{0.175, 1.28}, vec2{-coatLap, 1.3}, vec2{-coatLap, hem[1]}
	half := []side{curve(hem, vec2{0.2, 1.08}, pit), curve(pit, scye, shoulder), curve(shoulder, neck)}
	add := func(name string, facing, shift, distance float64, sides []side) piece {
		place := func(q vec2) vec3 { return vec3{facing * (q[0] + shift), q[1], facing*distance - 0.012} }
		return p.add(name, newPanel(coatSpacing, sides...), place, vec2{2 - facing + 10*shift, -0.5})
	}
	nape := vec2{neck[0], neck[1] - 0.03}
	back := add("body", -1, 0, 0.125, slices.Concat([]side{curve(flipped(hem), hem)}, half, []side{curve(neck, nape, flipped(nape), flipped(neck))}, reflected(half)))
	front := slices.Concat([]side{curve(corner, hem)}, half, []side{curve(neck, vec2{0.06, 1.4}, lapel), curve(lapel, corner)})
	over, under := add("body", 1, 0, overFront+0.012, front), add("body", 1, 0, underFront+0.012, reflected(front))
	mirrored := func(side int) int { return len(front) - 1 - side }
	p.sew(over, leftSide, back, rightSide)
	p.sew(over, leftShoulder, back, rightShoulder)
	p.sew(under, mirrored(leftSide), back, leftSide)
	p.sew(under, mirrored(leftShoulder), back, leftShoulder)

	low, high := onArm(0.43, -0.055, 0).Vec2(), onArm(0.43, 0.06, 0).Vec2()
	lowEnd, highEnd := onArm(0.5, -0.05, 0).Vec2(), onArm(0.5, 0.052, 0).Vec2()
	sleeve := []side{curve(pit, low), curve(low, high), curve(high, shoulder), curve(shoulder, scye, pit)}
	cuff := []side{curve(low, lowEnd), curve(lowEnd, highEnd), curve(highEnd, high), curve(high, low)}
	// halfArm adds a half sleeve and its cuff, on the left or the right as seen from outside.
	halfArm := func(body piece, armhole int, facing, hand float64) (parts [2]piece) {
		for i, sides := range [][]side{sleeve, cuff} {
			if hand < 0 {
				sides = append(reflected(sides[:sleeveHead]), reflected(sides[sleeveHead:])...)
			}
			parts[i] = add([]string{"sleeves", "cuffs"}[i], facing, hand*0.012*float64(i+1), sleeveDistance, sides)
		}
		p.sew(body, armhole, parts[0], sleeveHead)
		p.sew(parts[0], sleeveEnd, parts[1], sleeveHead)
		return parts
	}
	for _, arm := range [][2][2]piece{
		{halfArm(over, leftArmhole, 1, 1), halfArm(back, rightArmhole, -1, -1)},
		{halfArm(under, mirrored(leftArmhole), 1, -1), halfArm(back, leftArmhole, -1, 1)},
	} {
		for i := range arm[0] {
			p.sew(arm[0][i], underarm, arm[1][i], overarm)
			p.sew(arm[0][i], overarm, arm[1][i], underarm)
		}
	}
	for _, y := range []float64{1.26, 1.15, 1.04, 0.93} {
		p.addButton(vec3{-0.02, y, overFront + 0.003})
	}
	mesh := p.model.Join()
	mesh.Lines, mesh.Materials = p.seams, []geo.Material{{Name: "loden"}, {Name: "hide"}, {Name: "rib"}, {Name: "brass"}}
	return mesh
}

// addButton adds a low cone that faces +Z.
func (p *pattern) addButton(at vec3) {
	const corners, radius = 12, 0.013
	disc := &panel{points: []vec2{{}}}
	for i := range int32(corners) {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / corners)
		disc.points, disc.triangles = append(disc.points, vec2{radius * cos, radius * sin}), append(disc.triangles, [3]int32{0, 1 + i, 1 + (i+1)%corners})
	}
	p.add("buttons", disc, func(q vec2) vec3 { return at.Add(q.Vec3(0.3 * (radius - q.Len()))) }, vec2{})
}
