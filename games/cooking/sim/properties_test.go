package sim

import (
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// drawWorld draws any kitchen and rules, with items lying about so that random play reaches every station's rules.
func drawWorld(t *rapid.T) (*World, *rand.Rand) {
	between := func(name string, low, high int) int { return rapid.IntRange(low, high).Draw(t, name) }
	rules := Rules{
		MaxSteps: between("steps", 1, 600), OrderQueueMax: between("queue", 1, 32),
		TicketInterarrival: between("interarrival", 1, 40), TicketDeadline: between("deadline", 1, 500),
		ChopTicks: between("chop", 2, 5), WashTicks: between("wash", 2, 5),
		SoupCookTicks: between("soup", 1, 100), SoupBurnTicks: between("soup burn", 1, 100),
		FriesCookTicks: between("fries", 1, 100), FriesBurnTicks: between("fries burn", 1, 100),
	}
	seed := rapid.Uint32().Draw(t, "seed")
	w := NewWorld(Kitchens[between("kitchen", 0, len(Kitchens)-1)], rules, seed)
	random := rand.New(rand.NewPCG(uint64(seed), 0))
	for _, counter := range w.Kitchen.Counters {
		w.Counters[counter] = Item(random.IntN(int(Items)))
	}
	return w, random
}

func randomActions(random *rand.Rand) (actions [Seats]Action) {
	for seat := range actions {
		actions[seat] = Action(random.IntN(int(Actions)))
	}
	return actions
}

// onEveryTick plays random episodes, and calls check after each tick.
func onEveryTick(t *testing.T, check func(t *rapid.T, before *Scene, w *World)) {
	rapid.Check(t, func(t *rapid.T) {
		w, random := drawWorld(t)
		for !w.Over() {
			before := w.Scene
			w.Step(randomActions(random))
			check(t, &before, w)
		}
	})
}

func TestCogsMoveOneCellAtATimeAndNeverShareOne(t *testing.T) {
	onEveryTick(t, func(t *rapid.T, before *Scene, w *World) {
		for seat, cog := range w.Cogs {
			want := before.Cogs[seat].Cell
			if cog.Moved {
				want = want.Toward(cog.Action)
			}
			first := slices.IndexFunc(w.Cogs[:], func(other Cog) bool { return other.Cell == cog.Cell })
			if cog.Cell != want || w.Kitchen.Tiles[cog.Cell] != Floor || first != seat {
				t.Fatalf("tick %d: seat %d went from %+v to %+v", w.Tick, seat, before.Cogs, w.Cogs)
			}
		}
	})
}

func TestOnlyUsingSomethingChangesWhatACogHolds(t *testing.T) {
	onEveryTick(t, func(t *rapid.T, before *Scene, w *World) {
		for seat, cog := range w.Cogs {
			was := before.Cogs[seat]
			if (cog.Moved || cog.Failed || cog.Action == Noop) && cog.Holding != was.Holding {
				t.Fatalf("tick %d: %+v became %+v", w.Tick, was, cog)
			}
			if served := was.Holding.IsDish() && cog.Holding == DirtyPlate; served != (cog.Delivered > was.Delivered) {
				t.Fatalf("tick %d: the dishes do not add up from %+v to %+v", w.Tick, was, cog)
			}
		}
	})
}

func TestTheBoardListsExactlyItsLiveTickets(t *testing.T) {
	onEveryTick(t, func(t *rapid.T, _ *Scene, w *World) {
		var want []Resource
		for recipe := range Recipes {
			if w.Tickets.Of(recipe) != 0 {
				want = append(want, recipe.Queue())
			}
		}
		for slot := range w.Tickets.Slots() {
			want = append(want, FirstTicket+Resource(slot))
		}
		if got := slices.Sorted(slices.Values(w.Listing.Entries())); !slices.Equal(got, want) {
			t.Fatalf("tick %d: it lists %v, want %v", w.Tick, got, want)
		}
		if w.Tickets.Count() > w.OrderQueueMax || w.Tickets>>w.TicketSlots() != 0 || w.Over() && w.Tickets != 0 {
			t.Fatalf("tick %d: the tickets are %b", w.Tick, w.Tickets)
		}
	})
}

func TestEventsComeInOrderAndCountEveryDish(t *testing.T) {
	onEveryTick(t, func(t *rapid.T, before *Scene, w *World) {
		events, dishes := w.AppendEvents(nil, before), before.Dishes()
		if !slices.IsSortedFunc(events, func(a, b Event) int { return int(a.Kind) - int(b.Kind) }) {
			t.Fatalf("tick %d has the events %+v", w.Tick, events)
		}
		for _, event := range events {
			if event.Kind == Serve {
				dishes++
			}
		}
		if dishes != w.Dishes() || dishes > w.TicketsDue() {
			t.Fatalf("tick %d: the events make %d dishes, and the world %d", w.Tick, dishes, w.Dishes())
		}
	})
}

func TestACopyPlaysOnExactlyAsItsOriginal(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w, random := drawWorld(t)
		for range rapid.IntRange(0, w.MaxSteps).Draw(t, "copied at") {
			w.Step(randomActions(random))
		}
		copied := *w
		var played [][Seats]Action
		for !w.Over() {
			played = append(played, randomActions(random))
			w.Step(played[len(played)-1])
		}
		for _, actions := range played {
			copied.Step(actions)
		}
		if copied != *w {
			t.Fatalf("the copy ends in %+v, and the original in %+v", copied.Scene, w.Scene)
		}
	})
}

func TestEveryActingOrderAndEveryDealOfAliasesIsAboutAsLikely(t *testing.T) {
	const permutations, each = 24, 200
	w := NewWorld(Kitchens[0], DefaultRules, 7)
	orders, deals := map[any]int{}, map[any]int{}
	for seed := range uint32(permutations * each) {
		w.shuffle()
		orders[w.Order]++
		deals[Aliases(seed)]++
	}
	for _, counts := range []map[any]int{orders, deals} {
		if len(counts) != permutations {
			t.Errorf("%d different draws, want %d: %v", len(counts), permutations, counts)
		}
		for drawn, count := range counts {
			if count < each*3/4 || count > each*5/4 {
				t.Errorf("%v came %d times, want about %d", drawn, count, each)
			}
		}
	}
}
