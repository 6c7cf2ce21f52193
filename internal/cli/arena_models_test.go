package cli

import (
	"fmt"
	"hash/crc32"
	"math"
	"net/http"
	"strings"
	"testing"
	"time"

	"cogarena/arena/report"
	"cogarena/game"
	"cogarena/internal/replytest"
	"cogarena/internal/testenv"
	"cogarena/model/modeltest"
)

// steady gives a usable Tandem order that depends only on the request.
func steady(call modeltest.Call) modeltest.Reply {
	return modeltest.Reply{
		Text: fmt.Sprintf(`{"drive": [1, 0], "effort": 0.%d}`, 100+crc32.ChecksumIEEE([]byte(call.User))%900),
	}
}

// briefEval has a model in one seat for four turns an episode.
const briefEval = "eval tandem @anthropic/claude-haiku-4-5 porter --set maxTicks=190 "

func TestARerunOfARunsSeedsIsFreeAndFreshIsNot(t *testing.T) {
	s := newShell(t)
	server := s.withModel(steady)
	s.contains(s.run(strings.Fields(briefEval+"--seeds 1..3")...).stderr, "Estimate", "12 model calls", "about $0.0")
	first := s.reported(0, "report last")
	use := first.Policies[0].Model
	want := (float64(use.InputTokens) + 5*float64(use.OutputTokens)) / 1e6
	if len(server.Calls()) != 12 || use.Cached != 0 || math.Abs(*first.Cost-want) > 1e-9 || use.DecidedShare != 1 {
		t.Fatalf("after %d calls the cost is %v, and the model's use %+v", len(server.Calls()), *first.Cost, use)
	}
	again := s.reported(0, briefEval+"--seeds-of 1 --max-calls 0")
	if len(server.Calls()) != 12 || again.Policies[0].Model.Cached != 12 || *again.Cost != 0 ||
		again.Policies[0].Mean != first.Policies[0].Mean {
		t.Errorf("the rerun brought the calls to %d: %+v", len(server.Calls()), again.Policies[0])
	}
	for flags, calls := range map[string]int{
		"--seeds-of 2": 0, "--seeds 1": 4, "--seeds-of 1 --fresh": 12, "--seeds-of 1 --set maxOutputTokens=500": 12,
		"--seeds-of 1 --effort none": 12,
	} {
		if r := s.reported(0, briefEval+flags); r.Calls != int64(calls) {
			t.Errorf("%s paid for %d calls", flags, r.Calls)
		}
	}
	s.withModel(steady)
	if elsewhere := s.reported(0, briefEval+"--seeds-of 1"); elsewhere.Calls != 12 {
		t.Errorf("another endpoint paid for %d calls", elsewhere.Calls)
	}
	if unpriced := s.reported(0, "eval tandem @openai/m porter --set maxTicks=190 --seeds 1"); unpriced.Cost != nil {
		t.Errorf("an unknown price gives a cost of %v", *unpriced.Cost)
	}
	s.contains(s.ok("report", "last"), "cost unknown")
}

func TestLimitsAreHardAndCanBeRaised(t *testing.T) {
	s := newShell(t)
	server := s.withModel(steady)
	stopped := s.reported(1, briefEval+"--seeds 1..20 --max-calls 30")
	if len(server.Calls()) != 28 || stopped.Calls != 28 || stopped.State != "limit" || stopped.Episodes != 7 {
		t.Fatalf("%d calls gave %+v", len(server.Calls()), stopped)
	}
	if still := s.reported(1, "resume last"); still.Calls != 28 {
		t.Errorf("resuming at the limit brought the calls to %d", still.Calls)
	}
	capped := s.reported(1, "resume last --max-calls 1000 --max-cost 0.07")
	if *capped.Cost > 0.07 || *capped.Cost < 0.05 {
		t.Errorf("a limit of $0.07 spent $%v", *capped.Cost)
	}
	if done := s.reported(0, "resume last --max-cost 5"); done.Episodes != 20 || len(server.Calls()) != 80 {
		t.Errorf("in the end %d calls gave %d episodes", len(server.Calls()), done.Episodes)
	}
}

func TestARefusedKeyShowsNoScore(t *testing.T) {
	s := newShell(t)
	s.withModel(func(modeltest.Call) modeltest.Reply {
		return modeltest.Reply{Status: http.StatusUnauthorized, Text: "bad key"}
	})
	for _, command := range []string{
		briefEval, "compare lantern warden @openai/m", "tournament cooking brigade @openai/m",
	} {
		got := s.run(strings.Fields(command)...)
		if got.status != 1 || got.stdout != "" || !strings.Contains(got.stderr, "bad key") {
			t.Errorf("%s gives %+v", command, got)
		}
		if r := s.reported(0, "report last"); len(r.Policies) != 0 {
			t.Errorf("%s left the scores %+v", command, r.Policies)
		}
	}
}

func TestAnOutagePausesTheRunAndIsNotScored(t *testing.T) {
	s := newShell(t)
	s.withModel(steady)
	calm := s.reported(0, briefEval+"--seeds 1..6")
	s.withModel(func(call modeltest.Call) modeltest.Reply {
		outages := []modeltest.Reply{
			{Status: http.StatusServiceUnavailable}, {Reset: true},
			modeltest.Refusal(http.StatusTooManyRequests, "provider_rate_limit", 50*time.Millisecond),
		}
		if call.Number >= 8 && call.Number < 14 {
			return outages[call.Number%len(outages)]
		}
		return steady(call)
	})
	s.contains(s.run(strings.Fields(briefEval+"--seeds 1..6")...).stderr, "waiting")
	stormy := s.reported(0, "report last").Policies[0]
	if stormy.Estimate != calm.Policies[0].Estimate || stormy.Model.DecidedShare != 1 || len(stormy.Model.Causes) > 0 {
		t.Errorf("an outage turned %+v into %+v", calm.Policies[0], stormy)
	}
}

func TestGibberishWinsNothingOnItsFallbacksPlay(t *testing.T) {
	s := newShell(t)
	s.withModel(modeltest.Saying("blorp"))
	r := s.reported(1, "compare tandem mule @openai/m --jobs 2")
	c := r.Comparison
	if c.Verdict != report.Withheld || c.Winner != nil || c.Pairs > 3 || r.Policies[1].Model.Decided > 0 {
		t.Errorf("got %+v", c)
	}
	got := s.run("tournament", "lantern", "@openai/m", "moth", "warden", "--seeds", "1", "--variant", "certification")
	s.contains(got.stdout, "decided only 0% of its turns", "parse_error")
	if got.status != 1 || s.reported(1, "report last").Policies[0].Rating != nil {
		t.Errorf("the tournament gives %+v", got)
	}
}

func TestEveryCountFollowsThePolicyThroughTheSeats(t *testing.T) {
	cogame := testenv.Build(t, "cogame")
	s := newShell(t)
	s.withModel(modeltest.Saying(`{"station": "hold"}`))
	// The company is told to hold from tick 26 on, before which nobody can have served.
	args := []string{
		"compare", "cooking", "chef", "exec:PLAYER_SCRIPTED=chef " + cogame + " player cooking", "--with",
		"@openai/idle",
		"--seating", "stranger", "--variant", "open-kitchen", "--seeds", "1..4", "--set", "max_steps=300",
	}
	s.ok(args...)
	r := s.reported(0, "report last")
	inProcess, overSocket, idle := r.Policies[0], r.Policies[1], r.Policies[2]
	if inProcess.Episodes != 4 || idle.Episodes != 8 || inProcess.Model != nil || idle.Model.Turns != 8*3*6 {
		t.Errorf("the counts are %+v and %+v", inProcess, idle)
	}
	served := inProcess.Measures["delivered"]
	if served < 3 || served != overSocket.Measures["delivered"] || idle.Measures["delivered"] > served/10 {
		t.Errorf("the cook served %v, over a socket %v, and the idle %v", served, overSocket.Measures["delivered"],
			idle.Measures["delivered"])
	}
}

func TestAStoredLogIsWhole(t *testing.T) {
	s := newShell(t)
	s.withModel(steady)
	s.ok("eval", "tandem", "@openai/m", "--seeds", "1")
	stored, asked := strings.Count(s.ok("turns", "1.0"), "reply 1"), s.reported(0, "report 1").Calls
	if stored != 100 || asked != 100 {
		t.Errorf("the log holds %d of %d replies", stored, asked)
	}
}

func TestPlayPaysNothingIfItCouldNotKeepTheEpisode(t *testing.T) {
	s := newShell(t)
	server := s.withModel(steady)
	s.write("file", "")
	if s.fails(2, "opening the store", "play", "tandem", "@openai/m", "--store",
		"file/store"); len(server.Calls()) > 0 {
		t.Errorf("it made %d calls first", len(server.Calls()))
	}
}

func TestPlayKeepsAnEpisodeThatCalledAModel(t *testing.T) {
	s := newShell(t)
	s.withModel(modeltest.Saying("planted-reply " + replytest.Order("")))
	s.ok("play", "tandem", "porter")
	s.contains(s.run("runs").stderr, "No runs")
	s.contains(s.run("play", "tandem", "@anthropic/claude-haiku-4-5", "--set", "maxTicks=100", "--json").stderr,
		"Kept as episode 1.0")
	s.contains(s.ok("turns", "1", "--seat", "1"), "planted-reply")
	if r := s.reported(0, "report 1"); r.Calls != 6 || *r.Cost == 0 {
		t.Errorf("the report is %+v", r)
	}
}

func TestCallsThatMissTheHostedDeadlineCountAndRefusedOnesDoNot(t *testing.T) {
	s := newShell(t)
	const hurried = briefEval +
		"--seeds 1 --hosted-timing --set attempt1Ms=500 --set retryMs=500 --set turnBudgetMs=1000 --set maxTicks=40 "
	server := s.withModel(func(modeltest.Call) modeltest.Reply { return modeltest.Reply{Delay: modeltest.Forever} })
	s.run(strings.Fields(hurried + "--max-calls 1")...)
	if r := s.reported(1, "resume last"); len(server.Calls()) != 1 || r.Calls != 1 || *r.Cost == 0 {
		t.Errorf("with a limit of 1, %d calls were made, and %d reported at $%v", len(server.Calls()), r.Calls, *r.Cost)
	}
	s.withModel(func(modeltest.Call) modeltest.Reply {
		return modeltest.Refusal(http.StatusTooManyRequests, "provider_rate_limit", time.Minute)
	})
	if r := s.reported(1, hurried); r.Calls != 0 || r.Policies[0].Model.Causes[game.CauseTimeout] != 2 {
		t.Errorf("refusals were paid for as %d calls: %+v", r.Calls, r.Policies[0].Model)
	}
}

func TestPlayKeepsWhatItPaidForBeforeAnError(t *testing.T) {
	inEachGame(t, func(s shell, info *game.Info) {
		s.withModel(func(call modeltest.Call) modeltest.Reply {
			if call.Number >= 4*info.Seats {
				return modeltest.Reply{Status: http.StatusBadRequest, Text: "no more"}
			}
			return modeltest.Reply{Text: "planted-reply"}
		})
		got := s.run("play", info.Name, "@openai/m", "@openai/m")
		if s.contains(got.stderr, "no more", "episode 1.0"); got.status != 1 || got.stdout != "" {
			s.Errorf("got %+v", got)
		}
		s.contains(s.ok("turns", "1.0"), "planted-reply")
		s.ok("replay", "verify", "1.0")
	})
}

func TestAForkSaysWhatItPlayedAndWhoDecided(t *testing.T) {
	s := newShell(t)
	s.withModel(modeltest.Saying(replytest.Order("")))
	s.ok("play", "lantern", "moth", "--variant", "sprint", "--set", "prepTicks=240", "--out", "e")
	s.ok("play", "--from", "e", "--turn", "3", "@openai/m")
	s.contains(s.ok("report", "1"), `Lantern, sprint, 1 episode on 1 seed, settings {"prepTicks":240}`)
	s.contains(s.ok("turns", "1", "--seat", "0", "--turn", "2"), "(recorded)")
	s.contains(s.ok("turns", "1", "--seat", "0", "--turn", "3"), "(@openai/m)")
}
