package stream

import (
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"net"
	"time"

	"github.com/drape/drape/geo"
)

const answerLimit = 10 * time.Second

// Client receives a bake's frames.
type Client struct {
	Setup

	conn    net.Conn
	decoder *gob.Decoder
	counts  []int // each body's vertices
}

// Attach connects to a bake that is listening, and reads its setup.
func Attach(address string) (*Client, error) {
	address, err := hostPort(address)
	if err != nil {
		return nil, err
	}
	conn, err := net.DialTimeout("tcp", address, answerLimit)
	if err != nil {
		return nil, fmt.Errorf("no bake is listening at %s (start one with `drape bake --listen`): %w", address, err)
	}
	c := &Client{conn: conn, decoder: gob.NewDecoder(conn)}
	if err := c.greet(); err != nil {
		c.Close()
		return nil, fmt.Errorf("%s: %w", address, err)
	}
	return c, nil
}

func (c *Client) greet() error {
	if err := c.conn.SetReadDeadline(time.Now().Add(answerLimit)); err != nil {
		return err
	}
	heard := make([]byte, len(greeting))
	if _, err := io.ReadFull(c.conn, heard); err != nil || string(heard) != greeting {
		return errors.New("what answers there is not a bake by this version of Drape, or it has too many viewers")
	}
	if err := errors.Join(c.conn.SetReadDeadline(time.Time{}), c.decoder.Decode(&c.Setup)); err != nil {
		return fmt.Errorf("the stream is damaged: %w", err)
	}
	for i := range c.Bodies {
		if err := c.Bodies[i].unpack(); err != nil {
			return fmt.Errorf("the stream is damaged: %w", err)
		}
		c.counts = append(c.counts, len(c.Bodies[i].Mesh.Positions))
	}
	return nil
}

// Next waits for a frame, and returns io.EOF once the bake has ended. It touches
// no mesh, so it may run on a goroutine of its own.
func (c *Client) Next() (*Frame, error) {
	frame := &Frame{}
	if err := c.decoder.Decode(frame); err != nil {
		if errors.Is(err, io.ErrUnexpectedEOF) {
			err = io.EOF
		}
		return nil, err
	}
	fits := len(frame.Positions) == len(c.counts) && len(frame.Poses) == len(c.counts)
	for i := 0; fits && i < len(c.counts); i++ {
		fits = len(frame.Positions[i]) == 0 || len(frame.Positions[i]) == c.counts[i]
	}
	if !fits {
		return nil, errors.New("the stream is damaged: a frame does not fit the bodies")
	}
	return frame, nil
}

// Show writes a frame to the bodies' meshes, and tells their observers.
func (c *Client) Show(frame *Frame) {
	for i, body := range c.Bodies {
		if copy(body.Mesh.Positions, frame.Positions[i]) > 0 {
			body.Mesh.Notify(geo.PositionsChanged)
		}
		body.Mesh.SetTransform(frame.Poses[i])
	}
}

// Close hangs up, and ends a [Client.Next] that is waiting.
func (c *Client) Close() { _ = c.conn.Close() } // nothing was written
