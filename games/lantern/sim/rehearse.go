package sim

import "math/bits"

// Rehearse carries out one seat's standing order for some ticks, as Steer and Step would if its cog were alone on the
// floor and made no footsteps. It reports whether the cog's centre was ever inside a crate. Bots plan with it.
func (w *World) Rehearse(seat, ticks int) (sank bool) {
	cog, pilot := &w.Cogs[seat], &w.Pilots[seat]
	for range ticks {
		var control Control
		w.due = pendingWork{}
		w.steer(seat, cog, pilot, &control)
		w.drive(cog, &control, uint8(seat))
		if w.due.contacts != 0 {
			w.meetCrates()
			sank = sank || w.InCrate(cog.Pos)
		}
		if w.due.working != 0 {
			w.work(seat, control.Buttons)
		}
		w.expireSounds()
		w.Tick++
	}
	return sank
}

// InCrate reports whether p is inside an unbroken crate.
func (w *World) InCrate(p Point) bool {
	for near := w.touching.at(p); near != 0; near &= near - 1 {
		if w.crates[bits.TrailingZeros16(near)].Box().Contains(p) {
			return true
		}
	}
	return false
}

// StandAt makes the pilot one whose cog has stood at pos for the last second. It takes that for being stuck, if its
// next order comes just as it reviews its progress.
func (p *Pilot) StandAt(pos Point) { p.checkpoint, p.detour = pos, 0 }
