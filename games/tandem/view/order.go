package view

import (
	"fmt"
	"math"

	"cogarena/game"
	"cogarena/games/tandem/sim"
)

// Order is a seat's answer to a view. It implements game.Order.
type Order struct {
	sim.Order
	// Note and Say reach spectators and the seat's own next view, never the partner.
	Note, Say string
}

var compass = [...]string{"E", "NE", "N", "NW", "W", "SW", "S", "SE"}

func (o Order) String() string {
	const sector = sim.Brads / len(compass)
	point := compass[(int(sim.Bearing(o.Drive.FlipY()))+sector/2)/sector%len(compass)]
	return fmt.Sprintf("drive %s, effort %.2f, yield %.2f, twist %+.2f, brace %.2f",
		point, share(o.Effort), share(o.Yield), share(o.Twist), share(o.Brace))
}

// MarshalJSON writes the order as a reply, with enough digits to read back as the same numbers.
func (o Order) MarshalJSON() ([]byte, error) {
	fine := func(v, scale int64) []byte {
		return Decimal(math.Round(float64(v)/float64(scale)*1e4) / 1e4).append(nil)
	}
	return fmt.Appendf(nil, `{"note":%s,"drive":[%s,%s],"effort":%s,"yield":%s,"twist":%s,"brace":%s,"say":%s}`,
		Text(o.Note).append(nil), fine(o.Drive.X, sim.One), fine(o.Drive.Y, sim.One), fine(o.Effort, sim.Full),
		fine(o.Yield, sim.Full), fine(o.Twist, sim.Full), fine(o.Brace, sim.Full), Text(o.Say).append(nil)), nil
}

func share(v int64) Decimal { return Hundredths(float64(v) / sim.Full) }

// Record is an order as the replay keeps it, and as its seat sees it in the next view.
type Record struct {
	Turn      int    `json:"turn"`
	Seat      int    `json:"seat"`
	Alias     string `json:"alias"`
	Source    string `json:"source"`
	LatencyMS int64  `json:"latency_ms"`
	Note      Text   `json:"note"`
	Shares
	Say Text `json:"say"`
	// Q holds the exact numbers; the shares are for people.
	Q [6]int64 `json:"q"`
}

// Shares are an order's numbers as fractions of their ranges, to two places.
type Shares struct {
	Drive  [2]Decimal `json:"drive"`
	Effort Decimal    `json:"effort"`
	Yield  Decimal    `json:"yield"`
	Twist  Decimal    `json:"twist"`
	Brace  Decimal    `json:"brace"`
}

// SharesOf rounds an order's numbers.
func SharesOf(o sim.Order) Shares {
	drive := [2]Decimal{Hundredths(float64(o.Drive.X) / sim.One), Hundredths(float64(o.Drive.Y) / sim.One)}
	return Shares{drive, share(o.Effort), share(o.Yield), share(o.Twist), share(o.Brace)}
}

// Order returns the recorded order.
func (r *Record) Order() Order { return Order{sim.OrderOf(r.Q), string(r.Note), string(r.Say)} }

// MarshalJSON writes the record, with its kind in front.
func (r *Record) MarshalJSON() ([]byte, error) { return r.Append(nil), nil }

// Append adds the record's JSON to text. Orders make up most of the work of writing a replay.
func (r *Record) Append(text []byte) []byte {
	text = game.AppendInt(append(text, `{"k":"order","turn":`...), r.Turn)
	text = game.AppendInt(append(text, `,"seat":`...), r.Seat)
	text = Text(r.Alias).append(append(text, `,"alias":`...))
	text = Text(r.Source).append(append(text, `,"source":`...))
	text = game.AppendInt(append(text, `,"latency_ms":`...), r.LatencyMS)
	text = r.Note.append(append(text, `,"note":`...))
	text = r.Drive[0].append(append(text, `,"drive":[`...))
	text = r.Drive[1].append(append(text, ','))
	text = r.Effort.append(append(text, `],"effort":`...))
	text = r.Yield.append(append(text, `,"yield":`...))
	text = r.Twist.append(append(text, `,"twist":`...))
	text = r.Brace.append(append(text, `,"brace":`...))
	text = r.Say.append(append(text, `,"say":`...))
	text = append(text, `,"q":[`...)
	for _, number := range r.Q {
		text = append(game.AppendInt(text, number), ',')
	}
	return append(text[:len(text)-1], "]}"...)
}
