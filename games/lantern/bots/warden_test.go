package bots

import (
	"testing"

	"cogarena/games/lantern/sim"
	"cogarena/internal/vectors"
)

func TestTheWardenCountsAsTheReferenceDoes(t *testing.T) {
	const seed = 42
	w := sim.New(sim.Rules{
		PrepTicks: 240, HuntTicks: 480, TurnTicks: 120, LanternRange: 420, ConeBrads: 18, Bubble: 60,
		CrateCount: 10, MaxLocks: 3, LockTicks: 24, PryTicks: 72, LockOnTicks: 12,
	}, seed, nil)
	var wardens [sim.Seats]Warden
	for _, row := range vectors.Lines[struct {
		Cogs []struct {
			Bot struct{ Shoves, Flights, Hot, Waypoint int }
		}
	}](t, "lantern/traces/01_cert_warden_moth.jsonl.gz") {
		w.Begin()
		for seat, cog := range row.Cogs {
			switch {
			case w.Tick%w.TurnTicks != 0 || !w.Asks(seat):
			case seat%2 == 1:
				w.Command(seat, Moth(w, seat, seed))
			default:
				w.Command(seat, wardens[seat].Decide(w, seat))
				want := Warden{w.Half, cog.Bot.Shoves, cog.Bot.Flights, cog.Bot.Hot, cog.Bot.Waypoint}
				if wardens[seat] != want {
					t.Fatalf("tick %d, seat %d: counters are %+v, want %+v", w.Tick, seat, wardens[seat], want)
				}
			}
		}
		var controls sim.Controls
		w.Steer(&controls)
		w.Step(&controls)
	}
}
