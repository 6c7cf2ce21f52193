package sim

import (
	"slices"
	"testing"
)

// example is a world in which seat 0 is put wherever it has to act, while the others stand still.
type example struct {
	*World
	t *testing.T
	// events are those of the last tick.
	events []Event
}

func newExample(t *testing.T) *example { return newExampleWith(t, DefaultRules) }

func newExampleWith(t *testing.T, rules Rules) *example {
	return &example{World: NewWorld(FindKitchen("open-kitchen"), rules, 1), t: t}
}

func (e *example) step(actions [Seats]Action) {
	before := e.Scene
	e.Step(actions)
	e.events = e.AppendEvents(nil, &before)
}

func (e *example) wait(ticks int) {
	for range ticks {
		e.step([Seats]Action{})
	}
}

// useCell has seat 0 use a cell with an item in hand, and checks what it holds afterwards.
func (e *example) useCell(target Cell, held, want Item) {
	e.t.Helper()
	for cell := range Cell(Cells) {
		for _, move := range Moves {
			if e.Kitchen.Tiles[cell] != Floor || cell.Toward(move) != target {
				continue
			}
			e.Cogs[0].Cell, e.Cogs[0].Holding = cell, held
			e.step([Seats]Action{move})
			if got := e.Cogs[0].Holding; got != want {
				e.t.Fatalf("using %s with %q leaves %q, want %q", e.Kitchen.Tiles[target].Object(), held, got, want)
			}
			return
		}
	}
	e.t.Fatalf("no floor touches cell %d", target)
}

func (e *example) use(station Tile, held, want Item) {
	e.t.Helper()
	e.useCell(e.Kitchen.Place[station], held, want)
	if e.Cogs[0].Failed {
		e.t.Fatalf("using the %s with %q fails", station, held)
	}
}

func (e *example) refuses(station Tile, items ...Item) {
	e.t.Helper()
	for _, held := range items {
		e.useCell(e.Kitchen.Place[station], held, held)
		if !e.Cogs[0].Failed {
			e.t.Fatalf("the %s takes %q", station, held)
		}
	}
}

func (e *example) wantEvents(want ...EventKind) {
	e.t.Helper()
	var got []EventKind
	for _, event := range e.events {
		got = append(got, event.Kind)
	}
	if !slices.Equal(got, want) {
		e.t.Fatalf("tick %d has the events %v, want %v", e.Tick, got, want)
	}
}

func (e *example) wantTickets(want ...int) {
	e.t.Helper()
	if got := slices.Collect(e.Tickets.Slots()); !slices.Equal(got, want) {
		e.t.Fatalf("tick %d has tickets in the slots %v, want %v", e.Tick, got, want)
	}
}

func TestACogIsBlockedByWallsAndByOtherCogs(t *testing.T) {
	e := newExample(t)
	e.wait(1)
	cog := &e.Cogs[0]
	e.step([Seats]Action{North})
	if cog.Cell != At(3, 1) || !cog.Moved || cog.Failed {
		t.Fatalf("after a free move: %+v", *cog)
	}
	e.Cogs[1].Cell = At(4, 1)
	for move, byCog := range map[Action]bool{North: false, East: true} {
		e.step([Seats]Action{move})
		e.wantEvents(Blocked)
		if cog.Cell != At(3, 1) || cog.Moved || e.events[0].ByCog != byCog {
			t.Errorf("after %v: %+v, %+v", move, *cog, e.events[0])
		}
	}
	e.wait(1)
	if cog.Blocked != 2 || cog.Failed {
		t.Errorf("after two blocked moves and a noop: %+v", *cog)
	}
}

func TestTheCogThatActsFirstGetsAContestedCell(t *testing.T) {
	e := newExample(t)
	var wins [2]int
	for range 100 {
		e.Cogs[0].Cell, e.Cogs[1].Cell = At(3, 1), At(5, 1)
		e.step([Seats]Action{East, West})
		first := 0
		if slices.Index(e.Order[:], 1) < slices.Index(e.Order[:], 0) {
			first = 1
		}
		if e.Cogs[first].Cell != At(4, 1) || !e.Cogs[1-first].Failed {
			t.Fatalf("acting in the order %v gives %+v", e.Order, e.Cogs[:2])
		}
		wins[first]++
	}
	if min(wins[0], wins[1]) < 30 {
		t.Errorf("the two seats won %v times", wins)
	}
}

func TestSuppliesFillOnlyEmptyHands(t *testing.T) {
	e := newExample(t)
	for station, item := range map[Tile]Item{VegStation: Veg, MeatStation: Meat, PlateStation: CleanPlate} {
		e.use(station, Nothing, item)
		e.refuses(station, item, DirtyPlate)
	}
	e.refuses(Board, Nothing, SoupDish)
}

func TestACounterHoldsOneItem(t *testing.T) {
	e, counter := newExample(t), At(4, 3)
	e.useCell(counter, Nothing, Nothing)
	e.useCell(counter, Meat, Nothing)
	e.wantEvents(Deposit)
	e.useCell(counter, Veg, Veg)
	e.wantEvents(Blocked)
	e.useCell(counter, Nothing, Meat)
	e.wantEvents(Pickup)
	e.useCell(counter, Nothing, Nothing)
}

func TestChoppingTakesThreeUses(t *testing.T) {
	e := newExample(t)
	e.refuses(ChopStation, Nothing, CleanPlate)
	for raw, chopped := range map[Item]Item{Veg: ChoppedVeg, Meat: ChoppedMeat} {
		e.use(ChopStation, raw, Nothing)
		e.wantEvents(Deposit, ChopStart)
		e.wait(2)
		e.use(ChopStation, Nothing, Nothing)
		e.use(ChopStation, Nothing, chopped)
		e.wantEvents(Pickup, ChopDone)
	}
}

func TestFinishingWithFullHandsLosesTheItem(t *testing.T) {
	for station, item := range map[Tile]Item{ChopStation: Veg, Sink: DirtyPlate} {
		e := newExample(t)
		e.use(station, item, Nothing)
		e.use(station, Meat, Meat)
		e.use(station, Meat, Meat)
		e.refuses(station, Nothing)
	}
}

func TestASaladIsChoppedVegPlatedAtTheChoppingStation(t *testing.T) {
	e := newExample(t)
	e.use(ChopStation, ChoppedMeat, Nothing)
	e.refuses(ChopStation, CleanPlate, Veg, ChoppedVeg)
	e.use(ChopStation, Nothing, ChoppedMeat)
	e.use(ChopStation, ChoppedVeg, Nothing)
	e.refuses(ChopStation, DirtyPlate)
	e.use(ChopStation, CleanPlate, SaladDish)
	e.wantEvents(Pickup, PlateUp)
	e.refuses(ChopStation, Nothing)
}

func TestWashingTakesThreeUses(t *testing.T) {
	e := newExample(t)
	e.refuses(Sink, Nothing, CleanPlate, Veg)
	e.use(Sink, DirtyPlate, Nothing)
	e.wantEvents(Deposit, WashStart)
	e.use(Sink, Nothing, Nothing)
	e.use(Sink, Nothing, CleanPlate)
	e.wantEvents(Pickup, WashDone)
}

func TestThePotNeedsOneOfEachChoppedIngredient(t *testing.T) {
	for first, second := range map[Item]Item{ChoppedVeg: ChoppedMeat, ChoppedMeat: ChoppedVeg} {
		e := newExample(t)
		e.refuses(Pot, Nothing, Veg, Meat)
		e.use(Pot, first, Nothing)
		e.wantEvents(Deposit, PotLoad)
		e.refuses(Pot, first, Nothing, CleanPlate)
		e.use(Pot, second, Nothing)
		e.wantEvents(Deposit, PotStart)
		e.refuses(Pot, first, second)
	}
}

func TestTheFryerTakesOnlyChoppedVeg(t *testing.T) {
	e := newExample(t)
	e.refuses(Fryer, Nothing, Veg, ChoppedMeat)
	e.use(Fryer, ChoppedVeg, Nothing)
	e.wantEvents(Deposit, FryStart)
	e.refuses(Fryer, ChoppedVeg)
}

func TestCookedFoodCanBePlatedUntilItBurns(t *testing.T) {
	for _, test := range []struct {
		station     Tile
		ingredients []Item
		dish        Item
		// The first and last ticks on which it can be plated, counted from the one that starts it.
		first, last int
	}{
		{Pot, []Item{ChoppedVeg, ChoppedMeat}, SoupDish, 10, 23},
		{Fryer, []Item{ChoppedVeg}, FriesDish, 8, 18},
	} {
		for after := 1; after < 30; after++ {
			e := newExample(t)
			for _, item := range test.ingredients {
				e.use(test.station, item, Nothing)
			}
			e.wait(after - 1)
			switch {
			case after < test.first:
				e.refuses(test.station, CleanPlate)
			case after <= test.last:
				e.use(test.station, CleanPlate, test.dish)
			default:
				e.use(test.station, CleanPlate, CleanPlate) // scrapes it out
			}
			if after >= test.first {
				e.use(test.station, ChoppedVeg, Nothing)
			}
		}
	}
}

func TestTicketsArriveAndExpireOnSchedule(t *testing.T) {
	e := newExample(t)
	e.wantTickets()
	for _, moment := range []struct {
		tick  int
		slots []int
	}{{1, []int{0}}, {17, []int{0}}, {18, []int{0, 1}}, {49, []int{0, 1, 2}}, {50, []int{1, 2}}, {900, nil}} {
		e.wait(moment.tick - e.Tick)
		e.wantTickets(moment.slots...)
	}
	if !e.Over() || e.TicketsDue() != 50 {
		t.Errorf("over is %v, after %d tickets", e.Over(), e.TicketsDue())
	}
}

func TestATicketIsSkippedWhileTheQueueIsFull(t *testing.T) {
	rules := DefaultRules
	rules.OrderQueueMax = 2
	e := newExampleWith(t, rules)
	e.wait(36)
	e.wantTickets(0, 1)
	e.wait(18)
	e.wantTickets(1, 3)
}

func TestServingFillsAMatchingTicketAndScores(t *testing.T) {
	e := newExample(t)
	e.wait(36)
	e.wantTickets(0, 1, 2) // soup, salad, soup
	e.refuses(Pass, FriesDish, Nothing, CleanPlate)
	e.use(Pass, SoupDish, DirtyPlate)
	e.wantEvents(Pickup, Serve)
	e.wantTickets(1, 2)
	e.use(Pass, SaladDish, DirtyPlate)
	if got := e.events[1]; got.Recipe != Salad || got.Dish != 2 || got.Slot != 0 {
		t.Errorf("the event is %+v", got)
	}
	e.refuses(Pass, SaladDish)
	if e.Score(0) != 2.02 || e.Score(1) != 2 {
		t.Errorf("the server scores %v and a team-mate %v", e.Score(0), e.Score(1))
	}
}

func TestTheLowestSlotIsServedBeforeTheOldestTicket(t *testing.T) {
	e := newExample(t)
	e.wait(180)
	e.wantTickets(0, 8, 9) // the ticket in slot 0 is the newest
	e.wait(18)
	e.use(Pass, SaladDish, DirtyPlate)
	e.wantTickets(0, 9) // slots 1 and 9 both asked for salad
}

func TestOnlyTheForcedKitchenKeepsACogFromAStation(t *testing.T) {
	for _, kitchen := range Kitchens {
		reached := map[Tile]bool{}
		for seat, start := range kitchen.Starts {
			stations := kitchen.Reachable(start)
			if all := len(stations) == len(Stations); all == (kitchen.Name == "forced") {
				t.Errorf("in %s, seat %d reaches %v", kitchen.Name, seat, stations)
			}
			for _, station := range stations {
				reached[station] = true
			}
		}
		if len(reached) != len(Stations) {
			t.Errorf("in %s, the team reaches only %v", kitchen.Name, reached)
		}
	}
}
