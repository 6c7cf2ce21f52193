package gym

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"

	"cogarena/game"
	"cogarena/game/env"
	"cogarena/game/settings"
	"cogarena/games/envs"
)

const (
	// MaxEpisodes limits a batch, whose memory is taken up front.
	MaxEpisodes = 8192
	// learnerName is what replays call a learner.
	learnerName = "python"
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
	// Restart has an episode that ends give way to a new one within the same step.
	Restart bool `json:"restart"`
}

// lineUp is what a batch's episodes share.
type lineUp struct {
	game             env.Game
	spaces           env.Spaces
	observationBytes int
	bots, names      []string // by seat
	learners         []int    // their seats
	learnerIn        []int    // by seat, the index among learners
}

func (o *Options) lineUp() (*lineUp, error) {
	g, err := envs.Find(o.Game)
	if err != nil {
		return nil, err
	}
	config, err := o.config(g)
	if err != nil {
		return nil, err
	}
	info := g.Info()
	if len(o.Bots) > info.Seats {
		return nil, fmt.Errorf("%s has %d seats, but bots has %d entries", info.Name, info.Seats, len(o.Bots))
	}
	l := &lineUp{game: g, spaces: g.Spaces(config), learnerIn: make([]int, info.Seats)}
	l.observationBytes = l.spaces.ObservationBytes()
	for seat := range info.Seats {
		bot := ""
		if len(o.Bots) > 0 {
			bot = o.Bots[seat%len(o.Bots)]
		}
		if bot == "" {
			l.learnerIn[seat], l.learners = len(l.learners), append(l.learners, seat)
		} else if !info.HasBot(bot) {
			return nil, game.Unknown(info.Name+" bot", bot, info.BotNames())
		}
		l.bots, l.names = append(l.bots, bot), append(l.names, cmp.Or(bot, learnerName))
	}
	if len(l.learners) == 0 {
		return nil, errors.New("bots fill every seat: put None for each seat that you play")
	}
	return l, nil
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
