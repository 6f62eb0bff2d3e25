package main

import (
	"math"

	"github.com/drape/drape/geo"
)

// ease is the gap, in metres, between the mannequin and the clothes fitted to it.
const ease = 0.008

// gore is a panel cut as part of a ring, whose inner edge hangs from a body.
type gore struct {
	top, length, sweep float64 // the inner edge's length and the ring's width in metres, and its angle in radians
	spacing            float64
	// from gives the point that u, -1 to 1 along the top, hangs from, and the way the fabric falls from it.
	from func(u float64) (start, fall vec3)
}

// hang cuts the gore and lays it over a body. The triangles within band of the top are a group of their own.
func (g gore) hang(body field, name, bandName string, band float64) *geo.Mesh {
	inner := g.top / g.sweep
	on := func(radius, angle float64) vec2 { return vec2{radius * math.Sin(angle), -radius * math.Cos(angle)} }
	arc := func(radius, from, to float64) side {
		handle := 4.0 / 3 * math.Tan((to-from)/4)
		reach, lead := radius*math.Hypot(1, handle), math.Atan(handle)
		return curve(on(radius, from), on(reach, from+lead), on(reach, to-lead), on(radius, to))
	}
	outer, half := inner+g.length, g.sweep/2
	flat := newPanel(g.spacing,
		arc(outer, -half, half), curve(on(outer, half), on(inner, half)),
		arc(inner, half, -half), curve(on(inner, -half), on(outer, -half)))
	mesh := flat.mesh(func(p vec2) vec3 {
		start, fall := g.from(math.Atan2(p[0], -p[1]) / half)
		return slide(body, start, fall, p.Len()-inner)
	}, vec2{0.5, 1})
	mesh.Groups = partition(mesh, func(t int) string {
		for _, v := range flat.triangles[t] {
			if flat.points[v].Len() > inner+band {
				return name
			}
		}
		return bandName
	})
	return mesh
}

// slide goes a distance from a point, straight down at first and then along fall, keeping clear of a body.
func slide(body field, p, fall vec3, distance float64) vec3 {
	const step = 0.002
	for gone := 0.0; gone < distance; gone += step {
		flare := min(gone/0.08, 1)
		direction := vec3{flare * fall[0], fall[1], flare * fall[2]}
		next := keepClear(body, p.Add(direction.Normalize().Mul(step)))
		p = p.Add(next.Sub(p).Normalize().Mul(min(step, distance-gone)))
	}
	return p
}

func keepClear(body field, p vec3) vec3 {
	for i := 0; i < 4 && body(p) < ease; i++ {
		p = field(func(q vec3) float64 { return body(q) - ease }).project(p)
	}
	return p
}

// emerge follows a direction from inside a body to where clothes lie.
func emerge(body field, p, direction vec3) vec3 {
	for range 60 {
		p = p.Add(direction.Mul(0.7 * (ease - body(p))))
	}
	return p
}

// skirt is four gores that flare from the mannequin's waist to its knees. Their edges coincide.
func skirt() *geo.Mesh {
	const gores, flare = 4, 0.52
	body, model := figure(), geo.Model{}
	for i := range gores {
		g := gore{top: 0.72 / gores, length: 0.52, sweep: 2 * math.Pi * math.Sin(flare) / gores, spacing: 0.0165}
		g.from = func(u float64) (start, fall vec3) {
			sin, cos := math.Sincos(2 * math.Pi * (float64(i) + u/2) / gores)
			start = emerge(body, vec3{0, 1.06, 0.004}, vec3{1.3 * sin, 0, cos}.Normalize())
			return start, vec3{sin * math.Sin(flare), -math.Cos(flare), cos * math.Sin(flare)}
		}
		model.Meshes = append(model.Meshes, g.hang(body, "skirt", "waistband", 0.03))
	}
	mesh := model.Join()
	mesh.Materials = []geo.Material{{Name: "tartan"}}
	return mesh
}

// cape hangs from the back of the mannequin's neck and shoulders to its calves.
func cape() *geo.Mesh {
	body := figure()
	g := gore{top: 0.37, length: 1.08, sweep: 0.72, spacing: 0.0165}
	g.from = func(u float64) (start, fall vec3) {
		start = emerge(body, vec3{-0.15 * u, 1.42 - 0.018*u*u, -0.022}, vec3{0, 1, -1.3 + 0.85*u*u}.Normalize())
		return start, vec3{-0.36 * u, -0.9, -0.3 + 0.12*u*u}
	}
	mesh := g.hang(body, "cape", "collar", 0.03)
	mesh.Materials = []geo.Material{{Name: "weave"}}
	return mesh
}
