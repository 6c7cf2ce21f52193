package arena

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cogarena/arena/report"
	"cogarena/arena/workbench"
	"cogarena/episode"
	"cogarena/internal/files"
	"cogarena/internal/usage"
	"cogarena/model"
)

// ShowPrompts adds a report's prompts and their changes, with those that the run made to the game's system prompt.
func (s *Service) ShowPrompts(ctx context.Context, r *report.Report) error {
	if r.Schedule.Setup.Rules == "" || r.Info == nil {
		r.ShowPrompts()
		return nil
	}
	// A model with no strategy is sent the game's own system prompt and nothing else.
	setup := r.Schedule.Setup
	e := workbench.Episode{
		Game: setup.Game, Variant: r.Variants[0], Settings: setup.Settings, StrictReplies: setup.StrictReplies,
		Seed:  r.Schedule.Seeds[0],
		Seats: slices.Repeat([]workbench.Policy{{Model: model.Default}}, len(r.Schedule.Lineups[0])),
	}
	var own []string
	_, err := workbench.Rehearse(ctx, s.Games, e, func(entry episode.Entry) {
		if rules := entry.Attempts[0].Prompt.System; !slices.Contains(own, rules) {
			own = append(own, rules)
		}
	})
	if err != nil {
		// Settings that this release refuses leave nothing to compare with, and the text is still shown.
		own = nil
	}
	r.ShowPrompts(own...)
	return context.Cause(ctx)
}

// StoredPrompt is a prompt that a run played.
type StoredPrompt struct {
	Run        int
	Name, Text string
}

// RecentPrompts lists the different prompts of a game's latest runs, newest first. Of an improvement it has the best
// candidate and the start.
func (s *Service) RecentPrompts(ctx context.Context, game string) (prompts []StoredPrompt, err error) {
	runs, err := s.Summaries(ctx)
	if err != nil {
		return nil, err
	}
	runs = slices.DeleteFunc(runs, func(run Summary) bool {
		return len(run.Models) == 0 || !strings.Contains(run.Headline, " "+game+":")
	})
	for _, summary := range runs[:min(len(runs), recentRuns)] {
		_, run, err := s.find(ctx, strconv.Itoa(summary.ID))
		if err != nil {
			return nil, err
		}
		add := func(name, text string) {
			known := slices.ContainsFunc(prompts, func(p StoredPrompt) bool { return p.Text == text })
			if text != "" && !known && run.Schedule.Setup.Game == game {
				prompts = append(prompts, StoredPrompt{run.ID, name, text})
			}
		}
		if m := run.Improvement; m != nil && m.Best != 0 {
			add(CandidateFile(run.ID, m.Best), m.Candidates[m.Best].Prompt)
		}
		for _, policy := range run.Schedule.Policies {
			add(promptName(policy), policy.Prompt)
		}
	}
	return prompts, nil
}

// promptName is a prompt's public name without its model.
func promptName(p workbench.Policy) string { return strings.TrimSuffix(p.PublicName(), "@"+p.Model) }

// CandidateFile is a name for the file of an improvement's candidate.
func CandidateFile(run, number int) string { return fmt.Sprintf("run-%d-candidate-%d.md", run, number) }

// Candidate returns the text of one of an improvement's prompts.
func Candidate(r *report.Report, number int) (string, error) {
	if r.Improvement == nil || r.Prompt(number) == "" {
		return "", usage.Errorf("run %d has no candidate %d", r.Run, number)
	}
	return r.Prompt(number), nil
}

// WriteConfirmed writes an improvement's best candidate to the file that it was begun with, if it has one and a gain
// is confirmed. It returns a sentence that says so.
func (s *Service) WriteConfirmed(ctx context.Context, run string) (string, error) {
	r, err := s.Report(ctx, run)
	if err != nil || r.Improvement == nil || r.Verdict != report.BBetter || r.Schedule.Improvement.Out == "" {
		return "", err
	}
	path, text := r.Schedule.Improvement.Out, r.Prompt(*r.Best)+"\n"
	if there, err := files.ReadText(path); err == nil && there != text && !r.Schedule.Improvement.Force {
		return "", fmt.Errorf("%s has been written since the run began, and is left as it is: `%s` prints the prompt",
			path, s.CommandLine(fmt.Sprintf("report %d --candidate %d", r.Run, *r.Best)))
	}
	if err := files.Write(path, []byte(text), files.Private); err != nil {
		return "", err
	}
	return fmt.Sprintf("Wrote candidate %d to %s.", *r.Best, path), nil
}
