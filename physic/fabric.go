package physic

// Fabric is the material of a cloth. The warp runs along the mesh's U
// coordinate, and the weft across it.
type Fabric struct {
	Density   float64 // kg/m2
	Warp      float64 // N/m
	Weft      float64 // N/m
	Shear     float64 // N/m
	Poisson   float64 // 0 up to 0.9
	Bend      float64 // N m
	Damping   float64 // s, on strain rate
	Thickness float64 // m: the gap that two layers keep
	Friction  float64 // a pair of bodies uses the geometric mean
}

// FabricPreset is a fabric with a name.
type FabricPreset struct {
	Name   string
	Fabric Fabric
}

// Fabrics returns the presets, cotton first. docs/validation.md says which
// values are measured, fitted or estimated.
func Fabrics() []FabricPreset {
	return []FabricPreset{
		{"cotton", Fabric{Density: 0.104, Warp: 2800, Weft: 4500, Shear: 194, Bend: 1.4e-5, Damping: 0.002, Thickness: 0.002, Friction: 0.5}},
		{"silk", Fabric{Density: 0.083, Warp: 774, Weft: 1790, Shear: 103, Bend: 1.5e-6, Damping: 0.001, Thickness: 0.001, Friction: 0.25}},
		{"denim", Fabric{Density: 0.324, Warp: 410, Weft: 2030, Shear: 53, Bend: 8e-5, Damping: 0.003, Thickness: 0.003, Friction: 0.6}},
		{"wool", Fabric{Density: 0.481, Warp: 2930, Weft: 2840, Shear: 475, Bend: 3.5e-5, Damping: 0.004, Thickness: 0.003, Friction: 0.6}},
		{"jersey", Fabric{Density: 0.187, Warp: 34, Weft: 68, Shear: 37, Bend: 5e-6, Damping: 0.003, Thickness: 0.002, Friction: 0.5}},
		{"leather", Fabric{Density: 0.8, Warp: 20000, Weft: 20000, Shear: 7700, Poisson: 0.3, Bend: 8e-5, Damping: 0.005, Thickness: 0.003, Friction: 0.7}},
		{"rubber", Fabric{Density: 0.47, Warp: 600, Weft: 600, Shear: 200, Poisson: 0.49, Bend: 1.7e-5, Damping: 0.001, Thickness: 0.002, Friction: 1}},
	}
}
