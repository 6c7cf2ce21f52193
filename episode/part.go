package episode

import "cogarena/game"

// Part is one of a game's Info.Parts, as one side plays it.
type Part struct {
	// Index is its place among the game's parts, and Seat any seat of that side.
	Index int `json:"index"`
	Seat  int `json:"seat"`
}

// stretch is the turns of an episode in which Spec.Only was played.
type stretch struct {
	// parts holds what each seat's side was playing meanwhile.
	parts []int
	// before and after are the measures at its ends. After is nil until a turn outside it has opened.
	before, after [][]float64
}

// inPart reports whether the open turn is within Spec.Only, and notes where that begins and ends.
func (r *run) inPart() bool {
	only := r.spec.Only
	if only == nil {
		return true
	}
	teller := r.match.(game.PartTeller)
	inside := teller.Part(only.Seat) == only.Index
	switch {
	case inside && r.played == nil:
		r.played = &stretch{parts: make([]int, len(r.seats)), before: r.match.Outcome().Measures}
		for seat := range r.seats {
			r.played.parts[seat] = teller.Part(seat)
		}
	case !inside && r.played != nil && r.played.after == nil:
		r.played.after = r.match.Outcome().Measures
	}
	return inside
}

// Outcome is the match's. After a Run of only one part, its scores and measures are those of that stretch.
func (e *Episode) Outcome() game.Outcome {
	outcome := e.match.Outcome()
	if e.played == nil {
		return outcome
	}
	after := e.played.after
	if after == nil {
		after = e.match.Outcome().Measures
	}
	for seat, part := range e.played.parts {
		outcome.Scores[seat] = outcome.Parts[part][seat]
		for i, measure := range outcome.Measures {
			measure[seat] = after[i][seat] - e.played.before[i][seat]
		}
	}
	return outcome
}
