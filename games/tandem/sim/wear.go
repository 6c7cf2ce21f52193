package sim

import "cogarena/game/intmath"

const (
	// HullMask picks the hull out of a set of discs.
	HullMask = 1<<HullDiscs - 1

	// Speeds, in millimetres a second, up to which a contact does no harm.
	softApproach, softSliding = 250, 50
	impactPerMetre            = 40
	maxImpact                 = 200
	notableImpact             = 8
	slidingPerPoint           = 800
	maxScrape                 = 4
	scrapeEventTicks          = 6

	warnEveryTicks, warnPercent = 12, 80
	strainPerSlip               = 100_000
	slipRecovery                = 4
	// DropSlip is the slip at which a carrier lets go.
	DropSlip = 240

	dropDamage, dropSpeedPerPoint, maxDropExtra = 60, 60, 40
)

// Damage is what the blow costs: a scrape if the disc was already touching, else an impact.
func (b *Blow) Damage(wasTouching bool) int64 {
	switch {
	case !wasTouching && b.Approach > softApproach:
		return min((b.Approach-softApproach)*impactPerMetre/1000, maxImpact)
	case wasTouching && b.Sliding > softSliding:
		return intmath.Clamp(b.Sliding/slidingPerPoint, 1, maxScrape)
	}
	return 0
}

// blamed is the seat that answers for a disc of the hull.
func blamed(disc int) int {
	if discOffsets[disc] < 0 {
		return Aft
	}
	return Fore
}

func (w *World) takeDamage() {
	for disc := 0; w.Contacts.Touched&HullMask>>disc != 0; disc++ {
		if w.Contacts.Touched>>disc&1 != 0 {
			w.hurt(disc)
		}
	}
}

func (w *World) hurt(disc int) {
	blow, scraping := &w.Contacts.Blows[disc], w.Touched>>disc&1 != 0
	points := blow.Damage(scraping)
	if points == 0 {
		return
	}
	event := Event{Kind: Impact, Disc: disc, Seat: blamed(disc), Amount: points, Pos: blow.At, Speed: blow.Approach}
	switch {
	case scraping:
		w.ScrapeTicks++
		if w.normalSteps >= w.quietUntil[disc] {
			w.quietUntil[disc] = w.normalSteps + scrapeEventTicks
			event.Kind, event.Speed = Scrape, blow.Sliding
			w.emit(event)
		}
	case points >= notableImpact:
		w.Impacts++
		w.emit(event)
	}
	w.Hurt |= 1 << disc
	w.Carriers[event.Seat].Blame += points
	w.Damage = min(w.Damage+points, w.Rules.DamageCap)
}

// setCalm must follow any rise in the carrier's slip, and any fall in its grip limit.
func (c *Carrier) setCalm() {
	c.calm = 0
	if limit := min(c.PeakStrain+1, c.GripLimit*3/4); c.Slip == 0 {
		c.calm = limit * limit
	}
}

// strained is false if testGrips would change nothing for the seat.
func (w *World) strained(seat int) bool {
	return w.Strain[seat].Dot(w.Strain[seat]) >= w.Carriers[seat].calm
}

func (w *World) testGrips() {
	for seat := range w.Carriers {
		carrier := &w.Carriers[seat]
		strain := w.Strain[seat].Len()
		carrier.PeakStrain = max(carrier.PeakStrain, strain)
		if 100*strain >= warnPercent*carrier.GripLimit && w.Tick%warnEveryTicks == 0 {
			w.emit(Event{Kind: StrainWarning, Disc: None, Seat: seat, Amount: strain})
		}
		carrier.Slip = max(0, carrier.Slip+max(0, (strain-carrier.GripLimit)/strainPerSlip)-slipRecovery)
		carrier.setCalm()
		if carrier.Slip >= DropSlip {
			w.drop(seat, strain)
			return
		}
	}
}

func (w *World) drop(seat int, strain int64) {
	speed := w.Vel.Len()
	w.emit(Event{Kind: Drop, Disc: None, Seat: seat, Amount: strain, Pos: w.Pos, Speed: speed})
	extra := min(MillimetresPerSecond(speed)/dropSpeedPerPoint, maxDropExtra)
	w.Damage = min(w.Damage+dropDamage+extra, w.Rules.DamageCap)
	w.Vel, w.Spin, w.Strain = Vec{}, 0, [Seats]Vec{}
	w.Carriers[Fore].Slip, w.Carriers[Aft].Slip = 0, 0
	w.Carriers[seat].Drops++
	w.RegripTick = w.Tick + max(1, w.Rules.RegripTicks)
	w.enter(Regripping)
}
