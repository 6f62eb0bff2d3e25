// Package looks holds what the fabric presets look like, which scene files and the panel share.
package looks

import "cmp"

// Roughness returns that of a preset, from 0 for a mirror to 1. Any other name is plain cloth.
func Roughness(preset string) float32 {
	return cmp.Or(map[string]float32{"silk": 0.35, "rubber": 0.25, "leather": 0.5, "denim": 0.9, "jersey": 0.92, "wool": 1}[preset], 0.85)
}
