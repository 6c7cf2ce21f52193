package board

import (
	"slices"

	"cogarena/games/tandem/sim"
	"cogarena/games/tandem/wire/sprite"
)

// Spectator is the viewer that holds no seat.
const Spectator = -1

// feels reports whether a viewer may be shown a seat's force and strain. To
// show them to the partner would give the carriers a channel.
func feels(viewer, seat int) bool { return viewer == Spectator || viewer == seat }

// pool is a run of object ids, of which a frame uses as many as it needs.
type pool struct {
	first uint16
	size  int
	z     int16
}

var (
	doorwayPool = pool{1420, 3, 90}
	couchPool   = pool{1000, 1, 100}
	cogPools    = [sim.Seats]pool{{1010, 1, 120}, {1011, 1, 121}}
	scuffPool   = pool{1200, 48, 200}
	forcePools  = [sim.Seats]pool{{1100, 9, 400}, {1109, 9, 401}}
	strainPools = [sim.Seats]pool{{1140, 7, 410}, {1147, 7, 411}}
	sparkPool   = pool{1300, 48, 500}
	dustPool    = pool{1400, 12, 520}
	ownCogPool  = pool{1020, 1, 300}
	ownSeatPool = pool{1022, 1, 999}
)

const (
	sparkTicks, dustTicks = 8, 36
	dustSpeed             = 40_000
	scuffLanes, laneWidth = 7, 60_000
	damagePerWear         = 250
	arrowLength           = 1_500_000
	// pointerRise lifts the middle of a player's marker above its carrier.
	pointerRise = 98 * pixelSize
)

// Scene is a world with the traces that recent steps have left on it.
type Scene struct {
	world         *sim.World
	scuffs        []scuff
	sparks, drops []sim.Event
}

type scuff struct{ disc, tick int }

// NewScene shows a world that has not yet stepped.
func NewScene(world *sim.World) *Scene { return &Scene{world: world} }

// Stepped must follow each step of the world, with that step's events.
func (s *Scene) Stepped(events []sim.Event) {
	for disc := range sim.HullDiscs {
		if s.world.Hurt>>disc&1 != 0 {
			s.scuffs = keep(s.scuffs, scuff{disc, s.world.Tick - 1}, scuffPool.size)
		}
	}
	for _, event := range events {
		switch event.Kind {
		case sim.Impact, sim.Scrape:
			s.sparks = keep(s.sparks, event, sparkPool.size)
		case sim.Drop:
			s.drops = keep(s.drops, event, dustPool.size/2)
		}
	}
}

// keep appends to a list that holds only the latest few.
func keep[T any](list []T, item T, most int) []T {
	return append(slices.Delete(list, 0, max(0, len(list)+1-most)), item)
}

// Shown remembers the objects that one socket has, so that those which have not moved need not be sent again.
type Shown map[uint16]sprite.Object

// Frame places everything that moves, for a seat or a Spectator. With a nil shown it stands alone.
func (s *Scene) Frame(viewer int, shown Shown) sprite.Batch {
	const usualBytes = 1024
	w := s.world
	f := frame{Batch: make(sprite.Batch, 0, usualBytes), shown: shown}
	pose := int((w.Heading*poses + sim.Headings/2) / sim.Headings % poses)

	var beacons []sim.Vec
	if w.DoorsCleared < len(w.Course.Doorways) {
		door := w.Course.Doorways[w.DoorsCleared]
		low, high := door.Posts()
		beacons = []sim.Vec{low, door.Centre, high}
	}
	f.show(doorwayPool, doorwayFigure, 0, beacons...)
	f.show(couchPool, couchFigure, pose, w.Pos)
	f.show(scuffPool, scuffFigure, int(min(w.Damage/damagePerWear, wearLevels-1)), s.scuffPlaces()...)
	f.show(sparkPool, sparkFigure, 0, s.sparkPlaces()...)
	f.show(dustPool, dustFigure, 0, s.dustPlaces()...)
	for seat := range sim.Seats {
		at, carrier := w.Handle(seat), &w.Carriers[seat]
		f.show(cogPools[seat], cogFigure, poses*seat+pose, at)
		if feels(viewer, seat) {
			f.show(forcePools[seat], forceFigure, seat,
				arrow(at, carrier.Force, w.Rules.MaxForce, forcePools[seat].size)...)
			f.show(strainPools[seat], strainFigure, 0,
				arrow(at, w.Strain[seat], carrier.GripLimit, strainPools[seat].size)...)
		}
	}
	if viewer != Spectator {
		f.show(ownCogPool, ownCogFigure, 0, w.Handle(viewer).Sub(sim.Vec{Y: pointerRise}))
		f.show(ownSeatPool, figure{ownSeatID, 1}, 0, sim.Vec{})
	}
	return f.Batch
}

func (s *Scene) left() sim.Vec { return sim.Dir(s.world.Heading + sim.Headings/4) }

func (s *Scene) scuffPlaces() []sim.Vec {
	places := make([]sim.Vec, len(s.scuffs))
	for i, scuff := range s.scuffs {
		places[i] = s.world.Disc(scuff.disc).Add(s.left().Times(int64(scuff.tick%scuffLanes-scuffLanes/2) * laneWidth))
	}
	return places
}

func (s *Scene) sparkPlaces() (places []sim.Vec) {
	for _, event := range s.sparks {
		if s.world.Tick-event.Tick < sparkTicks {
			places = append(places, event.Pos)
		}
	}
	return places
}

func (s *Scene) dustPlaces() (places []sim.Vec) {
	for _, event := range s.drops {
		if age := s.world.Tick - event.Tick; age < dustTicks {
			drift := sim.Vec{X: int64(age) * dustSpeed}
			places = append(places, event.Pos.Sub(drift), event.Pos.Add(drift))
		}
	}
	return places
}

// arrow is a row of dots whose length and number grow with a force, up to its full scale.
func arrow(from, force sim.Vec, fullScale int64, mostDots int) []sim.Vec {
	if force == (sim.Vec{}) {
		return nil
	}
	length := min(arrowLength*force.Len()/fullScale, arrowLength)
	dots := make([]sim.Vec, max(1, int64(mostDots)*length/arrowLength))
	for i := range dots {
		dots[i] = from.Add(force.Unit().Times(length * int64(i+1) / int64(len(dots))))
	}
	return dots
}

type frame struct {
	sprite.Batch
	shown Shown
}

// show centres one of the pool's objects on each place, and removes the rest.
func (f *frame) show(p pool, fig figure, variant int, places ...sim.Vec) {
	for i := range p.size {
		id := p.first + uint16(i)
		if i >= len(places) {
			f.Batch = f.Remove(id)
			delete(f.shown, id)
			continue
		}
		at := pixel(places[i])
		object := sprite.Object{
			ID: id, X: int16(at.X - fig.side/2), Y: int16(at.Y - fig.side/2), Z: p.z, Sprite: fig.id + uint16(variant),
		}
		if f.shown[id] != object {
			f.Batch = f.Place(object)
		}
		if f.shown != nil {
			f.shown[id] = object
		}
	}
}
