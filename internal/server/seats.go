package server

import (
	"context"
	"crypto/subtle"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"time"

	"cogarena/game"
	"cogarena/game/protocol"
	"cogarena/internal/socket"
)

const (
	// maxSharedSockets limits a seat's sockets, in a game that allows several.
	maxSharedSockets = 8
	// rejoinTimeout is how long a turn waits for a player whose socket has dropped.
	rejoinTimeout = 3 * time.Second

	// A seat that floods is read more slowly, so that it cannot hog the room's lock.
	intakeBytesPerSecond = 4 << 20
	minFrameCost         = 1 << 10
)

// servePlayer is the /player route. It tests the token before it says that a seat is taken.
func (r *Room) servePlayer(w http.ResponseWriter, request *http.Request) {
	slot, ok := r.authenticate(request.URL.Query())
	switch {
	case !ok && r.traits.CloseOnBadToken:
		socket.Serve(w, request, func(s *socket.Socket) { s.Reject("wrong slot or token") })
	case !ok:
		http.Error(w, "wrong slot or token", http.StatusForbidden)
	case !r.claim(slot):
		http.Error(w, "that seat is connected already", http.StatusConflict)
	default:
		defer r.event(func() { r.seats[slot].claims-- })
		socket.Serve(w, request, func(s *socket.Socket) { r.relay(slot, s) })
	}
}

func (r *Room) authenticate(query url.Values) (slot int, ok bool) {
	token := query.Get("token")
	if r.traits.TokenNamesSeat && query.Get("slot") == "" {
		slot = slices.IndexFunc(r.Tokens, func(want string) bool { return tokenMatches(token, want) })
	} else {
		slot, _ = strconv.Atoi(query.Get("slot"))
		if strconv.Itoa(slot) != query.Get("slot") {
			return 0, false
		}
	}
	return slot, 0 <= slot && slot < len(r.Tokens) && tokenMatches(token, r.Tokens[slot]) && !r.isLocal(slot)
}

func tokenMatches(offered, want string) bool {
	return want != "" && subtle.ConstantTimeCompare([]byte(offered), []byte(want)) == 1
}

func (r *Room) claim(slot int) bool {
	r.Lock()
	defer r.Unlock()
	seat := &r.seats[slot]
	if seat.claims >= maxSharedSockets || seat.claims > 0 && !r.traits.SharedSeats {
		return false
	}
	seat.claims++
	return true
}

// relay passes a seat's frames to the session, from its socket's opening to its close.
func (r *Room) relay(slot int, s *socket.Socket) {
	seat := &r.seats[slot]
	defer r.event(func() {
		isThis := func(other protocol.Socket) bool { return other == s }
		seat.sockets = slices.DeleteFunc(slices.Clone(seat.sockets), isThis)
		seat.left = time.Now()
		r.session.Leave(slot, s)
	})
	r.event(func() {
		seat.joins++
		if seat.joins == 1 {
			seat.arrived = time.Now()
		}
		seat.sockets = append(seat.sockets, s)
		r.session.Join(slot, s)
		if r.ended {
			s.Finish()
		}
	})
	for {
		frame, err := s.Read()
		if err != nil || seat.intake.WaitN(s.Context(), max(len(frame.Data), minFrameCost)) != nil {
			return
		}
		r.event(func() { r.session.Receive(slot, s, frame) })
	}
}

// remotePlayer is the episode loop's way to the players at a room's sockets.
type remotePlayer struct{ *Room }

// Decide makes the offer once the session is ready, and makes it again to a player that reconnects.
func (r remotePlayer) Decide(ctx context.Context, offer protocol.Offer) (protocol.Answer, error) {
	r.Lock()
	defer r.Unlock()
	const nobody = -1
	seat, offeredTo := &r.seats[offer.Seat], nobody
	var answer protocol.Answer
	var answered, held bool
	r.hold(ctx, func(now time.Time) time.Time {
		until := now.Add(untilWoken)
		if offeredTo != nobody {
			answer, answered = r.session.Poll(offer.Request)
		}
		if !answered && offeredTo != seat.joins {
			if ready := r.session.Ready(offer.Request, now); ready.After(now) {
				until, held = ready, true
			} else {
				if deadline, limited := ctx.Deadline(); limited && held {
					offer.Limit = deadline.Sub(now)
				}
				offeredTo = seat.joins
				r.session.Offer(offer)
				answer, answered = r.session.Poll(offer.Request)
			}
		}
		switch {
		case answered:
			return now
		case len(seat.sockets) == 0 && r.Paced():
			return seat.left.Add(rejoinTimeout)
		default:
			return until
		}
	})
	if answered {
		return answer, nil
	}
	// A player that is only slow gets its next attempt; one whose socket is gone does not.
	return protocol.Answer{
		Cause: game.CauseTransport, GiveUp: ctx.Err() == nil, Evidence: answer.Evidence, Unsent: offeredTo == nobody,
	}, context.Cause(ctx)
}
