package wire_test

import (
	"bytes"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"cogarena/game"
	"cogarena/game/protocol"
	"cogarena/games/cooking"
	"cogarena/internal/testenv"
	"cogarena/model/modeltest"
)

// longEpisode outlasts any test that interrupts it.
const longEpisode = 2000

func TestANativeSeatHasItsFirstPlanBeforePlay(t *testing.T) {
	t.Parallel()
	server, p := besideIdlers(t, "native", keys{"max_steps": 100, "plan_interval_steps": 50}, nil)
	p.finish()
	if got := fmt.Sprint(p.frames[1].Type, " ", p.frames[2].Type); got != "plan_grant plan_installed" {
		t.Errorf("the greeting is followed by %s", got)
	}
	var windows []string
	for _, grant := range p.received("plan_grant") {
		windows = append(windows, fmt.Sprint("turn ", grant.Window.Turn, " at ", grant.Window.Step))
	}
	if got := strings.Join(windows, ", "); got != "turn 1 at 0, turn 2 at 50" {
		t.Errorf("the grants are for %s", got)
	}
	first := p.frames[2]
	if first.WindowID != p.frames[1].Window.ID || first.Turn != 1 || first.Plan.Note != privateNote {
		t.Errorf("the first outcome is %s", first.text)
	}
	file, _ := server.Artifacts()
	events := playRecords(t, file)[0]["ev"].([]any)
	if events[0].(keys)["ev"] != "plan" || events[1].(keys)["ev"] != "episode_start" {
		t.Errorf("the replay opens with %v", events)
	}
	recorded, _ := cooking.Game{}.ReadReplay(file)
	if plan, ok := recorded.Recorded(game.Request{Kind: game.KindPlan, Turn: 1}); !ok || plan.Due != 0 {
		t.Errorf("turn 1's plan is recorded as %+v", plan)
	}
}

func TestABadReplyEarnsOneMoreGrant(t *testing.T) {
	t.Parallel()
	server, p := besideIdlers(t, "native", keys{"max_steps": 2}, nil)
	var replied time.Time
	p.onGrant = func(grant *v2Frame) {
		if gap := time.Since(replied); gap < 10*time.Millisecond {
			t.Errorf("a grant came %v after a reply", gap)
		}
		replied = time.Now()
		p.reply(grant, []string{"Certainly! " + goodReply, "```json\n" + goodReply + "\n```"}[grant.AttemptIndex])
	}
	p.finish()
	grants := p.received("plan_grant")
	if len(grants) != 2 {
		t.Fatalf("there were %d grants", len(grants))
	}
	first, second := grants[0], grants[1]
	if fmt.Sprint(first.Window) != fmt.Sprint(second.Window) || second.AttemptIndex != 1 ||
		second.Timeout >= first.Timeout || first.User != first.Window.User ||
		!strings.HasPrefix(second.User, first.User+"\n\nYour last reply") {
		t.Errorf("the grants are\n%s\n%s", first.text, second.text)
	}
	if r := resultsOf(t, server); r.LLMRequests != 2 || r.Fallbacks[0] != 0 ||
		p.received("plan_installed")[0].Plan.Station != "pot" {
		t.Errorf("the results are %+v", r)
	}
}

func TestAFailedTurnGivesOneNullPlanAndPlayGoesOn(t *testing.T) {
	t.Parallel()
	const silence = false
	for cause, test := range map[string]struct {
		response any
		grants   int
		retime   func(*game.Timing)
	}{
		"parse":           {response: "pot", grants: 2},
		"illegal_station": {response: `{"station":"Pot"}`, grants: 2},
		"invalid_field":   {response: `{"station":"pot","recipe":""}`, grants: 2},
		"transport":       {response: nil, grants: 1},
		"timeout":         {silence, 1, func(timing *game.Timing) { timing.Turn = time.Second }},
		"rate_budget":     {"pot", 1, func(timing *game.Timing) { timing.CallsPerMinute = 1 }},
	} {
		t.Run(cause, func(t *testing.T) {
			t.Parallel()
			server, p := besideIdlers(t, "native", keys{"max_steps": 3}, test.retime)
			p.onGrant = func(grant *v2Frame) {
				if test.response != silence {
					p.reply(grant, test.response)
				}
			}
			p.finish()
			outcomes, grants := p.received("plan_installed"), len(p.received("plan_grant"))
			if len(outcomes) != 1 || outcomes[0].Cause != cause || grants != test.grants {
				t.Errorf("%d grants led to %d outcomes, such as %s", grants, len(outcomes), p.frames[grants+1].text)
			}
			r := resultsOf(t, server)
			if r.Reason != "complete" || r.Steps != 3 || r.Fallbacks[0] != 1 || r.LLMRequests != test.grants {
				t.Errorf("the results are %+v", r)
			}
			if !bytes.Contains(server.File("replay"), []byte(`"cause":"`+cause+`"`)) {
				t.Error("the replay lacks the cause")
			}
		})
	}
}

func TestNoGrantFollowsSilenceUntilTheLateReply(t *testing.T) {
	t.Parallel()
	server, p := besideIdlers(t, "native", keys{"max_steps": longEpisode, "plan_interval_steps": 5},
		func(timing *game.Timing) { timing.Turn = 500 * time.Millisecond })
	p.onGrant = nil
	unanswered := p.playUntil("plan_grant")
	// The second turn cannot be granted. The player would refuse a grant, since it owes a reply.
	p.playUntil("plan_installed")
	p.playUntil("plan_installed")
	p.reply(unanswered, goodReply)
	next := p.playUntil("plan_grant")
	p.playUntil("plan_installed")
	interrupt(t, server, p)
	for _, outcome := range p.received("plan_installed") {
		if outcome.Cause != "timeout" {
			t.Errorf("an outcome is %s", outcome.text)
		}
	}
	if r := resultsOf(t, server); next.Window.Turn < 3 || r.LLMRequests != 2 {
		t.Errorf("the next grant is for turn %d, and the results are %+v", next.Window.Turn, r)
	}
}

func TestAStopMayComeDuringAModelCall(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		// openTurn is the turn whose call is under way.
		openTurn int
		budget   time.Duration
	}{"deadline": {2, 5 * time.Second}, "signal": {openTurn: 2}, "signal before play": {openTurn: 1}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			changes := keys{"max_steps": longEpisode, "plan_interval_steps": 1, "step_seconds": 0.1}
			server, p := besideIdlers(t, "native", changes, func(timing *game.Timing) {
				if test.budget > 0 {
					timing.Budget = test.budget
				}
			})
			for range test.openTurn - 1 {
				p.playUntil("plan_grant")
			}
			p.onGrant = p.progress
			open := p.playUntil("plan_grant")
			p.onStop = func(stop *v2Frame) {
				p.progress(open)
				p.reply(open, goodReply)
				p.stopped(stop)
			}
			if test.budget > 0 {
				p.finish()
			} else {
				interrupt(t, server, p)
			}
			r := resultsOf(t, server)
			if r.Reason != "deadline" || r.Fallbacks[0] != 0 || len(p.received("plan_installed")) != test.openTurn-1 {
				t.Errorf("the results are %+v", r)
			}
		})
	}
}

func FuzzV2Frames(f *testing.F) {
	f.Add([]byte(`{"type":"register","kind":"native","slot":1,"prompt":"p","profile":{"temperature":0}}`))
	f.Add([]byte(`{"type":"plan_reply","window_id":"","attempt_id":"","response":null}`))
	f.Add([]byte(`{"type":"action","request_id":"","slot":0,"action_name":"move_east"}`))
	f.Add([]byte(`{"type":"stopped","request_id":""}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		h := v2Harness(t, 2)
		h.say(0, `{"type":"register","kind":"native","slot":0,"prompt":"p","profile":{}}`)
		for seat, socket := range h.sockets {
			h.Receive(seat, socket, protocol.Frame{Data: data})
		}
		h.begin().tick()
		if sent := len(h.sockets[0].Frames); sent != 3 || h.match.World().Cogs[0].Action != 0 {
			t.Errorf("a frame with no id of ours moved the cog, or made %d frames of 3", sent)
		}
	})
}

func TestThePythonExampleCallsItsModelAndFollowsThePlan(t *testing.T) {
	t.Parallel()
	python := testenv.Python(t, "websockets")
	provider := modeltest.New(t, modeltest.Saying(`{"station":"chop","recipe":"salad"}`))
	server := host(t, keys{"max_steps": 130, "plan_interval_steps": 1000, "plan_timeout_seconds": 60}, nil)
	for seat := 1; seat < server.Seats; seat++ {
		go server.Join(seat).Play(registersOnly)
	}
	command := exec.CommandContext(t.Context(), python, "-B",
		filepath.Join(testenv.Root(t), "examples", "cooking_v2_player.py"))
	command.Env = []string{"COWORLD_PLAYER_WS_URL=" + server.PlayerURL(0), "COWORLD_LLM_ENDPOINT=" + provider.URL}
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	r := resultsOf(t, server)
	if r.SeatKinds[0] != "prompt" || r.Fallbacks[0] != 0 || len(provider.Calls()) != 1 || r.Served.Salad < 2 {
		t.Errorf("the results are %+v", r)
	}
}
