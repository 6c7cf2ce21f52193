package workbench

import (
	"encoding/json"

	"cogarena/game"
	"cogarena/game/protocol"
	"cogarena/game/settings"
	"cogarena/games"
	"cogarena/internal/usage"
)

// Episode says what to play. Like Policy, it is plain data.
type Episode struct {
	Game    string `json:"game"`
	Variant string `json:"variant,omitempty"`
	// Settings is a JSON object laid over the variant's.
	Settings json.RawMessage `json:"settings,omitempty"`
	Seed     int64           `json:"seed"`
	// Seats holds a policy for each seat, as Lineup gives them.
	Seats []Policy `json:"seats"`
	// Rules replaces the game's system prompt.
	Rules string `json:"rules,omitempty"`
	// HostedTiming plays by the hosted clock, with its deadlines and pacing.
	HostedTiming bool `json:"hosted_timing,omitempty"`
}

// Resolve finds the episode's game, and builds and checks its configuration.
func (e Episode) Resolve() (protocol.Protocol, game.Config, error) {
	p, err := games.Find(e.Game)
	if err != nil {
		return nil, nil, usage.Wrap(err)
	}
	config, err := settings.ForVariant(p.Game(), e.Variant)
	if err != nil {
		return nil, nil, usage.Wrap(err)
	}
	names := config.Terms().Names
	for seat, policy := range e.Seats {
		names[seat] = policy.PublicName()
	}
	config.Cast(e.Seed, names)
	if len(e.Settings) > 0 {
		err = settings.ApplyAll(config, e.Settings)
	}
	if err == nil {
		err = settings.Validate(config)
	}
	return p, config, usage.Wrap(err)
}

// Fork returns the episode that a recording played, with no seats filled.
func Fork(recording *games.Recording) (Episode, error) {
	config := recording.Config()
	rules := map[string]any{}
	for _, setting := range settings.Describe(config) {
		rules[setting.Key] = setting.Value.Interface()
	}
	for _, key := range []string{"seed", "players", "tokens"} {
		delete(rules, key)
	}
	document, err := json.Marshal(rules)
	return Episode{Game: recording.Protocol.Game().Info().Name, Settings: document, Seed: config.Terms().Seed}, err
}
