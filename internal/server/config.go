package server

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"cogarena/episode"
	"cogarena/game"
	"cogarena/game/settings"
	"cogarena/internal/uri"
)

// The variables that say where a server's input is: a config to play, or else a replay to show.
const (
	EnvConfig     = "COGAME_CONFIG_URI"
	EnvLoadReplay = "COGAME_LOAD_REPLAY_URI"
)

// EnvSpectatorToken holds the secret that unlocks the live stream.
const EnvSpectatorToken = "COGAME_SPECTATOR_TOKEN"

// loadConfig reads a hosted configuration, in which unknown keys are only logged.
func (s *Server) loadConfig(ctx context.Context) (game.Config, error) {
	address := s.Getenv(EnvConfig)
	if address == "" {
		return nil, errors.New("there is no config: set " + EnvConfig + " or pass --config FILE")
	}
	document, err := uri.ReadText(ctx, address)
	if err != nil {
		return nil, fmt.Errorf("reading the config: %w", err)
	}
	g := s.Protocol.Game()
	config := g.NewConfig()
	// Only the seed is set beforehand, since the document decides how many seats there are.
	if err := settings.ApplyAll(config, fmt.Appendf(nil, `{"seed":%d}`, episode.DrawSeed())); err != nil {
		return nil, err
	}
	unknown, err := settings.Apply(config, document)
	if err == nil {
		err = settings.Validate(config)
	}
	if err != nil {
		return nil, fmt.Errorf("config: %w", err)
	}
	terms := config.Terms()
	if len(terms.Tokens) != terms.Seats() || slices.Contains(terms.Tokens, "") {
		return nil, fmt.Errorf("config: tokens must be a list of %d strings that are not empty, one for each seat "+
			"(num_agents)", terms.Seats())
	}
	if slices.Contains(g.Info().PlaceholderSeeds, terms.Seed) {
		config.SetSeedAndNames(episode.DrawSeed(), terms.Names)
	}
	if len(unknown) > 0 {
		s.log.Warn("ignoring unknown config keys", "keys", unknown)
	}
	return config, nil
}
