// Package analysis reviews an episode as a chess engine reviews a game: it says where a side lost its points, and what
// would have been better. docs/review.md has the method.
//
// The value of a position is the score that a side can expect if the game's champion takes over its seats from there.
// The package needs only a game and a replay, reads no clock, and gives the same answer every time.
package analysis

import (
	"context"
	"encoding/json"
	"fmt"

	"cogarena/game"
)

// Options say whose play to look at, and in what company.
type Options struct {
	// Seat is any seat of the side.
	Seat int
	// Policies says who played each seat, for a caller that knows better than the replay. It may be nil.
	Policies []game.Policy
	// Part, if not empty, is the only one of Info.Parts to look at. Values are then that part's score.
	Part string

	// company lists the seats that their own bots play in roll-outs, even if they are of the side.
	company []int
	// onlookers are further bots that are shown the side's requests for orders.
	onlookers []string
}

// Review is what one side lost in one episode, and how.
type Review struct {
	Game string `json:"game"`
	// Seat is the seat that was asked for. Side names its side, and Seats lists it.
	Seat  int    `json:"seat"`
	Side  string `json:"side"`
	Seats []int  `json:"seats"`
	Part  string `json:"part,omitempty"`
	// Champion is the bot by whose play positions are valued, and Others says who played the other seats for it.
	Champion string  `json:"champion"`
	Others   []Other `json:"others"`
	// Advised lists the side's seats that gave plans. The fallback bot plays them, under the game's advised plan.
	Advised []int `json:"advised,omitempty"`

	Score    float64          `json:"score"`
	MinScore float64          `json:"min_score"`
	MaxScore float64          `json:"max_score"`
	Terms    []game.ScoreTerm `json:"score_parts"`

	// Verdict is the main cause of the loss, and Summary says it in a sentence or two.
	Verdict Verdict `json:"verdict"`
	Summary string  `json:"summary"`
	Lost    Lost    `json:"lost"`
	// Curve has the value as each turn opens, and then the real score.
	Curve []Value `json:"curve"`
	// Mistakes, Leaks and BadLuck all come worst first.
	Mistakes []Mistake `json:"mistakes"`
	Leaks    []Leak    `json:"leaks"`
	BadLuck  []Setback `json:"bad_luck"`

	// Turns has each turn of each of the side's seats. Their losses add up to Lost.Mistakes and Lost.Leak.
	Turns []Turn `json:"-"`
	// Outline is the map, if the game can draw one.
	Outline *game.Outline `json:"-"`
	// Effort is how many turns of roll-outs were played.
	Effort int `json:"rollout_turns"`
}

// Other is a seat of another side, and the bot that plays it in roll-outs.
type Other struct {
	Seat  int    `json:"seat"`
	Alias string `json:"alias"`
	Bot   string `json:"bot"`
	// StandIn is true unless that bot really played the seat.
	StandIn bool `json:"stand_in"`
}

// Verdict is the main cause of an episode's loss.
type Verdict string

// The verdicts.
const (
	Clean    Verdict = "clean" // next to nothing was lost
	Blunder  Verdict = "blunder"
	SlowLeak Verdict = "slow_leak"
	BadLuck  Verdict = "bad_luck"
	CutShort Verdict = "cut_short"
)

// Lost splits the fall from the curve's first value to its last. A negative entry is a gain.
type Lost struct {
	Total float64 `json:"total"`
	// Mistakes is the sum of the review's mistakes.
	Mistakes float64 `json:"mistakes"`
	// Leak went in turns that the champion would have played otherwise, none of which stands out from the noise.
	Leak float64 `json:"leak"`
	// Luck is what the champion's orders would not have saved: chance, and other sides' play.
	Luck float64 `json:"luck"`
	// Unplayed is what it cost that the episode was cut short.
	Unplayed float64 `json:"unplayed"`
}

// Value is a point of the curve.
type Value struct {
	Turn  int     `json:"turn"`
	Tick  int     `json:"tick"`
	Value float64 `json:"value"`
}

// Turn is one seat's turn, with the points laid on it. One turn's loss is mostly noise; sums of many are not.
type Turn struct {
	game.Account
	Loss float64
}

// Mistake is an order that cost more than noise can explain.
type Mistake struct {
	Turn  int    `json:"turn"`
	Tick  int    `json:"tick"`
	Seat  int    `json:"seat"`
	Alias string `json:"alias"`
	// Loss is the seat's share of what the turn lost. Margin is the noise in the turn's loss, at about 95%.
	Loss   float64 `json:"loss"`
	Margin float64 `json:"margin"`
	// Together says that the better order gains little unless team-mates change theirs too.
	Together bool `json:"together"`

	Phase string      `json:"phase,omitempty"`
	Kind  string      `json:"kind,omitempty"`
	Place *game.Place `json:"place,omitempty"`

	// Knew sums up the seat's view. Played is its order in words, and Why what came of it.
	Knew   string `json:"knew"`
	Played string `json:"played"`
	Why    string `json:"why"`
	// Better is the champion's order from the same view, and Instead what would have come of that.
	Better  string `json:"better"`
	Instead string `json:"instead"`

	PlayedMove Move `json:"played_move"`
	BetterMove Move `json:"better_move"`
}

// Move is an order for programs to read and to draw.
type Move struct {
	// Order is as the game's protocol has it. A turn of many actions has none.
	Order  json.RawMessage `json:"order,omitempty"`
	Path   []game.Point    `json:"path,omitempty"`
	Target *game.Point     `json:"target,omitempty"`
}

// Leak is the sum of the small losses of one kind in one phase.
type Leak struct {
	Phase string `json:"phase,omitempty"`
	// Kind is empty for turns whose events show no mistake.
	Kind string  `json:"kind,omitempty"`
	Loss float64 `json:"loss"`
	// Turns counts the seats' turns in which it happened.
	Turns int `json:"turns"`
}

// Setback is a lasting drop that the champion's orders would not have avoided.
type Setback struct {
	Turn int     `json:"turn"`
	Tick int     `json:"tick"`
	Seat int     `json:"seat"`
	Loss float64 `json:"loss"`
	Why  string  `json:"why"`
}

// Episode reviews one side's play in a replay.
func Episode(ctx context.Context, g game.Game, replay game.Replay, options Options) (_ *Review, err error) {
	defer catchFault(&err)
	s, err := newStudy(g, replay, options)
	if err != nil {
		return nil, err
	}
	if err := s.search(ctx); err != nil {
		return nil, err
	}
	return s.review(), nil
}

// catchFault, when deferred, turns a panic into an error. Roll-outs reach positions that a game's author may not have.
func catchFault(err *error) {
	if fault := recover(); fault != nil {
		*err = fmt.Errorf("the game failed while it was being reviewed: %v", fault)
	}
}
