package scene_test

import (
	"fmt"
	"log"

	"github.com/drape/drape/models"
	"github.com/drape/drape/physic"
	"github.com/drape/drape/scene"
)

func ExampleOpen() {
	s, err := scene.Open("hanging", scene.Options{Library: models.FS, Set: []string{"cloth.cloth.material=silk"}})
	if err != nil {
		log.Fatal(err)
	}
	world, err := physic.NewWorld(s.Settings)
	if err != nil {
		log.Fatal(err)
	}
	if err := s.AddTo(world); err != nil {
		log.Fatal(err)
	}
	if err := world.Step(); err != nil {
		log.Fatal(err)
	}
	world.Close()
	for _, body := range s.Bodies {
		fmt.Println(body.Name)
	}
	// Output:
	// cloth
	// ball
	// floor
}
