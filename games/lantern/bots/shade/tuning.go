package shade

// Where a hider is likely to be, before anything is known. Appeal is in percent.
const (
	wallAppeal  = 30 // for each blocked direction
	nookAppeal  = 300
	spawnAppeal = 200 // fading to nothing at spawnRange
	spawnRange  = 400
	lockAppeal  = 500 // within lockRange of a locked crate, once that is seen
	lockRange   = 100
)

// How knowledge fades from one turn to the next.
const (
	// roamShare percent of a hider's odds wander by roamSteps nodes in five seconds.
	roamShare = 30
	roamSteps = 4
	// doubt is the thousandths of the odds that go back to where they began.
	doubt = 5
)

// The chance, in percent, that a hider was missed at a place that a rehearsal shows as lit.
const (
	missNear  = 8
	missStray = 50 // in place of missNear, when the seeker did not keep to its plan
	// These are added at the end of the lantern's range: looking back, and looking ahead.
	missFar     = 35
	missPlanned = 25
)

// What a plan is worth.
const (
	// A find after patience ticks is worth a quarter of one now.
	patience = 400
	// A place that this turn does not light costs turnCost ticks, and pace ticks
	// for every 100 px to a view of it from within vantageRange. A pixel of that
	// view counts as sightCost percent of a pixel walked.
	turnCost     = 60
	pace         = 60
	vantageRange = 360
	sightCost    = 20
	// overlapWorth is the percentage that a second lantern on the same place adds.
	overlapWorth = 5
)

// How much thought a plan gets.
const (
	suspectCount = 80
	seekFan      = 14
	leadCount    = 4
	// glanceTicks is short enough that a sweeping beam skips no direction.
	glanceTicks = 6
	leastSpan   = 60
)
