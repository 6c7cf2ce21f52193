package tandem

import (
	"encoding/json"
	"fmt"
	"time"

	"cogarena/game"
	"cogarena/games/tandem/replay"
	"cogarena/games/tandem/sim"
	"cogarena/games/tandem/view"
)

const (
	linger = 20 * time.Second
	// maxName keeps a replay's header, which holds five names, within its 64 KiB.
	maxName = 1000

	usualTurnTicks, usualForce, usualGrip = 48, 600_000, 850_000
)

// Config is a match's configuration.
type Config struct {
	Scalars
	Seating

	PlatformLobby *float64 `json:"player_connect_timeout_seconds,omitempty" range:"1..3600" hosted:"true" help:"The platform's name for the wait for players, in seconds. It wins over lobbyJoinTimeoutTicks."`

	game.PromptSettings

	// wait is set in a replay's config, so that repeating the replay's orders gives its score.
	wait replay.Wait
}

// Scalars are the settings with which a replay's header begins, in its order.
type Scalars struct {
	Seed              int64 `json:"seed" help:"Lays out the warehouse."`
	Speed             int   `json:"speed" hosted:"true" help:"Accepted for the platform's sake; it has no effect."`
	NumAgents         int   `json:"num_agents" range:"2..2" hosted:"true" help:"The number of seats."`
	MinPlayers        int   `json:"minPlayers" range:"1..2" hosted:"true" help:"Players that start the countdown. Both seats always count as present, so it has no effect."`
	StartWaitTicks    int   `json:"startWaitTicks" range:"0..14400" help:"The countdown before the carry, in ticks. The score's clock includes it."`
	LobbyTimeoutTicks int   `json:"lobbyJoinTimeoutTicks" range:"0..86400" hosted:"true" help:"How long to wait for players, in 24ths of a second; 0 waits as long as the budget allows."`
	GameOverTicks     int   `json:"gameOverTicks" range:"0..14400" help:"Ticks for which the final position is shown."`
	MaxTicks          int   `json:"maxTicks" range:"1..86400" help:"Time allowed for the carry, at 24 ticks a second."`
	MaxGames          int   `json:"maxGames" range:"1.." hosted:"true" help:"Accepted for the platform's sake; it has no effect."`
	TurnTicks         int   `json:"turnTicks" range:"1..86400" help:"Ticks from one order to the next."`
	TurnBudgetMS      int   `json:"turnBudgetMs" range:"2..600000" hosted:"true" help:"Time for a decision and its retry together."`
	AttemptMS         int   `json:"attempt1Ms" range:"1..600000" hosted:"true" help:"Time for the first attempt at a decision."`
	RetryMS           int   `json:"retryMs" range:"1..600000" hosted:"true" help:"Time for the second attempt."`
	SpacingMS         int   `json:"minBatchSpacingMs" range:"0..600000" hosted:"true" help:"The least time from one turn's model calls to the next's."`
	WallClockBudget   int   `json:"wallClockBudgetSeconds" range:"1..720" hosted:"true" help:"Time from start-up after which play is cut short."`
	RegripTicks       int   `json:"regripTicks" range:"0..86400" help:"Ticks for which a dropped couch lies on the floor."`
	FastMode          bool  `json:"fastMode" hosted:"true" help:"Whether a tick ends as soon as every player is ready, and not after 1/24 s."`
	ShowLabels        bool  `json:"showPlayerLabels" hosted:"true" help:"Accepted for the platform's sake; it has no effect."`
	ClosedRoster      bool  `json:"closedRoster" hosted:"true" help:"Has no effect: a seat always needs its token."`

	game.ModelSettings `range:"1..128000"`

	MaxForce  int64 `json:"maxSeatForceMilliNewtons" range:"1..100000000" help:"A carrier's strength."`
	GripLimit int64 `json:"gripLimitMilliNewtons" range:"1..2000000000" help:"The strain above which an unbraced grip slips."`
	DamageCap int64 `json:"damageCap" range:"1..2000000000" help:"The damage at which the couch is wrecked."`
}

// Seating lists the seats, as a replay's header does at its end.
type Seating struct {
	Slots   []Slot  `json:"slots,omitempty" items:"0..2" hosted:"true" help:"Each seat's alias. It is recorded and has no effect."`
	Players Players `json:"players,omitempty" items:"2..2" hosted:"true" help:"Each seat's public name."`

	game.SeatTokens `items:"2..2"`
}

// Slot is an entry of "slots".
type Slot struct {
	Alias string `json:"alias,omitempty" help:"Cobalt or Rust."`
}

// Players is the "players" setting, in which Tandem also takes a bare name for an entry.
type Players []game.Player

// UnmarshalJSON reads a list of objects or strings.
func (p *Players) UnmarshalJSON(list []byte) error {
	var entries []json.RawMessage
	if err := json.Unmarshal(list, &entries); err != nil {
		return err
	}
	*p = make(Players, len(entries))
	for seat, entry := range entries {
		var into any = &(*p)[seat]
		if entry[0] == '"' {
			into = &(*p)[seat].Name
		}
		if err := json.Unmarshal(entry, into); err != nil {
			return err
		}
	}
	return nil
}

func defaultConfig() *Config {
	return &Config{
		Scalars: Scalars{
			Speed: 1, NumAgents: sim.Seats, MinPlayers: sim.Seats, MaxGames: 1, FastMode: true,
			StartWaitTicks: 24, LobbyTimeoutTicks: 2400, GameOverTicks: 48,
			MaxTicks: 2400, TurnTicks: usualTurnTicks, RegripTicks: 48,
			TurnBudgetMS: 7000, AttemptMS: 4500, RetryMS: 2000, SpacingMS: 4500, WallClockBudget: 660,
			ModelSettings: game.ModelSettings{Model: "claude-haiku-4-5-20251001", MaxOutputTokens: 900},
			MaxForce:      usualForce, GripLimit: usualGrip, DamageCap: 1000,
		},
		PromptSettings: game.DefaultPrompts,
	}
}

// Check enforces the rules that involve more than one key.
func (c *Config) Check() error {
	if both := c.AttemptMS + c.RetryMS; c.TurnBudgetMS < both {
		return fmt.Errorf(
			"turnBudgetMs is %d, but must cover attempt1Ms (%d) and retryMs (%d): make it at least %d",
			c.TurnBudgetMS, c.AttemptMS, c.RetryMS, both)
	}
	return nil
}

// Terms extracts what a host needs to know.
func (c *Config) Terms() game.Terms {
	milliseconds := func(n int) time.Duration { return time.Duration(n) * time.Millisecond }
	timing := game.Timing{
		Attempts: []time.Duration{milliseconds(c.AttemptMS), milliseconds(c.RetryMS)},
		Turn:     milliseconds(c.TurnBudgetMS),
		Spacing:  milliseconds(c.SpacingMS),
		Budget:   time.Duration(c.WallClockBudget) * time.Second,
		Guard:    2 * milliseconds(c.TurnBudgetMS+999).Truncate(time.Second),
		Lobby:    time.Duration(c.LobbyTimeoutTicks) * time.Second / sim.TicksPerSecond,
		Linger:   linger,
	}
	if c.PlatformLobby != nil {
		timing.Lobby = game.Seconds(*c.PlatformLobby)
	} else if timing.Lobby == 0 {
		timing.Lobby = timing.Budget
	}
	terms := game.NewTerms(c.Seed, c.names(), c.SeatTokens, c.ModelSettings)
	moving := max(1, c.MaxTicks-1)
	terms.Ticks, terms.Turns = max(1, c.StartWaitTicks)+moving+c.GameOverTicks, min(moving/c.TurnTicks+1, moving)
	terms.Ticks += c.wait.Ticks
	terms.MaxScore, terms.Timing = 1, timing
	return terms
}

// SetSeedAndNames sets the seed and the players' names.
func (c *Config) SetSeedAndNames(seed int64, names []string) {
	c.Seed, c.Players = seed, game.Players(names)
}

func (c *Config) rules() sim.Rules {
	return sim.Rules{
		MinPlayers: c.MinPlayers, StartWaitTicks: c.StartWaitTicks, LobbyTimeoutTicks: c.LobbyTimeoutTicks,
		GameOverTicks: c.GameOverTicks, MaxTicks: c.MaxTicks, TurnTicks: c.TurnTicks, RegripTicks: c.RegripTicks,
		MaxForce: c.MaxForce, GripLimit: c.GripLimit, DamageCap: c.DamageCap,
	}
}

func (c *Config) names() []string {
	cut := func(name string) string { return game.Cut(name, maxName) }
	return game.SeatNames{Players: c.Players}.NamesOr(view.Aliases[:], cut)
}

// published returns a copy that holds what a replay records: every seat named, and no tokens.
func (c *Config) published() *Config {
	public := defaultConfig()
	public.Scalars = c.Scalars
	public.Model = game.Cut(c.Model, maxName)
	public.Players = game.Players(c.names())
	for seat, alias := range view.Aliases {
		slot := Slot{alias}
		if seat < len(c.Slots) && c.Slots[seat].Alias != "" {
			slot.Alias = game.Cut(c.Slots[seat].Alias, maxName)
		}
		public.Slots = append(public.Slots, slot)
	}
	return public
}
