package replay

import (
	"cogarena/game"
	"cogarena/games/cooking/sim"
)

const resultsProtocol = "collab-cooking.results.v1"

// Results is the results document. Its lists are by seat.
type Results struct {
	Game          string    `json:"game" oneof:"collab_cooking" help:"The game's name on the platform."`
	Protocol      string    `json:"protocol" oneof:"collab-cooking.results.v1" help:"The version of this document."`
	Reason        string    `json:"reason" oneof:"complete,deadline,no_players" help:"Why play ended."`
	Layout        string    `json:"layout" help:"The kitchen."`
	Steps         int       `json:"steps" range:"0.." help:"Ticks played."`
	Dishes        int       `json:"dishes" display:"higher" range:"0.." help:"Dishes that the team served."`
	Scores        []float64 `json:"scores" display:"seat,higher" items:"4..4" range:"0.." help:"The team's dishes, plus 0.01 for each that the seat served."`
	Delivered     []int     `json:"delivered" display:"seat,higher,dishes" items:"4..4" range:"0.." help:"Dishes that each seat served."`
	Served        ByRecipe  `json:"served_by_recipe" help:"Dishes served, by recipe."`
	OrdersArrived int       `json:"orders_arrived" range:"0.." help:"Tickets that went up."`
	OrdersExpired int       `json:"orders_expired" display:"lower,tickets" range:"0.." help:"Tickets that nobody served."`
	Burned        Burned    `json:"burned" help:"Batches that nobody plated in time."`
	BlockedMoves  []int     `json:"blocked_moves" display:"seat,lower" items:"4..4" range:"0.." help:"Moves that ran into a cog, or used something to no effect."`
	Handoffs      []int     `json:"handoffs" display:"seat" items:"4..4" range:"0.." help:"Items put down, anywhere, while beside an inner counter."`
	Names         []string  `json:"names" items:"4..4" help:"The players' public names."`
	Aliases       []string  `json:"aliases" items:"4..4" help:"The cogs' names in the game."`
	SeatKinds     []string  `json:"seat_kinds" items:"4..4" help:"Either prompt, external, or scripted: and a bot's name."`
	CrossPlay     bool      `json:"cross_play" help:"Whether scripted seats played beside others."`
	Disconnected  []bool    `json:"disconnected" items:"4..4" help:"Whether the seat never connected."`
	Fallbacks     []int     `json:"fallbacks" items:"4..4" range:"0.." help:"Turns in which the seat's model gave no plan."`
	LLMRequests   int       `json:"llm_requests" range:"0.." help:"Model calls, retries included."`
}

// ByRecipe is a count for each recipe.
type ByRecipe struct {
	Salad int `json:"salad" range:"0.." help:"Salads."`
	Soup  int `json:"soup" range:"0.." help:"Soups."`
	Fries int `json:"fries" range:"0.." help:"Portions of fries."`
}

// Burned counts the burned batches.
type Burned struct {
	Pot   int `json:"pot" range:"0.." help:"Of soup."`
	Fryer int `json:"fryer" range:"0.." help:"Of fries."`
}

// Measures names the figures of an outcome, in their order.
var Measures = []game.Measure{{Key: "delivered", Label: "Dishes served"}, {Key: "blocked_moves"}}

// Outcome gives the scores and the measures of a match that ended for a reason. It needs no recording.
func Outcome(w *sim.World, reason string) game.Outcome {
	scores, delivered, blocked := make([]float64, sim.Seats), make([]float64, sim.Seats), make([]float64, sim.Seats)
	for seat, cog := range w.Cogs {
		scores[seat], delivered[seat], blocked[seat] = w.Score(seat), float64(cog.Delivered), float64(cog.Blocked)
	}
	return game.Outcome{Scores: scores, Measures: [][]float64{delivered, blocked}, Complete: reason == ReasonComplete}
}

// Outcome gives the scores and the measures.
func (r *Report) Outcome() game.Outcome { return Outcome(r.walked().World, r.reason) }

// Results is the results document.
func (r *Report) Results() []byte { return game.AppendJSON(nil, r.results(r.walked())) }

func (r *Recording) results(end *Walker) *Results {
	w, totals := end.World, &end.Totals
	out := &Results{
		Game: PlatformName, Protocol: resultsProtocol, Reason: r.reason, Layout: r.setup.Kitchen.Name,
		Steps: w.Tick, Dishes: w.Dishes(),
		Served:        ByRecipe{totals.Served[sim.Salad], totals.Served[sim.Soup], totals.Served[sim.Fries]},
		OrdersArrived: totals.Arrived, OrdersExpired: totals.Expired,
		Burned:   Burned{totals.PotBurns, totals.FryerBurns},
		Handoffs: totals.Handoffs[:], Fallbacks: make([]int, sim.Seats), LLMRequests: r.calls,
		CrossPlay: r.crossPlay(),
	}
	for slot, seat := range r.seats {
		kind := seat.Kind
		if kind == KindScripted {
			kind += ":" + seat.Baseline
		}
		out.Scores = append(out.Scores, w.Score(slot))
		out.Delivered = append(out.Delivered, int(w.Cogs[slot].Delivered))
		out.BlockedMoves = append(out.BlockedMoves, int(w.Cogs[slot].Blocked))
		out.Names, out.Aliases = append(out.Names, seat.Name), append(out.Aliases, seat.Alias)
		out.SeatKinds, out.Disconnected = append(out.SeatKinds, kind), append(out.Disconnected, seat.NeverCame)
	}
	for _, delivery := range r.deliveries {
		// With no tick, a replay has nowhere to record one.
		if delivery.Cause != "" && len(r.ticks) > 0 {
			out.Fallbacks[delivery.Seat]++
		}
	}
	return out
}

func (r *Recording) crossPlay() bool {
	scripted := 0
	for _, seat := range r.seats {
		if seat.Kind == KindScripted {
			scripted++
		}
	}
	return 0 < scripted && scripted < sim.Seats
}
