package replay

import (
	"fmt"
	"strings"

	"cogarena/games/lantern/sim"
)

// Story tells each half, and then the result.
func (r *Report) Story() []string {
	var lines []string
	moves := r.Moves()
	for half := range r.world.Half + 1 {
		lines = append(lines, r.tellHalf(half)...)
		if stuck := r.tellStuck(moves, half); stuck != nil {
			lines = append(lines, strings.Join(stuck, " "))
		}
	}
	return append(lines, r.tellEnding()...)
}

func (r *Report) tellHalf(half int) []string {
	w := r.world
	var locked, broken int
	for rank := range sim.TeamSize {
		locked += w.Totals[sim.TeamSeats(half)[rank]].Locked
		broken += w.Totals[sim.TeamSeats(1 - half)[rank]].Broken
	}
	opening := fmt.Sprintf("%s half: %s", [...]string{"First", "Second"}[half], sim.Teams[half])
	if w.HuntPlayed[half] == 0 {
		return []string{opening + " went to hide, but the hunt never began."}
	}
	opening += fmt.Sprintf(" stayed hidden for %.0f%% of the hunt", 100*float64(w.HiddenShare(half))/sim.FullShare)
	switch {
	case locked == 1:
		opening += " and locked a crate"
	case locked > 1:
		opening += fmt.Sprintf(" and locked %d crates", locked)
	}
	if broken > 0 {
		opening += fmt.Sprintf("; %s broke %d", sim.Teams[1-half], broken)
	}
	return []string{opening + ".", strings.Join(r.tellFinds(half), " ")}
}

func (r *Report) tellFinds(half int) (sentences []string) {
	var glimpsed, found [sim.Seats]bool
	for _, event := range r.world.Events {
		if int(event.Half) != half {
			continue
		}
		glimpsed[event.Hider] = glimpsed[event.Hider] || event.Kind == sim.Spotted
		if event.Kind == sim.HiderFound {
			found[event.Hider] = true
			verb := "lit up"
			if event.Tagged {
				verb = "tagged"
			}
			sentences = append(sentences, fmt.Sprintf("%s %s %s in %s after %.0f s.",
				sim.Aliases[event.Seat], verb, sim.Aliases[event.Hider],
				sim.PlaceName(event.Pos), tenths(r.world.Totals[event.Hider].Hidden)))
		}
	}
	var unseen []string
	for _, seat := range sim.TeamSeats(half) {
		switch {
		case found[seat]:
		case glimpsed[seat]:
			sentences = append(sentences, sim.Aliases[seat]+" was glimpsed but slipped away.")
		default:
			unseen = append(unseen, sim.Aliases[seat])
		}
	}
	if len(unseen) == sim.TeamSize {
		return []string{"No lantern ever touched them."}
	}
	if len(unseen) > 0 {
		sentences = append(sentences, "No lantern ever touched "+strings.Join(unseen, " or ")+".")
	}
	return sentences
}

// tellStuck mentions each cog that was stuck for several turns in a row, by its longest such spell.
func (r *Report) tellStuck(moves []Move, half int) (sentences []string) {
	const leastTurns, leastTicks = 2, 10 * sim.TicksPerSecond
	var spell, longest [sim.Seats]int
	var last [sim.Seats]*Move
	for i := range moves {
		switch m := &moves[i]; {
		case m.Tick/r.world.HalfTicks() != half:
		case m.Stuck():
			spell[m.Seat]++
			if spell[m.Seat] > longest[m.Seat] {
				longest[m.Seat], last[m.Seat] = spell[m.Seat], m
			}
		default:
			spell[m.Seat] = 0
		}
	}
	for seat, m := range last {
		if turns := longest[seat]; turns >= leastTurns && turns*r.world.TurnTicks >= leastTicks {
			sentences = append(sentences, fmt.Sprintf("%s was stuck against %s in %s on turns %d to %d.",
				sim.Aliases[seat], m.Obstacle, sim.PlaceName(m.End()), m.Turn-turns+1, m.Turn))
		}
	}
	return sentences
}

func (r *Report) tellEnding() (lines []string) {
	switch r.endRule {
	case WallClock:
		lines = append(lines, fmt.Sprintf("Play was cut short at tick %d of %d.", r.world.Tick, r.world.Ticks()))
	case SimFault, HostError:
		return []string{fmt.Sprintf("A fault cut play short at tick %d of %d, so there is no score.",
			r.world.Tick, r.world.Ticks())}
	}
	for team, name := range sim.Teams {
		if score := teamScore(r.world, r.endRule, team); score > sim.Draw {
			won, lost := fraction(score), fraction(sim.FullScore-score)
			return append(lines, fmt.Sprintf("%s wins, %.3f to %.3f.", name, won, lost))
		}
	}
	return append(lines, "It is a draw.")
}
