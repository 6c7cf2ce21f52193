package schedule

import (
	"slices"

	"cogarena/arena/workbench"
	"cogarena/game"
	"cogarena/internal/usage"
)

// The seatings. The first two are a comparison's.
const (
	// SeatingTeam gives a policy a whole side; in a co-operative game every seat, or half of them beside partners.
	SeatingTeam = "team"
	// SeatingStranger gives it one seat among others.
	SeatingStranger = "stranger"
	// SeatingLineup seats the policies as they were named.
	SeatingLineup = "lineup"
	// SeatingRoundRobin has every two entrants meet.
	SeatingRoundRobin = "round_robin"
)

// SeatAs enters one line-up as it stands. Seats with the same policy count as one entrant.
func (s *Schedule) SeatAs(seats []workbench.Policy) {
	lineup := make([]int, len(seats))
	for seat, policy := range seats {
		if !slices.Contains(s.Policies, policy) {
			s.Policies = append(s.Policies, policy)
		}
		lineup[seat] = slices.Index(s.Policies, policy)
	}
	s.Entrants, s.Lineups, s.Seating = len(s.Policies), [][]int{lineup}, SeatingLineup
}

// SeatEval enters one line-up, each side of which plays from every side in turn.
func (s *Schedule) SeatEval(info *game.Info, seats []workbench.Policy) {
	s.SeatAs(seats)
	sides := group(len(seats), info.Side)
	for shift := 1; shift < len(sides); shift++ {
		lineup := make([]int, len(seats))
		for side, members := range sides {
			from := sides[(side+len(sides)-shift)%len(sides)]
			for rank, seat := range members {
				lineup[seat] = s.Lineups[0][from[rank%len(from)]]
			}
		}
		s.Lineups = append(s.Lineups, lineup)
	}
}

// group sorts the seats into the groups that number gives them, counting from 0.
func group(seats int, number func(seat int) int) (groups [][]int) {
	for seat := range seats {
		if number(seat) == len(groups) {
			groups = append(groups, nil)
		}
		groups[number(seat)] = append(groups[number(seat)], seat)
	}
	return groups
}

func alternate(seat int) int { return seat % 2 }

// SeatCompare lists the places that A and then B may take, in the same company. Each seed picks one.
func (s *Schedule) SeatCompare(info *game.Info, seats int, entrants, company []workbench.Policy, seating string) error {
	var places [][]int
	switch {
	case seating == SeatingStranger:
		places = group(seats, func(seat int) int { return seat })
	case seating != SeatingTeam:
		return usage.Wrap(game.Unknown("seating", seating, []string{SeatingTeam, SeatingStranger}))
	case !s.Competitive && len(company) > 0:
		places = group(seats, alternate)
	default:
		places = group(seats, info.Side)
	}
	others := seats - len(places[0])
	if len(company) > others {
		return usage.Errorf("--with names %d policies, and this seating leaves %d seats for them", len(company), others)
	}
	if len(company) == 0 && others > 0 {
		company = []workbench.Policy{workbench.BotPolicy(info.CompanyBot())}
	}
	s.Entrants, s.Policies, s.Seating = len(entrants), slices.Concat(entrants, company), seating
	s.DrawsPlace = true
	for _, place := range places {
		for entrant := range entrants {
			lineup, seated := make([]int, seats), 0
			for seat := range lineup {
				lineup[seat] = entrant
				if !slices.Contains(place, seat) {
					lineup[seat] = s.Entrants + seated%len(company)
					seated++
				}
			}
			s.Lineups = append(s.Lineups, lineup)
		}
	}
	return nil
}

// SeatTournament has every two entrants take the first two sides, both ways round. Further sides go on through
// the entrants by the same step, so that each has every side equally often. In a co-operative game two take
// alternate seats, and each also plays with itself; in a solo game that is all.
func (s *Schedule) SeatTournament(info *game.Info, seats int, entrants []workbench.Policy) error {
	s.Entrants, s.Policies, s.Seating = len(entrants), entrants, SeatingRoundRobin
	side := info.Side
	if !s.Competitive {
		side = alternate
	}
	for a, entrant := range entrants {
		if slices.Index(entrants, entrant) != a {
			return usage.Errorf("%s is entered twice", entrant.Name)
		}
		for b := range entrants {
			if a == b && s.Competitive && seats > 1 || a != b && seats == 1 {
				continue
			}
			lineup, step := make([]int, seats), b-a+len(entrants)
			for seat := range lineup {
				lineup[seat] = (a + side(seat)*step) % len(entrants)
			}
			s.Lineups = append(s.Lineups, lineup)
		}
	}
	return nil
}

// SeatingName is the schedule's Seating, also for one that was stored without it.
func (s *Schedule) SeatingName() string {
	switch {
	case s.Seating != "":
		return s.Seating
	case s.Kind == Tournament:
		return SeatingRoundRobin
	case s.Kind != Compare:
		return SeatingLineup
	case slices.Contains(s.Lineups[0][1:], 0):
		return SeatingTeam
	}
	return SeatingStranger
}
