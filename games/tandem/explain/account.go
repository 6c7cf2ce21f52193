// Package explain puts a Tandem carry into words, for reviews. Its texts give places as a view does, and its points
// and boxes as the viewer's board does.
package explain

import (
	"fmt"
	"math"
	"strings"

	"cogarena/game"
	"cogarena/game/intmath"
	"cogarena/games/tandem/replay"
	"cogarena/games/tandem/sim"
	"cogarena/games/tandem/view"
)

const (
	// doorwayReach is how far from a doorway the couch's centre can be while a carrier is in it.
	doorwayReach = sim.HandleOffset + sim.CogRadius
	// A couch more than turningAngle askew has yet to be turned, and one that turns by as much is being turned.
	turningAngle = 30 * sim.Headings / 360
	// Below these, a move or a turn is not worth telling.
	leastMove, leastTurn = 300_000, 15 * sim.Headings / 360
)

// turn is one leg of a carry, on its course.
type turn struct {
	*replay.Leg
	course *sim.Course
	rules  *sim.Rules
}

// Accounts tells each seat's part in the legs from a turn on. The world is any of that match.
func Accounts(w *sim.World, legs []replay.Leg, first int) (accounts []game.Account) {
	for i := range legs {
		if legs[i].Turn < first {
			continue
		}
		t := turn{&legs[i], w.Course, &w.Rules}
		for seat := range sim.Seats {
			accounts = append(accounts, game.Account{
				Turn: t.Turn, Seat: seat, Tick: t.Tick, Phase: t.phase(), Order: describe(t.Orders[seat]),
				Outcome: t.outcome(seat), Kind: t.mistake(seat), Place: t.place(), Path: t.path(seat),
				Target: t.target(seat),
			})
		}
	}
	return accounts
}

// describe writes an order in a reply's terms, without the numbers that are zero.
func describe(order sim.Order) string {
	shares := view.SharesOf(order)
	// Adding zero turns a negative zero into a plain one.
	text := fmt.Sprintf("drive [%.2f, %.2f], effort %.2f", shares.Drive[0]+0, shares.Drive[1]+0, shares.Effort)
	if shares.Twist != 0 {
		text += fmt.Sprintf(", twist %+.2f", shares.Twist)
	}
	if shares.Yield != 0 {
		text += fmt.Sprintf(", yield %.2f", shares.Yield)
	}
	if shares.Brace != 0 {
		text += fmt.Sprintf(", brace %.2f", shares.Brace)
	}
	return text
}

// doorwayAt finds the doorway that the couch is in, or is nil.
func (t turn) doorwayAt(pose replay.Pose) *sim.Doorway {
	for i := range t.course.Doorways {
		if door := &t.course.Doorways[i]; !door.Centre.Sub(pose.Pos).Longer(doorwayReach) {
			return door
		}
	}
	return nil
}

// nextDoorway is the last one, once all are cleared.
func (t turn) nextDoorway(pose replay.Pose) *sim.Doorway {
	return &t.course.Doorways[min(pose.DoorsCleared, len(t.course.Doorways)-1)]
}

// phase is the task that the turn began with.
func (t turn) phase() string {
	from := t.From()
	switch next := t.nextDoorway(from); {
	case !next.Centre.Sub(from.Pos).Longer(sim.HandleOffset):
		return "doorway"
	case intmath.Abs(next.Askew(from.Heading)) > turningAngle:
		return "turning"
	}
	return "approach"
}

func (t turn) place() *game.Place {
	at, name, door := t.To().Pos, "mid-room", t.doorwayAt(t.To())
	if t.Worst.Damage > 0 || t.heldUp() {
		contact := &t.Last
		if t.Worst.Damage > 0 {
			contact = &t.Worst
		}
		obstacle := contact.Obstacle(t.course)
		at, name, door = obstacle.At, obstacle.String(), nil
		if obstacle.Door != sim.None {
			door = &t.course.Doorways[obstacle.Door]
		}
	}
	switch {
	case door != nil && door.Width < sim.NarrowDoor:
		name = "a narrow doorway"
	case door != nil:
		name = "a wide doorway"
	}
	return &game.Place{Point: point(at), Name: name}
}

func (t turn) path(seat int) []game.Point {
	path := make([]game.Point, len(t.Poses))
	for i, pose := range t.Poses {
		path[i] = point(pose.Handle(seat))
	}
	return path
}

// target is where the drive would take the carrier in a turn, if its partner pushed alike and nothing was in the way.
func (t turn) target(seat int) *game.Point {
	order := t.Orders[seat]
	if order.Effort == 0 {
		return nil
	}
	force := t.rules.MaxForce * order.Effort / sim.Full
	speed := min(sim.Seats*force*sim.SpeedPerNewton/view.Newton, sim.MaxSpeed)
	return new(point(t.From().Handle(seat).Add(order.Drive.FlipY().Unit().Times(speed * int64(t.rules.TurnTicks)))))
}

// outcome tells what the couch hit, how it moved, what the carriers did to each other, and any ending.
func (t turn) outcome(seat int) string {
	var clauses []string
	told := []string{t.tellContact(seat), t.tellMotion(), t.tellPartner(seat), t.tellGrips(), t.tellEnd()}
	for _, clause := range told {
		if clause != "" {
			clauses = append(clauses, clause)
		}
	}
	return strings.Join(clauses, "; ")
}

func (t turn) tellContact(seat int) string {
	switch {
	case t.Worst.Damage == 0 && !t.heldUp():
		return ""
	case t.Worst.Damage == 0 && t.Last.Disc == sim.HullDiscs+seat:
		return "was caught on " + t.Last.Obstacle(t.course).String()
	case t.Worst.Damage == 0:
		return fmt.Sprintf("had %s caught on %s", t.Last.Part(), t.Last.Obstacle(t.course))
	}
	obstacle := t.Worst.Obstacle(t.course)
	text := fmt.Sprintf("scraped %s on %s", t.Worst.Part(), obstacle)
	if t.Knocks > t.Scrapes {
		text = fmt.Sprintf("hit %s with %s at %.1f m/s", obstacle, t.Worst.Part(), float64(t.Worst.Approach)/1000)
	}
	if askew := t.askewAt(obstacle); askew >= crookedAngle {
		text += fmt.Sprintf(", %d° askew", degrees(askew))
	}
	if t.Dropper == sim.None {
		text += fmt.Sprintf(", for %d damage in the turn", t.Damage)
	}
	return text
}

func (t turn) tellMotion() string {
	var text string
	switch advance := t.advance(); {
	case advance >= leastMove:
		text = fmt.Sprintf("gained %.1f m", view.Metres(advance))
	case advance <= -leastMove:
		text = fmt.Sprintf("lost %.1f m", view.Metres(-advance))
	case t.moved() >= leastMove:
		text = fmt.Sprintf("moved %.1f m but gained no ground", view.Metres(t.moved()))
	default:
		text = "gained no ground"
	}
	if intmath.Abs(t.Turned) >= leastTurn {
		text += fmt.Sprintf(", turning %d° %s", degrees(t.Turned), leftOrRight(t.Turned > 0))
	}
	to := t.To()
	if to.DoorsCleared > t.From().DoorsCleared {
		return text + fmt.Sprintf(", and cleared doorway %d", to.DoorsCleared)
	}
	next := t.nextDoorway(to)
	if askew := intmath.Abs(next.Askew(to.Heading)); askew >= leastTurn && next == t.doorwayAt(to) {
		text += fmt.Sprintf(", and ended %d° askew at the doorway", degrees(askew))
	}
	return text
}

func (t turn) tellPartner(seat int) string {
	switch partner := view.Aliases[1-seat]; {
	case t.pulledApart():
		return partner + " pushed the other way"
	case t.twistedApart():
		return partner + " twisted the other way"
	}
	return ""
}

func (t turn) tellGrips() string {
	seat := sim.Fore
	if t.Slip[sim.Aft] > t.Slip[seat] {
		seat = sim.Aft
	}
	switch percent := 100 * t.Slip[seat] / sim.DropSlip; {
	case t.Dropper != sim.None:
		return fmt.Sprintf("%s dropped the couch, for %d damage in the turn", view.Aliases[t.Dropper], t.Damage)
	case t.RestTicks > 0:
		return fmt.Sprintf("the couch lay on the floor for %.1f s", seconds(int64(t.RestTicks)))
	case percent >= notableSlip:
		return fmt.Sprintf("%s's grip slipped to %d%%", view.Aliases[seat], percent)
	}
	return ""
}

func (t turn) tellEnd() string {
	if !t.Ended {
		return ""
	}
	switch t.EndRule {
	case sim.EndDelivered:
		return "delivered the couch"
	case sim.EndWrecked:
		return "wrecked the couch"
	case sim.EndOutOfTime:
		return "ran out of time"
	default:
		return "play was stopped"
	}
}

func leftOrRight(left bool) string {
	if left {
		return "left"
	}
	return "right"
}

// degrees is the size of an angle.
func degrees(headings int64) int {
	return int(math.Round(math.Abs(float64(headings)) * 360 / sim.Headings))
}

func seconds(ticks int64) float64 { return float64(ticks) / sim.TicksPerSecond }

func point(p sim.Vec) game.Point {
	return game.Point{X: float64(view.Metres(p.X)), Y: float64(view.Metres(p.Y))}
}
