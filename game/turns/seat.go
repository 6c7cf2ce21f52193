package turns

import "strconv"

// Seat numbers a seat, from 0. It prints, and encodes in JSON, as the seat's alias.
type Seat int

// Nobody is no seat: the subject of an event about the whole game.
const Nobody Seat = -1

// aliases are what seats know each other by, so that no policy can tell who it is playing. Their initials differ.
var aliases = [...]string{
	"Amber", "Birch", "Coral", "Dune", "Ember", "Fern", "Garnet", "Hazel", "Indigo", "Jade", "Kelp", "Larch",
	"Moss", "Nettle", "Onyx", "Pearl", "Quartz", "Rowan", "Slate", "Topaz", "Umber", "Violet", "Willow", "Xenon",
}

// String returns the seat's alias, which is empty for Nobody.
func (s Seat) String() string {
	switch {
	case s == Nobody:
		return ""
	case s < 0 || int(s) >= len(aliases):
		return "seat " + strconv.Itoa(int(s))
	}
	return aliases[s]
}

// MarshalText encodes the seat as its alias.
func (s Seat) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// IsZero makes the json option omitzero leave out Nobody, and not seat 0.
func (s Seat) IsZero() bool { return s == Nobody }

// seatSet has a bit for each seat.
type seatSet uint32

func (set seatSet) has(seat Seat) bool { return seat >= 0 && set&(1<<seat) != 0 }

func (set seatSet) with(seat Seat) seatSet { return set | 1<<seat }
