package arena

import (
	"cmp"
	"errors"
	"path/filepath"
	"regexp"
	"strings"

	"cogarena/arena/report"
	"cogarena/arena/workbench"
	"cogarena/episode"
	"cogarena/game"
	"cogarena/internal/usage"
	"cogarena/model"
)

// editedSuffix ends the name of a strategy that differs from the one that it began as.
const editedSuffix = " (edited)"

// preface is the comment with which a starter explains its file. It would fill an editor's first screen.
var preface = regexp.MustCompile(`(?s)^\s*<!--.*?-->\s*`)

// Strategy is a prompt's text, and the model that answers it.
type Strategy struct {
	Text  string `json:"text"`
	Model string `json:"model"`
}

// Starting is the strategy to begin editing from.
type Starting struct {
	Strategy
	// Name is its policy's, or "starter". Own says that it is the seat's, and not the game's starter.
	Name string `json:"name"`
	Own  bool   `json:"own"`

	// setup has the system prompt, reader and effort that the seat played under, and systemFile names the first.
	setup      workbench.Episode
	systemFile string
}

// Starting gives the seat's own strategy if the store or the decision log holds it, and otherwise the game's starter.
func (p *Position) Starting() Starting { return p.starting() }

func (p *Position) findStarting() Starting {
	info, from := p.origin.Info(), p.origin.episode
	s := Starting{Strategy: Strategy{preface.ReplaceAllString(info.Starter, ""), model.Default}, Name: "starter"}
	var own workbench.Policy
	if planned := from.planned; planned != nil {
		s.setup = workbench.Episode{Rules: planned.Rules, StrictReplies: planned.StrictReplies, Effort: planned.Effort}
		s.systemFile, own = from.systemFile, planned.Seats[p.Request.Seat]
	}
	if !own.IsPrompt() {
		var rules string
		if own, rules = p.loggedPolicy(); rules != "" && s.setup.Rules == "" {
			s.setup.Rules, s.systemFile = rules, "the one in the decision log"
		}
	}
	s.Model = cmp.Or(own.Model, s.Model)
	if own.Prompt != "" {
		s.Text, s.Name, s.Own = own.Prompt, strings.TrimSuffix(own.PublicName(), "@"+own.Model), true
	}
	return s
}

// loggedPolicy is as much of the seat's policy as its logged prompt shows, with its rules if they were not the game's.
func (p *Position) loggedPolicy() (policy workbench.Policy, rules string) {
	var asked episode.Attempt
	recorded, _ := p.origin.file.Recorded(p.Request)
	// The entries before a damaged one still serve.
	_ = p.origin.episode.ScanLog(func(entry episode.Entry) {
		// A log of another episode may have the same opening view.
		agrees := recorded.Order == nil || recorded.Order.String() == entry.Summary
		if entry.Seat == p.Request.Seat && entry.Turn == p.Request.Turn && len(entry.Attempts) > 0 && agrees {
			asked, policy.Name = entry.Attempts[0], filepath.Base(strings.Split(entry.Policy, "@")[0])
		}
	})
	if asked.Prompt == nil {
		return workbench.Policy{}, ""
	}
	if provider, _, _ := strings.Cut(asked.Model, "/"); provider == "anthropic" || provider == "openai" {
		policy.Model = asked.Model
	}
	question := p.Question()
	rules, policy.Prompt = splitPrompt(question, *asked.Prompt)
	if strict, ok := question.(game.StrictQuestion); rules == question.Rules() || ok && rules == strict.StrictRules() {
		rules = ""
	}
	return policy, rules
}

// splitPrompt undoes Question.Prompt. It gives nothing for a prompt that has no strategy or is of another question.
func splitPrompt(question game.Question, prompt game.Prompt) (rules, strategy string) {
	const rulesMark, strategyMark, between = "\x00rules\x00", "\x00strategy\x00", "\x00"
	form := question.Prompt(rulesMark, strategyMark, "")
	groups := strings.NewReplacer(rulesMark, "(?P<rules>.*?)", strategyMark, "(?P<strategy>.*)")
	pattern, err := regexp.Compile("(?s)^" + groups.Replace(regexp.QuoteMeta(form.System+between+form.User)) + "$")
	if err != nil {
		return "", ""
	}
	found := pattern.FindStringSubmatch(prompt.System + between + prompt.User)
	rulesAt, strategyAt := pattern.SubexpIndex("rules"), pattern.SubexpIndex("strategy")
	if found == nil || rulesAt < 0 || strategyAt < 0 {
		return "", ""
	}
	return found[rulesAt], found[strategyAt]
}

// Changes gives the lines in which a prompt, with its comments dropped, differs from the starting one.
func (p *Position) Changes(prompt string) string {
	before, _ := p.origin.Info().CleanPrompt(p.Starting().Text)
	return report.Diff(before, prompt)
}

// policy checks an edit of the strategy, and names it.
func (s Starting) policy(info *game.Info, edit Strategy) (workbench.Policy, error) {
	policy := workbench.Policy{Name: s.Name, Model: strings.TrimSpace(edit.Model)}
	if policy.Model == "" {
		return policy, usage.Errorf("name a model, such as %s", model.Default)
	}
	var err error
	// With no strategy, a model plays from the rules alone.
	if policy.Prompt, err = info.CleanPrompt(edit.Text); err != nil && !errors.Is(err, game.ErrNoPrompt) {
		return policy, usage.Errorf("the strategy %w", err)
	}
	if before, _ := info.CleanPrompt(s.Text); !game.SameWords(before, policy.Prompt) {
		policy.Name = strings.TrimSuffix(s.Name, editedSuffix) + editedSuffix
	}
	return policy, nil
}
