package server

import (
	"errors"
	"net/http"

	"cogarena/game/frames"
	"cogarena/game/protocol"
	"cogarena/internal/viewer"
)

// pages is what a room's pages show. It follows the spectators' rule: while a
// seat decides for itself, a tick is public only once its snapshot would be.
type pages struct {
	protocol protocol.Protocol
	// public is the latest tick that has been released, and withheld holds the later ones.
	public   int
	withheld []withheldTick
	// recent holds the last playback made for trusted spectators and for the rest.
	recent map[bool]cachedPlayback
	// edition tells this room's episode from any other that is served at its address.
	edition string
	// failure is the error that cut play short, if one did.
	failure string
	// final is the finished episode.
	final func() (*viewer.Shown, error)
}

type withheldTick struct{ tick, release int }

type cachedPlayback struct {
	tick     int
	playback *frames.Playback
}

// note records when the snapshot of a tick becomes public.
func (p *pages) note(tick, release int) {
	if last := len(p.withheld) - 1; last >= 0 && p.withheld[last].release == release {
		p.withheld = p.withheld[:last]
	}
	p.withheld = append(p.withheld, withheldTick{tick, release})
}

func (p *pages) publicAt(now int) int {
	for len(p.withheld) > 0 && p.withheld[0].release <= now {
		p.public, p.withheld = p.withheld[0].tick, p.withheld[1:]
	}
	return p.public
}

// pageSource is the room's side of the /client/ pages. The lock is held only to take
// the recording so far; frames are derived from that while play goes on.
func (r *Room) pageSource() viewer.Source {
	return viewer.Source{Games: protocol.Games{r.pages.protocol}, Episode: r.spectatorEpisode, Seat: r.seatPlayback}
}

func (r *Room) trusts(request *http.Request) bool {
	return tokenMatches(request.URL.Query().Get("token"), r.SpectatorToken)
}

func (r *Room) spectatorEpisode(request *http.Request) (*viewer.Shown, error) {
	trusted := r.trusts(request)
	shown, err := r.shown(func() (f *frames.Playback, err error) {
		tick := r.match.Tick()
		if r.withholding() && !trusted {
			tick = r.pages.publicAt(tick)
		}
		if last := r.pages.recent[trusted]; last.playback != nil && last.tick == tick {
			return last.playback, nil
		}
		f, err = r.playbackUntil(tick)
		r.pages.recent[trusted] = cachedPlayback{tick, f}
		return f, err
	})
	shown.Edition, shown.Log = r.pages.edition, nil
	if trusted && r.Decisions != nil {
		shown.Log = r.decisionLog
	}
	if !trusted {
		shown.Failure = ""
	}
	return &shown, err
}

func (r *Room) seatPlayback(request *http.Request) (int, *frames.Playback, error) {
	slot, ok := r.authenticate(request.URL.Query())
	if !ok {
		return 0, nil, &viewer.Refusal{
			Status: http.StatusForbidden, Reason: "this page needs a seat's slot and token in its address",
		}
	}
	shown, err := r.shown(func() (*frames.Playback, error) { return r.playbackUntil(r.match.Tick()) })
	return slot, shown.Playback, err
}

// shown returns a copy of the finished episode, or else calls live under the lock.
func (r *Room) shown(live func() (*frames.Playback, error)) (viewer.Shown, error) {
	r.Lock()
	if !r.ended {
		defer r.Unlock()
		playback, err := live()
		return viewer.Shown{Playback: playback}, err
	}
	r.Unlock()
	final, err := r.pages.final()
	if err != nil {
		return viewer.Shown{}, err
	}
	return *final, nil
}

func (r *Room) playbackUntil(tick int) (*frames.Playback, error) {
	live, ok := r.match.(frames.Live)
	if !ok {
		return nil, errors.New("this game can be watched only once it is over")
	}
	return frames.Until(r.pages.protocol, live.SoFar(), tick)
}

func (r *Room) decisionLog() viewer.Log {
	r.Lock()
	defer r.Unlock()
	return viewer.Log{Decisions: r.Decisions()}
}
