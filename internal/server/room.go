// Package server puts a match on the network: routes, lobby, seats and spectators. A Server hosts one episode for
// the platform, and the workbench opens the same Room on loopback.
package server

import (
	"context"
	"crypto/rand"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"cogarena/episode"
	"cogarena/game"
	"cogarena/game/protocol"
	"cogarena/internal/socket"
	"cogarena/internal/viewer"
)

// flushTimeout is how long the closing frames may hold up what comes after them.
const flushTimeout = 3 * time.Second

// Room puts one match on the network. It is the session's protocol.Room and the
// episode's Stage, and its lock guards the match, the session and itself.
type Room struct {
	sync.Mutex
	RoomOptions
	traits  *protocol.Traits
	info    *game.Info
	match   game.Match
	session protocol.Session

	seats      []seat
	spectators spectators
	pages      pages
	// begun is set when the lobby closes, and ended when the closing frames are queued.
	begun, ended bool
	replay       []byte
	// changed is closed by the next socket event, if anybody waits for one.
	changed chan struct{}
}

// RoomOptions set up a room.
type RoomOptions struct {
	Tokens []string // by seat
	// SpectatorToken unlocks the live stream. If it is empty, nothing does.
	SpectatorToken string
	// Unpaced takes the wall clock out of play, as the workbench does.
	Unpaced bool
	// Local holds the seats that are played in process, which nobody can join.
	Local map[int]episode.Seat
	// Host, if set, opens the session in place of the protocol's own method.
	Host func(game.Config, game.Match, protocol.Room) protocol.Session
	// Decisions, if set, gives the holder of the spectator token the log so far. It is called under the lock.
	Decisions func() []episode.Entry
}

// seat is the server's knowledge of one slot.
type seat struct {
	sockets []protocol.Socket
	// claims counts the sockets, with those whose handshake is under way.
	claims int
	joins  int
	// arrived is when the first socket joined, and left when the latest one closed.
	arrived, left time.Time
	intake        *rate.Limiter

	registered bool
	policy     game.Policy
	prompt     string
}

// NewRoom starts a match and opens its lobby.
func NewRoom(p protocol.Protocol, config game.Config, options RoomOptions) *Room {
	r := &Room{RoomOptions: options, traits: p.Traits(), info: p.Game().Info(), match: p.Game().Start(config)}
	r.seats = make([]seat, config.Terms().Seats())
	for i := range r.seats {
		r.seats[i].intake = rate.NewLimiter(intakeBytesPerSecond, 2*socket.MaxFrameBytes)
	}
	r.pages = pages{protocol: p, recent: map[bool]cachedPlayback{}, edition: rand.Text()}
	r.pages.final = sync.OnceValues(func() (*viewer.Shown, error) {
		shown, err := viewer.Open(protocol.Games{p}, viewer.Episode{Replay: r.replay, Failed: r.pages.failure != ""})
		if err == nil {
			shown.Failure = r.pages.failure
		}
		return shown, err
	})
	if r.Host == nil {
		r.Host = p.Host
	}
	r.session = r.Host(config, r.match, r)
	return r
}

// Match returns the match, which only the episode loop and the holder of the lock may use.
func (r *Room) Match() game.Match { return r.match }

// Connected reports whether a seat has a socket, or is local.
func (r *Room) Connected(seat int) bool { return r.isLocal(seat) || len(r.seats[seat].sockets) > 0 }

// Sockets lists a seat's sockets.
func (r *Room) Sockets(seat int) []protocol.Socket { return r.seats[seat].sockets }

// Paced reports whether the wall clock counts.
func (r *Room) Paced() bool { return !r.Unpaced }

// Stride is the session's.
func (r *Room) Stride() int { return r.session.Stride() }

// Show has the session send the state, and releases the snapshots that are due.
func (r *Room) Show() {
	r.session.Show()
	r.releaseSnapshots()
}

// Pace waits for as long as the session holds play back.
func (r *Room) Pace(ctx context.Context) { r.hold(ctx, r.session.Hold) }

// Answered tells the session.
func (r *Room) Answered(decisions []game.Decision) { r.session.Answered(decisions) }

// PlanDelivered tells the session.
func (r *Room) PlanDelivered(plan game.Decision) { r.session.PlanDelivered(plan) }

// Finish sends the closing frames, closes the players' sockets and returns the replay.
func (r *Room) Finish() []byte {
	ctx, cancel := context.WithTimeout(context.Background(), flushTimeout)
	defer cancel()
	var players []*socket.Socket
	r.event(func() {
		r.hold(ctx, r.session.Finish)
		r.releaseSnapshots()
		r.ended, r.replay = true, r.match.Replay()
		for _, seat := range r.seats {
			for _, s := range seat.sockets {
				players = append(players, s.(*socket.Socket))
			}
		}
	})
	deadline, _ := ctx.Deadline()
	socket.FinishAll(players, time.Until(deadline))
	return r.replay
}

// Fail is Finish for a match that an error stopped. The holder of the spectator token is shown the error.
func (r *Room) Fail(err error) {
	r.event(func() { r.pages.failure = err.Error() })
	r.Finish()
}

func (r *Room) isLocal(seat int) bool {
	_, local := r.Local[seat]
	return local
}

// event runs change under the lock, and wakes whoever waits for one.
func (r *Room) event(change func()) {
	r.Lock()
	defer r.Unlock()
	change()
	if r.changed != nil {
		close(r.changed)
		r.changed = nil
	}
}

// hold waits, with the lock held on entry and on return, until the time that until returns has come,
// or ctx ends. It asks until again after every socket event.
func (r *Room) hold(ctx context.Context, until func(now time.Time) time.Time) {
	for ctx.Err() == nil {
		now := time.Now()
		wait := until(now).Sub(now)
		if wait <= 0 {
			return
		}
		if r.changed == nil {
			r.changed = make(chan struct{})
		}
		changed := r.changed
		r.Unlock()
		select {
		case <-changed:
		case <-time.After(wait):
		case <-ctx.Done():
		}
		r.Lock()
	}
}
