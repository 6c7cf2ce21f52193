package report

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"cogarena/arena/schedule"
	"cogarena/arena/spend"
	"cogarena/internal/stats"
)

// Score writes a score to three places of its game's scale.
func (r *Report) Score(score float64) string {
	places := 3
	if r.Schedule.MaxScore > 1 {
		places = 2
	}
	return fmt.Sprintf("%.*f", places, score)
}

// Figure writes a value of a policy's Standing.
func (r *Report) Figure(value float64) string {
	if r.Matrix != nil && r.Schedule.Competitive {
		return fmt.Sprintf("%.0f", value)
	}
	return r.Score(value)
}

// Signed writes a difference.
func (r *Report) Signed(difference float64) string {
	if difference < 0 {
		return r.Score(difference)
	}
	return "+" + r.Score(math.Abs(difference))
}

func span(e stats.Estimate, write func(float64) string) string {
	return write(e.Low) + " to " + write(e.High)
}

// DifferenceInWords states a comparison's estimate, with its interval if it has one.
func (r *Report) DifferenceInWords() string {
	c := r.Comparison
	words := fmt.Sprintf("B - A = %s over %s", r.Signed(c.Difference.Mean), Count(c.Pairs, "pair"))
	if c.Difference.High-c.Difference.Low < 2*r.Schedule.MaxScore {
		words += "; 95% interval " + span(c.Difference, r.Signed)
	}
	return words + "."
}

// Conditions says what was played, in one line.
func (r *Report) Conditions() string {
	variants := strings.Join(r.Variants, ", ")
	if len(r.Variants) > 2 {
		variants = Count(len(r.Variants), "variant")
	}
	parts := []string{r.Schedule.Title, variants, Count(r.Episodes, "episode") + " on " + Count(len(r.Seeds), "seed")}
	if len(r.Settings) > 0 {
		parts = append(parts, "settings "+string(r.Settings))
	}
	if r.Schedule.Setup.HostedTiming {
		parts = append(parts, "hosted timing")
	}
	if _, prompted := r.Schedule.Models(); r.System != "" {
		parts = append(parts, "system prompt "+r.System)
	} else if prompted {
		parts = append(parts, "the game's own system prompt")
	}
	return strings.Join(parts, ", ")
}

// SpendInWords says what the run paid, or nothing if no model played.
func (r *Report) SpendInWords() string {
	if r.Calls == 0 && !slices.ContainsFunc(r.Policies, func(p Policy) bool { return p.Model != nil && p.Model.Calls > 0 }) {
		return ""
	}
	return fmt.Sprintf("Paid for %s; cost %s.", Count(int(r.Calls), "model call"), costInWords(r.Cost))
}

func costInWords(cost *float64) string {
	if cost == nil {
		return "unknown"
	}
	return spend.Dollars(*cost)
}

// annotate adds what a reader must know before trusting the figures.
func (r *Report) annotate() {
	note := func(format string, args ...any) { r.Notes = append(r.Notes, fmt.Sprintf(format, args...)) }
	if !r.Finished {
		note("The run is not finished: %d of %d episodes are played.", len(r.Results), r.Planned)
	}
	if len(r.Seeds) < 2 && r.Kind != schedule.Compare && r.Kind != schedule.Play {
		note("There are too few episodes for an interval: that takes two complete seeds.")
	}
	for i, policy := range r.Policies {
		if policy.Withheld && policy.Company {
			note("%s decided only %s of its turns, so A and B largely played with the fallback bot. Failed attempts: %s.",
				r.Schedule.Policies[i].PublicName(), percent(policy.Model.DecidedShare), policy.Model.CausesInWords())
		} else if policy.Withheld {
			note("%s decided only %s of its turns, under the %s that a verdict or rating needs: its score is largely the fallback bot's. Failed attempts: %s.",
				r.Label(i), percent(policy.Model.DecidedShare), percent(leastDecided), policy.Model.CausesInWords())
		}
		if mostlyCopies(policy.Distinct, len(r.Seeds)) && !policy.Company && r.Matrix == nil {
			r.repeating = append(r.repeating, fmt.Sprintf("%s had %s", r.Label(i), Count(policy.Distinct, "distinct outcome")))
		}
	}
	if len(r.repeating) > 0 && (r.Comparison == nil || r.Comparison.Verdict != Repeats) {
		note("Outcomes repeat, because the seed barely moves this play. In %d seeds, %s. A score's or rating's interval counts copies once.",
			len(r.Seeds), strings.Join(r.repeating, "; "))
	}
	if cut := len(slices.DeleteFunc(slices.Clone(r.Results), func(result *schedule.Result) bool { return !result.Cut })); cut > 0 {
		note("A deadline or a fault ended %s, scored as the game scores them.", Count(cut, "episode"))
	}
}

func mostlyCopies(distinct, seeds int) bool { return 2*distinct <= seeds }

// percent rounds down, so that a share just under a threshold does not print as meeting it.
func percent(share float64) string { return fmt.Sprintf("%g%%", math.Floor(share*1000+1e-9)/10) }

// Count writes a number with its noun, as in "1 seed" or "2 seeds".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
