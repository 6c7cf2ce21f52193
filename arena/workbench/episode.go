package workbench

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"

	"cogarena/episode"
	"cogarena/game"
	"cogarena/game/protocol"
	"cogarena/game/settings"
	"cogarena/internal/usage"
	"cogarena/model"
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
	// StrictReplies reads models' replies as the strictest form of the game's protocol does.
	StrictReplies bool `json:"strict_replies,omitempty"`
	// Effort is how much a reasoning model thinks: one of model.Efforts, or empty for the least that it allows.
	Effort string `json:"effort,omitempty"`
	// Flex calls the models on OpenAI's slow, half-price tier. It does not change what is played.
	Flex bool `json:"flex,omitempty"`
	// HostedTiming plays by the hosted clock, with its deadlines and pacing.
	HostedTiming bool `json:"hosted_timing,omitempty"`
	// Only, if set, is the one part of the episode that is scored, and for which models are paid.
	Only *episode.Part `json:"only,omitempty"`
	// Question, if set, is put to the one seat's model in place of any play.
	Question *Question `json:"question,omitempty"`
	// Fork, if set, makes the episode go on from the middle of an earlier one.
	Fork *Fork `json:"fork,omitempty"`
	// Drill, if set, makes the episode a single question.
	Drill *Drill `json:"drill,omitempty"`
}

// Question is one request to a model that is no part of a game.
type Question struct {
	System    string `json:"system"`
	User      string `json:"user"`
	MaxTokens int    `json:"max_tokens"`
}

// Fork is the recorded start of an episode.
type Fork struct {
	// Replay, which may be in gzip, supplies the decisions of every turn before Turn.
	Replay []byte `json:"replay"`
	Turn   int    `json:"turn"`
	// First, if set, decides for one seat in that turn, as episode.Episode.Amend has it.
	First *Reply `json:"first,omitempty"`
}

// Reply is a text that holds a seat's order or plan.
type Reply struct {
	Seat int    `json:"seat"`
	Text string `json:"text"`
}

// Resolve finds the episode's game, and builds and checks its configuration. Its seats may all be empty.
func (e Episode) Resolve(games protocol.Games) (protocol.Protocol, game.Config, error) {
	p, err := games.Find(e.Game)
	if err != nil {
		return nil, nil, usage.Wrap(err)
	}
	config, err := e.configure(p.Game())
	if err == nil && e.Effort != "" && !slices.Contains(model.Efforts, e.Effort) {
		err = game.Unknown("effort", e.Effort, model.Efforts)
	}
	if info := p.Game().Info(); err == nil && e.StrictReplies && !info.StrictReplies {
		err = fmt.Errorf("--strict-replies does not apply to %s: no form of its protocol reads replies more strictly",
			info.Title)
	}
	return p, config, usage.Wrap(err)
}

func (e Episode) configure(g game.Game) (game.Config, error) {
	config, err := settings.ForVariant(g, e.Variant)
	if err != nil {
		return nil, err
	}
	// The settings come first because they may change the number of seats, and again because they may rename them.
	if err := e.applySettings(config); err != nil {
		return nil, err
	}
	names := config.Terms().Names
	if len(e.Seats) > 0 && len(e.Seats) != len(names) {
		return nil, usage.Errorf("%s has %d seats here, and the line-up has %d", g.Info().Title, len(names),
			len(e.Seats))
	}
	for seat, policy := range e.Seats {
		if policy.Bot != "" && !g.Info().HasBot(policy.Bot) {
			return nil, game.Unknown(g.Info().Name+" bot", policy.Bot, g.Info().BotNames())
		}
		if policy.Recorded && e.Fork == nil {
			return nil, usage.Errorf("%s repeats a seat's orders from a replay, so it needs `play --from`", policy.Name)
		}
		names[seat] = policy.PublicName()
	}
	config.SetSeedAndNames(e.Seed, names)
	if err := e.applySettings(config); err != nil {
		return nil, err
	}
	return config, settings.Validate(config)
}

func (e Episode) applySettings(config game.Config) error {
	if len(e.Settings) == 0 {
		return nil
	}
	return settings.ApplyAll(config, e.Settings)
}

// ForkAt returns e as it goes on from a turn of a replay, whose game, seed and settings it takes.
// The settings are given as the nearest variant, and what differs from it.
func (e Episode) ForkAt(recording *protocol.ReplayFile, turn int) (_ Episode, err error) {
	if turn < 0 {
		return e, usage.Errorf("--turn is %d, but turns count from 0", turn)
	}
	g := recording.Protocol.Game()
	e.Game, e.Seed, e.Settings = g.Info().Name, recording.Config().Terms().Seed, nil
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
	var packed bytes.Buffer
	packer, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed)
	_, _ = packer.Write(recording.Bytes)
	_ = packer.Close()
	e.Fork = &Fork{Replay: packed.Bytes(), Turn: turn}
	return e, err
}

// changes lists the rules in which one configuration of a game differs from another.
func changes(from, to game.Config) map[string]any {
	changed, before := map[string]any{}, settings.Describe(from)
	for i, setting := range settings.Describe(to) {
		value := setting.Value.Interface()
		isRule := !slices.Contains([]string{"seed", "players", "tokens"}, setting.Key)
		if isRule && !reflect.DeepEqual(value, before[i].Value.Interface()) {
			changed[setting.Key] = value
		}
	}
	return changed
}
