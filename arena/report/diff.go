package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"cogarena/arena/schedule"
	"cogarena/arena/workbench"
)

// Change is how one text of a run differs from another.
type Change struct {
	From string `json:"from"`
	To   string `json:"to"`
	// Diff has the changed lines after "- " and "+ ", and a line of context after two spaces. It is empty if the texts
	// are the same.
	Diff string `json:"diff"`
}

// ShowPrompts adds the policies' text and its changes, which a report otherwise leaves out so that it can be shared.
// A replaced system prompt is compared with the nearest of the game's own, of which each role may have one.
func (r *Report) ShowPrompts(ownRules ...string) {
	if r.Improvement != nil {
		r.showPrompts()
	}
	for i := range r.Policies {
		r.Policies[i].Prompt = r.Schedule.Policies[i].Prompt
		if sample, failed := r.Samples[i]; failed {
			r.Policies[i].Sample = &sample
		}
	}
	r.SystemPrompt, r.Changes = r.Schedule.Setup.Rules, r.promptChanges()
	if r.SystemPrompt != "" && len(ownRules) > 0 {
		var diffs []string
		for _, own := range ownRules {
			diffs = append(diffs, Diff(strings.TrimSpace(own), r.SystemPrompt))
		}
		nearest := slices.MinFunc(diffs, func(a, b string) int { return len(a) - len(b) })
		r.Changes = append(r.Changes, Change{"the game's system prompt", cmp.Or(r.System, "the run's"), nearest})
	}
}

// promptChanges compares each entrant that is a prompt with the first that is.
func (r *Report) promptChanges() (changes []Change) {
	entrants := r.Schedule.Policies[:r.Schedule.Entrants]
	first := slices.IndexFunc(entrants, workbench.Policy.IsPrompt)
	for i, policy := range entrants {
		if i > first && policy.IsPrompt() && r.Kind != schedule.Improve {
			changes = append(changes, Change{r.Label(first), r.Label(i), Diff(entrants[first].Prompt, policy.Prompt)})
		}
	}
	return changes
}

// Diff gives the changed lines with one of context, and no headers.
func Diff(before, after string) string {
	before, after = before+"\n", after+"\n"
	changes, _ := udiff.ToUnifiedDiff("", "", before, udiff.Lines(before, after), 1)
	var text strings.Builder
	for i, hunk := range changes.Hunks {
		if i > 0 {
			text.WriteString("  …\n")
		}
		for _, line := range hunk.Lines {
			text.WriteString(map[udiff.OpKind]string{
				udiff.Delete: "- ", udiff.Insert: "+ ", udiff.Equal: "  ",
			}[line.Kind])
			text.WriteString(line.Content)
		}
	}
	return strings.TrimSuffix(text.String(), "\n")
}
