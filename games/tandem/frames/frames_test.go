package frames

import (
	"testing"

	"cogarena/game/frames"
	"cogarena/games/tandem"
	"cogarena/games/tandem/sim"
	"cogarena/internal/vectors"
)

func TestASeatSeesOnlyItsOwnHandleAndItsViewsWalls(t *testing.T) {
	replay, err := tandem.Game{}.ReadReplay(vectors.Read(t, "tandem/replays/11_drops_delivered.replay"))
	if err != nil {
		t.Fatal(err)
	}
	for r := New(replay.(*tandem.Replay)); r.Step(); {
		if all := r.board(frames.Spectator); r.world.Playing() && (all.Carriers[sim.Fore].Force == nil || all.Carriers[sim.Aft].Strain == nil) {
			t.Fatalf("at tick %d a spectator lacks an arrow", r.world.Tick)
		}
		for observer := range sim.Seats {
			frame, room := r.Frame(observer), r.walker.View(observer).Room
			b, card := frame.Board.(board), frame.Cards[1-observer]
			if partner := b.Carriers[1-observer]; partner != (carrier{Offset: partner.Offset}) || card.Meter != nil || card.Status == "Slipping" {
				t.Fatalf("at tick %d seat %d sees its partner's %+v, %+v", r.world.Tick, observer, partner, card)
			}
			if got, want := len(b.Known.Walls), len(room.Walls)+len(room.Pillars); got != want {
				t.Fatalf("at tick %d seat %d is shown %d walls, and its view has %d", r.world.Tick, observer, got, want)
			}
		}
	}
}
