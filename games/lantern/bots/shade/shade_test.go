package shade_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"cogarena/game"
	"cogarena/game/gametest"
	"cogarena/game/settings"
	"cogarena/games/lantern"
	"cogarena/games/lantern/sim"
)

// matchup is a row of the table that shade is held to.
type matchup struct {
	variant, changes, opponent string
	// blunders is the percentage of the opponent's orders that are random.
	blunders int
	least    float64
}

var matchups = []matchup{
	{"default", `{}`, lantern.Warden, 0, 0.75},
	{"sprint", `{}`, lantern.Warden, 0, 0.75},
	{"default", `{}`, lantern.Moth, 0, 0.80},
	{"sprint", `{}`, lantern.Moth, 0, 0.80},
	{"default", `{}`, lantern.Warden, 10, 0.70},
	{"sprint", `{}`, lantern.Warden, 10, 0.70},
	{"default", `{"turnTicks":24}`, lantern.Warden, 10, 0.70},
	{"default", `{"turnTicks":60}`, lantern.Warden, 10, 0.70},
	{"default", `{"turnTicks":360}`, lantern.Warden, 10, 0.70},
	{"default", `{"crateCount":1}`, lantern.Warden, 10, 0.70},
	{"default", `{"crateCount":5}`, lantern.Warden, 10, 0.70},
	{"default", `{"lanternRangePx":150}`, lantern.Warden, 10, 0.70},
	{"default", `{"lanternRangePx":800}`, lantern.Warden, 10, 0.70},
}

func (m matchup) String() string {
	return fmt.Sprintf("%s %s against %s with %d%% blunders", m.variant, m.changes, m.opponent, m.blunders)
}

// play returns shade's mean score from both sides of a seed, and fails if it ever hides inside a crate.
func (m matchup) play(t testing.TB, seed int64) (score float64) {
	config := gametest.Config(t, lantern.Game{}, m.variant, seed)
	if err := settings.ApplyAll(config, []byte(m.changes)); err != nil {
		t.Fatal(err)
	}
	for side := range sim.Teams {
		random := rand.New(rand.NewPCG(uint64(seed), uint64(side)))
		match := lantern.Game{}.Start(config).(*lantern.Match)
		for w := match.World(); !match.Over(); match.Advance(1) {
			requests, _ := match.Open()
			for _, request := range requests {
				var order game.Order
				if request.Seat%2 == side {
					order = match.BotOrder(request, lantern.Shade)
				} else {
					order = match.BotOrder(request, m.opponent)
					if random.IntN(100) < m.blunders {
						order = blunder(random, w, request.Seat)
					}
				}
				match.Answer([]game.Decision{{Request: request, Order: order, Source: game.FromBot}})
			}
			if w.Hunting && w.Half == side && anyHiderInACrate(w) {
				t.Fatalf("%v, seed %d: shade is inside a crate at tick %d", m, seed, w.Tick)
			}
		}
		score += match.Outcome().Scores[side] / 2
	}
	return score
}

func blunder(random *rand.Rand, w *sim.World, seat int) sim.Order {
	cog := &w.Cogs[seat]
	intent := sim.Intent(random.IntN(int(sim.Wait) + 1))
	if !cog.Hider {
		intent += sim.Wait
	}
	return sim.Order{
		Intent: intent, Target: sim.Point{X: random.IntN(sim.Width), Y: random.IntN(sim.Height)},
		Crate: sim.CrateID(random.IntN(sim.MaxCrates)), Aim: sim.AimMode(random.IntN(len(sim.AimNames))),
		Crawl: random.IntN(2) == 0,
	}.Repaired(cog.Hider, cog.Pos, w.Crates())
}

func anyHiderInACrate(w *sim.World) bool {
	for _, seat := range w.Hiders() {
		for _, crate := range w.Crates() {
			if hider := &w.Cogs[seat]; !hider.Found && crate.State != sim.Broken && crate.Box().Contains(hider.Pos) {
				return true
			}
		}
	}
	return false
}

func TestShadeBeatsTheBaselinesWithoutHidingInACrate(t *testing.T) {
	const seeds = 4
	for _, m := range matchups {
		mean := 0.0
		for seed := range int64(seeds) {
			mean += m.play(t, seed) / seeds
		}
		if mean < m.least {
			t.Errorf("%v: shade scores %.3f, under %.2f", m, mean, m.least)
		}
	}
}

func TestShadeLocksItsDoorsAndBeatsRival(t *testing.T) {
	const seeds = 20
	mean := 0.0
	for seed := range int64(seeds) {
		outcome := duel(t, seed, [2]string{lantern.Shade, lantern.Rival}, func(w *sim.World) {
			if locks := w.Totals[0].Locked + w.Totals[4].Locked; w.Tick == w.PrepTicks && locks != 2 {
				t.Fatalf("shade has locked %d crates when the hunt begins", locks)
			}
		})
		mean += outcome.Scores[0] / seeds
	}
	if mean < 0.75 || mean > 0.9 {
		t.Errorf("shade scores %.3f", mean)
	}
}

func TestShadeTakesOverInTheNearestRoom(t *testing.T) {
	match := lantern.Game{}.Start(gametest.Config(t, lantern.Game{}, "default", 1)).Rollout().(*lantern.Match)
	w := match.World()
	// Each hider is beside a room that is not the one nearest to its spawn.
	for seat, pos := range map[int]sim.Point{0: {X: 1060, Y: 250}, 2: {X: 176, Y: 440}, 4: {X: 880, Y: 240}} {
		w.Cogs[seat].Place(pos.Times(sim.Fine))
	}
	for w.Tick < 3*w.TurnTicks {
		playTurn(match, [2]string{lantern.Shade})
	}
	for seat, want := range map[int]string{0: "the east room", 2: "the west room", 4: "the north room"} {
		if got := sim.PlaceName(w.Cogs[seat].Pos); got != want {
			t.Errorf("%s is in %s, not %s", sim.Aliases[seat], got, want)
		}
	}
}

func TestShadeWithNoLocksStillGoesToItsCorner(t *testing.T) {
	config := gametest.Config(t, lantern.Game{}, "default", 1).(*lantern.Config)
	config.MaxLocks = 0
	match := lantern.Game{}.Start(config).Rollout().(*lantern.Match)
	w := match.World()
	for w.Tick <= w.PrepTicks {
		playTurn(match, [2]string{lantern.Shade, lantern.Moth})
	}
	for _, seat := range w.Hiders() {
		if order := w.Pilots[seat].Order; order.Intent != sim.Wait {
			t.Errorf("%s begins the hunt with %v", sim.Aliases[seat], order)
		}
	}
}

// BenchmarkStrength reports shade's mean score, over as many seeds as -benchtime says.
func BenchmarkStrength(b *testing.B) {
	const firstSeed = 500_001
	for _, m := range matchups {
		b.Run(m.String(), func(b *testing.B) {
			total := 0.0
			for seed := int64(firstSeed); b.Loop(); seed++ {
				total += m.play(b, seed)
			}
			b.ReportMetric(total/float64(b.N), "score")
		})
	}
}
