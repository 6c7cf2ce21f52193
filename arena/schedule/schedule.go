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
	// Gap is the least difference in score that a comparison cares about.
	Gap    float64      `json:"gap,omitempty"`
	Prices spend.Prices `json:"prices,omitempty"`
	// Salt, if set, keeps the run from using replies that other runs paid for.
	Salt string `json:"salt,omitempty"`

	Title       string   `json:"title"`
	Competitive bool     `json:"competitive"`
	MaxScore    float64  `json:"max_score"`
	Measures    []string `json:"measures"`
}

// Fixture is one planned episode.
type Fixture struct {
	Seed    int64
	Variant string
	Lineup  []int
}

// RoundSize is the number of episodes on each seed.
func (p *Schedule) RoundSize() int {
	if p.Kind == Compare {
		return len(p.Lineups)
	}
	return len(p.Lineups) * len(p.Variants)
}

// Size is the number of episodes.
func (p *Schedule) Size() int { return len(p.Seeds) * p.RoundSize() }

// Fixture returns the episode of that index. A comparison can stop after any
// round, so it keeps them short by letting the seed pick one of the variants.
func (p *Schedule) Fixture(index int) Fixture {
	seed, place := p.Seeds[index/p.RoundSize()], index%p.RoundSize()
	variant := place / len(p.Lineups)
	if p.Kind == Compare {
		variant = int(uint64(seed) % uint64(len(p.Variants)))
	}
	return Fixture{seed, p.Variants[variant], p.Lineups[place%len(p.Lineups)]}
}

// Episode returns the episode of that index, ready to play.
func (p *Schedule) Episode(index int) workbench.Episode {
	fixture, e := p.Fixture(index), p.Setup
	e.Seed, e.Variant, e.Seats = fixture.Seed, fixture.Variant, make([]workbench.Policy, len(fixture.Lineup))
	for seat, policy := range fixture.Lineup {
		e.Seats[seat] = p.Policies[policy]
	}
	return e
}

// Key identifies an episode across runs, by what is played and not by what it is
// called. An episode that a round repeats has a new key each time, and so is a fresh sample.
func (p *Schedule) Key(index int) string {
	content := func(index int) string {
		e := p.Episode(index)
		for seat := range e.Seats {
			e.Seats[seat].Name = ""
		}
		text, _ := json.Marshal(e)
		return string(text)
	}
	own := content(index)
	hash := sha256.New()
	hash.Write([]byte(p.Salt + own))
	for earlier := index - index%len(p.Lineups); earlier < index; earlier++ {
		if content(earlier) == own {
			hash.Write([]byte("again"))
		}
	}
	return hex.EncodeToString(hash.Sum(nil)[:keyBytes])
}

const keyBytes = 16

// OnlyBots reports whether every policy is built in.
func (p *Schedule) OnlyBots() bool { return workbench.OnlyBots(p.Policies) }

// Models lists the models that the run may call, and whether it surely will: a program may or may not register a prompt.
func (p *Schedule) Models() (names []string, prompted bool) {
	for _, policy := range p.Policies {
		if policy.Model != "" && !slices.Contains(names, policy.Model) {
			names = append(names, policy.Model)
		}
		prompted = prompted || policy.IsPrompt()
	}
	return names, prompted
}
