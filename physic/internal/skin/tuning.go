package skin

const (
	// A node reaches bodyReach of the root of the body's area, which is about 27 cm on a person.
	// It reaches at least localReach times its distance from the body, and as many of the garment's edges.
	bodyReach, localReach = 0.2, 3
	// Nodes are nodeSpacing of their reach apart. Each turns with the body within
	// patchRadius of its reach, as fitted to at most mostSamples vertices.
	nodeSpacing, patchRadius, mostSamples = 0.25, 0.4, 48
	// keptHeight is the part of its first height over the body below which a point is lifted.
	keptHeight = 0.5
)
