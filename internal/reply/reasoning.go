package reply

import (
	"regexp"
	"strings"
	"unicode/utf8"
)

const tagName = `(?i:(?:\w+:)?(?:think|thinking|thoughts?|reason|reasoning|analysis|reflection|scratch_?pad|` +
	`inner_monologue|chain_of_thought))`

// The marks around reasoning, in each family's dialect.
const (
	opening = `<` + tagName + `(?:\s[^<>]{0,80})?>` +
		`|(?i:\[think\])` + // Mistral
		`|◁think▷` + // Kimi
		`|<\|channel\|>\s*analysis` + // gpt-oss
		`|<\|channel>thought|<unused94>` + // Gemma
		`|<\|(?:think|begin_of_thought|START_THINKING|inner_prefix)\|>`
	closing = `</` + tagName + `\s{0,4}>` +
		`|(?i:\[/think\])` +
		`|◁/think▷` +
		`|<\|channel\|>\s*final` +
		`|<channel\|>|<unused95>` +
		`|<\|(?:/think|end_of_thought|END_THINKING|inner_suffix)\|>|\[BEGIN FINAL RESPONSE\]`
	// markStarts are the characters with which a mark begins.
	markStarts = "<[◁"
)

var (
	atMark        = regexp.MustCompile(`^(?:` + opening + `|` + closing + `)`)
	atClosingMark = regexp.MustCompile(`^(?:` + closing + `)`)
	openingMark   = regexp.MustCompile(opening)
	closingMark   = regexp.MustCompile(closing)
	// reasoningEnd adds the marks that end only an open block, since other models write them after an answer.
	reasoningEnd = regexp.MustCompile(closing + `|<\|end\|>|assistantfinal`)
	// bareAnalysis begins a gpt-oss reply from a server that has stripped its marks.
	bareAnalysis = regexp.MustCompile(`^analysis[\pL{]`)
)

func startsWithMark(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return strings.ContainsRune(markStarts, first) && atMark.MatchString(text)
}

// WithoutReasoning returns what follows the last mark that closes reasoning, up to any mark that opens more.
func WithoutReasoning(text string) string {
	if ends := closingMark.FindAllStringIndex(text, -1); ends != nil {
		text = text[ends[len(ends)-1][1]:]
	}
	if start := openingMark.FindStringIndex(text); start != nil {
		return text[:start[0]]
	}
	return text
}
