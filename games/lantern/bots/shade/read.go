package shade

import (
	"encoding/json"
	"slices"

	"cogarena/games/lantern/sim"
	"cogarena/games/lantern/view"
)

// The longest turn and half that a view may claim, which bound the work that it can cause.
const (
	maxTurnTicks = 1200
	maxHalfTicks = 20_000
)

// Read decides from a view as JSON, and reports whether that was a view that a match could give.
func (b *Bot) Read(role string, text []byte) (order sim.Order, ok bool) {
	if role == "hider" {
		var v view.Hider
		err := json.Unmarshal(text, &v)
		if err != nil || !plausible(v.Moment, v.Crates) || !inOrder(v.Crates) ||
			!plays(v.You.Alias, v.Half-1, v.You.Pos) || len(v.Team) != sim.TeamSize ||
			slices.ContainsFunc(v.Team, func(mate view.HiderMate) bool { return !onMap(mate.Pos) }) {
			return order, false
		}
		return b.Hide(&v), true
	}
	var v view.Seeker
	ok = json.Unmarshal(text, &v) == nil && plausible(v.Moment, v.Lit.Crates) && v.Clock.HuntLeft == 0 &&
		plays(v.You.Alias, v.Half%2, v.You.Pos) && len(v.Team) == sim.TeamSize
	for rank, mate := range v.Team {
		ok = ok && plays(mate.Alias, v.Half%2, mate.Pos) && seatOf(mate.Alias)/2 == rank
	}
	for _, hider := range v.Lit.Hiders {
		ok = ok && plays(hider.Alias, v.Half-1, hider.Pos)
	}
	if !ok || slices.ContainsFunc(v.Found, func(f view.Find) bool { return seatOf(f.Alias) < 0 }) {
		return order, false
	}
	return b.Seek(&v), true
}

func plausible(now view.Moment, crates []view.Crate) bool {
	if now.Of < sim.Halves || now.Of > maxHalfTicks || now.Turn < 0 || now.Turn >= now.Of ||
		now.Half < 1 || now.Half > sim.Halves {
		return false
	}
	turn := turnLength(now)
	return turn > 0 && turn <= maxTurnTicks && turn*now.Of <= sim.Halves*maxHalfTicks &&
		!slices.ContainsFunc(crates, impossibleCrate)
}

func impossibleCrate(c view.Crate) bool {
	known := slices.Contains(sim.CrateNames[:], c.ID) && slices.Contains(sim.CrateStateNames[:], c.State)
	return !known || !onMap(c.Pos)
}

func inOrder(crates []view.Crate) bool {
	named := func(c view.Crate, id string) bool { return c.ID == id }
	return len(crates) <= sim.MaxCrates && slices.EqualFunc(crates, sim.CrateNames[:len(crates)], named)
}

// plays reports whether an alias belongs to a team, and its position to the map.
func plays(alias string, team int, pos [2]int) bool { return seatOf(alias)%2 == team && onMap(pos) }

func onMap(pos [2]int) bool { return sim.At(pos) == sim.At(pos).Inset(0) }
