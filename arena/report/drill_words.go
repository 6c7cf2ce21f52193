package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"cogarena/analysis"
	"cogarena/arena/schedule"
	"cogarena/game"
	"cogarena/internal/stats"
)

// TrustInWords gives a generated suite's figures, as a clause.
func TrustInWords(t game.Trust) string {
	if t == (game.Trust{}) {
		return "nobody has measured how well it agrees with episodes"
	}
	calls := fmt.Sprintf("%.1f times fewer", t.Saving)
	if t.Saving < 1 {
		calls = fmt.Sprintf("%.1f times more", 1/t.Saving)
	}
	return fmt.Sprintf("on simulated policies, its rank correlation with the scores of episodes was %.2f, and it took "+
		"%s calls for the same noise", t.Correlation, calls)
}

func (r *Report) trustInWords() string {
	const noVerdict = " A drill gives no verdict: confirm a gain with compare."
	switch trust := r.Schedule.Drills.Trust; {
	case r.Drill.Form == OnePosition:
		return "How far to trust this: it is one position, valued with hindsight, and the policy does not play on. " +
			"It says nothing of whole episodes." + noVerdict
	case r.Drill.Form == Mistakes:
		return "How far to trust this: these positions were picked because a policy went wrong there, so even that " +
			"one may do better when asked again, and mistakes made elsewhere do not show." + noVerdict
	case !trust.Proven():
		return "How far to trust this suite: " + TrustInWords(trust) + ". Episodes are the better buy." + noVerdict
	default:
		return "How far to trust this suite: " + TrustInWords(trust) + ". It judges one order at a time, so it " +
			"misses what a policy gains by keeping to a plan of its own." + noVerdict
	}
}

// AgainstPlayed compares a value, which has a margin of noise, with that of the order played. It is empty if the replay
// holds none that can be valued.
func AgainstPlayed(s *schedule.Schedule, at analysis.Setting, value, margin float64) string {
	if at.Played == nil {
		return ""
	}
	// The gap is that between the two figures as they are written.
	written := func(value float64) float64 {
		rounded, _ := strconv.ParseFloat(Score(s, value), 64)
		return rounded
	}
	gap, way := written(value)-written(at.Played.Value), "better"
	if gap < 0 {
		way = "worse"
	}
	size := Score(s, math.Abs(gap))
	switch {
	case gap == 0:
		return "Worth the same as the order played."
	case at.Played.Exact && written(margin) == 0:
		return fmt.Sprintf("%s %s than the order played. That is %s.", size, way, exactInWords(s))
	case math.Abs(gap) <= math.Hypot(margin, at.Played.Margin):
		return fmt.Sprintf("%s %s than the order played, which is within the noise.", size, way)
	}
	return fmt.Sprintf("%s %s than the order played, which is more than the noise.", size, way)
}

// ExactInWords warns of a position whose roll-outs have no noise. It is empty for any other.
func ExactInWords(s *schedule.Schedule, at analysis.Setting) string {
	if !cmp.Or(at.Played, &at.Champion).Exact {
		return ""
	}
	return "Here the roll-outs all come out alike, so a value is " + exactInWords(s) + "."
}

func exactInWords(s *schedule.Schedule) string {
	scope := "position"
	if s.Competitive {
		scope = "opponent"
	}
	return "exact for this " + scope + " alone, and a tiny change may move it"
}

// extentInWords says what a drill asked, or how much any other run played.
func (r *Report) extentInWords() string {
	d := r.Drill
	switch {
	case d == nil:
		return Count(r.Episodes, "episode") + " on " + Count(len(r.Seeds), "seed")
	case d.Form == Suite:
		return Count(len(d.Positions), "generated position")
	case d.Form == Mistakes:
		return fmt.Sprintf("%s from %s, %s of each",
			Count(len(d.Positions), "mistake"), d.From, Count(d.Samples, "sample"))
	}
	at := r.Schedule.Drills.Positions[0]
	return fmt.Sprintf("turn %d of %s, seat %d, %s", at.Turn, at.Episode, at.Seat, Count(len(r.Seeds), "sample"))
}

// drillValues is a drill's Scores.
func (r *Report) drillValues() Table {
	table := Table{Title: "Values", Header: []string{"Policy", "Value", "95% interval", "Loss", "Unusable"}}
	hasDifference := slices.ContainsFunc(r.Policies, func(p Policy) bool { return p.Difference != nil })
	if r.Drill.Form == Mistakes {
		table.Header = append(table.Header, "Mended", "Remain")
	}
	if hasDifference {
		table.Header = append(table.Header, "Against "+r.Label(0), "95% interval")
	}
	figures := func(e *stats.Estimate, write func(float64) string) []string {
		if e == nil {
			return []string{absent, absent}
		}
		return []string{write(e.Mean), span(*e, write)}
	}
	for index, p := range r.Policies {
		row := slices.Concat([]string{r.Label(index)}, figures(p.Score(), r.Score), figures(p.Loss, r.Score)[:1])
		row = append(row, strconv.Itoa(p.Unusable))
		if r.Drill.Form == Mistakes {
			row = append(row, strconv.Itoa(p.Statuses[Mended]), strconv.Itoa(p.Statuses[Remains]))
		}
		if hasDifference {
			row = append(row, figures(p.Difference, r.Signed)...)
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}

// ValuesInWords says what a drill's figures are. It is empty if there are none.
func (r *Report) ValuesInWords() string {
	if r.Drill == nil || len(r.Drill.Positions) == 0 {
		return ""
	}
	first := r.Drill.Positions[0]
	score, method := "score", "if "+first.ChampionName+" takes over from there"
	if first.Part != "" {
		score = "score, in that part of the game alone,"
	}
	if first.Appraised {
		method = "as the game judges it at a glance"
	}
	return fmt.Sprintf("A value is the %s that the side can expect after one answer, %s. A loss is counted from "+
		"the baseline of %s, %s, and is negative for a better answer.",
		score, method, first.ChampionName, r.Score(r.Drill.Champion))
}
