package gym

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"cogarena/episode"
	"cogarena/game"
	"cogarena/game/env"
	"cogarena/game/protocol"
	"cogarena/game/settings"
)

const (
	// MaxEpisodes limits a batch, whose memory is taken up front.
	MaxEpisodes = 8192
	// maxRollOuts is more than a review plays from any position.
	maxRollOuts = 256
	// learnerName is what replays call a learner.
	learnerName = "python"
	noLearner   = -1
)

// Options describe a batch.
type Options struct {
	Game     string                     `json:"game"`
	Variant  string                     `json:"variant"`
	Settings map[string]json.RawMessage `json:"settings"`
	// Bots fill the seats in order, and repeat. An empty name is a learner, and no names at all make every seat one.
	Bots     []string `json:"bots"`
	Episodes int      `json:"num_envs"`
	// Threads is the most that step at once. Zero means one a core.
	Threads int `json:"threads"`
	// Alone makes the one empty name in Bots the only learner, or else seat 0. The named bots fill the other seats in
	// order, and repeat; with none, the game's usual company does.
	Alone bool `json:"alone"`
	// SkipEnded lets the batch step while some episodes are over. They stay as they are.
	SkipEnded bool `json:"skip_ended"`
	// Plans has learners give plans, which the game's fallback bot carries out, in place of actions.
	Plans bool `json:"plans"`
	// Retry asks again after a reply that cannot be read, as often as a server does, before the fallback.
	Retry bool `json:"retry"`
	// RollOuts, if not zero, makes a reward the change in a review's value, measured on so many roll-outs.
	RollOuts int `json:"review_rollouts"`
}

// lineUp is what a batch's episodes share.
type lineUp struct {
	protocol           protocol.Protocol
	game               env.Game
	planner            env.Planner // nil unless learners give plans
	attempts, rollOuts int
	spaces             env.Spaces
	state              *env.Spaces
	observationBytes   int
	seats              []episode.Seat
	names              []string // by seat
	learners           []int    // their seats
	learnerIn          []int    // by seat, the index among learners, or noLearner
}

func (o *Options) lineUp(games protocol.Games) (*lineUp, error) {
	p, err := games.Find(o.Game)
	if err != nil {
		return nil, err
	}
	provider, ok := p.(env.Provider)
	if !ok {
		return nil, fmt.Errorf("%s has no form in numbers, so Python cannot play it", o.Game)
	}
	g := provider.Env()
	config, err := o.config(g)
	if err != nil {
		return nil, err
	}
	l := &lineUp{protocol: p, game: g, spaces: g.Spaces(config), attempts: 1, rollOuts: o.RollOuts}
	l.observationBytes, l.state = l.spaces.ObservationBytes(), stateSpaces(g, config)
	if o.Retry {
		l.attempts = len(config.Terms().Timing.Attempts)
	}
	if o.Plans {
		l.planner, _ = g.(env.Planner)
		if l.planner == nil {
			return nil, fmt.Errorf("%s has no plans: leave plans out, and give its orders as actions", g.Info().Name)
		}
		l.spaces.Action = l.planner.PlanFields()
	}
	bots, err := o.botsBySeat(g.Info(), config.Terms().Seats())
	if err != nil {
		return nil, err
	}
	l.seat(bots)
	return l, nil
}

func (o *Options) check() error {
	switch {
	case o.Episodes < 1 || o.Episodes > MaxEpisodes:
		return fmt.Errorf("num_envs is %d, but must be 1 to %d", o.Episodes, MaxEpisodes)
	case o.Threads < 0:
		return fmt.Errorf("threads is %d, but must be at least 1, or 0 for one a core", o.Threads)
	case o.RollOuts < 0 || o.RollOuts > maxRollOuts:
		return fmt.Errorf("review_rollouts is %d, but must be 1 to %d, or 0 for the game's own rewards",
			o.RollOuts, maxRollOuts)
	}
	return nil
}

// botsBySeat has an empty name for each learner.
func (o *Options) botsBySeat(info *game.Info, seats int) ([]string, error) {
	named := slices.DeleteFunc(slices.Clone(o.Bots), func(bot string) bool { return bot == "" })
	for _, bot := range named {
		if !info.HasBot(bot) {
			return nil, game.Unknown(info.Name+" bot", bot, info.BotNames())
		}
	}
	fill := func(names []string, count int, otherwise string) []string {
		if len(names) == 0 {
			names = []string{otherwise}
		}
		return slices.Repeat(names, count)[:count]
	}
	switch learners := len(o.Bots) - len(named); {
	case len(o.Bots) > seats:
		return nil, fmt.Errorf("%s has %d seats, but bots has %d entries", info.Name, seats, len(o.Bots))
	case o.Alone && learners > 1:
		return nil, errors.New("bots has None more than once, but you play one seat here: for more, use ParallelEnv")
	case o.Alone && len(named) < seats:
		return slices.Insert(fill(named, seats-1, info.CompanyBot()), max(slices.Index(o.Bots, ""), 0), ""), nil
	case learners == 0 && len(named) > 0:
		return nil, errors.New("bots fill every seat: put None for each seat that you play")
	}
	return fill(o.Bots, seats, ""), nil
}

func (l *lineUp) seat(bots []string) {
	learner := episode.Seat{Policy: game.Policy{Kind: game.External, Label: learnerName}}
	if l.planner != nil {
		learner.Kind = game.Prompted
	}
	for index, bot := range bots {
		seat, place := episode.Bot(bot), noLearner
		if bot == "" {
			seat, place, l.learners = learner, len(l.learners), append(l.learners, index)
		}
		l.seats, l.names, l.learnerIn = append(l.seats, seat), append(l.names, seat.Label), append(l.learnerIn, place)
	}
}

func (o *Options) config(g game.Game) (game.Config, error) {
	if _, given := o.Settings["seed"]; given {
		return nil, errors.New("the seed is not a setting here: pass it to reset")
	}
	config, err := settings.ForVariant(g, o.Variant)
	if err == nil && len(o.Settings) > 0 {
		err = settings.ApplyAll(config, game.AppendJSON(nil, o.Settings))
	}
	if err != nil {
		return nil, err
	}
	return config, settings.Validate(config)
}
