package main

import "slices"

// delaunay triangulates points within a few metres of the origin, by inserting
// each into the hole left by the triangles whose circles hold it.
func delaunay(points []vec2) [][3]int32 {
	n := int32(len(points))
	points = append(slices.Clip(points), vec2{-50, -40}, vec2{50, -40}, vec2{0, 60})
	cells := []circumscribed{circumscribe(points, [3]int32{n, n + 1, n + 2})}
	for v := range n {
		var rim [][2]int32
		cells = slices.DeleteFunc(cells, func(c circumscribed) bool {
			if c.center.Sub(points[v]).LenSqr() >= c.squaredRadius {
				return false
			}
			t := c.vertices
			rim = append(rim, [2]int32{t[0], t[1]}, [2]int32{t[1], t[2]}, [2]int32{t[2], t[0]})
			return true
		})
		for _, edge := range rim {
			if !slices.Contains(rim, [2]int32{edge[1], edge[0]}) {
				cells = append(cells, circumscribe(points, [3]int32{edge[0], edge[1], v}))
			}
		}
	}
	var triangles [][3]int32
	for _, c := range cells {
		if slices.Max(c.vertices[:]) < n {
			triangles = append(triangles, c.vertices)
		}
	}
	return triangles
}

type circumscribed struct {
	vertices      [3]int32
	center        vec2
	squaredRadius float64
}

func circumscribe(points []vec2, t [3]int32) circumscribed {
	a := points[t[0]]
	b, c := points[t[1]].Sub(a), points[t[2]].Sub(a)
	offset := vec2{c[1]*b.LenSqr() - b[1]*c.LenSqr(), b[0]*c.LenSqr() - c[0]*b.LenSqr()}.Mul(0.5 / twiceArea(vec2{}, b, c))
	return circumscribed{t, a.Add(offset), offset.LenSqr()}
}

func twiceArea(a, b, c vec2) float64 { return (b[0]-a[0])*(c[1]-a[1]) - (b[1]-a[1])*(c[0]-a[0]) }

// encloses counts the outline's edges to the right of p.
func encloses(outline []vec2, p vec2) (inside bool) {
	a := outline[len(outline)-1]
	for _, b := range outline {
		if (a[1] > p[1]) != (b[1] > p[1]) && (twiceArea(a, b, p) > 0) == (b[1] > a[1]) {
			inside = !inside
		}
		a = b
	}
	return inside
}
