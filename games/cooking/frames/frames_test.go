package frames

import (
	"encoding/json"
	"strings"
	"testing"

	"cogarena/episode"
	"cogarena/game/frames"
	"cogarena/game/gametest"
	"cogarena/games/cooking"
	"cogarena/games/cooking/replay"
	"cogarena/games/cooking/sim"
	"cogarena/games/cooking/view"
)

// play makes an episode in a large kitchen.
func play(t *testing.T, seed int64, change func(*cooking.Config)) *Renderer {
	config := gametest.Config(t, cooking.Game{}, "circuit", seed).(*cooking.Config)
	if change != nil {
		change(config)
	}
	match, err := episode.PlayBots(t.Context(), cooking.Game{}, config, nil, cooking.Brigade)
	if err != nil {
		t.Fatal(err)
	}
	return New(match.(frames.Live).SoFar().(*replay.Replay))
}

func encode(value any) string {
	text, _ := json.Marshal(value)
	return string(text)
}

func TestASeatsFrameIgnoresWhatIsOutsideItsWindow(t *testing.T) {
	for r := play(t, 1, nil); r.Step(); {
		w, seat := r.world, r.world.Tick%sim.Seats
		actual, before, all := *w, encode(r.Frame(seat)), encode(r.Frame(frames.Spectator))
		hidden := func(cell sim.Cell) bool { return !view.Sees(w.Cogs[seat].Cell, cell) }
		for _, cell := range w.Kitchen.Counters {
			if hidden(cell) {
				w.Counters[cell] = sim.SoupDish
			}
		}
		for other := range w.Cogs {
			if hidden(w.Cogs[other].Cell) {
				w.Cogs[other].Holding = sim.FriesDish
			}
		}
		if hidden(w.Kitchen.Place[sim.Pot]) {
			w.Pot.Phase = sim.Burned
		}
		if hidden(w.Kitchen.Place[sim.Board]) {
			w.Tickets = 0
		}
		if encode(r.Frame(seat)) != before || encode(r.Frame(frames.Spectator)) == all {
			t.Fatalf("at tick %d the change must show to a spectator, and not to seat %d", w.Tick, seat)
		}
		*w = actual
	}
}

func TestASeatIsNotToldWhichSlotHasWhichAlias(t *testing.T) {
	for seat := range sim.Seats {
		r := play(t, int64(seat), nil)
		told := []string{encode(r.Setup(seat))}
		for r.Step() {
			told = append(told, encode(r.Frame(seat)))
			for _, event := range r.Events() {
				if event.SeatText != "" {
					event.Text = event.SeatText
				}
				if event.Known.Has(seat) {
					told = append(told, event.Text)
				}
			}
		}
		all := strings.Join(told, "\n")
		for slot, cook := range r.seats {
			badge := `"badge":"` + strings.TrimPrefix(cook.Alias, "Cog-") + `"`
			if named := strings.Contains(all, cook.Alias) || strings.Contains(all, badge); named != (slot == seat) {
				t.Errorf("seat %d is told slot %d's alias: %t", seat, slot, named)
			}
		}
		if !strings.Contains(all, "serves dish") {
			t.Errorf("seat %d hears of no dish", seat)
		}
	}
}

// Until a ticket runs out, two kitchens that differ only in its deadline send a seat the same tokens.
func TestASeatIsNotShownHowLongATicketHasLeft(t *testing.T) {
	one, other := play(t, 1, nil), play(t, 1, func(c *cooking.Config) { c.TicketDeadline++ })
	withTickets := 0
	for one.world.Tick+1 < one.world.TicketDeadline && one.Step() && other.Step() {
		if encode(one.Frame(frames.Spectator)) == encode(other.Frame(frames.Spectator)) && one.world.Tickets != 0 {
			t.Fatalf("at tick %d a spectator is shown no countdown", one.world.Tick)
		}
		for seat := range sim.Seats {
			withTickets += len(one.board(seat).Tickets)
			if a, b := encode(one.Frame(seat)), encode(other.Frame(seat)); a != b {
				t.Fatalf("at tick %d seat %d can tell\n%s\nfrom\n%s", one.world.Tick, seat, a, b)
			}
		}
	}
	if withTickets == 0 {
		t.Error("no seat saw a ticket")
	}
}

func TestCountdownsEndOnTheTickOfTheLoss(t *testing.T) {
	var burns, expiries int
	r := play(t, 1, nil)
	for before := *r.world; r.Step(); before = *r.world {
		for _, e := range r.walker.Events {
			switch e.Kind {
			case sim.PotBurn, sim.FryBurn:
				burns++
				if shown := workAt(&before, e.Cell); shown.Ticks != 1 {
					t.Errorf("it burned on tick %d with %+v showing", r.world.Tick, shown)
				}
			case sim.OrderExpire:
				expiries++
				if shown := tickets(&before, frames.Spectator); shown[0].Ticks != 1 {
					t.Errorf("a ticket ran out on tick %d with %+v showing", r.world.Tick, shown)
				}
			}
		}
		// The bots burn nothing of their own.
		if r.world.Tick%100 == 0 {
			r.world.Pot, r.world.Fryer = sim.Cooker{Phase: sim.Ready}, sim.Cooker{Phase: sim.Ready}
		}
	}
	if burns == 0 || expiries == 0 {
		t.Errorf("the episode has %d burns and %d lost tickets", burns, expiries)
	}
}
