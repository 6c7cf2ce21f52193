package improve

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"cogarena/analysis"
	"cogarena/episode"
	"cogarena/game"
)

// How much of a review the coach is shown.
const (
	shownLosses, shownMistakes = 6, 6
	// Only the worst mistakes come with the whole request, which is long.
	shownRequests = 3
	// shownRules bounds the different system prompts, of which a game may have one for each role or seat.
	shownRules = 3
)

// Evidence is what the coach is told of how a prompt played.
type Evidence struct {
	Rules   []string
	Summary string
	// Losses and Mistakes come worst first.
	Losses   []string
	Mistakes []Mistake
}

// Mistake is a review's, with what the model had been sent.
type Mistake struct {
	analysis.Mistake
	Heading, Request string
}

// Reviewed is one episode of a prompt, with the decisions that its model was asked for.
type Reviewed struct {
	Review *analysis.Review
	Log    []episode.Entry
}

// Gather sums up at least one reviewed episode of a prompt.
func Gather(prompt string, episodes []Reviewed) Evidence {
	var e Evidence
	var score, champion float64
	var tally episode.Tally
	for _, played := range episodes {
		score += played.Review.Score / float64(len(episodes))
		champion += played.Review.Curve[0].Value / float64(len(episodes))
		for _, entry := range played.Log {
			tally.Add(entry.Tally())
			if rules := withoutStrategy(entry.Attempts[0].Prompt.System, prompt); len(e.Rules) < shownRules &&
				!slices.Contains(e.Rules, rules) {
				e.Rules = append(e.Rules, rules)
			}
		}
	}
	r := episodes[0].Review
	e.Summary = fmt.Sprintf(
		"In %d games it scored %s on average, on a scale from %v to %v. The bot would have scored about %s.",
		len(episodes), r.Points(score), r.MinScore, r.MaxScore, r.Points(champion))
	if tally.Fallbacks() > 0 {
		e.Summary += fmt.Sprintf(" In %d of its %d turns it gave no usable order (%s).",
			tally.Fallbacks(), tally.Turns, tally.CausesInWords())
	}
	e.Losses, e.Mistakes = losses(episodes), worstMistakes(prompt, episodes)
	return e
}

func withoutStrategy(text, prompt string) string {
	if prompt == "" {
		return text
	}
	return strings.Replace(text, prompt, "[the strategy]", 1)
}

func losses(episodes []Reviewed) (lines []string) {
	type habit struct{ phase, kind string }
	lost, turns := map[habit]float64{}, map[habit]int{}
	inPhase := map[string]int{}
	for _, played := range episodes {
		for _, turn := range played.Review.Turns {
			h := habit{turn.Phase, turn.Kind}
			lost[h] += turn.Loss / float64(len(episodes))
			turns[h]++
			inPhase[turn.Phase]++
		}
	}
	habits := slices.SortedFunc(maps.Keys(lost), func(a, b habit) int {
		return cmp.Or(cmp.Compare(lost[b], lost[a]), cmp.Compare(a.phase, b.phase), cmp.Compare(a.kind, b.kind))
	})
	for _, h := range habits[:min(len(habits), shownLosses)] {
		if lost[h] <= 0 {
			break
		}
		where := "its turns"
		if h.phase != "" {
			where = fmt.Sprintf("its turns in the phase %q", h.phase)
		}
		lines = append(lines,
			fmt.Sprintf("%s, in %d%% of %s (%s)", cmp.Or(h.kind, "weaker orders with no plain mishap"),
				100*turns[h]/inPhase[h.phase], where, episodes[0].Review.Points(lost[h])))
	}
	return lines
}

// worstMistakes takes the worst of each kind before the second of any, so that the coach sees each habit.
func worstMistakes(prompt string, episodes []Reviewed) []Mistake {
	var all []Mistake
	for number, played := range episodes {
		for _, m := range played.Review.Mistakes {
			heading := fmt.Sprintf("Game %d, turn %d, as %s: lost %s", number+1, m.Turn, m.Alias,
				played.Review.Points(m.Loss))
			if m.Kind != "" {
				heading += " (" + m.Kind + ")"
			}
			all = append(all, Mistake{m, heading, withoutStrategy(requestOf(played.Log, m).User, prompt)})
		}
	}
	slices.SortStableFunc(all, func(a, b Mistake) int { return cmp.Compare(b.Loss, a.Loss) })
	var firsts, repeats []Mistake
	for _, m := range all {
		if slices.ContainsFunc(firsts, func(other Mistake) bool {
			return other.Kind == m.Kind && other.Phase == m.Phase
		}) {
			repeats = append(repeats, m)
		} else {
			firsts = append(firsts, m)
		}
	}
	worst := append(firsts, repeats...)[:min(len(all), shownMistakes)]
	for i := shownRequests; i < len(worst); i++ {
		worst[i].Request = ""
	}
	return worst
}

func requestOf(log []episode.Entry, m analysis.Mistake) game.Prompt {
	for _, entry := range log {
		if entry.Turn == m.Turn && entry.Seat == m.Seat {
			return *entry.Attempts[0].Prompt
		}
	}
	return game.Prompt{}
}
