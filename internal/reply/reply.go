// Package reply finds the order in a model's text.
package reply

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"cogarena/game"
)

// maxOpeners is far above what any model writes. A flood of braces from a player is refused, not searched.
const maxOpeners = 20_000

var (
	errFlood     = fmt.Errorf("the reply has more than %d brackets and tags", maxOpeners)
	errNoObject  = errors.New("the reply holds no JSON object")
	errReasoning = errors.New("the reply ends inside its reasoning, before any order")
	errCutOff    = errors.New("the reply ends inside a JSON object")
	errMalformed = errors.New("the reply's last object is not valid JSON")
	errBuried    = errors.New("the reply's last object names an order's key, but is not one order")
	errMisspelt  = errors.New("the reply's last object misspells one of an order's keys")
	errPartial   = errors.New("the reply's last object is only part of an order")
	errRevised   = errors.New("the reply changes its order after its last object")
)

// objectStart tells an object, or what is left of one, from a brace in prose.
var objectStart = regexp.MustCompile(`^[{｛][\s\pZ\p{Cf}]*(?:["'“”‘＂＇\\}｝#]|/[/*]|\w+\s*[:=：]|\w*\s*$)`)

// Extract returns the answer in a reply: the last object outside any reasoning
// block that has one of orderKeys, itself or under a wrapper key. If that object
// is broken or cut off, or the text after it changes it, no earlier one takes its
// place. The first of orderKeys is the main one, which a whole order has.
//
// A reply with no such object yields its last object of any shape, so that the
// game can say what that lacks. Time is linear in the length of the text.
func Extract(text string, orderKeys []string) (game.Object, error) {
	s := search{keys: orderKeys, err: errNoObject}
	text = strings.ToValidUTF8(text, "\uFFFD")
	if bareAnalysis.MatchString(text) {
		text = s.passReasoning(text)
	}
	scanned := 0
	for range maxOpeners + 1 {
		next := strings.IndexAny(text[scanned:], "{｛"+markStarts)
		if next < 0 {
			return s.answer(text)
		}
		prose, rest := text[:scanned+next], text[scanned+next:]
		switch {
		case objectStart.MatchString(rest):
			s.prose = append(s.prose, prose)
			text, scanned = s.passObject(rest), 0
		case startsWithMark(rest):
			s.prose = append(s.prose, prose)
			text, scanned = s.passReasoning(rest), 0
		default:
			_, size := utf8.DecodeRuneInString(rest)
			scanned += next + size
		}
	}
	return nil, errFlood
}

// search holds the answer so far. Its pass methods return the text that is left.
type search struct {
	keys   keys
	object game.Object
	err    error
	// ordered means that the answer looks like an order, so only another such replaces it.
	ordered bool
	// sawMainKey means that some order so far had the main key.
	sawMainKey bool
	// prose is the text since the answer, outside objects and reasoning.
	prose []string
}

func (s *search) answer(lastProse string) (game.Object, error) {
	revises := func(prose string) bool { return s.keys.revisedIn(prose, s.object) }
	if s.err == nil && s.ordered && (revises(lastProse) || slices.ContainsFunc(s.prose, revises)) {
		return nil, errRevised
	}
	return s.object, s.err
}

func (s *search) passReasoning(text string) string {
	if atClosingMark.MatchString(text) {
		// Chat templates often supply the opening mark, so all before this was reasoning.
		*s = search{keys: s.keys, err: errNoObject}
	}
	if end := reasoningEnd.FindStringIndex(text); end != nil {
		return text[end[1]:]
	}
	if !s.ordered {
		s.object, s.err = nil, errReasoning
	}
	return ""
}

func (s *search) passObject(text string) string {
	object, length, err := readObject(text)
	span := text[:length]
	var ordered bool
	if err == nil {
		ordered = s.keys.mentionedIn(object)
	} else {
		// A draft abandoned in mid-string swallows the mark that ends the reasoning.
		if ends := closingMark.FindAllStringIndex(span, -1); ends != nil {
			return text[ends[len(ends)-1][0]:]
		}
		lower := strings.ToLower(span)
		ordered = errors.Is(err, errCutOff) || slices.ContainsFunc(s.keys, func(key string) bool {
			return strings.Contains(lower, strings.ToLower(key))
		})
	}
	if err == nil && ordered {
		object, err = s.readOrder(object)
	}
	if ordered || !s.ordered {
		s.object, s.err, s.ordered, s.prose = object, err, ordered, s.prose[:0]
	}
	return text[length:]
}

func (s *search) readOrder(object game.Object) (game.Object, error) {
	order, err := s.keys.unwrap(object)
	switch {
	case err != nil:
		return nil, err
	case s.keys.misspeltIn(order):
		return nil, errMisspelt
	case s.keys.hasMain(order):
		s.sawMainKey = true
	case s.sawMainKey:
		// A remark or a correction after the order would be played with defaults for all the rest.
		return nil, errPartial
	}
	return order, nil
}
