package pages

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestMarkingWordsKeepsEveryLine(t *testing.T) {
	words := rapid.SliceOfN(rapid.SampledFrom([]string{"go", "wait", " ", " ", "0.5", "é", ".", `"`, `\n`}), 0, 12)
	rapid.Check(t, func(t *rapid.T) {
		var want []string
		for range rapid.IntRange(1, 3).Draw(t, "hunks") {
			for _, mark := range []string{"- ", "+ ", "  "} {
				for range rapid.IntRange(strings.Count(mark, "  "), 2).Draw(t, "lines") {
					want = append(want, mark+strings.Join(words.Draw(t, "words"), ""))
				}
			}
		}
		var got []string
		for _, line := range diffLines(strings.Join(want, "\n")) {
			text := line.Mark + " "
			for _, s := range line.Spans {
				text += s.Text
			}
			got = append(got, text)
		}
		if strings.Join(got, "\n") != strings.Join(want, "\n") {
			t.Fatalf("%q became %q", want, got)
		}
	})
}
