// Package usd writes an animated Universal Scene Description stage, as text.
package usd
