package lantern

import (
	"cogarena/game"
	"cogarena/games/lantern/sim"
)

// event is an entry of the public log.
type event interface{ header() head }

type head struct {
	Type string `json:"type"`
	Tick int    `json:"t"`
}

func (h head) header() head { return h }

// Roster says who is who. It is the same in every match.
type Roster struct {
	Aliases   []string `json:"aliases" items:"6..6" help:"What the game calls each seat."`
	Teams     []string `json:"teams" items:"6..6" oneof:"Moth,Owl" help:"Each seat's team."`
	HidInHalf []int    `json:"hid_in_half" items:"6..6" range:"1..2" help:"The half in which each seat hid."`
}

var theRoster = Roster{
	sim.Aliases[:],
	perSeat(func(seat int) string { return sim.Teams[seat%2] }),
	perSeat(func(seat int) int { return seat%2 + 1 }),
}

type (
	matchStartEvent struct {
		head
		Seed int64  `json:"seed"`
		Map  string `json:"map"`
		Roster
	}
	halfStartEvent struct {
		head
		Half    int       `json:"half"`
		Hiders  [3]string `json:"hiders"`
		Seekers [3]string `json:"seekers"`
	}
	actEvent struct {
		head
		Half   int    `json:"half"`
		Act    string `json:"act"`
		Reason string `json:"reason,omitempty"`
	}
	turnEvent struct {
		head
		Turn       int        `json:"turn"`
		Half       int        `json:"half"`
		Act        string     `json:"act"`
		Hidden     [2]float64 `json:"hidden_s"`
		HidersLeft int        `json:"hiders_left"`
	}
	guardEvent struct {
		head
		Turn      int     `json:"turn"`
		Remaining float64 `json:"remaining_s"`
	}
	fallbackEvent struct {
		head
		Turn int `json:"turn"`
		Seat int `json:"seat"`
		Fallback
	}
	orderEvent struct {
		head
		Turn      int    `json:"turn"`
		Seat      int    `json:"seat"`
		Alias     string `json:"alias"`
		Role      string `json:"role"`
		Source    string `json:"source"`
		LatencyMS int64  `json:"latency_ms"`
		sim.OrderText
	}
	crateEvent struct {
		head
		Seat    uint8   `json:"seat"`
		Alias   string  `json:"alias"`
		Crate   string  `json:"crate"`
		From    *[2]int `json:"from,omitempty"`
		To      *[2]int `json:"to,omitempty"`
		Pos     *[2]int `json:"pos,omitempty"`
		Percent int     `json:"pct,omitempty"`
	}
	soundEvent struct {
		head
		Kind   string `json:"kind"`
		Pos    [2]int `json:"pos"`
		Radius int    `json:"radius"`
	}
	spotEvent struct {
		head
		Seeker string `json:"seeker"`
		Hider  string `json:"hider"`
		Dist   int    `json:"dist"`
	}
	foundEvent struct {
		head
		Half       int     `json:"half"`
		Hider      string  `json:"hider"`
		Seeker     string  `json:"seeker"`
		Mode       string  `json:"mode"`
		Hidden     float64 `json:"hidden_s"`
		HidersLeft int     `json:"hiders_left"`
	}
	halfEndEvent struct {
		head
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
		head
		Reason    string    `json:"reason"`
		EndRule   string    `json:"end_rule"`
		Scores    []float64 `json:"scores"`
		Fractions []float64 `json:"team_hidden_frac"`
		Winner    *int      `json:"winner"`
	}
)

// Events serialises the log as JSON lines.
func (e *episode) Events() []byte {
	var lines []byte
	for _, event := range e.events() {
		lines = append(game.AppendJSON(lines, event), '\n')
	}
	return lines
}

// events merges the simulation's events with the turns and their decisions.
func (e *episode) events() []event {
	w := e.world
	log := make([]event, 0, len(w.Events)+len(e.turns)+len(e.decisions)+2)
	log = append(log, &matchStartEvent{head{"match_start", 0}, e.config.Seed, sim.MapName, theRoster})
	told, decisions := 0, e.decisions
	tell := func(upTo int) {
		for ; told < upTo; told++ {
			log = append(log, e.spell(&w.Events[told]))
		}
	}
	for turn, start := range e.turns {
		tell(start.eventsBefore)
		tick := turn * w.TurnTicks
		half, act := tick/w.HalfTicks(), sim.ActName(tick%w.HalfTicks() >= w.PrepTicks)
		hidden := [2]float64{tenths(start.hidden[0]), tenths(start.hidden[1])}
		log = append(log, &turnEvent{head{"turn_start", tick}, turn, half + 1, act, hidden, start.hidersLeft})
		if e.guard != nil && e.guard.Turn == turn {
			log = append(log, &guardEvent{head{"budget_guard", tick}, turn, e.guard.Remaining})
		}
		for ; len(decisions) > 0 && decisions[0].Turn == turn; decisions = decisions[1:] {
			d := &decisions[0]
			for _, fallback := range d.Fallbacks {
				log = append(log, &fallbackEvent{head{"fallback", tick}, turn, d.Seat, fallback})
			}
			role := (&sim.Cog{Hider: d.Seat%2 == half}).Role()
			log = append(log, &orderEvent{head{"order", tick}, turn, d.Seat, sim.Aliases[d.Seat], role, d.Source, d.LatencyMS, d.Order.Text()})
		}
	}
	tell(len(w.Events))
	r := e.results()
	return append(log, &endEvent{head{"end", w.Tick}, r.Reason, r.EndRule, r.Scores, r.TeamHiddenFraction, r.Winner})
}

var eventTypes = [...]string{
	sim.HalfStarted: "half_start", sim.HalfEnded: "half_end", sim.ActStarted: "act_start", sim.ActEnded: "act_end",
	sim.CratePushed: "crate_push", sim.CrateLocked: "crate_lock", sim.CratePried: "crate_pry", sim.CrateBroken: "crate_break",
	sim.Sounded: "sound", sim.Spotted: "spot", sim.HiderFound: "found",
}

// spell gives a simulation event its public form.
func (e *episode) spell(s *sim.Event) event {
	h, half := head{eventTypes[s.Kind], s.Tick}, int(s.Half)
	switch s.Kind {
	case sim.HalfStarted:
		return &halfStartEvent{h, half + 1, teamAliases(half), teamAliases(1 - half)}
	case sim.HalfEnded:
		return e.halfEnd(h, half)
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
		hidden := tenths(e.world.Totals[s.Hider].Hidden)
		return &foundEvent{h, half + 1, sim.Aliases[s.Hider], sim.Aliases[s.Seat], sim.Capture{Tagged: s.Tagged}.Mode(), hidden, s.Count}
	}
	crate := &crateEvent{head: h, Seat: s.Seat, Alias: sim.Aliases[s.Seat], Crate: sim.CrateNames[s.Crate]}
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

func (e *episode) halfEnd(h head, half int) event {
	w := e.world
	end := &halfEndEvent{head: h, Half: half + 1, Fraction: fraction(sim.Thousandths(w.HiddenShare(half))), Hidden: tenths(w.HiddenTicks(half))}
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
