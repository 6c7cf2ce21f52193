package replay

import (
	"cogarena/game"
	"cogarena/games/lantern/sim"
)

// Results is the results document. Lists of six are by seat, and lists of two are Moth and Owl.
type Results struct {
	Names []string `json:"names" items:"6..6" help:"Each seat's public name."`
	Roster
	PolicyKinds        []string  `json:"policy_kinds" items:"6..6" oneof:"llm,scripted" help:"Whether a model or player, or a bot, held each seat."`
	Scores             []float64 `json:"scores" display:"seat,higher" items:"6..6" range:"0..1" help:"The team's score: a half, plus half its lead in hidden share."`
	Win                []bool    `json:"win" items:"6..6" help:"Whether the seat's team won."`
	HiddenTicks        []int     `json:"hidden_ticks" display:"seat,higher,ticks" items:"6..6" range:"0.." help:"Hunt ticks for which the seat stayed unfound."`
	HiddenSeconds      []float64 `json:"hidden_seconds" display:"seat,higher,seconds" items:"6..6" range:"0.." help:"The same in seconds."`
	Finds              []int     `json:"finds" display:"seat,higher" items:"6..6" range:"0..3" help:"Hiders that the seat found."`
	CratesPushed       []int     `json:"crates_pushed" display:"seat" items:"6..6" range:"0.." help:"Reported pushes, at most two a second for each crate."`
	CratesLocked       []int     `json:"crates_locked" display:"seat" items:"6..6" range:"0.." help:"Crates that the seat locked."`
	CratesBroken       []int     `json:"crates_broken" display:"seat" items:"6..6" range:"0.." help:"Crates that the seat pried apart."`
	TeamHiddenFraction []float64 `json:"team_hidden_frac" items:"2..2" range:"0..1" help:"The share of its hunt for which each team stayed unfound."`
	TeamHiddenSeconds  []float64 `json:"team_hidden_seconds" items:"2..2" range:"0.." help:"Each team's hidden time, added up."`
	Reason             string    `json:"reason" oneof:"complete,deadline,fault" help:"Why play ended."`
	EndRule            string    `json:"end_rule" oneof:"full_time,wall_clock,sim_fault,host_error" help:"The rule that ended it."`
	Winner             *int      `json:"winner" range:"0..1" help:"0 for Moth, 1 for Owl, null for a draw."`
	FinalTick          int       `json:"final_tick" range:"0.." help:"Ticks played."`
	FinalTurn          int       `json:"final_turn" range:"0.." help:"Whole turns played."`
	HalvesPlayed       int       `json:"halves_played" range:"0..2" help:"Halves whose hunt began."`
	HuntTicksPlayed    []int     `json:"hunt_ticks_played" items:"2..2" range:"0.." help:"Hunt ticks played in each half."`
	Seed               int64     `json:"seed" help:"The match's seed."`
	ModelTurns         []int     `json:"llm_turns" display:"seat,turns" items:"6..6" range:"0.." help:"Orders that came from the seat's model or player."`
	FallbackTurns      []int     `json:"fallback_turns" display:"seat,lower,turns" items:"6..6" range:"0.." help:"Orders that the warden gave in its place."`
	FallbackCauses     []Causes  `json:"fallback_causes" items:"6..6" help:"The seat's failed attempts, by cause."`
}

// Causes counts a seat's failed attempts.
type Causes struct {
	Timeout       int `json:"timeout" range:"0.." help:"No answer in time."`
	Parse         int `json:"parse_error" range:"0.." help:"An answer with no usable order."`
	Transport     int `json:"transport_error" range:"0.." help:"A failed call, a refusal, or a reply cut off at the token limit."`
	NoCredentials int `json:"no_credentials" range:"0.." help:"No key, or one that was refused."`
	BudgetGuard   int `json:"budget_guard" range:"0.." help:"Too little wall-clock time left to ask."`
}

// counter finds the count for a cause, or nil if it is not one of the five.
func (c *Causes) counter(cause game.Cause) *int {
	return map[game.Cause]*int{
		game.CauseTimeout: &c.Timeout, game.CauseParse: &c.Parse, game.CauseTransport: &c.Transport,
		game.CauseNoCredentials: &c.NoCredentials, game.CauseBudgetGuard: &c.BudgetGuard,
	}[cause]
}

// teamScore is in thousandths. A fault is a draw.
func teamScore(w *sim.World, rule EndRule, team int) int {
	switch {
	case rule.isFault():
		return sim.Draw
	case team == 0:
		return w.Score()
	}
	return sim.FullScore - w.Score()
}

func scores(w *sim.World, rule EndRule) []float64 {
	return perSeat(func(seat int) float64 { return fraction(teamScore(w, rule, seat%2)) })
}

// Measures names the figures of an outcome, in their order.
var Measures = []game.Measure{
	{Key: "hidden_seconds", Label: "Hidden", Unit: "s"},
	{Key: "finds"},
	{Key: "crates_pushed", Label: "Crate pushes"},
	{Key: "crates_locked"},
	{Key: "crates_broken"},
}

// Outcome gives the scores and the measures of a match that ended by a rule. It needs no recording.
func Outcome(w *sim.World, rule EndRule) game.Outcome {
	measures := [][]float64{
		perSeat(func(seat int) float64 { return tenths(w.Totals[seat].Hidden) }),
		perSeat(func(seat int) float64 { return float64(w.Totals[seat].Finds) }),
		perSeat(func(seat int) float64 { return float64(w.Totals[seat].Pushed) }),
		perSeat(func(seat int) float64 { return float64(w.Totals[seat].Locked) }),
		perSeat(func(seat int) float64 { return float64(w.Totals[seat].Broken) }),
	}
	hidden := func(team int) float64 { return float64(w.HiddenShare(team%2)) / sim.FullShare }
	parts := [][]float64{perSeat(hidden), perSeat(func(seat int) float64 { return 1 - hidden(seat+1) })}
	return game.Outcome{Scores: scores(w, rule), Measures: measures, Parts: parts, Complete: rule == FullTime}
}

// Outcome gives the scores and the measures.
func (r *Report) Outcome() game.Outcome { return Outcome(r.world, r.endRule) }

// Results serialises the results document.
func (r *Report) Results() []byte { return game.AppendJSON(nil, r.results()) }

func (r *Report) results() *Results {
	w := r.world
	results := &Results{
		Names: r.setup.Names, Roster: roster, PolicyKinds: r.kinds[:], Scores: scores(w, r.endRule),
		Win:             perSeat(func(seat int) bool { return teamScore(w, r.endRule, seat%2) > sim.Draw }),
		HiddenTicks:     perSeat(func(seat int) int { return w.Totals[seat].Hidden }),
		HiddenSeconds:   perSeat(func(seat int) float64 { return tenths(w.Totals[seat].Hidden) }),
		Finds:           perSeat(func(seat int) int { return w.Totals[seat].Finds }),
		CratesPushed:    perSeat(func(seat int) int { return w.Totals[seat].Pushed }),
		CratesLocked:    perSeat(func(seat int) int { return w.Totals[seat].Locked }),
		CratesBroken:    perSeat(func(seat int) int { return w.Totals[seat].Broken }),
		Reason:          r.endRule.Reason(),
		EndRule:         string(r.endRule),
		FinalTick:       w.Tick,
		FinalTurn:       w.Tick / w.TurnTicks,
		HuntTicksPlayed: w.HuntPlayed[:],
		Seed:            r.setup.Seed,
		ModelTurns:      make([]int, sim.Seats),
		FallbackTurns:   make([]int, sim.Seats),
		FallbackCauses:  make([]Causes, sim.Seats),
	}
	for team := range sim.Teams {
		share := fraction(sim.Thousandths(w.HiddenShare(team)))
		results.TeamHiddenFraction = append(results.TeamHiddenFraction, share)
		results.TeamHiddenSeconds = append(results.TeamHiddenSeconds, tenths(w.HiddenTicks(team)))
		if results.Win[team] {
			results.Winner = new(team)
		}
		if w.HuntPlayed[team] > 0 {
			results.HalvesPlayed++
		}
	}
	for _, decision := range r.decisions {
		switch decision.Source {
		case SourceModel:
			results.ModelTurns[decision.Seat]++
		case SourceFallback:
			results.FallbackTurns[decision.Seat]++
		}
		for _, failure := range decision.Failures {
			if count := results.FallbackCauses[decision.Seat].counter(failure.Cause); count != nil {
				*count++
			}
		}
	}
	return results
}

func perSeat[T any](value func(seat int) T) []T {
	values := make([]T, sim.Seats)
	for seat := range values {
		values[seat] = value(seat)
	}
	return values
}

// tenths converts ticks to seconds, to one decimal.
func tenths(ticks int) float64 {
	return float64((10*ticks+sim.TicksPerSecond/2)/sim.TicksPerSecond) / 10
}

func fraction(thousandths int) float64 { return float64(thousandths) / sim.FullScore }
