package workbench

import (
	"encoding/json"
	"reflect"
	"slices"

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
	p, err := games.All().Find(e.Game)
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
	config.SetSeedAndNames(e.Seed, names)
	if len(e.Settings) > 0 {
		err = settings.ApplyAll(config, e.Settings)
	}
	if err == nil {
		err = settings.Validate(config)
	}
	return p, config, usage.Wrap(err)
}

// Fork returns the episode that a recording played, with no seats filled: the nearest variant, and what differs from it.
func Fork(recording *protocol.Recording) (e Episode, err error) {
	g := recording.Protocol.Game()
	e = Episode{Game: g.Info().Name, Seed: recording.Config().Terms().Seed}
	var fewest map[string]any
	for _, id := range g.Info().VariantIDs() {
		variant, err := settings.ForVariant(g, id)
		if err != nil {
			return e, err
		}
		if changed := changes(variant, recording.Config()); fewest == nil || len(changed) < len(fewest) {
			e.Variant, fewest = id, changed
		}
	}
	if len(fewest) > 0 {
		e.Settings, err = json.Marshal(fewest)
	}
	return e, err
}

// changes lists the rules in which one configuration of a game differs from another.
func changes(from, to game.Config) map[string]any {
	changed, before := map[string]any{}, settings.Describe(from)
	for i, setting := range settings.Describe(to) {
		value := setting.Value.Interface()
		if !slices.Contains([]string{"seed", "players", "tokens"}, setting.Key) && !reflect.DeepEqual(value, before[i].Value.Interface()) {
			changed[setting.Key] = value
		}
	}
	return changed
}
