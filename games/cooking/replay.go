package cooking

import (
	"fmt"

	"cogarena/game"
	"cogarena/game/recording"
	"cogarena/game/settings"
	"cogarena/games/cooking/replay"
	"cogarena/games/cooking/sim"
	"cogarena/games/cooking/view"
)

// Recognises reports whether data names a Cooking replay protocol.
func (Game) Recognises(data []byte) bool { return replay.Recognises(data) }

// ReadReplay parses a replay.
func (Game) ReadReplay(data []byte) (game.Replay, error) { return replay.Read(data, readSetup) }

// readSetup reads the config that a replay records.
func readSetup(text []byte) (*replay.Setup, error) {
	config := defaultConfig()
	if err := recording.ReadPart("its config", text, replay.MaxPartKiB, &config.Public); err != nil {
		return nil, err
	}
	recorded := config.Public
	// A server's own limits decide nothing here, and the reference records any value that it is given.
	config.Hosting = defaultConfig().Hosting
	if err := settings.Validate(config); err != nil {
		return nil, fmt.Errorf("its config: %w", err)
	}
	return setupOf(&recorded), nil
}

// setupOf keeps a pointer to the settings, which must not change.
func setupOf(public *Public) *replay.Setup {
	setup := &replay.Setup{
		Seed: public.Seed, Kitchen: sim.FindKitchen(public.Layout), Rules: public.Rules, Pacing: *public.pacing(),
		Aliases: sim.Aliases(uint32(public.Seed)), FallbackBot: public.FallbackBot, Settings: public,
	}
	setup.NewConfig = func(names []string) game.Config {
		config := defaultConfig()
		config.Public = *public
		config.SetSeedAndNames(public.Seed, names)
		return config
	}
	setup.ReadPlan = func(seat int, plan game.Object) (view.Plan, error) { return choicesOf(setup, seat).read(plan) }
	return setup
}
