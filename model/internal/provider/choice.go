package provider

import (
	"maps"
	"net/http"
	"regexp"
	"strings"
	"sync"

	"cogarena/model"
)

// Fields are top-level members of a request's body.
type Fields map[string]any

// Choice is a part of a request that models accept in different forms. No error
// code says which form a model wants, so a refusal is judged by its words.
type Choice struct {
	Name string
	// Forms are in order of preference. The last is the plainest, often nil.
	Forms []Fields
	// Blame matches a refusal of this choice, written in lower case and without underscores.
	Blame *regexp.Regexp
	// Extra marks fields that a server may never have heard of. A refusal that blames nothing drops them too.
	Extra bool
	// Asked marks the user's own choice of effort. It is dropped for a model with no such setting, but a model
	// that refuses only this level is not played at another.
	Asked bool
}

var (
	mentionsTemperature = regexp.MustCompile(`temperature`)
	// unknownField matches a refusal of a field whatever its value.
	unknownField = regexp.MustCompile(
		`(unrecogni[sz]ed|unknown|unsupported|unexpected|extra|extraneous|additional) (request )?` +
			`(argument|field|input|key|name|param|propert)|not support (the )?(\w+ )?param`)
	// otherCause matches a refusal that no change of form would meet.
	otherCause    = regexp.MustCompile(`context|maxtokens|maxcompletiontokens|too long|model.*not (be )?(found|exist)`)
	mentionsLevel = regexp.MustCompile(
		`\b(` + strings.Join(model.Efforts, "|") + `|values?|levels?|disabled?|betweentools|mandatory|budget)\b`)
)

// Temperature is the choice of sending the request's temperature, which reasoning models refuse.
func Temperature(request model.Request) Choice {
	choice := Choice{Name: "temperature", Forms: []Fields{nil}, Blame: mentionsTemperature}
	if request.Temperature != nil {
		choice.Forms = []Fields{{"temperature": *request.Temperature}, nil}
	}
	return choice
}

// form is one call's place in each choice.
type form struct {
	choices []Choice
	places  map[string]int
	// proven means that the model has replied to this form before.
	proven bool
}

func (f *form) fields() Fields {
	fields := Fields{}
	for _, choice := range f.choices {
		maps.Copy(fields, choice.Forms[min(f.places[choice.Name], len(choice.Forms)-1)])
	}
	return fields
}

// adapt changes the form to meet a failure, and reports whether it is worth sending.
func (f *form) adapt(failure *model.Error) bool {
	// llama.cpp reports a value that its chat template refuses as a 500.
	refused := failure.Kind == model.Rejected
	if !refused && (f.proven || failure.Status != http.StatusInternalServerError) {
		return false
	}
	words := strings.ToLower(strings.ReplaceAll(failure.Words, "_", ""))
	unknown, levelRefused := unknownField.MatchString(words), false
	for _, choice := range f.choices {
		next, last := f.places[choice.Name]+1, len(choice.Forms)-1
		if next > last || !choice.Blame.MatchString(words) {
			continue
		}
		if unknown {
			next = last
		}
		if choice.Asked && next == last && !unknown && mentionsLevel.MatchString(words) {
			levelRefused = true
			continue
		}
		f.places[choice.Name] = next
		return true
	}
	if levelRefused {
		failure.Kind = model.Rejected
		failure.Public += ", refusing the effort that was asked for"
		return false
	}
	badRequest := failure.Status == http.StatusBadRequest || failure.Status == http.StatusUnprocessableEntity ||
		strings.Contains(words, "parameter")
	if !refused || f.proven || otherCause.MatchString(words) {
		return false
	}
	// The mark goes first, and alone: unlike the extras, it does not change how the model answers.
	return f.drop(isCacheMark) || badRequest && f.drop(func(choice Choice) bool { return choice.Extra })
}

func (f *form) drop(which func(Choice) bool) (dropped bool) {
	for _, choice := range f.choices {
		if last := len(choice.Forms) - 1; which(choice) && f.places[choice.Name] < last {
			f.places[choice.Name], dropped = last, true
		}
	}
	return dropped
}

// learnt holds, for each sort of request, the places that have brought a reply. Refusals
// alone teach nothing, since one about something else may mention a field.
type learnt struct {
	mu     sync.Mutex
	places map[requestSort]map[string]int
}

// requestSort is what decides a request's choices.
type requestSort struct {
	effort string
	cache  bool
}

func (l *learnt) start(request model.Request, choices []Choice) *form {
	l.mu.Lock()
	defer l.mu.Unlock()
	known, proven := l.places[requestSort{request.Effort, request.Cache}]
	f := &form{choices: choices, places: map[string]int{}, proven: proven}
	maps.Copy(f.places, known)
	return f
}

func (l *learnt) keep(request model.Request, f *form) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.places == nil {
		l.places = map[requestSort]map[string]int{}
	}
	l.places[requestSort{request.Effort, request.Cache}] = f.places
}
