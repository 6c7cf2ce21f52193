package explain

import (
	"fmt"
	"slices"
	"strings"

	"cogarena/game"
	"cogarena/games/lantern/replay"
	"cogarena/games/lantern/sim"
)

// The kinds of mistake.
const (
	stuck          = "stuck"
	walkedIntoBeam = "walked into a beam"
	foundMoving    = "found while moving"
	foundInOpen    = "found in the open"
	stoodInOpen    = "stood in the open"
	crawledEarly   = "crawled before the hunt"
	crateUnchanged = "did nothing to its crate"
	lostHider      = "lost a lit hider"
	leftHeartbeat  = "left a hot heartbeat"
	stoodStill     = "stood still"
)

// stillRange is how far a cog may drift and be said to have stayed where it was.
const stillRange = 12

// Accounts tells what came of each move, from a turn on.
func Accounts(moves []replay.Move, first int) (accounts []game.Account) {
	for i := range moves {
		m := &moves[i]
		if m.Turn < first {
			continue
		}
		account := game.Account{
			Turn: m.Turn, Seat: m.Seat, Tick: m.Tick, Phase: phase(m), Order: orderInWords(&m.Order),
			Place: &game.Place{Point: point(m.End()), Name: sim.PlaceName(m.End())},
		}
		story := move{m, nextFinds(moves[i:])}
		account.Outcome, account.Kind = story.outcome(), story.kind()
		for _, p := range m.Path {
			account.Path = append(account.Path, point(p))
		}
		if m.Order.Intent.Walks() || m.Order.Intent == sim.Push {
			account.Target = new(point(m.Order.Target))
		} else if m.Order.Crate != sim.NoCrate {
			account.Target = new(point(m.Crate[0].Pos))
		}
		accounts = append(accounts, account)
	}
	return accounts
}

func phase(m *replay.Move) string {
	switch {
	case !m.Hider:
		return "seek"
	case m.Hunting:
		return "hide"
	}
	return "build"
}

// orderInWords keeps to the protocol's words, which are those that a prompt would use.
func orderInWords(order *sim.Order) string {
	text := sim.IntentNames[order.Intent]
	if order.Crate != sim.NoCrate {
		text += " " + sim.CrateNames[order.Crate]
	}
	if order.Intent.Walks() || order.Intent == sim.Push {
		text += " to " + coordinates(order.Target)
	}
	if !order.Intent.Suits(true) {
		text += ", aim " + sim.AimNames[order.Aim]
	}
	if order.Crawl && order.Intent != sim.Wait {
		text += ", crawling"
	}
	return text
}

// nextFinds has each seat's finding as a hider, in the first move's turn or later.
func nextFinds(moves []replay.Move) (finds [sim.Seats]*sim.Event) {
	for i := range moves {
		for j := range moves[i].Events {
			if event := &moves[i].Events[j]; event.Kind == sim.HiderFound {
				finds[event.Hider] = event
			}
		}
	}
	return finds
}

// move is a move with the finds that were still to come.
type move struct {
	*replay.Move
	finds [sim.Seats]*sim.Event
}

func (m move) stayed() bool {
	return !slices.ContainsFunc(m.Path, func(p sim.Point) bool { return p.Dist(m.Start()) > stillRange })
}

func (m move) outcome() string {
	clauses := append([]string{m.walk()}, m.crateWork()...)
	if m.Hider {
		clauses = append(clauses, m.fate()...)
	} else {
		clauses = append(clauses, m.sightings()...)
	}
	text := clauses[0]
	if last := len(clauses) - 1; last > 0 {
		text = strings.Join(clauses[:last], ", ") + " and " + clauses[last]
	}
	// A find changes the heartbeat by itself, and that of a hunt's first turn is always cold.
	if before, after := m.Heartbeats[0], m.Heartbeats[1]; before != after && before != sim.Cold && m.Finds == 0 {
		text += fmt.Sprintf("; its heartbeat went from %s to %s", sim.BandNames[before], sim.BandNames[after])
	}
	return text
}

// walk says where the cog went, and what was in its way.
func (m move) walk() string {
	verb, short := "walked", ""
	if m.Order.Crawl {
		verb = "crawled"
	}
	if m.Order.Intent.Walks() {
		short = fmt.Sprintf(" (%d px from its target)", m.End().Dist(m.Order.Target))
	}
	switch {
	case m.Stuck():
		return fmt.Sprintf("was stuck against %s at %s%s", m.Obstacle, where(m.End()), short)
	case m.stayed() && m.Hider && !m.Covered:
		return "stayed in the open at " + where(m.End())
	case m.stayed():
		return "stayed at " + where(m.End())
	case m.Obstacle != "" && m.Driving && !m.Moving:
		return fmt.Sprintf("%s as far as %s at %s", verb, m.Obstacle, where(m.End()))
	}
	return verb + " to " + where(m.End())
}

func (m move) crateWork() (clauses []string) {
	var pushed []string
	for _, event := range m.Events {
		switch name := sim.CrateNames[event.Crate]; {
		case event.Kind == sim.CrateLocked:
			clauses = append(clauses, "locked "+name)
		case event.Kind == sim.CrateBroken:
			clauses = append(clauses, "broke "+name)
		case event.Kind == sim.CratePushed && event.Crate != m.Order.Crate && !slices.Contains(pushed, name):
			pushed = append(pushed, name)
		}
	}
	if len(pushed) > 0 {
		clauses = slices.Insert(clauses, 0, "shifted "+strings.Join(pushed, " and "))
	}
	if m.Order.Crate == sim.NoCrate {
		return clauses
	}
	name := sim.CrateNames[m.Order.Crate]
	switch {
	case m.Crate[0].Pos != m.Crate[1].Pos:
		return slices.Insert(clauses, 0, fmt.Sprintf("left %s at %s", name, coordinates(m.Crate[1].Pos)))
	case m.Crate[0].State != m.Crate[1].State:
		return clauses
	case m.Event(sim.CratePried) != nil:
		return append(clauses, "began to pry")
	case m.Order.Intent == sim.Push:
		return append(clauses, "did not move "+name)
	}
	return append(clauses, fmt.Sprintf("did not %s %s", sim.IntentNames[m.Order.Intent], name))
}

// fate says how a hider was found, in this turn, in the next, or later at the same place.
func (m move) fate() []string {
	const samePlace = 40
	find, end := m.finds[m.Seat], m.Tick+m.Ticks
	switch {
	case m.Event(sim.HiderFound) != nil && find.Tagged:
		return []string{fmt.Sprintf("was tagged by %s %s into the turn", sim.Aliases[find.Seat], seconds(m.Ticks))}
	case m.Event(sim.HiderFound) != nil:
		return []string{
			fmt.Sprintf("was found in %s's light %s into the turn", sim.Aliases[find.Seat], seconds(m.Ticks)),
		}
	case find != nil && find.Pos.Dist(m.End()) <= samePlace:
		return []string{fmt.Sprintf("was found there by %s %s later", sim.Aliases[find.Seat], seconds(find.Tick+1-end))}
	case find != nil && find.Tick < end+m.Ticks:
		return []string{
			fmt.Sprintf("was found elsewhere by %s %s later", sim.Aliases[find.Seat], seconds(find.Tick+1-end)),
		}
	case m.Event(sim.Spotted) != nil:
		return []string{"was lit by " + sim.Aliases[m.Event(sim.Spotted).Seat] + " too briefly to be found"}
	}
	return nil
}

func (m move) sightings() (clauses []string) {
	for _, event := range m.Events {
		if event.Kind == sim.HiderFound {
			clauses = append(clauses, "found "+sim.Aliases[event.Hider])
		}
	}
	if lost := m.lost(); lost != "" {
		clauses = append(clauses, "lit "+lost+" too briefly")
	}
	return clauses
}

// lost names a hider whom a seeker lit, in time to find it within the turn, and whom nobody then found.
func (m move) lost() string {
	for _, event := range m.Events {
		find, end := m.finds[event.Hider], m.Tick+m.Ticks
		if event.Kind == sim.Spotted && event.Tick < end-sim.TicksPerSecond && (find == nil || find.Tick >= end) {
			return sim.Aliases[event.Hider]
		}
	}
	return ""
}

func (m move) kind() string {
	found := m.Event(sim.HiderFound) != nil
	switch {
	case found && !m.Hider:
		return ""
	case m.Stuck():
		return stuck
	case found && m.Moving && m.Warned:
		return walkedIntoBeam
	case found && m.Moving:
		return foundMoving
	case found && !m.Covered:
		return foundInOpen
	case found:
		return ""
	case m.Order.Crate != sim.NoCrate && m.Crate[0] == m.Crate[1] && m.stayed() && m.Event(sim.CratePried) == nil:
		return crateUnchanged
	case m.Hider:
		return m.hiderKind()
	}
	return m.seekerKind()
}

func (m move) hiderKind() string {
	switch {
	case !m.Hunting && m.Order.Crawl && m.Driving:
		return crawledEarly
	case m.stayed() && !m.Covered:
		return stoodInOpen
	}
	return ""
}

func (m move) seekerKind() string {
	switch {
	case m.lost() != "":
		return lostHider
	case m.Finds == 0 && m.Heartbeats[0] >= sim.Hot && m.Heartbeats[1] < sim.Hot:
		return leftHeartbeat
	case m.stayed() && m.Order.Intent != sim.Pry:
		return stoodStill
	}
	return ""
}
