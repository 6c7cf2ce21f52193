package bots

import "cogarena/games/cooking/sim"

// route is a field together with the gait that it was measured in.
type route struct {
	ticks *field
	gait  gait
}

// atlas holds the fields of one gait, each made when it is first wanted.
type atlas struct {
	known  [sim.Cells]bool
	fields [sim.Cells]field
}

// routes holds one cook's ways on foot, around the team-mates that it does not expect to move.
type routes struct {
	floor          *floorplan
	around         obstacles
	oneWay, twoWay atlas
}

func (r *routes) avoid(around obstacles) {
	if around != r.around {
		r.around = around
		clear(r.oneWay.known[:])
		clear(r.twoWay.known[:])
	}
}

func (r *routes) lookUp(a *atlas, g gait, target sim.Cell) route {
	if !a.known[target] {
		a.known[target] = true
		r.floor.flood(&a.fields[target], target, g, r.around)
	}
	return route{&a.fields[target], g}
}

// withTraffic is the route to a target that keeps to the lanes' direction.
func (r *routes) withTraffic(target sim.Cell) route { return r.lookUp(&r.oneWay, oneWay, target) }

// between picks the way from a cell to a target. In lanes it takes a short cut
// against the traffic only if that needs no more ticks than room, or there is no other way.
func (r *routes) between(from, target sim.Cell, room int) route {
	direct := r.lookUp(&r.twoWay, twoWay, target)
	if !r.floor.allLanes || int(direct.ticks[from]) <= room {
		return direct
	}
	if round := r.withTraffic(target); round.ticks[from] != unreachable {
		return round
	}
	return direct
}

func (r *routes) ticks(from, target sim.Cell, room int) int {
	return int(r.between(from, target, room).ticks[from])
}
