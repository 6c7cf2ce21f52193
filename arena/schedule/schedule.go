// Package schedule says which episodes a run plays.
//
// A run is a list of rounds, one for each seed. A round is the unit of all statistics. It plays every
// line-up on its seed, or in a comparison A and B from one place, so that the luck of the seed and the seat cancels.
package schedule

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"slices"

	"cogarena/arena/spend"
	"cogarena/arena/workbench"
)

// Kind is the command that made a schedule.
type Kind string

// The kinds.
const (
	Play       Kind = "play"
	Eval       Kind = "eval"
	Compare    Kind = "compare"
	Tournament Kind = "tournament"
	Drill      Kind = "drill"
)

// Schedule is everything needed to play a run, or to report on it in any later
// release. It is stored as JSON, so its keys are part of the store's format.
type Schedule struct {
	Kind Kind `json:"kind"`
	// Setup is what all the episodes share; its variant, seed and seats are unset.
	Setup workbench.Episode `json:"setup"`
	// SystemFile is where Setup.Rules came from.
	SystemFile string   `json:"system_file,omitempty"`
	Variants   []string `json:"variants"`
	Seeds      []int64  `json:"seeds"`
	// Policies holds the Entrants, and then those that only keep them company.
	Policies []workbench.Policy `json:"policies"`
	Entrants int                `json:"entrants"`
	// Lineups gives each seat an index into Policies.
	Lineups [][]int `json:"lineups"`
	Seating string  `json:"seating,omitempty"`
	// DrawsPlace has each seed of a comparison pick one place for A and B, and one of any Parts, in place of playing
	// them all. The test then learns as much from far fewer calls.
	DrawsPlace bool `json:"draws_place,omitempty"`
	// Parts are the game's, and Part, if set, the only one that is played and scored.
	Parts []string `json:"parts,omitempty"`
	Part  string   `json:"part,omitempty"`
	// ForkOf is set for a fork of a stored episode.
	ForkOf *Moment `json:"fork_of,omitempty"`
	// Drills is set for a drill.
	Drills *Drills `json:"drills,omitempty"`
	// ByWins stops a comparison once it is known which policy scores higher on more seeds.
	ByWins bool `json:"by_wins,omitempty"`
	// Gap is the least difference in score that a comparison cares about.
	Gap float64 `json:"gap,omitempty"`
	// GapFollowsScores lets Gap shrink to suit the scores that are seen. It is for a default taken from a loose range.
	GapFollowsScores bool         `json:"gap_follows_scores,omitempty"`
	Prices           spend.Prices `json:"prices,omitempty"`
	// Salt, if set, gives the run a reply cache of its own.
	Salt string `json:"salt,omitempty"`
	// Fresh asks the models again, and its replies replace those that other runs cached.
	Fresh bool `json:"fresh,omitempty"`
	// SeedsOf is the run whose seeds this one begins with. Trusted holds the UIDs of that run and of those that it
	// trusted, whose replies are reused even from a model at a private address.
	SeedsOf int      `json:"seeds_of,omitempty"`
	Trusted []string `json:"trusted,omitempty"`

	// Improvement is set for an Improve run, Step for one of its steps, and Questions for a Coach step.
	Improvement *Improvement         `json:"improvement,omitempty"`
	Step        *Step                `json:"step,omitempty"`
	Questions   []workbench.Question `json:"questions,omitempty"`

	Title       string  `json:"title"`
	Competitive bool    `json:"competitive"`
	MinScore    float64 `json:"min_score,omitempty"`
	MaxScore    float64 `json:"max_score"`
	// LooseRange is the game's; see game.Info.
	LooseRange bool `json:"loose_range,omitempty"`
	// MaxTurns is the most turns that one seat is asked in an episode.
	MaxTurns int      `json:"max_turns,omitempty"`
	Measures []string `json:"measures"`
}

// Moment is a tick of a stored episode.
type Moment struct {
	Episode string `json:"episode"`
	Tick    int    `json:"tick"`
}

// Range is the widest that two scores can differ.
func (s *Schedule) Range() float64 { return s.MaxScore - s.MinScore }

// Key identifies an episode across runs, by what is played and not by what it is
// called. An episode that a round repeats has a new key each time, and so is a fresh sample.
func (s *Schedule) Key(index int) string {
	content := func(index int) string {
		e := s.Episode(index)
		e.Flex = false
		for seat := range e.Seats {
			e.Seats[seat].Name = ""
		}
		text, _ := json.Marshal(e)
		return string(text)
	}
	own := content(index)
	hash := sha256.New()
	hash.Write([]byte(s.Salt + own))
	for earlier := index - index%min(len(s.Lineups), s.RoundSize()); earlier < index; earlier++ {
		if content(earlier) == own {
			hash.Write([]byte("again"))
		}
	}
	return hex.EncodeToString(hash.Sum(nil)[:keyBytes])
}

const keyBytes = 16

// OnlyBots reports whether every policy is built in.
func (s *Schedule) OnlyBots() bool { return workbench.OnlyBots(s.Policies) }

// SameConditions reports whether two comparisons put their entrants in the same game, places and company.
func (s *Schedule) SameConditions(other *Schedule) bool {
	conditions := func(s *Schedule) string {
		setup := s.Setup
		setup.Flex = false
		text, _ := json.Marshal([]any{setup, s.Variants, s.Lineups, s.Policies[s.Entrants:], s.DrawsPlace, s.Part})
		return string(text)
	}
	return conditions(s) == conditions(other)
}

// HasPerson reports whether a seat is played from the browser.
func (s *Schedule) HasPerson() bool {
	return slices.ContainsFunc(s.Policies, func(policy workbench.Policy) bool { return policy.Human })
}

// HasProgram reports whether a seat is played by an exec: policy.
func (s *Schedule) HasProgram() bool {
	return slices.ContainsFunc(s.Policies, func(policy workbench.Policy) bool { return policy.Command != "" })
}

// Models lists the models that the run may call, and whether it surely will: a program need not register a prompt.
func (s *Schedule) Models() (names []string, prompted bool) {
	for _, policy := range s.Policies {
		if policy.Model != "" && !slices.Contains(names, policy.Model) {
			names = append(names, policy.Model)
		}
		prompted = prompted || policy.IsPrompt()
	}
	if s.Improvement != nil && !slices.Contains(names, s.Improvement.Coach) {
		names = append(names, s.Improvement.Coach)
	}
	return names, prompted
}
