package frames

import (
	"strings"
	"testing"

	"cogarena/episode"
	"cogarena/game/frames"
	"cogarena/game/gametest"
	"cogarena/games/tandem"
	"cogarena/games/tandem/replay"
	"cogarena/games/tandem/sim"
)

func TestTheScoreboardAndTheStoryAgreeOnTheCouch(t *testing.T) {
	for seed := range int64(12) {
		config := gametest.Config(t, tandem.Game{}, "", seed)
		match, err := episode.PlayBots(t.Context(), tandem.Game{}, config, nil, tandem.Porter)
		if err != nil {
			t.Fatal(err)
		}
		r := New(match.(frames.Live).SoFar().(*replay.Replay))
		for playing := true; playing; {
			playing = r.Step()
		}
		shown, story := r.Frame(frames.Spectator).Scores[1].Value, strings.Join(match.Story(), " ")
		if !strings.Contains(story, " "+shown) {
			t.Errorf("seed %d ends with the couch at %s, and the story says: %s", seed, shown, story)
		}
	}
}

func TestASeatSeesOnlyItsOwnHandleAndItsViewsWalls(t *testing.T) {
	// These two pull against each other, so grips slip.
	config := gametest.Config(t, tandem.Game{}, "", 1)
	match, err := episode.PlayBots(t.Context(), tandem.Game{}, config, nil, tandem.Porter, tandem.Mule)
	if err != nil {
		t.Fatal(err)
	}
	for r := New(match.(frames.Live).SoFar().(*replay.Replay)); r.Step(); {
		tick, all := r.world.Tick, r.board(frames.Spectator).Carriers
		if r.world.Playing() && (all[sim.Fore].Force == nil || all[sim.Aft].Strain == nil) {
			t.Fatalf("at tick %d a spectator lacks an arrow", tick)
		}
		for seat := range sim.Seats {
			frame, room := r.Frame(seat), r.walker.View(seat).Room
			b, card := frame.Board.(board), frame.Cards[1-seat]
			partner := b.Carriers[1-seat]
			if partner != (carrier{Offset: partner.Offset}) || card.Meter != nil || card.Status == "Slipping" {
				t.Fatalf("at tick %d seat %d sees its partner's %+v, %+v", tick, seat, partner, card)
			}
			if got, want := len(b.Known.Walls), len(room.Walls)+len(room.Pillars); got != want {
				t.Fatalf("at tick %d seat %d is shown %d walls, and its view has %d", tick, seat, got, want)
			}
			for _, event := range r.Events() {
				if event.Seat == 1-seat && event.Known.Has(seat) {
					t.Fatalf("at tick %d seat %d is told of its partner: %s", tick, seat, event.Text)
				}
			}
		}
	}
}
