package improve

import (
	"cmp"
	_ "embed" // for the coach's prompt
	"errors"
	"regexp"
	"strings"
	"text/template"

	"cogarena/game"
	"cogarena/internal/reply"
)

// reasonRunes is how much of a coach's explanation is kept.
const reasonRunes = 600

//go:embed coach.md
var coachText string

var coachTemplate = template.Must(template.New("coach").Funcs(template.FuncMap{"fence": fence}).Parse(coachText))

// question is what the coach's prompt is filled in from.
type question struct {
	Title    string
	Cap      int
	Prompt   string
	Evidence Evidence
	Tried    []string
	// Child counts the questions that have been asked about this prompt, so that each gets another task.
	Child int
	// Problem is set on a retry.
	Problem string
}

func (q question) prompt() game.Prompt {
	var system, user strings.Builder
	// The template is fixed and its data plain, so neither can fail.
	_ = coachTemplate.Execute(&system, q)
	_ = coachTemplate.ExecuteTemplate(&user, "request", q)
	return game.Prompt{System: strings.TrimSpace(system.String()), User: strings.TrimSpace(user.String())}
}

// aims is how many of the largest losses are shared out as tasks.
const aims = 3

// Aim is the loss that the coach is to mend, or nil if the review found none.
func (q question) Aim() *Loss {
	if len(q.Evidence.Losses) == 0 {
		return nil
	}
	return &q.Evidence.Losses[q.Child%min(len(q.Evidence.Losses), aims)]
}

// Approach numbers one of the ways of going about it that the coach's prompt has.
func (q question) Approach() int { return q.Child / min(max(len(q.Evidence.Losses), 1), aims) % 3 }

// Mistakes are those that bear most on the aim.
func (q question) Mistakes() []Mistake { return q.Evidence.mistakesFor(cmp.Or(q.Aim(), &Loss{}).Habit) }

// fence quotes text as a block that nothing in it can close.
func fence(text string) string {
	marks := "```"
	for strings.Contains(text, marks) {
		marks += "`"
	}
	return marks + "\n" + text + "\n" + marks
}

var fenceLine = regexp.MustCompile("^[ \t]*(```+|~~~+)([^`]*)$")

// readReply splits a coach's reply into its last fenced block and the words before it.
func readReply(text string) (block, reason string, err error) {
	lines := strings.Split(strings.ReplaceAll(reply.WithoutReasoning(text), "\r\n", "\n"), "\n")
	var marks string
	var opened, depth, proseFrom int
	err = errors.New("it has no fenced block")
	for n, line := range lines {
		match := fenceLine.FindStringSubmatch(line)
		switch {
		case match == nil:
		case depth == 0:
			marks, opened, depth = match[1], n, 1
		case !strings.HasPrefix(match[1], marks):
		case strings.TrimSpace(match[2]) != "":
			// Models nest an example, such as ```json, without lengthening the outer fence.
			depth++
		case depth > 1:
			depth--
		default:
			block, reason = strings.Join(lines[opened+1:n], "\n"), strings.Join(lines[proseFrom:opened], " ")
			depth, proseFrom, err = 0, n+1, nil
		}
	}
	if depth > 0 {
		// An earlier block may be a draft, or the old strategy quoted.
		return "", "", errors.New("its last fenced block is not closed")
	}
	return block, game.Clip(game.PrintableLine(reason), reasonRunes), err
}
