// Package standin is a stand-in for a language model, for tests and benchmarks. It plays Lantern, Tandem and Cooking
// from the text of a request alone, and as well or as badly as the strategy tells it to.
//
// A strategy is any text. Each "Flaw: NAME LEVEL" in it sets one flaw, from 0 to 1, and no other word changes how it
// plays. Every reply is sampled afresh, so the same request may get different ones.
package standin

import (
	"context"
	"encoding/json"
	"math/rand/v2"
	"strings"
	"sync/atomic"

	"cogarena/model"
	"cogarena/model/modeltest"
)

// Model implements model.Client. Its zero value is ready, and it is safe for concurrent use.
type Model struct {
	// Seed and the number of calls so far decide a reply's luck.
	Seed  uint64
	calls atomic.Uint64
}

// Calls counts the replies given.
func (m *Model) Calls() int { return int(m.calls.Load()) }

// Identity names the model as one on this machine.
func (*Model) Identity() model.Identity {
	return model.Identity{Route: "openai", Model: "standin", Endpoint: "http://127.0.0.1"}
}

// Complete answers at once, and counts four bytes as a token.
func (m *Model) Complete(ctx context.Context, request model.Request) (model.Response, error) {
	text := m.Reply(request.System, request.User)
	usage := model.Usage{InputTokens: (len(request.System) + len(request.User)) / 4, OutputTokens: len(text) / 4}
	return model.Response{Text: text, Stop: model.StopFinished, Usage: usage}, ctx.Err()
}

// Script has a loopback server answer as the model does.
func (m *Model) Script() modeltest.Script {
	return func(call modeltest.Call) modeltest.Reply {
		return modeltest.Reply{Text: m.Reply(call.System, call.User)}
	}
}

// Reply answers one request. It holds no order if the request holds no view of one of the three games.
func (m *Model) Reply(system, user string) string {
	p := player{FlawsIn(system + "\n" + user), rand.New(rand.NewPCG(m.Seed, m.calls.Add(1)*0x9e3779b97f4a7c15))}
	var order object
	switch {
	case p.slips(Garbled):
	case strings.Contains(user, `"couch":`):
		order = p.carry(viewIn[tandemView](user))
	case strings.Contains(user, `"act":`):
		order = p.hideOrSeek(viewIn[lanternView](user))
	case legalStations.MatchString(user):
		order = p.plan(user)
	}
	if order == nil {
		return "I would rather think this over a little longer."
	}
	// Plain values always encode.
	text, _ := json.Marshal(order)
	return string(text)
}

type object = map[string]any

// player makes one decision.
type player struct {
	flaws  Flaws
	random *rand.Rand
}

// slips draws whether a flaw shows this time.
func (p player) slips(flaw Flaw) bool { return p.random.Float64() < p.flaws[flaw] }

func pick[T any](p player, choices []T) T { return choices[p.random.IntN(len(choices))] }

// viewIn lays every JSON object in a text over the ones before it, so that it does not matter what surrounds the view.
func viewIn[View any](text string) *View {
	view := new(View)
	for {
		start := strings.Index(text, `{"`)
		if start < 0 {
			return view
		}
		decoder := json.NewDecoder(strings.NewReader(text[start:]))
		// Whatever is no view is passed over.
		_ = decoder.Decode(view)
		text = text[start+max(int(decoder.InputOffset()), 1):]
	}
}
