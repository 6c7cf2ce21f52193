package ask

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	"cogarena/analysis"
	"cogarena/arena"
	"cogarena/arena/report"
	"cogarena/arena/schedule"
	"cogarena/arena/spend"
	"cogarena/internal/store"
)

// proposal is a run that the page would start: one that asks a strategy again, or else one that plays on.
type proposal struct {
	place
	Ask *struct {
		arena.Strategy
		Times int `json:"times"`
	} `json:"ask"`
	PlayOn *arena.PlayOnRequest `json:"play_on"`
	Cap    *arena.Cap           `json:"cap"`
}

func (h *handler) schedule(ctx context.Context, r proposal) (_ *schedule.Schedule, notes []string, err error) {
	p, err := h.position(ctx, r.place)
	switch {
	case err != nil:
		return nil, nil, err
	case (r.Ask == nil) == (r.PlayOn == nil):
		return nil, nil, errors.New("either ask or play on")
	case r.PlayOn != nil:
		return p.PlayOn(ctx, *r.PlayOn)
	}
	planned, err := p.Ask(ctx, r.Ask.Strategy, r.Ask.Times)
	return planned, nil, err
}

type quote struct {
	arena.Quote
	Notes []string `json:"notes"`
}

// quote is asked for as the person types, so a fault in what they have typed is part of its answer.
func (h *handler) quote(ctx context.Context, r proposal) (q quote, _ error) {
	planned, notes, err := h.schedule(ctx, r)
	if err == nil {
		q.Notes = notes
		q.Quote, err = h.service.Quote(ctx, planned)
	}
	if err != nil {
		q.Obstacle = err.Error()
	}
	return q, nil
}

type runNumber struct {
	Run int `json:"run"`
}

func (h *handler) start(ctx context.Context, r proposal) (runNumber, error) {
	planned, _, err := h.schedule(ctx, r)
	if err != nil {
		return runNumber{}, err
	}
	// The run outlives the request, and the page too. Closing the service stops it.
	started, err := h.service.StartWithin(context.WithoutCancel(ctx), planned, r.Cap)
	return runNumber{started.Run}, err
}

func (h *handler) stop(ctx context.Context, r runNumber) (progress, error) {
	h.service.Cancel(r.Run)
	_ = h.service.Watch(ctx, r.Run, nil) // The progress says how it ended.
	return h.progress(ctx, r)
}

// progress is how a run stands.
type progress struct {
	Run      int  `json:"run"`
	Running  bool `json:"running"`
	Finished bool `json:"finished"`
	// Trouble says why it has stopped short, or what it is waiting for.
	Trouble string `json:"trouble,omitempty"`
	Calls   int64  `json:"calls"`
	// Cost is empty if it is not known.
	Cost string `json:"cost,omitempty"`
}

func (h *handler) progress(ctx context.Context, r runNumber) (progress, error) {
	figures, err := h.service.Report(ctx, strconv.Itoa(r.Run))
	if err != nil {
		return progress{}, err
	}
	return h.progressOf(ctx, figures), nil
}

func (h *handler) progressOf(ctx context.Context, r *report.Report) progress {
	p := progress{Run: r.Run, Running: r.State == store.Running, Finished: r.Finished, Calls: r.Calls}
	if r.Cost != nil {
		p.Cost = spend.Dollars(*r.Cost)
	}
	if r.State == store.Interrupted {
		p.Trouble = "It was stopped before its end. What it paid for is kept"
	} else if !p.Running && !p.Finished {
		p.Trouble = "It stopped: " + r.Reason
		if h.service.Activity(r.Run).ProviderSaidMore {
			p.Trouble += ". The view command has printed the provider's own words in its terminal"
		}
	}
	once, stop := context.WithCancel(ctx)
	stop()
	_ = h.service.Watch(once, r.Run, func(now arena.Progress) {
		if p.Running && time.Now().Before(now.Wait.Until) {
			p.Trouble = fmt.Sprint("Waiting for the provider: ", now.Wait.Cause)
		}
	})
	return p
}

// attempt is one strategy's answers in a stored drill of the position.
type attempt struct {
	progress
	// Key tells it from the other attempts.
	Key      string         `json:"key"`
	Name     string         `json:"name"`
	Strategy arena.Strategy `json:"strategy"`
	Diff     string         `json:"diff"`
	Asked    int            `json:"asked"`
	// Value is the mean of the answers that could be used, and null if there is none.
	Value  *float64 `json:"value"`
	Margin float64  `json:"margin"`
	// Exact says that all those answers have one value, which is exact.
	Exact   bool     `json:"exact"`
	Words   string   `json:"words"`
	Answers []answer `json:"answers"`
}

// answer is an order and the questions that got it. Its Answer is nil for those that got no usable reply.
type answer struct {
	*analysis.Answer
	Questions []string `json:"questions"`
}

func (h *handler) attempts(ctx context.Context, at place) ([]attempt, error) {
	p, err := h.position(ctx, at)
	if err != nil {
		return nil, err
	}
	drills, err := p.Drills(ctx)
	attempts := []attempt{}
	for _, drill := range drills {
		for index, policy := range drill.Schedule.Policies {
			if !policy.IsPrompt() {
				continue
			}
			a := attempt{
				progress: h.progressOf(ctx, drill), Key: fmt.Sprint(drill.Run, "-", index), Name: policy.PublicName(),
				Strategy: arena.Strategy{Text: policy.Prompt, Model: policy.Model}, Asked: drill.Drill.Samples,
				Diff: p.Changes(policy.Prompt), Answers: []answer{},
			}
			for _, position := range drill.Drill.Positions {
				a.add(p, position.Setting, position.Policies[index])
			}
			attempts = append(attempts, a)
		}
	}
	return attempts, err
}

func (a *attempt) add(p *arena.Position, setting analysis.Setting, own report.Answers) {
	if own.Value != nil {
		a.Value, a.Margin, a.Words = own.Value, own.Margin(), p.Compare(setting, *own.Value, own.Margin())
		a.Exact = own.Exact()
	}
	for _, alike := range own.Distinct() {
		group := answer{Answer: alike[0].Answer}
		for _, one := range alike {
			group.Questions = append(group.Questions, one.Episode)
		}
		a.Answers = append(a.Answers, group)
	}
}

type repliesRequest struct {
	Question string `json:"question"`
}

// reply is a model's text. Fault is empty for the one that gave the order.
type reply struct {
	Text  string `json:"text"`
	Fault string `json:"fault,omitempty"`
}

func (h *handler) replies(ctx context.Context, r repliesRequest) ([]reply, error) {
	attempts, err := h.service.Replies(ctx, r.Question)
	replies := make([]reply, len(attempts))
	for i, attempt := range attempts {
		replies[i] = reply{attempt.Reply, attempt.Detail}
	}
	return replies, err
}
