package lantern_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"cogarena/game"
	"cogarena/game/gametest"
	"cogarena/game/settings"
	"cogarena/games/lantern"
	"cogarena/games/lantern/replay"
	"cogarena/games/lantern/sim"
	"cogarena/games/lantern/view"
	"cogarena/games/lantern/wire"
)

func TestTheContract(t *testing.T) {
	gametest.Run(t, gametest.Suite{Protocol: wire.Protocol{}, Hide: hide})
}

// hide moves an opponent of whom the seat can know nothing to another such place, and changes its order.
func hide(m game.Match, seat int, random *rand.Rand) bool {
	w := m.(*lantern.Match).World()
	me, other := &w.Cogs[seat], sim.TeamSeats(1 - seat%2)[random.IntN(sim.TeamSize)]
	opponent := &w.Cogs[other]
	heartbeats := func() (bands [sim.Seats]sim.Band) {
		for seat := range bands {
			bands[seat] = w.Heartbeat(seat)
		}
		return bands
	}
	felt := heartbeats()
	unnoticed := func() bool {
		if me.Hider {
			return !w.Sees(me.Pos, opponent.Pos) && !w.BeamNear(opponent, me.Pos)
		}
		return w.Lighter(opponent.Pos) == sim.Nobody && heartbeats() == felt
	}
	if opponent.Idle || !unnoticed() {
		return false
	}
	was := *opponent
	for range 100 {
		opponent.Place(sim.Point{X: random.IntN(sim.Width), Y: random.IntN(sim.Height)}.Times(sim.Fine))
		if opponent.Aim = uint8(random.Uint32()); sim.Free(opponent.Pos) && unnoticed() {
			w.Command(other, sim.Order{Intent: sim.Wait, Crate: sim.NoCrate, Note: "a secret", Say: "another"})
			return true
		}
	}
	*opponent = was
	return false
}

func TestASeekerLearnsOfACrateOnlyByLightingIt(t *testing.T) {
	view := func(id sim.CrateID) []byte {
		return ask(t, "seeker", func(w *sim.World, _ int) {
			w.OpenDoor()
			if id != sim.NoCrate {
				w.SetCrate(id, sim.CrateStarts[id], sim.Locked)
			}
		}).View()
	}
	const inFrontOfThePen = 9
	for id := range sim.CrateID(sim.MaxCrates) {
		if changed := !bytes.Equal(view(sim.NoCrate), view(id)); changed != (id == inFrontOfThePen) {
			t.Errorf("locking %s changes the view: %v", sim.CrateNames[id], changed)
		}
	}
}

func TestAGoldenEpisode(t *testing.T) {
	m := gametest.Play(t, wire.Protocol{}, configure(t, "", `{"seed":7,"prepTicks":120,"huntTicks":360}`),
		lantern.Warden, lantern.Moth)
	gametest.Golden(t, "episode.txt",
		slices.Concat([]byte(strings.Join(m.Story(), "\n")+"\n"), m.Results(), []byte("\n"), m.Events()))
}

func TestTheRulesStateTheConfiguredNumbers(t *testing.T) {
	config := configure(t, "",
		`{"prepTicks":480,"huntTicks":1080,"turnTicks":60,"lanternRangePx":333,"lanternConeBrads":32,
		"visionBubblePx":77,"crateCount":7,"lockTicks":36,"pryTicks":96,"lockOnTicks":6,"maxLocksPerHider":2}`)
	match := lantern.Game{}.Start(config)
	both := []string{
		"hunt of 45 s", "Every 2.5 s", "shines 333 px, 45 degrees", "77 px all round", "0.25 s of unbroken",
	}
	for seat, own := range [][]string{
		{"After 20 s to build", "in 1.5 s", "pried for 4 s", `"beams"`}, {"in 4 s", `"heartbeat"`},
	} {
		rules := match.Ask(game.Request{Seat: seat}).Rules()
		for _, want := range append(own, both...) {
			if !strings.Contains(rules, want) {
				t.Errorf("seat %d's rules do not say %q", seat, want)
			}
		}
		if other := []string{`"heartbeat"`, `"beams"`}[seat]; strings.Contains(rules, other) {
			t.Errorf("seat %d's rules speak of the other role's %s", seat, other)
		}
	}
}

// within reports whether a decoded JSON value is another with some keys left out.
func within(part, whole any) bool {
	switch part := part.(type) {
	case map[string]any:
		object, _ := whole.(map[string]any)
		for key, value := range part {
			if full, has := object[key]; !has || !within(value, full) {
				return false
			}
		}
		return true
	case []any:
		list, _ := whole.([]any)
		return slices.EqualFunc(part, list, within)
	}
	return part == whole
}

func TestAPromptHoldsTheViewAfterAStableStart(t *testing.T) {
	const strategy = "be quiet\n\n"
	m := lantern.Game{}.Start(configure(t, "", `{}`))
	starts := map[string]bool{}
	drive(m, 1000, func(r game.Request) game.Decision {
		question := m.Ask(r)
		prompt := question.Prompt("rules", " be quiet\n", "")
		starts[prompt.System+prompt.User[:prompt.Stable]] = true
		var shown, full map[string]any
		if err := errors.Join(
			json.Unmarshal([]byte(strings.TrimPrefix(prompt.User, strategy)), &shown),
			json.Unmarshal(question.View(), &full),
		); err != nil {
			t.Fatal(err)
		}
		// Only "of" and "found_count" are left out at the top.
		if !within(shown, full) || len(shown) != len(full)-2 {
			t.Fatalf("the prompt has\n%s\nfor the view\n%s", prompt.User, question.View())
		}
		return scripted(m, r, lantern.Warden)
	}, nil)
	if want := "rules" + strategy + `{"map":` + string(view.Map) + ","; len(starts) != 1 || !starts[want] {
		t.Errorf("the stable starts are %v", starts)
	}
	retry := ask(t, "hider", nil).Prompt("rules", "", "no order")
	if !strings.HasSuffix(retry.User, "push, lock, hide, flee, scout, wait.") {
		t.Errorf("the retry is %q", retry.User)
	}
}

func TestBadSettingsAreNamed(t *testing.T) {
	for changes, want := range map[string]string{
		`{"turnTicks":100}`: "make them 800 and 1800",
		`{"pryTicks":0}`:    "pryTicks is 0",
		`{"pryTicks":1.5}`:  "pryTicks is 1.5",
		`{"num_agents":4}`:  "num_agents is 4",
		`{"halves":1}`:      "halves is 1",
		`{"seed":-1}`:       "seed is -1",
		`{"mapPath":"x"}`:   "one of vault",
		`{"huntTick":480}`:  `did you mean "huntTicks"`,
		`{"slots":[{"team":"Moth"},{"team":"moth"},{},{},{},{}]}`: `slots[1].team is "moth", but must be "owl"`,
	} {
		config := lantern.Game{}.NewConfig()
		err := settings.ApplyAll(config, []byte(changes))
		if err == nil {
			err = settings.Validate(config)
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", changes, err, want)
		}
	}
}

func TestThePlatformsConnectTimeoutWins(t *testing.T) {
	config := configure(t, "", `{"playerConnectTimeoutSeconds":10,"player_connect_timeout_seconds":180.5}`)
	if lobby := config.Terms().Timing.Lobby; lobby != game.Seconds(180.5) {
		t.Errorf("the lobby lasts %v", lobby)
	}
}

func TestSteppingAllocatesNothing(t *testing.T) {
	m := lantern.Game{}.Start(configure(t, "", `{}`))
	requests, _ := m.Open()
	for _, request := range requests {
		m.Answer([]game.Decision{scripted(m, request, lantern.Warden)})
	}
	if allocations := testing.AllocsPerRun(1, func() { m.Advance(50) }); allocations > 0 {
		t.Errorf("50 ticks made %v allocations", allocations)
	}
}

func TestARecordingSoFarCanBeWalkedWhilePlayGoesOn(t *testing.T) {
	config := configure(t, game.CertificationVariant, `{}`)
	m := lantern.Game{}.Start(config).(*lantern.Match)
	var walkers sync.WaitGroup
	follow := func() {
		walker, digest, pilots := m.SoFar().(*replay.Replay).Walk(), m.World().Digest(), m.World().Pilots
		walkers.Go(func() {
			for walker.Step() {
				_ = walker.Events
			}
			if walker.World.Digest() != digest || walker.World.Pilots[0].Order != pilots[0].Order {
				t.Errorf("the walk has gone astray by tick %d", walker.World.Tick)
			}
		})
	}
	follow()
	drive(m, config.Terms().Ticks, func(r game.Request) game.Decision { return scripted(m, r, lantern.Warden) }, follow)
	walkers.Wait()
}
