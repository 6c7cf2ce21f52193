package view

import "strings"

// The words of a plan, besides the names of stations, recipes and cogs.
const (
	Hold      = "hold" // given in place of a station: stand still
	Any       = "any"  // no preference of recipe or zone
	None      = "none" // no team-mate
	ZoneLeft  = "left"
	ZoneRight = "right"
	ZonePass  = "pass" // the inner counters
)

// Plan is a model's standing order to its cog.
type Plan struct {
	// Station is the name of one of sim.Stations, or Hold. It is empty when there is no plan.
	Station string `json:"station"`
	Recipe  string `json:"recipe"`
	Zone    string `json:"zone"`
	// Handoff and YieldTo are a team-mate's alias, or None.
	Handoff string `json:"handoff"`
	YieldTo string `json:"yield_to"`
	// HandoffSeat and YieldSeat are those team-mates' slots, which is all that
	// tokens tell of a cog. They are nil for None, and from a reference server.
	HandoffSeat *int `json:"-"`
	YieldSeat   *int `json:"-"`
	// Say is public. Note goes only to the seat itself.
	Say  string `json:"say"`
	Note string `json:"note"`
}

// NoPlan is what a fallback delivers. It clears the plan before it.
var NoPlan = Plan{Recipe: Any, Zone: Any, Handoff: None, YieldTo: None}

// String gives the plan in one line, leaving out what it does not set.
func (p Plan) String() string {
	parts := []string{p.Station}
	fields := [][2]string{{"for ", p.Recipe}, {"zone ", p.Zone}, {"hand to ", p.Handoff}, {"yield to ", p.YieldTo}}
	for _, field := range fields {
		if field[1] != Any && field[1] != None {
			parts = append(parts, field[0]+field[1])
		}
	}
	return strings.Join(parts, ", ")
}
