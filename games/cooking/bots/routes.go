package bots

import "cogarena/games/cooking/sim"

// route is a distance field together with the costs that it was measured in.
type route struct {
	ticks *distanceField
	costs moveCosts
}

// fieldCache holds the distance fields for one set of move costs, each made when it is first wanted.
type fieldCache struct {
	// unobstructed has the floorplan's fields, which serve while nobody is in the way.
	unobstructed *[sim.Cells]distanceField
	// position gives a target's place in fields, counting from 1, or 0 if it has none yet.
	position [sim.Cells]uint8
	fields   []distanceField
}

// usualTargets is more than a cook tends to look up between two changes of its obstacles.
const usualTargets = 16

func (a *fieldCache) forget() {
	clear(a.position[:])
	a.fields = a.fields[:0]
}

// routes holds one cook's ways on foot, around the team-mates that it does not expect to move.
type routes struct {
	floor          *floorplan
	around         obstacles
	oneWay, twoWay fieldCache
}

func newRoutes(floor *floorplan) routes {
	r := routes{floor: floor}
	r.oneWay.unobstructed, r.twoWay.unobstructed = &floor.oneWayFields, &floor.twoWayFields
	return r
}

func (r *routes) avoid(around obstacles) {
	if around != r.around {
		r.around = around
		r.oneWay.forget()
		r.twoWay.forget()
	}
}

func (r *routes) lookUp(a *fieldCache, costs moveCosts, target sim.Cell) route {
	if r.around == (obstacles{}) {
		return route{&a.unobstructed[target], costs}
	}
	if a.position[target] == 0 {
		r.measure(a, costs, target)
	}
	return route{&a.fields[a.position[target]-1], costs}
}

func (r *routes) measure(a *fieldCache, costs moveCosts, target sim.Cell) {
	if a.fields == nil {
		a.fields = make([]distanceField, 0, usualTargets)
	}
	a.fields = append(a.fields, distanceField{})
	a.position[target] = uint8(len(a.fields))
	r.floor.flood(&a.fields[len(a.fields)-1], target, costs, r.around)
}

// withTraffic is the route to a target that keeps to the lanes' direction.
func (r *routes) withTraffic(target sim.Cell) route { return r.lookUp(&r.oneWay, oneWay, target) }

// between picks the way from a cell to a target. In lanes it takes a short cut against the traffic only if that fits
// within the headway, or there is no other way.
func (r *routes) between(from, target sim.Cell, headway int) route {
	direct := r.lookUp(&r.twoWay, twoWay, target)
	if !r.floor.allLanes || int(direct.ticks[from]) <= headway {
		return direct
	}
	if round := r.withTraffic(target); round.ticks[from] != unreachable {
		return round
	}
	return direct
}

func (r *routes) ticks(from, target sim.Cell, headway int) int {
	return int(r.between(from, target, headway).ticks[from])
}
