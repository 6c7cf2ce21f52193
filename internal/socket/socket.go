// Package socket carries a protocol's frames over websockets.
package socket

import (
	"context"
	"io"
	"net/http"
	"net/url"
	"sync"
	"time"

	"github.com/coder/websocket"

	"cogarena/game/protocol"
)

const (
	// MaxFrameBytes limits a message in either direction.
	MaxFrameBytes = 16 << 20
	// maxCommandBytes is how much of a spectator's message is kept.
	maxCommandBytes = 4 << 10
	// maxQueuedBytes is how far a socket may fall behind. Spectators share their frames' memory.
	maxQueuedBytes = 96 << 20
	// writeTimeout is how long a peer may leave one frame unread.
	writeTimeout = time.Minute
)

// Socket is a websocket with a queue, so that sending never waits for the peer.
type Socket struct {
	conn  *websocket.Conn
	query url.Values
	ctx   context.Context
	drop  context.CancelFunc

	mu      sync.Mutex
	queue   []protocol.Frame
	queued  int
	closing bool
	wake    chan struct{}
	// flushed is closed when nothing more will be written.
	flushed chan struct{}
}

// Serve upgrades a request and runs use, which reads until the socket fails.
func Serve(w http.ResponseWriter, r *http.Request, use func(*Socket)) {
	// The platform's pages come through a proxy, and a seat is guarded by its token, not by its origin.
	out := &output{ResponseWriter: w}
	conn, err := websocket.Accept(out, r, &websocket.AcceptOptions{InsecureSkipVerify: true})
	if err != nil {
		return
	}
	defer conn.CloseNow() //nolint:errcheck // The peer may be gone already.
	conn.SetReadLimit(MaxFrameBytes)

	s := &Socket{conn: conn, query: r.URL.Query(), wake: make(chan struct{}, 1), flushed: make(chan struct{})}
	s.ctx, s.drop = context.WithCancel(r.Context())
	// One watch on the context serves every read and write.
	defer context.AfterFunc(s.ctx, func() { out.conn.Close() })()
	var writer sync.WaitGroup
	defer writer.Wait()
	defer s.drop()
	writer.Go(func() {
		drained := s.writeQueue(out)
		close(s.flushed)
		if drained {
			conn.Close(websocket.StatusNormalClosure, "the episode is over")
		}
		s.drop()
	})
	use(s)
}

// Parameter returns a value from the query of the URL that the peer dialled.
func (s *Socket) Parameter(name string) string { return s.query.Get(name) }

// Send queues a frame.
func (s *Socket) Send(frame protocol.Frame) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.queued += len(frame.Data)
	if s.queued > maxQueuedBytes {
		s.drop()
		return
	}
	s.queue = append(s.queue, frame)
	s.wakeWriter()
}

// SendAll queues frames in order.
func (s *Socket) SendAll(frames []protocol.Frame) {
	for _, frame := range frames {
		s.Send(frame)
	}
}

// Finish closes the socket once its queue is written.
func (s *Socket) Finish() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.closing = true
	s.wakeWriter()
}

func (s *Socket) wakeWriter() {
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

// writeQueue reports whether it stopped because the socket was finished and everything is written.
func (s *Socket) writeQueue(out *output) bool {
	for {
		select {
		case <-s.wake:
		case <-s.ctx.Done():
			return false
		}
		s.mu.Lock()
		frames, closing := s.queue, s.closing
		s.queue, s.queued = nil, 0
		s.mu.Unlock()
		for i, frame := range frames {
			out.more.Store(i+1 < len(frames))
			if WriteFrame(context.Background(), s.conn, frame) != nil {
				return false
			}
		}
		if closing {
			return true
		}
	}
}

// WriteFrames sends frames in order, each within a deadline.
func WriteFrames(ctx context.Context, conn *websocket.Conn, frames []protocol.Frame) error {
	for _, frame := range frames {
		ctx, cancel := context.WithTimeout(ctx, writeTimeout)
		err := WriteFrame(ctx, conn, frame)
		cancel()
		if err != nil {
			return err
		}
	}
	return nil
}

// WriteFrame sends a frame, with no deadline of its own.
func WriteFrame(ctx context.Context, conn *websocket.Conn, frame protocol.Frame) error {
	kind := websocket.MessageText
	if frame.Binary {
		kind = websocket.MessageBinary
	}
	return conn.Write(ctx, kind, frame.Data)
}

// Context ends when the socket fails or is closed.
func (s *Socket) Context() context.Context { return s.ctx }

// Read waits for the peer's next frame.
func (s *Socket) Read() (protocol.Frame, error) { return ReadFrame(context.Background(), s.conn) }

// Reject closes the socket with status 1008, without reading a message.
func (s *Socket) Reject(reason string) {
	s.conn.CloseRead(s.ctx)
	s.conn.Close(websocket.StatusPolicyViolation, reason)
}

// ReadFrame waits for a whole message.
func ReadFrame(ctx context.Context, conn *websocket.Conn) (protocol.Frame, error) {
	kind, data, err := conn.Read(ctx)
	return protocol.Frame{Binary: kind == websocket.MessageBinary, Data: data}, err
}

// ReadCommands passes on the start of each message until the socket fails. Reading is also what answers Pings.
func (s *Socket) ReadCommands(handle func(protocol.Frame)) {
	for {
		kind, message, err := s.conn.Reader(s.ctx)
		if err != nil {
			return
		}
		data, err := io.ReadAll(io.LimitReader(message, maxCommandBytes))
		if err != nil {
			return
		}
		if _, err := io.Copy(io.Discard, message); err != nil {
			return
		}
		handle(protocol.Frame{Binary: kind == websocket.MessageBinary, Data: data})
	}
}

// FinishAll closes sockets once their queues are written, and waits for that for at most limit.
func FinishAll(sockets []*Socket, limit time.Duration) {
	for _, s := range sockets {
		s.Finish()
	}
	timeout := time.After(limit)
	for _, s := range sockets {
		select {
		case <-s.flushed:
		case <-timeout:
			return
		}
	}
}
