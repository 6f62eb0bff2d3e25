package stream

import (
	"context"
	"encoding/gob"
	"io"
	"net"
	"sync"
	"time"

	"github.com/drape/drape/physic"
	"github.com/drape/drape/scene"
)

const (
	maxViewers    = 8
	frameInterval = time.Second / 30
	stallLimit    = time.Minute            // a viewer that takes nothing for this long loses its place
	farewell      = 200 * time.Millisecond // for the last frame to get out
)

// Server offers a bake's frames to whoever connects.
type Server struct {
	listener net.Listener
	scene    *scene.Scene
	setup    func() *Setup
	waiting  chan chan *Frame // a mailbox from each viewer that is ready
	lastSent time.Time
	final    *Frame

	closing context.Context
	stop    context.CancelFunc
	running sync.WaitGroup
}

// Listen starts to serve a scene. An address with no host means the loopback one.
func Listen(address string, s *scene.Scene) (*Server, error) {
	address, err := hostPort(address)
	if err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, err
	}
	setup := newSetup(s)
	server := &Server{listener: listener, scene: s, waiting: make(chan chan *Frame, maxViewers)}
	server.setup = sync.OnceValue(func() *Setup { setup.packTextures(); return setup })
	server.closing, server.stop = context.WithCancel(context.Background())
	server.running.Go(server.accept)
	return server, nil
}

// Addr returns the address in use, with the port that was picked for port 0.
func (s *Server) Addr() string { return s.listener.Addr().String() }

// Loopback reports whether only this machine can connect.
func (s *Server) Loopback() bool {
	address, ok := s.listener.Addr().(*net.TCPAddr)
	return ok && address.IP.IsLoopback()
}

// Publish offers the present frame to the viewers that are ready. It never waits.
func (s *Server) Publish(engine physic.Engine) {
	if engine.Stats().Frame >= s.scene.Frames {
		s.final = capture(s.scene, engine)
		return
	}
	ready := len(s.waiting)
	if ready == 0 || time.Since(s.lastSent) < frameInterval {
		return
	}
	frame := capture(s.scene, engine)
	for range ready {
		<-s.waiting <- frame
	}
	s.lastSent = time.Now()
}

// Close sends the last frame to the viewers that take it at once, and hangs up.
func (s *Server) Close() {
	_ = s.listener.Close() // there is nothing to do about a failure
	s.stop()
	s.running.Wait()
}

func (s *Server) accept() {
	places := make(chan struct{}, maxViewers)
	for {
		conn, err := s.listener.Accept()
		if err != nil {
			return
		}
		select {
		case places <- struct{}{}:
			s.running.Go(func() {
				_ = s.serve(conn) // a viewer's trouble is not the bake's
				_ = conn.Close()
				<-places
			})
		default:
			_ = conn.Close()
		}
	}
}

func (s *Server) serve(conn net.Conn) error {
	defer context.AfterFunc(s.closing, func() { time.AfterFunc(farewell, func() { _ = conn.Close() }) })()
	if _, err := io.WriteString(conn, greeting); err != nil {
		return err
	}
	encoder := gob.NewEncoder(conn)
	send := func(message any) error {
		if err := conn.SetWriteDeadline(time.Now().Add(stallLimit)); err != nil {
			return err
		}
		return encoder.Encode(message)
	}
	mailbox := make(chan *Frame, 1)
	err := send(s.setup())
	for err == nil {
		s.waiting <- mailbox // it has room for every viewer
		select {
		case frame := <-mailbox:
			err = send(frame)
		case <-s.closing.Done():
			if s.final != nil {
				err = send(s.final)
			}
			return err
		}
	}
	return err
}
