package tandem

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"cogarena/game"
	"cogarena/game/gametest"
	"cogarena/games/tandem/sim"
	"cogarena/games/tandem/view"
)

func seeded(seed int64) *Config {
	config := defaultConfig()
	config.Seed = seed
	return config
}

// playTurn has each seat give an order, or its bot's where that is a name.
func playTurn(m *Match, orders ...any) {
	for requests, _ := m.Open(); len(requests) == 0 && !m.Over(); requests, _ = m.Open() {
		m.Advance(math.MaxInt)
	}
	requests, _ := m.Open()
	var decisions []game.Decision
	for _, request := range requests {
		decision := game.Decision{Request: request, Source: game.FromBot}
		switch order := orders[request.Seat%len(orders)].(type) {
		case string:
			decision.Order = m.BotOrder(request, order)
		case sim.Order:
			decision.Order = view.Order{Order: order}
		}
		decisions = append(decisions, decision)
	}
	m.Answer(decisions)
	m.Advance(math.MaxInt)
}

func TestAccountsReadAsRecorded(t *testing.T) {
	var text strings.Builder
	m := begun(9)
	for turn := 0; !m.Over(); turn++ {
		knows := m.Knows(sim.Fore)
		playTurn(m, Porter)
		account := m.Accounts(turn)[0]
		fmt.Fprintf(&text, "%d %s: %s\n  %s\n  %s\n  [%s] at %s\n",
			account.Turn, account.Phase, knows, account.Order, account.Outcome, account.Kind, account.Place.Name)
	}
	fmt.Fprintf(&text, "%v\n%s\n", m.SplitScore(0), strings.Join(m.Story(), "\n"))
	gametest.Golden(t, "accounts.txt", []byte(text.String()))
}

func TestEachFaultGetsItsName(t *testing.T) {
	east, west := sim.Vec{X: sim.One}, sim.Vec{X: -sim.One}
	for want, orders := range map[string][]any{
		"dawdled":                     {sim.Order{Drive: east, Effort: 5}},
		"braced without need":         {sim.Order{Drive: east, Effort: 5, Brace: sim.Full}},
		"slowed to turn":              {sim.Order{Twist: 100}},
		"twisted against the partner": {sim.Order{Twist: 60}, sim.Order{Twist: -60}},
		"pulled against the partner":  {sim.Order{Drive: east, Effort: 200}, sim.Order{Drive: west, Effort: 200}},
		"stuck":                       {sim.Order{Drive: west, Effort: 60}},
	} {
		m := Game{}.Start(seeded(5)).(*Match)
		playTurn(m, orders...)
		playTurn(m, orders...)
		if account := m.Accounts(1)[0]; account.Kind != want {
			t.Errorf("want %q, got %+v", want, account)
		}
	}
}

func TestExplanationsAddUp(t *testing.T) {
	drops := 0
	for seed := range int64(12) {
		config := seeded(seed)
		if seed%3 == 0 {
			config.GripLimit, config.MaxForce = 100_000, 1_200_000
		}
		m := playBots(t, config, Porter, []string{Porter, Mule}[seed%2])
		var points float64
		for _, term := range m.SplitScore(0) {
			points += term.Points
		}
		if score := m.Outcome().Scores[0]; math.Abs(points-score) > 1e-9 {
			t.Errorf("seed %d: the terms make %v, and the score is %v", seed, points, score)
		}

		var damages []int64
		for _, account := range m.Accounts(0) {
			if account.Seat == sim.Fore {
				damages = append(damages, toldDamage(account.Outcome))
			}
			if account.Kind == "dropped the couch" {
				drops++
			}
		}
		var total int64
		for _, damage := range damages {
			total += damage
		}
		if total != m.World.Damage {
			t.Errorf("seed %d: the accounts tell of %d damage, not %d", seed, total, m.World.Damage)
		}
		worst := slices.Max(damages)
		want := fmt.Sprintf("The worst of it: %d in turn %d ", worst, slices.Index(damages, worst))
		if story := m.Story()[1]; worst >= 8 && !strings.Contains(story, want) {
			t.Errorf("seed %d: want %q in %q", seed, want, story)
		}
	}
	if drops == 0 {
		t.Error("no couch was dropped")
	}
}

func toldDamage(outcome string) (damage int64) {
	if _, rest, found := strings.Cut(outcome, ", for "); found {
		_, _ = fmt.Sscanf(rest, "%d damage", &damage) // none read is none told
	}
	return damage
}

func TestAReplayTellsWhoPlayed(t *testing.T) {
	recorded, err := Game{}.ReadReplay(shortMatch(t).Replay())
	if err != nil {
		t.Fatal(err)
	}
	if got := game.PoliciesOf(&info, recorded); got[0].Bot != Porter || got[1].Bot != Mule {
		t.Errorf("the policies are %+v", got)
	}
}

func finish(m *Match) float64 {
	for !m.Over() {
		playTurn(m, Mover)
	}
	return m.Outcome().Scores[0]
}

// The estimate's constants are fitted to the champion, so a change to its pace must refit them.
func TestAnEstimateIsWhatTheChampionGoesOnToScore(t *testing.T) {
	var bias, spread, count float64
	for seed := int64(300); seed < 320; seed++ {
		m := Game{}.Start(seeded(seed)).(*Match)
		for range 14 {
			playTurn(m, sim.Order{}) // so that every second counts
		}
		rollout := m.Rollout().(*Match)
		rollout.Vary(1)
		for played := 0; !rollout.Over(); played++ {
			if estimate, ok := rollout.Estimate(0, played); ok {
				miss := estimate - finish(rollout)
				bias, spread, count = bias+miss, spread+math.Abs(miss), count+1
				break
			}
			playTurn(rollout, Mover)
		}
	}
	if count < 20 || math.Abs(bias/count) > 0.012 || spread/count > 0.025 {
		t.Errorf("%v estimates miss by %.3f, with a bias of %.3f", count, spread/count, bias/count)
	}
}

func TestRolloutsDifferByTheirVariationAlone(t *testing.T) {
	m := Game{}.Start(seeded(3)).(*Match)
	playTurn(m, Mover)
	play := func(variation int) uint64 {
		rollout := m.Rollout().(*Match)
		rollout.Vary(variation)
		playTurn(rollout, Mover)
		return rollout.World.Hash()
	}
	if first := play(1); first != play(1) || first == play(2) {
		t.Error("a roll-out is not repeatable, or does not vary")
	}
}
