package tandem

import (
	"encoding/json"
	"flag"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"cogarena/game"
	"cogarena/games/tandem/sim"
	"cogarena/games/tandem/view"
)

// go test ./games/tandem -run Starter -v -seeds 200
var starterSeeds = flag.Int64("seeds", 12, "how many seeds the starter is tried on")

func shownView(t testing.TB, m *Match, seat int, into any) {
	t.Helper()
	prompt := m.Ask(game.Request{Seat: seat}).Prompt("", "Go.", "")
	if err := json.Unmarshal([]byte(strings.TrimPrefix(prompt.User[prompt.Stable:], "Your view:")), into); err != nil {
		t.Fatal(err)
	}
}

func TestAModelIsShownAllOfTheViewThatItCanUse(t *testing.T) {
	m := Game{}.Start(seeded(3)).(*Match)
	m.Advance(math.MaxInt)
	requests, _ := m.Open()
	order := view.Order{Order: sim.Order{Drive: sim.Vec{X: sim.One}}, Note: `at [1.0, 2.0], "your_last_order"`}
	m.Answer([]game.Decision{{Request: requests[0], Order: order}, {Request: requests[1], Order: order}})
	m.Advance(math.MaxInt)

	var shown, want map[string]any
	shownView(t, m, sim.Aft, &shown)
	if err := json.Unmarshal(m.Ask(requests[sim.Aft]).View(), &want); err != nil {
		t.Fatal(err)
	}
	delete(want["strain"].(map[string]any), "note")
	for _, key := range []string{"k", "turn", "seat", "alias", "source", "latency_ms", "say", "q"} {
		delete(want["your_last_order"].(map[string]any), key)
	}
	if diff := cmp.Diff(want, shown); diff != "" {
		t.Error(diff)
	}
}

func TestTheRulesTellOfDropsOnlyWhereTheyCanHappen(t *testing.T) {
	weak := seeded(0)
	weak.GripLimit = 100_000
	usual, slippery := systemPrompt(defaultConfig().rules()), systemPrompt(weak.rules())
	if strings.Contains(usual, "brace") || !strings.Contains(slippery, "brace") || !strings.Contains(slippery, "2 s and") {
		t.Errorf("the rules are\n%s\nand\n%s", usual, slippery)
	}
	// Ramming walls at full strength strains a grip most.
	for seed := range int64(100) {
		m, random := Game{}.Start(seeded(seed)).(*Match), rand.New(rand.NewPCG(uint64(seed), 0))
		for !m.Over() {
			drive := sim.Dir(random.Int64N(sim.Headings))
			playTurn(m, sim.Order{Drive: drive, Effort: sim.Full, Twist: sim.Full * (random.Int64N(3) - 1)})
		}
		if m.World.Drops() > 0 {
			t.Errorf("seed %d: the couch was dropped", seed)
		}
	}
}

func TestTheRulesFiguresAreTheSimulations(t *testing.T) {
	settle := func(order sim.Order) (speed, spin float64) {
		w := sim.New(defaultConfig().rules(), sim.Generate(1))
		fore, aft := order.Stance(sim.Fore, usualForce), order.Stance(sim.Aft, usualForce)
		for range 3 * sim.TicksPerSecond {
			w.Body.Step(sim.NewObstacles(nil), &fore, &aft, &w.Contacts)
		}
		couch := view.Build(w, sim.Fore, nil, 0).Couch
		return float64(couch.Speed), float64(couch.Spin)
	}
	push := sim.Order{Drive: sim.Vec{X: sim.One}, Effort: sim.Full}
	speed, _ := settle(push)
	push.Yield = sim.Full
	yielding, _ := settle(push)
	_, spin := settle(sim.Order{Twist: sim.Full})
	if math.Abs(speed-1200.0/500) > 0.02 || math.Abs(speed/yielding-1.8) > 0.02 || math.Abs(spin-fullTwistSpin) > 1 {
		t.Errorf("full pushes give %v m/s, or %v with full yields, and full twists %v°/s", speed, yielding, spin)
	}
}

// followStarter does what starter.md says, with noise of a deviation on its drive and twist.
func followStarter(v *view.View, noise func() float64) sim.Order {
	complexOf := func(p view.Point) complex128 { return complex(float64(p[0]), float64(p[1])) }
	pos, aim, twist := complexOf(v.Couch.Pos), complexOf(v.Route.Goal.Centre), 0.0
	if len(v.Route.NextDoorways) > 0 {
		door := v.Route.NextDoorways[0]
		sin, cos := math.Sincos(float64(door.Through) * math.Pi / 180)
		centre, through := complexOf(door.Centre), complex(cos, sin)
		offset, turn := (pos-centre)/through, math.Remainder(float64(door.Through-v.Couch.Angle), 180)
		aim, twist = centre+1.8*through, (turn-float64(v.Couch.Spin)/7)/105
		if real(offset) < -0.7 && (math.Abs(imag(offset)) > 0.3 || math.Abs(turn) > 15) {
			aim = centre - 1.8*through
		}
	}
	way := aim - pos - complexOf(v.Couch.Vel)/4
	distance := max(math.Hypot(real(way), imag(way)), 1e-9)
	return sim.OrderOf([6]int64{
		int64((real(way)/distance + noise()) * sim.One), int64((imag(way)/distance + noise()) * sim.One),
		int64(distance / 4 * sim.Full), 0, int64((twist + noise()) * sim.Full), 0,
	})
}

func TestTheStarterWorksBesideAnyFairPartner(t *testing.T) {
	const exact, noisy = "starter", "noisy starter"
	for _, c := range []struct {
		pair     [sim.Seats]string
		meanOver float64
	}{
		{[...]string{exact, exact}, 0.92}, {[...]string{exact, Porter}, 0.72}, {[...]string{exact, Mover}, 0.85},
		{[...]string{exact, noisy}, 0.72}, {[...]string{noisy, noisy}, 0.6}, {[...]string{noisy, Mover}, 0.8},
	} {
		var mean float64
		for seed := int64(70001); seed <= 70000+*starterSeeds; seed++ {
			m, random := Game{}.Start(seeded(seed)).(*Match), rand.New(rand.NewPCG(uint64(seed), 0))
			for m.Advance(math.MaxInt); !m.Over(); {
				var orders [sim.Seats]any
				for seat := range orders {
					policy := c.pair[(seat+int(seed))%sim.Seats]
					orders[seat] = policy
					if deviation, follows := map[string]float64{exact: 0, noisy: 0.15}[policy]; follows {
						var v view.View
						shownView(t, m, seat, &v)
						orders[seat] = followStarter(&v, func() float64 { return deviation * random.NormFloat64() })
					}
				}
				playTurn(m, orders[:]...)
			}
			mean += m.Outcome().Scores[0] / float64(*starterSeeds)
		}
		t.Logf("%v: %.3f", c.pair, mean)
		if mean < c.meanOver {
			t.Errorf("%v score %.3f, want over %.2f", c.pair, mean, c.meanOver)
		}
	}
}
