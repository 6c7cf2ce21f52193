package shade

// How a hider walks.
const (
	// fineSpacing puts nodes into the narrowest passages.
	fineSpacing = 8
	// homeRange is how close to its hiding place a hider must be to stop there.
	homeRange = 12
	// A hider tries fanSize directions and a point every routeStride pixels of its
	// route, and looks a second turn ahead from the best beamWidth of them.
	fanSize     = 12
	routeStride = 32
	beamWidth   = 3
)

// What a hider avoids, as pixels of walking.
const (
	crateCost      = 4000 // a way that leads through a crate
	escapeCost     = 30   // the same, for a cog whose best other way is shorter than leastStride
	leastStride    = 32
	lockedOutCost  = 1500
	sharedRoomCost = 300
	// In the hunt, each viewpoint from which a place can be lit is as bad as walking walkPerExposure pixels.
	walkPerExposure = 16
)

// How a hider closes its door.
const (
	// A crate within doorRange of a doorway's middle blocks it. Shade's own may be shutSlack from its place on each
	// axis.
	doorRange = 48
	shutSlack = 8
	// A hider looks for a way to do so from within approachRange of the doorway, and on at most maxAttempts turns in
	// vain.
	approachRange = 130
	maxAttempts   = 3
)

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
	// Odds under the mean divided by negligibleShare are left as they are.
	negligibleShare = 4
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
	sampleCount      = 64
	seekFan          = 20
	destinationCount = 3
	// lightCheckTicks is short enough that a sweeping beam skips next to no direction.
	lightCheckTicks = 8
	minPlanTicks    = 60
)

// The percentage of its turns on which the clumsiest rival walks to anywhere, as a hider and as a seeker.
const (
	restlessShare = 25
	strayShare    = 60
)
