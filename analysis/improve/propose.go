package improve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"cogarena/game"
)

// shownAttempts is how many of the latest changes the coach is told of.
const shownAttempts = 16

// propose adds a generation of candidates. The best parent gets at least half of them.
func (r *run) propose(ctx context.Context) error {
	parents := r.Parents
	if len(parents) == 0 {
		parents = []int{0}
	}
	evidence := map[int]Evidence{}
	for _, parent := range parents {
		reviewed, err := r.arena.Review(ctx, r.Candidates[parent].Prompt)
		if err != nil {
			return err
		}
		evidence[parent] = reviewed
	}
	children, questions := make([]Candidate, r.Plan.Width), make([]question, r.Plan.Width)
	siblings := map[int]int{}
	for i := range children {
		parent := parents[0]
		if i%2 == 1 {
			parent = parents[(i/2+1)%len(parents)]
		}
		children[i] = Candidate{Parent: parent, Generation: r.Generations + 1}
		questions[i] = question{
			Title: r.info.Title, Cap: r.info.PromptCap, Prompt: r.Candidates[parent].Prompt, Evidence: evidence[parent],
			Tried: r.tried(), Child: siblings[parent] + r.Generations,
		}
		siblings[parent]++
	}
	for _, step := range []string{"coach", "coach again"} {
		if err := r.ask(ctx, r.step(step), children, questions); err != nil {
			return err
		}
	}
	for _, child := range children {
		same := slices.IndexFunc(r.Candidates, func(c Candidate) bool { return game.SameWords(c.Prompt, child.Prompt) })
		if child.Skipped == "" && same == 0 {
			child.Skipped = "it repeats the start"
		} else if child.Skipped == "" && same > 0 {
			child.Skipped = fmt.Sprint("it repeats candidate ", same)
		}
		r.Candidates = append(r.Candidates, child)
	}
	return nil
}

// ask fills in the children that have no prompt yet, or notes in each why the reply could not be used.
func (r *run) ask(ctx context.Context, step string, children []Candidate, questions []question) error {
	var open []int
	var prompts []game.Prompt
	for i, child := range children {
		if child.Prompt == "" {
			open, prompts = append(open, i), append(prompts, questions[i].prompt())
		}
	}
	if len(open) == 0 {
		return nil
	}
	replies, err := r.arena.Ask(ctx, step, prompts)
	if err != nil {
		return err
	}
	for n, i := range open {
		child := &children[i]
		child.Prompt, child.Reason, err = r.read(replies[n])
		child.Skipped = ""
		if err != nil {
			questions[i].Problem, child.Skipped = err.Error(), "the coach's reply could not be used: "+err.Error()
		}
	}
	return nil
}

// read cleans a candidate as a prompt file is cleaned, so that what is played is what a file of it would give.
func (r *run) read(reply Reply) (prompt, reason string, err error) {
	if reply.CutOff {
		return "", "", errors.New("it was cut off at the limit on its length")
	}
	block, reason, err := readReply(reply.Text)
	if err != nil {
		return "", "", err
	}
	prompt, err = r.info.CleanPrompt(game.Printable(strings.TrimPrefix(block, "\ufeff")))
	if err != nil {
		return "", reason, fmt.Errorf("the strategy %w", err)
	}
	return prompt, reason, nil
}

// tried tells the coach how its earlier changes fared.
func (r *run) tried() (lines []string) {
	for index, c := range r.Candidates {
		outcome := "It did no better than the strategy that it changed."
		switch {
		case index == 0 || len(c.Scores) == 0 && c.Drilled == nil && c.Skipped != tooFewTurns:
			continue
		case c.Skipped == tooFewTurns:
			outcome = "The player's replies could then not be read."
		case len(c.Scores) == r.Plan.Seeds() && r.Lead(index, c.Parent) > 0:
			outcome = "It seemed to help."
		}
		lines = append(lines, cmp.Or(c.Reason, "(No reason was given.)")+" "+outcome)
	}
	return lines[max(len(lines)-shownAttempts, 0):]
}
