package cooking_test

import (
	"errors"
	"strings"
	"testing"

	"cogarena/game"
	"cogarena/games/cooking"
	"cogarena/games/cooking/sim"
	"cogarena/games/cooking/view"
	"cogarena/internal/vectors"
)

// readStrictly gives the plan as JSON, or else the cause of its refusal.
func readStrictly(question game.Question, reply string) string {
	object, err := question.(game.StrictQuestion).ExtractStrictly(reply)
	switch {
	case errors.Is(err, game.ErrIllegal):
		return "illegal_station"
	case errors.Is(err, game.ErrInvalid):
		return "invalid_field"
	case err != nil:
		return "parse"
	}
	plan, _ := question.Read(object)
	return string(game.AppendJSON(nil, plan))
}

func TestStrictReading(t *testing.T) {
	match := start(t, `{}`)
	question, own, mate := match.Ask(game.Request{Kind: game.KindPlan}), match.Alias(0), match.Alias(2)
	const pot = `{"station":"pot"}`
	with := func(fields string) string { return `{"station":"pot",` + fields + `}` }
	plain := with(`"recipe":"any","zone":"any","handoff":"none","yield_to":"none","say":"","note":""`)
	for want, replies := range map[string][]string{
		plain: {
			pot, " \n" + pot + "\n", "```\n" + pot + "\n```", "```JSON \t\r\n " + pot + "\r\n```",
			`{"station":"veg","station":" pot\n"}`, with(`"recipe":null,"say":null,"Zone":3,"big":1e999`),
		},
		strings.Replace(plain, `"say":""`, `"say":"`+strings.Repeat("é", 120)+`"`, 1): {
			with(`"say":"` + strings.Repeat("é", 121) + `"`),
		},
		strings.Replace(plain, "none", mate, 1): {with(`"handoff":"` + mate + `"`)},
		"parse": {
			"", "null", "[" + pot + "]", "My plan: " + pot, pot + " Done.", pot + pot, pot + "}", `{"station":"pot",}`,
			"```json " + pot + "```", "```\n" + pot + "```", "```yaml\n" + pot + "\n```",
			"```\n" + pot + "\n```\nDone.",
			"```\n" + pot + "\n```\n```\n" + pot + "\n```", "<think>soup</think>" + pot,
		},
		"illegal_station": {`{}`, `{"station":"Pot"}`, `{"station":3}`, `{"plan":` + pot + `}`, `{"recipe":""}`},
		"invalid_field": {
			with(`"recipe":""`), with(`"recipe":"Soup"`), with(`"say":3`), with(`"note":[]`), with(`"zone":"up"`),
			with(`"handoff":"` + own + `"`), with(`"yield_to":""`),
		},
	} {
		for _, reply := range replies {
			if got := readStrictly(question, reply); got != want {
				t.Errorf("%q is read as %s, want %s", reply, got, want)
			}
		}
	}
}

func FuzzStrictReading(f *testing.F) {
	f.Add("```json\n{\"station\":\"pot\",\"recipe\":\"soup\",\"say\":\"\\ud800\"}\n```")
	question := start(f, `{}`).Ask(game.Request{Kind: game.KindPlan})
	f.Fuzz(func(t *testing.T, reply string) {
		if readStrictly(question, reply) == "null" {
			t.Errorf("%q passes the strict reader, and is no plan", reply)
		}
	})
}

func TestADigestHasRowsFirstAndTheSeatsOwnJam(t *testing.T) {
	match := start(t, `{}`)
	match.Seat(1, game.Policy{Kind: game.Relayed})
	// The last of these runs into a bare counter.
	for _, move := range []sim.Action{sim.West, sim.West, sim.West, sim.North, sim.West} {
		step(match, move, sim.Noop, sim.Noop, sim.Noop)
	}
	hold := view.NoPlan
	hold.Station, hold.Say = view.Hold, "waiting"
	match.DeliverPlan(game.Decision{Order: hold})
	ask := func(seat int) *view.Digest {
		return match.Ask(game.Request{Seat: seat, Kind: game.KindPlan, Turn: 4, Tick: 5}).(*cooking.Question).Digest()
	}
	own, mate, cell := ask(0), ask(1), match.World().Cogs[0].Cell
	at := view.RowColumn{cell.Y(), cell.X()}
	if own.Position != at || own.BlockedAt == nil || *own.BlockedAt != at || own.LastOrder != view.Hold ||
		own.Turn != 2 {
		t.Errorf("seat 0 is told %s", game.AppendJSON(nil, own))
	}
	told := vectors.Decode[struct {
		Team []struct{ Pos view.RowColumn }
	}](t, game.AppendJSON(nil, mate))
	if mate.BlockedAt != nil || told.Team[0].Pos != at || mate.Radio[0] != [2]string{match.Alias(0), "waiting"} {
		t.Errorf("seat 1 is told %s", game.AppendJSON(nil, mate))
	}
}
