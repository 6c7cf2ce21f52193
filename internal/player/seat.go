package player

import (
	"context"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"

	"cogarena/game"
	"cogarena/game/env"
	"cogarena/game/protocol"
	"cogarena/internal/reply"
)

// maxOrderBytes is far above any real order, and under what any server takes.
const maxOrderBytes = 256 << 10

// seat is a learner's part in one episode.
type seat struct {
	*connection
	info *game.Info
	// turns is nil where no clock runs, and the learner's own thread reads the socket. Otherwise a goroutine does, so
	// that the server's pings and ticks are answered while the learner thinks. It closes turns at the end.
	turns chan env.Turn

	// open is the latest turn that the learner was given, and answer how it answered.
	open   env.Turn
	fields []env.Field
	answer func(env.Turn) protocol.Frame
}

func takeSeat(ctx context.Context, p protocol.Protocol, client env.Client, address *url.URL, timed bool) *seat {
	s := &seat{connection: &connection{client: client}, info: p.Game().Info()}
	if !timed {
		s.dial(ctx, p.Traits(), address, blockingClient)
		return s
	}
	s.turns = make(chan env.Turn, 1)
	go func() {
		defer close(s.turns)
		s.dial(ctx, p.Traits(), address, nil)
		for turn := s.receive(); turn != nil; turn = s.receive() {
			// A turn that the learner was too busy to take has lapsed.
			select {
			case <-s.turns:
			default:
			}
			s.turns <- turn
		}
	}()
	return s
}

// next returns nil at the end of the episode. Where no clock runs, it waits however long that takes.
func (s *seat) next(timer *time.Timer, wait time.Duration) (env.Turn, error) {
	if s.turns == nil {
		return s.receive(), nil
	}
	timer.Reset(wait)
	select {
	case turn := <-s.turns:
		return turn, nil
	case <-timer.C:
		return nil, ErrNotYet
	}
}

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

func (s *seat) act(action []float64) error {
	fitted := make([]float64, len(s.fields))
	for i := range s.fields {
		var ok bool
		if fitted[i], ok = s.fields[i].Fit(action[i]); !ok {
			return s.fields[i].Refuse("the action", action[i])
		}
	}
	s.answer = func(turn env.Turn) protocol.Frame { return turn.Act(fitted) }
	s.send(s.answer(s.open))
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
	s.answer = func(retry env.Turn) protocol.Frame {
		again, _ := retry.Order(object)
		return again
	}
	s.send(frame)
	return nil
}
