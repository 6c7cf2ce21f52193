package game

import "time"

// Config is a pointer to a game's own settings struct. Its tags (see package
// settings) are the one source of its schema, help and range checks. Every game
// has the keys "seed" (an int64), "tokens", "players", "num_agents" and
// "player_connect_timeout_seconds", by which the platform knows how long the lobby lasts.
type Config interface {
	// Check enforces the rules that involve more than one key. Its error names
	// the keys, their values and the likely fix.
	Check() error
	// Terms extracts what a host needs to know.
	Terms() Terms
	// SetSeedAndNames sets the seed and the players' public names, one a seat.
	SetSeedAndNames(seed int64, names []string)
}

// Terms are the parts of a configuration that a host acts on.
type Terms struct {
	Seed   int64
	Tokens []string // by seat; a seat without one cannot be joined
	Names  []string // by seat, always complete

	Ticks int // the most ticks that play can last
	Turns int // the most times that a model is asked for one seat, retries aside
	// Scores lie between these two.
	MinScore, MaxScore float64

	Model       string // for the Anthropic route of a hosted episode
	MaxTokens   int
	Temperature *float64 // nil leaves it to the provider

	Timing Timing
}

// Seats is the number of seats, which may depend on the variant.
func (t Terms) Seats() int { return len(t.Names) }

// Timing holds the wall-clock rules of hosted play. The workbench keeps only
// the number of attempts and PlanDelay.
type Timing struct {
	// Attempts limits each try at one decision: the first, then the retries.
	Attempts []time.Duration
	// Turn limits a decision's attempts together.
	Turn time.Duration
	// Spacing is the least time from one turn's model calls to the next's. The
	// host waits it out before an order, and lets a plan request lapse.
	Spacing time.Duration
	// CallsPerMinute is shared by all seats; an attempt beyond it fails with
	// CauseRateBudget. Zero sets no limit.
	CallsPerMinute int
	// PlanDelay is how many ticks a plan takes to land when no clock is running.
	PlanDelay int

	// Budget is the time from start-up after which play stops as EndDeadline.
	Budget time.Duration
	// Guard stops model calls for good once a turn opens with less than this
	// much of Budget left. Zero means that the game has no guard.
	Guard time.Duration
	// Lobby is how long after start-up play begins even with seats missing.
	Lobby time.Duration
	// Linger is how long the server keeps answering after its artifacts are written.
	Linger time.Duration
}

// Seconds converts a configured time, to the nearest millisecond.
func Seconds(s float64) time.Duration {
	return time.Duration(s * float64(time.Second)).Round(time.Millisecond)
}
