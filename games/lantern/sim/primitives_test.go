package sim

import (
	"fmt"
	"testing"

	"pgregory.net/rapid"

	"cogarena/game/intmath"
	"cogarena/internal/vectors"
)

var standard = Rules{
	PrepTicks: 720, HuntTicks: 1800, TurnTicks: 120, LanternRange: 420, ConeBrads: 18, Bubble: 60,
	CrateCount: 10, MaxLocks: 3, LockTicks: 24, PryTicks: 72, LockOnTicks: 12,
}

func TestPrimitivesMatchTheReference(t *testing.T) {
	want := vectors.Load[struct {
		Unit [][2]int
		Rng  []struct {
			Seed  int64
			State string
			Out   []uint32
		}
		Bearing    [][3]int
		Grid       []string
		Sight, Lit [][6]int
	}](t, "lantern/primitives.json")
	w := New(standard, 0, nil)
	for angle, row := range want.Unit {
		if headings[angle] != (Point{row[0], -row[1]}) {
			t.Errorf("heading %d is %v, want %v", angle, headings[angle], row)
		}
	}
	for _, row := range want.Rng {
		rand := NewRand(row.Seed)
		if state := fmt.Sprintf("%016x", rand); state != row.State {
			t.Errorf("seed %d gives state %s, want %s", row.Seed, state, row.State)
		}
		for i, out := range row.Out {
			if got := rand.Next(); got != out {
				t.Errorf("seed %d, draw %d is %d, want %d", row.Seed, i, got, out)
			}
		}
	}
	for _, row := range want.Bearing {
		if got := Bearing(Point{row[0], row[1]}); int(got) != row[2] {
			t.Errorf("bearing %v: got %d", row, got)
		}
	}
	for y, row := range want.Grid {
		for x, cell := range row {
			if w.Opaque(Point{x, y}.Times(CellSize)) != (cell == '#') {
				t.Errorf("cell %d,%d should be %c", x, y, cell)
			}
		}
	}
	for _, row := range want.Sight {
		a, b := Point{row[0], row[1]}, Point{row[2], row[3]}
		if w.Sees(a, b) != (row[4] == 1) || w.Sees(b, a) != (row[5] == 1) {
			t.Errorf("sight %v differs", row)
		}
	}
	for _, row := range want.Lit {
		if w.Lights(&Cog{Pos: Point{row[0], row[1]}, Aim: uint8(row[2])}, Point{row[3], row[4]}) != (row[5] == 1) {
			t.Errorf("light %v differs", row)
		}
	}
}

func TestBearingIsTheBestFitForEveryOffsetOnTheMap(t *testing.T) {
	for east := range Width + 1 {
		for north := range Width + 1 {
			miss := func(angle int) int { return intmath.Abs(headings[angle].X*north + headings[angle].Y*east) }
			best := 0
			for angle := 1; angle <= quarterTurn; angle++ {
				if miss(angle) < miss(best) {
					best = angle
				}
			}
			if got := Bearing(Point{east, -north}); int(got) != best {
				t.Fatalf("bearing of %d east, %d north is %d, want %d", east, north, got, best)
			}
		}
	}
}

func TestTheConeShortcutRejectsNothingThatIsLit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rules := standard
		rules.Bubble, rules.LanternRange, rules.ConeBrads = 0, 2000, rapid.IntRange(2, 128).Draw(t, "cone")
		w := New(rules, 0, nil)
		p := Point{rapid.IntRange(1, Width).Draw(t, "x"), rapid.IntRange(-Height, Height).Draw(t, "y")}
		for aim := range FullTurn {
			want := intmath.Abs(turnBetween(uint8(aim), Bearing(p))) <= rules.ConeBrads
			if w.InBeam(&Cog{Aim: uint8(aim)}, p) != want {
				t.Fatalf("aim %d: in the beam should be %v", aim, want)
			}
		}
	})
}

func TestSlipFloorsHoldExactlyThePixelsWithASidestep(t *testing.T) {
	for aside, slip := range map[int]*floor{floorRow: &slipFloorX, 1: &slipFloorY} {
		for pixel := -maxSidestep * floorRow; pixel < (Height+maxSidestep)*floorRow; pixel++ {
			want := false
			for shift := 1; shift <= maxSidestep; shift++ {
				want = want || cogFloor.has(pixel+shift*aside) || cogFloor.has(pixel-shift*aside)
			}
			if slip.has(pixel) != want {
				t.Fatalf("pixel %d, stepping aside by %d: got %v", pixel, aside, !want)
			}
		}
	}
}

func TestNoHintChangesWhatIsSeen(t *testing.T) {
	w := New(standard, 0, nil)
	point := rapid.Custom(func(t *rapid.T) Point {
		return Point{rapid.IntRange(0, Width-1).Draw(t, "x"), rapid.IntRange(0, Height-1).Draw(t, "y")}
	})
	rapid.Check(t, func(t *rapid.T) {
		from := point.Draw(t, "from")
		for range 20 {
			to := point.Draw(t, "to")
			for hint := range 256 {
				if w.SeesAgain(from, to, new(SightHint(hint))) != w.Sees(from, to) {
					t.Fatalf("hint %d changes the answer for %v", hint, to)
				}
			}
		}
	})
}

func TestARingHoldsItsBandsDistances(t *testing.T) {
	for d2 := range Width*Width + Height*Height {
		if inner, outer := BandAt(d2).Ring(); d2 < inner || d2 >= outer || BandAt(inner) != BandAt(outer-1) {
			t.Fatalf("the ring for %d runs from %d to %d", d2, inner, outer)
		}
	}
}
