package standin

import (
	"math"
	"math/cmplx"
)

type tandemView struct {
	Couch struct {
		Pos   [2]float64 `json:"pos"`
		Angle float64    `json:"angle_deg"`
	} `json:"couch"`
	Route struct {
		Doorways []struct {
			Centre  [2]float64 `json:"centre"`
			Width   float64    `json:"width_m"`
			Through float64    `json:"through_deg"`
		} `json:"next_doorways"`
		Goal struct {
			Centre [2]float64 `json:"centre"`
		} `json:"goal"`
	} `json:"route"`
}

// Lengths are metres and angles degrees. A point is a complex number.
const (
	roomSize = 4.8
	// fullCarry and fullTurn are how far two like orders at full strength take the couch in a turn.
	fullCarry, fullTurn = 4.8, 106
	// lineUpGap is how far in front of a doorway the couch is lined up.
	lineUpGap = 2.1
)

func complexOf(point [2]float64) complex128 { return complex(point[0], point[1]) }

func heading(degrees float64) complex128 { return cmplx.Rect(1, degrees*math.Pi/180) }

func (p player) carry(v *tandemView) object {
	target, askew := p.waypoint(v)
	way := target - complexOf(v.Couch.Pos)
	drive := heading(cmplx.Phase(way)*180/math.Pi + p.random.NormFloat64()*(1+25*p.flaws[Shaky]))
	effort := cmplx.Abs(way) / fullCarry * (1 + p.flaws[Hasty]) * (1 - 0.8*p.flaws[Timid])
	twist := askew / fullTurn
	if p.slips(Muddled) {
		twist = -twist
	}
	return object{
		"drive": [2]float64{real(drive), imag(drive)}, "effort": min(effort*(1+0.03*p.random.NormFloat64()), 1),
		"yield": 0, "twist": twist, "brace": 0,
	}
}

// waypoint is where the couch should be after this turn, and by how much it should have turned.
func (p player) waypoint(v *tandemView) (target complex128, askew float64) {
	pos, goal := complexOf(v.Couch.Pos), complexOf(v.Route.Goal.Centre)
	if len(v.Route.Doorways) == 0 {
		return goal, 0
	}
	door := v.Route.Doorways[0]
	centre, through := complexOf(door.Centre), heading(door.Through)
	askew = math.Remainder(door.Through-v.Couch.Angle, 180)
	// offset has the couch's place along the way through the doorway, and across it.
	offset := (pos - centre) / through
	rooms := (centre - through*roomSize/2 - goal) / roomSize
	middle := goal + complex(math.Round(real(rooms)), math.Round(imag(rooms)))*roomSize
	switch slack := (door.Width - 0.9) / 2; {
	case p.slips(Cutting), real(offset) > -1 && math.Abs(askew) < 30:
	case math.Abs(askew) > 30 && cmplx.Abs(middle-pos) > 1.2:
		return middle, 0
	case math.Abs(askew) > 30:
		return (middle + centre - through*lineUpGap) / 2, askew
	case math.Abs(imag(offset))+math.Abs(askew)/50 > slack+0.05:
		return centre - through*lineUpGap, askew
	}
	return centre + through*complex(min(real(offset)+fullCarry*0.8, lineUpGap), 0), askew
}
