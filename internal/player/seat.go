package player

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/coder/websocket"

	"cogarena/game"
	"cogarena/game/env"
	"cogarena/game/protocol"
	"cogarena/internal/reply"
	"cogarena/internal/socket"
)

// maxOrderBytes is far above any real order, and under what any server takes.
const maxOrderBytes = 256 << 10

// seat is a learner's part in one episode. A goroutine reads its socket, so that the server's pings and ticks are
// answered while the learner thinks.
type seat struct {
	ctx  context.Context
	info *game.Info
	// turns is closed at the end. The reader sets conn before the first turn, and the errors before the end.
	turns chan env.Turn
	conn  *websocket.Conn
	// failure is why the seat could not be played, and lost why its socket ended early.
	failure, lost error

	// open is the latest turn that the learner was given, and answer how it answered.
	open   env.Turn
	fields []env.Field
	answer func(env.Turn) protocol.Frame
}

func takeSeat(ctx context.Context, p protocol.Protocol, client env.Client, address *url.URL, timed bool) *seat {
	s := &seat{ctx: ctx, info: p.Game().Info(), turns: make(chan env.Turn, 1)}
	go func() {
		defer close(s.turns)
		s.conn, s.failure = dial(ctx, withParameters(address, p.Traits().PlayerQuery), p.Traits().DialFor)
		if s.failure == nil {
			defer s.conn.CloseNow() //nolint:errcheck // The server may be gone already.
			s.failure = s.read(client, timed)
		}
	}()
	return s
}

func (s *seat) read(client env.Client, timed bool) error {
	hangUp := func() { _ = s.conn.CloseNow() }
	defer context.AfterFunc(s.ctx, hangUp)()
	silence := time.AfterFunc(silenceTimeout, hangUp)
	defer silence.Stop()
	for received := (env.Received{Replies: client.Connected()}); ; {
		s.send(received.Replies...)
		if received.Done {
			return nil
		}
		if received.Turn != nil {
			s.post(received.Turn, timed)
		}
		// A context that can end would cost each read a timer.
		frame, err := socket.ReadFrame(context.Background(), s.conn)
		if websocket.CloseStatus(err) == websocket.StatusPolicyViolation {
			return errors.New("the server refused the seat: wrong slot or token")
		}
		if err != nil {
			s.lost = err
			return nil
		}
		silence.Reset(silenceTimeout)
		received, err = client.Receive(frame)
		if errors.Is(err, env.ErrOtherGame) {
			return fmt.Errorf("the program plays %s, but %w", s.info.Name, err)
		}
		if err != nil {
			return fmt.Errorf("reading the server's request: %w", err)
		}
	}
}

// post queues a turn. Against a clock, it replaces one that the learner was too busy to take, which has lapsed.
func (s *seat) post(turn env.Turn, timed bool) {
	if timed {
		select {
		case <-s.turns:
		default:
		}
	}
	select {
	case s.turns <- turn:
	case <-s.ctx.Done():
	}
}

// send ignores a failure, which also ends the reading.
func (s *seat) send(frames ...protocol.Frame) { _ = socket.WriteFrames(s.ctx, s.conn, frames) }

// begin opens a turn, and reports whether it needs the learner. A retry does not: it follows an answer that was late,
// and gets the same one, so that the learner sees each turn once.
func (s *seat) begin(turn env.Turn) bool {
	if s.answer != nil && turn.Number() != env.Unnumbered && turn.Number() == s.open.Number() {
		s.send(s.answer(turn))
		return false
	}
	if s.open == nil {
		s.fields = turn.Spaces().Action
	}
	s.open, s.answer = turn, nil
	return true
}

func (s *seat) answerWith(answer func(env.Turn) protocol.Frame) {
	s.answer = answer
	s.send(answer(s.open))
}

func (s *seat) act(action []float64) error {
	fitted := make([]float64, len(s.fields))
	for i := range s.fields {
		var ok bool
		if fitted[i], ok = s.fields[i].Fit(action[i]); !ok {
			return s.fields[i].Refuse("the action", action[i])
		}
	}
	s.answerWith(func(turn env.Turn) protocol.Frame { return turn.Act(fitted) })
	return nil
}

func (s *seat) reply(text string) error {
	if labels := s.fields[0].Labels; len(s.fields) == 1 && labels != nil {
		index := slices.Index(labels, text)
		if index < 0 {
			return fmt.Errorf("the action must be one of %s, or its index", strings.Join(labels, ", "))
		}
		return s.act([]float64{float64(index)})
	}
	object, err := reply.Extract(text, s.info.OrderKeys)
	var frame protocol.Frame
	if err == nil {
		frame, err = s.open.Order(object)
	}
	if err != nil {
		return fmt.Errorf("the action is not an order: %w", err)
	}
	if len(frame.Data) > maxOrderBytes {
		return fmt.Errorf("the order has %d bytes, and may have %d", len(frame.Data), maxOrderBytes)
	}
	s.answerWith(func(turn env.Turn) protocol.Frame {
		frame, _ := turn.Order(object)
		return frame
	})
	return nil
}
