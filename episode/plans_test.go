package episode_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"cogarena/episode"
	"cogarena/game"
	"cogarena/game/gametest"
	"cogarena/model"
)

const planning = `{"max_steps": 200, "plan_interval_steps": 50}`

// planTicks lists the ticks on which seat 0's plans landed.
func planTicks(t *testing.T, match game.Match) (ticks []int) {
	var replay struct {
		Ticks []struct {
			T  int
			Ev []struct {
				Ev   string
				Slot int
			}
		}
	}
	if err := json.Unmarshal(match.Replay(), &replay); err != nil {
		t.Fatal(err)
	}
	for _, tick := range replay.Ticks {
		for _, event := range tick.Ev {
			if event.Ev == "plan" && event.Slot == 0 {
				ticks = append(ticks, tick.T)
			}
		}
	}
	return ticks
}

// ticking makes each tick take 200 ms, as a server's pacing does.
func (r *trial) ticking() *trial {
	r.Progress = func(int) { time.Sleep(200 * time.Millisecond) }
	return r
}

func TestWorkbenchPlansLand25TicksLater(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newTrial(t, "cooking", planning, always(time.Hour)).inWorkbench().play(t)
		if got := planTicks(t, r.Match); !slices.Equal(got, []int{26, 76, 126, 176}) {
			t.Errorf("plans landed on ticks %v", got)
		}
	})
}

func TestHostedTicksNeverWaitForAPlan(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		// A plan takes longer than the interval, so every other request lapses.
		r := newTrial(t, "cooking", planning, always(11100*time.Millisecond)).ticking().play(t)
		if took := time.Since(r.Started); took != 201*200*time.Millisecond {
			t.Errorf("200 ticks took %v", took)
		}
		if got := planTicks(t, r.Match); !slices.Equal(got, []int{58, 158}) {
			t.Errorf("plans landed on ticks %v", got)
		}
	})
}

func TestSeatsShareTheMinutesCalls(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const changes = `{"max_steps": 200, "plan_interval_steps": 50, "llm_max_requests_per_minute": 6}`
		r := newTrial(t, "cooking", changes, always(0)).ticking().play(t)
		var total episode.Tally
		for _, tally := range r.tallies {
			total.Add(tally)
		}
		if total.Turns != 16 || total.Calls != 6 || total.Decided != 6 || total.Causes[game.CauseRateBudget] == 0 {
			t.Errorf("the tallies add up to %+v", total)
		}
	})
}

func TestAForkKeepsThePlansWithoutPayingForThemAgain(t *testing.T) {
	original := newTrial(t, "cooking", planning, always(0)).inWorkbench().play(t)
	fork := newTrial(t, "cooking", planning, always(0)).inWorkbench().forking(t, original, 3).play(t)
	if !bytes.Equal(fork.Match.Events(), original.Match.Events()) || fork.tallies[0].Calls != 2 {
		t.Errorf("the fork made %d calls, and its plans landed on ticks %v",
			fork.tallies[0].Calls, planTicks(t, fork.Match))
	}
}

// fickle gives a seat another plan in each turn, or nonsense, after a delay.
func fickle(delay func(model.Request) time.Duration) gametest.ModelFunc {
	return func(ctx context.Context, request model.Request) (model.Response, error) {
		station := []string{"chop", "pot", "nonsense", "hold", "plate"}[(request.Turn+request.Seat)%5]
		_, err := slow(delay)(ctx, request)
		return model.Response{Text: fmt.Sprintf(`{"station":%q,"say":"turn %d"}`, station, request.Turn)}, err
	}
}

func TestAForkAtAnyTurnRepeatsTheEpisodeAtAnyPlanInterval(t *testing.T) {
	client := fickle(func(model.Request) time.Duration { return 0 })
	for _, interval := range []int{1, 5, 12, 20, 25, 26, 50} {
		changes := fmt.Sprintf(`{"max_steps": 140, "plan_interval_steps": %d}`, interval)
		original := newTrial(t, "cooking", changes, client).inWorkbench().play(t)
		for turn := 0; turn <= original.Terms.Turns; turn += 1 + original.Terms.Turns/8 {
			fork := newTrial(t, "cooking", changes, client).inWorkbench().forking(t, original, turn).play(t)
			if !bytes.Equal(fork.Match.Events(), original.Match.Events()) {
				t.Errorf("with an interval of %d, plans landed on ticks %v, and from turn %d on %v",
					interval, planTicks(t, original.Match), turn, planTicks(t, fork.Match))
			}
		}
	}
}

func TestAForkOfAHostedEpisodeLandsEachPlanWhereItDid(t *testing.T) {
	for _, interval := range []int{7, 20, 50} {
		synctest.Test(t, func(t *testing.T) {
			changes := fmt.Sprintf(`{"max_steps": 300, "plan_interval_steps": %d, "step_seconds": 0.2}`, interval)
			original := newTrial(t, "cooking", changes, fickle(func(request model.Request) time.Duration {
				return time.Duration((request.Turn*31+request.Seat*17)%70)*200*time.Millisecond + time.Millisecond
			})).ticking().play(t)
			whole := newTrial(t, "cooking", changes, nil).inWorkbench()
			whole.forking(t, original, episode.WholeReplay).play(t)
			if !bytes.Equal(whole.Match.Events(), original.Match.Events()) {
				t.Errorf("with an interval of %d, plans landed on ticks %v, and then on %v",
					interval, planTicks(t, original.Match), planTicks(t, whole.Match))
			}
			// Each plan must also answer the request that it did, or a fork would keep one from a later turn.
			for _, entry := range original.log {
				request := game.Request{Seat: entry.Seat, Kind: game.KindPlan, Turn: entry.Turn, Tick: entry.Tick}
				if plan, recorded := whole.Past.Recorded(request); !recorded || plan.Source != entry.Source {
					t.Errorf("with an interval of %d, %+v has the outcome %+v", interval, request, plan)
				}
			}
		})
	}
}
