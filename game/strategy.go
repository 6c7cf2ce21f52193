package game

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// ErrNoPrompt is CleanPrompt's error for a text with nothing outside its comments.
var ErrNoPrompt = errors.New("holds no prompt outside its comments")

var htmlComment = regexp.MustCompile(`(?ms)^[ \t]*<!--(?:[^-]|-[^-]|--+[^->])*--+>[ \t]*\n|<!--.*?-->`)

// CleanPrompt drops a strategy's HTML comments, and checks that a server would keep all of the rest.
// Its error reads on from the name of the text.
func (i *Info) CleanPrompt(text string) (string, error) {
	prompt := strings.TrimSpace(htmlComment.ReplaceAllString(text, ""))
	runes := utf8.RuneCountInString(prompt)
	switch {
	case strings.Contains(prompt, "<!--"):
		return "", errors.New("opens a comment with <!-- and never closes it with -->")
	case runes == 0:
		return "", ErrNoPrompt
	case runes > i.PromptCap:
		return "", fmt.Errorf("has %d characters, and a %s server would cut it at %d: shorten it by %d",
			runes, i.Title, i.PromptCap, runes-i.PromptCap)
	}
	return prompt, nil
}

// SameWords reports whether two texts differ only in their spacing.
func SameWords(a, b string) bool { return slices.Equal(strings.Fields(a), strings.Fields(b)) }
