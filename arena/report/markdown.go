package report

import (
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"cogarena/game"
	"cogarena/internal/version"
)

// markdown is a document in the making. All that is written to it stays text.
type markdown struct{ strings.Builder }

// markup matches what Markdown would read as markup, a link or a mention, and the start of a list.
var markup = regexp.MustCompile("[\\\\`*_\\[\\]<>|~&#$!@]|://|www\\.|^[-+]( |$)|^\\d+[.)] ")

func escaped(text string) string {
	return markup.ReplaceAllStringFunc(game.PrintableLine(text), func(found string) string {
		at := strings.IndexFunc(found, func(r rune) bool { return r != 'w' && (r < '0' || r > '9') })
		return found[:at] + `\` + found[at:]
	})
}

func (m *markdown) paragraphs(texts ...string) {
	for _, text := range texts {
		if text != "" {
			fmt.Fprintf(m, "\n%s\n", escaped(text))
		}
	}
}

func (m *markdown) heading(text string) { fmt.Fprintf(m, "\n## %s\n", escaped(text)) }

// block indents, since a fence could be closed by the text itself.
func (m *markdown) block(text string) {
	m.WriteString("\n")
	for line := range strings.SplitSeq(game.Printable(text), "\n") {
		fmt.Fprintf(m, "    %s\n", line)
	}
}

func (m *markdown) tables(tables ...Table) {
	for _, table := range tables {
		if len(table.Rows) == 0 {
			continue
		}
		m.heading(table.Title)
		m.WriteString("\n")
		m.row(table.Header)
		m.WriteString("|---" + strings.Repeat("|--:", len(table.Header)-1) + "|\n")
		for _, row := range table.Rows {
			m.row(row)
		}
	}
}

func (m *markdown) row(cells []string) {
	for _, cell := range cells {
		m.WriteString("| " + escaped(cell) + " ")
	}
	m.WriteString("|\n")
}

// WriteMarkdown writes the report for a pull request or a post.
func (r *Report) WriteMarkdown(w io.Writer) error {
	var m markdown
	fmt.Fprintf(&m, "# %s\n", escaped(fmt.Sprintf("Run %d: %s", r.Run, r.Schedule.Headline())))
	m.paragraphs(r.Conditions()+". Started "+r.Started().Format("2006-01-02 15:04 MST")+".", "State: "+r.StateInWords())
	if reason := r.ReasonInWords(); reason != "" {
		m.paragraphs("Reason: " + reason)
	}
	if r.Next != nil {
		m.paragraphs("Next: " + r.Next.Words)
	}
	if r.Next != nil && r.Next.Command != "" {
		m.block(version.Program() + " " + r.Next.Command)
	}
	m.paragraphs(slices.Concat(r.findings(), []string{r.SpendInWords()}, r.Caveats())...)
	if r.Improvement != nil {
		r.writeCandidates(&m)
	} else {
		m.tables(r.Scores(), r.Roles(), r.CrossPlay(), r.Models(), r.Clues())
		m.paragraphs(r.CausesExplained()...)
	}
	for _, change := range r.Changes {
		m.heading("From " + change.From + " to " + change.To)
		if change.Diff == "" {
			m.paragraphs("The text is the same.")
		} else {
			m.block(change.Diff)
		}
	}
	for index, policy := range r.Policies {
		if policy.Prompt != "" {
			m.heading("The prompt of " + r.Label(index))
			m.block(policy.Prompt)
		}
	}
	_, err := io.WriteString(w, m.String())
	return err
}

func (r *Report) findings() []string {
	switch {
	case r.Improvement != nil:
		return []string{r.Words}
	case r.Drill != nil:
		return []string{r.ValuesInWords(), r.Drill.Words}
	case r.HasDifference():
		return []string{r.Comparison.Words, r.DifferenceInWords()}
	case r.Comparison != nil:
		return []string{r.Comparison.Words}
	}
	return nil
}

func (r *Report) writeCandidates(m *markdown) {
	if r.Confirmation != nil {
		m.tables(r.Confirmation.Scores(), r.Confirmation.Clues())
	}
	m.heading("Candidates")
	m.paragraphs(ScreeningCaveat)
	for _, c := range r.Candidates {
		m.paragraphs(r.CandidateName(c)+": "+r.ScreeningInWords(c), c.Reason)
		if c.Diff != "" {
			m.block(c.Diff)
		}
	}
}
