package pages

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/aymanbagabas/go-udiff"
)

// diffLine is one line of a report's diff. Its mark is "-", "+" or a space.
type diffLine struct {
	Mark  string
	Spans []span
}

// span is a stretch of a line. Changed marks the words that an edit took out or put in.
type span struct {
	Text    string
	Changed bool
}

// diffLines reads a report's diff. A prompt's lines are often whole paragraphs, so where lines give way to others, it
// also marks the words that differ.
func diffLines(diff string) (lines []diffLine) {
	var removed, added []string
	flush := func() {
		before, after := markWords(strings.Join(removed, ""), strings.Join(added, ""))
		lines = append(append(lines, splitLines("-", before)...), splitLines("+", after)...)
		removed, added = nil, nil
	}
	for line := range strings.Lines(diff + "\n") {
		switch mark, text := line[:1], line[min(2, len(line)-1):]; mark {
		case "-":
			removed = append(removed, text)
		case "+":
			added = append(added, text)
		default:
			flush()
			lines = append(lines, splitLines(" ", []span{{Text: text}})...)
		}
	}
	flush()
	return lines
}

var token = regexp.MustCompile(`(?s)\pN+(\.\pN+)+|[\pL\pN_]+|.`)

// markWords marks nothing if the texts have too little in common for marks to help.
func markWords(before, after string) (inBefore, inAfter []span) {
	// The library compares lines, so each word is given one.
	wordLines := func(text string) string {
		var lines strings.Builder
		for _, word := range token.FindAllString(text, -1) {
			lines.WriteString(strconv.Quote(word) + "\n")
		}
		return lines.String()
	}
	from, to := wordLines(before), wordLines(after)
	changes, _ := udiff.ToUnifiedDiff("", "", from, udiff.Lines(from, to), len(from))
	shared := 0
	for _, hunk := range changes.Hunks {
		for _, line := range hunk.Lines {
			word, _ := strconv.Unquote(strings.TrimSuffix(line.Content, "\n"))
			if line.Kind != udiff.Insert {
				inBefore = extend(inBefore, span{word, line.Kind == udiff.Delete})
			}
			if line.Kind != udiff.Delete {
				inAfter = extend(inAfter, span{word, line.Kind == udiff.Insert})
			}
			if line.Kind == udiff.Equal {
				shared += len(strings.TrimSpace(word))
			}
		}
	}
	if 3*shared <= min(len(before), len(after)) {
		return []span{{Text: before}}, []span{{Text: after}}
	}
	return inBefore, inAfter
}

// extend adds a word. Two changes with only a space between them read as one.
func extend(spans []span, next span) []span {
	if last := len(spans) - 1; last > 0 && next.Changed && spans[last] == (span{Text: " "}) {
		spans, next.Text = spans[:last], " "+next.Text
	}
	if last := len(spans) - 1; last >= 0 && spans[last].Changed == next.Changed {
		spans[last].Text += next.Text
		return spans
	}
	return append(spans, next)
}

// splitLines makes a line at each line break of the spans.
func splitLines(mark string, spans []span) (lines []diffLine) {
	line := diffLine{Mark: mark}
	for _, s := range spans {
		for piece := range strings.Lines(s.Text) {
			text, ended := strings.CutSuffix(piece, "\n")
			line.Spans = append(line.Spans, span{text, s.Changed && text != ""})
			if ended {
				lines, line = append(lines, line), diffLine{Mark: mark}
			}
		}
	}
	return lines
}
