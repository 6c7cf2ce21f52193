package report

import (
	"testing"
)

func TestNamesStayTextInMarkdown(t *testing.T) {
	for text, want := range map[string]string{
		"a|b *c* <i>":          `a\|b \*c\* \<i\>`,
		"![x](http://h/y)":     `\!\[x\](http\://h/y)`,
		"www.example.com @bob": `www\.example.com \@bob`,
		"1. one":               `1\. one`,
		"- one":                `\- one`,
		"-0.25":                "-0.25",
	} {
		if got := escaped(text); got != want {
			t.Errorf("%q is written %q, want %q", text, got, want)
		}
	}
}
