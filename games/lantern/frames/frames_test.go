package frames

import (
	"encoding/json"
	"math"
	"slices"
	"strings"
	"testing"

	"cogarena/episode"
	"cogarena/game/frames"
	"cogarena/game/gametest"
	"cogarena/games/lantern"
	"cogarena/games/lantern/replay"
	"cogarena/games/lantern/sim"
	"cogarena/games/lantern/view"
)

func play(t *testing.T, variant string, seed int64) *Renderer {
	config := gametest.Config(t, lantern.Game{}, variant, seed)
	match, err := episode.PlayBots(t.Context(), lantern.Game{}, config, nil, lantern.Warden, lantern.Moth)
	if err != nil {
		t.Fatal(err)
	}
	return New(match.(frames.Live).SoFar().(*replay.Replay))
}

func covers(f *fan, from, p sim.Point) bool {
	angle := math.Atan2(float64(p.Y-from.Y), float64(p.X-from.X))
	ray := int(math.Round(math.Mod(angle-f.From+4*math.Pi, 2*math.Pi) / f.Step))
	return ray < len(f.Reach) && from.Dist(p) <= f.Reach[ray]
}

// Rays and cells cannot agree on a shadow's very edge, but must everywhere else.
func TestShadowsFallWhereTheRulesPutThem(t *testing.T) {
	var samples, wrong, shaded int
	for r := play(t, "", 8); r.Step(); {
		if r.world.Tick%50 != 0 || !r.world.Hunting {
			continue
		}
		for _, c := range r.picture(frames.Spectator).board.Cogs {
			seeker := &r.world.Cogs[c.Seat]
			for i := 0; c.Beam != nil && i < sim.Width*sim.Height; i += 211 {
				p := sim.Point{X: i % sim.Width, Y: i / sim.Width}
				if !r.world.InBeam(seeker, p) || r.world.Opaque(p) {
					continue
				}
				lit := r.world.Lights(seeker, p)
				samples++
				if !lit {
					shaded++
				}
				if lit != (covers(c.Beam, seeker.Pos, p) || covers(c.Halo, seeker.Pos, p)) {
					wrong++
				}
			}
		}
	}
	t.Logf("%d samples, %d in shadow, %d drawn otherwise", samples, shaded, wrong)
	if shaded < samples/4 || wrong > samples*4/100 {
		t.Error("the drawn light is not the rules' light")
	}
}

func TestASeatsFrameChangesOnlyWithItsView(t *testing.T) {
	encode := func(value any) string {
		text, _ := json.Marshal(value)
		return string(text)
	}
	compared := 0
	for r := play(t, "", 8); r.Step(); {
		if r.world.Tick%193 != 0 {
			continue
		}
		for observer := range sim.Seats {
			actual := *r.world
			seen, frame := encode(new(view.Builder).Build(r.world, observer)), encode(r.Frame(observer))
			for id, crate := range r.world.Crates() {
				opponent := &r.world.Cogs[(observer+1+2*id)%sim.Seats]
				opponent.Pos, opponent.Aim = opponent.Pos.Add(sim.Point{X: 9}), opponent.Aim+9
				if !actual.Cogs[observer].Hider {
					r.world.SetCrate(sim.CrateID(id), crate.Pos.Add(sim.Point{Y: 9}), crate.State)
				}
				if encode(new(view.Builder).Build(r.world, observer)) == seen {
					compared++
					if encode(r.Frame(observer)) != frame {
						t.Fatalf("at tick %d, seat %d is shown more than its view", actual.Tick, observer)
					}
				}
				*r.world = actual
			}
		}
	}
	if compared < 500 {
		t.Errorf("only %d changes were hidden", compared)
	}
}

func TestAPlayerIsShownOnlyTheTicksOfTurns(t *testing.T) {
	var told []int
	for r := play(t, "certification", 2); r.Step() && r.world.Tick < 400; {
		if r.SendsView() {
			told = append(told, r.world.Tick)
		}
	}
	if want := []int{120, 240, 360}; !slices.Equal(told, want) {
		t.Errorf("told at %v, want %v", told, want)
	}
}

func TestOrdersAreNotShownBeforeTheyAct(t *testing.T) {
	r := play(t, "certification", 2)
	for r.world.Tick < r.world.HalfTicks() {
		r.Step()
	}
	if card := r.Frame(frames.Spectator).Cards[1]; card.Order != "" {
		t.Errorf("the frame that closes the first half has an order of the second: %+v", card)
	}
	r.Step()
	if r.Frame(frames.Spectator).Cards[1].Order == "" {
		t.Error("the order is not shown once it acts")
	}
}

// The view that opens the second half says nothing of the first, so seats never learn how its last turn went.
func TestSeatsAreNotToldHowTheFirstHalfEnded(t *testing.T) {
	config := gametest.Config(t, lantern.Game{}, "", 1).(*lantern.Config)
	config.PrepTicks, config.HuntTicks, config.TurnTicks = 600, 1200, 600
	match, err := episode.PlayBots(t.Context(), lantern.Game{}, config, nil, lantern.Moth, lantern.Warden)
	if err != nil {
		t.Fatal(err)
	}
	r := New(match.(frames.Live).SoFar().(*replay.Replay))
	for r.world.Tick < 1200 {
		r.Step()
	}
	lastTold := r.Frame(0).Scores[0].Value
	for r.world.Tick < r.world.HalfTicks()+1 && r.Step() {
		for _, event := range r.Events() {
			if event.Tone == frames.Bad && event.Known != 0 {
				t.Errorf("seats are told that %s", event.Text)
			}
		}
	}
	seen, total := r.Frame(0).Scores[0].Value, r.Frame(frames.Spectator).Scores[0].Value
	if seen != strings.Replace(lastTold, " s", "+ s", 1) || total == lastTold {
		t.Errorf("a seat that was last told %s is shown %s, and the total is %s", lastTold, seen, total)
	}
}
