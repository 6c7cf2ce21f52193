package analysis_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"math"
	"path"
	"slices"
	"strings"
	"testing"

	"cogarena/analysis"
	"cogarena/game"
	"cogarena/internal/vectors"
)

// frugal is a game with a review budget that keeps tests quick.
type frugal struct {
	game.Game
	info game.Info
}

func (f *frugal) Info() *game.Info { return &f.info }

func withBudget(g game.Game, budget int) game.Game {
	f := &frugal{g, *g.Info()}
	f.info.Review.Budget = budget
	return f
}

// checkSums holds for any review.
func checkSums(t *testing.T, r *analysis.Review) {
	t.Helper()
	near := func(what string, got, want float64) {
		t.Helper()
		if !(math.Abs(got-want) <= 1e-9*(r.MaxScore-r.MinScore)) {
			t.Errorf("%s is %v, want %v", what, got, want)
		}
	}
	var mistakes, turns float64
	for index, mistake := range r.Mistakes {
		mistakes += mistake.Loss
		if mistake.Loss <= 0 || index > 0 && mistake.Loss > r.Mistakes[index-1].Loss ||
			!slices.Contains(r.Seats, mistake.Seat) || mistake.Played == "" || mistake.Better == "" ||
			mistake.Why == "" || mistake.Knew == "" {
			t.Errorf("mistake %d is out of order or incomplete: %+v", index, mistake)
		}
	}
	for _, turn := range r.Turns {
		turns += turn.Loss
	}
	for index, point := range r.Curve {
		if !(point.Value >= r.MinScore && point.Value <= r.MaxScore) ||
			index > 0 && point.Turn <= r.Curve[index-1].Turn {
			t.Errorf("the curve has %+v at %d", point, index)
		}
	}
	near("the curve's end", r.Curve[len(r.Curve)-1].Value, r.Score)
	near("the total lost", r.Lost.Total, r.Curve[0].Value-r.Score)
	near("the sum of the losses", r.Lost.Mistakes+r.Lost.Leak+r.Lost.Luck+r.Lost.Unplayed, r.Lost.Total)
	near("the sum of the mistakes", mistakes, r.Lost.Mistakes)
	near("the sum of the turns", turns, r.Lost.Mistakes+r.Lost.Leak)
	if _, err := json.Marshal(r); err != nil {
		t.Error(err)
	}
}

func inEachGame(t *testing.T, test func(*testing.T, trial)) {
	for _, name := range everyGame.Names() {
		t.Run(name, func(t *testing.T) {
			tr := newTrial(name, 2)
			tr.game, tr.variant = withBudget(tr.game, 60), game.CertificationVariant
			test(t, tr)
		})
	}
}

func TestAReviewAddsUpAndRepeats(t *testing.T) {
	inEachGame(t, func(t *testing.T, tr trial) {
		tr.bot = tr.game.Info().Fallback
		review := tr.review(t, analysis.Options{})
		checkSums(t, review)
		if match, _ := tr.play(); review.Score != match.Outcome().Scores[0] {
			t.Errorf("the score is %v, and the match's %v", review.Score, match.Outcome().Scores)
		}
		if !bytes.Equal(must(json.Marshal(review)), must(json.Marshal(tr.review(t, analysis.Options{})))) {
			t.Error("a second review differs")
		}
	})
}

func TestTheChampionsOwnPlayIsNeverBlamed(t *testing.T) {
	inEachGame(t, func(t *testing.T, tr trial) {
		if review := tr.review(t, analysis.Options{}); review.Lost.Mistakes != 0 || review.Lost.Leak != 0 {
			t.Errorf("it lost %+v", review.Lost)
		}
	})
}

func TestAnEpisodeThatWasCutShortAddsUp(t *testing.T) {
	inEachGame(t, func(t *testing.T, tr trial) {
		for _, steps := range []int{0, 3} {
			e, _ := tr.start()
			for range steps {
				must(e.Step())
			}
			match := e.Match()
			for match.Stop(game.EndFault); !match.Over(); {
				match.Advance(1)
			}
			replay := must(tr.game.ReadReplay(match.Replay()))
			checkSums(t, must(analysis.Episode(t.Context(), tr.game, replay, analysis.Options{})))
		}
	})
}

func TestReferenceReplaysAreReviewed(t *testing.T) {
	patterns := []string{
		"lantern/replays/0[17]_*.gz", "lantern/replays/12_sprint_replies.json.gz", "lantern/replays/1[67]_*.gz",
		"tandem/replays/02_*.replay", "tandem/replays/1[04567]_*.replay", "cooking/replays/*.replay.json.gz",
	}
	for _, pattern := range patterns {
		for _, name := range vectors.Glob(t, pattern) {
			t.Run(path.Base(name), func(t *testing.T) {
				file := must(everyGame.ReadReplay(bytes.NewReader(vectors.Read(t, name))))
				g := withBudget(file.Protocol.Game(), 1)
				review, err := analysis.Episode(t.Context(), g, file.Replay, analysis.Options{Seat: 1})
				if err != nil {
					t.Fatal(err)
				}
				checkSums(t, review)
				if want := must(file.Verify()).Outcome().Scores[1]; review.Score != want {
					t.Errorf("the score is %v, want %v", review.Score, want)
				}
			})
		}
	}
}

func TestOnePartAndAnUnknownOtherSide(t *testing.T) {
	tr := newTrial("lantern", 3)
	tr.game, tr.variant, tr.bot = withBudget(tr.game, 60), game.CertificationVariant, "moth"
	policies := slices.Repeat([]game.Policy{{Kind: game.External}}, 6)
	review := tr.review(t, analysis.Options{Seat: 3, Part: "hide", Policies: policies})
	checkSums(t, review)
	match, _ := tr.play()
	if review.Score != match.Outcome().Parts[0][3] || review.Curve[0].Turn == 0 || review.Side != "Owl" {
		t.Errorf("%s scores %v from turn %d", review.Side, review.Score, review.Curve[0].Turn)
	}
	if words := review.CompanyInWords(); !strings.Contains(words, tr.game.Info().StandIn()+" stood in for Moth-1") {
		t.Error(words)
	}
	if words := tr.review(t, analysis.Options{Seat: 3}).CompanyInWords(); !strings.Contains(words, "moth played") {
		t.Error(words)
	}
}

func TestAMulesLossIsNotPutDownToLuck(t *testing.T) {
	tr := newTrial("tandem", 1)
	tr.game, tr.spoiledSeats = withBudget(tr.game, 500), []int{0}
	for turn := range 100 {
		tr.spoiled = append(tr.spoiled, turn)
	}
	review := tr.review(t, analysis.Options{})
	checkSums(t, review)
	if review.Lost.Total < 0.5 || math.Abs(review.Lost.Luck) > 0.05 {
		t.Errorf("%+v", review.Lost)
	}
}

func TestWhatCannotBeReviewedIsRefused(t *testing.T) {
	tr := newTrial("salvage", 1)
	replay := tr.replay()
	for want, options := range map[string]analysis.Options{"no seat 40": {Seat: 40}, `"hide"`: {Part: "hide"}} {
		if _, err := analysis.Episode(t.Context(), tr.game, replay, options); err == nil ||
			!strings.Contains(err.Error(), want) {
			t.Errorf("%+v gave %v", options, err)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := analysis.Episode(ctx, tr.game, replay, analysis.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled review gave %v", err)
	}
}

func TestSlowBotsGetFewerRollOuts(t *testing.T) {
	tr := newTrial("lantern", 3)
	tr.game, tr.bot = withBudget(tr.game, 2000), "moth"
	against := func(bot string) int {
		policies := slices.Repeat([]game.Policy{{Kind: game.Scripted, Bot: bot}}, 6)
		return tr.review(t, analysis.Options{Part: "hide", Policies: policies}).Effort
	}
	if slow, quick := against("shade"), against("warden"); 2*slow > quick {
		t.Errorf("%d turns were played against shade, and %d against warden", slow, quick)
	}
}
