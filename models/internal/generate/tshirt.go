package main

import (
	"slices"

	"github.com/drape/drape/geo"
)

const (
	shirtSpacing   = 0.0126
	sleeveDistance = 0.062 // from far off, a sleeve's edges would curl in and catch on the arm
)

// piece is a panel in its place on a garment.
type piece struct {
	*panel
	first int32 // the number of its first vertex in the garment
}

// pattern gathers the pieces of a garment, and the seams between them.
type pattern struct {
	model geo.Model
	count int32
	seams [][2]int32
}

// tshirt is six flat panels, in front of the mannequin and behind it, with loose edges to sew.
func tshirt() *geo.Mesh {
	var p pattern
	front, frontLeft, frontRight := p.addHalfShirt("front", 0.1, 1, 0.132)
	back, backLeft, backRight := p.addHalfShirt("back", 0.025, -1, 0.118)
	// Each half is drawn as seen from outside, so the back's left side is the front's right.
	p.sew(front, leftSide, back, rightSide)
	p.sew(front, rightSide, back, leftSide)
	p.sew(front, leftShoulder, back, rightShoulder)
	p.sew(front, rightShoulder, back, leftShoulder)
	for _, edge := range []int{underarm, overarm} {
		p.sew(frontLeft, edge, backRight, underarm+overarm-edge)
		p.sew(backLeft, edge, frontRight, underarm+overarm-edge)
	}
	mesh := p.model.Join()
	mesh.Lines, mesh.Materials = p.seams, []geo.Material{{Name: "stripes"}}
	return mesh
}

// The sides of a body panel, and of a left sleeve. A right sleeve has its underarm and overarm swapped.
const (
	leftSide, leftArmhole, leftShoulder, rightShoulder, rightArmhole, rightSide = 1, 2, 3, 5, 6, 7
	underarm, overarm, sleeveHead                                               = 0, 2, 3
)

// addHalfShirt adds a body panel and two half sleeves, a distance out along Z or -Z, and sews them together.
func (p *pattern) addHalfShirt(name string, neckDrop, facing, distance float64) (body, left, right piece) {
	hem, pit, shoulder, neck := vec2{0.243, 0.86}, vec2{0.228, 1.228}, vec2{0.185, 1.47}, vec2{0.078, 1.512}
	cuffLow, cuffHigh := onArm(0.225, -0.07, 0).Vec2(), onArm(0.215, 0.074, 0).Vec2()
	half := []side{curve(hem, vec2{0.205, 1.07}, pit), curve(pit, vec2{0.165, 1.28}, shoulder), curve(shoulder, neck)}
	scoop := vec2{neck[0], neck[1] - neckDrop*4/3}
	outline := slices.Concat([]side{curve(flipped(hem), hem)}, half, []side{curve(neck, scoop, flipped(scoop), flipped(neck))}, reflected(half))
	sleeve := []side{curve(pit, cuffLow), curve(cuffLow, cuffHigh), curve(cuffHigh, shoulder), curve(shoulder, vec2{0.165, 1.28}, pit)}

	add := func(name string, shift, distance float64, sides []side) piece {
		place := func(q vec2) vec3 { return vec3{facing * (q[0] + shift), q[1], facing*distance - 0.012} }
		return p.add(name, newPanel(shirtSpacing, sides...), place, vec2{1 - facing/2 + 3*shift, -0.8})
	}
	body = add(name, 0, distance, outline)
	left = add(name+"_sleeves", 0.015, sleeveDistance, sleeve)
	right = add(name+"_sleeves", -0.015, sleeveDistance, append(reflected(sleeve[:sleeveHead]), reflected(sleeve[sleeveHead:])...))
	p.sew(body, leftArmhole, left, sleeveHead)
	p.sew(body, rightArmhole, right, sleeveHead)
	return body, left, right
}

func flipped(p vec2) vec2 { return vec2{-p[0], p[1]} }

// reflected returns the mirror image of a run of sides, still counter-clockwise.
func reflected(sides []side) (image []side) {
	for _, s := range slices.Backward(sides) {
		var controls []vec2
		for _, control := range slices.Backward(s.controls) {
			controls = append(controls, flipped(control))
		}
		image = append(image, side{controls, s.segments})
	}
	return image
}

// add places a panel. Its UVs are its pattern in metres, moved by an offset.
func (p *pattern) add(name string, flat *panel, place func(vec2) vec3, offset vec2) piece {
	mesh := flat.mesh(place, offset)
	mesh.Groups = partition(mesh, func(int) string { return name })
	added := piece{flat, p.count}
	p.model.Meshes, p.count = append(p.model.Meshes, mesh), p.count+int32(len(flat.points))
	return added
}

// sew joins two sides of equal length, which run opposite ways.
func (p *pattern) sew(a piece, sideOfA int, b piece, sideOfB int) {
	from, to := a.sides[sideOfA], b.sides[sideOfB]
	for i, v := range from {
		p.seams = append(p.seams, [2]int32{a.first + v, b.first + to[len(to)-1-i]})
	}
}
