package sim

// Step runs one tick: the cogs act in a random order, the food cooks, and tickets come and go.
func (w *World) Step(actions [Seats]Action) {
	w.Tick++
	w.shuffle()
	for _, seat := range w.Order {
		w.act(&w.Cogs[seat], actions[seat])
	}
	w.Pot.advance(w.SoupBurnTicks)
	w.Fryer.advance(w.FriesBurnTicks)
	w.postTickets()
	w.expireTickets()
}

func (w *World) act(cog *Cog, action Action) {
	cog.Action, cog.Failed, cog.Moved = action, false, false
	if action == Noop {
		return
	}
	switch target := cog.Cell.Toward(action); {
	case w.Kitchen.Tiles[target] == Floor && !w.Occupied(target):
		cog.Cell, cog.Moved = target, true
	case !w.use(cog, target):
		cog.Failed = true
		cog.Blocked++
	}
}

// use has a cog use whatever is on a cell, and reports whether that did anything.
func (w *World) use(cog *Cog, target Cell) bool {
	hands := &cog.Holding
	switch w.Kitchen.Tiles[target] {
	case Counter:
		lying := &w.Counters[target]
		if (*lying == Nothing) == (*hands == Nothing) {
			return false
		}
		*lying, *hands = *hands, *lying
		return true
	case VegStation:
		return give(hands, Veg)
	case MeatStation:
		return give(hands, Meat)
	case PlateStation:
		return give(hands, CleanPlate)
	case ChopStation:
		return w.useChopper(hands)
	case Pot:
		return w.Pot.empty(hands, SoupDish) || w.loadPot(hands)
	case Fryer:
		return w.Fryer.empty(hands, FriesDish) || w.loadFryer(hands)
	case Pass:
		return w.serve(cog)
	case Sink:
		return w.useSink(hands)
	}
	return false
}

// give puts an item into hands that are empty.
func give(hands *Item, item Item) bool {
	if *hands != Nothing {
		return false
	}
	*hands = item
	return true
}

func (w *World) useChopper(hands *Item) bool {
	switch chop := &w.Chop; {
	case int(chop.Progress) >= w.ChopTicks-1:
		give(hands, chop.Item.Chopped()) // full hands lose it
		*chop = Chopper{}
	case chop.Progress > 0:
		chop.Progress++
	case chop.Item == ChoppedVeg && *hands == CleanPlate:
		chop.Item, *hands = Nothing, SaladDish
	case chop.Item != Nothing && *hands == Nothing, chop.Item == Nothing && hands.IsChopped():
		chop.Item, *hands = *hands, chop.Item
	case chop.Item == Nothing && hands.IsRaw():
		*chop, *hands = Chopper{*hands, 1}, Nothing
	default:
		return false
	}
	return true
}

func (w *World) useSink(hands *Item) bool {
	switch {
	case int(w.Wash) >= w.WashTicks-1:
		give(hands, CleanPlate) // full hands lose it
		w.Wash = 0
	case w.Wash > 0:
		w.Wash++
	case *hands == DirtyPlate:
		w.Wash, *hands = 1, Nothing
	default:
		return false
	}
	return true
}

func (w *World) loadPot(hands *Item) bool {
	switch {
	case !hands.IsChopped():
		return false
	case w.Pot.Phase == Idle:
		w.Pot = Cooker{Phase: Loaded, Item: *hands}
	case w.Pot.Phase == Loaded && w.Pot.Item != *hands:
		w.Pot = Cooker{Phase: Cooking, Timer: uint8(w.SoupCookTicks)}
	default:
		return false
	}
	*hands = Nothing
	return true
}

func (w *World) loadFryer(hands *Item) bool {
	if w.Fryer.Phase != Idle || *hands != ChoppedVeg {
		return false
	}
	w.Fryer, *hands = Cooker{Phase: Cooking, Timer: uint8(w.FriesCookTicks)}, Nothing
	return true
}

// empty plates food that is ready, or scrapes out food that has burned.
func (c *Cooker) empty(hands *Item, dish Item) bool {
	if c.Phase == Ready && *hands == CleanPlate {
		*hands = dish
	} else if c.Phase != Burned {
		return false
	}
	*c = Cooker{}
	return true
}

func (c *Cooker) advance(burnTicks int) {
	switch {
	case c.Phase == Ready && int(c.Age) >= burnTicks:
		*c = Cooker{Phase: Burned}
	case c.Phase == Ready:
		c.Age++
	case c.Phase == Cooking && c.Timer == 1:
		*c = Cooker{Phase: Ready, Age: 1}
	case c.Phase == Cooking:
		c.Timer--
	}
}

// serve fills the matching ticket in the lowest slot, which is not always the oldest.
func (w *World) serve(cog *Cog) bool {
	if !cog.Holding.IsDish() {
		return false
	}
	matching := w.Tickets.Of(cog.Holding.Recipe())
	if matching == 0 {
		return false
	}
	w.takeDown(matching.Lowest())
	cog.Holding = DirtyPlate
	cog.Delivered++
	return true
}
