package player

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"time"

	"github.com/coder/websocket"

	"cogarena/game/env"
	"cogarena/game/protocol"
	"cogarena/internal/socket"
)

// blockingClient dials the workbench.
var blockingClient = &http.Client{Transport: &http.Transport{
	DialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
		conn, err := new(net.Dialer).DialContext(ctx, network, address)
		if err != nil {
			return nil, err
		}
		return blocking(conn.(*net.TCPConn))
	},
}}

// connection is a client at a server's socket. One goroutine may receive while another sends.
type connection struct {
	client env.Client
	conn   *websocket.Conn
	// silence hangs up on a server that says nothing. It bounds every read and write, as the end of the context does,
	// more cheaply than a deadline on each would.
	silence *time.Timer
	unwatch func() bool
	// failure is why the seat could not be played, and lost why its socket ended early.
	failure, lost error
}

func (c *connection) dial(ctx context.Context, traits *protocol.Traits, address *url.URL, through *http.Client) {
	setParameters(address, traits.PlayerQuery)
	if c.conn, c.failure = dial(ctx, address.String(), traits.DialFor, through); c.failure != nil {
		return
	}
	hangUp := func() { _ = c.conn.CloseNow() }
	c.unwatch, c.silence = context.AfterFunc(ctx, hangUp), time.AfterFunc(silenceTimeout, hangUp)
	c.send(c.client.Connected()...)
}

// receive reads up to the next turn. At the end it hangs up, and returns nil.
func (c *connection) receive() env.Turn {
	if c.conn == nil {
		return nil
	}
	turn, err := c.read()
	if turn == nil {
		c.failure = err
		c.unwatch()
		c.silence.Stop()
		_ = c.conn.CloseNow()
	}
	return turn
}

func (c *connection) read() (env.Turn, error) {
	for {
		frame, err := socket.ReadFrame(context.Background(), c.conn)
		if err != nil {
			if websocket.CloseStatus(err) == websocket.StatusPolicyViolation {
				return nil, errors.New("the server refused the seat: wrong slot or token")
			}
			c.lost = err
			return nil, nil
		}
		c.silence.Reset(silenceTimeout)
		received, err := c.client.Receive(frame)
		if err != nil {
			return nil, fmt.Errorf("reading the server's frame: %w", err)
		}
		c.send(received.Replies...)
		if received.Turn != nil || received.Done {
			return received.Turn, nil
		}
	}
}

// send ignores a failure, which also ends the reading.
func (c *connection) send(frames ...protocol.Frame) {
	for _, frame := range frames {
		_ = socket.WriteFrame(context.Background(), c.conn, frame)
	}
}
