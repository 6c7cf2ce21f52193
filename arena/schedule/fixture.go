package schedule

import (
	"math/rand/v2"
	"slices"

	"cogarena/arena/workbench"
	"cogarena/episode"
)

// Fixture is one planned episode.
type Fixture struct {
	Seed    int64
	Variant string
	Lineup  []int
	// Part is the one part of the episode that is played and scored, if it is not played whole.
	Part string
}

// RoundSize is the number of episodes on each seed.
func (s *Schedule) RoundSize() int {
	switch {
	case s.DrawsPlace:
		return s.Entrants
	case s.Kind == Compare:
		return len(s.Lineups)
	}
	return len(s.Lineups) * len(s.Variants)
}

// Size is the number of episodes.
func (s *Schedule) Size() int { return len(s.Seeds) * s.RoundSize() }

// The things that a seed picks, each by a stream of its own.
const (
	placeStream = iota + 1
	partStream
)

// pick lets an episode's seed choose among count things. PCG's output is fixed, so stored runs keep their choices.
func (s *Schedule) pick(index int, stream uint64, count int) int {
	var random rand.PCG
	random.Seed(uint64(s.Seeds[index/s.RoundSize()]), stream)
	return int(random.Uint64() % uint64(count))
}

func (s *Schedule) lineupIndex(index int) int {
	if s.DrawsPlace {
		return s.pick(index, placeStream, len(s.Lineups)/s.Entrants)*s.Entrants + index%s.Entrants
	}
	return index % len(s.Lineups)
}

// Lineup gives each seat of an episode its index into Policies.
func (s *Schedule) Lineup(index int) []int { return s.Lineups[s.lineupIndex(index)] }

// DrawsPart reports whether each seed picks the part of the game that is played.
func (s *Schedule) DrawsPart() bool { return s.DrawsPlace && s.Part == "" && len(s.Parts) > 0 }

// partIndex is -1 for an episode that is played whole.
func (s *Schedule) partIndex(index int) int {
	if s.DrawsPart() {
		return s.pick(index, partStream, len(s.Parts))
	}
	return slices.Index(s.Parts, s.Part)
}

// Case numbers an episode by its line-up and part, which between them decide how many calls it takes.
func (s *Schedule) Case(index int) int {
	return s.lineupIndex(index) + len(s.Lineups)*max(s.partIndex(index), 0)
}

// Fixture returns the episode of that index. A comparison can stop after any
// round, so it keeps them short by letting the seed pick one of the variants.
func (s *Schedule) Fixture(index int) Fixture {
	seed := s.Seeds[index/s.RoundSize()]
	variant := index % s.RoundSize() / len(s.Lineups)
	if s.Kind == Compare || s.DrawsPlace {
		variant = int(uint64(seed) % uint64(len(s.Variants)))
	}
	fixture := Fixture{Seed: seed, Variant: s.Variants[variant], Lineup: s.Lineup(index)}
	if part := s.partIndex(index); part >= 0 {
		fixture.Part = s.Parts[part]
	}
	return fixture
}

// Episode returns the episode of that index, ready to play.
func (s *Schedule) Episode(index int) workbench.Episode {
	fixture, e := s.Fixture(index), s.Setup
	e.Seed, e.Variant, e.Seats = fixture.Seed, fixture.Variant, make([]workbench.Policy, len(fixture.Lineup))
	for seat, policy := range fixture.Lineup {
		e.Seats[seat] = s.Policies[policy]
	}
	if s.Kind == Coach {
		e.Question = &s.Questions[index]
	}
	if s.Kind == Drill {
		s.asQuestion(&e, index)
	}
	if fixture.Part == "" {
		return e
	}
	// The part is A's or B's; in any other run it is that of the side that was named first, which moves a seat a time.
	e.Only = &episode.Part{Index: s.partIndex(index), Seat: s.lineupIndex(index)}
	if s.DrawsPlace {
		e.Only.Seat = slices.Index(fixture.Lineup, index%s.Entrants)
	}
	return e
}
