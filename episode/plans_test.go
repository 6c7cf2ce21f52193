package episode_test

import (
	"bytes"
	"encoding/json"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"cogarena/episode"
	"cogarena/game"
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
		r := newTrial(t, "cooking", `{"max_steps": 200, "plan_interval_steps": 50, "llm_max_requests_per_minute": 6}`, always(0)).ticking().play(t)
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
	fork := newTrial(t, "cooking", planning, always(0)).inWorkbench()
	var err error
	if fork.Past, err = fork.game.ReadReplay(original.Match.Replay()); err != nil {
		t.Fatal(err)
	}
	fork.Resume = 3
	fork.play(t)
	if !bytes.Equal(fork.Match.Events(), original.Match.Events()) || fork.tallies[0].Calls != 2 {
		t.Errorf("the fork made %d calls, and its plans landed on ticks %v", fork.tallies[0].Calls, planTicks(t, fork.Match))
	}
}
