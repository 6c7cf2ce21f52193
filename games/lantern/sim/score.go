package sim

// KeyframeTicks is the interval at which the state is digested.
const KeyframeTicks = 24

// The codes that stand for a cog's condition in a keyframe.
const (
	codeActive = iota
	codeFrozen
	codeCrawling
	codeFound
)

// Code is the cog's condition as keyframes show it.
func (c *Cog) Code() int {
	switch {
	case c.Found:
		return codeFound
	case c.Idle:
		return codeFrozen
	case c.Crawl:
		return codeCrawling
	}
	return codeActive
}

// Digest is the FNV-1a hash of the state, with each number fed as eight bytes.
func (w *World) Digest() uint32 {
	hash := fnv(fnvOffset).feed(w.Tick)
	for seat := range w.Cogs {
		cog := &w.Cogs[seat]
		code := cog.Code()
		if !w.Hunting {
			code = codeFrozen
		}
		hash = hash.feed(cog.Exact.X).feed(cog.Exact.Y).feed(cog.Vel.X).feed(cog.Vel.Y).
			feedByte(int(cog.Aim)).feedByte(code).feed(w.Totals[seat].Hidden).feedByte(cog.Locks)
	}
	for _, crate := range w.Crates() {
		hash = hash.feed(crate.Pos.X).feed(crate.Pos.Y).feedByte(int(crate.State))
	}
	if w.Hunting {
		return uint32(hash.feedByte(0))
	}
	return uint32(hash.feedByte(1))
}

type fnv uint32

// Feeding a zero byte only multiplies by the prime, so a run of them is one multiplication.
const (
	fnvOffset = 2166136261
	fnvPrime  = 16777619
	fnvPrime6 = fnvPrime * fnvPrime * fnvPrime * fnvPrime * fnvPrime * fnvPrime % (1 << 32)
	fnvPrime7 = fnvPrime6 * fnvPrime % (1 << 32)
	fnvPrime8 = fnvPrime7 * fnvPrime % (1 << 32)
)

func (h fnv) feedByte(n int) fnv { return (h ^ fnv(n)) * fnvPrime8 }

func (h fnv) feed(n int) fnv {
	switch rest := uint64(n); {
	case rest < 1<<16:
		return ((h^fnv(rest&0xff))*fnvPrime ^ fnv(rest>>8)) * fnvPrime7
	case rest < 1<<24:
		return (((h^fnv(rest&0xff))*fnvPrime^fnv(rest>>8&0xff))*fnvPrime ^ fnv(rest>>16)) * fnvPrime6
	default:
		for range 8 {
			h, rest = (h^fnv(rest&0xff))*fnvPrime, rest>>8
		}
		return h
	}
}

// Scores are in thousandths, and shares in millionths.
const (
	FullScore = 1000
	Draw      = FullScore / 2
	FullShare = 1_000_000
)

// HiddenTicks is the time that a team's hiders have stayed unfound, added up.
func (w *World) HiddenTicks(team int) int {
	total := 0
	for _, seat := range TeamSeats(team) {
		total += w.Totals[seat].Hidden
	}
	return total
}

// HiddenShare is the part of its hunt for which a team has stayed unfound.
func (w *World) HiddenShare(team int) int {
	return int(int64(w.HiddenTicks(team)) * FullShare / int64(max(TeamSize*w.HuntPlayed[team], 1)))
}

// Score is team 0's score; team 1 has the rest. It is a draw until both have been hunted.
func (w *World) Score() int {
	if w.HuntPlayed[0] == 0 || w.HuntPlayed[1] == 0 {
		return Draw
	}
	return Thousandths((FullShare + w.HiddenShare(0) - w.HiddenShare(1)) / 2)
}

// Thousandths rounds a share, halves up.
func Thousandths(share int) int { return (share + 500) / 1000 }
