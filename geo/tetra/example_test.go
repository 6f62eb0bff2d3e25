package tetra_test

import (
	"fmt"
	"log"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/tetra"
)

func ExampleFill() {
	ball := geo.NewSphere(0.5, 24)
	solid, err := tetra.Fill(ball, 8)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("closed:", solid.Closed(), "holds the ball:", solid.Volume() >= ball.Volume())
	// Output: closed: true holds the ball: true
}
