package main

import "math"

// field is about the distance to a solid, and is negative inside it.
type field func(vec3) float64

// limb is a cone with round ends.
func limb(from, to vec3, fromRadius, toRadius float64) field {
	along := to.Sub(from)
	length := along.Len()
	along = along.Mul(1 / length)
	slope := (toRadius - fromRadius) / length
	return func(p vec3) float64 {
		p = p.Sub(from)
		reach := p.Dot(along)
		reach = min(max(reach+slope*p.Sub(along.Mul(reach)).Len(), 0), length)
		return p.Sub(along.Mul(reach)).Len() - fromRadius - slope*reach
	}
}

func ellipsoid(center, radii vec3) field {
	return func(p vec3) float64 {
		p = p.Sub(center)
		scaled := vec3{p[0] / radii[0], p[1] / radii[1], p[2] / radii[2]}
		slope := vec3{scaled[0] / radii[0], scaled[1] / radii[1], scaled[2] / radii[2]}.Len()
		if slope == 0 {
			return -min(radii[0], radii[1], radii[2])
		}
		return scaled.Len() * (scaled.Len() - 1) / slope
	}
}

func ball(center vec3, radius float64) field { return ellipsoid(center, vec3{radius, radius, radius}) }

// blend joins solids, with a fillet of about the given width where they meet.
func blend(width float64, parts ...field) field {
	return func(p vec3) float64 {
		distance := parts[0](p)
		for _, part := range parts[1:] {
			other := part(p)
			overlap := max(width-math.Abs(distance-other), 0)
			distance = min(distance, other) - overlap*overlap/(4*width)
		}
		return distance
	}
}

// mirrored repeats the side of a solid at positive X on the other side.
func mirrored(f field) field {
	return func(p vec3) float64 { return f(vec3{math.Abs(p[0]), p[1], p[2]}) }
}

func (f field) gradient(p vec3) (g vec3) {
	const step = 1e-4
	for k := range g {
		var offset vec3
		offset[k] = step
		g[k] = (f(p.Add(offset)) - f(p.Sub(offset))) / (2 * step)
	}
	return g
}

// project takes one Newton step toward the surface.
func (f field) project(p vec3) vec3 {
	g := f.gradient(p)
	return p.Sub(g.Mul(f(p) / max(g.LenSqr(), 0.5)))
}
