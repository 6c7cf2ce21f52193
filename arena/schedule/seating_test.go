package schedule

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"cogarena/arena/workbench"
	"cogarena/game"
)

// anyShape draws a solo, co-operative, team or free-for-all game.
func anyShape(t *rapid.T) *game.Info {
	info := &game.Info{Seats: rapid.IntRange(1, 9).Draw(t, "seats"), Fallback: "stand-in", Variants: teams.Variants}
	if info.FreeForAll = rapid.Bool().Draw(t, "free for all"); !info.FreeForAll {
		info.Teams = make([]string, rapid.IntRange(0, min(info.Seats, 3)).Draw(t, "teams"))
	}
	return info
}

// seatings counts how often a policy has each seat.
func seatings(s *Schedule, policy int) []int {
	counts := make([]int, len(s.Lineups[0]))
	for _, lineup := range s.Lineups {
		for seat, occupant := range lineup {
			if occupant == policy {
				counts[seat]++
			}
		}
	}
	return counts
}

func isEven(counts []int) bool { return counts[0] > 0 && slices.Min(counts) == slices.Max(counts) }

func TestEveryEntrantHasEverySeatEquallyOften(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		info := anyShape(t)
		entrants := bots("a", "b", "c", "d", "e")[:rapid.IntRange(2, 5).Draw(t, "entrants")]

		eval := New(Eval, info, workbench.Episode{})
		seats, _ := workbench.Lineup(info, info.Seats, entrants[:1])
		if eval.SeatEval(info, seats); !isEven(seatings(eval, 0)) {
			t.Errorf("eval seats %v", eval.Lineups)
		}

		compare := New(Compare, info, workbench.Episode{})
		seating := rapid.SampledFrom([]string{SeatingTeam, SeatingStranger}).Draw(t, "seating")
		company := bots("x")[:rapid.IntRange(0, min(info.Seats-1, 1)).Draw(t, "company")]
		err := compare.SeatCompare(info, info.Seats, entrants[:2], company, seating)
		if err != nil || !isEven(append(seatings(compare, 0), seatings(compare, 1)...)) {
			t.Errorf("compare seats %v (error: %v)", compare.Lineups, err)
		}

		tournament := New(Tournament, info, workbench.Episode{})
		err = tournament.SeatTournament(info, info.Seats, entrants)
		for a := range entrants {
			if err != nil || !isEven(append(seatings(tournament, a), seatings(tournament, 0)...)) {
				t.Errorf("a tournament seats %v (error: %v)", tournament.Lineups, err)
			}
			for b := range entrants {
				meet := func(lineup []int) bool { return slices.Contains(lineup, a) && slices.Contains(lineup, b) }
				if info.Seats > 1 && !slices.ContainsFunc(tournament.Lineups, meet) {
					t.Errorf("%d and %d never meet in %v", a, b, tournament.Lineups)
				}
			}
		}
	})
}

func TestTeamsStayTogetherWhenTheyChangeSides(t *testing.T) {
	s := New(Eval, teams, workbench.Episode{})
	if s.SeatEval(teams, bots("a", "b", "c", "d")); fmt.Sprint(s.Lineups) != "[[0 1 2 3] [1 0 3 2]]" {
		t.Errorf("got %v", s.Lineups)
	}
}
