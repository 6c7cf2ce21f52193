package frames

import (
	"encoding/json"
	"math"
	"slices"
	"testing"

	"cogarena/game/frames"
	"cogarena/games/lantern"
	"cogarena/games/lantern/sim"
	"cogarena/games/lantern/view"
	"cogarena/internal/vectors"
)

func rendererOf(t *testing.T, name string) *Renderer {
	replay, err := lantern.Game{}.ReadReplay(vectors.Read(t, "lantern/replays/"+name+".json.gz"))
	if err != nil {
		t.Fatal(err)
	}
	return New(replay.(*lantern.Replay))
}

func covers(f *fan, from, p sim.Point) bool {
	angle := math.Atan2(float64(p.Y-from.Y), float64(p.X-from.X))
	ray := int(math.Round(math.Mod(angle-f.From+4*math.Pi, 2*math.Pi) / f.Step))
	return ray < len(f.Reach) && from.Dist(p) <= f.Reach[ray]
}

// Rays and cells cannot agree on a shadow's very edge, but must everywhere else.
func TestShadowsFallWhereTheRulesPutThem(t *testing.T) {
	var samples, wrong, shaded int
	for r := rendererOf(t, "08_default_orders"); r.Step(); {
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
				if samples++; !lit {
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
	for r := rendererOf(t, "08_default_orders"); r.Step(); {
		if r.world.Tick%193 != 0 {
			continue
		}
		for observer := range sim.Seats {
			actual := *r.world
			seen, frame := encode(new(view.Lens).Look(r.world, observer)), encode(r.Frame(observer))
			for id, crate := range r.world.Crates() {
				opponent := &r.world.Cogs[(observer+1+2*id)%sim.Seats]
				opponent.Pos, opponent.Aim = opponent.Pos.Add(sim.Point{X: 9}), opponent.Aim+9
				if !actual.Cogs[observer].Hider {
					r.world.SetCrate(sim.CrateID(id), crate.Pos.Add(sim.Point{Y: 9}), crate.State)
				}
				if encode(new(view.Lens).Look(r.world, observer)) == seen {
					if compared++; encode(r.Frame(observer)) != frame {
						t.Fatalf("at tick %d, seat %d is shown something that is not in its view", actual.Tick, observer)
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

func TestAPlayerGlimpsesOnlyTheTicksOfTurns(t *testing.T) {
	var told []int
	for r := rendererOf(t, "02_cert_all_warden"); r.Step() && r.world.Tick < 400; {
		if r.SendsView() {
			told = append(told, r.world.Tick)
		}
	}
	if want := []int{120, 240, 360}; !slices.Equal(told, want) {
		t.Errorf("told at %v, want %v", told, want)
	}
}

func TestOrdersAreNotShownBeforeTheyAct(t *testing.T) {
	r := rendererOf(t, "02_cert_all_warden")
	for r.world.Tick < r.world.HalfTicks() {
		r.Step()
	}
	if card := r.Frame(frames.Spectator).Cards[1]; card.Order != "" {
		t.Errorf("the frame that closes the first half has an order of the second: %+v", card)
	}
	if r.Step(); r.Frame(frames.Spectator).Cards[1].Order == "" {
		t.Error("the order is not shown once it acts")
	}
}
