package server

import (
	"cmp"
	"context"
	"errors"
	"io"
	"log/slog"
	"net"
	"net/http"
	"strconv"
	"sync"
	"time"

	"cogarena/episode"
	"cogarena/game"
	"cogarena/game/protocol"
	"cogarena/internal/artifact"
	"cogarena/internal/listen"
	"cogarena/internal/uri"
	"cogarena/internal/usage"
	"cogarena/model/route"
)

// Server is the game server of one hosted episode.
type Server struct {
	Protocol protocol.Protocol
	// Games, if set, let replay mode say which of them a wrong replay belongs to.
	Games  protocol.Games
	Getenv func(string) string
	// Stderr takes the log, which is public.
	Stderr io.Writer
	// Listening, if set, is told the server's address.
	Listening func(address string)
	// Retime, if set, changes the config's deadlines and waits. Tests shorten those of any game with it.
	Retime func(*game.Timing)

	log *slog.Logger
}

// Run plays one episode, writes its artifacts and lingers; in replay mode it
// serves until ctx ends. An episode that ctx cuts short still gets its artifacts.
func (s *Server) Run(ctx context.Context) error {
	started := time.Now()
	logs := forwardLog(s.Stderr, s.Getenv("COGAME_LOG_URI"))
	defer logs.Close()
	s.log = slog.New(slog.NewTextHandler(logs, nil))
	if address := s.Getenv(EnvLoadReplay); address != "" {
		return s.serveReplay(ctx, address)
	}

	artifacts, err := artifact.FromEnvironment(s.Protocol.Traits(), s.Getenv)
	if err != nil {
		return usage.Wrap(err)
	}
	config, err := s.loadConfig(ctx)
	if err != nil {
		return usage.Wrap(err)
	}
	if !artifacts.SavesEpisode() {
		s.log.Warn("the episode will not be saved: pass --out DIR, or set " +
			artifact.EnvReplay + " and " + artifact.EnvResults)
	}
	terms := config.Terms()
	if s.Retime != nil {
		s.Retime(&terms.Timing)
	}
	room := NewRoom(s.Protocol, config, RoomOptions{Tokens: terms.Tokens, SpectatorToken: s.Getenv(EnvSpectatorToken)})
	server, err := s.listen(room.Routes())
	if err != nil {
		return err
	}
	defer server.Close()
	defer room.CloseSpectators()

	end, fault := s.play(ctx, room, terms, started, artifacts)
	if err := errors.Join(fault, artifacts.Write(context.WithoutCancel(ctx), end, s.log)); err != nil {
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

// play runs the lobby and the episode. It returns an episode even with an error.
func (s *Server) play(
	ctx context.Context, room *Room, terms game.Terms, started time.Time, artifacts artifact.Set,
) (*artifact.Episode, error) {
	// The lobby's time runs from now, since no player could connect while the config was being fetched.
	lobby := min(terms.Timing.Lobby, terms.Timing.Budget)
	lobbyEnds := time.Now().Add(lobby)
	client := route.Hosted(ctx, s.Getenv, terms.Model, uri.ReadText)
	if client == nil {
		s.log.Warn("there are no model credentials, so bots will play the prompt seats")
	} else {
		s.log.Info("model route", "route", client.Identity().Route, "model", client.Identity().Model)
		var warming sync.WaitGroup
		warmCtx, stopWarming := context.WithCancel(ctx)
		defer warming.Wait()
		defer stopWarming()
		warming.Go(func() { route.Warm(warmCtx, client) })
	}

	end := &artifact.Episode{Terms: terms, Match: room.Match()}
	end.Seats = room.Gather(ctx, lobbyEnds, lobby)
	for slot := range end.Seats {
		seat := &end.Seats[slot]
		seat.Model = client
		s.log.Info("seated", "slot", slot, "kind", seat.Kind, "bot", seat.Bot, "absent", seat.Absent)
	}
	spec := episode.Spec{Started: started, Observer: failureLog{room, s.log}, Log: artifacts.OpenLog(end)}
	seated, fault := episode.Seated(room.info, terms, room.Match(), end.Seats)
	if fault == nil {
		end.Tallies, fault = seated.Run(ctx, spec)
	} else {
		// The game's protocol registered a bot that the game does not have.
		room.Lock()
		end.Match.Stop(game.EndFault)
		room.Unlock()
	}
	end.HostAtFault = fault != nil || lobby < terms.Timing.Lobby
	end.Replay, end.Took = room.Finish(), time.Since(started)
	for slot, tally := range end.Tallies {
		if tally.Turns > 0 {
			s.log.Info("turns", "slot", slot, "decided", tally.Decided, "fallbacks", tally.Fallbacks())
		}
	}
	return end, fault
}
