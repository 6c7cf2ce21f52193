package cooking

import (
	"time"

	"cogarena/game"
	"cogarena/games/cooking/replay"
	"cogarena/games/cooking/sim"
)

const (
	// planDelay is the ticks that a plan takes in the workbench: five seconds at the hosted pace.
	planDelay = 25
)

// The versions of the player protocol.
const (
	ProtocolV1 = "v1"
	ProtocolV2 = "v2"
)

// Config is a match's configuration.
type Config struct {
	Public

	game.SeatTokens `items:"4..4"`
	game.SeatNames  `items:"4..4"`
	game.PromptSettings

	PlayerProtocol string `json:"player_protocol" oneof:"v1,v2" hosted:"true" help:"The version in which a player is greeted, unless its URL names one."`
}

// Public is the part of a configuration that a replay records.
type Public struct {
	Layout    string `json:"layout" oneof:"open-kitchen,cramped,forced,crowded,asymmetric,circuit,ring,figure-eight" help:"The kitchen."`
	NumAgents int    `json:"num_agents" range:"4..4" hosted:"true" help:"The number of seats."`
	Seed      int64  `json:"seed" range:"0..4294967295" help:"Deals the aliases, and decides who acts first on each tick."`
	sim.Rules
	PlanInterval int `json:"plan_interval_steps" range:"1..1000" help:"Ticks from one request for plans to the next."`
	Hosting
}

// Hosting holds the settings that no recorded tick depends on.
type Hosting struct {
	StepSeconds     float64 `json:"step_seconds" range:"0.01..1" hosted:"true" help:"The least time that a tick takes."`
	ActionTimeout   float64 `json:"policy_action_timeout_seconds" range:"0.01..5" hosted:"true" help:"How long a tick waits for a late action."`
	ConnectTimeout  float64 `json:"player_connect_timeout_seconds" range:"1..600" hosted:"true" help:"How long to wait for players before starting without them."`
	MinPlanInterval float64 `json:"min_plan_interval_seconds" range:"0..120" hosted:"true" help:"A request for plans is skipped if it comes sooner than this after the last."`
	PlanTimeout     float64 `json:"plan_timeout_seconds" range:"1..60" hosted:"true" help:"Time for a plan and its retry together."`
	CallsPerMinute  int     `json:"llm_max_requests_per_minute" range:"1..120" hosted:"true" help:"Model calls allowed in any minute, over all seats."`
	FallbackBot     string  `json:"fallback_scripted" oneof:"brigade,runner,passer,courier" hosted:"true" help:"The label of a seat that registers no known bot."`
	BudgetFraction  float64 `json:"play_budget_fraction" range:"0.05..1" hosted:"true" help:"The share of episode_timeout_seconds after which play is cut short."`
	EpisodeTimeout  float64 `json:"episode_timeout_seconds" range:"30..3600" hosted:"true" help:"The platform's limit on a whole episode."`
	ShutdownGrace   float64 `json:"shutdown_grace_seconds" range:"0..120" hosted:"true" help:"How long a server keeps answering after the episode."`
	Model           string  `json:"model" hosted:"true" help:"The model that a server asks on the Anthropic route."`
	MaxOutputTokens int     `json:"max_output_tokens" range:"64..128000" help:"The most tokens in a model's reply."`
}

func defaultConfig() *Config {
	return &Config{PlayerProtocol: ProtocolV1, PromptSettings: game.DefaultPrompts, Public: Public{
		Layout: sim.Kitchens[0].Name, NumAgents: sim.Seats, Seed: firstSeed,
		Rules: sim.DefaultRules, PlanInterval: 50,
		Hosting: Hosting{
			StepSeconds: 0.2, ActionTimeout: 0.3, ConnectTimeout: 120,
			MinPlanInterval: 10, PlanTimeout: 12, CallsPerMinute: 26,
			FallbackBot: Brigade, BudgetFraction: 0.6, EpisodeTimeout: 1200, ShutdownGrace: 20,
			Model: "claude-haiku-4-5-20251001", MaxOutputTokens: 900,
		},
	}}
}

// Check has nothing to enforce: any values within their ranges go together.
func (c *Config) Check() error { return nil }

// Terms extracts what a host needs to know.
func (c *Config) Terms() game.Terms {
	// Cooking spells the token limit's key in its own way, so it cannot embed the model's settings.
	model := game.ModelSettings{Model: c.Model, MaxOutputTokens: c.MaxOutputTokens}
	terms := game.NewTerms(c.Seed, c.names(), c.SeatTokens, model)
	terms.Ticks, terms.Turns, terms.MaxScore = c.MaxSteps, c.turns(0), float64(101*c.TicketsDue())/100
	planTime := game.Seconds(c.PlanTimeout)
	terms.Timing = game.Timing{
		Attempts:       []time.Duration{planTime, planTime},
		Turn:           planTime,
		Spacing:        game.Seconds(c.MinPlanInterval),
		CallsPerMinute: c.CallsPerMinute,
		PlanDelay:      planDelay,
		Budget:         game.Seconds(c.BudgetFraction * c.EpisodeTimeout),
		Lobby:          game.Seconds(c.ConnectTimeout),
		Linger:         game.Seconds(c.ShutdownGrace),
	}
	return terms
}

// SetSeedAndNames sets the seed and the players' names.
func (c *Config) SetSeedAndNames(seed int64, names []string) {
	c.Seed, c.Players = seed, game.Players(names)
}

func (c *Config) names() []string {
	defaults := []string{"seat-0", "seat-1", "seat-2", "seat-3"}
	return c.NamesOr(defaults, func(name string) string { return game.CutLine(name, replay.MaxName) })
}

func (p *Public) pacing() *replay.Pacing {
	return &replay.Pacing{
		Interval: p.PlanInterval, Delay: planDelay, MaxSteps: p.MaxSteps,
		StepSeconds: p.StepSeconds, Timeout: p.PlanTimeout, Spacing: p.MinPlanInterval,
	}
}

// turns is the number of steps at which plans are asked for, lead ticks sooner than usual, and at least 1.
func (p *Public) turns(lead int) int { return max(1, p.pacing().TurnAt(p.MaxSteps-1+lead)) }

// NewWorld sets up step 0.
func (p *Public) NewWorld() *sim.World { return setupOf(p).NewWorld() }
