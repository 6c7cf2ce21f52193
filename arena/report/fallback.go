package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"cogarena/arena/schedule"
	"cogarena/episode"
	"cogarena/game"
	"cogarena/internal/store"
)

// LeastDecided is the share of its turns that a policy must decide, or it has no score.
const LeastDecided = 0.9

func decidedShare(t episode.Tally) float64 {
	if t.Turns == 0 {
		return 1
	}
	return float64(t.Decided) / float64(t.Turns)
}

// DecidedTooFew reports whether a policy with this tally is denied a score.
func DecidedTooFew(t episode.Tally) bool { return decidedShare(t) < LeastDecided }

// botTurns counts the turns that the fallback bot played for a policy.
func botTurns(t episode.Tally) int { return t.Fallbacks() - t.Repeated }

// botCredit is the most of a policy's score in a round that is put down to the fallback bot. A few turns can decide
// an episode, so it rises steeply: to the whole range where the bot played as much as would withhold a score.
func (r round) botCredit(policy int) float64 {
	var credit, episodes float64
	for _, result := range r.results {
		if !slices.Contains(r.lineup(result), policy) {
			continue
		}
		var tally episode.Tally
		round{r.schedule, []*schedule.Result{result}}.addTallies(&tally, policy)
		credit += min(float64(botTurns(tally))/float64(max(tally.Turns, 1))/(1-LeastDecided), 1)
		episodes++
	}
	return r.schedule.Range() * credit / max(episodes, 1)
}

// leadNeeded is how far one policy must be ahead of another before the lead is surely its own.
func leadNeeded(leaderCredit, otherCredit float64) float64 { return max(leaderCredit-otherCredit, 0) }

// GoesOn reports whether a run is worth playing on without its withdrawn policies.
func GoesOn(run *store.Run) bool {
	left := run.Schedule.Entrants
	for policy := range run.Withdrawn {
		if policy >= run.Schedule.Entrants {
			return false
		}
		left--
	}
	kind := run.Schedule.Kind
	return len(run.Withdrawn) == 0 || kind == schedule.Tournament && left > 1 ||
		(kind == schedule.Race || kind == schedule.Drill) && left > 0
}

// Skipped reports whether a run leaves an episode out, because a withdrawn policy would play in it.
func Skipped(run *store.Run, index int) bool {
	return len(run.Withdrawn) > 0 && GoesOn(run) &&
		slices.ContainsFunc(run.Schedule.Lineup(index), func(policy int) bool {
			_, withdrawn := run.Withdrawn[policy]
			return withdrawn
		})
}

// remedies say what to change, for each cause of a lost turn.
var remedies = map[game.Cause]string{
	game.CauseParse: "Tell the model to end with one JSON object in the form that the system prompt gives " +
		"(the prompt command shows it), or use a stronger model.",
	game.CauseIllegal: "Check that the strategy asks only for orders that the seat may give.",
	game.CauseTokenLimit: "Raise the limit on output tokens with --set (the games command lists its key), " +
		"lower --effort, or ask for less reasoning.",
	game.CauseRefusal:    "Reword the strategy, or use another model.",
	game.CauseTimeout:    "Use a faster model or less --effort, or leave out --hosted-timing.",
	game.CauseRateBudget: "Leave out --hosted-timing, or make the first attempt succeed more often.",
}

// meanings explain the causes.
var meanings = map[game.Cause]string{
	game.CauseParse:      "no order could be read from the reply",
	game.CauseIllegal:    "the order was not one that the seat could give",
	game.CauseInvalid:    "a field of the order had a value that it cannot take",
	game.CauseTokenLimit: "the reply was cut off at the limit on output tokens",
	game.CauseRefusal:    "the model declined to answer",
	game.CauseTimeout:    "no reply came before the deadline",
	game.CauseTransport:  "the call to the provider failed",
	game.CauseRateBudget: "the hosted limit on calls left no room for the attempt",

	game.CauseNoCredentials: "there was no key for the model, or it was refused",
	game.CauseKeyRefused:    "the key had been refused before, so the call was not made",
	game.CauseBudgetGuard:   "too little of the hosted episode's time was left to ask",
}

// CausesExplained says what the names of the run's failed attempts mean.
func (r *Report) CausesExplained() (lines []string) {
	for _, cause := range slices.Sorted(maps.Keys(meanings)) {
		if slices.ContainsFunc(r.Policies, func(p Policy) bool { return p.Model != nil && p.Model.Causes[cause] > 0 }) {
			lines = append(lines, strings.TrimSpace(fmt.Sprintf("%s: %s. %s", cause, meanings[cause], remedies[cause])))
		}
	}
	return lines
}

// remedy answers the commonest cause of a policy's failed attempts.
func remedy(t episode.Tally) string {
	causes := slices.Sorted(maps.Keys(t.Causes))
	if len(causes) == 0 {
		return ""
	}
	return remedies[slices.MaxFunc(causes, func(a, b game.Cause) int { return cmp.Compare(t.Causes[a], t.Causes[b]) })]
}

func (r *Report) withheldInWords(policy int) string {
	use := r.Policies[policy].Model
	return fmt.Sprintf("%s decided only %s of its turns, under the %s that a score needs",
		r.subject(policy), percent(use.DecidedShare), percent(LeastDecided))
}
