package analysis

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cogarena/game"
	"cogarena/internal/usage"
)

// DefaultSeat is the first seat that a model or a program played, or else 0.
func DefaultSeat(policies []game.Policy) int {
	for seat, policy := range policies {
		if policy.Kind != game.Scripted {
			return seat
		}
	}
	return 0
}

// FindSeat reads a seat's number or alias.
func FindSeat(g game.Game, replay game.Replay, name string) (int, error) {
	config := replay.Config()
	match := g.Start(config)
	var seats []string
	for seat := range config.Terms().Seats() {
		if name == strconv.Itoa(seat) || strings.EqualFold(name, match.Alias(seat)) {
			return seat, nil
		}
		seats = append(seats, fmt.Sprintf("%d (%s)", seat, match.Alias(seat)))
	}
	return 0, usage.Errorf("there is no seat %q; the seats are %s", name, strings.Join(seats, ", "))
}

// FindSeats is FindSeat, and also reads a team's name as all its seats.
func FindSeats(g game.Game, replay game.Replay, name string) (seats []int, err error) {
	info := g.Info()
	seat, err := FindSeat(g, replay, name)
	team := slices.IndexFunc(info.Teams, func(team string) bool { return strings.EqualFold(team, name) })
	if err == nil || team < 0 {
		return []int{seat}, err
	}
	for seat := range replay.Config().Terms().Seats() {
		if info.Side(seat) == team {
			seats = append(seats, seat)
		}
	}
	return seats, nil
}
