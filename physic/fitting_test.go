package physic_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/physic"
)

// gathered returns two level panels, 10 cm apart and a little askew, whose sewn edges are 0.2 m and 0.4 m long; and the shorter edge.
func gathered() (cloth *physic.Cloth, band []int32) {
	cloth = physic.NewCloth("gather", new(geo.Mesh))
	short, long := panel(cloth.Mesh, v3{-0.1, 1, 0}, 0.2, 0.03, 15, 3), panel(cloth.Mesh, v3{-0.2, 0.97, 0.13}, 0.4, 0.2, 15, 11)
	for column := range 15 {
		band = append(band, short(column, 2))
		cloth.Seams = append(cloth.Seams, geo.Stitch{Vertex: short(column, 2), Edge: [2]int32{long(column, 0), long(column, 0)}})
	}
	return cloth, band
}

func TestAnEasedGatherBarelyStretchesItsBand(t *testing.T) {
	stretch := func(fitting *physic.Fitting) (sum float64) {
		cloth, band := gathered()
		cloth.Fitting = fitting
		newRig(t, thickAir(), cloth).run(90)
		for i := 1; i < len(band); i++ {
			sum += float64(cloth.Mesh.Positions[band[i]].Sub(cloth.Mesh.Positions[band[i-1]]).Len()) / 0.2
		}
		return sum - 1
	}
	plain, eased := stretch(nil), stretch(&physic.Fitting{})
	if eased < -0.02 || eased > plain/3 {
		t.Errorf("the band stretches by %g, and by %g without easing", eased, plain)
	}
}

func TestAnInstanceIsHeldAndGuidedAtItsOwnPlace(t *testing.T) {
	cloth, band := gathered()
	cloth.Fitting = &physic.Fitting{Held: band}
	for _, v := range band { // the heavier panel would draw the band most of the way to it
		cloth.Fitting.Guides = append(cloth.Fitting.Guides, physic.Guide{Vertex: v, Direction: v3{0, 0, -1}, Slack: 0.02})
	}
	template, err := physic.NewTemplate(cloth)
	if err != nil {
		t.Fatal(err)
	}
	turned := template.Spawn("turned", geo.Transform{Translation: v3{3, -2, 0}, Rotation: mgl32.QuatRotate(mgl32.DegToRad(90), v3{0, 1, 0})})
	r := newRig(t, vacuum(), turned)
	r.run(40)
	r.within("the band's travel", float64(turned.Mesh.Positions[band[7]][0])-3.03, 0, 0.022)
	r.run(50)
	r.within("its height half a second after it is sewn", float64(turned.Mesh.Positions[band[7]][1]), -1.085, -1.06)
	r.run(60)
	r.within("its height once it is let go", float64(turned.Mesh.Positions[band[7]][1]), -3, -2)
}
