package schedule

import (
	"slices"

	"cogarena/arena/workbench"
	"cogarena/game"
)

// Drills is what a drill's schedule adds. Each of its rounds asks every policy one question, at one position.
type Drills struct {
	// Trust is the game's, for a generated suite.
	Trust game.Trust `json:"trust"`
	// From names the episode or run that Positions come from. A generated suite has neither, and each seed gives one.
	From      string     `json:"from,omitempty"`
	Positions []Position `json:"positions,omitempty"`
	// Mistakes says that a review picked the Positions.
	Mistakes bool `json:"mistakes,omitempty"`
	// Samples is how many rounds in a row ask at one position.
	Samples int `json:"samples"`
	// Replays holds those of the Positions, by the names of their episodes.
	Replays map[string]Source `json:"replays,omitempty"`
}

// Position is a seat's turn in an episode.
type Position struct {
	Episode  string `json:"episode"`
	Turn     int    `json:"turn"`
	Seat     int    `json:"seat"`
	Together bool   `json:"together,omitempty"`
}

// Source is an episode that positions are taken from.
type Source struct {
	Seed    int64  `json:"seed"`
	Variant string `json:"variant"`
	// Replay may be in gzip. Policies says who played it.
	Replay   []byte        `json:"replay"`
	Policies []game.Policy `json:"policies"`
}

// Pinned reports whether the run is a drill at given positions.
func (s *Schedule) Pinned() bool { return s.Drills != nil && s.Drills.Positions != nil }

// SeatPinned has each entrant asked at each of the positions, whichever seat that is.
func (s *Schedule) SeatPinned(seats int, entrants []workbench.Policy) {
	s.Entrants, s.Policies, s.Seating, s.DrawsPlace = len(entrants), entrants, SeatingLineup, true
	s.Parts, s.Seeds = nil, nil
	for entrant := range entrants {
		s.Lineups = append(s.Lineups, slices.Repeat([]int{entrant}, seats))
	}
	for _, position := range s.Drills.Positions {
		s.Seeds = append(s.Seeds, slices.Repeat([]int64{s.Drills.Replays[position.Episode].Seed}, s.Drills.Samples)...)
	}
}

// PositionOf numbers the position at which a drill's episode is asked, from 0.
func (s *Schedule) PositionOf(index int) int { return index / s.RoundSize() / s.Drills.Samples }

// asQuestion makes an episode of a drill its one question.
func (s *Schedule) asQuestion(e *workbench.Episode, index int) {
	e.Drill = &workbench.Drill{Sample: index / s.RoundSize() % s.Drills.Samples}
	if s.Pinned() {
		position := s.Drills.Positions[s.PositionOf(index)]
		source := s.Drills.Replays[position.Episode]
		e.Variant, e.Fork = source.Variant, &workbench.Fork{Replay: source.Replay, Turn: position.Turn}
		e.Drill.Seats, e.Drill.Policies, e.Drill.Together = []int{position.Seat}, source.Policies, position.Together
		return
	}
	for seat, policy := range s.Lineup(index) {
		if policy < s.Entrants {
			e.Drill.Seats = append(e.Drill.Seats, seat)
		}
	}
}

// Unit is what the run calls one of its episodes.
func (s *Schedule) Unit() string {
	if s.Kind == Drill {
		return "question"
	}
	return "episode"
}
