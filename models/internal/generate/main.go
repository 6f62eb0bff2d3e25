// Generate writes the built-in meshes and textures under the working folder:
// those named as arguments, or all of them.
package main

import (
	"log"
	"os"
	"slices"
)

// assets maps each file to the function that makes it.
func assets() map[string]func() []byte {
	return map[string]func() []byte{
		"textures/weave.png":   plainWeave().png,
		"textures/gingham.png": gingham().png,
		"textures/stripes.png": stripes().png,
		"textures/denim.png":   denim().png,
		"textures/tartan.png":  tartan().png,
		"textures/flag.png":    flag().png,
		"meshes/fabrics.mtl":   fabricLibrary,
		"meshes/cloth.obj":     objOf(cloth),
		"meshes/funnel.obj":    objOf(funnel),
		"meshes/jelly.obj":     objOf(jelly),
		"meshes/balloon.obj":   objOf(balloon),
		"meshes/mannequin.glb": mannequin,
		"meshes/tshirt.obj":    objOf(tshirt),
		"meshes/skirt.obj":     objOf(skirt),
		"meshes/cape.obj":      objOf(cape),
		"meshes/coat.obj":      objOf(coat),
	}
}

func main() {
	for name, generate := range assets() {
		if len(os.Args) > 1 && !slices.Contains(os.Args[1:], name) {
			continue
		}
		if err := os.WriteFile(name, generate(), 0o644); err != nil { //nolint:gosec // the assets are public
			log.Fatal(err)
		}
	}
}
