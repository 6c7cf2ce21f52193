package servertest

import (
	"context"
	"encoding/json"
	"testing"

	"github.com/coder/websocket"

	"cogarena/game/protocol"
	"cogarena/internal/socket"
)

// Client is a websocket that a test drives by hand.
type Client struct {
	Conn *websocket.Conn
	t    testing.TB
}

// Dial opens a websocket that closes with the test. If it is refused, the client is nil and the HTTP status says why.
func Dial(t testing.TB, address string) (client *Client, status int) {
	t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), Patience)
	defer cancel()
	conn, response, err := websocket.Dial(ctx, address, nil)
	if response == nil {
		t.Fatal(err)
	}
	if err != nil {
		return nil, response.StatusCode
	}
	conn.SetReadLimit(socket.MaxFrameBytes)
	t.Cleanup(func() { _ = conn.CloseNow() })
	return &Client{conn, t}, response.StatusCode
}

// Join takes a seat.
func (s *Server) Join(slot int) *Client {
	s.t.Helper()
	return s.open(s.PlayerURL(slot))
}

// Open connects to a route, such as "/global".
func (s *Server) Open(route string) *Client {
	s.t.Helper()
	return s.open("ws://" + s.Address + route)
}

func (s *Server) open(address string) *Client {
	s.t.Helper()
	client, status := Dial(s.t, address)
	if client == nil {
		s.t.Fatalf("%s was refused with status %d", address, status)
	}
	return client
}

// Read returns the next frame, or the error that ended the socket.
func (c *Client) Read() (protocol.Frame, error) {
	ctx, cancel := context.WithTimeout(context.Background(), Patience)
	defer cancel()
	kind, data, err := c.Conn.Read(ctx)
	return protocol.Frame{Binary: kind == websocket.MessageBinary, Data: data}, err
}

// Next returns the next frame, which must come.
func (c *Client) Next() protocol.Frame {
	c.t.Helper()
	frame, err := c.Read()
	check(c.t, err)
	return frame
}

// Send writes frames, and reports whether the socket took them all.
func (c *Client) Send(frames ...protocol.Frame) bool {
	ctx, cancel := context.WithTimeout(context.Background(), Patience)
	defer cancel()
	return socket.WriteFrames(ctx, c.Conn, frames) == nil
}

// SendJSON writes a value as a text frame.
func (c *Client) SendJSON(value any) bool {
	c.t.Helper()
	data, err := json.Marshal(value)
	check(c.t, err)
	return c.Send(protocol.Frame{Data: data})
}

// Play answers with a player's side of the protocol until the socket ends, and returns every frame that came.
func (c *Client) Play(player protocol.Player) (received []protocol.Frame) {
	c.Send(player.Connected()...)
	for {
		frame, err := c.Read()
		if err != nil {
			return received
		}
		received = append(received, frame)
		replies, _ := player.Receive(frame)
		c.Send(replies...)
	}
}
