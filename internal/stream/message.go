package stream

import (
	"bytes"
	"errors"
	"fmt"
	"image/png"
	"net"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/physic"
	"github.com/drape/drape/scene"
)

const greeting = "drape stream 1\n"

// Setup is what stays the same through a bake.
type Setup struct {
	Name               string
	Frames             int
	Camera             scene.Camera
	Light              scene.Light
	Background, Ground mgl32.Vec3
	Bodies             []Body
}

// Body is something to draw.
type Body struct {
	Mesh     *geo.Mesh
	Plane    bool
	Textures [][]byte // a PNG for each of the mesh's materials; the client decodes them into it
}

// Frame is the state after one step.
type Frame struct {
	Stats     physic.Stats
	Positions [][]mgl32.Vec3 // for each body; empty if it keeps its shape
	Poses     []geo.Transform
	Lines     map[physic.Layers][]geo.DebugLine // for each single layer
}

func newSetup(s *scene.Scene) *Setup {
	setup := &Setup{Name: s.Name, Frames: s.Frames, Camera: s.Camera, Light: s.Light, Background: s.Background, Ground: s.Ground}
	for _, body := range s.Bodies {
		rigid, ok := body.Physics.(*physic.Rigid)
		setup.Bodies = append(setup.Bodies, Body{Mesh: body.Mesh.Clone(), Plane: ok && rigid.Shape.Kind == physic.Plane})
	}
	return setup
}

// packTextures replaces images, which gob cannot carry, by PNG files.
func (s *Setup) packTextures() {
	for i := range s.Bodies {
		body := &s.Bodies[i]
		body.Textures = make([][]byte, len(body.Mesh.Materials))
		for j := range body.Mesh.Materials {
			var file bytes.Buffer
			if texture := body.Mesh.Materials[j].Texture; texture != nil && png.Encode(&file, texture) == nil {
				body.Textures[j] = file.Bytes()
			}
			body.Mesh.Materials[j].Texture = nil
		}
	}
}

func (b *Body) unpack() error {
	if b.Mesh == nil || len(b.Textures) != len(b.Mesh.Materials) {
		return errors.New("a body is incomplete")
	}
	for i, file := range b.Textures {
		if len(file) == 0 {
			continue
		}
		const mostPixels = 1 << 28
		size, err := png.DecodeConfig(bytes.NewReader(file))
		if err != nil || size.Width*size.Height > mostPixels {
			return errors.New("a texture is damaged")
		}
		b.Mesh.Materials[i].Texture, err = png.Decode(bytes.NewReader(file))
		if err != nil {
			return err
		}
	}
	b.Textures = nil
	return b.Mesh.Validate()
}

func capture(s *scene.Scene, engine physic.Engine) *Frame {
	frame := &Frame{Stats: engine.Stats(), Lines: map[physic.Layers][]geo.DebugLine{}}
	for _, body := range s.Bodies {
		var positions []mgl32.Vec3
		if rigid, ok := body.Physics.(*physic.Rigid); !ok || rigid.Animation != nil {
			positions = slices.Clone(body.Mesh.Positions)
		}
		frame.Positions, frame.Poses = append(frame.Positions, positions), append(frame.Poses, body.Mesh.Transform())
	}
	// Crossings are left out: finding them would slow the bake.
	for _, layer := range []physic.Layers{physic.ShowColliders, physic.ShowPins, physic.ShowContacts} {
		var lines geo.DebugLines
		engine.DebugDraw(&lines, layer)
		frame.Lines[layer] = lines.Lines
	}
	return frame
}

// hostPort completes "PORT" and ":PORT" with the loopback address.
func hostPort(address string) (string, error) {
	if !strings.Contains(address, ":") {
		address = ":" + address
	}
	host, port, err := net.SplitHostPort(address)
	if err != nil || port == "" || strings.Trim(port, "0123456789") != "" {
		return "", fmt.Errorf("%q is not an address: write PORT or HOST:PORT", strings.TrimPrefix(address, ":"))
	}
	if host == "" {
		host = "127.0.0.1"
	}
	return net.JoinHostPort(host, port), nil
}
