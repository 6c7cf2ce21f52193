package coworld

import (
	"maps"
	"net/http"
	"slices"
	"time"

	"cogarena/game/protocol"
)

// farewellTimeout is how long a server that is closing waits for its spectators' last frames.
const farewellTimeout = time.Second

// gallery is a room's spectators.
type gallery struct {
	// trusted says of each spectator whether it gave the spectator token.
	trusted map[*socket]bool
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
	serveSocket(w, request, func(s *socket) {
		defer r.event(func() { delete(r.gallery.trusted, s) })
		r.event(func() {
			if r.gallery.trusted == nil {
				r.gallery.trusted = map[*socket]bool{}
			}
			r.gallery.trusted[s] = trusted
			s.sendAll(r.session.Greet(trusted || !r.withholding()))
		})
		s.readCommands(func(command protocol.Frame) {
			if trusted {
				r.event(func() { r.session.Command(command) })
			}
		})
	})
}

// Publish sends a snapshot to the trusted spectators now, and to the others when it is released.
func (r *Room) Publish(release int, build func() []protocol.Frame) {
	r.broadcast.note(r.match.Tick(), release)
	if len(r.gallery.trusted) == 0 {
		return
	}
	frames := build()
	if others := r.gallery.send(frames, true); others {
		r.gallery.held = append(r.gallery.held, snapshot{release, frames})
		r.releaseSnapshots()
	}
}

func (r *Room) withholding() bool { return r.gallery.delayed && !r.match.Over() }

func (r *Room) releaseSnapshots() {
	g := &r.gallery
	for len(g.held) > 0 && (!r.withholding() || g.held[0].release <= r.match.Tick()) {
		g.send(g.held[0].frames, false)
		g.held[0] = snapshot{}
		g.held = g.held[1:]
	}
}

// send reaches either the trusted spectators or the rest, and reports whether it passed anybody over.
func (g *gallery) send(frames []protocol.Frame, toTrusted bool) (others bool) {
	for s, trusted := range g.trusted {
		if trusted == toTrusted {
			s.sendAll(frames)
		} else {
			others = true
		}
	}
	return others
}

// DismissSpectators closes the spectators' sockets after their last frames.
func (r *Room) DismissSpectators() {
	r.Lock()
	spectators := slices.Collect(maps.Keys(r.gallery.trusted))
	r.Unlock()
	finishAll(spectators, farewellTimeout)
}
