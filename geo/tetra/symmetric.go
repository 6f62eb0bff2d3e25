package tetra

import "github.com/drape/drape/internal/vec"

func sixVolume(a, b, c, d vec.V) float64 { return b.Sub(a).Cross(c.Sub(a)).Dot(d.Sub(a)) }

// symmetric is a 3 by 3 matrix, kept as its six distinct entries.
type symmetric struct{ xx, yy, zz, xy, yz, zx float64 }

func (m *symmetric) addIdentity(s float64) { m.xx, m.yy, m.zz = m.xx+s, m.yy+s, m.zz+s }

func (m *symmetric) addOuter(a vec.V, s float64) {
	x, y, z := s*a.X, s*a.Y, s*a.Z
	m.xx, m.yy, m.zz = m.xx+x*a.X, m.yy+y*a.Y, m.zz+z*a.Z
	m.xy, m.yz, m.zx = m.xy+x*a.Y, m.yz+y*a.Z, m.zx+z*a.X
}

func (m *symmetric) addScaled(o *symmetric, s float64) {
	m.xx, m.yy, m.zz = m.xx+s*o.xx, m.yy+s*o.yy, m.zz+s*o.zz
	m.xy, m.yz, m.zx = m.xy+s*o.xy, m.yz+s*o.yz, m.zx+s*o.zx
}

func (m *symmetric) apply(a vec.V) vec.V {
	return vec.V{X: m.xx*a.X + m.xy*a.Y + m.zx*a.Z, Y: m.xy*a.X + m.yy*a.Y + m.yz*a.Z, Z: m.zx*a.X + m.yz*a.Y + m.zz*a.Z}
}

func (m *symmetric) solve(b vec.V) vec.V {
	x, y, z := vec.V{X: m.xx, Y: m.xy, Z: m.zx}, vec.V{X: m.xy, Y: m.yy, Z: m.yz}, vec.V{X: m.zx, Y: m.yz, Z: m.zz}
	return vec.V{X: y.Cross(z).Dot(b), Y: z.Cross(x).Dot(b), Z: x.Cross(y).Dot(b)}.Scale(1 / x.Dot(y.Cross(z)))
}
