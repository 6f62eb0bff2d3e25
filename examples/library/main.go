// This program hangs a cotton sheet by two corners for a second.
package main

import (
	"fmt"
	"log"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/physic"
)

func main() {
	world, err := physic.NewWorld(physic.DefaultSettings())
	if err != nil {
		log.Fatal(err)
	}
	sheet := physic.NewCloth("sheet", geo.NewGrid(1, 1, 32, 32))
	sheet.Pins = []physic.Pin{{Vertices: []int32{0, 31}}}
	err = world.Add(sheet)
	for frame := 0; frame < 60 && err == nil; frame++ {
		err = world.Step() // sheet.Mesh.Positions now holds this frame
	}
	world.Close()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("the hem is at %.2f m\n", sheet.Mesh.Bounds().Min.Y())
}
