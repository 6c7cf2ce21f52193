package bots

import "cogarena/games/cooking/sim"

// route is a field together with the gait that it was measured in.
type route struct {
	ticks *field
	gait  gait
}

// atlas holds the fields of one gait, each made when it is first wanted.
type atlas struct {
	// position gives a target's place in fields, counting from 1, or 0 if it has none yet.
	position [sim.Cells]uint8
	fields   []field
}

// usualTargets is more than a cook tends to look up between two changes of its obstacles.
const usualTargets = 16

func (a *atlas) forget() {
	clear(a.position[:])
	a.fields = a.fields[:0]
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
		r.oneWay.forget()
		r.twoWay.forget()
	}
}

func (r *routes) lookUp(a *atlas, g gait, target sim.Cell) route {
	if a.position[target] == 0 {
		r.measure(a, g, target)
	}
	return route{&a.fields[a.position[target]-1], g}
}

func (r *routes) measure(a *atlas, g gait, target sim.Cell) {
	if a.fields == nil {
		a.fields = make([]field, 0, usualTargets)
	}
	a.fields = append(a.fields, field{})
	a.position[target] = uint8(len(a.fields))
	r.floor.flood(&a.fields[len(a.fields)-1], target, g, r.around)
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
