package mover

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"cogarena/games/tandem/sim"
)

// A couch that is jammed, or whose partner drags it the wrong way, may have to lose ground for several turns before
// it can pass a doorway. The usual searches do not see that far.

const (
	// patience is the ticks that may pass at one doorway before a detour is sought.
	patience = 6 * usualTurnTicks
	// A detour is at most detourTurns long. Its search goes on from detourWidth positions a turn, by about detourTries
	// orders from each.
	detourTurns, detourWidth, detourTries = 7, 20, 16
	// Positions within a cell of this size and angle count as the same.
	cellSize, cellAngle = 400_000, sim.Headings / 20
	// Damage matters little beside the delivery.
	detourDamage = 20_000
)

// detour is a list of orders, and where they lead.
type detour struct {
	pushes []push
	end    couch
	// clears says that they pass the next doorway.
	clears bool
	// spent is the cost of the way there, and cost adds that of the position.
	spent, cost int64
}

// extend adds a turn to a detour.
func (pl *planner) extend(d detour, own push, h *habit) detour {
	s := pl.situation(&d.end)
	d.spent += pl.simulate(&d.end, own, h.push(&s, pl.strength), pl.ticks, noLimit)
	d.pushes, d.clears = append(slices.Clip(d.pushes), own), d.end.next > pl.start.next
	// A carrier can drag an unwilling partner through a doorway more easily than it can push it.
	lead := d.end.Handle(pl.seat).Sub(d.end.Pos).Along(pl.approach(&d.end).door.Through)
	d.cost = d.spent + d.end.jolts*joltCost/2 + pl.remaining(&d.end) - lead/2
	return d
}

// findDetour returns orders that clear the next doorway beside a partner with a habit, or else those that come nearest.
// It keeps to an earlier detour unless that has stopped working. Its beam search visits no position twice.
func (pl planner) findDetour(earlier detour, h *habit) (best detour) {
	pl.damageCost = detourDamage
	start := detour{end: pl.start}
	kept := start
	for _, own := range earlier.pushes {
		kept = pl.extend(kept, own, h)
	}
	if len(kept.pushes) > 0 && (kept.clears || !earlier.clears) {
		return kept
	}

	random, visited := rand.NewPCG(uint64(pl.turn), uint64(pl.variation)), map[[3]int64]bool{}
	beam := []detour{start}
	for turn := 0; turn < detourTurns && len(beam) > 0; turn++ {
		found := make([]detour, detourWidth*detourTries)
		for i := range found {
			// Three in four orders are at full strength.
			force := sim.Dir(int64(random.Uint64() % sim.Headings)).Times(pl.strength * (150 + percent(random)) / 100)
			own := push{force, sim.Full * percent(random) / 100}.within(pl.strength)
			found[i] = pl.extend(beam[i%len(beam)], own, h)
		}
		slices.SortStableFunc(found, func(a, b detour) int { return cmp.Compare(a.cost, b.cost) })
		if i := slices.IndexFunc(found, func(d detour) bool { return d.clears }); i >= 0 {
			return found[i]
		}
		if turn == 0 || found[0].cost < best.cost {
			best = found[0]
		}
		beam = nil
		for _, d := range found {
			cell := [3]int64{d.end.Pos.X / cellSize, d.end.Pos.Y / cellSize, d.end.Heading / cellAngle}
			if !visited[cell] && len(beam) < detourWidth {
				visited[cell], beam = true, append(beam, d)
			}
		}
	}
	return best
}
