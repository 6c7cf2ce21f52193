package coworld

import (
	"context"
	"io"
	"net/http"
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

// socket is a websocket with a queue, so that sending never waits for the peer.
type socket struct {
	conn *websocket.Conn
	ctx  context.Context
	drop context.CancelFunc

	mu      sync.Mutex
	queue   []protocol.Frame
	queued  int
	closing bool
	wake    chan struct{}
	// flushed is closed when nothing more will be written.
	flushed chan struct{}
}

// serveSocket upgrades a request and runs use, which reads until the socket fails.
func serveSocket(w http.ResponseWriter, r *http.Request, use func(*socket)) {
	// The platform's pages come through a proxy, and a seat is guarded by its token, not by its origin.
	conn, err := websocket.Accept(w, r, &websocket.AcceptOptions{InsecureSkipVerify: true})
	if err != nil {
		return
	}
	defer conn.CloseNow() //nolint:errcheck // The peer may be gone already.
	conn.SetReadLimit(MaxFrameBytes)

	s := &socket{conn: conn, wake: make(chan struct{}, 1), flushed: make(chan struct{})}
	s.ctx, s.drop = context.WithCancel(r.Context())
	var writer sync.WaitGroup
	defer writer.Wait()
	defer s.drop()
	writer.Go(func() {
		drained := s.writeQueue()
		close(s.flushed)
		if drained {
			conn.Close(websocket.StatusNormalClosure, "the episode is over")
		}
		s.drop()
	})
	use(s)
}

// Send queues a frame.
func (s *socket) Send(frame protocol.Frame) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.queued += len(frame.Data); s.queued > maxQueuedBytes {
		s.drop()
		return
	}
	s.queue = append(s.queue, frame)
	s.nudge()
}

func (s *socket) sendAll(frames []protocol.Frame) {
	for _, frame := range frames {
		s.Send(frame)
	}
}

// finish closes the socket once its queue is written.
func (s *socket) finish() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.closing = true
	s.nudge()
}

func (s *socket) nudge() {
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

// writeQueue reports whether it stopped because the socket was finished and everything is written.
func (s *socket) writeQueue() bool {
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
		if WriteFrames(s.ctx, s.conn, frames) != nil {
			return false
		}
		if closing {
			return true
		}
	}
}

// WriteFrames sends frames in order, each within a deadline.
func WriteFrames(ctx context.Context, conn *websocket.Conn, frames []protocol.Frame) error {
	for _, frame := range frames {
		kind := websocket.MessageText
		if frame.Binary {
			kind = websocket.MessageBinary
		}
		ctx, cancel := context.WithTimeout(ctx, writeTimeout)
		err := conn.Write(ctx, kind, frame.Data)
		cancel()
		if err != nil {
			return err
		}
	}
	return nil
}

func readFrame(ctx context.Context, conn *websocket.Conn) (protocol.Frame, error) {
	kind, data, err := conn.Read(ctx)
	return protocol.Frame{Binary: kind == websocket.MessageBinary, Data: data}, err
}

// readCommands passes on the start of each message until the socket fails. Reading is also what answers Pings.
func (s *socket) readCommands(obey func(protocol.Frame)) {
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
		obey(protocol.Frame{Binary: kind == websocket.MessageBinary, Data: data})
	}
}

// finishAll closes sockets once their queues are written, and waits for that for at most limit.
func finishAll(sockets []*socket, limit time.Duration) {
	for _, s := range sockets {
		s.finish()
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
