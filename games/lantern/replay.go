package lantern

import (
	"fmt"
	"slices"

	"cogarena/game"
	"cogarena/game/recording"
	"cogarena/game/settings"
	"cogarena/games/lantern/replay"
)

// maxConfigKiB is the limit on any configuration.
const maxConfigKiB = 1024

// Recognises reports whether data names a Lantern replay protocol.
func (Game) Recognises(data []byte) bool { return replay.Recognises(data) }

// ReadReplay parses a replay.
func (Game) ReadReplay(data []byte) (game.Replay, error) { return replay.Read(data, readSetup) }

// readSetup reads the config that a replay records.
func readSetup(text []byte) (*replay.Setup, error) {
	config, usual := defaultConfig(), defaultConfig()
	if err := recording.ReadPart("its config", text, maxConfigKiB, &config.Public); err != nil {
		return nil, err
	}
	if err := recording.CheckLabel("mapPath", config.MapPath, usual.MapPath); err != nil {
		return nil, err
	}
	recorded := config.Public
	// A server's clock limits decide nothing here, and the reference records any value that it is given.
	config.TurnBudget, config.WallClockBudget = usual.TurnBudget, usual.WallClockBudget
	config.ConnectTimeout, config.ShutdownGrace = usual.ConnectTimeout, usual.ShutdownGrace
	if err := settings.Validate(config); err != nil {
		return nil, fmt.Errorf("its config: %w", err)
	}
	return setupOf(recorded), nil
}

func setupOf(public Public) *replay.Setup {
	newConfig := func() game.Config {
		config := defaultConfig()
		config.Public = public
		config.Players = slices.Clone(public.Players)
		return config
	}
	return &replay.Setup{
		Seed: public.Seed, Rules: public.Rules(), Names: public.names(), Settings: &public, NewConfig: newConfig,
		FindBots: scriptedBots,
	}
}
