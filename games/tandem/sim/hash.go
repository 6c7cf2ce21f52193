package sim

// Digest is FNV-1a over whole 64-bit words.
type Digest uint64

// EmptyDigest is the digest of nothing.
const EmptyDigest Digest = 14695981039346656037

const prime = 1099511628211

// Fold takes in one more word.
func (d Digest) Fold(word int64) Digest { return (d ^ Digest(word)) * prime }

func (d Digest) foldAll(words []int64) Digest {
	for _, word := range words {
		d = d.Fold(word)
	}
	return d
}

// fixedWords is how many words of a state come before the roster's entries.
const fixedWords = 44

// hashedState is a state as the words that its hash takes in.
type hashedState struct {
	words [fixedWords + 2*Seats]int64
	count int
}

func (s *hashedState) take(w *World) {
	v := &s.words
	v[0], v[1] = int64(w.Tick), int64(w.Phase)
	v[2], v[3], v[4], v[5] = 0, 0, 0, 0
	if w.Phase == GameOver {
		v[2], v[3], v[4], v[5] = 1, int64(w.EndRule.Reason()), int64(w.EndRule), int64(w.overTimer)
	}
	v[6], v[7], v[8], v[9] = int64(w.StartTick), int64(w.Countdown), int64(w.joinMark), int64(w.Course.Digest)
	v[10], v[11], v[12], v[13] = w.Pos.X, w.Pos.Y, w.Vel.X, w.Vel.Y
	v[14], v[15], v[16], v[17], v[18] = w.Heading, w.Spin, w.SpinCarry, w.Damage, w.Progress
	v[19], v[20], v[21], v[22] = int64(w.DeliveryTick), int64(w.RegripTick), int64(w.Drops()), int64(w.DoorsCleared)
	w.Carriers[Fore].hashed((*[10]int64)(v[23:]), w.Strain[Fore])
	w.Carriers[Aft].hashed((*[10]int64)(v[33:]), w.Strain[Aft])
	v[43], s.count = int64(len(w.Roster)), fixedWords+2*len(w.Roster)
	for i, seat := range w.Roster {
		v[fixedWords+2*i], v[fixedWords+2*i+1] = int64(seat), int64(seat)
	}
}

func (c *Carrier) hashed(v *[10]int64, strain Vec) {
	v[0], v[1], v[2], v[3], v[4] = c.Slip, strain.X, strain.Y, c.Order.Drive.X, c.Order.Drive.Y
	v[5], v[6], v[7], v[8], v[9] = c.Order.Effort, c.Order.Yield, c.Order.Twist, c.Order.Brace, int64(c.Turn)
}

// Hash sums up the state after a step. Replays record it for every tick.
func (w *World) Hash() uint64 {
	var state hashedState
	state.take(w)
	return uint64(EmptyDigest.foldAll(state.words[:state.count]))
}

const hashBatchSize = 8

// HashBatch works out the Hash of several states side by side. Each multiplication in one hash must wait for the one
// before, so eight together take little longer than one. The zero value is empty.
type HashBatch struct {
	states [hashBatchSize]hashedState
	hashes [hashBatchSize]TickHash
	count  int
}

// TickHash is the hash of the state that a step left, under the number of ticks run.
type TickHash struct {
	Tick int
	Hash uint64
}

// Add takes in the world's state, and reports whether the batch is now full and must be flushed.
func (b *HashBatch) Add(w *World) (full bool) {
	b.states[b.count].take(w)
	b.hashes[b.count].Tick = w.Tick
	b.count++
	return b.count == hashBatchSize
}

// Flush empties the batch. It returns the hashes in order, which are valid until the next Add.
func (b *HashBatch) Flush() []TickHash {
	hashes, s := b.hashes[:b.count], &b.states
	b.count = 0
	if len(hashes) == 0 {
		return nil
	}
	shortest := len(s[0].words)
	for i := range hashes {
		shortest = min(shortest, s[i].count)
	}
	// The compiler keeps variables in registers, but not an array. Each is a digest short of its last multiplication,
	// which lets the processor take a word straight from memory.
	first := func(i int) int64 { return int64(Digest(s[i].words[0]) ^ EmptyDigest) }
	d0, d1, d2, d3, d4, d5, d6, d7 := first(0), first(1), first(2), first(3), first(4), first(5), first(6), first(7)
	for i := 1; i < shortest; i++ {
		d0, d1 = d0*prime^s[0].words[i], d1*prime^s[1].words[i]
		d2, d3 = d2*prime^s[2].words[i], d3*prime^s[3].words[i]
		d4, d5 = d4*prime^s[4].words[i], d5*prime^s[5].words[i]
		d6, d7 = d6*prime^s[6].words[i], d7*prime^s[7].words[i]
	}
	digests := [hashBatchSize]int64{d0, d1, d2, d3, d4, d5, d6, d7}
	for i := range hashes {
		hashes[i].Hash = uint64(digests[i] * prime)
		// The roster can change within a batch.
		if s[i].count > shortest {
			hashes[i].Hash = uint64(Digest(hashes[i].Hash).foldAll(s[i].words[shortest:s[i].count]))
		}
	}
	return hashes
}
