package view

import (
	"encoding/json"

	"cogarena/games/lantern/sim"
)

// The greatest distances at which a beam's seeker counts as near, and as mid.
const (
	nearBeam = 220
	midBeam  = 450
)

// Nook is a nook's JSON form.
type Nook struct {
	Anchor  [2]int    `json:"anchor"`
	Opening [2][2]int `json:"opening"`
}

// Nooks lists the map's nooks.
func Nooks() (nooks []Nook) {
	for _, nook := range sim.Nooks {
		nooks = append(nooks, Nook{nook.Anchor.Pair(), [2][2]int{nook.Opening[0].Pair(), nook.Opening[1].Pair()}})
	}
	return nooks
}

// Map is the floor plan that every view carries.
var Map = func() json.RawMessage {
	flat := func(r sim.Rect) [4]int { return [4]int{r.X, r.Y, r.W, r.H} }
	plan := struct {
		W     int      `json:"w"`
		H     int      `json:"h"`
		Walls [][4]int `json:"walls"`
		Nooks []Nook   `json:"nooks"`
		Pen   [4]int   `json:"pen"`
	}{W: sim.Width, H: sim.Height, Nooks: Nooks(), Pen: flat(sim.Pen)}
	for _, wall := range sim.Obstacles {
		plan.Walls = append(plan.Walls, flat(wall))
	}
	text, _ := json.Marshal(plan) // plain numbers cannot fail
	return text
}()

// Builder builds views without allocating. Each is valid until the next call.
type Builder struct {
	hider  Hider
	seeker Seeker

	order     sim.OrderText
	crates    [sim.MaxCrates]Crate
	litCrates [sim.MaxCrates]Crate
	sounds    [2 * sim.Seats]Sound
	hiders    [sim.TeamSize]HiderMate
	seekers   [sim.TeamSize]SeekerMate
	seen      [sim.TeamSize]SeenSeeker
	beams     [sim.TeamSize]Beam
	lit       [sim.TeamSize]LitHider
	finds     [sim.TeamSize]Find
}

// Build returns a seat's view: a *Hider or a *Seeker.
func (b *Builder) Build(w *sim.World, seat int) any {
	if w.Cogs[seat].Hider {
		return b.Hider(w, seat)
	}
	return b.Seeker(w, seat)
}

// Hider returns the view of a seat that is hiding.
func (b *Builder) Hider(w *sim.World, seat int) *Hider {
	cog, v := &w.Cogs[seat], &b.hider
	*v = Hider{
		Moment: moment(w),
		You: HiderSelf{
			sim.Aliases[seat], cog.Pos.Pair(), int(cog.Aim), cog.Crawl, cog.Found,
			seconds(w.Totals[seat].Hidden), w.MaxLocks - cog.Locks,
		},
		Map: Map, Crates: AppendCrates(b.crates[:0], w), Team: b.hiders[:], Seekers: b.seen[:0], Beams: b.beams[:0],
		Sounds: b.heard(w, cog), FoundCount: sim.TeamSize - w.HidersLeft(), LastOrder: b.lastOrder(w, seat),
	}
	if !w.Hunting {
		v.Clock.HuntLeft = seconds(w.HuntTicks)
	}
	for rank, mate := range w.Hiders() {
		v.Team[rank] = HiderMate{
			sim.Aliases[mate], w.Cogs[mate].Pos.Pair(), w.Cogs[mate].Found, seconds(w.Totals[mate].Hidden),
		}
	}
	for _, other := range w.Seekers() {
		seeker := &w.Cogs[other]
		distance := cog.Pos.Dist(seeker.Pos)
		if distance <= sim.HiderSight && w.Sees(cog.Pos, seeker.Pos) {
			v.Seekers = append(v.Seekers, SeenSeeker{sim.Aliases[other], seeker.Pos.Pair(), int(seeker.Aim), distance})
		}
		if w.BeamNear(seeker, cog.Pos) {
			v.Beams = append(v.Beams, Beam{int(sim.Bearing(seeker.Pos.Sub(cog.Pos))), beamBand(distance)})
		}
	}
	return v
}

func beamBand(distance int) string {
	switch {
	case distance <= nearBeam:
		return "near"
	case distance <= midBeam:
		return "mid"
	}
	return "far"
}

// Seeker returns the view of a seat that is seeking.
func (b *Builder) Seeker(w *sim.World, seat int) *Seeker {
	b.shareSeeking(w)
	return b.personalise(w, seat)
}

// personalise fills in the part of the seekers' view that is one seat's own.
func (b *Builder) personalise(w *sim.World, seat int) *Seeker {
	cog, v := &w.Cogs[seat], &b.seeker
	v.You = SeekerSelf{b.seekers[seat/2], cog.WorkCrate.Name()}
	v.Sounds, v.LastOrder = b.heard(w, cog), b.lastOrder(w, seat)
	return v
}

// shareSeeking fills in what all three seekers know.
func (b *Builder) shareSeeking(w *sim.World) {
	v := &b.seeker
	for rank, mate := range w.Seekers() {
		b.seekers[rank] = SeekerMate{
			sim.Aliases[mate], w.Cogs[mate].Pos.Pair(), int(w.Cogs[mate].Aim), sim.BandNames[w.Heartbeat(mate)],
		}
	}
	*v = Seeker{
		Moment: moment(w), Map: Map, Lit: Lit{b.litCrates[:0], b.lit[:0]}, Team: b.seekers[:], Found: b.finds[:0],
		FoundCount: sim.TeamSize - w.HidersLeft(), HidersLeft: w.HidersLeft(),
	}
	for id := range sim.CrateID(w.CrateCount) {
		if w.CrateLit(id) {
			v.Lit.Crates = append(v.Lit.Crates, crate(w, id))
		}
	}
	for _, other := range w.Hiders() {
		if hider := &w.Cogs[other]; hider.Found {
			how := hider.Capture
			at := seconds(how.Tick - w.HuntStart())
			v.Found = append(v.Found, Find{sim.Aliases[other], at, sim.Aliases[how.By], how.Mode()})
		} else if lighter := w.Lighter(hider.Pos); lighter != sim.Nobody {
			lit := LitHider{sim.Aliases[other], hider.Pos.Pair(), sim.Aliases[lighter], hider.Streak}
			v.Lit.Hiders = append(v.Lit.Hiders, lit)
		}
	}
}

// AppendCrates lists every crate.
func AppendCrates(list []Crate, w *sim.World) []Crate {
	for id := range sim.CrateID(w.CrateCount) {
		list = append(list, crate(w, id))
	}
	return list
}

func crate(w *sim.World, id sim.CrateID) Crate {
	c := &w.Crates()[id]
	return Crate{sim.CrateNames[id], c.Pos.Pair(), sim.CrateStateNames[c.State]}
}

// heard lists the sounds that carry to a cog. A hider hears only crates breaking.
func (b *Builder) heard(w *sim.World, cog *sim.Cog) []Sound {
	heard := b.sounds[:0]
	for _, sound := range w.Sounds() {
		if (!cog.Hider || sound.Kind == sim.BreakSound) && sound.Audible(cog.Pos) {
			heard = append(heard, SoundAt(sound, w.Tick))
		}
	}
	return heard
}

// SoundAt is a sound's form in a view, with its age at a tick.
func SoundAt(sound sim.Sound, tick int) Sound {
	return Sound{sound.Kind.String(), sound.Pos.Pair(), tick - sound.Birth}
}

func (b *Builder) lastOrder(w *sim.World, seat int) *sim.OrderText {
	if !w.Pilots[seat].Ordered {
		return nil
	}
	b.order = w.Pilots[seat].Order.Text()
	return &b.order
}

func moment(w *sim.World) Moment {
	return Moment{w.Turn(), w.Turns(), w.Half + 1, sim.ActName(w.Hunting), Clock{ActLeft: seconds(w.ActLeft())}}
}

func seconds(ticks int) float64 { return float64(ticks) / sim.TicksPerSecond }
