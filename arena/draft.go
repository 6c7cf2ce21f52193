package arena

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"cogarena/arena/schedule"
	"cogarena/arena/spend"
	"cogarena/arena/workbench"
	"cogarena/game"
	"cogarena/internal/files"
	"cogarena/internal/runner"
	"cogarena/internal/store"
	"cogarena/internal/usage"
	"cogarena/model"
)

// longestName is the most characters in a draft's name for a prompt or a model.
const longestName = 120

// Draft is a comparison or an improvement as a page asks for it. Unlike a Request it holds only text and names: it has
// no field for a file, a program or an address. Its keys are those of the flags that it stands for.
type Draft struct {
	Kind    schedule.Kind `json:"kind"`
	Game    string        `json:"game"`
	Variant string        `json:"variant"`
	Part    string        `json:"part"`
	// An improvement starts from A, and has no B.
	A Entrant `json:"a"`
	B Entrant `json:"b"`
	// With is a bot.
	With    string `json:"with"`
	Seating string `json:"seating"`
	Model   string `json:"model"`
	Coach   string `json:"coach"`
	Effort  string `json:"effort"`
	// System is the text of a system prompt, and Set and Price have an entry on each line.
	System      string   `json:"system"`
	Set         string   `json:"set"`
	Price       string   `json:"price"`
	SeedsOf     string   `json:"seeds_of"`
	MaxEpisodes *int     `json:"max_episodes"`
	AllowSame   bool     `json:"aa"`
	By          string   `json:"by"`
	Gap         *float64 `json:"gap"`

	Flex          bool `json:"flex"`
	HostedTiming  bool `json:"hosted_timing"`
	StrictReplies bool `json:"strict_replies"`
	Limits
}

// Entrant is one of a draft's policies: a bot, or else a prompt.
type Entrant struct {
	Bot    string `json:"bot"`
	Name   string `json:"name"`
	Prompt string `json:"prompt"`
	// Model, if set, replaces the draft's.
	Model string `json:"model"`
}

// Limits are those that a page sets.
type Limits struct {
	MaxCost  *float64 `json:"max_cost"`
	MaxCalls *int64   `json:"max_calls"`
}

func (c Limits) options() Options { return Options{MaxCost: c.MaxCost, MaxCalls: c.MaxCalls} }

// admits refuses what a page may not set going: a program, or model calls with no limit.
func (c Limits) admits(planned *schedule.Schedule, limit spend.Amount) error {
	if planned.HasProgram() {
		return usage.Errorf("a page starts no program, and this run has an exec: policy: use the terminal")
	}
	limit, err := c.options().limit(planned, limit)
	if _, prompted := planned.Models(); err == nil && prompted && limit == spend.Unlimited {
		return usage.Errorf("a run that calls a model needs a cap, in dollars or in calls")
	}
	return err
}

// QuoteDraft checks and estimates a draft, with a paragraph on each line. It suggests no cap, and stores and spends
// nothing.
func (s *Service) QuoteDraft(ctx context.Context, d Draft) (quote Quote, err error) {
	planned, err := s.scheduleDraft(ctx, d)
	if err != nil {
		return quote, err
	}
	estimate, err := s.Estimate(ctx, planned, d.options())
	if err != nil {
		return quote, err
	}
	quote.Calls, quote.Obstacle = estimate.Total.Calls, s.obstacle(planned)
	quote.Words = cmp.Or(strings.Join(estimate.InWords(planned), "\n"), NoModelInWords)
	if refusal := d.admits(planned, spend.Unlimited); refusal != nil && quote.Obstacle == "" {
		quote.Obstacle = refusal.Error()
	}
	return quote, nil
}

// StartDraft is Start for a draft, which must have a cap if it calls a model. The run outlasts ctx.
func (s *Service) StartDraft(ctx context.Context, d Draft) (Started, error) {
	planned, err := s.scheduleDraft(ctx, d)
	if err == nil {
		err = d.admits(planned, spend.Unlimited)
	}
	if err != nil {
		return Started{}, err
	}
	return s.Start(context.WithoutCancel(ctx), planned, s.forPage(d.options()))
}

// ResumeCapped is Resume on the terms of StartDraft. A limit that c leaves out stands.
func (s *Service) ResumeCapped(ctx context.Context, name string, c Limits) (Started, error) {
	_, run, err := s.find(ctx, name)
	if err == nil {
		err = c.admits(run.Schedule, run.Limit)
	}
	if err != nil {
		return Started{}, err
	}
	limit, _ := c.options().limit(run.Schedule, run.Limit)
	if run.State == store.AtLimit && limit.Within(run.Limit) {
		return Started{}, usage.Errorf("raise the cap, which counts all that the run has spent")
	}
	// The name may be LastRun, which could by now be another run than the one that was checked.
	return s.Resume(context.WithoutCancel(ctx), strconv.Itoa(run.ID), s.forPage(c.options()))
}

// forPage has the end of a run that a page starts do what the end of a command would: print the provider's own words
// for a failure, which are not stored, and write an improvement's --out.
func (s *Service) forPage(o Options) Options {
	say := func(words string) { fmt.Fprintln(s.stderr(), game.PrintableLine(words)) }
	o.afterwards = func(ctx context.Context, run int, ended error) {
		if hasPrivateWords(ended) {
			say(fmt.Sprintf("Run %d failed: %v", run, ended))
		}
		if written, err := s.WriteConfirmed(ctx, strconv.Itoa(run)); err != nil {
			say(err.Error())
		} else if written != "" {
			say(written)
		}
	}
	return o
}

func hasPrivateWords(err error) bool { return err != nil && runner.PublicMessage(err) != err.Error() }

func (s *Service) scheduleDraft(ctx context.Context, d Draft) (*schedule.Schedule, error) {
	p, err := s.Games.Find(d.Game)
	if err != nil {
		return nil, usage.Wrap(err)
	}
	request, err := d.request(p.Game().Info())
	if err != nil {
		return nil, usage.Wrap(err)
	}
	return s.Schedule(ctx, request)
}

func (d *Draft) request(info *game.Info) (Request, error) {
	r := Request{
		Kind: d.Kind, Part: d.Part, Seating: d.Seating, Prices: filledLines(d.Price),
		Setup: workbench.Episode{
			Game: info.Name, Variant: d.Variant, Effort: d.Effort, Flex: d.Flex, HostedTiming: d.HostedTiming,
			StrictReplies: d.StrictReplies,
		},
	}
	entrants := []Entrant{d.A, d.B}
	switch d.Kind {
	case schedule.Compare:
		r.SeedsOf, r.MaxEpisodes, r.AllowSame = strings.TrimSpace(d.SeedsOf), d.MaxEpisodes, d.AllowSame
		r.By, r.Gap = d.By, d.Gap
	case schedule.Improve:
		entrants, r.Improvement.Coach = entrants[:1], strings.TrimSpace(d.Coach)
	default:
		return r, game.Unknown("kind of run", string(d.Kind), []string{"compare", "improve"})
	}
	for i, entrant := range entrants {
		policy, err := entrant.policy(info, string(rune('A'+i)), cmp.Or(strings.TrimSpace(d.Model), model.Default))
		if err != nil {
			return r, err
		}
		r.Policies = append(r.Policies, policy)
	}
	var botErr, settingsErr, systemErr error
	if d.With != "" {
		r.Company = make([]workbench.Policy, 1)
		r.Company[0], botErr = botNamed(info, d.With)
	}
	r.Setup.Settings, settingsErr = workbench.ParseSettings(filledLines(d.Set))
	r.Setup.Rules, systemErr = files.DecodeText([]byte(d.System))
	if r.Setup.Rules = strings.TrimSpace(r.Setup.Rules); r.Setup.Rules != "" {
		r.SystemFile = "from the page"
	}
	return r, cmp.Or(botErr, settingsErr, systemErr, checkName("the coach", r.Improvement.Coach))
}

func (e Entrant) policy(info *game.Info, letter, defaultModel string) (workbench.Policy, error) {
	if e.Bot != "" {
		return botNamed(info, e.Bot)
	}
	p := workbench.Policy{
		Name:  cmp.Or(strings.TrimSpace(e.Name), "prompt-"+strings.ToLower(letter)),
		Model: cmp.Or(strings.TrimSpace(e.Model), defaultModel),
	}
	if err := cmp.Or(checkName("the name of "+letter, p.Name), checkName("the model", p.Model)); err != nil {
		return p, err
	}
	if info.HasBot(p.Name) {
		return p, fmt.Errorf("%s is a prompt, and %s is the name of a bot: give it another", letter, p.Name)
	}
	if p.Model != defaultModel {
		p.Name += "@" + p.Model
	}
	text, err := files.DecodeText([]byte(e.Prompt))
	if err != nil {
		return p, fmt.Errorf("prompt %s: %w", letter, err)
	}
	p.Prompt, err = info.CleanPrompt(text)
	if errors.Is(err, game.ErrNoPrompt) && strings.TrimSpace(text) == "" {
		return p, fmt.Errorf("prompt %s is empty: write one, or choose a bot", letter)
	} else if err != nil {
		return p, fmt.Errorf("prompt %s %w", letter, err)
	}
	return p, nil
}

func botNamed(info *game.Info, name string) (workbench.Policy, error) {
	if !info.HasBot(name) {
		return workbench.Policy{}, game.Unknown(info.Name+" bot", name, info.BotNames())
	}
	return workbench.BotPolicy(name), nil
}

func checkName(what, name string) error {
	if utf8.RuneCountInString(name) > longestName || game.PrintableLine(name) != name {
		return fmt.Errorf("%s must be one line of at most %d characters", what, longestName)
	}
	return nil
}

func filledLines(text string) (lines []string) {
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}
