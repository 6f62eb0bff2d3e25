package kernel

import "github.com/drape/drape/internal/vec"

// tets gives the forces of element.Tet's energy. Under large stretch its volume
// terms stiffen without bound, which no fixed step can carry, so there they fade.
func tets(batches []TetBatch, x, f []vec.Packed, p *Params) {
	for i := range batches {
		b := &batches[i]
		for l := range Lanes {
			var deformation [3]vec.Packed
			for corner := range 3 {
				edge := b.Slot[corner+1][l].of(x).Sub(*b.Slot[0][l].of(x))
				for axis := range 3 {
					deformation[axis].Push(b.Grad[corner][axis][l], edge)
				}
			}
			u, v, w := deformation[0], deformation[1], deformation[2]
			cofactor := [3]vec.Packed{v.Cross(w), w.Cross(u), u.Cross(v)}
			slack := 3 / (u.Dot(u) + v.Dot(v) + w.Dot(w) + Tiny)
			fade := lesser(1, BulkLimit*slack)
			tension := (p.Lambda+p.Mu)*(u.Dot(cofactor[0])-1)*fade*fade - p.Mu*lesser(1, ShearLimit*slack)

			weight := b.Volume[l] * lesser(1, p.LimitScale*b.UnitLimit[l])
			for corner := range 3 {
				var gradient vec.Packed
				for axis := range 3 {
					gradient.Push(b.Grad[corner][axis][l], deformation[axis].Scale(p.Mu).Add(cofactor[axis].Scale(tension)))
				}
				b.Slot[corner+1][l].of(f).Push(-weight, gradient)
				b.Slot[0][l].of(f).Push(weight, gradient)
			}
		}
	}
}
