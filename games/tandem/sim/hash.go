package sim

// Digest is FNV-1a over whole 64-bit words.
type Digest uint64

// EmptyDigest is the digest of nothing.
const EmptyDigest Digest = 14695981039346656037

// Fold takes in one more word.
func (d Digest) Fold(word int64) Digest { return (d ^ Digest(word)) * 1099511628211 }

func (d Digest) count(n int) Digest { return d.Fold(int64(n)) }

func (d Digest) vec(v Vec) Digest { return d.Fold(v.X).Fold(v.Y) }

// Hash sums up the state after a step. Replays record it for every tick.
func (w *World) Hash() uint64 {
	d := EmptyDigest.count(w.Tick).Fold(int64(w.Phase))
	if w.Phase == GameOver {
		d = d.Fold(1).Fold(int64(w.EndRule.Reason())).Fold(int64(w.EndRule)).count(w.overTimer)
	} else {
		d = d.Fold(0).Fold(0).Fold(0).Fold(0) // one multiplication, once compiled
	}
	d = d.count(w.StartTick).count(w.Countdown).count(w.joinMark).Fold(int64(w.Course.Digest))
	d = d.vec(w.Pos).vec(w.Vel).Fold(w.Heading).Fold(w.Spin).Fold(w.SpinCarry)
	d = d.Fold(w.Damage).Fold(w.Progress).count(w.DeliveryTick).count(w.RegripTick)
	d = d.count(w.Drops()).count(w.DoorsCleared)
	for seat := range w.Carriers {
		carrier := &w.Carriers[seat]
		order := &carrier.Order
		d = d.Fold(carrier.Slip).vec(w.Strain[seat]).vec(order.Drive)
		d = d.Fold(order.Effort).Fold(order.Yield).Fold(order.Twist).Fold(order.Brace).count(carrier.Turn)
	}
	d = d.count(len(w.Roster))
	for _, seat := range w.Roster {
		d = d.count(seat).count(seat)
	}
	return uint64(d)
}
