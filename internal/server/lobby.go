package server

import (
	"context"
	"time"

	"cogarena/episode"
	"cogarena/game"
)

const (
	// registerTimeout is the least time that a connected seat has to register.
	registerTimeout = 5 * time.Second
	// untilWoken is a wait that only a socket event or a context will cut short.
	untilWoken = time.Hour
)

// Register enters a seat's policy, if it is the first and the lobby is open.
func (r *Room) Register(slot int, policy game.Policy, prompt string) bool {
	seat := &r.seats[slot]
	if r.begun || seat.registered {
		return false
	}
	seat.registered, seat.policy, seat.prompt = true, policy, game.Cut(prompt, r.info.PromptCap)
	return true
}

// Warn does nothing: a hosted episode goes on whatever a player sends.
func (r *Room) Warn(int, string) {}

// Gather waits until every seat has registered or the deadline has passed, and
// then seats the match. It gives up sooner on a seat that has been connected for
// patience. The seats that it returns have no model yet, unless they are local.
func (r *Room) Gather(ctx context.Context, deadline time.Time, patience time.Duration) []episode.Seat {
	if r.traits.PlayersAct {
		// Such a seat plays without registering, so the protocol does not wait long for it.
		patience = registerTimeout
	}
	r.Lock()
	defer r.Unlock()
	r.hold(ctx, func(time.Time) time.Time { return r.lobbyCloses(deadline, patience) })
	r.begun = true

	seats := make([]episode.Seat, len(r.seats))
	for slot, seat := range r.seats {
		if r.isLocal(slot) {
			seats[slot] = r.Local[slot]
			continue
		}
		seats[slot] = episode.Seat{Policy: seat.policy, Prompt: seat.prompt, Player: remotePlayer{r}}
		// A seat is not absent if the host stopped while it still had time.
		seats[slot].Absent = seat.joins == 0 && !time.Now().Before(deadline)
		r.spectators.delayed = r.spectators.delayed || r.traits.PlayersAct || seat.policy.Kind == game.External
	}
	for slot, seat := range seats {
		r.match.Seat(slot, seat.Policy)
	}
	r.session.Begin(time.Now())
	return seats
}

// lobbyCloses is when the wait for the slowest seat runs out. A seat that
// connects just before the deadline still gets its time to register.
func (r *Room) lobbyCloses(deadline time.Time, patience time.Duration) (closes time.Time) {
	for slot, seat := range r.seats {
		if seat.registered || r.isLocal(slot) {
			continue
		}
		waitUntil := deadline
		if seat.joins > 0 {
			waitUntil = seat.arrived.Add(max(registerTimeout, min(patience, deadline.Sub(seat.arrived))))
		}
		if waitUntil.After(closes) {
			closes = waitUntil
		}
	}
	return closes
}
