package replay

import (
	"slices"

	"cogarena/games/lantern/sim"
)

// Keyframe is a sample of the state, by which a replay is checked.
type Keyframe struct {
	Tick       int                 `json:"t"`
	Digest     uint32              `json:"d"`
	Cogs       [sim.Seats][4]int16 `json:"cogs"`
	Crates     [][3]int16          `json:"crates"`
	Heartbeats [sim.TeamSize]int16 `json:"hb"`
	Hidden     [sim.Seats]int16    `json:"hid"`
}

// sample fills the keyframe from w, and its crates into the start of crates.
func (k *Keyframe) sample(w *sim.World, crates [][3]int16) {
	k.Tick, k.Digest, k.Crates = w.Tick, w.Digest(), crates[:w.CrateCount]
	for seat := range w.Cogs {
		cog := &w.Cogs[seat]
		k.Cogs[seat] = [4]int16{int16(cog.Pos.X), int16(cog.Pos.Y), int16(cog.Aim), int16(cog.Code())}
		k.Hidden[seat] = int16(w.Totals[seat].Hidden)
	}
	for id, crate := range w.Crates() {
		k.Crates[id] = [3]int16{int16(crate.Pos.X), int16(crate.Pos.Y), int16(crate.State)}
	}
	for rank, seat := range w.Seekers() {
		k.Heartbeats[rank] = int16(w.Heartbeat(seat))
	}
}

// difference names the first part in which two keyframes differ, or nothing.
func (k *Keyframe) difference(other *Keyframe) string {
	switch {
	case k.Tick != other.Tick:
		return "tick"
	case k.Digest != other.Digest:
		return "digest"
	case k.Cogs != other.Cogs:
		return "list of cogs"
	case !slices.Equal(k.Crates, other.Crates):
		return "list of crates"
	case k.Heartbeats != other.Heartbeats:
		return "list of heartbeats"
	case k.Hidden != other.Hidden:
		return "list of hidden ticks"
	}
	return ""
}
