// Package reply finds the order in a model's text.
package reply

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"cogarena/game"
)

// maxOpeners is far above what any model writes. A flood of braces from a player is refused, not searched.
const maxOpeners = 20_000

var (
	errFlood     = fmt.Errorf("the reply has more than %d braces and tags", maxOpeners)
	errNoObject  = errors.New("the reply holds no JSON object")
	errReasoning = errors.New("the reply ends inside its reasoning, before any order")
	errCutOff    = errors.New("the reply ends inside a JSON object")
	errMalformed = errors.New("the reply's last object is not valid JSON")
	errBuried    = errors.New("the reply's last object names an order's key, but is not one order")
)

const reasoningName = `(?i:think|thinking|thought|reasoning)>`

var (
	reasoningTag = regexp.MustCompile(`^</?` + reasoningName)
	reasoningEnd = regexp.MustCompile(`</` + reasoningName)
	// objectStart tells an object, or what is left of one, from a brace in prose.
	objectStart = regexp.MustCompile(`^\{[\s\pZ]*(?:["'“\\}#]|/[/*]|\w+\s*[:=]|\w*\s*$)`)
)

// Extract returns the answer in a reply: the last object outside any reasoning
// block that has one of orderKeys, itself or under a wrapper key. If that object
// is broken or cut off, no earlier one takes its place.
//
// A reply with no such object yields its last object of any shape, so that the
// game can say what that lacks. Time is linear in the length of the text.
func Extract(text string, orderKeys []string) (game.Object, error) {
	s := search{keys: orderKeys, err: errNoObject}
	text = strings.ToValidUTF8(text, "\uFFFD")
	for range maxOpeners + 1 {
		next := strings.IndexAny(text, "{<")
		if next < 0 {
			return s.object, s.err
		}
		switch text = text[next:]; {
		case text[0] == '{' && objectStart.MatchString(text):
			text = s.passObject(text)
		case text[0] == '<' && reasoningTag.MatchString(text):
			text = s.passReasoning(text)
		default:
			text = text[1:]
		}
	}
	return nil, errFlood
}

// search holds the answer so far. Its methods return the text that is left.
type search struct {
	keys    []string
	object  game.Object
	err     error
	ordered bool // the answer looks like an order, so only another such replaces it
}

func (s *search) passReasoning(text string) string {
	if text[1] == '/' {
		// Chat templates often supply the opening tag, so all before this was reasoning.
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
		if ordered = s.mentionsKey(object); ordered {
			object, err = s.unwrap(object)
		}
	} else {
		// A draft abandoned in mid-string swallows the tag that ends the reasoning.
		if ends := reasoningEnd.FindAllStringIndex(span, -1); ends != nil {
			return text[ends[len(ends)-1][0]:]
		}
		lower := strings.ToLower(span)
		ordered = errors.Is(err, errCutOff) || slices.ContainsFunc(s.keys, func(key string) bool {
			return strings.Contains(lower, strings.ToLower(key))
		})
	}
	if ordered || !s.ordered {
		s.object, s.err, s.ordered = object, err, ordered
	}
	return text[length:]
}

// mentionsKey looks at any depth and in any case: a garbled final answer must
// still displace the drafts before it.
func (s *search) mentionsKey(value any) bool {
	switch value := value.(type) {
	case []any:
		return slices.ContainsFunc(value, s.mentionsKey)
	case game.Object:
		for name, member := range value {
			if s.isKey(name) || s.mentionsKey(member) {
				return true
			}
		}
	}
	return false
}

func (s *search) isKey(name string) bool {
	return slices.ContainsFunc(s.keys, func(key string) bool { return strings.EqualFold(key, name) })
}

func (s *search) hasKey(object game.Object) bool {
	for name := range object {
		if s.isKey(name) {
			return true
		}
	}
	return false
}

// unwrap finds the order in {"order": {...}}. Remarks may stand beside the
// wrapper key, but other structures may not: that would be an echo of the view.
func (s *search) unwrap(outer game.Object) (game.Object, error) {
	if s.hasKey(outer) {
		return outer, nil
	}
	var structures []any
	for _, member := range outer {
		switch member.(type) {
		case game.Object, []any:
			structures = append(structures, member)
		}
	}
	if inner, ok := structures[0].(game.Object); ok && len(structures) == 1 && s.hasKey(inner) {
		return inner, nil
	}
	return nil, errBuried
}
