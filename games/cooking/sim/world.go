// Package sim is the rules of Collab Cooking. A World is a flat value that may
// be copied, and stepping it allocates nothing.
package sim

import "gonum.org/v1/gonum/mathext/prng"

// Rules are the settings that the simulation depends on.
type Rules struct {
	MaxSteps           int `json:"max_steps" range:"1..2000" help:"Length of the episode, in ticks."`
	TicketInterarrival int `json:"ticket_interarrival" range:"1..200" help:"Ticks from one ticket to the next."`
	TicketDeadline     int `json:"ticket_deadline" range:"1..500" help:"Ticks for which a ticket can be served."`
	OrderQueueMax      int `json:"order_queue_max" range:"1..32" help:"A ticket is skipped if this many are live."`
	ChopTicks          int `json:"chop_ticks" range:"2..20" help:"Uses of the chopping station that one ingredient takes."`
	WashTicks          int `json:"wash_ticks" range:"2..20" help:"Uses of the sink that one plate takes."`
	SoupCookTicks      int `json:"soup_cook_ticks" range:"1..100" help:"Ticks that soup takes to cook."`
	SoupBurnTicks      int `json:"soup_burn_ticks" range:"1..100" help:"Ticks for which cooked soup can be plated."`
	FriesCookTicks     int `json:"fries_cook_ticks" range:"1..100" help:"Ticks that fries take to cook."`
	FriesBurnTicks     int `json:"fries_burn_ticks" range:"1..100" help:"Ticks for which cooked fries can be plated."`
}

// DefaultRules are those of every variant.
var DefaultRules = Rules{
	MaxSteps: 900, TicketInterarrival: 18, TicketDeadline: 50, OrderQueueMax: 8, ChopTicks: 3, WashTicks: 3,
	SoupCookTicks: 10, SoupBurnTicks: 14, FriesCookTicks: 8, FriesBurnTicks: 11,
}

// Cog is one seat's body.
type Cog struct {
	Cell    Cell
	Holding Item
	// Action is what it tried on the last tick. Failed says that it came to
	// nothing, and Moved that it changed tile.
	Action        Action
	Failed, Moved bool
	Delivered     uint16
	// Blocked counts its failed actions.
	Blocked uint16
}

// Chopper is the chopping station.
type Chopper struct {
	// Item is the raw ingredient under the knife while Progress is above 0, and
	// otherwise a chopped one that is stored here, or Nothing.
	Item     Item
	Progress uint8
}

// Phase is how far the pot or the fryer has got.
type Phase uint8

// The phases. Only the pot is ever Loaded.
const (
	Idle Phase = iota
	Loaded
	Cooking
	Ready
	Burned
)

func (p Phase) String() string { return [...]string{"idle", "loaded", "cooking", "ready", "burned"}[p] }

// Cooker is the pot or the fryer.
type Cooker struct {
	Phase Phase
	Item  Item  // while Loaded
	Timer uint8 // ticks left, while Cooking
	Age   uint8 // ticks so far, while Ready
}

// Scene is the part of the state that events are read from.
type Scene struct {
	Cogs       [Seats]Cog
	Chop       Chopper
	Pot, Fryer Cooker
	Wash       uint8 // the sink's progress
	Tickets    Tickets
}

// Dishes is the number of dishes that the team has served.
func (s *Scene) Dishes() int {
	dishes := 0
	for i := range s.Cogs {
		dishes += int(s.Cogs[i].Delivered)
	}
	return dishes
}

// Score is the team's dishes, plus a hundredth for each that the seat served.
func (s *Scene) Score(seat int) float64 { return Score(s.Dishes(), int(s.Cogs[seat].Delivered)) }

// Score is that of a seat which served some of its team's dishes.
func Score(dishes, served int) float64 { return float64(100*dishes+served) / 100 }

// Occupied reports whether a cog stands on a cell.
func (s *Scene) Occupied(c Cell) bool {
	return s.Cogs[0].Cell == c || s.Cogs[1].Cell == c || s.Cogs[2].Cell == c || s.Cogs[3].Cell == c
}

// World is an episode's whole state.
type World struct {
	Kitchen *Kitchen
	Rules
	// Tick is the number of ticks that have run.
	Tick int
	Scene
	// Counters holds what lies on each counter.
	Counters [Cells]Item
	// Listing is the order in which the board shows its contents.
	Listing Listing
	// Order is the order in which the seats acted on the last tick.
	Order [Seats]uint8

	schedule schedule
	rand     prng.MT19937
}

// NewWorld sets up step 0.
func NewWorld(kitchen *Kitchen, rules Rules, seed uint32) *World {
	w := &World{Kitchen: kitchen, Rules: rules, schedule: newSchedule(&rules)}
	for seat, start := range kitchen.Starts {
		w.Cogs[seat].Cell = start
	}
	w.rand.Seed(uint64(seed))
	return w
}

// Over reports whether the last tick has run.
func (w *World) Over() bool { return w.Tick >= w.MaxSteps }

// Redraw makes the acting order of the ticks to come depend on a variation as well as the seed. Worlds that are
// redrawn alike act in the same order on the same tick, at whichever tick they were redrawn.
func (w *World) Redraw(seed, variation uint32) {
	w.rand.SeedFromKeys([]uint32{seed, variation})
	// A shuffle takes two draws, but for once in a billion.
	for range 2 * w.Tick {
		w.rand.Uint32()
	}
}

// Aliases deals the cogs' public names to the seats.
func Aliases(seed uint32) [Seats]string {
	var rand prng.MT19937
	rand.SeedFromKeys([]uint32{seed})
	aliases := [Seats]string{"Cog-A", "Cog-B", "Cog-C", "Cog-D"}
	for i := uint32(Seats - 1); i > 0; i-- {
		shift := 32 - [Seats]int{1: 2, 2: 2, 3: 3}[i]
		j := rand.Uint32() >> shift
		for j > i {
			j = rand.Uint32() >> shift
		}
		aliases[i], aliases[j] = aliases[j], aliases[i]
	}
	return aliases
}

// shuffle draws the acting order. One draw picks among the 3*4 ways to make the last two swaps.
func (w *World) shuffle() {
	const ways, biased = 12, 4
	order := &w.Order
	*order = [Seats]uint8{0, 1, 2, 3}
	first := w.rand.Uint32() >> 31
	order[1], order[first] = order[first], order[1]
	product := ways * uint64(w.rand.Uint32())
	for uint32(product) < biased {
		product = ways * uint64(w.rand.Uint32())
	}
	way := product >> 32
	order[2], order[way/4] = order[way/4], order[2]
	order[3], order[way%4] = order[way%4], order[3]
}
