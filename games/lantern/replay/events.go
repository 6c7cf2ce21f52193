package replay

import (
	"cogarena/game/recording"
	"cogarena/games/lantern/sim"
)

// event is an entry of the public log.
type event interface{ head() eventHead }

type eventHead struct {
	Type string `json:"type"`
	Tick int    `json:"t"`
}

func (h eventHead) head() eventHead { return h }

// Roster says who is who. It is the same in every match.
type Roster struct {
	Aliases   []string `json:"aliases" items:"6..6" help:"What the game calls each seat."`
	Teams     []string `json:"teams" items:"6..6" oneof:"Moth,Owl" help:"Each seat's team."`
	HidInHalf []int    `json:"hid_in_half" items:"6..6" range:"1..2" help:"The half in which each seat hid."`
}

var roster = Roster{
	sim.Aliases[:],
	perSeat(func(seat int) string { return sim.Teams[seat%2] }),
	perSeat(func(seat int) int { return seat%2 + 1 }),
}

type (
	matchStartEvent struct {
		eventHead
		Seed int64  `json:"seed"`
		Map  string `json:"map"`
		Roster
	}
	halfStartEvent struct {
		eventHead
		Half    int       `json:"half"`
		Hiders  [3]string `json:"hiders"`
		Seekers [3]string `json:"seekers"`
	}
	actEvent struct {
		eventHead
		Half   int    `json:"half"`
		Act    string `json:"act"`
		Reason string `json:"reason,omitempty"`
	}
	turnEvent struct {
		eventHead
		Turn       int        `json:"turn"`
		Half       int        `json:"half"`
		Act        string     `json:"act"`
		Hidden     [2]float64 `json:"hidden_s"`
		HidersLeft int        `json:"hiders_left"`
	}
	guardEvent struct {
		eventHead
		Turn      int     `json:"turn"`
		Remaining float64 `json:"remaining_s"`
	}
	fallbackEvent struct {
		eventHead
		Turn int `json:"turn"`
		Seat int `json:"seat"`
		recording.Failure
	}
	orderEvent struct {
		eventHead
		Turn      int    `json:"turn"`
		Seat      int    `json:"seat"`
		Alias     string `json:"alias"`
		Role      string `json:"role"`
		Source    string `json:"source"`
		LatencyMS int64  `json:"latency_ms"`
		sim.OrderText
	}
	crateEvent struct {
		eventHead
		Seat    uint8   `json:"seat"`
		Alias   string  `json:"alias"`
		Crate   string  `json:"crate"`
		From    *[2]int `json:"from,omitempty"`
		To      *[2]int `json:"to,omitempty"`
		Pos     *[2]int `json:"pos,omitempty"`
		Percent int     `json:"pct,omitempty"`
	}
	soundEvent struct {
		eventHead
		Kind   string `json:"kind"`
		Pos    [2]int `json:"pos"`
		Radius int    `json:"radius"`
	}
	spotEvent struct {
		eventHead
		Seeker string `json:"seeker"`
		Hider  string `json:"hider"`
		Dist   int    `json:"dist"`
	}
	foundEvent struct {
		eventHead
		Half       int     `json:"half"`
		Hider      string  `json:"hider"`
		Seeker     string  `json:"seeker"`
		Mode       string  `json:"mode"`
		Hidden     float64 `json:"hidden_s"`
		HidersLeft int     `json:"hiders_left"`
	}
	halfEndEvent struct {
		eventHead
		Half     int          `json:"half"`
		Fraction float64      `json:"hidden_frac"`
		Hidden   float64      `json:"hidden_s"`
		PerHider [3]hiderTime `json:"per_hider"`
	}
	hiderTime struct {
		Alias  string  `json:"alias"`
		Hidden float64 `json:"hidden_s"`
	}
	endEvent struct {
		eventHead
		Reason    string    `json:"reason"`
		EndRule   string    `json:"end_rule"`
		Scores    []float64 `json:"scores"`
		Fractions []float64 `json:"team_hidden_frac"`
		Winner    *int      `json:"winner"`
	}
)

// events merges the simulation's events with the turns and their decisions.
func (r *Report) events() []event {
	w := r.world
	log := make([]event, 0, len(w.Events)+len(r.turns)+len(r.decisions)+2)
	log = append(log, &matchStartEvent{eventHead{"match_start", 0}, r.setup.Seed, sim.MapName, roster})
	var nextEvent, nextDecision int
	addSimEvents := func(upTo int) {
		for ; nextEvent < upTo; nextEvent++ {
			log = append(log, r.publicEvent(&w.Events[nextEvent]))
		}
	}
	for turn, start := range r.turns {
		addSimEvents(start.eventsBefore)
		tick := turn * w.TurnTicks
		half, act := tick/w.HalfTicks(), sim.ActName(tick%w.HalfTicks() >= w.PrepTicks)
		hidden := [2]float64{tenths(start.hidden[0]), tenths(start.hidden[1])}
		log = append(log, &turnEvent{eventHead{"turn_start", tick}, turn, half + 1, act, hidden, start.hidersLeft})
		if r.guard != nil && r.guard.Turn == turn {
			log = append(log, &guardEvent{eventHead{"budget_guard", tick}, turn, r.guard.Remaining})
		}
		decisions := recording.TakeDue(r.decisions, &nextDecision, func(d *Decision) bool { return d.Turn == turn })
		for i := range decisions {
			log = decisions[i].appendEvents(log, tick, half)
		}
	}
	addSimEvents(len(w.Events))
	end := r.results()
	return append(log, &endEvent{
		eventHead{"end", w.Tick}, end.Reason, end.EndRule, end.Scores, end.TeamHiddenFraction, end.Winner,
	})
}

// appendEvents appends the decision's failed attempts, and then its order.
func (d *Decision) appendEvents(log []event, tick, half int) []event {
	for _, failure := range d.Failures {
		log = append(log, &fallbackEvent{eventHead{"fallback", tick}, d.Turn, d.Seat, failure})
	}
	role := (&sim.Cog{Hider: d.Seat%2 == half}).Role()
	return append(log, &orderEvent{
		eventHead{"order", tick}, d.Turn, d.Seat, sim.Aliases[d.Seat], role, d.Source, d.LatencyMS, d.Order.Text(),
	})
}

var eventTypes = [...]string{
	sim.HalfStarted: "half_start", sim.HalfEnded: "half_end",
	sim.ActStarted: "act_start", sim.ActEnded: "act_end",
	sim.CratePushed: "crate_push", sim.CrateLocked: "crate_lock",
	sim.CratePried: "crate_pry", sim.CrateBroken: "crate_break",
	sim.Sounded: "sound", sim.Spotted: "spot", sim.HiderFound: "found",
}

// hostEventTypes are the types of event that do not come from the simulation.
var hostEventTypes = []string{"match_start", "turn_start", "budget_guard", "fallback", "order", "end"}

// publicEvent gives a simulation event its public form.
func (r *Report) publicEvent(s *sim.Event) event {
	h, half := eventHead{eventTypes[s.Kind], s.Tick}, int(s.Half)
	switch s.Kind {
	case sim.HalfStarted:
		return &halfStartEvent{h, half + 1, teamAliases(half), teamAliases(1 - half)}
	case sim.HalfEnded:
		return r.halfEnd(h, half)
	case sim.ActStarted:
		return &actEvent{h, half + 1, sim.ActName(s.Hunt), ""}
	case sim.ActEnded:
		if s.Count == 0 {
			return &actEvent{h, half + 1, sim.ActName(s.Hunt), "all_found"}
		}
		return &actEvent{h, half + 1, sim.ActName(s.Hunt), "time"}
	case sim.Sounded:
		return &soundEvent{h, s.Sound.String(), s.Pos.Pair(), s.Sound.Radius()}
	case sim.Spotted:
		return &spotEvent{h, sim.Aliases[s.Seat], sim.Aliases[s.Hider], s.Count}
	case sim.HiderFound:
		// A seat hides in one half only, so its total has stood still since the find.
		hidden := tenths(r.world.Totals[s.Hider].Hidden)
		mode := sim.Capture{Tagged: s.Tagged}.Mode()
		return &foundEvent{h, half + 1, sim.Aliases[s.Hider], sim.Aliases[s.Seat], mode, hidden, s.Count}
	}
	crate := &crateEvent{eventHead: h, Seat: s.Seat, Alias: sim.Aliases[s.Seat], Crate: sim.CrateNames[s.Crate]}
	switch s.Kind {
	case sim.CratePushed:
		crate.From, crate.To = new(s.From.Pair()), new(s.Pos.Pair())
	case sim.CratePried:
		crate.Percent = s.Count
	default:
		crate.Pos = new(s.Pos.Pair())
	}
	return crate
}

func (r *Report) halfEnd(h eventHead, half int) event {
	w := r.world
	end := &halfEndEvent{
		eventHead: h, Half: half + 1,
		Fraction: fraction(sim.Thousandths(w.HiddenShare(half))), Hidden: tenths(w.HiddenTicks(half)),
	}
	for rank, seat := range sim.TeamSeats(half) {
		end.PerHider[rank] = hiderTime{sim.Aliases[seat], tenths(w.Totals[seat].Hidden)}
	}
	return end
}

func teamAliases(team int) (aliases [sim.TeamSize]string) {
	for rank, seat := range sim.TeamSeats(team) {
		aliases[rank] = sim.Aliases[seat]
	}
	return aliases
}
