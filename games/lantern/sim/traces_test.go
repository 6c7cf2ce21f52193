package sim_test

import (
	"fmt"
	"path"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"cogarena/games/lantern"
	"cogarena/games/lantern/replay"
	"cogarena/games/lantern/sim"
	"cogarena/internal/vectors"
)

type traceRow struct {
	T        int
	D        uint32
	Rng      string
	Door     bool
	Cogs     [sim.Seats]traceCog
	Crates   [][4]int
	Sounds   [][4]any
	Controls [sim.Seats][4]int
}

type traceCog struct {
	X, Y, Vx, Vy, Aim           int
	Crawl, Found                bool
	Hidden, Locks, Streak, Band int
	Lock, Pry                   [2]int
	LastStep                    int `json:"step_t"`
	Seen                        *[2]int
	Detour                      [4]int
}

func trace(w *sim.World) traceRow {
	row := traceRow{T: w.Tick, D: w.Digest(), Rng: fmt.Sprintf("%016x", w.Rand()), Door: !w.Hunting, Sounds: [][4]any{}}
	for seat, cog := range w.Cogs {
		c := &row.Cogs[seat]
		*c = traceCog{
			X: cog.Exact.X, Y: cog.Exact.Y, Vx: cog.Vel.X, Vy: cog.Vel.Y, Aim: int(cog.Aim), Crawl: cog.Crawl,
			Found:  cog.Found,
			Hidden: w.Totals[seat].Hidden, Locks: cog.Locks, Streak: cog.Streak, Band: int(w.Heartbeat(seat)),
			Lock: [2]int{int(cog.WorkCrate), cog.Work}, Pry: [2]int{-1, 0},
		}
		if !cog.Hider {
			c.Lock, c.Pry = c.Pry, c.Lock
		}
		if cog.Sighted {
			c.Seen = new(cog.Sighting.Pair())
		}
		c.LastStep, c.Detour = w.Internals(seat)
	}
	for _, crate := range w.Crates() {
		row.Crates = append(row.Crates, [4]int{crate.Pos.X, crate.Pos.Y, int(crate.State), crate.LastPush()})
	}
	for _, sound := range w.Sounds() {
		row.Sounds = append(row.Sounds, [4]any{
			sound.Kind.String(), float64(sound.Pos.X), float64(sound.Pos.Y), float64(sound.Birth),
		})
	}
	var controls sim.Controls
	w.Steer(&controls)
	for seat, c := range controls {
		row.Controls[seat] = [4]int{int(c.ThrustX), int(c.ThrustY), int(c.Turn), int(c.Buttons)}
	}
	return row
}

func TestEveryTracedTickMatchesTheReference(t *testing.T) {
	for _, name := range vectors.Glob(t, "lantern/traces/*") {
		recorded, err := lantern.Game{}.ReadReplay(vectors.Read(t,
			"lantern/replays/"+strings.Replace(path.Base(name), ".jsonl", ".json", 1)))
		if err != nil {
			t.Fatal(err)
		}
		walker := recorded.(*replay.Replay).Walk()
		for _, want := range vectors.Lines[traceRow](t, name) {
			got := trace(walker.World)
			if !slices.ContainsFunc(walker.World.Pilots[:], func(p sim.Pilot) bool { return p.Ordered }) {
				got.Controls = want.Controls // random bytes, which no order explains
			}
			if !reflect.DeepEqual(want, got) {
				t.Fatalf("%s, tick %d:\n%s", name, want.T, cmp.Diff(want, got))
			}
			walker.Step()
		}
	}
}
