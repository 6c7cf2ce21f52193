package reply

import (
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"cogarena/game"
)

// keys are those of a game's orders, with the main one first.
type keys []string

// find returns the key that a name stands for, in any case, or "".
func (k keys) find(name string) string {
	name = strings.TrimSpace(strings.Map(narrow, name))
	if i := slices.IndexFunc(k, func(key string) bool { return strings.EqualFold(key, name) }); i >= 0 {
		return k[i]
	}
	return ""
}

// in lists the keys at the top of an object.
func (k keys) in(object game.Object) (found []string) {
	for name := range object {
		if key := k.find(name); key != "" {
			found = append(found, key)
		}
	}
	return found
}

func (k keys) hasMain(object game.Object) bool { return slices.Contains(k.in(object), k[0]) }

// mentionedIn looks at any depth: a garbled final answer must still displace the drafts before it.
func (k keys) mentionedIn(value any) bool {
	switch value := structure(value).(type) {
	case []any:
		return slices.ContainsFunc(value, k.mentionedIn)
	case game.Object:
		for name, member := range value {
			if k.find(name) != "" || k.mentionedIn(member) {
				return true
			}
		}
	}
	return false
}

// structure returns a list or an object, even one written inside a string as a tool call's is, or else nil.
func structure(value any) any {
	switch value := value.(type) {
	case game.Object, []any:
		return value
	case string:
		if objectStart.MatchString(value) {
			if object, _, err := readObject(value); err == nil {
				return object
			}
		}
	}
	return nil
}

// misspeltIn reports a key in the wrong case beside a right one: a game would play the one, and default the other.
func (k keys) misspeltIn(order game.Object) bool {
	var right, wrong bool
	for _, key := range k.in(order) {
		_, spelt := order[key]
		right, wrong = right || spelt, wrong || !spelt
	}
	return right && wrong
}

// unwrap finds the order in {"order": {...}}. Remarks may stand beside the
// wrapper key, but other structures may not: that would be an echo of the view.
func (k keys) unwrap(outer game.Object) (game.Object, error) {
	var structures []any
	for name, member := range outer {
		_, isText := member.(string)
		if nested := structure(member); nested != nil && (!isText || k.find(name) == "") {
			structures = append(structures, nested)
		}
	}
	own := k.in(outer)
	lacking := slices.DeleteFunc(slices.Clone(k), func(key string) bool { return slices.Contains(own, key) })
	switch {
	case !lacking.mentionedIn(structures):
		return outer, nil
	case k.hasMain(outer) && k[:1].mentionedIn(structures):
		return outer, nil // beside an earlier order or an alternative
	}
	inner, ok := structures[0].(game.Object)
	if !ok || len(structures) > 1 || k.hasMain(outer) || len(k.in(inner)) == 0 {
		return nil, errBuried
	}
	order := game.Object{}
	for _, key := range k {
		if member, given := outer[key]; given && structure(member) == nil {
			order[key] = member
		}
	}
	maps.Copy(order, inner)
	if k[:1].mentionedIn(inner) && !k.hasMain(inner) {
		return nil, errBuried // wrapped twice
	}
	return order, nil
}

// statement is a field outside any object, as in YAML or after a lost brace: a
// name, and a list, a number or one word that ends its clause.
var statement = regexp.MustCompile(
	`(\w+)(?:["'”’*` + "`" + `]|&quot;)*[ \t]*[:=][ \t*]*(\[[^\[\]]{0,80}\]|"[\w-]+"|'[\w-]+'|[\w.+-]*\w)` +
		`[ \t]*(?:[,;}\r\n]|\.\s|\.?$)`)

// revisedIn reports whether prose gives one of the order's keys another value, which makes the order a draft.
func (k keys) revisedIn(prose string, order game.Object) bool {
	for _, parts := range statement.FindAllStringSubmatch(strings.Map(narrow, prose), -1) {
		name, key := parts[1], k.find(parts[1])
		ordered, given := order[key]
		_, isText := ordered.(string)
		// "Note: careful." and "drive: north," only explain the order.
		explains := unicode.IsLetter(rune(parts[2][0])) && (name != key || !isText)
		if key == "" || explains {
			continue
		}
		stated, _, err := readObject(`{"value":` + parts[2] + `}`)
		if err == nil && (given || key == k[0]) && !same(stated["value"], ordered) {
			return true
		}
	}
	return false
}

// same compares values as a reader would: 1 is 1.0, and case does not matter.
func same(a, b any) bool {
	switch a := a.(type) {
	case []any:
		list, _ := b.([]any)
		return slices.EqualFunc(a, list, same)
	case json.Number:
		number, _ := b.(json.Number)
		x, _ := a.Float64()
		y, err := number.Float64()
		return err == nil && x == y
	case string:
		text, _ := b.(string)
		return strings.EqualFold(a, text)
	case bool:
		return a == b
	}
	return a == nil && b == nil
}
