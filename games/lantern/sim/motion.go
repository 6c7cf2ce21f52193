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

func (c *Cog) move(control *Control) {
	limit, accel := c.topSpeed(), &walkGains
	if c.Crawl {
		limit, accel = int(uint32(limit)*crawlPercent/100), &crawlGains
	}
	vx, vy := accelerate(c.Vel.X, control.ThrustX, accel, limit), accelerate(c.Vel.Y, control.ThrustY, accel, limit)
	x, y := c.Exact.X, c.Exact.Y
	if strideFloor.open(c.Pos) {
		x, y = x+vx, y+vy
	} else {
		x, y, vx = travel(x, y, vx, 1, floorRow, &slipFloorX)
		y, x, vy = travel(y, x, vy, floorRow, 1, &slipFloorY)
	}
	c.Vel, c.moved = Point{vx, vy}, Point{x, y}.Sub(c.Exact)
	c.Place(Point{x, y})
}

// gains holds the speed that each thrust adds, by the thrust's byte.
type gains [256]int8

var walkGains, crawlGains = gainsFor(walkAccel), gainsFor(crawlAccel)

func gainsFor(accel int) (table gains) {
	for thrust := range table {
		table[thrust] = int8(int(int8(thrust)) * accel / fullThrust)
	}
	return table
}

func accelerate(speed int, thrust int8, accel *gains, limit int) int {
	if thrust != 0 {
		speed += int(accel[uint8(thrust)])
	} else {
		speed = speed * coasting / Fine
		if intmath.Abs(speed) < restSpeed {
			return 0
		}
	}
	return min(max(speed, -limit), limit)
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

// crowded is false only if no two cogs overlap. It tests both axes at once, with y above x in one word.
func (w *World) crowded() bool {
	const half, outside = 16<<16 | 16, ^uint32(31<<16 | 31)
	packed := func(seat int) uint32 { return uint32(w.Cogs[seat].Pos.Y<<16 + w.Cogs[seat].Pos.X) }
	near := func(a, b uint32) bool { return (a+half-b)&outside == 0 }
	a, b, c, d, e, f := packed(0), packed(1), packed(2), packed(3), packed(4), packed(5)
	return near(a, b) || near(a, c) || near(a, d) || near(a, e) || near(a, f) ||
		near(b, c) || near(b, d) || near(b, e) || near(b, f) ||
		near(c, d) || near(c, e) || near(c, f) || near(d, e) || near(d, f) || near(e, f)
}

// collide pushes overlapping cogs apart, idle ones too.
func (w *World) collide() (jostled seatSet) {
	for i := range Seats - 1 {
		a := &w.Cogs[i]
		for j := i + 1; j < Seats; j++ {
			b := &w.Cogs[j]
			if uint(a.Pos.X-b.Pos.X+2*smallBody) <= 4*smallBody && uint(a.Pos.Y-b.Pos.Y+2*smallBody) <= 4*smallBody {
				separate(a, b)
				jostled |= 1<<i | 1<<j
			}
		}
	}
	return jostled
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
