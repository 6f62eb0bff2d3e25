// Package pattern reads sewing patterns, fills their panels with triangles, and places them round a body.
package pattern
