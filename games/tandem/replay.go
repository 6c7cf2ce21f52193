package tandem

import (
	"encoding/json"
	"fmt"

	"cogarena/game"
	"cogarena/game/settings"
	"cogarena/games/tandem/replay"
	"cogarena/games/tandem/sim"
)

// Recognises looks for the magic bytes.
func (Game) Recognises(data []byte) bool { return replay.Recognises(data) }

// ReadReplay parses a replay.
func (Game) ReadReplay(data []byte) (game.Replay, error) { return replay.Read(data, readSetup) }

// readSetup lays a header's settings over the defaults, and checks the values that playback uses.
func readSetup(header []byte) (*replay.Setup, error) {
	recorded := struct {
		Scalars
		Seating
	}{Scalars: defaultConfig().Scalars}
	if err := json.Unmarshal(header, &recorded); err != nil {
		return nil, err
	}
	config := &Config{Scalars: recorded.Scalars, Seating: recorded.Seating}
	for _, setting := range settings.Describe(config.published()) {
		if !setting.Hosted && setting.Value.CanInt() && !setting.Range.Contains(float64(setting.Value.Int())) {
			return nil, fmt.Errorf("%s is %d, but must be %s", setting.Key, setting.Value.Int(), setting.Expected())
		}
	}
	return setupOf(config), nil
}

func setupOf(config *Config) *replay.Setup {
	public := config.published()
	seating := public.Seating
	seating.Tokens = make([]string, sim.Seats) // the key belongs to the format, but the secrets do not
	return &replay.Setup{
		Seed: public.Seed, Rules: public.rules(), Names: public.names(), NumAgents: public.NumAgents,
		Bots: info.BotNames(), Settings: &public.Scalars, Seating: &seating,
		NewConfig: func(wait replay.Wait) game.Config {
			config := public.published()
			config.wait = wait
			return config
		},
	}
}
