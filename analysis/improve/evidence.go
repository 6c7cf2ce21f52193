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
	shownLosses, shownExamples, shownMistakes = 6, 5, 6
	// Only the first mistakes come with the whole view, which is long.
	shownViews = 3
	// shownRules bounds the different system prompts, of which a game may have one for each role or seat.
	shownRules = 3
)

// Evidence is what the coach may be told of how a prompt played.
type Evidence struct {
	// Rules holds each different text that begins the player's requests, without the strategy.
	Rules   []string
	Summary string
	// Losses and Mistakes come worst first.
	Losses   []Loss
	Mistakes []Mistake
}

// Habit is a kind of mistake in a phase of the game. Either may be empty.
type Habit struct{ Phase, Kind string }

// Loss is what one habit costs.
type Loss struct {
	Habit
	Words string
	// Examples are its dearest turns, each with its order and what came of that.
	Examples []string
}

// Mistake is a review's, with the view that the model had been sent.
type Mistake struct {
	analysis.Mistake
	Heading, View string
}

// Reviewed is one episode of a prompt, with the decisions that its model was asked for.
type Reviewed struct {
	Review *analysis.Review
	Log    []episode.Entry
}

// Gather sums up at least one reviewed episode of a prompt.
func Gather(info *game.Info, prompt string, episodes []Reviewed) Evidence {
	e := Evidence{Summary: summary(info, episodes), Losses: losses(episodes)}
	systems, fixed := fixedText(episodes)
	for _, system := range systems[:min(len(systems), shownRules)] {
		rules := strings.TrimSpace(system + "\n\n" + fixed[system])
		if prompt != "" {
			rules = strings.Replace(rules, prompt, "[the strategy goes here]", 1)
		}
		e.Rules = append(e.Rules, rules)
	}
	for number, played := range episodes {
		for _, m := range played.Review.Mistakes {
			heading := fmt.Sprintf("Game %d, turn %d, as %s: lost %s",
				number+1, m.Turn, m.Alias, played.Review.Points(m.Loss))
			if m.Kind != "" {
				heading += " (" + m.Kind + ")"
			}
			sent := requestOf(played.Log, m)
			e.Mistakes = append(e.Mistakes, Mistake{m, heading, strings.TrimPrefix(sent.User, fixed[sent.System])})
		}
	}
	slices.SortStableFunc(e.Mistakes, func(a, b Mistake) int { return cmp.Compare(b.Loss, a.Loss) })
	return e
}

func summary(info *game.Info, episodes []Reviewed) string {
	var tally episode.Tally
	var parts []string
	scores, champions, counts := map[string]float64{}, map[string]float64{}, map[string]float64{}
	for _, played := range episodes {
		r := played.Review
		if counts[r.Part] == 0 {
			parts = append(parts, r.Part)
		}
		scores[r.Part] += r.Score
		champions[r.Part] += r.Curve[0].Value
		counts[r.Part]++
		for _, entry := range played.Log {
			tally.Add(entry.Tally())
		}
	}
	r := episodes[0].Review
	sentences := []string{fmt.Sprintf("Scores run from %v to %v.", r.MinScore, r.MaxScore)}
	for _, part := range parts {
		games := fmt.Sprint(counts[part], " games")
		if part != "" {
			games += fmt.Sprintf(" of the part %q", part)
		}
		sentences = append(sentences,
			fmt.Sprintf("In %s it scored %s on average, where the bot would have scored about %s.",
				games, r.Points(scores[part]/counts[part]), r.Points(champions[part]/counts[part])))
	}
	if at := slices.IndexFunc(info.Bots, func(bot game.Bot) bool { return bot.Name == r.Champion }); at >= 0 {
		sentences = append(sentences, "How the bot plays: "+info.Bots[at].Summary)
	}
	if tally.Fallbacks() > 0 {
		sentences = append(sentences, fmt.Sprintf("In %d of its %d turns the player gave no usable order (%s).",
			tally.Fallbacks(), tally.Turns, tally.CausesInWords()))
	}
	return strings.Join(sentences, " ")
}

// fixedText lists the system prompts, and for each the whole lines with which all its user messages begin.
func fixedText(episodes []Reviewed) (systems []string, fixed map[string]string) {
	fixed = map[string]string{}
	for _, played := range episodes {
		for _, entry := range played.Log {
			sent := entry.Attempts[0].Prompt
			common, seen := fixed[sent.System]
			if !seen {
				systems, common = append(systems, sent.System), sent.User
			}
			for !strings.HasPrefix(sent.User, common) {
				common = common[:strings.LastIndex(common[:len(common)-1], "\n")+1]
			}
			fixed[sent.System] = common
		}
	}
	return systems, fixed
}

func requestOf(log []episode.Entry, m analysis.Mistake) game.Prompt {
	for _, entry := range log {
		if entry.Turn == m.Turn && entry.Seat == m.Seat {
			return *entry.Attempts[0].Prompt
		}
	}
	return game.Prompt{}
}

func losses(episodes []Reviewed) (all []Loss) {
	lost, turns, inPhase := map[Habit]float64{}, map[Habit][]analysis.Turn{}, map[string]int{}
	for _, played := range episodes {
		for _, turn := range played.Review.Turns {
			h := Habit{turn.Phase, turn.Kind}
			lost[h] += turn.Loss / float64(len(episodes))
			turns[h] = append(turns[h], turn)
			inPhase[turn.Phase]++
		}
	}
	habits := slices.SortedFunc(maps.Keys(lost), func(a, b Habit) int {
		return cmp.Or(cmp.Compare(lost[b], lost[a]), cmp.Compare(a.Phase, b.Phase), cmp.Compare(a.Kind, b.Kind))
	})
	for _, h := range habits[:min(len(habits), shownLosses)] {
		if lost[h] <= 0 {
			break
		}
		where := "its turns"
		if h.Phase != "" {
			where = fmt.Sprintf("its turns in the phase %q", h.Phase)
		}
		words := fmt.Sprintf("%s, in %d%% of %s (%s)", cmp.Or(h.Kind, "weaker orders with no plain mishap"),
			100*len(turns[h])/inPhase[h.Phase], where, episodes[0].Review.Points(lost[h]))
		all = append(all, Loss{h, words, examples(turns[h])})
	}
	return all
}

func examples(turns []analysis.Turn) (lines []string) {
	slices.SortStableFunc(turns, func(a, b analysis.Turn) int { return cmp.Compare(b.Loss, a.Loss) })
	for _, turn := range turns[:min(len(turns), shownExamples)] {
		lines = append(lines, strings.TrimSuffix(fmt.Sprintf("Turn %d: %s; %s", turn.Turn, turn.Order, turn.Outcome),
			"; "))
	}
	return lines
}

// mistakesFor picks the mistakes to show with an aim: first those of its habit, then the worst of each other.
func (e Evidence) mistakesFor(aim Habit) []Mistake {
	var aimed, firsts, rest []Mistake
	for _, m := range e.Mistakes {
		habit := Habit{m.Phase, m.Kind}
		isSame := func(other Mistake) bool { return Habit{other.Phase, other.Kind} == habit }
		switch {
		case habit == aim && len(aimed) < shownViews:
			aimed = append(aimed, m)
		case habit != aim && !slices.ContainsFunc(firsts, isSame):
			firsts = append(firsts, m)
		default:
			rest = append(rest, m)
		}
	}
	shown := slices.Concat(aimed, firsts, rest)[:min(len(e.Mistakes), shownMistakes)]
	for i := shownViews; i < len(shown); i++ {
		shown[i].View = ""
	}
	return shown
}
