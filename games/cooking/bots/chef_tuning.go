package bots

import "cogarena/games/cooking/sim"

// A chef's weights were found by an evolution strategy, for the most dishes with chefs, with brigades and in cut lanes.

// What is added to an errand's price, in points. A tick of walking to it is [tickCost].
const (
	// placePrice is for each place by which its ticket is later in the queue.
	placePrice = 14
	// platingPrice is for the plate of food that is on a stove, and saladPrice for that of a salad, which blocks the
	// chopping station.
	platingPrice = -20
	saladPrice   = -26
	// stagedPrice is for an item that already lies beside its station.
	stagedPrice = 7
	// tidyingPrice is for an errand that no order needs, and hatchPrice for moving an item from a hatch to a counter.
	tidyingPrice = 47
	hatchPrice   = 32
	// busyPrice is for each tick until the cog's hands are empty.
	busyPrice = 2
	// supplyTickPrice replaces tickCost on the way to the veg or the meat. Somebody has to make that walk sooner or
	// later, so less of it is wasted.
	supplyTickPrice = 2
	// nearingPrice is for an errand that the cog has just stepped toward.
	nearingPrice = -4
	// aheadPrice is for each team-mate that is nearer its station, in a lane that is cut.
	aheadPrice = 25
)

// What is added to a piece's haul, in ticks, when pieces compete for an errand.
const (
	// pickUpTicks is for one that nobody holds.
	pickUpTicks = 2
	// freshFoodTicks makes chefs use the raw food on counters before they take more.
	freshFoodTicks = 5
	// saladWashTicks is for washing a plate that would then have to be taken to the chopping station.
	saladWashTicks = 10
	// turnTicks is for one whose carrier would have to change course.
	turnTicks = 2
)

// tuning holds the weights that depend on the kind of floor.
type tuning struct {
	// ticketsAhead is how many tickets it cooks for before they are posted.
	ticketsAhead int
	// optimism is the ticks by which a dish may seem late, and still be started.
	optimism int
	// These are added to the price of the errands for a soup and for fries, of serving, of bringing a plate for a salad
	// that has yet to be chopped, and of fetching raw food.
	soupPrice, friesPrice, servingPrice, earlyPlatePrice, supplyPrice int
	// waitPrice is for each tick that the cog would wait for the station, and goalPrice for the goal that it has.
	waitPrice, goalPrice int
	// crowdingPrice keeps dirty plates off the counters near the stoves and the chopping station.
	crowdingPrice int
	// These are added to the haul of a plate from the plate station, and of one that needs washing.
	freshPlateTicks, washTicks int
	// plateNear is how near a plate must be before a dish's last ingredient goes in, so that the dish does not burn.
	plateNear int
	// These are the longest that a cog waits with full hands at a stove, and at the pass.
	stovePatience, passPatience int
	// saladWait is how long a salad is taken to block the chopping station, once its plate is on the way.
	saladWait int
	// sinkWithin is how near the sink must be for a cog to wash a plate that nobody needs.
	sinkWithin int
	// leaveFor is the ticks for which a cog leaves alone an item that it has put down.
	leaveFor int
	// The rest are for cut lanes. beyondPrice is for an errand that lies beyond a team-mate, and behindPrice, on one
	// that starts at a station, for each team-mate that is further from the pass.
	beyondPrice, behindPrice int
	// handOverGap is how near two cogs that cannot pass come before they put their items down.
	handOverGap int
}

var (
	inOneRoom = tuning{
		ticketsAhead: 5, optimism: 4, soupPrice: -1, friesPrice: 3, servingPrice: 10, earlyPlatePrice: 5,
		supplyPrice: -3, waitPrice: 1, goalPrice: -1, freshPlateTicks: 4, washTicks: -6, plateNear: 18,
		stovePatience: 8, passPatience: 3, saladWait: 5, sinkWithin: 2, leaveFor: 3, crowdingPrice: 30,
	}
	inTwoRooms = tuning{
		ticketsAhead: 5, optimism: 4, soupPrice: -12, friesPrice: 3, servingPrice: 12, earlyPlatePrice: 29,
		supplyPrice: 2, waitPrice: 11, goalPrice: -4, freshPlateTicks: 5, washTicks: -8, plateNear: 18,
		stovePatience: 6, passPatience: 3, saladWait: 1, sinkWithin: 2, leaveFor: 0, crowdingPrice: 8,
	}
	inOpenLanes = tuning{
		ticketsAhead: 5, optimism: -3, soupPrice: 6, friesPrice: -9, servingPrice: 2, earlyPlatePrice: 34,
		supplyPrice: -2, waitPrice: 3, goalPrice: -8, freshPlateTicks: 4, washTicks: -8, plateNear: 18,
		stovePatience: 1, passPatience: 3, saladWait: 8, sinkWithin: 1, leaveFor: 5, crowdingPrice: 30,
	}
	inCutLanes = tuning{
		ticketsAhead: 4, optimism: 3, soupPrice: 100, friesPrice: 3, servingPrice: 22, earlyPlatePrice: -36,
		supplyPrice: -11, waitPrice: 16, goalPrice: -11, freshPlateTicks: 7, washTicks: -11, plateNear: 18,
		stovePatience: 10, passPatience: 3, saladWait: 5, sinkWithin: 11, leaveFor: 9, crowdingPrice: 0,
		beyondPrice: 55, handOverGap: 2,
	}
	inLongLane = tuning{
		ticketsAhead: 9, optimism: 3, soupPrice: 120, friesPrice: 4, servingPrice: 10, earlyPlatePrice: -33,
		supplyPrice: 18, waitPrice: 19, goalPrice: -16, freshPlateTicks: 6, washTicks: -8, plateNear: 14,
		stovePatience: 11, passPatience: 11, saladWait: 6, sinkWithin: 12, leaveFor: 10, crowdingPrice: 12,
		beyondPrice: 102, behindPrice: 79, handOverGap: 3,
	}
)

func (c *chef) tuningForFloor() *tuning {
	switch {
	case c.floor.split:
		return &inTwoRooms
	case c.lanesOpen():
		return &inOpenLanes
	case c.floor.allLanes && c.toPass(sim.ChopStation) > longLane:
		return &inLongLane
	case c.floor.allLanes:
		return &inCutLanes
	}
	return &inOneRoom
}
