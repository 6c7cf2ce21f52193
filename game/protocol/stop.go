package protocol

import (
	"fmt"
	"math/rand/v2"
	"time"
)

const (
	// StopWait is how long the results wait for players to answer a stop.
	StopWait = time.Second
	// CleanupBudget is the time that a decision allows a player for tidying up after it.
	CleanupBudget = 5 * time.Second
)

// Transport tells a player how much time it has for a decision.
type Transport struct {
	BudgetMS  int64 `json:"budget_ms"`
	CleanupMS int64 `json:"cleanup_budget_ms"`
}

// Transport returns the offer's time limits.
func (o Offer) Transport() Transport {
	return Transport{BudgetMS: max(o.Limit.Milliseconds(), 1), CleanupMS: CleanupBudget.Milliseconds()}
}

// Stops is the server's side of the exchange that ends the platform's newer JSON protocols: the server sends "stop",
// the player answers "stopped", and the server confirms with "evidence_received". The zero value is ready for use.
type Stops struct {
	unanswered map[int]stopMessage // by seat
	deadline   time.Time
}

// stopMessage has the keys of all three messages.
type stopMessage struct {
	Type       string  `json:"type"`
	StopID     string  `json:"stop_id"`
	DecisionID *string `json:"decision_id"`
	Reason     string  `json:"reason,omitempty"`
	CleanupMS  int64   `json:"cleanup_budget_ms,omitempty"`
}

// Begin starts the wait for answers, and reports whether this is the first call, on which the stops are to be sent.
func (s *Stops) Begin(now time.Time) bool {
	if !s.deadline.IsZero() {
		return false
	}
	s.deadline, s.unanswered = now.Add(StopWait), map[int]stopMessage{}
	return true
}

// Send stops a seat's player. The decision is the seat's latest, or nil. The ending is the results' "reason":
// "complete", "deadline" or "fault".
func (s *Stops) Send(room Room, seat int, decisionID *string, ending string) {
	// The ID is no secret, and crypto/rand would be dead weight in the viewer's WebAssembly.
	id := fmt.Sprintf("%016x%016x", rand.Uint64(), rand.Uint64())
	reasons := map[string]string{"complete": "terminal", "deadline": "episode_deadline", "fault": "interrupted"}
	stop := stopMessage{"stop", id, decisionID, reasons[ending], StopWait.Milliseconds()}
	s.unanswered[seat] = stop
	Send(room, seat, Text(&stop))
}

// Confirm takes a seat's "stopped" message, if it is the first to name the seat's stop.
func (s *Stops) Confirm(seat int, socket Socket, stopID string) {
	if stop, sent := s.unanswered[seat]; sent && stop.StopID == stopID {
		socket.Send(Text(&stopMessage{Type: "evidence_received", StopID: stopID, DecisionID: stop.DecisionID}))
		delete(s.unanswered, seat)
	}
}

// Until returns the time up to which a connected player may still answer, or now if none has to.
func (s *Stops) Until(room Room, now time.Time) time.Time {
	for seat := range s.unanswered {
		if len(room.Sockets(seat)) > 0 && now.Before(s.deadline) {
			return s.deadline
		}
	}
	return now
}

// Stopped is the answer to a stop, from a player that has no model call in flight.
func Stopped(stopID string, decisionID *string) Frame {
	return Text(&struct {
		stopMessage
		WorkerStatus string `json:"worker_status"`
		Attempts     []any  `json:"attempts"`
	}{stopMessage{Type: "stopped", StopID: stopID, DecisionID: decisionID}, "no_active_call", []any{}})
}
