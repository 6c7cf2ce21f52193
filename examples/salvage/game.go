// Package salvage is an auction of sealed crates, in which each bidder has looked into only one.
package salvage

import (
	"fmt"
	"slices"

	"cogarena/game"
	"cogarena/game/turns"
)

// Game is the whole game: rules, prompts, replays, protocol and viewer.
var Game = turns.MustNew(turns.Rules[Settings, State, View, Order]{
	Name:    "salvage",
	Summary: "Bid for lots of sealed crates, having seen only one, and pay your rivals for what you win.",
	Seats:   5, MinSeats: 3, MaxSeats: 7,

	Settings: Settings{Rounds: 2, Laps: 2},
	Variants: []game.Variant{
		{ID: "trio", Summary: "Three bidders, so each knows a third of the lot.", Settings: `{"num_agents":3}`},
	},
	Limits:  limits,
	Explain: explain,
	Starter: starter,

	Start:   start,
	Acts:    func(s *State, seat turns.Seat) bool { return seat == s.Next },
	View:    func(s *State, seat turns.Seat) View { return View{s.Auction, s.Crates[seat]} },
	Check:   check,
	Legal:   legal,
	Step:    step,
	Score:   score,
	Results: func(s *State) any { return Results{s.Won} },

	Talk:         &turns.Talk[State, Order]{Runes: 120},
	Bots:         bots,
	Fallback:     "clerk",
	ReviewBudget: 100_000,
})

// Settings can be changed with --set, or by a variant.
type Settings struct {
	Rounds int `json:"rounds" range:"1..10" help:"How many lots each seat opens."`
	Laps   int `json:"laps" range:"1..5" help:"How many times the bidding may go round on a lot."`
}

// Auction is what every seat knows. Its help tags explain it to a model.
type Auction struct {
	LotsLeft  int        `json:"lots_left" help:"Lots still to be sold, this one included."`
	MovesLeft int        `json:"moves_left" help:"Seats that the bidding has yet to go past, after this move."`
	Price     int        `json:"price" help:"The highest bid."`
	Leader    turns.Seat `json:"leader" help:"Who made it."`
	Bids      []int      `json:"bids" help:"Each seat's latest bid on this lot."`
	Passed    []bool     `json:"passed" help:"Whether each seat has left this lot."`
	Shown     []int      `json:"shown" help:"Each seat's crate if it has shown it, or else -1."`
	Coins     []int      `json:"coins" help:"Each seat's coins."`
}

// State is the whole position. The secret tag has the tests check that no view depends on another seat's crate.
type State struct {
	Auction
	Crates   []int      `json:"crates" secret:"others"`
	Next     turns.Seat `json:"next"`
	Won      []int      `json:"won"`
	Settings Settings   `json:"settings"`
}

// View is what one seat knows.
type View struct {
	Auction
	Crate int `json:"crate" help:"The crate that you have looked into."`
}

// String is what a review says that the seat knew.
func (v View) String() string {
	return fmt.Sprintf("its crate holds %d; the price is %d; bids %v; shown %v", v.Crate, v.Price, v.Bids, v.Shown)
}

// Order is one move.
type Order struct {
	Raise int  `json:"raise" range:"0..8" help:"How much to add to the price. 0 passes."`
	Show  bool `json:"show,omitempty" help:"Whether to show your crate to everybody."`
}

// Results are added to the scores.
type Results struct {
	Won []int `json:"lots_won" measure:"true" help:"How many lots each seat bought."`
}

const hidden, meanCrate, topCrate = -1, 8, 28

var (
	crateValues = []int{0, 0, 2, 6, 12, topCrate}
	raises      = []int{0, 1, 2, 4, 8}
)

func limits(s Settings, seats int) turns.Limits {
	lots := s.Rounds * seats
	return turns.Limits{Turns: lots * s.Laps * seats, Orders: lots * s.Laps, MaxScore: float64(s.topScore(seats))}
}

// topScore is well above ordinary play. Comparisons need fewer episodes the narrower the range of scores is.
func (s Settings) topScore(seats int) int { return 20 * s.Rounds * seats }

func score(s *State, seat turns.Seat) float64 {
	return float64(min(max(s.Coins[seat], 0), s.Settings.topScore(len(s.Coins))))
}

func explain(s Settings, seats int) string {
	return fmt.Sprintf(`You are one of %[1]d bidders at an auction of %[2]d lots.
Your coins start at 0, and may go below it. Your score is your coins at the end, held between 0 and %[7]d.

A lot has %[1]d sealed crates, each with a number of coins drawn evenly from %[3]v.
Each bidder has looked into a different one. The bidding goes round in seat order, at most %[4]d times, skipping the
leader and those who have passed; each lot is opened by the next seat.
On your move you raise the price by one of %[5]v, up to a price of %[6]d, or pass and leave the lot.
With either you may show your crate, which proves its value. What bidders say need not be true.

The last leader takes all the crates, and pays the price to EACH other bidder. If nobody bids, the lot is lost.`,
		seats, s.Rounds*seats, crateValues, s.Laps, raises[1:], topCrate, s.topScore(seats))
}

const starter = `<!-- The model also gets the rules and its view: the "prompt" command shows it all. -->
Buying beats losing only while the price is below the lot's average crate. Estimate that average from your own crate,
those shown, and how the others bid. Raise while the price stays under it. If you pass with a rich crate, show it, so
that the others bid more and pay you more.`

func start(c *turns.Context, settings Settings) State {
	s := State{Settings: settings, Won: make([]int, c.Seats)}
	s.LotsLeft, s.Coins = settings.Rounds*c.Seats, make([]int, c.Seats)
	s.openLot(c)
	return s
}

func (s *State) openLot(c *turns.Context) {
	s.Price, s.Leader, s.MovesLeft = 0, turns.Nobody, s.Settings.Laps*c.Seats-1
	s.Bids, s.Passed, s.Shown = make([]int, c.Seats), make([]bool, c.Seats), slices.Repeat([]int{hidden}, c.Seats)
	s.Crates = make([]int, c.Seats)
	for seat := range s.Crates {
		s.Crates[seat] = crateValues[c.Random("crates").IntN(len(crateValues))]
	}
	s.Next = turns.Seat((s.Settings.Rounds*c.Seats - s.LotsLeft) % c.Seats)
}

// check gives a better reason than "not legal" for the likeliest mistake. It could also repair the order.
func check(v View, order *Order) error {
	if v.Price+order.Raise > topCrate {
		return fmt.Errorf("the price is %d, and may not go above %d", v.Price, topCrate)
	}
	return nil
}

func legal(v View) (orders []Order) {
	for _, raise := range raises {
		if v.Price+raise <= topCrate {
			orders = append(orders, Order{raise, false}, Order{raise, true})
		}
	}
	return orders
}

func step(c *turns.Context, s *State, orders []Order) {
	seat, order := s.Next, orders[s.Next]
	if order.Show && s.Shown[seat] == hidden {
		s.Shown[seat] = s.Crates[seat]
		c.Log(seat, "show", "%v shows a crate of %d.", seat, s.Crates[seat])
	}
	if order.Raise == 0 {
		s.Passed[seat] = true
		c.Log(seat, "pass", "%v passes at %d.", seat, s.Price)
	} else {
		s.Price += order.Raise
		s.Leader, s.Bids[seat] = seat, s.Price
		c.Log(seat, "bid", "%v bids %d.", seat, s.Price)
	}
	for s.MovesLeft > 0 {
		s.MovesLeft--
		s.Next = (s.Next + 1) % turns.Seat(c.Seats)
		if !s.Passed[s.Next] && s.Next != s.Leader {
			return
		}
	}
	s.sell(c)
	s.LotsLeft--
	if s.LotsLeft == 0 {
		c.EndMatch()
		return
	}
	s.openLot(c)
}

func (s *State) sell(c *turns.Context) {
	if s.Leader == turns.Nobody {
		c.Highlight(turns.Nobody, "unsold", "Nobody bids, and crates of %v are lost.", s.Crates)
		return
	}
	worth := 0
	for seat, crate := range s.Crates {
		worth += crate
		s.Coins[seat] += s.Price
	}
	s.Coins[s.Leader] += worth - s.Price*c.Seats
	s.Won[s.Leader]++
	const text = "%v pays %d to each rival for crates of %v, worth %d."
	if worth < s.Price*c.Seats {
		c.Mistake(s.Leader, "overpaid", text, s.Leader, s.Price, s.Crates, worth)
	} else {
		c.Highlight(s.Leader, "bargain", text, s.Leader, s.Price, s.Crates, worth)
	}
}
