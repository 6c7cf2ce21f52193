package server

import (
	"context"
	"net/http"
	"sync"
	"time"
	"unicode/utf8"

	"cogarena/game/protocol"
	"cogarena/internal/socket"
	"cogarena/internal/uri"
	"cogarena/internal/usage"
	"cogarena/internal/viewer"
)

// serveReplay is replay mode: it plays nothing, and shows one recording until ctx ends.
func (s *Server) serveReplay(ctx context.Context, address string) error {
	file, err := uri.Open(ctx, address)
	if err != nil {
		return usage.Errorf("reading the replay: %w", err)
	}
	defer file.Close()
	recording, err := append(protocol.Games{s.Protocol}, s.Games...).ReadReplay(file)
	if err != nil {
		return usage.Errorf("reading the replay %s: %w", uri.Redact(address), err)
	}
	if got, want := recording.Protocol.Game().Info().Title, s.Protocol.Game().Info().Title; got != want {
		return usage.Errorf("%s is a replay of %s, not of %s", uri.Redact(address), got, want)
	}

	shared := &sharedPlayback{viewers: map[*socket.Socket]struct{}{}, playback: wholeFile(recording.Bytes)}
	if provider, ok := s.Protocol.(protocol.PlaybackProvider); ok {
		shared.playback = provider.NewPlayback(recording.Replay)
	}
	games := protocol.Games{s.Protocol}
	open := sync.OnceValues(func() (*viewer.Shown, error) {
		return viewer.Open(games, viewer.Episode{Replay: recording.Bytes})
	})
	source := viewer.Source{Games: games, Episode: func(*http.Request) (*viewer.Shown, error) { return open() }}
	mux := commonRoutes(s.Protocol.Traits(), source, func() []byte { return recording.Bytes })
	mux.Handle("GET /replay", shared)
	mux.Handle("GET /global", shared)
	server, err := s.listen(mux)
	if err != nil {
		return err
	}
	defer server.Close()
	shared.run(ctx)
	return nil
}

// sharedPlayback shows one replay to every viewer.
type sharedPlayback struct {
	mu       sync.Mutex
	playback protocol.Playback
	viewers  map[*socket.Socket]struct{}
}

func (s *sharedPlayback) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	socket.Serve(w, request, func(viewer *socket.Socket) {
		defer s.locked(func() { delete(s.viewers, viewer) })
		s.locked(func() {
			s.viewers[viewer] = struct{}{}
			viewer.SendAll(s.playback.Greet())
		})
		viewer.ReadCommands(func(command protocol.Frame) { s.locked(func() { s.playback.Command(command) }) })
	})
}

func (s *sharedPlayback) run(ctx context.Context) {
	for ticks := time.Tick(s.playback.Period()); ; {
		select {
		case <-ctx.Done():
			return
		case <-ticks:
			s.locked(s.showNext)
		}
	}
}

func (s *sharedPlayback) showNext() {
	if len(s.viewers) == 0 {
		return
	}
	frames := s.playback.Next()
	for viewer := range s.viewers {
		viewer.SendAll(frames)
	}
}

func (s *sharedPlayback) locked(do func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	do()
}

// wholeFile is the playback that hands over the replay in one message, and never moves.
type wholeFile []byte

func (f wholeFile) Greet() []protocol.Frame {
	return []protocol.Frame{{Binary: !utf8.Valid(f), Data: f}}
}
func (wholeFile) Command(protocol.Frame) {}
func (wholeFile) Next() []protocol.Frame { return nil }
func (wholeFile) Period() time.Duration  { return 0 }
