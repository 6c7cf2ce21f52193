package sim

// EventKind names a change. A tick lists its events in this order, kind by kind.
type EventKind uint8

// The kinds of event.
const (
	OrderArrive EventKind = iota
	OrderExpire
	Pickup
	Deposit
	ChopStart
	ChopDone
	PotLoad
	PotStart
	PotDone
	PotBurn
	PotClear
	FryStart
	FryDone
	FryBurn
	FryClear
	PlateUp
	Serve
	WashStart
	WashDone
	Blocked
)

// EventNames are the kinds' names in a replay.
var EventNames = [...]string{
	"order_arrive", "order_expire", "pickup", "deposit", "chop_start", "chop_done",
	"pot_load", "pot_start", "pot_ready", "pot_burn", "pot_clear", "fry_start", "fry_ready", "fry_burn", "fry_clear",
	"plate_up", "serve", "wash_start", "wash_done", "blocked",
}

func (k EventKind) String() string { return EventNames[k] }

// Event is a change between one step and the next. Changes that cancel within a tick leave none.
type Event struct {
	Kind EventKind
	// Cell is the cog's for Pickup, Deposit, PlateUp and Blocked, and otherwise the station's.
	Cell Cell
	// Slot is the seat, or the board's slot for OrderArrive and OrderExpire.
	Slot   uint8
	Item   Item   // Pickup, Deposit, ChopStart, ChopDone
	Recipe Recipe // OrderArrive, OrderExpire, PlateUp, Serve
	Phase  Phase  // the pot's and the fryer's
	ByCog  bool   // Blocked: a cog stands in the way
	Dish   uint16 // Serve: the team's total so far
}

var (
	potEvents   = [...]EventKind{Idle: PotClear, Loaded: PotLoad, Cooking: PotStart, Ready: PotDone, Burned: PotBurn}
	fryerEvents = [...]EventKind{Idle: FryClear, Cooking: FryStart, Ready: FryDone, Burned: FryBurn}
)

// AppendEvents appends the events of the last tick, given the Scene from before it.
func (w *World) AppendEvents(events []Event, before *Scene) []Event {
	place := &w.Kitchen.Place
	// Of the slots that emptied, the lowest are put down to serving, rightly or not.
	emptied := before.Tickets &^ w.Tickets
	expired := emptied
	for range w.Dishes() - before.Dishes() {
		expired &= expired - 1
	}
	events = appendTickets(events, OrderArrive, w.Tickets&^before.Tickets, place[Board])
	events = appendTickets(events, OrderExpire, expired, place[Board])
	events = w.appendHands(events, before)
	was, is := before.Chop.cutting(), w.Chop.cutting()
	if is != was && is != Nothing {
		events = append(events, Event{Kind: ChopStart, Cell: place[ChopStation], Item: is})
	}
	if is != was && was != Nothing {
		events = append(events, Event{Kind: ChopDone, Cell: place[ChopStation], Item: was})
	}
	if phase := w.Pot.Phase; phase != before.Pot.Phase {
		events = append(events, Event{Kind: potEvents[phase], Cell: place[Pot], Phase: phase})
	}
	if phase := w.Fryer.Phase; phase != before.Fryer.Phase {
		events = append(events, Event{Kind: fryerEvents[phase], Cell: place[Fryer], Phase: phase})
	}
	events = w.appendDishes(events, before, emptied&^expired)
	if before.Wash == 0 && w.Wash > 0 {
		events = append(events, Event{Kind: WashStart, Cell: place[Sink]})
	} else if before.Wash > 0 && w.Wash == 0 {
		events = append(events, Event{Kind: WashDone, Cell: place[Sink]})
	}
	for seat := range w.Cogs {
		if cog := &w.Cogs[seat]; cog.Failed {
			events = append(events, Event{
				Kind: Blocked, Cell: cog.Cell, Slot: uint8(seat), ByCog: w.Occupied(cog.Cell.Toward(cog.Action)),
			})
		}
	}
	return events
}

// cutting is the ingredient under the knife, or Nothing.
func (c Chopper) cutting() Item {
	if c.Progress == 0 {
		return Nothing
	}
	return c.Item
}

func appendTickets(events []Event, kind EventKind, tickets Tickets, board Cell) []Event {
	for slot := range tickets.Slots() {
		events = append(events, Event{Kind: kind, Cell: board, Slot: uint8(slot), Recipe: TicketRecipe(slot)})
	}
	return events
}

func (w *World) appendHands(events []Event, before *Scene) []Event {
	for seat := range w.Cogs {
		if cog := &w.Cogs[seat]; cog.Holding != Nothing && cog.Holding != before.Cogs[seat].Holding {
			events = append(events, Event{Kind: Pickup, Cell: cog.Cell, Slot: uint8(seat), Item: cog.Holding})
		}
	}
	for seat := range w.Cogs {
		if cog, held := &w.Cogs[seat], before.Cogs[seat].Holding; cog.Holding == Nothing && held != Nothing {
			events = append(events, Event{Kind: Deposit, Cell: cog.Cell, Slot: uint8(seat), Item: held})
		}
	}
	return events
}

// appendDishes deals the recipes of the served slots to the cogs that served, in seat order.
func (w *World) appendDishes(events []Event, before *Scene, served Tickets) []Event {
	for seat := range w.Cogs {
		if cog := &w.Cogs[seat]; cog.Holding.IsDish() && before.Cogs[seat].Holding == CleanPlate {
			events = append(events, Event{
				Kind: PlateUp, Cell: cog.Cell, Slot: uint8(seat), Recipe: cog.Holding.Recipe(),
			})
		}
	}
	dish := uint16(before.Dishes())
	for seat := range w.Cogs {
		if w.Cogs[seat].Delivered == before.Cogs[seat].Delivered {
			continue
		}
		recipe := w.shorterQueue(before)
		if served != 0 {
			recipe = TicketRecipe(served.Lowest())
			served &= served - 1
		}
		dish++
		events = append(events, Event{
			Kind: Serve, Cell: w.Kitchen.Place[Pass], Slot: uint8(seat), Recipe: recipe, Dish: dish,
		})
	}
	return events
}

// shorterQueue guesses what was served from a slot that was filled again within the tick.
func (w *World) shorterQueue(before *Scene) Recipe {
	for recipe := range Recipes {
		if w.Tickets.Of(recipe).Count() < before.Tickets.Of(recipe).Count() {
			return recipe
		}
	}
	return Salad
}
