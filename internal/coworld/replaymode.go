package coworld

import (
	"context"
	"net/http"
	"sync"
	"time"
	"unicode/utf8"

	"cogarena/game/film"
	"cogarena/game/protocol"
	"cogarena/games"
	"cogarena/internal/usage"
	"cogarena/internal/viewer"
)

// serveReplay is replay mode: it plays nothing, and shows one recording until ctx ends.
func (s *Server) serveReplay(ctx context.Context, uri string) error {
	file, err := openURI(ctx, uri)
	if err != nil {
		return usage.Errorf("reading the replay: %w", err)
	}
	defer file.Close()
	recording, err := games.All().ReadReplay(file)
	if err != nil {
		return usage.Errorf("reading the replay %s: %w", redact(uri), err)
	}
	if got, want := recording.Protocol.Game().Info().Title, s.Protocol.Game().Info().Title; got != want {
		return usage.Errorf("%s is a replay of %s, not of %s", redact(uri), got, want)
	}

	screen := &screen{viewers: map[*socket]struct{}{}, projection: wholeFile(recording.Bytes)}
	if projector, ok := s.Protocol.(protocol.Projector); ok {
		screen.projection = projector.Project(recording.Replay)
	}
	showing, unwatchable := film.New(recording.Protocol, recording.Replay)
	booth := viewer.Booth{Film: func(*http.Request) (*film.Film, error) { return showing, unwatchable }}
	mux := commonRoutes(s.Protocol.Traits(), booth, func() []byte { return recording.Bytes })
	mux.Handle("GET /replay", screen)
	mux.Handle("GET /global", screen)
	server, err := s.listen(mux)
	if err != nil {
		return err
	}
	defer server.Close()
	screen.run(ctx)
	return nil
}

// screen shows one projection to every viewer.
type screen struct {
	mu         sync.Mutex
	projection protocol.Projection
	viewers    map[*socket]struct{}
}

func (s *screen) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	serveSocket(w, request, func(viewer *socket) {
		defer s.locked(func() { delete(s.viewers, viewer) })
		s.locked(func() {
			s.viewers[viewer] = struct{}{}
			viewer.sendAll(s.projection.Greet())
		})
		viewer.readCommands(func(command protocol.Frame) { s.locked(func() { s.projection.Command(command) }) })
	})
}

func (s *screen) run(ctx context.Context) {
	for ticks := time.Tick(s.projection.Period()); ; {
		select {
		case <-ctx.Done():
			return
		case <-ticks:
			s.locked(s.showNext)
		}
	}
}

func (s *screen) showNext() {
	if len(s.viewers) == 0 {
		return
	}
	frames := s.projection.Next()
	for viewer := range s.viewers {
		viewer.sendAll(frames)
	}
}

func (s *screen) locked(do func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	do()
}

// wholeFile is the projection that hands over the replay in one message, and never moves.
type wholeFile []byte

func (f wholeFile) Greet() []protocol.Frame {
	return []protocol.Frame{{Binary: !utf8.Valid(f), Data: f}}
}
func (wholeFile) Command(protocol.Frame) {}
func (wholeFile) Next() []protocol.Frame { return nil }
func (wholeFile) Period() time.Duration  { return 0 }
