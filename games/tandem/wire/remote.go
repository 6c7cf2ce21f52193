package wire

import (
	"bytes"
	"encoding/json"
	"fmt"
	"time"

	"cogarena/game"
	"cogarena/game/protocol"
	"cogarena/games/tandem/sim"
	"cogarena/games/tandem/view"
)

const (
	maxDecisionBytes = 1 << 20
	// finalLead is how long before the artifacts the final frame is sent.
	finalLead = 500 * time.Millisecond
	// catchUpWait is how long the workbench waits for a player to hang up. Its ticks wait for no Ready, so
	// a player ends many frames behind, and would fail on answering them if its socket had been closed.
	catchUpWait = 2 * time.Second
)

type turnMessage struct {
	Type          string              `json:"type"`
	Turn          int                 `json:"turn"`
	Seat          int                 `json:"seat"`
	AttemptID     string              `json:"attempt_id"`
	Configuration game.PromptSettings `json:"prompt_configuration"`
	View          json.RawMessage     `json:"view"`
}

type resultMessage struct {
	Type     string `json:"type"`
	Turn     int    `json:"turn"`
	Accepted bool   `json:"accepted"`
}

type finalMessage struct {
	Type    string         `json:"type"`
	Scores  []view.Decimal `json:"scores"`
	Reason  string         `json:"reason"`
	EndRule string         `json:"endRule"`
}

func (s *session) Offer(offer protocol.Offer) {
	s.BaseSession.Offer(offer)
	s.offers[offer.Seat] = &turnMessage{
		"turn", offer.Turn, offer.Seat, fmt.Sprintf("%d-%d-%d", offer.Turn, offer.Seat, offer.Attempt),
		s.config.PromptSettings, offer.Question.View(),
	}
	for _, socket := range s.Room.Sockets(offer.Seat) {
		s.clients[socket].offered = true
		socket.Send(protocol.Text(s.offers[offer.Seat]))
	}
}

// takeDecision reads a text frame, if an attempt is waiting for one.
func (s *session) takeDecision(seat int, text []byte) {
	offer := s.offers[seat]
	if offer == nil || !s.Waiting(seat) || len(text) > maxDecisionBytes {
		return
	}
	var m struct {
		Type, Turn any
		AttemptID  any `json:"attempt_id"`
		Action     json.RawMessage
	}
	err := json.Unmarshal(text, &m)
	switch {
	case err == nil && m.Type != "decision":
		if m.Type == "action" || m.Action != nil {
			s.Room.Warn(seat, `its answer does not have the type "decision"`)
		}
	case err == nil && m.AttemptID != nil && m.AttemptID != offer.AttemptID:
		s.Room.Warn(seat, "its answer has the wrong attempt_id")
	case err != nil || m.Turn != float64(offer.Turn) || !bytes.HasPrefix(m.Action, []byte("{")):
		s.Accept(seat, protocol.Answer{Cause: game.CauseParse})
	default:
		s.Accept(seat, protocol.Answer{Text: string(m.Action)})
	}
}

// Answered tells each socket that was offered the turn, and no other, how it came out.
func (s *session) Answered(decisions []game.Decision) {
	for _, decision := range decisions {
		s.offers[decision.Seat] = nil
		for _, socket := range s.Room.Sockets(decision.Seat) {
			if c := s.clients[socket]; c.offered && !c.lean() {
				c.offered = false
				accepted := decision.Source == game.FromPlayer
				socket.Send(protocol.Text(&resultMessage{"decision_result", decision.Turn, accepted}))
			}
		}
	}
}

// sendFinal sends the score, if the episode is over and the seat decides for itself.
func (s *session) sendFinal(seat int, socket protocol.Socket) {
	if s.Decides(seat) && !s.endedAt.IsZero() {
		results := s.match.Standing()
		socket.Send(protocol.Text(&finalMessage{"final", results.Scores, results.Reason, results.EndRule}))
	}
}

// Finish sends the score to the players that decide for themselves, and gives them time to read it.
func (s *session) Finish(now time.Time) time.Time {
	if s.endedAt.IsZero() {
		s.endedAt = now
		// A fault of the host may have left a turn open.
		turn := game.Request{Turn: s.match.World.Turn()}
		for turn.Seat = range sim.Seats {
			s.Answered([]game.Decision{{Request: turn}})
			for _, socket := range s.Room.Sockets(turn.Seat) {
				s.sendFinal(turn.Seat, socket)
			}
		}
	}
	if s.AnyDecides() && s.Room.Paced() {
		return s.endedAt.Add(finalLead)
	}
	for seat := range sim.Seats {
		if s.Decides(seat) && s.Listening(seat) {
			return s.endedAt.Add(catchUpWait)
		}
	}
	return now
}
