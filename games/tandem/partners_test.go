package tandem

import (
	"math"
	"math/cmplx"
	"math/rand/v2"
	"testing"

	"cogarena/games/tandem/sim"
	"cogarena/games/tandem/view"
)

// sight is a view as a model might read it. Places are complex numbers of metres, and angles are degrees.
type sight struct {
	pos, vel, door, through complex128
	// offset is the couch's place past the doorway and to its left, and turn the least that lines it up.
	offset            complex128
	angle, turn, spin float64
}

func complexOf(p view.Point) complex128 { return complex(float64(p[0]), float64(p[1])) }

func sightOf(v *view.View) sight {
	s := sight{
		pos: complexOf(v.Couch.Pos), vel: complexOf(v.Couch.Vel), door: complexOf(v.Route.Goal.Centre),
		angle: float64(v.Couch.Angle), spin: float64(v.Couch.Spin),
	}
	s.through = cmplx.Rect(1, cmplx.Phase(s.door-s.pos)) // with no doorway left, the goal stands for one
	if len(v.Route.NextDoorways) > 0 {
		door := v.Route.NextDoorways[0]
		s.door, s.through = complexOf(door.Centre), cmplx.Rect(1, float64(door.Through)*math.Pi/180)
		s.turn = math.Remainder(float64(door.Through-v.Couch.Angle), 180)
	}
	s.offset = (s.pos - s.door) / s.through
	return s
}

// to is the way to the doorway's centre line, at a distance past it.
func (s sight) to(past float64) complex128 { return s.door + complex(past, 0)*s.through - s.pos }

// steering is an order before its noise.
type steering struct {
	way                  complex128
	effort, yield, twist float64
}

// order adds normal noise to the drive and the twist.
func (s steering) order(deviation float64, random *rand.Rand) sim.Order {
	noise := func() float64 { return deviation * random.NormFloat64() }
	drive := cmplx.Rect(1, cmplx.Phase(s.way))
	return sim.OrderOf([6]int64{
		int64((real(drive) + noise()) * sim.One), int64((imag(drive) + noise()) * sim.One),
		int64(s.effort * sim.Full), int64(s.yield * sim.Full), int64((s.twist + noise()) * sim.Full), 0,
	})
}

// followStarter does what starter.md says.
func followStarter(s sight) steering {
	way := s.to(1.8)
	if real(s.offset) < -0.7 && (math.Abs(imag(s.offset)) > 0.3 || math.Abs(s.turn) > 15) {
		way = s.to(-1.8)
	}
	way -= s.vel / 4
	return steering{way, cmplx.Abs(way) / 4, 0, (s.turn - s.spin/7) / 105}
}

const exactStarter, noisyStarter = "starter", "noisy starter"

// steerers are ways in which a model might steer for the next doorway. All but the exact starter have noise.
var steerers = map[string]func(sight) steering{
	exactStarter: followStarter,
	noisyStarter: followStarter,
	"centre": func(s sight) steering {
		if real(s.offset) > -0.5 {
			return steering{s.through, 0.6, 0.2, s.turn / 45}
		}
		return steering{s.to(0), 0.6, 0.2, s.turn / 45}
	},
	"beyond": func(s sight) steering { return steering{s.to(1.2), 0.8, 0.3, s.turn / 90} },
	"careful": func(s sight) steering {
		twist := s.turn/60 - s.spin/150
		if real(s.offset) < -2.2 {
			return steering{s.to(-1.3), 0.7, 0.25, twist}
		}
		return steering{s.to(1.5), 0.45, 0.25, twist}
	},
	"limp":  func(s sight) steering { return steering{s.to(0.8), 0.5, 0.5, 0} },
	"hasty": func(s sight) steering { return steering{s.to(1), 1, 0, s.turn / 60} },
	"facing": func(s sight) steering {
		way := s.to(min(real(s.offset)/2+1.2, 2))
		turn := math.Remainder(cmplx.Phase(way)*180/math.Pi-s.angle, 180)
		return steering{way, 0.4 + 0.4*math.Cos(turn*math.Pi/180), 0.1, turn / 70}
	},
}

// orderOf gives what playTurn takes for a policy: a steerer, or a bot.
func orderOf(t testing.TB, m *Match, seat int, policy string, random *rand.Rand) any {
	steer, deviation := steerers[policy], 0.15
	if steer == nil {
		return policy
	}
	if policy == exactStarter {
		deviation = 0
	}
	var v view.View
	shownView(t, m, seat, &v)
	return steer(sightOf(&v)).order(deviation, random)
}

// measure logs and returns the mean score of two policies, which change ends from seed to seed.
func measure(t testing.TB, one, other string, seeds []int64) (mean float64) {
	t.Helper()
	var square, damage, delivered float64
	count := float64(len(seeds))
	for _, seed := range seeds {
		m, random := begun(seed), rand.New(rand.NewPCG(uint64(seed), 0))
		fore, aft := one, other
		if seed%2 == 1 {
			fore, aft = aft, fore
		}
		for !m.Over() {
			playTurn(m, orderOf(t, m, sim.Fore, fore, random), orderOf(t, m, sim.Aft, aft, random))
		}
		score := m.Outcome().Scores[0]
		mean, square, damage = mean+score/count, square+score*score/count, damage+float64(m.World.Damage)/count
		if m.World.Delivered() {
			delivered++
		}
	}
	margin := 1.96 * math.Sqrt((square-mean*mean)/(count-1))
	t.Logf("%s beside %s: %.3f ± %.3f, %.0f of %.0f delivered, damage %.0f",
		one, other, mean, margin, delivered, count, damage)
	return mean
}

func TestMoverCarriesWellBesideStrangers(t *testing.T) {
	for _, c := range []struct {
		partner  string
		meanOver float64
	}{
		{noisyStarter, 0.85}, {"centre", 0.85}, {"beyond", 0.85}, {"careful", 0.85}, {"hasty", 0.8}, {"facing", 0.8},
		{"limp", 0.6}, {exactStarter, 0.93}, {Porter, 0.88},
	} {
		t.Run(c.partner, func(t *testing.T) {
			if measure(t, Mover, c.partner, seedsOr(3)) < c.meanOver {
				t.Errorf("want over %.2f", c.meanOver)
			}
		})
	}
}
