package reply

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// token is one lexeme of JSON as models write it, with habits from Python and JavaScript.
type token struct {
	kind kind
	// text is in ordinary characters, apart from a string's, and size is its length in the reply.
	text string
	size int
}

type kind uint8

const (
	mark kind = iota // punctuation, or a character that has no place in JSON
	space
	comment
	quoted
	word // a number, a constant, or a string without its quotes
)

var (
	closingQuotes = map[rune]rune{'"': '"', '\'': '\'', '“': '”', '”': '”', '‘': '’', '＂': '＂', '＇': '＇'}
	constants     = map[string]string{
		"true": "true", "false": "false", "null": "null",
		"True": "true", "False": "false", "None": "null",
	}
	looseNumber = regexp.MustCompile(`^(?:\+|(-))?0*(\d*)(\.\d*)?([eE][-+]?\d+)?$`)
	bareString  = regexp.MustCompile(`^(?:[A-Za-z_][\w-]*|-?[\d.]+%)$`)
)

// nextToken returns the start of text, which is not empty. A string or comment
// that never ends takes all of it.
func nextToken(text string) token {
	first, size := utf8.DecodeRuneInString(text)
	found := mark
	switch {
	case unicode.IsSpace(first), unicode.Is(unicode.Cf, first):
		found = space
	case closingQuotes[first] != 0:
		size += quotedLength(text[size:], closingQuotes[first])
		return token{quoted, text[:size], size}
	case first == '#' || strings.HasPrefix(text, "//"):
		found, size = comment, len(through(text, 1, "\n"))
	case strings.HasPrefix(text, "/*"):
		found, size = comment, len(through(text, 2, "*/"))
	case inWord(first):
		found, size = word, len(text)-len(strings.TrimLeftFunc(text, inWord))
	}
	return token{found, strings.Map(narrow, text[:size]), size}
}

// narrow gives the ASCII form of a full-width character, as Chinese and Japanese text has them, or of a minus sign.
func narrow(r rune) rune {
	switch {
	case r >= '！' && r <= '～':
		return r - '！' + '!'
	case r == '−':
		return '-'
	case r == '、':
		return ','
	}
	return r
}

func inWord(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("_.+-%", narrow(r))
}

func through(text string, from int, end string) string {
	_, after, _ := strings.Cut(text[from:], end)
	return text[:len(text)-len(after)]
}

func quotedLength(text string, closing rune) int {
	escaped := false
	for i, r := range text {
		if r == closing && !escaped {
			return i + utf8.RuneLen(r)
		}
		escaped = r == '\\' && !escaped
	}
	return len(text)
}

func (t token) endsValue() bool {
	return t.kind == quoted || t.kind == word || t.text == "}" || t.text == "]"
}

// respell appends the token in JSON's own spelling. One that has none is left for the parser to refuse.
func (t token) respell(out []byte) []byte {
	switch {
	case t.kind == quoted:
		return respellString(out, t.text)
	case t.kind == word:
		return append(out, respellWord(t.text)...)
	case t.kind == comment && t.text[0] == '#':
		out = append(out, "//"...)
	}
	return append(out, t.text...)
}

func respellWord(text string) string {
	if constant, ok := constants[text]; ok {
		return constant
	}
	if bareString.MatchString(text) {
		return strconv.Quote(text)
	}
	parts := looseNumber.FindStringSubmatch(text)
	if parts == nil || !strings.ContainsAny(text, "0123456789") {
		return text
	}
	sign, whole, fraction, exponent := parts[1], parts[2], parts[3], parts[4]
	if fraction == "." {
		fraction = ".0"
	}
	return sign + cmp.Or(whole, "0") + fraction + exponent
}

func respellString(out []byte, text string) []byte {
	_, opening := utf8.DecodeRuneInString(text)
	_, closing := utf8.DecodeLastRuneInString(text[opening:])
	out = append(out, '"')
	escaped := false
	for _, r := range strings.ReplaceAll(text[opening:len(text)-closing], "\r\n", "\n") {
		switch {
		case !escaped && r == '\\':
			escaped = true
			continue
		case !escaped, r == '\'':
			out = appendLiteral(out, r)
		case strings.ContainsRune(`"\/bfnrtu`, r):
			out = append(out, '\\', byte(r))
		case r == 'v':
			out = appendLiteral(out, '\v')
		default:
			out = appendLiteral(appendLiteral(out, '\\'), r)
		}
		escaped = false
	}
	return append(out, '"')
}

func appendLiteral(out []byte, r rune) []byte {
	if r < ' ' || r == '"' || r == '\\' {
		return fmt.Appendf(out, `\u%04x`, r)
	}
	return utf8.AppendRune(out, r)
}
