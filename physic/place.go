package physic

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/physic/internal/island"
	"github.com/drape/drape/physic/internal/pool"
)

// place writes the state to positions in the mesh's own order.
func (d *deformable) place(positions []mgl32.Vec3, sim *island.World) {
	workers, simulated := workersOf(sim), positions
	if d.proxy != nil {
		simulated = d.proxy.Mesh.Positions
	}
	d.placing = simulated
	if d.placeJob == nil {
		d.placeJob = d.placePart
	}
	workers.Run(pool.TasksFor(len(d.Index)), d.placeJob)
	d.placing = nil
	d.placeSlid(simulated)
	d.skin.placeTrimmed(simulated, sim)
	if d.tidyUp != nil {
		d.tidyUp(simulated)
	}
	if d.proxy != nil {
		d.proxy.Down.Place(positions, simulated, workers)
	}
	d.placeStitched(positions, sim.Stats.Time)
	d.skin.placeHeld(positions)
}

func workersOf(sim *island.World) *pool.Pool {
	if sim.Pool == nil { // the world is closed
		return pool.New(1)
	}
	return sim.Pool
}

// vertexAt returns the vertex that stands for one of the mesh's positions, or -1.
func (d *deformable) vertexAt(position int32) int32 { return d.Index[d.simulated(position)] }

// simulated returns the position of the simulated mesh that stands for one of the user's.
func (d *deformable) simulated(position int32) int32 {
	if d.proxy != nil {
		return d.proxy.Nearest[position]
	}
	return position
}

// pickSources returns the simulated mesh's values, for the user's mesh's or nil.
func (d *deformable) pickSources(values []mgl32.Vec3) (picked []mgl32.Vec3) {
	if d.proxy == nil || values == nil {
		return values
	}
	for _, position := range d.proxy.Source {
		picked = append(picked, values[position])
	}
	return picked
}

// simulatedPositions undoes [deformable.place]. Where that does more than copy, each vertex moves as far as its position would.
func (d *deformable) simulatedPositions(wanted []mgl32.Vec3, sim *island.World) []mgl32.Vec3 {
	if wanted == nil || d.proxy == nil && (!d.Shut || len(d.riders) == 0) {
		return wanted
	}
	moves := d.copyPositions(nil)
	d.place(moves, sim)
	for i := range moves {
		moves[i] = wanted[i].Sub(moves[i])
	}
	moves = d.pickSources(moves)
	for i, vertex := range d.Index {
		if vertex >= 0 {
			moves[i] = moves[i].Add(d.Position(vertex).Vec3())
		}
	}
	return moves
}

func (d *deformable) placePart(task, _ int) {
	origin, x := d.State.Origin, d.X()
	first := task * pool.TaskVertices
	positions := d.placing[first:]
	for i, vertex := range d.Index[first:min(first+pool.TaskVertices, len(d.Index))] {
		if vertex >= 0 {
			p, out := origin.Add(x[vertex].V()), &positions[i]
			out[0], out[1], out[2] = float32(p.X), float32(p.Y), float32(p.Z)
		}
	}
}
