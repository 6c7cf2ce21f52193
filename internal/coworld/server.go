package coworld

import (
	"cmp"
	"context"
	"errors"
	"io"
	"log/slog"
	"net"
	"net/http"
	"slices"
	"strconv"
	"sync"
	"time"

	"cogarena/episode"
	"cogarena/game"
	"cogarena/game/protocol"
	"cogarena/internal/listen"
	"cogarena/internal/usage"
	"cogarena/model"
)

// Server is the game server of one hosted episode.
type Server struct {
	Protocol protocol.Protocol
	Getenv   func(string) string
	// Stderr takes the log, which is public.
	Stderr io.Writer
	// Listening, if set, is told the server's address.
	Listening func(address string)

	log *slog.Logger
}

// Run plays one episode, writes its artifacts and lingers; in replay mode it
// serves until ctx ends. An episode that ctx cuts short still gets its artifacts.
func (s *Server) Run(ctx context.Context) error {
	started := time.Now()
	logs := forwardLog(s.Stderr, s.Getenv("COGAME_LOG_URI"))
	defer logs.Close()
	s.log = slog.New(slog.NewTextHandler(logs, nil))
	if uri := s.Getenv(EnvLoadReplay); uri != "" {
		return s.serveReplay(ctx, uri)
	}

	artifacts, err := s.artifacts()
	if err != nil {
		return usage.Wrap(err)
	}
	config, err := s.loadConfig(ctx)
	if err != nil {
		return usage.Wrap(err)
	}
	if !slices.ContainsFunc(artifacts, func(a artifact) bool { return a.vital }) {
		s.log.Warn("the episode will not be saved: pass --out DIR, or set " + EnvReplay + " and " + EnvResults)
	}
	terms := config.Terms()
	room := NewRoom(s.Protocol, config, RoomOptions{Tokens: terms.Tokens, SpectatorToken: s.Getenv("COGAME_SPECTATOR_TOKEN")})
	server, err := s.listen(room.Routes())
	if err != nil {
		return err
	}
	defer server.Close()
	defer room.DismissSpectators()

	end, fault := s.play(ctx, room, terms, started, slices.ContainsFunc(artifacts, func(a artifact) bool { return a.private }))
	if err := errors.Join(fault, s.writeArtifacts(context.WithoutCancel(ctx), artifacts, end)); err != nil {
		return err
	}
	// The platform's probes may arrive after a short episode has ended.
	select {
	case <-time.After(terms.Timing.Linger):
	case <-ctx.Done():
	}
	return nil
}

func (s *Server) listen(routes http.Handler) (*listen.Server, error) {
	port := cmp.Or(s.Getenv("COGAME_PORT"), "8080")
	if _, err := strconv.ParseUint(port, 10, 16); err != nil {
		return nil, usage.Errorf("COGAME_PORT is %q, but must be a port number", port)
	}
	server, err := listen.On(net.JoinHostPort(cmp.Or(s.Getenv("COGAME_HOST"), "0.0.0.0"), port), routes)
	if err != nil {
		return nil, err
	}
	s.log.Info("listening", "game", s.Protocol.Game().Info().Name, "address", server.Address)
	if s.Listening != nil {
		s.Listening(server.Address)
	}
	return server, nil
}

// play runs the lobby and the episode. It returns an ending even with an error.
func (s *Server) play(ctx context.Context, room *Room, terms game.Terms, started time.Time, keepLog bool) (*ending, error) {
	client := model.Hosted(ctx, s.Getenv, terms.Model, fetchText)
	if client == nil {
		s.log.Warn("there are no model credentials, so bots will play the prompt seats")
	} else {
		s.log.Info("model route", "route", client.Identity().Route, "model", client.Identity().Model)
		var warming sync.WaitGroup
		warmCtx, stopWarming := context.WithCancel(ctx)
		defer warming.Wait()
		defer stopWarming()
		warming.Go(func() { model.Warm(warmCtx, client) })
	}

	end := &ending{terms: terms, match: room.Match()}
	lobby := min(terms.Timing.Lobby, terms.Timing.Budget)
	end.seats = room.Gather(ctx, started.Add(lobby), lobby)
	for slot := range end.seats {
		seat := &end.seats[slot]
		seat.Model = client
		s.log.Info("seated", "slot", slot, "kind", seat.Kind, "bot", seat.Bot, "absent", seat.Absent)
	}
	spec := episode.Spec{
		Info: room.info, Terms: terms, Match: room.Match(), Seats: end.seats,
		Started: started, Stage: failureLog{room, s.log},
	}
	if keepLog {
		spec.Log = func(entry episode.Entry) { end.log = append(end.log, entry) }
	}
	var fault error
	end.tallies, fault = episode.Run(ctx, spec)
	end.replay, end.took = room.Finish(), time.Since(started)
	for slot, tally := range end.tallies {
		if tally.Turns > 0 {
			s.log.Info("turns", "slot", slot, "decided", tally.Decided, "fallbacks", tally.Fallbacks())
		}
	}
	return end, fault
}
