package sim

import (
	"math"
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"cogarena/internal/vectors"
)

func TestMathsMatchesReference(t *testing.T) {
	want := vectors.Load[struct {
		Sine    [Brads]int16    `json:"sine_table"`
		Cos     [Headings]int64 `json:"cos_by_heading"`
		Sin     [Headings]int64 `json:"sin_by_heading"`
		Vectors [][8]int64
	}](t, "tandem/maths.json")
	if sine != want.Sine {
		t.Error("the sine table differs")
	}
	for heading := range int64(Headings) {
		if got := Dir(heading); got != (Vec{want.Cos[heading], -want.Sin[heading]}) {
			t.Fatalf("Dir(%d) = %v", heading, got)
		}
	}
	for _, row := range want.Vectors {
		v := Vec{row[0], row[1]}
		unit, limited := v.Unit(), v.Limit(MaxSpeed)
		if got := [8]int64{v.X, v.Y, v.Len(), unit.X, unit.Y, Bearing(v), limited.X, limited.Y}; got != row {
			t.Errorf("got %v, want %v", got, row)
		}
	}
}

func TestGeneratorMatchesReference(t *testing.T) {
	for _, want := range vectors.Lines[struct {
		Seed       int64
		State, Raw []string
		Draws      [][2]int64
	}](t, "tandem/rng.jsonl") {
		g := newGenerator(want.Seed)
		if strconv.FormatUint(g.a, 10) != want.State[0] || strconv.FormatUint(g.b, 10) != want.State[1] {
			t.Errorf("seed %d: state %v, want %v", want.Seed, g, want.State)
		}
		for _, raw := range want.Raw {
			if got := strconv.FormatUint(g.next(), 10); got != raw {
				t.Errorf("seed %d: output %s, want %s", want.Seed, got, raw)
			}
		}
		g = newGenerator(want.Seed)
		for _, draw := range want.Draws {
			if got := g.draw(draw[0]); got != draw[1] {
				t.Errorf("seed %d: draw(%d) = %d, want %d", want.Seed, draw[0], got, draw[1])
			}
		}
	}
}

func TestTrackerAgreesWithFullSearch(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		course := Generate(rapid.Int64().Draw(t, "seed"))
		tracker := newTracker(course.Line)
		p := rapid.SampledFrom(course.Line).Draw(t, "start")
		stride := rapid.Int64Range(-MaxSpeed, MaxSpeed)
		for range 10 {
			step := Vec{stride.Draw(t, "x"), stride.Draw(t, "y")}
			for range 30 {
				p = p.Add(step)
				want, least := int64(0), int64(math.MaxInt64)
				for _, s := range tracker.segments {
					if gap := s.gap(p); gap < least {
						want, least = s.before+s.along(p), gap
					}
				}
				if got := tracker.arc(p); got != want {
					t.Fatalf("arc(%v) = %d, want %d", p, got, want)
				}
			}
		}
	})
}

func TestSkippedWallChecksMissNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		course := Generate(rapid.Int64().Draw(t, "seed"))
		obstacles := NewObstacles(course.Walls)
		everything := surroundings{watching: 1<<Discs - 1, size: floor.Max.Scale(8, 1)}
		everything.foreCorner, everything.aftCorner = floor.Max.Scale(-4, 1), floor.Max.Scale(-4, 1)
		for disc := range Discs {
			for i, wall := range course.Walls {
				everything.freeAreas[disc].watch(i, &wall.Rect, Radius(disc))
			}
		}
		var quick Body
		quick.Pos, quick.Heading = course.StartPose()
		thorough, strength := quick, rapid.SampledFrom([]int64{600_000, 6_000_000}).Draw(t, "strength")
		thorough.around = everything
		for range 8 {
			var stances [Seats]Stance
			for seat := range stances {
				q := rapid.SliceOfN(rapid.Int64Range(-400, 400), 6, 6).Draw(t, "order")
				stances[seat] = OrderOf([6]int64(q)).Stance(seat, strength)
			}
			for range 48 {
				var got, want Contacts
				quick.Step(obstacles, &stances[Fore], &stances[Aft], &got)
				thorough.Step(obstacles, &stances[Fore], &stances[Aft], &want)
				if got != want || quick.Pos != thorough.Pos || quick.Strain != thorough.Strain {
					t.Fatalf("contacts %+v, want %+v", got, want)
				}
			}
		}
	})
}

func TestFeltIsTheExactQuotient(t *testing.T) {
	for gain := range int64(16 * MaxSpeed) {
		if v := (Vec{gain, -gain}); felt(v) != v.Scale(feltMass, 100) {
			t.Fatalf("felt(%v) = %v, want %v", v, felt(v), v.Scale(feltMass, 100))
		}
	}
}

func TestSlowedIsTheExactDrag(t *testing.T) {
	for spin := int64(-4 * MaxSpin); spin <= 4*MaxSpin; spin++ {
		if got, want := slowed(spin), spin-spin*angularDrag/One; got != want {
			t.Fatalf("slowed(%d) = %d, want %d", spin, got, want)
		}
	}
}

func TestABatchGivesEachStatesOwnHash(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rules := Rules{MinPlayers: 1, MaxTicks: 20, TurnTicks: 5, GameOverTicks: 9, MaxForce: 600_000, DamageCap: 1000}
		w := New(rules, Generate(rapid.Int64().Draw(t, "seed")))
		w.Give(Fore, 0, Order{Drive: Vec{One, One}, Effort: Full, Twist: Full})
		var batch HashBatch
		var got, want []TickHash
		for range 40 {
			event := rapid.SampledFrom([]string{"", "join", "leave", "flush"}).Draw(t, "event")
			if event == "join" && len(w.Roster) < Seats {
				w.Join()
			} else if event == "leave" && len(w.Roster) > 0 {
				w.Leave(0)
			}
			w.Step()
			want = append(want, TickHash{w.Tick, w.Hash()})
			if batch.Add(w) || event == "flush" {
				got = append(got, batch.Flush()...)
			}
		}
		if got = append(got, batch.Flush()...); !slices.Equal(got, want) {
			t.Fatalf("hashes %v, want %v", got, want)
		}
	})
}
