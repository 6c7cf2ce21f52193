package shade

// The weights, in percent, that make up the prior of where a hider is.
const (
	wallWeight  = 30 // for each blocked direction
	nookWeight  = 300
	spawnWeight = 200 // fading to nothing at spawnRange
	spawnRange  = 400
	lockWeight  = 500 // within lockRange of a locked crate, once that is seen
	lockRange   = 100
)

// How knowledge fades from one turn to the next.
const (
	// roamShare percent of a hider's odds wander by roamSteps nodes in five seconds.
	roamShare = 30
	roamSteps = 4
	// priorShare is the thousandths of the prior that are mixed back in.
	priorShare = 5
)

// The chance, in percent, that a hider was missed at a place that the simulation shows as lit.
const (
	missNear  = 8
	missStray = 50 // in place of missNear, when the seeker did not keep to its plan
	// These are added at the end of the lantern's range: missFar for a move that was made, and missPlanned for one that
	// is being considered.
	missFar     = 35
	missPlanned = 25
)

// How a plan is valued.
const (
	// A find after discountTicks is worth a quarter of one now.
	discountTicks = 400
	// A place that this turn does not light is expected to be lit later: after turnCost ticks, plus ticksPer100Px for
	// the walk to a view of it from within viewRange. Each pixel of that view's length counts as sightCost percent of a
	// pixel walked.
	turnCost      = 60
	ticksPer100Px = 60
	viewRange     = 360
	sightCost     = 20
	// overlapValue is the percentage that a second lantern on the same place adds.
	overlapValue = 5
)

// How many candidates a plan considers.
const (
	sampleCount      = 80
	seekFan          = 14
	destinationCount = 4
	// lightCheckTicks is short enough that a sweeping beam skips no direction.
	lightCheckTicks = 6
	minPlanTicks    = 60
)

// The percentage of its turns on which the clumsiest rival walks to anywhere, as a hider and as a seeker.
const (
	restlessShare = 25
	strayShare    = 60
)
