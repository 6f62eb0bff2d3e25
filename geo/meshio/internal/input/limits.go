package input

import "fmt"

// The limits on what is read.
const (
	MaxFileSize = 2 << 30 // bytes
	MaxVertices = 20_000_000
	MaxCorners  = 100_000 // of one polygon
	MaxDepth    = 256     // levels of nesting

	MaxPixels      = 8192 * 8192 // of one image
	MaxModelPixels = 4 * MaxPixels

	// MaxTriangles holds in formats where a few bytes can stand for many.
	MaxTriangles = 2 * MaxVertices
)

// CheckVertices refuses a vertex count that is over the limit.
func CheckVertices(count int) error {
	if count > MaxVertices {
		return fmt.Errorf("%d vertices are over the limit of 20 million", count)
	}
	return nil
}

// CheckTriangles refuses a triangle count that is over the limit.
func CheckTriangles(count int) error {
	if count > MaxTriangles {
		return fmt.Errorf("%d triangles are over the limit of 40 million", count)
	}
	return nil
}

// CheckCorners refuses a polygon that is over the limit.
func CheckCorners(count int) error {
	if count > MaxCorners {
		return fmt.Errorf("a polygon of %d corners is over the limit of 100,000", count)
	}
	return nil
}

// CheckDepth refuses nesting that is over the limit.
func CheckDepth(depth int) error {
	if depth > MaxDepth {
		return fmt.Errorf("nesting is over the limit of %d levels", MaxDepth)
	}
	return nil
}
