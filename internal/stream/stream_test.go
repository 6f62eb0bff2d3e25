package stream

import (
	"errors"
	"io"
	"net"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/drape/drape/models"
	"github.com/drape/drape/physic"
	"github.com/drape/drape/scene"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func serve(t *testing.T, set ...string) (*scene.Scene, *physic.World, *Server) {
	t.Helper()
	s, err := scene.Open("hanging", scene.Options{Library: models.FS, Set: set})
	check(t, err)
	world, err := physic.NewWorld(s.Settings)
	check(t, err)
	t.Cleanup(world.Close)
	check(t, s.AddTo(world))
	server, err := Listen("0", s)
	check(t, err)
	t.Cleanup(server.Close)
	if !server.Loopback() {
		t.Fatalf("a port alone listens on %s", server.Addr())
	}
	return s, world, server
}

func TestViewerSeesTheLastFrame(t *testing.T) {
	s, world, server := serve(t, "world.frames=2")
	client, err := Attach(server.Addr())
	check(t, err)
	defer client.Close()
	for range s.Frames {
		check(t, world.Step())
		server.Publish(world)
	}
	go server.Close()
	var last *Frame
	for frame, err := client.Next(); !errors.Is(err, io.EOF); frame, err = client.Next() {
		check(t, err)
		client.Show(frame)
		last = frame
	}
	if last == nil || last.Stats.Frame != 2 || len(last.Lines[physic.ShowPins]) == 0 {
		t.Fatal("the last frame or its pins did not come")
	}
	cloth, ball := client.Bodies[0].Mesh, client.Bodies[1].Mesh
	if !slices.Equal(cloth.Positions, s.Bodies[0].Mesh.Positions) || ball.Transform() != s.Bodies[1].Mesh.Transform() {
		t.Error("the meshes differ from the bake's")
	}
	if cloth.Materials[cloth.MaterialIndices[0]].Texture == nil || !client.Bodies[2].Plane || client.Camera != s.Camera {
		t.Error("the setup is incomplete")
	}
}

// If Publish or Close waited for a viewer, this would hang until the test's time limit.
func TestStalledAndVanishedViewersHoldNothingUp(t *testing.T) {
	_, world, server := serve(t)
	for i := range maxViewers + 2 {
		conn, err := net.Dial("tcp", server.Addr())
		check(t, err)
		t.Cleanup(func() { _ = conn.Close() })
		if i == 0 {
			check(t, conn.Close())
		}
	}
	// Offer frames until the buffers are full, and no viewer has been ready for a while.
	for lastReady := time.Now(); time.Since(lastReady) < 500*time.Millisecond; time.Sleep(time.Millisecond) {
		if len(server.waiting) > 0 {
			lastReady = time.Now()
		}
		server.lastSent = time.Time{}
		server.Publish(world)
	}
	if allocations := testing.AllocsPerRun(100, func() { server.Publish(world) }); allocations > 1 {
		t.Errorf("frames are still copied for viewers that take none: %g allocations", allocations)
	}
	server.Close()
}

func TestAttachRefusesWhatIsNotABake(t *testing.T) {
	for answer, cause := range map[string]string{"HTTP/1.1 400 Bad Request\r\n": "not a bake", greeting + "\x03abc": "damaged"} {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		check(t, err)
		go func() {
			if conn, err := listener.Accept(); err == nil {
				_, _ = io.WriteString(conn, answer)
				_ = conn.Close()
			}
		}()
		if _, err := Attach(listener.Addr().String()); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q gave %v", answer, err)
		}
		check(t, listener.Close())
	}
}
