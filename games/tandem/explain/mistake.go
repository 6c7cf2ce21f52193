package explain

import (
	"cogarena/game/intmath"
	"cogarena/games/tandem/replay"
	"cogarena/games/tandem/sim"
)

const (
	// notableDamage is the least that counts as a mistake, and notableSlip the least that is told, in per cent.
	notableDamage, notableSlip = 8, 25
	// crookedAngle is how far askew a couch must be for its angle to be why it hit a doorframe.
	crookedAngle = 10 * sim.Headings / 360
	// slowPace is about what it takes to make par, in micrometres a tick.
	slowPace = 58_000
	// An effort or a twist under firm is too slight to work against the partner.
	firm = sim.Full / 5
)

// mistake names the kind of fault that a seat's turn shows, or is empty. Damage comes first, and then lost time.
func (t turn) mistake(seat int) string {
	switch {
	case t.Dropper != sim.None:
		return "dropped the couch"
	case t.Damage >= notableDamage:
		return t.collision()
	case t.RestTicks > 0 || t.Ended || !t.slow():
		return ""
	case t.pulledApart():
		return "pulled against the partner"
	case t.heldUp() && t.moved() < leastMove && intmath.Abs(t.Turned) < leastTurn:
		return "stuck"
	case t.heldUp() && t.Last.Obstacle(t.course).Door != sim.None:
		return "snagged on a doorframe"
	case t.heldUp():
		return "snagged on " + t.Last.Obstacle(t.course).String()
	case t.twistedApart():
		return "twisted against the partner"
	case t.advance() <= -leastMove && intmath.Abs(t.Turned) >= turningAngle:
		return "lost ground while turning"
	case t.advance() <= -leastMove:
		return "went backwards"
	}
	return t.slowness(seat)
}

// slowness says why a turn gained little although nothing was in the way.
func (t turn) slowness(seat int) string {
	door := t.nextDoorway(t.From())
	switch order := t.Orders[seat]; {
	case order.Brace > sim.Full/2 && t.Slip[seat] == 0:
		return "braced without need"
	case order.Yield > sim.Full/2:
		return "yielded its push away"
	case intmath.Abs(t.Turned) >= turningAngle:
		return "slowed to turn"
	case aside(door, t.From().Pos)-aside(door, t.To().Pos) >= leastMove:
		return "slowed to line up"
	case t.moved() >= slowPace*int64(t.Ticks):
		return "went off course"
	case !t.Push[seat].Longer(t.rules.MaxForce * int64(t.Ticks) * 2 / 3):
		return "dawdled"
	}
	return ""
}

func (t turn) collision() string {
	switch obstacle := t.Worst.Obstacle(t.course); {
	case t.Scrapes >= t.Knocks:
		return "scraped the couch"
	case obstacle.Door == sim.None:
		return "hit " + obstacle.String()
	case obstacle.Door < t.From().DoorsCleared:
		return "hit the doorframe behind"
	case t.askewAt(obstacle) >= crookedAngle:
		return "hit a doorframe askew"
	}
	return "hit a doorframe off centre"
}

// askewAt is how far out of line the couch was at its worst contact, if that was with a doorframe ahead.
func (t turn) askewAt(obstacle replay.Obstacle) int64 {
	if obstacle.Door < t.From().DoorsCleared {
		return 0
	}
	return intmath.Abs(t.course.Doorways[obstacle.Door].Askew(t.Worst.Heading))
}

// advance is how much shorter the way to the goal became.
func (t turn) advance() int64 { return wayLeft(t.course, t.From().Pos) - wayLeft(t.course, t.To().Pos) }

func (t turn) moved() int64 { return t.To().Pos.Sub(t.From().Pos).Len() }

func (t turn) slow() bool { return t.advance() < slowPace*int64(t.Ticks) }

// heldUp reports whether a slow turn was spent against a wall, for a quarter of its time or more.
func (t turn) heldUp() bool { return t.slow() && 4*t.ContactTicks >= t.Ticks }

// pulledApart reports whether both carriers drove firmly, over 120° apart.
func (t turn) pulledApart() bool {
	fore, aft := t.Orders[sim.Fore], t.Orders[sim.Aft]
	return min(fore.Effort, aft.Effort) >= firm && fore.Drive.Unit().Along(aft.Drive.Unit()) < -sim.One/2
}

func (t turn) twistedApart() bool {
	fore, aft := t.Orders[sim.Fore].Twist, t.Orders[sim.Aft].Twist
	return min(fore, aft) <= -firm && max(fore, aft) >= firm
}
