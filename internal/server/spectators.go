package server

import (
	"maps"
	"net/http"
	"slices"
	"time"

	"cogarena/game/protocol"
	"cogarena/internal/socket"
)

// spectatorFlushTimeout is how long a server that is closing waits for its spectators' last frames.
const spectatorFlushTimeout = time.Second

// spectators are a room's spectators.
type spectators struct {
	// trusted says of each spectator whether it gave the spectator token.
	trusted map[*socket.Socket]bool
	// delayed is set once a seat decides for itself, and so could be watching.
	delayed bool
	// held are the snapshots that only the trusted have had so far, oldest first.
	held []snapshot
}

type snapshot struct {
	release int
	frames  []protocol.Frame
}

// serveSpectator is the /global route.
func (r *Room) serveSpectator(w http.ResponseWriter, request *http.Request) {
	query := request.URL.Query()
	trusted := r.trusts(request)
	if r.traits.StrictSpectators && !trusted && query.Get("slot")+query.Get("token")+query.Get("name") != "" {
		http.Error(w, "a spectator gives no slot, name or seat token", http.StatusForbidden)
		return
	}
	socket.Serve(w, request, func(s *socket.Socket) {
		defer r.event(func() { delete(r.spectators.trusted, s) })
		r.event(func() {
			if r.spectators.trusted == nil {
				r.spectators.trusted = map[*socket.Socket]bool{}
			}
			r.spectators.trusted[s] = trusted
			s.SendAll(r.session.Greet(trusted || !r.withholding()))
		})
		s.ReadCommands(func(command protocol.Frame) {
			if trusted {
				r.event(func() { r.session.Command(command) })
			}
		})
	})
}

// Publish sends a snapshot to the trusted spectators now, and to the others when it is released.
func (r *Room) Publish(release int, build func() []protocol.Frame) {
	r.pages.note(r.match.Tick(), release)
	if len(r.spectators.trusted) == 0 {
		return
	}
	frames := build()
	others := r.spectators.send(frames, true)
	if others {
		r.spectators.held = append(r.spectators.held, snapshot{release, frames})
		r.releaseSnapshots()
	}
}

func (r *Room) withholding() bool { return r.spectators.delayed && !r.match.Over() }

func (r *Room) releaseSnapshots() {
	g := &r.spectators
	for len(g.held) > 0 && (!r.withholding() || g.held[0].release <= r.match.Tick()) {
		g.send(g.held[0].frames, false)
		g.held[0] = snapshot{}
		g.held = g.held[1:]
	}
}

// send reaches either the trusted spectators or the rest, and reports whether it left anybody out.
func (g *spectators) send(frames []protocol.Frame, toTrusted bool) (others bool) {
	for s, trusted := range g.trusted {
		if trusted == toTrusted {
			s.SendAll(frames)
		} else {
			others = true
		}
	}
	return others
}

// CloseSpectators closes the spectators' sockets after their last frames.
func (r *Room) CloseSpectators() {
	r.Lock()
	spectators := slices.Collect(maps.Keys(r.spectators.trusted))
	r.Unlock()
	socket.FinishAll(spectators, spectatorFlushTimeout)
}
