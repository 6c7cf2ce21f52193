package cooking_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"hash/crc32"
	"maps"
	"path"
	"slices"
	"strings"
	"testing"

	"cogarena/game"
	"cogarena/game/gametest"
	"cogarena/game/settings"
	"cogarena/games/cooking"
	"cogarena/games/cooking/replay"
	"cogarena/games/cooking/sim"
	"cogarena/games/cooking/view"
	"cogarena/internal/reply"
	"cogarena/internal/vectors"
)

func TestSeeds(t *testing.T) {
	for _, row := range vectors.Lines[struct {
		Seed    uint32
		Aliases [4]string
		Orders  [][4]uint8
	}](t, "cooking/seeds.jsonl.gz") {
		if got := sim.Aliases(row.Seed); got != row.Aliases {
			t.Errorf("seed %d deals %v, want %v", row.Seed, got, row.Aliases)
		}
		w := sim.NewWorld(sim.Kitchens[0], sim.DefaultRules, row.Seed)
		for _, want := range row.Orders {
			if w.Step([4]sim.Action{}); w.Order != want {
				t.Fatalf("seed %d, tick %d: order %v, want %v", row.Seed, w.Tick, w.Order, want)
			}
		}
	}
}

type referenceStep struct {
	T         int
	Actions   [4]sim.Action
	Order     [4]uint8
	OK        [4]bool
	Cogs      [4][3]any
	Stations  map[string]map[string]int
	Counters  json.RawMessage
	Delivered [4]uint16
	CRC       [4]uint32 `json:"obs_crc"`
	Ev        []map[string]any
	Plans     []struct {
		Slot  int
		Frame struct {
			view.Plan
			Turn int
			Src  string
		}
	}
}

func TestEpisodes(t *testing.T) {
	for _, name := range vectors.Glob(t, "cooking/episodes/*.jsonl.gz") {
		t.Run(path.Base(name), func(t *testing.T) {
			lines := slices.Collect(bytes.Lines(vectors.Read(t, name)))
			match := startReference(t, lines[0], strings.Contains(name, "planned"))
			var events []map[string]any
			for _, line := range lines[1 : len(lines)-1] {
				step := vectors.Decode[referenceStep](t, line)
				if step.T > 0 {
					playReference(match, &step)
				}
				compareStep(t, match, &step)
				events = append(events, step.Ev...)
			}
			compareEvents(t, match, append(events, map[string]any{"ev": "episode_end", "reason": "complete"}))

			want := vectors.Decode[struct{ Results map[string]any }](t, lines[len(lines)-1]).Results
			want["llm_requests"] = 0 // no model was called here
			if diff := vectors.Diff(t, game.AppendJSON(nil, want), match.Results()); diff != "" {
				t.Errorf("results: %s", diff)
			}
		})
	}
}

func startReference(t *testing.T, line []byte, planned bool) *cooking.Match {
	head := vectors.Decode[struct {
		Config json.RawMessage
		Seats  []string
	}](t, line)
	config := gametest.Config(t, cooking.Game{}, "", 0)
	if err := settings.ApplyAll(config, head.Config); err != nil {
		t.Fatal(err)
	}
	match := cooking.Game{}.Start(config).(*cooking.Match)
	for seat, bot := range head.Seats {
		entrant := game.Policy{Bot: bot}
		if planned && seat%2 == 0 {
			entrant = game.Policy{Kind: game.Prompted}
		}
		match.Seat(seat, entrant)
	}
	return match
}

var referenceCauses = map[string]game.Cause{
	"parse": game.CauseParse, "illegal_station": game.CauseIllegal, "timeout": game.CauseTimeout,
	"transport": game.CauseTransport, "rate_budget": game.CauseRateBudget,
}

func playReference(match *cooking.Match, step *referenceStep) {
	var decisions []game.Decision
	for seat, action := range step.Actions {
		decisions = append(decisions, game.Decision{Request: game.Request{Seat: seat}, Order: action})
	}
	match.Answer(decisions)
	match.Advance(1)
	for _, plan := range step.Plans {
		decision := game.Decision{Request: game.Request{Seat: plan.Slot, Tick: plan.Frame.Turn}, Order: plan.Frame.Plan}
		if cause, failed := strings.CutPrefix(plan.Frame.Src, "fallback:"); failed {
			decision.Order, decision.Failures = nil, []game.Failure{{Cause: referenceCauses[cause]}}
		}
		match.DeliverPlan(decision)
	}
}

// compareStep checks the state. The stations' contents are read from the tokens of the seats that see them.
func compareStep(t *testing.T, match *cooking.Match, want *referenceStep) {
	w := match.World()
	for seat, cog := range w.Cogs {
		if [3]any{float64(cog.Cell.X()), float64(cog.Cell.Y()), cog.Holding.String()} != want.Cogs[seat] ||
			cog.Delivered != want.Delivered[seat] {
			t.Fatalf("step %d, seat %d: %+v, want %v", want.T, seat, cog, want.Cogs[seat])
		}
		if want.T > 0 && (w.Order != want.Order || cog.Failed == want.OK[seat]) {
			t.Fatalf("step %d, seat %d: order %v and %+v, want %v and %v", want.T, seat, w.Order, cog, want.Order,
				want.OK)
		}
		if crc32.ChecksumIEEE(match.Observe(seat).Bytes()[:]) != want.CRC[seat] {
			t.Fatalf("step %d, seat %d: wrong tokens %v", want.T, seat, match.Observe(seat).Tokens())
		}
	}
	stations := vectors.Decode[map[string]json.RawMessage](t, replay.AppendStations(nil, w))
	if got := stations["counters"]; !bytes.Equal(got, want.Counters) {
		t.Fatalf("step %d: counters %s, want %s", want.T, got, want.Counters)
	}
	if got := contents(w); !maps.EqualFunc(got, want.Stations, maps.Equal) {
		t.Fatalf("step %d: stations %v, want %v", want.T, got, want.Stations)
	}
}

func contents(w *sim.World) map[string]map[string]int {
	all := map[string]map[string]int{}
	put := func(tile sim.Tile, resource string, amount int) {
		if resource != "" && amount > 0 {
			if all[tile.Object()] == nil {
				all[tile.Object()] = map[string]int{}
			}
			all[tile.Object()][resource] += amount
		}
	}
	if w.Chop.Progress > 0 {
		put(sim.ChopStation, "chop_"+w.Chop.Item.String()+"_progress", int(w.Chop.Progress))
	} else {
		put(sim.ChopStation, w.Chop.Item.String(), 1)
	}
	for tile, cooker := range map[sim.Tile]sim.Cooker{sim.Pot: w.Pot, sim.Fryer: w.Fryer} {
		put(tile, cooker.Item.String(), 1)
		put(tile, tile.String()+"_timer", int(cooker.Timer))
		put(tile, tile.String()+"_ready_age", int(cooker.Age))
		if cooker.Phase >= sim.Cooking {
			prefix := map[sim.Tile]string{sim.Pot: "pot_soup_", sim.Fryer: "fryer_fries_"}[tile]
			put(tile, prefix+cooker.Phase.String(), 1)
		}
	}
	put(sim.Sink, "wash_progress", int(w.Wash))
	for slot := range w.Tickets.Slots() {
		put(sim.Board, (sim.FirstTicket + sim.Resource(slot)).String(), 1)
		put(sim.Board, sim.TicketRecipe(slot).Queue().String(), 1)
	}
	return all
}

func compareEvents(t *testing.T, match game.Match, want []map[string]any) {
	lines := slices.Collect(bytes.Lines(match.Events()))
	if len(lines) != len(want) {
		t.Errorf("%d events, want %d", len(lines), len(want))
	}
	for i, line := range lines[:min(len(lines), len(want))] {
		got := vectors.Decode[map[string]any](t, line)
		if got["kind"] != got["ev"] || got["agent"] != got["slot"] {
			t.Fatalf("event %s is charted wrongly", line)
		}
		maps.DeleteFunc(got, func(key string, _ any) bool { return key == "tick" || key == "kind" || key == "agent" })
		if !maps.Equal(got, want[i]) {
			t.Fatalf("event %d is %s, want %v", i, line, want[i])
		}
	}
}

func TestReferenceReplaysVerify(t *testing.T) {
	for _, name := range vectors.Glob(t, "cooking/replays/*.replay.json.gz") {
		recorded, err := cooking.Game{}.ReadReplay(vectors.Read(t, name))
		if err != nil {
			t.Fatal(err)
		}
		record, err := recorded.Verify()
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		diff := vectors.Diff(t, vectors.Read(t, strings.Replace(name, ".replay.", ".results.", 1)), record.Results())
		if diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

// readDifferently lists the replies that we read otherwise than the reference, with what we make of them.
var readDifferently = map[string]string{
	`｛"station":"chop"｝`: "chop",
	// A single wrapper key is unwrapped.
	`{"plan":{"station":"chop"}}`: "chop",
	// Of several orders, the last is the answer.
	`{"station":"veg"}{"station":"pot"}`: "pot",
	// These the reference loses.
	`I pick {veg}: {"station":"veg"}`:                 "veg",
	`{"station":"chop",}`:                             "chop",
	`{'station':'chop'}`:                              "chop",
	`{station:"chop"}`:                                "chop",
	`{"station":"chop" /* c */}`:                      "chop",
	"{\"station\":\"chop\",\"say\":\"raw\nnewline\"}": "chop",
}

func TestPlans(t *testing.T) {
	for _, row := range vectors.Lines[struct {
		Reply    string
		Legal    []string `json:"legal_stations"`
		Plan     json.RawMessage
		Error    string
		Optional bool
	}](t, "cooking/plans.jsonl.gz") {
		got, plan := readPlan(t, row.Reply, row.Legal)
		want, listed := readDifferently[row.Reply]
		same := got == row.Error ||
			plan != nil && row.Plan != nil && vectors.Diff(t, row.Plan, game.AppendJSON(nil, plan)) == ""
		if listed && (same || got != want) || !listed && !same && !row.Optional {
			t.Errorf("%q gives %q, and the reference %s%s", row.Reply, got, row.Plan, row.Error)
		}
	}
}

// readPlan reads a reply as Cog-A, standing where those stations are legal.
func readPlan(t *testing.T, text string, legal []string) (outcome string, plan game.Order) {
	variant, seat := "cramped", 0
	if len(legal) <= len(sim.Stations) {
		variant = "forced"
	}
	if !slices.Contains(legal, "veg") {
		seat = 1
	}
	seed := uint32(0)
	for sim.Aliases(seed)[seat] != "Cog-A" {
		seed++
	}
	match := cooking.Game{}.Start(gametest.Config(t, cooking.Game{}, variant, int64(seed)))
	question := match.Ask(game.Request{Seat: seat, Kind: game.KindPlan})
	if got := vectors.Decode[view.Briefing](t, question.View()).LegalStations; !slices.Equal(got, legal) {
		t.Fatalf("the legal stations are %v, want %v", got, legal)
	}
	object, err := reply.Extract(text, cooking.Game{}.Info().OrderKeys)
	if err == nil {
		plan, err = question.Read(object)
	}
	switch {
	case errors.Is(err, game.ErrIllegal):
		return "illegal_station", nil
	case err != nil:
		return "parse", nil
	}
	return plan.String(), plan
}
