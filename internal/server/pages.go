package server

import (
	"errors"
	"net/http"

	"cogarena/episode"
	"cogarena/game/film"
	"cogarena/game/protocol"
	"cogarena/internal/viewer"
)

// pages is what a room's pages show. It follows the spectators' rule: while a
// seat decides for itself, a tick is public only once its snapshot would be.
type pages struct {
	protocol protocol.Protocol
	// public is the latest tick that has been released, and embargoes are the later ones.
	public    int
	embargoes []embargo
	// recent holds the last film made for trusted spectators and for the rest.
	recent map[bool]cachedFilm
	// final is the film of the finished episode.
	final func() (*film.Film, error)
}

type embargo struct{ tick, release int }

type cachedFilm struct {
	tick int
	film *film.Film
}

// note follows Publish.
func (b *pages) note(tick, release int) {
	if last := len(b.embargoes) - 1; last >= 0 && b.embargoes[last].release == release {
		b.embargoes = b.embargoes[:last]
	}
	b.embargoes = append(b.embargoes, embargo{tick, release})
}

func (b *pages) publicAt(now int) int {
	for len(b.embargoes) > 0 && b.embargoes[0].release <= now {
		b.public, b.embargoes = b.embargoes[0].tick, b.embargoes[1:]
	}
	return b.public
}

// booth is the room's side of the /client/ pages. The lock is held only to take
// the recording so far; frames are derived from that while play goes on.
func (r *Room) booth() viewer.Booth {
	return viewer.Booth{Film: r.spectatorFilm, Seat: r.seatFilm, Decisions: r.decisionLog}
}

func (r *Room) trusts(request *http.Request) bool {
	return tokenMatches(request.URL.Query().Get("token"), r.SpectatorToken)
}

func (r *Room) spectatorFilm(request *http.Request) (*film.Film, error) {
	trusted := r.trusts(request)
	return r.film(func() (f *film.Film, err error) {
		tick := r.match.Tick()
		if r.withholding() && !trusted {
			tick = r.pages.publicAt(tick)
		}
		if last := r.pages.recent[trusted]; last.film != nil && last.tick == tick {
			return last.film, nil
		}
		f, err = r.filmUntil(tick)
		r.pages.recent[trusted] = cachedFilm{tick, f}
		return f, err
	})
}

func (r *Room) seatFilm(request *http.Request) (int, *film.Film, error) {
	slot, ok := r.authenticate(request.URL.Query())
	if !ok {
		return 0, nil, &viewer.Refusal{Status: http.StatusForbidden, Reason: "this page needs a seat's slot and token in its address"}
	}
	f, err := r.film(func() (*film.Film, error) { return r.filmUntil(r.match.Tick()) })
	return slot, f, err
}

// film returns the finished episode's film, or else calls live under the lock.
func (r *Room) film(live func() (*film.Film, error)) (*film.Film, error) {
	r.Lock()
	if r.ended {
		r.Unlock()
		return r.pages.final()
	}
	defer r.Unlock()
	return live()
}

func (r *Room) filmUntil(tick int) (*film.Film, error) {
	live, ok := r.match.(film.Live)
	if !ok {
		return nil, errors.New("this game can be watched only once it is over")
	}
	return film.Until(r.pages.protocol, live.SoFar(), tick)
}

func (r *Room) decisionLog(request *http.Request) ([]episode.Entry, error) {
	if r.Decisions == nil || !r.trusts(request) {
		return nil, nil
	}
	r.Lock()
	defer r.Unlock()
	return r.Decisions(), nil
}
