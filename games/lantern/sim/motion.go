package sim

import "cogarena/game/intmath"

// Speeds and accelerations, in fine units on each axis.
const (
	hiderSpeed   = 704
	seekerSpeed  = 768
	walkAccel    = 76
	crawlAccel   = 38
	crawlPercent = 40
	fullThrust   = 100
	// coasting is the share of its speed, out of Fine, that a cog keeps without thrust.
	coasting = 144
	// Below restSpeed a cog counts as standing still.
	restSpeed = 8
	// bouncePercent of their difference in speed passes between two cogs that collide.
	bouncePercent = 40
	// maxSidestep is how many pixels a cog slips sideways to get past a corner.
	maxSidestep = 3
)

func (c *Cog) topSpeed() int {
	if c.Hider {
		return hiderSpeed
	}
	return seekerSpeed
}

// drive carries out a live cog's control, as far as walls allow, and notes what the later stages must look at.
func (w *World) drive(c *Cog, control *Control, seat uint8) {
	if int(control.Buttons&(LockButton|PryButton))|c.Work != 0 {
		w.due.working |= 1 << (seat % 8)
	}
	c.Aim += uint8(control.Turn)
	c.Crawl = control.Buttons&CrawlButton != 0
	if int(control.ThrustX|control.ThrustY)|c.Vel.X|c.Vel.Y == 0 {
		c.moved = Point{}
	} else {
		gait := c.gait()
		c.Vel.X = gait.accelerate(c.Vel.X, control.ThrustX)
		c.Vel.Y = gait.accelerate(c.Vel.Y, control.ThrustY)
		if c.audible(w.Tick) {
			w.due.running |= 1 << (seat % 8)
		}
		if !strideFloor.open(c.Pos) {
			w.skirt(c, seat)
			return
		}
		c.moved = c.Vel
		c.Place(c.Exact.Add(c.Vel))
	}
	w.noteContacts(c, seat)
}

// skirt is the rest of drive for a cog that may meet a wall.
func (w *World) skirt(c *Cog, seat uint8) {
	var x, y int
	x, y, c.Vel.X = travel(c.Exact.X, c.Exact.Y, c.Vel.X, 1, floorRow, &slipFloorX)
	y, x, c.Vel.Y = travel(y, x, c.Vel.Y, floorRow, 1, &slipFloorY)
	c.moved = Point{x, y}.Sub(c.Exact)
	c.Place(Point{x, y})
	w.noteContacts(c, seat)
}

// gait is how a cog moves: its top speed, and the speed that each thrust adds, by the thrust's byte.
type gait struct {
	limit int
	gains [256]int8
}

var (
	hiderWalk, hiderCrawl   = newGait(hiderSpeed, walkAccel), newGait(hiderSpeed*crawlPercent/100, crawlAccel)
	seekerWalk, seekerCrawl = newGait(seekerSpeed, walkAccel), newGait(seekerSpeed*crawlPercent/100, crawlAccel)
)

func newGait(limit, accel int) gait {
	g := gait{limit: limit}
	for thrust := range g.gains {
		g.gains[thrust] = int8(int(int8(thrust)) * accel / fullThrust)
	}
	return g
}

func (c *Cog) gait() *gait {
	switch {
	case c.Hider && c.Crawl:
		return &hiderCrawl
	case c.Hider:
		return &hiderWalk
	case c.Crawl:
		return &seekerCrawl
	}
	return &seekerWalk
}

func (g *gait) accelerate(speed int, thrust int8) int {
	if thrust != 0 {
		speed += int(g.gains[uint8(thrust)])
	} else {
		speed = speed * coasting / Fine
		if -restSpeed < speed && speed < restSpeed {
			return 0
		}
	}
	// A cog at top speed stays there, so branches do better here than min and max.
	if speed > g.limit {
		return g.limit
	}
	if speed < -g.limit {
		return -g.limit
	}
	return speed
}

// travel moves along one axis a pixel at a time, slipping round corners and stopping at walls.
// Onward and aside are the distances between neighbouring pixels of the floor, on this axis and the other.
func travel(along, across, speed, onward, aside int, slip *floor) (newAlong, newAcross, newSpeed int) {
	for left := speed; left != 0; {
		piece := min(max(left, -Fine), Fine)
		left -= piece
		if landing := (along+piece)>>fineBits*onward + across>>fineBits*aside; !cogFloor.has(landing) {
			if !slip.has(landing) {
				return along, across, 0
			}
			across = (across/Fine + sidestep(landing, aside)) * Fine
		}
		along += piece
	}
	return along, across, speed
}

// sidestep is the least shift that frees a blocked pixel of a slip floor.
func sidestep(blocked, aside int) int {
	for shift := 1; ; shift++ {
		if cogFloor.has(blocked + shift*aside) {
			return shift
		}
		if cogFloor.has(blocked - shift*aside) {
			return -shift
		}
	}
}

// packedPos has y above x in one word, so that both axes can be compared at once.
type packedPos uint32

func (c *Cog) packed() packedPos { return packedPos(c.Pos.Y<<16 + c.Pos.X) }

// near is false only if two cogs do not overlap.
func (a packedPos) near(b packedPos) bool {
	const half, outside = 16<<16 | 16, ^packedPos(31<<16 | 31)
	return (a+half-b)&outside == 0
}

// firstCrowded is a seat before which no cog overlaps another. It is the last seat if none does.
func (w *World) firstCrowded() int {
	cogs := &w.Cogs
	a, b, c := cogs[0].packed(), cogs[1].packed(), cogs[2].packed()
	d, e, f := cogs[3].packed(), cogs[4].packed(), cogs[5].packed()
	switch {
	case a.near(b) || a.near(c) || a.near(d) || a.near(e) || a.near(f):
		return 0
	case b.near(c) || b.near(d) || b.near(e) || b.near(f):
		return 1
	case c.near(d) || c.near(e) || c.near(f):
		return 2
	case d.near(e) || d.near(f):
		return 3
	case e.near(f):
		return 4
	}
	return Seats - 1
}

// collide pushes overlapping cogs apart, idle ones too. It looks at the pairs whose lower seat is at least first.
func (w *World) collide(first int) (jostled seatSet) {
	for i := first; i < Seats-1; i++ {
		for j := w.nextOverlap(i, i+1); j < Seats; j = w.nextOverlap(i, j+1) {
			separate(&w.Cogs[i], &w.Cogs[j])
			jostled |= 1<<i | 1<<j
		}
	}
	return jostled
}

// nextOverlap is the first seat, from other on, whose cog overlaps a seat's. It is Seats if there is none.
func (w *World) nextOverlap(seat, other int) int {
	around := Rect{w.Cogs[seat].Pos.X, w.Cogs[seat].Pos.Y, 1, 1}.grown(2*smallBody, 2*smallBody)
	for uint(other) < Seats && !around.Contains(w.Cogs[other].Pos) {
		other++
	}
	return other
}

func separate(a, b *Cog) {
	const span = (2*smallBody + 1) * Fine
	axis := a.Exact.Sub(b.Exact).majorAxis()
	gap := a.Exact.Sub(b.Exact).dot(axis)
	shove := (span - intmath.Abs(gap) + 1) / 2
	if gap < 0 {
		shove = -shove
	}
	bounce := a.Vel.Sub(b.Vel).dot(axis) * bouncePercent / 100
	a.jostle(axis.Times(shove), axis.Times(-bounce))
	b.jostle(axis.Times(-shove), axis.Times(bounce))
}

func (c *Cog) jostle(shove, kick Point) {
	if to := c.Exact.Add(shove); Free(pixel(to)) {
		c.Place(to)
		c.Vel = c.Vel.Add(kick)
	}
}
