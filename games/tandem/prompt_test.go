package tandem

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"cogarena/game"
	"cogarena/games/tandem/sim"
	"cogarena/games/tandem/view"
)

func shownView(t testing.TB, m *Match, seat int, into any) {
	t.Helper()
	prompt := m.Ask(game.Request{Seat: seat}).Prompt("", "Go.", "")
	if err := json.Unmarshal([]byte(strings.TrimPrefix(prompt.User[prompt.Stable:], "Your view:")), into); err != nil {
		t.Fatal(err)
	}
}

func TestAModelIsShownAllOfTheViewThatItCanUse(t *testing.T) {
	m := begun(3)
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
	if strings.Contains(usual, "brace") || !strings.Contains(slippery, "brace") ||
		!strings.Contains(slippery, "2 s and") {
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

func TestTheStarterWorksBesideAnyFairPartner(t *testing.T) {
	for _, c := range []struct {
		one, other string
		meanOver   float64
	}{
		{exactStarter, exactStarter, 0.92}, {exactStarter, Porter, 0.72},
		{exactStarter, noisyStarter, 0.72}, {noisyStarter, noisyStarter, 0.6},
	} {
		mean := measure(t, c.one, c.other, seedsOr(10))
		if mean < c.meanOver {
			t.Errorf("want over %.2f", c.meanOver)
		}
	}
}
