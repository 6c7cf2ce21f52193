package sim

import (
	"encoding/json"
	"fmt"
)

// Intent is what an order tells a cog to do.
type Intent uint8

// The intents: five for hiders, one for both, five for seekers.
const (
	Push Intent = iota
	Lock
	Hide
	Flee
	Scout
	Wait
	Sweep
	Beeline
	Chase
	Pry
	Hold
)

// IntentNames names the intents.
var IntentNames = [...]string{
	"push", "lock", "hide", "flee", "scout", "wait", "sweep", "beeline", "chase", "pry", "hold",
}

// Suits reports whether a role has this intent.
func (i Intent) Suits(hider bool) bool { return i == Wait || hider == (i < Wait) }

// Walks reports whether the intent only takes a cog to the order's target.
func (i Intent) Walks() bool {
	return i == Hide || i == Scout || i == Sweep || i == Beeline || i == Hold
}

// Needs gives the state of the crate that the intent works on, if it works on one.
func (i Intent) Needs() (state CrateState, crate bool) {
	if i == Pry {
		return Locked, true
	}
	return Loose, i == Push || i == Lock
}

// AimMode says where a seeker points its lantern while no hider is lit.
type AimMode uint8

// The modes.
const (
	AimTarget AimMode = iota
	AimSweep
	AimHold
	AimTrack
)

// AimNames names the modes.
var AimNames = [...]string{"target", "sweep", "hold", "track"}

// Order stands until it is replaced or the half ends.
type Order struct {
	Intent    Intent
	Crate     CrateID
	Aim       AimMode
	Crawl     bool
	Target    Point
	Note, Say string
}

// OrderText is an order as JSON spells it.
type OrderText struct {
	Intent string  `json:"intent"`
	Target [2]int  `json:"target"`
	Crate  *string `json:"crate"`
	Aim    string  `json:"aim"`
	Crawl  bool    `json:"crawl"`
	Note   string  `json:"note"`
	Say    string  `json:"say"`
}

// Text spells the order out.
func (o *Order) Text() OrderText {
	return OrderText{IntentNames[o.Intent], o.Target.Pair(), o.Crate.Name(), AimNames[o.Aim], o.Crawl, o.Note, o.Say}
}

// MarshalJSON writes the order's Text.
func (o Order) MarshalJSON() ([]byte, error) { return json.Marshal(o.Text()) }

func (o Order) String() string {
	line := IntentNames[o.Intent]
	if o.Crate != NoCrate {
		line += " " + CrateNames[o.Crate]
	}
	if o.Intent != Lock && o.Intent != Pry && o.Intent != Wait && o.Intent != Flee {
		line += fmt.Sprintf(" to %d,%d", o.Target.X, o.Target.Y)
	}
	if !o.Intent.Suits(true) {
		line += ", aim " + AimNames[o.Aim]
	}
	if o.Crawl {
		line += ", crawling"
	}
	return line
}

// targetMargin keeps a target off the map's edge.
const targetMargin = 8

// Repaired makes an order legal for a cog of a role at pos. An intent of the other
// role, or one that has no crate to work on, becomes plain movement.
func (o Order) Repaired(hider bool, pos Point, crates []Crate) Order {
	movement := Sweep
	if hider {
		movement = Hide
	}
	if !o.Intent.Suits(hider) {
		o.Intent = movement
	}
	o.Crawl = o.Crawl && hider
	o.Target.X = min(max(o.Target.X, targetMargin), Width-targetMargin)
	o.Target.Y = min(max(o.Target.Y, targetMargin), Height-targetMargin)
	switch state, needed := o.Intent.Needs(); {
	case !needed:
		o.Crate = NoCrate
	case o.Crate < 0 || int(o.Crate) >= len(crates) || crates[o.Crate].State != state:
		o.Crate = NearestCrate(crates, state, pos)
		if o.Crate == NoCrate {
			o.Intent = movement
		}
	}
	return o
}
