package main

import (
	"bytes"
	"fmt"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/physic"
	"github.com/drape/drape/scene"
)

// describeJob gives a peer the same vertices, masses, edges, pins and colliders as Drape has.
func describeJob(e entry, s *scene.Scene) []byte {
	var fabric physic.Fabric
	var solid physic.Solid
	var pins []physic.Pin
	var spheres, floors [][]float32
	for _, body := range s.Bodies {
		switch b := body.Physics.(type) {
		case *physic.Cloth:
			fabric, pins = b.Fabric, b.Pins
		case *physic.Soft:
			solid, pins = b.Solid, b.Pins
		case *physic.Rigid:
			if at := b.Pose.Translation; b.Shape.Kind == physic.Sphere {
				spheres = append(spheres, append(at[:], float32(b.Shape.Radius)))
			} else {
				floors = append(floors, at[1:2])
			}
		}
	}
	var job bytes.Buffer
	mesh, world, sorted := measured(s), s.Settings, 0
	if e.engine.sortsEdges {
		sorted = 1
	}
	fmt.Fprintln(&job, e.threads, e.substeps, e.tuning, sorted, 1/world.FPS, world.Drag,
		fabric.Friction, fabric.Thickness, solid.Young, solid.Poisson, world.Gravity)
	writeList(&job, mesh.Positions)
	writeList(&job, inverseMasses(mesh, max(fabric.Density, solid.Density), pins))
	writeList(&job, geo.EdgesOf(mesh.Triangles).Ends)
	writeList(&job, mesh.Triangles)
	writeList(&job, mesh.Tetrahedra)
	writeList(&job, spheres)
	writeList(&job, floors)
	return bytes.ReplaceAll(bytes.ReplaceAll(job.Bytes(), []byte("["), nil), []byte("]"), nil)
}

func writeList[Row any](to *bytes.Buffer, rows []Row) { fmt.Fprintln(to, len(rows), rows) }

// inverseMasses shares each element's mass equally among its corners.
func inverseMasses(mesh *geo.Mesh, density float64, pins []physic.Pin) []float64 {
	masses, p := make([]float64, len(mesh.Positions)), mesh.Positions
	share := func(corners []int32, size float64) {
		for _, v := range corners {
			masses[v] += density * size / float64(len(corners))
		}
	}
	for _, t := range mesh.Tetrahedra {
		share(t[:], float64(p[t[1]].Sub(p[t[0]]).Cross(p[t[2]].Sub(p[t[0]])).Dot(p[t[3]].Sub(p[t[0]])))/6)
	}
	if len(mesh.Tetrahedra) == 0 {
		for i, t := range mesh.Triangles {
			share(t[:], mesh.Triangle(i).Area())
		}
	}
	for i, mass := range masses {
		masses[i] = 1 / mass
	}
	for _, pin := range pins {
		for _, v := range pin.Vertices {
			masses[v] = 0
		}
	}
	return masses
}
