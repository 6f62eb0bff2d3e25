package physic

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/physic/internal/pool"
	"github.com/drape/drape/physic/internal/skin"
)

// Publish implements [Engine].
func (w *World) Publish() {
	for _, d := range w.deformables {
		d.place(d.mesh.Positions, w.sim.Pool)
		if d.drawn != nil {
			skin.Place(d.drawn.Positions, d.embeddings, d.mesh.Positions)
			d.drawn.Notify(geo.PositionsChanged)
		}
		d.mesh.Notify(geo.PositionsChanged)
	}
	for _, r := range w.rigids {
		r.publish()
	}
}

// place writes the state to positions in the mesh's own order.
func (d *deformable) place(positions []mgl32.Vec3, workers *pool.Pool) {
	d.placing = positions
	if d.placeJob == nil {
		d.placeJob = d.placePart
	}
	if workers == nil { // the world is closed
		workers = pool.New(1)
	}
	workers.Run(pool.TasksFor(len(d.Index)), d.placeJob)
	d.placing = nil
	if d.tidyUp != nil {
		d.tidyUp(positions)
	}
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
