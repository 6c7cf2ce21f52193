package arena_test

import (
	"encoding/json"
	"hash/crc32"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"cogarena/arena"
	"cogarena/arena/report"
	"cogarena/arena/schedule"
	"cogarena/arena/workbench"
	"cogarena/internal/testenv"
	"cogarena/model/modeltest"
)

const shortTandem = `tandem {"maxTicks":1200}`

func TestNoPolicyWinsThroughTheFallbackBot(t *testing.T) {
	t.Parallel()
	b := newBench(t, carrier)
	r := b.finish(request(schedule.Compare, shortTandem, "1..10", "say 0.02 0", "say 0.02 8"))
	// Had porter played those turns, B would be ahead by over 0.01.
	if use := r.Policies[1].Model; r.Comparison.Difference.Mean > 0.003 || use.Repeated < 20 {
		t.Errorf("after %+v: %s", use, r.DifferenceInWords())
	}
	// With no order of its own to repeat, it leaves the first turn to the bot.
	r = b.finish(request(schedule.Compare, shortTandem, "1..5", "say 0.02 0", "say 0.02 first"))
	expectText(t, strings.Join(r.Notes, " "), "The fallback bot played 10 of the 250 turns of B")
}

func TestAFarBetterPolicyThatSlipsStillWins(t *testing.T) {
	t.Parallel()
	b := newBench(t, func(call modeltest.Call) modeltest.Reply {
		_, strategy, _ := strings.Cut(call.System+call.User, "STRATEGY ")
		station := strings.Fields(strategy)[0]
		if station == "chop" && crc32.ChecksumIEEE([]byte(call.User))%100 == 0 {
			station = "blorp"
		}
		return modeltest.Reply{Text: `{"station":"` + station + `"}`}
	})
	r := b.finish(request(schedule.Compare, "cooking", "1..80", "say hold always", "say chop always"))
	if r.Comparison.Verdict != report.BBetter || r.Policies[1].Model.Fallbacks() == 0 {
		t.Errorf("after %+v: %s", r.Policies[1].Model, r.Comparison.Words)
	}
}

func TestACooperativeVerdictNamesItsSeating(t *testing.T) {
	b := newBench(t, carrier)
	selfPlay := b.finish(request(schedule.Compare, "tandem", "1..40", "mule", "porter"))
	expectText(t, selfPlay.Comparison.Words, "in self-play", "--seating stranger")
	expectText(t, selfPlay.Conditions(), "in self-play")

	r := request(schedule.Compare, "tandem", "1..40", "mule", "porter")
	r.Seating = schedule.SeatingStranger
	stranger := b.finish(r)
	document, _ := json.Marshal(stranger)
	expectText(t, stranger.Comparison.Words, "as a stranger among porter")
	expectText(t, string(document), `"seating":"stranger"`, `"company":["porter"]`)

	two := b.finish(request(schedule.Tournament, "tandem", "1..5", "mule", "porter"))
	if first := two.Scores().Rows[0][0]; first != "porter" {
		t.Errorf("a tournament of two lists %s first", first)
	}
}

func TestAnEpisodeCutShortHasNoScoreUntilItIsResumed(t *testing.T) {
	var refuse atomic.Bool
	refuse.Store(true)
	b := newBench(t, func(call modeltest.Call) modeltest.Reply {
		if refuse.Load() && call.Number >= 2 {
			return modeltest.Reply{Status: http.StatusUnauthorized, Text: "planted-words"}
		}
		return carrier(call)
	})
	planned, err := b.Schedule(t.Context(), request(schedule.Play, briefTandem, "1", "say 0.5 0", "porter"))
	b.must(err)
	single, err := b.Play(t.Context(), planned, workbench.Options{}, nil)
	if err == nil || single.Name != "1.0" {
		t.Fatalf("got %+v, %v", single, err)
	}
	r, _ := b.await(1)
	opened, err := b.Open(t.Context(), "1.0")
	b.must(err)
	if r.State != "failed" || r.Finished || len(r.Policies) > 0 || r.Calls != 2 || !opened.Failed {
		t.Errorf("the report is %+v", r)
	}
	if document, _ := json.Marshal(r); strings.Contains(string(document), "planted-words") {
		t.Errorf("a report quotes the provider: %s", document)
	}

	refuse.Store(false)
	_, err = b.Resume(t.Context(), "1", arena.Options{})
	b.must(err)
	if r, err := b.await(1); err != nil || r.State != "finished" || r.Episodes != 1 || r.Calls != 4 {
		t.Errorf("resumed, the report is %+v (error: %v)", r, err)
	}
}

func TestAProgramThatAsksForABotIsShownAsThatBot(t *testing.T) {
	program := "exec:PLAYER_SCRIPTED=mule " + testenv.Build(t, "cogame") + " player tandem"
	r := newBench(t, carrier).finish(request(schedule.Eval, briefTandem, "1", program))
	if name := r.Policies[0].Name; name != "mule (asked for by exec:cogame)" {
		t.Errorf("it is shown as %s", name)
	}
}

func TestASlowModelIsReportedAsLate(t *testing.T) {
	b := newBench(t, func(call modeltest.Call) modeltest.Reply {
		reply := carrier(call)
		reply.Delay = 600e6
		return reply
	})
	const hurried = `tandem {"maxTicks":40,"attempt1Ms":500,"retryMs":500,"turnBudgetMs":1000}`
	r := b.finish(request(schedule.Eval, hurried, "1", "say 0.5 0"))
	if use := r.Policies[0].Model; use.DecidedShare != 1 || *use.InTimeShare != 0 {
		t.Errorf("its use is %+v", use)
	}
	expectText(t, strings.Join(r.Notes, " "), "hosted deadlines in only 0%")
}

func TestACutPromptIsNoted(t *testing.T) {
	r := newBench(t, answering(`{"prompt_tokens":258,"completion_tokens":20}`)).
		finish(request(schedule.Eval, briefTandem, "1", "say anything"))
	expectText(t, strings.Join(r.Notes, " "), "may have cut the prompt")
}
