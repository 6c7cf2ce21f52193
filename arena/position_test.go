package arena_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"cogarena/arena"
	"cogarena/arena/schedule"
	"cogarena/arena/workbench"
	"cogarena/episode"
	"cogarena/examples/salvage"
	"cogarena/game"
	"cogarena/internal/testenv"
	"cogarena/internal/usage"
	"cogarena/model/modeltest"
)

// askable is a short game, a seat and its decision by count, and two replies that differ there.
type askable struct {
	game           string
	seat, decision int
	usual, edited  string
}

var askables = []askable{
	{`lantern {"prepTicks":240,"huntTicks":240}`, 2, 1, `{"intent":"wait"}`, `{"intent":"hide","target":[90,90]}`},
	{briefTandem, 1, 2, `{"drive":[1,0],"effort":0.2}`, `{"drive":[0.3,-1],"effort":0.9}`},
	{`cooking {"max_steps":160}`, 3, 1, `{"station":"hold"}`, `{"station":"veg","recipe":"soup"}`},
	{`cooking {"max_steps":110}`, 0, 0, `{"station":"hold"}`, `{"station":"meat"}`},
	{`salvage {"rounds":1}`, 0, 0, `{"raise":0}`, `{"raise":2}`},
}

// bench has models that give the edited reply once the strategy says EDITED.
func (a askable) bench(t *testing.T) *bench {
	b := newBench(t, func(call modeltest.Call) modeltest.Reply {
		if strings.Contains(call.System+call.User, "EDITED") {
			return modeltest.Reply{Text: "I will try this: " + a.edited}
		}
		return modeltest.Reply{Text: a.usual}
	})
	b.Games = append(slices.Clip(b.Games), salvage.Game)
	return b
}

func (b *bench) position(name string, seat, decision int) *arena.Position {
	b.Helper()
	opened, err := b.Open(b.Context(), name)
	b.must(err)
	origin, err := opened.Origin()
	b.must(err)
	decisions, err := origin.Decisions(seat)
	b.must(err)
	p, err := b.Position(b.Context(), origin, arena.Place{Seat: seat, Turn: decisions[decision].Turn})
	b.must(err)
	return p
}

// within plays a schedule under the cap that its quote suggests, and returns the name of its first episode.
func (b *bench) within(planned *schedule.Schedule) string {
	b.Helper()
	quote, err := b.Quote(b.Context(), planned)
	b.must(err)
	before := b.calls()
	started, err := b.StartWithin(b.Context(), planned, quote.Cap)
	b.must(err)
	r, err := b.await(started.Run)
	b.must(err)
	if r.Calls != b.calls()-before || r.Cost == nil || quote.Cap != nil && *r.Cost > quote.Cap.Amount {
		b.Errorf("run %d made %d calls, and is billed for %d at %v", r.Run, b.calls()-before, r.Calls, r.Cost)
	}
	return fmt.Sprint(started.Run, ".0")
}

func (b *bench) replay(name string) game.Replay {
	b.Helper()
	opened, err := b.Open(b.Context(), name)
	b.must(err)
	file, err := opened.Replay()
	b.must(err)
	_, err = file.Verify()
	b.must(err)
	return file.Replay
}

func orderAt(replay game.Replay, request game.Request) string {
	decision, _ := replay.Recorded(request)
	text, _ := json.Marshal(decision.Order)
	return string(text)
}

func TestAValueIsExactOnlyWhereNoRollOutDiffers(t *testing.T) {
	const exact = "exact for this opponent alone, and a tiny change may move it"
	for opponent, want := range map[string]bool{"warden": true, "rival": false} {
		b := askables[0].bench(t)
		b.finish(request(schedule.Play, `lantern {"prepTicks":240,"huntTicks":720}`, "3", "say usual", opponent))
		p := b.position("1.0", 2, 2)
		setting, err := p.Describe(t.Context())
		b.must(err)
		own, err := p.Try(t.Context(), `{"intent":"hide","target":[617,500]}`)
		b.must(err)
		words := p.Compare(setting, own.Value, own.Margin)
		caveats := strings.Join(p.Caveats(t.Context(), setting), " ")
		if own.Exact != want || strings.Contains(caveats, exact) != want || strings.Contains(words, exact) != want ||
			strings.Contains(words, "noise") == want {
			t.Errorf("against %s, %+v is %q, with the caveats %q", opponent, own, words, caveats)
		}
	}
}

func TestAPlanThatLostNothingPointsToTheOneBefore(t *testing.T) {
	b := newBench(t, func(modeltest.Call) modeltest.Reply { return modeltest.Reply{Text: `{"station":"veg"}`} })
	b.finish(request(schedule.Play, `cooking {"max_steps":160}`, "3", "say usual"))
	pointed := 0
	for seat := range 4 {
		for decision := range 2 {
			p := b.position("1.0", seat, decision)
			setting, err := p.Describe(t.Context())
			b.must(err)
			points := strings.Contains(strings.Join(p.Caveats(t.Context(), setting), " "), "ask at the previous one")
			if points != (decision > 0 && setting.Played.Value >= setting.Champion.Value) {
				t.Errorf("at %+v, the caveat is there: %v", setting, points)
			}
			if points {
				pointed++
			}
		}
	}
	if pointed == 0 {
		t.Error("every plan lost something")
	}
}

func TestAskingAgainAndPlayingOn(t *testing.T) {
	for _, a := range askables {
		t.Run(a.game, func(t *testing.T) {
			b := a.bench(t)
			b.finish(request(schedule.Play, a.game, "3", "say usual", "say usual"))
			p := b.position("1.0", a.seat, a.decision)
			if starting := p.Starting(); !starting.Own || starting.Text != "STRATEGY usual." {
				t.Errorf("the editor would begin with %+v", starting)
			}
			own, err := p.Try(t.Context(), a.edited)
			b.must(err)

			b.public = true // Even so, asking again reuses no reply.
			edit := arena.Strategy{Text: "<!-- a remark -->EDITED", Model: "openai/m"}
			for range 2 {
				before := b.calls()
				planned, err := p.Ask(t.Context(), edit, 2)
				b.must(err)
				b.within(planned)
				if b.calls()-before != 2 {
					t.Errorf("asking twice made %d calls", b.calls()-before)
				}
			}
			drills, err := b.position("1.0", a.seat, a.decision).Drills(t.Context())
			if err != nil || len(drills) != 2 || drills[0].Run != 3 || drills[0].Label(0) != "usual (edited)" {
				t.Fatalf("a new page would list %+v (error: %v)", drills, err)
			}
			if other, _ := b.position("1.0", a.seat, a.decision+1).Drills(t.Context()); len(other) > 0 {
				t.Error("the attempts are listed at another turn too")
			}
			answer := drills[0].Drill.Positions[0].Policies[0].Answers[1]
			if answer.Value != own.Value || answer.Order != own.Order {
				t.Errorf("one order is %+v from a model, and %+v from a person", answer.Answer, own)
			}
			replies, err := b.Replies(t.Context(), answer.Episode)
			if err != nil || len(replies) != 1 || !strings.HasSuffix(replies[0].Reply, a.edited) {
				t.Fatalf("the replies are %+v (error: %v)", replies, err)
			}

			// The strategy that plays on would not give that order itself.
			usual := p.Starting().Strategy
			planned, _, err := p.PlayOn(t.Context(), arena.PlayOnRequest{Strategy: &usual, Reply: replies[0].Reply})
			b.must(err)
			name := b.within(planned)
			fork, original := b.replay(name), b.replay("1.0")
			setting, err := b.position(name, a.seat, a.decision).Describe(t.Context())
			b.must(err)
			if setting.Played.Order != own.Order || orderAt(fork, p.Request) == orderAt(original, p.Request) {
				t.Errorf("the fork's order there is %q, want %q", setting.Played.Order, own.Order)
			}
			if next := b.position(name, a.seat, a.decision+1); orderAt(fork, next.Request) == orderAt(fork, p.Request) {
				t.Error("the strategy did not take over after that order")
			}

			// The champion plays on for nothing, if no prompt keeps a seat.
			planned, notes, err := p.PlayOn(t.Context(), arena.PlayOnRequest{Reply: a.edited, Alone: true})
			b.must(err)
			expectText(t, strings.Join(notes, " "), "takes over as", "its calls cost money")
			b.replay(b.within(planned))
		})
	}
}

// writeFolder plays an episode into a folder, as --out does.
func (b *bench) writeFolder(r arena.Request) string {
	b.Helper()
	planned, err := b.Schedule(b.Context(), r)
	b.must(err)
	var log bytes.Buffer
	single, err := b.Play(b.Context(), planned, workbench.Options{Log: episode.LogTo(&log)}, nil)
	b.must(err)
	dir := b.TempDir()
	b.must(os.WriteFile(filepath.Join(dir, episode.ReplayFile), single.Match.Replay(), 0o600))
	b.must(os.WriteFile(filepath.Join(dir, episode.DecisionsFile), log.Bytes(), 0o600))
	return dir
}

func TestAFoldersLogGivesTheSeatsOwnPrompt(t *testing.T) {
	for i, a := range askables {
		b := a.bench(t)
		r := request(schedule.Play, a.game, "3", "say first (.*)\n\nsecond $1", "say first (.*)\n\nsecond $1")
		r.Setup.Rules = []string{"", "Other rules.\n\nIn two parts."}[i%2]
		dir := b.writeFolder(r)
		p := b.position(dir, a.seat, a.decision)
		if starting := p.Starting(); starting.Text != r.Policies[0].Prompt || starting.Model != "openai/m" {
			t.Errorf("%s: the editor would begin with %+v", a.game, starting)
		}
		bare := filepath.Join(t.TempDir(), "bare")
		b.must(os.Rename(filepath.Join(dir, episode.ReplayFile), bare))
		if starting := b.position(bare, a.seat, a.decision).Starting(); starting.Own || starting.Text == "" {
			t.Errorf("%s: with no log, the editor would begin with %+v", a.game, starting)
		}

		// The position outlasts its file, and the model is sent just what the seat was.
		played := b.server.Calls()
		planned, err := p.Ask(t.Context(), p.Starting().Strategy, 1)
		b.must(err)
		started, err := b.StartWithin(t.Context(), planned, &arena.Cap{Amount: 1, Unit: arena.InCalls})
		b.must(err)
		b.must(b.Watch(t.Context(), started.Run, nil))
		again := b.server.Calls()[len(played)]
		if !slices.ContainsFunc(played, func(c modeltest.Call) bool {
			return c.System == again.System && c.User == again.User
		}) {
			t.Errorf("%s: no seat was ever sent:\n%s\n%s", a.game, again.System, again.User)
		}
	}
}

func TestAForkThatIsStoppedKeepsItsTurnsAndCanBeResumed(t *testing.T) {
	var stop atomic.Pointer[func()]
	b := newBench(t, func(modeltest.Call) modeltest.Reply {
		if cancel := stop.Swap(nil); cancel != nil {
			(*cancel)()
		}
		return modeltest.Reply{Text: askables[1].usual}
	})
	b.finish(request(schedule.Play, briefTandem, "3", "say usual"))
	p := b.position("1.0", 0, 1)
	wanted := arena.PlayOnRequest{Strategy: new(p.Starting().Strategy), Reply: askables[1].edited}
	planned, _, err := p.PlayOn(t.Context(), wanted)
	b.must(err)
	ctx, cancel := context.WithCancel(t.Context())
	stop.Store(new(func() { cancel() }))
	started, err := b.StartWithin(ctx, planned, &arena.Cap{Amount: 1, Unit: arena.InDollars})
	b.must(err)
	if r, _ := b.await(started.Run); r.Finished {
		t.Fatal("the fork was not stopped")
	}
	amended := orderAt(b.replay("2.0"), p.Request)
	_, err = b.Resume(t.Context(), "2", arena.Options{})
	b.must(err)
	if r, err := b.await(started.Run); err != nil || !r.Finished || orderAt(b.replay("2.0"), p.Request) != amended {
		t.Errorf("once resumed, it is %s (error: %v)", r.State, err)
	}
}

func TestPlayingOnStartsNoProgram(t *testing.T) {
	a, starts := askables[1], filepath.Join(t.TempDir(), "starts")
	b := a.bench(t)
	program := fmt.Sprintf("exec:echo >>%s; PLAYER_SCRIPTED=mule %s player tandem", starts, testenv.Build(t, "cogame"))
	b.finish(request(schedule.Play, a.game, "3", program, "porter"))
	b.must(os.Remove(starts))
	planned, notes, err := b.position("1.0", 1, 1).PlayOn(t.Context(), arena.PlayOnRequest{})
	b.must(err)
	b.within(planned)
	expectText(t, strings.Join(notes, " "), "mule plays on as Cobalt", "mover takes over as Rust")
	if _, err := os.Stat(starts); err == nil {
		t.Error("the program was started again")
	}
}

func TestNothingStartsWithoutACapThatCoversIt(t *testing.T) {
	a := askables[1]
	b := a.bench(t)
	b.finish(request(schedule.Play, a.game, "3", "say usual"))
	p, before := b.position("1.0", a.seat, a.decision), b.calls()
	for _, test := range []struct {
		text, model string
		times       int
		limit       *arena.Cap
		want        string
	}{
		{"Go.", "openai/m", 3, nil, "set a cap, in dollars"},
		{"Go.", "openai/m", 3, &arena.Cap{Amount: 99, Unit: arena.InCalls}, "set a cap, in dollars"},
		{"Go.", "openai/m", 3, &arena.Cap{Amount: 0.001, Unit: arena.InDollars}, "at least $0.0"},
		{"Go.", "openai/m", 3, &arena.Cap{Amount: -1, Unit: arena.InDollars}, "at least $0.0"},
		{"Go.", "openai/unpriced", 3, &arena.Cap{Amount: 5, Unit: arena.InDollars}, "set a cap, in calls"},
		{"Go.", "openai/unpriced", 3, &arena.Cap{Amount: 2.9, Unit: arena.InCalls}, "at least 3 calls"},
		{"Go.", "exec:touch x/y", 3, nil, "unknown model provider"},
		{"Go.", " ", 3, nil, "name a model"},
		{"Go.", "openai/m", 0, nil, "from 1 to " + strconv.Itoa(arena.MostAsked)},
		{"Go. <!--", "openai/m", 3, nil, "never closes it"},
		{strings.Repeat("Go. ", 2000), "openai/m", 3, nil, "shorten it by"},
	} {
		planned, err := p.Ask(t.Context(), arena.Strategy{Text: test.text, Model: test.model}, test.times)
		if err == nil {
			_, err = b.StartWithin(t.Context(), planned, test.limit)
		}
		if !usage.Is(err) || !strings.Contains(err.Error(), test.want) {
			t.Errorf("got %v, want %q", err, test.want)
		}
	}
	if runs, _ := b.Runs(t.Context()); len(runs) != 1 || b.calls() != before {
		t.Errorf("the refusals left %d runs and %d calls", len(runs)-1, b.calls()-before)
	}
}
