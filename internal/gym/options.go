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
	// Restart has an episode that ends give way to a new one within the same step.
	Restart bool `json:"restart"`
}

// lineUp is what a batch's episodes share.
type lineUp struct {
	game             env.Game
	spaces           env.Spaces
	observationBytes int
	seats            []episode.Seat
	names            []string // by seat
	learners         []int    // their seats
	learnerIn        []int    // by seat, the index among learners, or noLearner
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
	info, count := g.Info(), config.Terms().Seats()
	if len(o.Bots) > count {
		return nil, fmt.Errorf("%s has %d seats, but bots has %d entries", info.Name, count, len(o.Bots))
	}
	l := &lineUp{game: g, spaces: g.Spaces(config), learnerIn: slices.Repeat([]int{noLearner}, count)}
	l.observationBytes = l.spaces.ObservationBytes()
	for index := range count {
		seat := episode.Seat{Policy: game.Policy{Kind: game.External, Label: learnerName}}
		if len(o.Bots) > 0 && o.Bots[index%len(o.Bots)] != "" {
			seat = episode.Bot(o.Bots[index%len(o.Bots)])
		}
		if seat.Kind == game.External {
			l.learnerIn[index], l.learners = len(l.learners), append(l.learners, index)
		} else if !info.HasBot(seat.Bot) {
			return nil, game.Unknown(info.Name+" bot", seat.Bot, info.BotNames())
		}
		l.seats, l.names = append(l.seats, seat), append(l.names, seat.Label)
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
