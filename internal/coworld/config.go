package coworld

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"cogarena/game"
	"cogarena/game/settings"
)

// DrawSeed returns a fresh seed that every game accepts.
func DrawSeed() int64 { return int64(rand.Int32()) }

// loadConfig reads a hosted configuration, in which unknown keys are only logged.
func (s *Server) loadConfig(ctx context.Context) (game.Config, error) {
	uri := s.Getenv(EnvConfig)
	if uri == "" {
		return nil, errors.New("there is no config: set " + EnvConfig + " or pass --config FILE")
	}
	document, err := fetchText(ctx, uri)
	if err != nil {
		return nil, fmt.Errorf("reading the config: %w", err)
	}
	g := s.Protocol.Game()
	config := g.NewConfig()
	config.Cast(DrawSeed(), config.Terms().Names)
	unknown, err := settings.Apply(config, document)
	if err == nil {
		err = settings.Validate(config)
	}
	if err != nil {
		return nil, fmt.Errorf("config: %w", err)
	}
	terms := config.Terms()
	if len(terms.Tokens) != g.Info().Seats || slices.Contains(terms.Tokens, "") {
		return nil, fmt.Errorf("config: tokens must be a list of %d strings that are not empty, one for each seat", g.Info().Seats)
	}
	if slices.Contains(g.Info().PlaceholderSeeds, terms.Seed) {
		config.Cast(DrawSeed(), terms.Names)
	}
	if len(unknown) > 0 {
		s.log.Warn("ignoring unknown config keys", "keys", unknown)
	}
	return config, nil
}
