package analysis_test

import (
	"slices"
	"strings"
	"testing"

	"cogarena/analysis"
	"cogarena/episode"
	"cogarena/game"
)

// planned plays Cooking with prompts in the first seats and the trial's bot in the rest. The prompts give the advised
// plan, but for another in the spoiled seats and turns.
func (tr trial) planned(prompts int, spoiling game.Object) game.Match {
	e, bots := tr.start()
	seats := episode.Bots(len(bots), bots...)
	for seat := range prompts {
		seats[seat] = episode.Seat{Policy: game.Policy{Kind: game.Prompted}}
	}
	e.Match().Stop(game.EndDeadline)
	e = must(episode.New(tr.game, must(tr.game.ReadReplay(e.Match().Replay())).Config(), seats))
	for !e.Over() {
		for _, request := range e.Pending() {
			if request.Kind != game.KindPlan {
				continue
			}
			plan := e.Match().(game.PlanAdviser).AdvisePlan(request.Seat)
			if slices.Contains(tr.spoiled, request.Turn) && slices.Contains(tr.spoiledSeats, request.Seat) {
				plan = must(e.Match().Ask(request).Read(spoiling))
			}
			must(0, e.Give(request, plan))
		}
		must(e.Step())
	}
	return e.Match()
}

func (tr trial) reviewPlanned(t testing.TB, prompts int, spoiling game.Object) *analysis.Review {
	replay := must(tr.game.ReadReplay(tr.planned(prompts, spoiling).Replay()))
	return must(analysis.Episode(t.Context(), tr.game, replay, analysis.Options{}))
}

func TestABadPlanIsLaidOnItsSeatAndAnsweredWithAPlan(t *testing.T) {
	tr := newTrial("cooking", 1)
	tr.variant, tr.spoiled, tr.spoiledSeats = "ring", []int{6, 7, 8, 9}, []int{2}
	review := tr.reviewPlanned(t, 4, game.Object{"station": "hold"})
	if len(review.Mistakes) == 0 {
		t.Fatal("no mistake was found: ", review.Summary)
	}
	// A plan also governs half of the next turn.
	worst := review.Mistakes[0]
	if worst.Seat != 2 || worst.Turn < 6 || worst.Turn > 10 || !strings.Contains(worst.Played, "plan hold") ||
		worst.Better != "plan chop, zone right" ||
		!strings.Contains(string(worst.BetterMove.Order), `"station":"chop"`) {
		t.Errorf("the worst mistake is %+v", worst)
	}
}

func TestTheAdvisedPlansAreNoMistake(t *testing.T) {
	review := newTrial("cooking", 2).reviewPlanned(t, 4, nil)
	if len(review.Mistakes) > 0 || review.Lost.Leak != 0 || len(review.Advised) != 4 {
		t.Errorf("%s %+v", review.Summary, review.Lost)
	}
}

func TestPlansThatAnotherControllerCarriedOutAreNotAdvisedOn(t *testing.T) {
	tr := newTrial("cooking", 3)
	tr.variant, tr.bot = "certification", "passer"
	prompts := slices.Repeat([]game.Policy{{Kind: game.Prompted}}, 4)
	tr.spoiled, tr.spoiledSeats = []int{1}, []int{0, 1, 2, 3}
	review := tr.review(t, analysis.Options{Policies: prompts})
	if review.Advised != nil || review.Champion != "chef" || !strings.Contains(review.Summary, "another controller") {
		t.Errorf("advised %v, against %s: %s", review.Advised, review.Champion, review.Summary)
	}
}
