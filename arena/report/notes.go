package report

import (
	"fmt"
	"slices"
	"strings"

	"cogarena/arena/schedule"
	"cogarena/internal/store"
)

func (r *Report) note(format string, args ...any) {
	r.Notes = append(r.Notes, strings.TrimSpace(fmt.Sprintf(format, args...)))
}

// noteState is for the first note of a run that is not finished.
func (r *Report) noteState(format string, args ...any) {
	r.note(format, args...)
	r.stateNote = r.Notes[len(r.Notes)-1]
}

// annotate adds what a reader must know before trusting the figures.
func (r *Report) annotate() {
	r.noteProgress()
	for index, policy := range r.Policies {
		if policy.Model != nil {
			r.noteModel(index)
		}
		repeats := policy.Score() != nil && mostlyCopies(policy.Distinct, len(r.Seeds))
		if repeats && !policy.Company && r.Matrix == nil && r.Drill == nil {
			r.repeating = append(r.repeating, r.subject(index)+" had "+Count(policy.Distinct, "distinct outcome"))
		}
	}
	if len(r.repeating) > 0 && (r.Comparison == nil || r.Comparison.Verdict != Repeats) {
		r.note("Outcomes repeat, because the seed barely moves this play. In %d seeds, %s. "+
			"A score's or rating's interval counts copies once.", len(r.Seeds), strings.Join(r.repeating, "; "))
	}
	r.noteLooseRange()
	if r.RanksBySelfPlay() {
		r.note("Two entrants have only each other as strangers, and share that score, so they are ranked by " +
			"self-play. Enter a third to see which is the better partner.")
	}
	if r.Schedule.SeedsOf != 0 {
		r.note("It begins with the seeds of run %d, and reuses that run's replies. "+
			"If a policy was chosen for doing well there, those seeds flatter it.", r.Schedule.SeedsOf)
	}
	cut := slices.DeleteFunc(slices.Clone(r.Results), func(result *schedule.Result) bool { return !result.Cut })
	if len(cut) > 0 {
		r.note("A deadline or a fault ended %s, scored as the game scores them.", Count(len(cut), "episode"))
	}
}

func (r *Report) noteProgress() {
	switch {
	case r.Kind == schedule.Play && r.State != store.Running && !r.Finished:
		r.note("The episode has no score, since it was cut short: %s.", r.Reason)
	case r.State == store.Running:
		r.noteState("The run is not finished: %d of %d %ss are played.", len(r.Results), r.Planned, r.Schedule.Unit())
	case !r.Finished:
		r.noteState("The run is not finished: %d of %d %ss are played. It stopped because %s.",
			len(r.Results), r.Planned, r.Schedule.Unit(), r.Reason)
	}
	if r.Drill != nil {
		return
	}
	if !r.Finished && len(r.Results) > r.Episodes {
		r.note("The figures stop at the first seed that is not complete: episodes that end early are no fair sample.")
	}
	if len(r.Seeds) < 2 && r.Kind != schedule.Compare && r.Kind != schedule.Play && GoesOn(r.run) {
		r.note("There are too few episodes for an interval: that takes two complete seeds.")
	}
}

// noteLooseRange tells a game's author when the range that it declares, and not the noise, makes the intervals wide.
func (r *Report) noteLooseRange() {
	const leastSeeds, leastShare = 20, 0.25
	s := r.Schedule
	// The span would give away a score that is withheld.
	if !s.LooseRange || len(r.rounds) < leastSeeds || r.Withheld() != "" {
		return
	}
	if r.Comparison != nil && r.Comparison.Verdict != Inconclusive {
		return
	}
	var seen scoreSpan
	for _, round := range r.rounds {
		seen.add(round.results)
	}
	if seen.width() >= leastShare*s.Range() {
		return
	}
	advice := ""
	if s.Kind == schedule.Compare && !s.ByWins {
		advice = " A comparison --by wins does not depend on the range."
	}
	r.note("Every score lay between %s and %s, but the game allows %s to %s, and a score's interval must allow for a "+
		"rare one at either end. For sharper results, narrow MinScore and MaxScore in the game's Limits.%s",
		r.Score(seen.low), r.Score(seen.high), r.Score(s.MinScore), r.Score(s.MaxScore), advice)
}

func (r *Report) noteModel(index int) {
	policy, label := r.Policies[index], r.subject(index)
	use := policy.Model
	_, withdrawn := r.run.Withdrawn[index]
	switch {
	case policy.Withheld:
		consequence := ""
		if withdrawn {
			consequence = ", so it was stopped"
		} else if policy.Company {
			consequence = ", so A and B did not have the company named"
		}
		r.note("%s%s. Failed attempts: %s. %s",
			r.withheldInWords(index), consequence, use.CausesInWords(), remedy(use.Tally))
	case r.Drill != nil && policy.Unusable > 0:
		r.note("%s gave %s. They are left out of its value; in an episode they would be lost turns. %s",
			label, Count(policy.Unusable, "unusable answer"), remedy(use.Tally))
	case botTurns(use.Tally) > 0 && !policy.Company && r.Kind != schedule.Play:
		r.note("The fallback bot played %d of the %d turns of %s. Up to %s of its score is put down to the bot, "+
			"and wins it nothing.", botTurns(use.Tally), use.Turns, label, r.Score(policy.botCredit))
	}
	if !policy.Withheld && use.InTimeShare != nil && *use.InTimeShare < LeastDecided {
		r.note("%s would have met the hosted deadlines in only %s of its turns. In a league, at this speed, "+
			"the rest would go to the fallback bot.", label, percent(*use.InTimeShare))
	}
	if use.Untimed > 0 && !policy.Company {
		r.note("%s was answered on the flex tier, whose latency does not show whether it would meet the hosted "+
			"deadlines.", label)
	}
	if use.Shortened > 0 {
		r.note("In %d of the %d calls of %s, the server counted so few input tokens that it may have cut the prompt. "+
			"Raise its context length (for Ollama, OLLAMA_CONTEXT_LENGTH).", use.Shortened, use.Calls, label)
	}
}

func mostlyCopies(distinct, seeds int) bool { return 2*distinct <= seeds }
