package wire

import (
	"crypto/rand"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"strconv"
	"time"

	"cogarena/game"
	"cogarena/game/protocol"
)

const (
	// cleanupBudget is the time that a decision allows a player for tidying up after it.
	cleanupBudget = 5 * time.Second
	// stopWait is how long the results wait for players to answer a stop.
	stopWait = time.Second
	// idsPerTick makes a version 2 id out of a tick and an attempt.
	idsPerTick  = 10
	stopIDBytes = 16
)

// decision has the keys of both versions, since a player does not say which it speaks.
type decision struct {
	Type       string          `json:"type"`
	Protocol   string          `json:"protocol"`
	DecisionID *string         `json:"decision_id"`
	ID         int             `json:"id"`
	Slot       int             `json:"slot"`
	Role       string          `json:"role"`
	Attempt    int             `json:"attempt"`
	TimeoutMS  int64           `json:"timeout_ms"`
	Transport  transport       `json:"transport"`
	View       json.RawMessage `json:"view"`
	// Observation is the view again, under its name in version 3.
	Observation json.RawMessage `json:"observation"`
}

type transport struct {
	BudgetMS  int64 `json:"budget_ms"`
	CleanupMS int64 `json:"cleanup_budget_ms"`
}

// stop is also the form of stopped and evidence_received.
type stop struct {
	Type       string  `json:"type"`
	StopID     string  `json:"stop_id"`
	DecisionID *string `json:"decision_id"`
	Reason     string  `json:"reason,omitempty"`
	CleanupMS  int64   `json:"cleanup_budget_ms,omitempty"`
}

// remote is the exchange with one seat that decides for itself.
type remote struct {
	decides bool
	// speaksV2 is known from its first answer. That version has no stop exchange.
	speaksV2 bool

	// The latest offer's two ids, whether it still wants an answer, and its answer.
	decisionID *string
	id         string
	open       bool
	answer     *protocol.Answer

	stopID string // while a stop is unanswered
}

func (s *session) Offer(offer protocol.Offer) {
	r, id := &s.remotes[offer.Seat], offer.Tick*idsPerTick+offer.Attempt
	r.decisionID = new(fmt.Sprintf("lantern-%d-%d-%d", offer.Tick, offer.Seat, offer.Attempt))
	r.id, r.open, r.answer = strconv.Itoa(id), true, nil
	budget, view := max(offer.Limit.Milliseconds(), 1), offer.Question.View()
	protocol.Send(s.room, offer.Seat, protocol.Text(&decision{
		"decision", version3, r.decisionID, id, offer.Seat, s.match.World().Cogs[offer.Seat].Role(), offer.Attempt,
		budget, transport{budget, cleanupBudget.Milliseconds()}, view, view,
	}))
}

func (s *session) Poll(seat int) (protocol.Answer, bool) {
	if answer := s.remotes[seat].answer; answer != nil {
		return *answer, true
	}
	return protocol.Answer{}, false
}

// take reads an action, if it is the first to name the open offer, and reports whether it is.
func (r *remote) take(m *message) bool {
	if !r.open || text(m.DecisionID) != *r.decisionID && string(m.ID) != r.id {
		return false
	}
	version := text(m.Protocol)
	r.open, r.speaksV2 = false, version == version2
	switch response := text(m.Response); {
	case version != version2 && version != version3:
		r.answer = &protocol.Answer{Cause: game.CauseParse}
	case text(m.Source) == "fallback":
		r.answer = &protocol.Answer{Cause: causeCalled(text(m.Cause)), GiveUp: true}
	case response != "":
		r.answer = &protocol.Answer{Text: response}
	default:
		r.answer = &protocol.Answer{Text: string(m.Order)}
	}
	return true
}

func causeCalled(name string) game.Cause {
	switch name {
	case "no_endpoint", "no_credentials":
		return game.CauseNoCredentials
	case "timeout":
		return game.CauseTimeout
	}
	return game.CauseTransport
}

func (s *session) sendStops() {
	reason := map[string]string{"complete": "terminal", "deadline": "episode_deadline", "fault": "interrupted"}[s.match.Reason()]
	for seat := range s.remotes {
		r := &s.remotes[seat]
		if r.decides && !r.speaksV2 {
			var id [stopIDBytes]byte
			rand.Read(id[:])
			r.stopID = hex.EncodeToString(id[:])
			protocol.Send(s.room, seat, protocol.Text(&stop{"stop", r.stopID, r.decisionID, reason, stopWait.Milliseconds()}))
		}
	}
}

func (r *remote) acknowledge(m *message, socket protocol.Socket) {
	if r.stopID != "" && text(m.StopID) == r.stopID {
		socket.Send(protocol.Text(&stop{Type: "evidence_received", StopID: r.stopID, DecisionID: r.decisionID}))
		r.stopID = ""
	}
}
