package turns

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"time"

	"cogarena/game"
	"cogarena/game/settings"
)

// maxTicks keeps a match, and so the verifying of a replay, from running without end.
const maxTicks = 1_000_000

// config implements game.Config: the kit's keys beside the game's own.
type config struct {
	kit *kit
	// own is the game's *C.
	own any
	public
	hosting
}

// public holds the kit's keys that a replay records.
type public struct {
	Seed  int64 `json:"seed" range:"0.." help:"Decides everything that is left to chance."`
	Seats int   `json:"num_agents" help:"The number of seats."`
	game.SeatNames
}

// hosting holds the keys that do not change the game.
type hosting struct {
	game.SeatTokens
	game.ModelSettings `range:"64..128000"`

	Lobby   float64 `json:"player_connect_timeout_seconds" range:"0..3600" hosted:"true" help:"How long to wait for players."`
	Attempt float64 `json:"attempt_seconds" range:"0.1..300" hosted:"true" help:"Time for one attempt at an order."`
	Budget  float64 `json:"play_seconds" range:"1..3600" hosted:"true" help:"Time from start-up until play is cut short."`
	Linger  float64 `json:"linger_seconds" range:"0..600" hosted:"true" help:"How long a server stays up after the match."`
	Rate    int     `json:"calls_per_minute" range:"0..6000" hosted:"true" help:"Paces the turns; 0 does not."`

	game.PromptSettings
}

// defaultHosting plays within 60% of the platform's 20 minutes, and at its rate of calls.
var defaultHosting = hosting{
	ModelSettings: game.ModelSettings{Model: "claude-haiku-4-5-20251001", MaxOutputTokens: 900},
	Lobby:         90, Attempt: 20, Budget: 720, Linger: 20, Rate: 30, PromptSettings: game.DefaultPrompts,
}

func (k *kit) NewConfig() game.Config {
	return &config{k, k.newSettings(), public{Seats: k.info.Seats}, defaultHosting}
}

// Describe implements settings.Describer, and gives the keys that count seats this game's bounds.
func (c *config) Describe() []settings.Setting {
	all := slices.Concat(settings.Describe(c.own), settings.Describe(&c.public), settings.Describe(&c.hosting))
	seats := settings.Bounds{Low: float64(c.kit.minSeats), High: float64(c.kit.maxSeats)}
	for i := range all {
		switch setting := &all[i]; setting.Key {
		case "num_agents":
			setting.Range, setting.Hosted = seats, seats.Low == seats.High
		case "players", "tokens":
			setting.Items = seats
		}
	}
	return all
}

// MarshalJSON writes what a replay records, which leaves out the tokens.
func (c *config) MarshalJSON() ([]byte, error) {
	return joinObjects(encode(&c.published().public), encode(c.own)), nil
}

func (c *config) SetSeedAndNames(seed int64, names []string) {
	c.Seed, c.Players = seed, game.Players(names)
}

func (c *config) names() []string {
	names := make([]string, c.Seats)
	for seat := range names {
		names[seat] = fmt.Sprint("P", seat+1)
	}
	return c.NamesOr(names, func(name string) string { return clean(name, textRunes) })
}

// Check also sets up the opening position, so that Start cannot fail later.
func (c *config) Check() error {
	if teams := len(c.kit.info.Teams); teams > 0 && c.Seats%teams != 0 {
		return fmt.Errorf("num_agents is %d, but must be a multiple of the %d teams", c.Seats, teams)
	}
	var err error
	fault := attempt(func() {
		err = c.kit.validate(c.own, c.Seats)
		if err == nil {
			err = c.limits().check()
		}
		if err == nil {
			c.start()
		}
	})
	return cmp.Or(fault, err)
}

// limits returns the game's limits with their defaults.
func (c *config) limits() Limits {
	limits := c.kit.limits(c.own, c.Seats)
	limits.Orders, limits.Ticks = cmp.Or(limits.Orders, limits.Turns), cmp.Or(limits.Ticks, 1)
	return limits
}

func (l Limits) check() error {
	switch {
	case l.Turns < 1 || l.Ticks < 1 || l.Turns > maxTicks/l.Ticks:
		return fmt.Errorf("Limits gives %d turns of %d ticks: make that 1 to %d ticks in all",
			l.Turns, l.Ticks, maxTicks)
	case l.Orders < 1 || l.Orders > l.Turns:
		return fmt.Errorf("Limits gives a seat %d orders in %d turns: make Orders 1 to Turns", l.Orders, l.Turns)
	case !(l.MinScore < l.MaxScore) || math.IsInf(l.MaxScore-l.MinScore, 0):
		return fmt.Errorf("Limits gives scores from %v to %v: set MaxScore above MinScore", l.MinScore, l.MaxScore)
	}
	return nil
}

func (c *config) Terms() game.Terms {
	// A host may ask before Check, which is where a fault in Limits is reported.
	limits := Limits{Turns: 1, Orders: 1}
	_ = attempt(func() { limits = c.limits() })
	each := game.Seconds(c.Attempt)
	timing := game.Timing{
		Attempts: []time.Duration{each, each}, Turn: 2 * each,
		Budget: game.Seconds(c.Budget), Guard: min(3*each, game.Seconds(c.Budget/2)),
		Lobby: game.Seconds(c.Lobby), Linger: game.Seconds(c.Linger),
	}
	if c.Rate > 0 && limits.Turns > 0 {
		// A seat acts in only Orders of the Turns, so turns may come that much faster than its calls.
		timing.Spacing = game.Seconds(60 / float64(c.Rate) * float64(limits.Orders) / float64(limits.Turns))
	}
	terms := game.NewTerms(c.Seed, c.names(), c.SeatTokens, c.ModelSettings)
	terms.Ticks, terms.Turns, terms.Timing = limits.Turns*limits.Ticks, limits.Orders, timing
	terms.MinScore, terms.MaxScore = limits.MinScore, limits.MaxScore
	return terms
}

// published returns a copy that shares nothing, and has no tokens.
func (c *config) published() *config {
	copied := *c
	copied.own = detached(reflect.ValueOf(c.own), false).Interface()
	copied.Players, copied.Tokens = game.Players(c.names()), nil
	return &copied
}

// checkSettings checks the tags of the game's own settings.
func (k *kit) checkSettings() error {
	own, err := describeTagged(reflect.TypeOf(k.newSettings()).Elem(), "Settings")
	if err != nil {
		return err
	}
	var problems []error
	for _, setting := range own {
		isNumber := setting.Value.CanInt() || setting.Value.CanFloat()
		switch kind := setting.Value.Kind(); {
		case !isNumber && kind != reflect.String && kind != reflect.Bool:
			problems = append(problems, fmt.Errorf("the setting %s is a %v: use an int, float64, string or bool",
				setting.Key, setting.Value.Type()))
		case isNumber && math.IsInf(setting.Range.High-setting.Range.Low, 0):
			problems = append(problems, fmt.Errorf(`the setting %s needs both bounds, as in range:"1..10"`,
				setting.Key))
		case setting.Optional:
			problems = append(problems, fmt.Errorf("a replay records the setting %s: do not omit it", setting.Key))
		}
	}
	clash := checkDistinct("settings (the kit has its own) have the key", keysOf(settings.Describe(k.NewConfig())))
	return errors.Join(append(problems, clash)...)
}
