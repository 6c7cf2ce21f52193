package sim

import (
	"math/rand/v2"
	"testing"

	"cogarena/game/intmath"
)

func TestAGlideMatchesTheStepsThatItStandsFor(t *testing.T) {
	const strength, hair = 600_000, 4000
	random := rand.New(rand.NewPCG(1, 2))
	glides := 0
	for seed := range int64(40) {
		course := Generate(seed)
		obstacles := NewObstacles(course.Walls)
		var body Body
		body.Pos, body.Heading = course.StartPose()
		var stances [Seats]Stance
		for stride := range 300 {
			if stride%12 == 0 {
				for seat := range stances {
					drive := Dir(random.Int64N(Headings))
					order := Order{Drive: drive, Effort: random.Int64N(Full), Twist: random.Int64N(2*Full) - Full}
					stances[seat] = order.Stance(seat, strength)
				}
			}
			glider, sunk := body, false
			for range GlideTicks {
				var contacts Contacts
				body.Step(obstacles, &stances[Fore], &stances[Aft], &contacts)
				sunk = sunk || contacts.Count > 1
			}
			if !glider.Glide(obstacles, &stances[Fore], &stances[Aft]) {
				continue
			}
			glides++
			turn := (glider.Heading-body.Heading+Headings/2)&(Headings-1) - Headings/2
			if sunk || glider.Pos.Sub(body.Pos).Longer(hair) || intmath.Abs(turn) > 4 {
				t.Fatalf("seed %d, stride %d: glided to %v, %d; stepped to %v, %d; hit a wall: %v",
					seed, stride, glider.Pos, glider.Heading, body.Pos, body.Heading, sunk)
			}
		}
	}
	if glides < 4000 {
		t.Errorf("only %d strides of 12,000 were glided", glides)
	}
}
