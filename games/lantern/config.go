package lantern

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"cogarena/game"
	"cogarena/games/lantern/sim"
)

const (
	firstAttempt  = 8500 * time.Millisecond
	secondAttempt = 3500 * time.Millisecond
	temperature   = 0.4
)

// Config is a match's configuration.
type Config struct {
	Public

	game.SeatTokens `items:"6..6"`

	Slots []Slot `json:"slots,omitempty" items:"6..6" hosted:"true" help:"Each seat's team, as a check: even seats are moth and odd seats owl."`

	game.ModelSettings `range:"200..128000"`
	game.PromptSettings

	EpisodeTimeout  float64  `json:"episodeTimeoutSeconds" range:"60..3600" hosted:"true" help:"Accepted for the platform's sake; it has no effect."`
	PlatformConnect *float64 `json:"player_connect_timeout_seconds,omitempty" range:"0..3600" hosted:"true" help:"The platform's name for playerConnectTimeoutSeconds, over which it wins."`
}

// Public is the part of a configuration that a replay records.
type Public struct {
	NumAgents       int     `json:"num_agents" range:"6..6" hosted:"true" help:"The number of seats."`
	Seed            int64   `json:"seed" range:"0.." help:"Scatters sounds, and steers the moth and rival bots."`
	PrepTicks       int     `json:"prepTicks" range:"120..2880" help:"Length of each build act, at 24 ticks a second."`
	HuntTicks       int     `json:"huntTicks" range:"240..7200" help:"Length of each hunt, in ticks."`
	TurnTicks       int     `json:"turnTicks" range:"24..600" help:"Ticks from one order to the next. It must divide both acts."`
	Halves          int     `json:"halves" range:"2..2" hosted:"true" help:"The number of halves."`
	TurnBudget      float64 `json:"turnBudgetSeconds" range:"1..60" hosted:"true" help:"Time for a decision and its retry together."`
	WallClockBudget float64 `json:"wallClockBudgetSeconds" range:"30..700" hosted:"true" help:"Time from start-up after which play is cut short."`
	ConnectTimeout  float64 `json:"playerConnectTimeoutSeconds" range:"5..300" hosted:"true" help:"How long to wait for players before starting without them."`
	LanternRange    int     `json:"lanternRangePx" range:"60..1200" help:"How far a lantern shines, in pixels."`
	ConeBrads       int     `json:"lanternConeBrads" range:"2..128" help:"How far a beam spreads to each side, in 256ths of a turn."`
	Bubble          int     `json:"visionBubblePx" range:"0..400" help:"Radius of the glow all round a seeker, in pixels."`
	CrateCount      int     `json:"crateCount" range:"1..10" help:"The number of crates."`
	LockTicks       int     `json:"lockTicks" range:"1..240" help:"Ticks that it takes to lock a crate."`
	PryTicks        int     `json:"pryTicks" range:"1..480" help:"Ticks that it takes to break a locked crate."`
	LockOnTicks     int     `json:"lockOnTicks" range:"1..240" help:"Ticks of unbroken light that find a hider."`
	MaxLocks        int     `json:"maxLocksPerHider" range:"0..10" help:"How many crates each hider may lock."`
	MapPath         string  `json:"mapPath" oneof:"vault" help:"The map."`
	ShowLabels      bool    `json:"showPlayerLabels" hosted:"true" help:"Recorded for viewers: whether to name the players."`
	GameOverTicks   int     `json:"gameOverTicks" range:"0..600" hosted:"true" help:"Recorded for viewers: how long to show the final score."`
	ShutdownGrace   float64 `json:"shutdownGraceSeconds" range:"0..600" hosted:"true" help:"How long a server keeps answering after the match."`

	game.SeatNames `items:"6..6"`
}

// Slot states a seat's team.
type Slot struct {
	Team string `json:"team,omitempty" help:"moth or owl."`
}

func defaultConfig() *Config {
	return &Config{
		Public: Public{
			NumAgents: sim.Seats, PrepTicks: 720, HuntTicks: 1800, TurnTicks: 120, Halves: sim.Halves,
			TurnBudget: 13, WallClockBudget: 660, ConnectTimeout: 90,
			LanternRange: 420, ConeBrads: 18, Bubble: 60,
			CrateCount: sim.MaxCrates, LockTicks: 24, PryTicks: 72, LockOnTicks: 12, MaxLocks: 3,
			MapPath: sim.MapName, ShowLabels: true, GameOverTicks: 96, ShutdownGrace: 20,
		},
		ModelSettings:  game.ModelSettings{Model: "claude-sonnet-5", MaxOutputTokens: 900},
		PromptSettings: game.DefaultPrompts,
		EpisodeTimeout: 1200,
	}
}

// Check enforces the rules that involve more than one key.
func (c *Config) Check() error {
	if c.PrepTicks%c.TurnTicks != 0 || c.HuntTicks%c.TurnTicks != 0 {
		up := func(ticks int) int { return (ticks + c.TurnTicks - 1) / c.TurnTicks * c.TurnTicks }
		return fmt.Errorf("turnTicks is %d, but must divide both prepTicks (%d) and huntTicks (%d): "+
			"change it, or make them %d and %d",
			c.TurnTicks, c.PrepTicks, c.HuntTicks, up(c.PrepTicks), up(c.HuntTicks))
	}
	for seat, slot := range c.Slots {
		if team := strings.ToLower(sim.Teams[seat%2]); slot.Team != "" && !strings.EqualFold(slot.Team, team) {
			return fmt.Errorf("slots[%d].team is %q, but must be %q: even seats are moth and odd seats owl",
				seat, game.Cut(slot.Team, maxSay), team)
		}
	}
	return nil
}

// Terms extracts what a host needs to know.
func (c *Config) Terms() game.Terms {
	rules := c.Rules()
	terms := game.NewTerms(c.Seed, c.names(), c.SeatTokens, c.ModelSettings)
	terms.Ticks, terms.MaxScore, terms.Temperature = rules.Ticks(), 1, new(temperature)
	// A seat is asked throughout the half in which it hides, and during the other half's hunt.
	terms.Turns = (c.PrepTicks + sim.Halves*c.HuntTicks) / c.TurnTicks
	terms.Timing = game.Timing{
		Attempts: []time.Duration{firstAttempt, secondAttempt},
		Turn:     game.Seconds(c.TurnBudget),
		Budget:   game.Seconds(c.WallClockBudget),
		Guard:    2 * game.Seconds(c.TurnBudget),
		Lobby:    game.Seconds(c.lobbySeconds()),
		Linger:   game.Seconds(c.ShutdownGrace),
	}
	return terms
}

// lobbySeconds is the wait for players, which has two keys.
func (c *Config) lobbySeconds() float64 { return *cmp.Or(c.PlatformConnect, &c.ConnectTimeout) }

// SetSeedAndNames sets the seed and the players' names.
func (c *Config) SetSeedAndNames(seed int64, names []string) {
	c.Seed, c.Players = seed, game.Players(names)
}

// Rules picks out the settings that the simulation depends on.
func (p *Public) Rules() sim.Rules {
	return sim.Rules{
		PrepTicks: p.PrepTicks, HuntTicks: p.HuntTicks, TurnTicks: p.TurnTicks,
		LanternRange: p.LanternRange, ConeBrads: p.ConeBrads, Bubble: p.Bubble,
		CrateCount: p.CrateCount, MaxLocks: p.MaxLocks,
		LockTicks: p.LockTicks, PryTicks: p.PryTicks, LockOnTicks: p.LockOnTicks,
	}
}

func (p *Public) names() []string {
	return p.NamesOr([]string{"P1", "P2", "P3", "P4", "P5", "P6"}, nil)
}

// published returns a copy of what a replay records, with every seat named.
func (c *Config) published() Public {
	public := c.Public
	public.Players, public.ConnectTimeout = game.Players(c.names()), c.lobbySeconds()
	return public
}
