package replay

import (
	"slices"

	"cogarena/games/cooking/sim"
	"cogarena/games/cooking/view"
)

// task is a kind of work, as the verb for an order and the same in the past.
type task struct{ order, done string }

var useCounters = task{"use counters", "used counters"}

// turnTally counts what happened in one turn.
type turnTally struct {
	turn, tick, ticks int
	served, expired   [sim.Recipes]int
	seats             [sim.Seats]seatTally
}

// seatTally counts what one seat did in a turn.
type seatTally struct {
	// plan is the one that stood as the turn began, and delivered what its model gave in the turn, if anything.
	plan      view.Plan
	delivered *Delivery
	// path has the tiles at which the cog began, turned and ended.
	path    []sim.Cell
	heading sim.Action
	// tasks lists its kinds of work, in the order in which it first did each.
	tasks  []task
	served int
	// These count ticks. A bump is a move into a team-mate, and a miss a use that did nothing. The cog is in the way
	// when it stands still and a team-mate bumps into it.
	away, still, bumps, misses, inTheWay int
	bumpedAt, inTheWayAt                 sim.Cell
	// burned is the stove at which food that it had put on burned, or Outside.
	burned sim.Tile
	// ruined says that it ended a chop with full hands.
	ruined bool
}

// tallier follows a walker, and adds its ticks up by turn.
type tallier struct {
	*Walker
	turns []turnTally
	// startedBy is the seat that last set each stove cooking.
	startedBy [sim.Tiles]int
}

// tally counts every turn that has been played.
func (r *Recording) tally() []turnTally {
	t := tallier{Walker: r.Walk()}
	for t.World.Tick < len(r.ticks) {
		if turn := r.setup.Pacing.TurnAt(t.World.Tick); turn == len(t.turns) {
			t.openTurn(turn)
		}
		before := t.World.Scene
		t.Step()
		t.countTick(&before)
	}
	return t.turns
}

func (t *tallier) openTurn(number int) {
	turn := turnTally{turn: number, tick: t.World.Tick}
	for seat, cog := range t.World.Cogs {
		turn.seats[seat] = seatTally{plan: t.Plans[seat], path: []sim.Cell{cog.Cell}}
	}
	t.turns = append(t.turns, turn)
}

func (t *tallier) countTick(before *sim.Scene) {
	turn, w := &t.turns[len(t.turns)-1], t.World
	turn.ticks++
	// The events may mistake a served ticket for an expired one, so the dishes in hand decide here.
	gone := before.Tickets &^ w.Tickets
	for seat := range w.Cogs {
		t.countAction(turn, seat, before)
		if was := &before.Cogs[seat]; w.Cogs[seat].Delivered > was.Delivered {
			turn.seats[seat].served++
			turn.served[was.Holding.Recipe()]++
			if matching := gone.Of(was.Holding.Recipe()); matching != 0 {
				gone &^= 1 << matching.Lowest()
			}
		}
	}
	for slot := range gone.Slots() {
		turn.expired[sim.TicketRecipe(slot)]++
	}
	for _, event := range t.Events {
		if event.Kind == sim.PotBurn || event.Kind == sim.FryBurn {
			stove := w.Kitchen.Tiles[event.Cell]
			turn.seats[t.startedBy[stove]].burned = stove
		}
	}
	for i := range t.Deliveries {
		turn.seats[t.Deliveries[i].Seat].delivered = &t.Deliveries[i]
	}
}

func (t *tallier) countAction(turn *turnTally, seat int, before *sim.Scene) {
	w, s := t.World, &turn.seats[seat]
	cog, was := &w.Cogs[seat], &before.Cogs[seat]
	target := was.Cell.Toward(cog.Action)
	tile := w.Kitchen.Tiles[target]
	if t.Away[seat] {
		s.away++
	}
	switch {
	case cog.Action == sim.Noop:
		s.still++
	case cog.Moved:
		if cog.Action == s.heading {
			s.path = s.path[:len(s.path)-1]
		}
		s.path, s.heading = append(s.path, cog.Cell), cog.Action
	case cog.Failed && tile == sim.Floor:
		s.bumps, s.bumpedAt = s.bumps+1, cog.Cell
		for mate, blocker := range w.Cogs {
			if blocker.Cell == target && blocker.Action == sim.Noop {
				turn.seats[mate].inTheWay++
				turn.seats[mate].inTheWayAt = target
			}
		}
	case cog.Failed:
		s.misses++
	default:
		t.countUse(s, seat, tile, before)
	}
}

func (t *tallier) countUse(s *seatTally, seat int, tile sim.Tile, before *sim.Scene) {
	w := t.World
	held, holds := before.Cogs[seat].Holding, w.Cogs[seat].Holding
	if work := taskOf(tile, held, holds); !slices.Contains(s.tasks, work) {
		s.tasks = append(s.tasks, work)
	}
	if held.IsChopped() && holds == sim.Nothing {
		t.startedBy[tile] = seat
	}
	if tile != sim.ChopStation || held == sim.Nothing || holds != held || before.Chop.Progress == 0 {
		return
	}
	// The chop has ended. It is lost unless a team-mate's use was the last, and filled its hands.
	for mate, cog := range w.Cogs {
		if before.Cogs[mate].Holding == sim.Nothing && cog.Holding == before.Chop.Item.Chopped() {
			return
		}
	}
	if w.Chop == (sim.Chopper{}) {
		s.ruined = true
	}
}

// taskOf names a use that did something, from what the cog held before and after it.
func taskOf(tile sim.Tile, held, holds sim.Item) task {
	switch {
	case tile == sim.Counter:
		return useCounters
	case tile == sim.VegStation, tile == sim.MeatStation:
		return task{"fetch " + tile.String(), "fetched " + tile.String()}
	case tile == sim.PlateStation:
		return task{"fetch plates", "fetched plates"}
	case tile == sim.Pass:
		return task{"serve", "served"}
	case tile == sim.Sink:
		return task{"wash up", "washed up"}
	case held == sim.CleanPlate && holds.IsDish():
		return task{"plate " + holds.Recipe().String(), "plated " + holds.Recipe().String()}
	case tile == sim.ChopStation:
		return task{"chop", "chopped"}
	case held == holds:
		return task{"clear the " + tile.String(), "cleared the " + tile.String()}
	}
	return task{"load the " + tile.String(), "loaded the " + tile.String()}
}

func sum(n [sim.Recipes]int) int { return n[sim.Salad] + n[sim.Soup] + n[sim.Fries] }
