package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
)

// cloth is a square metre of irregular triangles, lying flat about the origin.
func cloth() *geo.Mesh {
	a, b, c, d := vec2{0, 0}, vec2{1, 0}, vec2{1, 1}, vec2{0, 1}
	square := newPanel(0.02, curve(a, b), curve(b, c), curve(c, d), curve(d, a))
	mesh := square.mesh(func(p vec2) vec3 { return vec3{p[0] - 0.5, 0, 0.5 - p[1]} }, vec2{})
	mesh.Name, mesh.Materials = "cloth", []geo.Material{{Name: "tartan"}}
	return mesh
}

// funnel is a closed wall, turned about Y, whose spout ends at y = 0.
func funnel() *geo.Mesh {
	const segments = 48
	var profile []vec2 // radius and height: up the outside, and down the inside
	for _, s := range []side{
		{[]vec2{{0.07, 0.004}, {0.07, 0.15}, {0.06, 0.17}, {0.324, 0.438}}, 12},
		{[]vec2{{0.324, 0.438}, {0.332, 0.446}, {0.324, 0.453}, {0.316, 0.445}}, 4},
		{[]vec2{{0.316, 0.445}, {0.05, 0.175}, {0.06, 0.15}, {0.06, 0.004}}, 16},
		{[]vec2{{0.06, 0.004}, {0.06, -0.001}, {0.07, -0.001}, {0.07, 0.004}}, 3},
	} {
		profile = append(profile, s.cut(0)...)
	}
	mesh := &geo.Mesh{Name: "funnel"}
	vertex := func(ring, j int) int32 { return int32(ring%len(profile)*segments + j%segments) }
	for i, p := range profile {
		for j := range segments {
			sin, cos := math.Sincos(2 * math.Pi * float64(j) / segments)
			mesh.Positions = append(mesh.Positions, narrow(vec3{p[0] * sin, p[1], p[0] * cos}))
			a, b, c, d := vertex(i, j), vertex(i, j+1), vertex(i+1, j+1), vertex(i+1, j)
			mesh.Triangles = append(mesh.Triangles, [3]int32{a, b, c}, [3]int32{a, c, d})
		}
	}
	return mesh
}

// jelly is a sweet in the shape of a bear, 0.3 m tall, sitting on y = 0 and facing +Z.
func jelly() *geo.Mesh {
	trunk := blend(0.025,
		ellipsoid(vec3{0, 0.095, 0}, vec3{0.078, 0.092, 0.064}),
		ellipsoid(vec3{0, 0.222, 0.006}, vec3{0.066, 0.056, 0.056}))
	bear := mirrored(blend(0.012, trunk,
		ellipsoid(vec3{0, 0.207, 0.056}, vec3{0.028, 0.021, 0.022}),           // muzzle
		ball(vec3{0, 0.216, 0.076}, 0.008),                                    // nose
		ball(vec3{0.026, 0.238, 0.051}, 0.007),                                // eye
		ellipsoid(vec3{0.052, 0.275, 0}, vec3{0.025, 0.025, 0.014}),           // ear
		limb(vec3{0.06, 0.145, 0.008}, vec3{0.112, 0.13, 0.05}, 0.026, 0.023), // arm
		limb(vec3{0.04, 0.036, 0.01}, vec3{0.074, 0.03, 0.085}, 0.036, 0.028), // leg
		ellipsoid(vec3{0.079, 0.038, 0.1}, vec3{0.028, 0.038, 0.022}),         // foot
		ball(vec3{0, 0.024, -0.058}, 0.022),                                   // tail
	))
	mesh := contour(bear, vec3{-0.15, 0, -0.1}, vec3{0.15, 0.31, 0.15}, 0.0072).mesh("jelly")
	mesh.Apply(geo.Transform{Translation: mgl32.Vec3{0, -mesh.Bounds().Min[1], 0}})
	return mesh
}

// balloon is closed and 0.33 m tall, with its knot on y = 0.
func balloon() *geo.Mesh {
	rubber := blend(0.008,
		blend(0.05, ellipsoid(vec3{0, 0.2, 0}, vec3{0.125, 0.13, 0.125}), limb(vec3{0, 0.05, 0}, vec3{0, 0.17, 0}, 0.016, 0.1)),
		limb(vec3{0, 0.018, 0}, vec3{0, 0.04, 0}, 0.018, 0.011))
	mesh := contour(rubber, vec3{-0.15, 0, -0.15}, vec3{0.15, 0.35, 0.15}, 0.0145).mesh("balloon")
	wrapUVs(mesh, 0.34)
	return mesh
}

// wrapUVs winds the texture once round Y, up to a height. A triangle across the
// seam gets UVs a turn further on.
func wrapUVs(mesh *geo.Mesh, height float32) {
	for _, p := range mesh.Positions {
		mesh.UVs = append(mesh.UVs, mgl32.Vec2{float32(0.5 + math.Atan2(float64(p[0]), float64(p[2]))/(2*math.Pi)), p[1] / height})
	}
	for _, t := range mesh.Triangles {
		last := max(mesh.UVs[t[0]][0], mesh.UVs[t[1]][0], mesh.UVs[t[2]][0])
		for k, v := range t {
			if uv := mesh.UVs[v]; last-uv[0] > 0.5 {
				t[k], mesh.UVs = int32(len(mesh.UVs)), append(mesh.UVs, mgl32.Vec2{uv[0] + 1, uv[1]})
			}
		}
		mesh.UVIndices = append(mesh.UVIndices, t)
	}
}
