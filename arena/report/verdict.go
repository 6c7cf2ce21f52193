package report

import (
	"fmt"
	"strings"

	"cogarena/arena/schedule"
	"cogarena/arena/spend"
)

func (r *Report) verdictInWords(referee *Referee) string {
	c := r.Comparison
	a, b := r.subject(0), r.subject(1)
	where := strings.TrimSuffix(" "+r.SeatingInWords(), " ")
	if r.Schedule.Part != "" {
		where = fmt.Sprintf(" in the part %q%s", r.Schedule.Part, where)
	}
	end := "."
	if len(r.Company) == 0 && r.SeatingInWords() != "" {
		end = ". Beside other policies it may be otherwise: --seating stranger tests that."
	}
	aNeeds, bNeeds := referee.leadsNeeded()
	leader, needs := b, bNeeds
	if c.Difference.Mean < 0 {
		leader, needs = a, aNeeds
	}
	switch {
	case c.Verdict == BBetter:
		return fmt.Sprintf("%s is better than %s, by about %s%s%s", b, a, r.Score(c.Difference.Mean), where, end)
	case c.Verdict == ABetter:
		return fmt.Sprintf("%s is better than %s, by about %s%s%s", a, b, r.Score(-c.Difference.Mean), where, end)
	case c.Verdict == NoGap:
		return fmt.Sprintf("There is nothing to choose between %s and %s%s: they differ by less than %s%s",
			a, b, where, r.Score(c.Gap), end)
	case c.Verdict == TooFew:
		words := fmt.Sprintf("No verdict: too few episodes. A verdict needs at least %d pairs, and this run has %d.",
			leastDistinct, c.Pairs)
		if c.More != nil {
			words += " " + r.outlookInWords()
		}
		return words
	case c.Verdict == Repeats:
		return fmt.Sprintf("No verdict: the outcomes repeat. The seed barely moves these policies, and %d pairs gave "+
			"only %s. The difference is exact for those games, but copies say nothing of others. "+
			"Vary the company with --with.", c.Pairs, Count(referee.differences.Distinct(), "distinct outcome"))
	case c.Verdict == Withheld && !r.HasDifference():
		return "No verdict: " + r.Withheld() + "."
	case c.Verdict == Withheld, c.Difference.Low > 0, c.Difference.High < 0:
		return fmt.Sprintf("No verdict: %s is ahead%s, but the fallback bot played more of its turns, "+
			"which may be worth %s. Make its replies usable, and compare again.", leader, where, r.Score(needs))
	}
	return fmt.Sprintf("%s So far %s is at most %s worse than %s, and at most %s better. %s",
		r.openingWithNoVerdict(where), b, r.Score(-c.Difference.Low), a, r.Score(c.Difference.High), r.outlookInWords())
}

func (r *Report) openingWithNoVerdict(where string) string {
	c := r.Comparison
	if c.MoreOften == nil {
		return fmt.Sprintf("No verdict: %d pairs%s cannot tell the two apart, nor rule out a gap of %s.",
			c.Pairs, where, r.Score(c.Gap))
	}
	winner, loser, wins := r.subject(1), r.subject(0), c.Wins
	if *c.MoreOften == "a" {
		winner, loser, wins = loser, winner, c.Losses
	}
	return fmt.Sprintf("%s scores higher than %s on more seeds%s: %d of %d. "+
		"There is no verdict on the mean score, which a rare disaster could still reverse.",
		winner, loser, where, wins, c.Pairs)
}

func (r *Report) outlookInWords() string {
	more := r.Comparison.More
	if more == nil {
		return "No number of pairs is likely to settle it: try a larger --gap."
	}
	goal := "If the lead holds, a verdict"
	if more.For == NoGap {
		goal = "Ruling out the gap"
	}
	return fmt.Sprintf("%s would take about %d more pairs%s.", goal, more.Pairs, priceInWords(more.Calls, more.Cost))
}

// priceInWords gives a cost in brackets, or else the calls, if there are any.
func priceInWords(calls int64, cost *float64) string {
	switch {
	case cost != nil && *cost > 0:
		return " (" + spend.Dollars(*cost) + ")"
	case calls > 0:
		return " (" + Count(int(calls), "call") + ")"
	}
	return ""
}

// HasInterval reports whether a comparison's interval rules out any difference that the game allows.
func (r *Report) HasInterval() bool {
	return r.HasDifference() && r.Comparison.Difference.High-r.Comparison.Difference.Low < 2*r.Schedule.Range()
}

// DifferenceInWords states a comparison's estimate, with its interval if it has one, and its wins.
func (r *Report) DifferenceInWords() string {
	c := r.Comparison
	words := fmt.Sprintf("B - A = %s over %s", r.Signed(c.Difference.Mean), Count(c.Pairs, "pair"))
	if r.HasInterval() {
		words += "; 95% interval " + span(c.Difference, r.Signed)
	}
	return words + fmt.Sprintf(". B won %d, lost %d and tied %d.", c.Wins, c.Losses, c.Ties)
}

// partInWords says how much of each episode is played, unless that is all of it.
func partInWords(s *schedule.Schedule) string {
	switch {
	case s.Part != "":
		return "the part " + s.Part + " only"
	case s.DrawsPart():
		return "one part a seed (" + strings.Join(s.Parts, " or ") + ")"
	}
	return ""
}
