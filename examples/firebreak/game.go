// Package firebreak is a co-operative game of standing orders: a small crew keeps a forest fire from the houses.
package firebreak

import (
	"fmt"
	"slices"

	"cogarena/examples/firebreak/page"
	"cogarena/game"
	"cogarena/game/turns"
)

// Game is the whole game: rules, prompts, replays, protocol and viewer.
var Game = turns.MustNew(turns.Rules[Settings, State, View, Order]{
	Name:    "firebreak",
	Summary: "A small crew douses and cuts its way round a forest fire, while the wind keeps turning.",
	Seats:   3, MinSeats: 1, MaxSeats: 5,
	Cooperative: true,
	Tags:        []string{"grid"},

	Settings: Settings{Turns: 12, TurnTicks: 6, Fires: 3, RadioRange: 8},
	Variants: []game.Variant{
		{ID: "solo", Summary: "One lookout against one fire.", Settings: `{"num_agents":1,"fires":1}`},
		{ID: "inferno", Summary: "Five seats against six fires.", Settings: `{"num_agents":5,"fires":6}`},
	},
	Limits: func(s Settings, _ int) turns.Limits {
		return turns.Limits{Turns: s.Turns, Ticks: s.TurnTicks, MaxScore: 100}
	},
	Explain: explain,
	Starter: starter,

	Start:    start,
	View:     view,
	Check:    check,
	Step:     step,
	Score:    func(s *State, _ turns.Seat) float64 { return float64(1000*s.Forest.worth()/s.Worth) / 10 },
	Results:  results,
	Spectate: func(s *State) any { return s.show(s.Shift.String()) },

	Talk: &turns.Talk[State, Order]{Runes: 100, Hears: func(s *State, _ Order, from, to turns.Seat) bool {
		return s.Crew[from].distance(s.Crew[to].Cell) <= s.Settings.RadioRange
	}},
	Bots:         bots,
	ReviewBudget: 200,
	Board:        page.Files,
})

// Settings can be changed with --set, or by a variant.
type Settings struct {
	Turns      int `json:"turns" range:"1..50" help:"The most turns in a match."`
	TurnTicks  int `json:"turn_ticks" range:"1..24" help:"Ticks from one order to the next, unless the wind turns."`
	Fires      int `json:"fires" range:"1..10" help:"How many fires have been started."`
	RadioRange int `json:"radio_range" range:"0..16" help:"How many cells a message carries."`
}

// State is the whole position.
type State struct {
	Settings Settings
	Forest   Forest
	Crew     []Member
	Tick     int
	// Worth is the forest's before any of it burned.
	Worth int
	Shift Shift `secret:"all"`
	// Forecasts holds what each seat has been told of the shift.
	Forecasts []string `secret:"others"`
}

// Shift is the wind's next change.
type Shift struct {
	Tick int
	Wind string
}

func (s Shift) String() string { return fmt.Sprintf("%s from tick %d", s.Wind, s.Tick) }

// View is what one seat knows.
type View struct {
	Tick     int      `json:"tick"`
	Map      []string `json:"map" help:"One row for each y, with one character for each x."`
	Fires    []Fire   `json:"fires" help:"The burning cells, each with the ticks until it burns out."`
	Wind     string   `json:"wind" help:"The way that it blows."`
	Forecast string   `json:"forecast,omitempty" help:"The next wind. Only the lookout has this."`
	Crew     []Member `json:"crew" help:"Each seat's role, place, water and standing order."`
}

// Fire is a burning cell.
type Fire struct {
	Cell
	Ticks int `json:"ticks"`
}

// Order is a job, which a seat's member of the crew works at until the next order.
type Order struct {
	Job     string `json:"job" oneof:"douse,cut,ring,wait" help:"What to do."`
	X       int    `json:"x" range:"0..15" help:"The column to work at."`
	Y       int    `json:"y" range:"0..9" help:"The row to work at."`
	Heading string `json:"heading,omitempty" oneof:"north,east,south,west" help:"For cut: which way the line runs."`
}

func (o Order) String() string {
	if o.Job == jobCut {
		return fmt.Sprintf("cut %s from (%d, %d)", o.Heading, o.X, o.Y)
	}
	return fmt.Sprintf("%s at (%d, %d)", o.Job, o.X, o.Y)
}

// Results are added to the scores.
type Results struct {
	Houses int   `json:"houses_saved" help:"How many houses still stand."`
	Out    bool  `json:"fire_out" help:"Whether nothing was left burning."`
	Doused []int `json:"doused" measure:"Fires doused" help:"How many fires each seat put out."`
	Felled []int `json:"felled" measure:"Trees felled" help:"How many trees each seat cut down."`
}

const (
	// headStart is how many ticks the fires burn before the crew arrives.
	headStart = 12
	// The wind holds for minWindTicks, and up to as many again.
	minWindTicks = 14
)

func start(c *turns.Context, settings Settings) State {
	s := State{Settings: settings, Forest: plant(c.Random("map")), Forecasts: make([]string, c.Seats)}
	s.Worth = s.Forest.worth()
	s.Forest.Wind = winds[c.Random("wind").IntN(len(winds))]
	for range settings.Fires {
		s.Forest.ignite(s.Forest.pick(c.Random("map"), tree))
	}
	for range headStart {
		s.Forest.burn(c.Random("fire"))
	}
	base := s.Forest.pick(c.Random("map"), pond)
	for _, role := range c.Deal([]string{lookout, tanker, feller, tanker, feller}[:c.Seats]...) {
		member := Member{Role: role, Cell: base, Order: Order{Job: jobWait, X: base.X, Y: base.Y}}
		member.Water = member.tank()
		s.Crew = append(s.Crew, member)
	}
	s.forecast(c)
	return s
}

// forecast draws the next shift, which is a quarter turn, and tells the lookout.
func (s *State) forecast(c *turns.Context) {
	random := c.Random("wind")
	next := (slices.Index(winds, s.Forest.Wind) + 1 + 2*random.IntN(2)) % len(winds)
	s.Shift = Shift{Tick: s.Tick + minWindTicks + random.IntN(minWindTicks), Wind: winds[next]}
	for seat, member := range s.Crew {
		if member.Role == lookout {
			s.Forecasts[seat] = s.Shift.String()
		}
	}
}

func view(s *State, seat turns.Seat) View { return s.show(s.Forecasts[seat]) }

func (s *State) show(forecast string) View {
	v := View{Tick: s.Tick, Wind: s.Forest.Wind, Forecast: forecast, Crew: s.Crew}
	for _, row := range s.Forest.Ground {
		v.Map = append(v.Map, string(row[:]))
	}
	for cell := range s.Forest.all(fire) {
		v.Fires = append(v.Fires, Fire{cell, int(s.Forest.Fuel[cell.Y][cell.X])})
	}
	return v
}

func check(_ View, order *Order) error {
	if order.Job != jobCut {
		order.Heading = ""
	} else if order.Heading == "" {
		return fmt.Errorf(`a cut needs a "heading", one of %v`, winds)
	}
	return nil
}

func step(c *turns.Context, s *State, orders []Order) {
	for seat := range s.Crew {
		member := &s.Crew[seat]
		member.Order = orders[seat]
		if busy := member.work(&s.Forest); !busy && c.Tick == 0 {
			c.Mistake(turns.Seat(seat), "idle", "%v has no tree to fell: %v.", turns.Seat(seat), member.Order)
		}
	}
	for _, cell := range s.Forest.burn(c.Random("fire")) {
		c.Highlight(turns.Nobody, "house lost", "The house at (%d, %d) catches fire.", cell.X, cell.Y)
	}
	s.Tick++
	if s.Forest.count(fire) == 0 {
		c.Highlight(turns.Nobody, "fire out", "The last fire is out.")
		c.EndMatch()
	} else if s.Tick == s.Shift.Tick {
		s.Forest.Wind = s.Shift.Wind
		c.Highlight(turns.Nobody, "wind", "The wind turns, and blows %s.", s.Forest.Wind)
		s.forecast(c)
		c.EndTurn()
	}
}

func results(s *State) any {
	r := Results{Houses: s.Forest.count(house), Out: s.Forest.count(fire) == 0}
	for _, member := range s.Crew {
		r.Doused, r.Felled = append(r.Doused, member.Doused), append(r.Felled, member.Felled)
	}
	return r
}
