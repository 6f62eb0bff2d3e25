// Cape is a small third-person game with no window. A recorded player runs, turns and
// steps through a portal, at an uneven frame rate, and a camera behind draws in letters.
package main

import (
	"fmt"
	"log"
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/physic"
)

const clothes physic.Groups = 1

type game struct {
	world *physic.World
	hero  *physic.Rigid
	skin  *physic.Live
	cape  *physic.Cloth

	seconds, heading float64 // s; degrees
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func newGame() *game {
	settings := physic.DefaultSettings()
	settings.Budget, settings.ContactEvents = 4*time.Millisecond, true
	world, err := physic.NewWorld(settings)
	must(err)
	g := &game{world: world}

	// The hero has two joints: 0 is the legs, and 1 the chest.
	body := geo.NewCapsule(0.2, 1.3, 16)
	body.Apply(geo.Transform{Translation: mgl32.Vec3{0, 0.85, 0}})
	influences := make([]physic.Influence, len(body.Positions))
	for v, p := range body.Positions {
		chest := mgl32.Clamp(p.Y()-0.3, 0, 1)
		influences[v] = physic.Influence{Joints: [4]uint16{0, 1}, Weights: [4]float32{1 - chest, chest}}
	}
	g.skin, err = physic.NewLive(body.Positions, influences)
	must(err)
	g.hero = physic.NewRigid("hero", physic.Shape{Kind: physic.TriangleMesh, Mesh: body})
	g.hero.Animation, g.hero.Mesh, g.hero.Margin = g.skin, body.Clone(), 0.01

	cloth := physic.NewCloth("cape", geo.NewGrid(0.5, 1.1, 12, 22))
	cloth.Mesh.Apply(geo.Transform{Translation: mgl32.Vec3{0, 0.9, -0.24}, Rotation: geo.Euler(mgl32.Vec3{90, 0, 0})})
	cloth.Pins, cloth.Groups, cloth.IgnoreGroups = []physic.Pin{{Vertices: []int32{2, 3, 4, 5, 6, 7, 8, 9}}}, clothes, clothes
	capes, err := physic.NewTemplate(cloth) // every other character could have one too
	must(err)
	g.cape = capes.Spawn("cape", g.hero.Pose)
	g.cape.Pins[0].Follow, g.cape.Wearer = g.hero, physic.Wearer{Body: g.hero, Linear: 0.4, Angular: 0.6}

	must(world.Add(physic.NewRigid("ground", physic.Shape{Kind: physic.Plane})))
	must(world.Add(g.hero))
	must(world.Add(g.cape))
	return g
}

// update takes the player's speed in m/s, and the turn in degrees a second.
func (g *game) update(elapsed, speed, turn float64) {
	g.seconds, g.heading = g.seconds+elapsed, g.heading+turn*elapsed
	pose := &g.hero.Pose
	pose.Rotation = geo.Euler(mgl32.Vec3{0, float32(g.heading), 0})
	pose.Translation = pose.Apply(mgl32.Vec3{0, 0, float32(speed * elapsed)})
	lean := mgl32.HomogRotate3DX(float32(speed * (0.03 + 0.01*math.Sin(12*g.seconds))))
	must(g.skin.SetJoints([]mgl32.Mat4{mgl32.Ident4(), mgl32.Translate3D(0, 0.9, 0).Mul4(lean).Mul4(mgl32.Translate3D(0, -0.9, 0))}))

	_, err := g.world.Update(elapsed)
	must(err)
	for _, c := range g.world.Contacts() {
		if c.Phase == physic.Began && c.Other == g.hero {
			fmt.Printf("%.2f s: the cape slaps the hero, %.2f m up\n", g.seconds, c.Point.Y())
		}
	}
}

// draw casts a ray for each letter, from behind the hero as the world last published it.
func (g *game) draw() {
	const across, down = 64, 22
	hero := g.hero.Mesh.Transform()
	eye := hero.Apply(mgl32.Vec3{-2.4, 1.3, -2})
	look := hero.Apply(mgl32.Vec3{0, 0.9, -0.3}).Sub(eye).Normalize()
	right := look.Cross(mgl32.Vec3{0, 1, 0}).Normalize()
	shades := map[physic.Body]string{g.cape: "%#@", g.hero: ":oO"}
	for y := range down {
		line := make([]byte, across)
		for x := range line {
			way := look.Add(right.Mul(float32(x-across/2) / across)).Add(right.Cross(look).Mul(float32(down/2-y) * 2 / across))
			hit, found := g.world.Raycast(geo.Ray{Origin: eye, Direction: way}, 20, 0)
			switch shade := shades[hit.Body]; {
			case shade != "":
				line[x] = shade[int(-2.99*hit.Normal.Dot(way.Normalize()))]
			case found:
				line[x] = '.'
			default:
				line[x] = ' '
			}
		}
		fmt.Printf("%s\n", line)
	}
	fmt.Printf("%.2f s: the cape pulls on its clasp with %.1f N\n", g.seconds, g.world.PinForce(g.cape, 0).Len())
}

func main() {
	g := newGame()
	defer g.world.Close()
	play := func(seconds float64, input func(t float64) (speed, turn float64)) {
		for t, frame := 0.0, 0; t < seconds; frame++ {
			elapsed := 1 / (90 + 50*math.Sin(float64(frame)))
			t += elapsed
			speed, turn := input(t)
			g.update(elapsed, speed, turn)
		}
		g.draw()
	}
	play(2, func(t float64) (speed, turn float64) { return min(8*t, 8), 40 })

	portal := g.hero.Pose
	portal.Translation = mgl32.Vec3{100, 0, 100}
	must(g.world.SetPose(g.hero, portal))
	play(3, func(t float64) (speed, turn float64) { return max(8-16*t, 0), 0 })
	fmt.Printf("the hem hangs %.2f m above the ground\n", g.cape.Mesh.Bounds().Min.Y())
}
