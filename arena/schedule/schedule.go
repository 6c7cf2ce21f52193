// Package schedule says which episodes a run plays.
//
// A run is a list of rounds, one for each seed. A round plays every line-up on
// that seed, and is the unit of all statistics, so that sides, seats and the luck of the seed cancel.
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
	// Gap is the least difference in score that a comparison cares about.
	Gap    float64      `json:"gap,omitempty"`
	Prices spend.Prices `json:"prices,omitempty"`
	// Salt, if set, gives the run a reply cache of its own.
	Salt string `json:"salt,omitempty"`
	// Fresh asks the models again, and its replies replace those that other runs cached.
	Fresh bool `json:"fresh,omitempty"`
	// SeedsOf is the run whose seeds this one begins with. Trusted holds the UIDs of that run and of those that it
	// trusted, whose replies are reused even from a model at a private address.
	SeedsOf int      `json:"seeds_of,omitempty"`
	Trusted []string `json:"trusted,omitempty"`

	Title       string  `json:"title"`
	Competitive bool    `json:"competitive"`
	MinScore    float64 `json:"min_score,omitempty"`
	MaxScore    float64 `json:"max_score"`
	// MaxTurns is the most turns that one seat is asked in an episode.
	MaxTurns int      `json:"max_turns,omitempty"`
	Measures []string `json:"measures"`
}

// Fixture is one planned episode.
type Fixture struct {
	Seed    int64
	Variant string
	Lineup  []int
}

// RoundSize is the number of episodes on each seed.
func (s *Schedule) RoundSize() int {
	if s.Kind == Compare {
		return len(s.Lineups)
	}
	return len(s.Lineups) * len(s.Variants)
}

// Range is the widest that two scores can differ.
func (s *Schedule) Range() float64 { return s.MaxScore - s.MinScore }

// Lineup gives each seat of an episode its index into Policies.
func (s *Schedule) Lineup(index int) []int { return s.Lineups[index%len(s.Lineups)] }

// Size is the number of episodes.
func (s *Schedule) Size() int { return len(s.Seeds) * s.RoundSize() }

// Fixture returns the episode of that index. A comparison can stop after any
// round, so it keeps them short by letting the seed pick one of the variants.
func (s *Schedule) Fixture(index int) Fixture {
	seed, place := s.Seeds[index/s.RoundSize()], index%s.RoundSize()
	variant := place / len(s.Lineups)
	if s.Kind == Compare {
		variant = int(uint64(seed) % uint64(len(s.Variants)))
	}
	return Fixture{seed, s.Variants[variant], s.Lineup(index)}
}

// Episode returns the episode of that index, ready to play.
func (s *Schedule) Episode(index int) workbench.Episode {
	fixture, e := s.Fixture(index), s.Setup
	e.Seed, e.Variant, e.Seats = fixture.Seed, fixture.Variant, make([]workbench.Policy, len(fixture.Lineup))
	for seat, policy := range fixture.Lineup {
		e.Seats[seat] = s.Policies[policy]
	}
	return e
}

// Key identifies an episode across runs, by what is played and not by what it is
// called. An episode that a round repeats has a new key each time, and so is a fresh sample.
func (s *Schedule) Key(index int) string {
	content := func(index int) string {
		e := s.Episode(index)
		for seat := range e.Seats {
			e.Seats[seat].Name = ""
		}
		text, _ := json.Marshal(e)
		return string(text)
	}
	own := content(index)
	hash := sha256.New()
	hash.Write([]byte(s.Salt + own))
	for earlier := index - index%len(s.Lineups); earlier < index; earlier++ {
		if content(earlier) == own {
			hash.Write([]byte("again"))
		}
	}
	return hex.EncodeToString(hash.Sum(nil)[:keyBytes])
}

const keyBytes = 16

// OnlyBots reports whether every policy is built in.
func (s *Schedule) OnlyBots() bool { return workbench.OnlyBots(s.Policies) }

// HasPerson reports whether a seat is played from the browser.
func (s *Schedule) HasPerson() bool {
	return slices.ContainsFunc(s.Policies, func(policy workbench.Policy) bool { return policy.Human })
}

// Models lists the models that the run may call, and whether it surely will: a program need not register a prompt.
func (s *Schedule) Models() (names []string, prompted bool) {
	for _, policy := range s.Policies {
		if policy.Model != "" && !slices.Contains(names, policy.Model) {
			names = append(names, policy.Model)
		}
		prompted = prompted || policy.IsPrompt()
	}
	return names, prompted
}
