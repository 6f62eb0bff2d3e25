package kernel

import "github.com/drape/drape/internal/vec"

// ContactBatch holds contacts that share no free vertex. Each keeps the gap
// Normal . (sum of Weight x + time Drift) + Offset from falling below zero.
type ContactBatch struct {
	Slot          [4][Lanes]Slot
	Weight, Share [4][Lanes]float32 // Share is Weight over the vertex's mass
	Normal, Drift [3][Lanes]float32

	Offset, Friction [Lanes]float32
	Mass, Most       [Lanes]float32 // kg; N s

	// The impulses of the last substep, in N s.
	Push  [Lanes]float32
	Shear [3][Lanes]float32
}

// Substep is what contacts need to know of one.
type Substep struct {
	InverseH, Elapsed   float32
	WarmShare, MostLeak float32 // see [Substep.Warm]
	// Overlap is undone at Recovery times its depth, up to MostRecovery m/s.
	Recovery, MostRecovery float32
}

// LeastSpeed returns the least separating speed that a gap allows.
func (p *Substep) LeastSpeed(gap float32) float32 {
	return lesser(lesser(-gap*p.InverseH, -gap*p.Recovery), p.MostRecovery)
}

// Warm returns the push on some mass that starts the next substep: a share of the last, but
// never so much less that it takes over MostLeak m/s of closing to make that up.
func (p *Substep) Warm(push, mass float32) float32 {
	return -lesser(-p.WarmShare*push, p.MostLeak*mass-push)
}

func lane(array *[3][Lanes]float32, l int) vec.Packed {
	return vec.Packed{X: array[0][l], Y: array[1][l], Z: array[2][l]}
}

func (b *ContactBatch) strike(l, corners int, v []vec.Packed, impulse vec.Packed) {
	for k := range corners {
		b.Slot[k][l].of(v).Push(b.Share[k][l], impulse)
	}
}

func warmStartSingles(batches []ContactBatch, _, v []vec.Packed, p *Substep) {
	warmStart(batches, v, p, 1)
}
func warmStartQuads(batches []ContactBatch, _, v []vec.Packed, p *Substep) {
	warmStart(batches, v, p, 4)
}
func solveSingles(batches []ContactBatch, x, v []vec.Packed, p *Substep) { solve(batches, x, v, p, 1) }
func solveQuads(batches []ContactBatch, x, v []vec.Packed, p *Substep)   { solve(batches, x, v, p, 4) }

func warmStart(batches []ContactBatch, v []vec.Packed, p *Substep, corners int) {
	for i := range batches {
		b := &batches[i]
		for l := range Lanes {
			b.Push[l] = p.Warm(b.Push[l], b.Mass[l])
			if b.Push[l] > 0 {
				b.strike(l, corners, v, lane(&b.Normal, l).Scale(b.Push[l]).Add(lane(&b.Shear, l)))
			}
		}
	}
}

func solve(batches []ContactBatch, x, v []vec.Packed, p *Substep, corners int) {
	for i := range batches {
		b := &batches[i]
		for l := 0; l < Lanes && b.Mass[l] > 0; l++ {
			normal, velocity := lane(&b.Normal, l), lane(&b.Drift, l)
			place := velocity.Scale(p.Elapsed)
			for k := range corners {
				place.Push(b.Weight[k][l], *b.Slot[k][l].of(x))
				velocity.Push(b.Weight[k][l], *b.Slot[k][l].of(v))
			}
			separating := normal.Dot(velocity)
			push := b.Push[l] + b.Mass[l]*(p.LeastSpeed(normal.Dot(place)+b.Offset[l])-separating)
			push = lesser(-lesser(-push, 0), b.Most[l])
			shear := lane(&b.Shear, l).Sub(velocity.Sub(normal.Scale(separating)).Scale(b.Mass[l]))
			shear = shear.Scale(lesser(1, b.Friction[l]*push/vec.Sqrt(shear.Dot(shear)+Tinier)))
			b.strike(l, corners, v, normal.Scale(push-b.Push[l]).Add(shear.Sub(lane(&b.Shear, l))))
			b.Push[l], b.Shear[0][l], b.Shear[1][l], b.Shear[2][l] = push, shear.X, shear.Y, shear.Z
		}
	}
}
