package frames

import (
	"encoding/json"
	"testing"

	"cogarena/game/frames"
	"cogarena/games/cooking"
	"cogarena/games/cooking/sim"
	"cogarena/games/cooking/view"
	"cogarena/internal/vectors"
)

func rendererOf(t *testing.T) *Renderer {
	replay, err := cooking.Game{}.ReadReplay(vectors.Read(t, "cooking/replays/circuit-planned.replay.json.gz"))
	if err != nil {
		t.Fatal(err)
	}
	return New(replay.(*cooking.Replay))
}

func TestASeatsFrameIgnoresWhatIsOutsideItsWindow(t *testing.T) {
	encode := func(frame frames.Frame) string {
		text, _ := json.Marshal(frame)
		return string(text)
	}
	for r := rendererOf(t); r.Step(); {
		w, observer := r.world, r.world.Tick%sim.Seats
		actual, before, all := *w, encode(r.Frame(observer)), encode(r.Frame(frames.Spectator))
		hidden := func(cell sim.Cell) bool { return !view.Sees(w.Cogs[observer].Cell, cell) }
		for _, cell := range w.Kitchen.Counters {
			if hidden(cell) {
				w.Counters[cell] = sim.SoupDish
			}
		}
		for seat := range w.Cogs {
			if hidden(w.Cogs[seat].Cell) {
				w.Cogs[seat].Holding = sim.FriesDish
			}
		}
		if hidden(w.Kitchen.Place[sim.Pot]) {
			w.Pot.Phase = sim.Burned
		}
		if hidden(w.Kitchen.Place[sim.Board]) {
			w.Tickets = 0
		}
		if encode(r.Frame(observer)) != before || encode(r.Frame(frames.Spectator)) == all {
			t.Fatalf("at tick %d the change must show to a spectator, and not to seat %d", w.Tick, observer)
		}
		*w = actual
	}
}

func TestCountdownsEndOnTheTickOfTheLoss(t *testing.T) {
	var burns, expiries int
	r := rendererOf(t)
	for before := *r.world; r.Step(); before = *r.world {
		for _, e := range r.walker.Events {
			switch e.Kind {
			case sim.PotBurn, sim.FryBurn:
				if burns++; workAt(&before, e.Cell).Ticks != 1 {
					t.Errorf("it burned on tick %d with %+v showing", r.world.Tick, workAt(&before, e.Cell))
				}
			case sim.OrderExpire:
				if expiries++; tickets(&before)[0].Ticks != 1 {
					t.Errorf("a ticket ran out on tick %d with %+v showing", r.world.Tick, tickets(&before))
				}
			}
		}
	}
	if burns == 0 || expiries == 0 {
		t.Errorf("the episode has %d burns and %d lost tickets", burns, expiries)
	}
}
