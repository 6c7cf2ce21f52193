package wire_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"testing"

	"cogarena/game"
	"cogarena/game/protocol"
	"cogarena/games/tandem"
	"cogarena/games/tandem/sim"
	"cogarena/games/tandem/view"
	"cogarena/games/tandem/wire/board"
)

func randomOrder(random *rand.Rand) view.Order {
	var q [6]int64
	for i := range q {
		q[i] = random.Int64N(2*sim.Full) - sim.Full
	}
	return view.Order{Order: sim.OrderOf(q), Note: fmt.Sprint(random.Int()), Say: fmt.Sprint(random.Int())}
}

// hidePartner changes all that belongs to a seat's partner, and leaves the couch as it is.
func hidePartner(m *tandem.Match, seat int, random *rand.Rand) {
	partner := game.Request{Seat: 1 - seat, Turn: m.World.Turn()}
	m.Answer([]game.Decision{{Request: partner, Order: randomOrder(random), Source: game.FromModel, Latency: 9}})
	carrier := &m.World.Carriers[partner.Seat]
	m.World.Strain[partner.Seat], carrier.Force = randomOrder(random).Drive.Scale(999, 1), randomOrder(random).Drive
	carrier.Slip, carrier.PeakStrain = random.Int64N(sim.DropSlip), random.Int64()
}

func TestWithTheCouchHeldStillNothingOfThePartnerShows(t *testing.T) {
	for seed := range uint64(200) {
		random, seat := rand.New(rand.NewPCG(seed, 0)), int(seed%2)
		m := tandem.Game{}.Start(configure(t, int64(seed), `{}`)).(*tandem.Match)
		for range 2 + random.IntN(6) {
			requests, _ := m.Open()
			for _, request := range requests {
				m.Answer([]game.Decision{{Request: request, Order: randomOrder(random)}})
			}
			m.Advance(100)
		}
		scene := board.NewScene(m.World)
		perceive := func(viewer int) string {
			q := m.Ask(game.Request{Seat: seat})
			return fmt.Sprint(q.Prompt(q.Rules(), "", "")) + string(scene.Frame(viewer, nil))
		}
		before, watched := perceive(seat), perceive(board.Spectator)
		hidePartner(m, seat, random)
		if perceive(seat) != before || perceive(board.Spectator) == watched {
			t.Fatalf("seed %d: seat %d can see the change, or a live spectator cannot", seed, seat)
		}
	}
}

// perception is all that reaches a seat, and a spectator without a token, before the end.
type perception struct {
	seat, spectator []protocol.Frame
}

// perceive plays one seat's orders beside a partner whose orders are drawn from
// its own generator, yet always come to the same force: they differ in drive,
// brace, note and say, and have no effort behind them.
func perceive(t *testing.T, seed uint64, seat int, partners *rand.Rand) (seen perception, live []protocol.Frame) {
	h, own := newHarness(configure(t, int64(seed), `{"maxTicks":1200}`)), rand.New(rand.NewPCG(seed, 0))
	socket := h.join(seat, external)
	for !h.match.Over() {
		h.tick(func(request game.Request) game.Order {
			if request.Seat == seat {
				h.Offer(protocol.Offer{Request: request, Question: h.match.Ask(request), Attempt: 1})
				return randomOrder(own)
			}
			order := randomOrder(partners)
			order.Effort, order.Yield, order.Twist = 0, 0, 0
			return order
		})
	}
	seen = perception{socket.Frames, h.Greet(false)}
	for _, snapshot := range h.Published {
		live = append(live, snapshot.Frames...)
		if snapshot.Release < h.match.Tick() {
			seen.spectator = append(seen.spectator, snapshot.Frames...)
		}
	}
	return seen, live
}

func TestOrdersThatMoveTheCouchAlikeCannotBeToldApart(t *testing.T) {
	const episodes = 8 // of 25 turns, each a pair of orders
	for seed := range uint64(episodes) {
		one, oneLive := perceive(t, seed, int(seed%2), rand.New(rand.NewPCG(seed, 1)))
		other, otherLive := perceive(t, seed, int(seed%2), rand.New(rand.NewPCG(seed, 2)))
		if !reflect.DeepEqual(one, other) || reflect.DeepEqual(oneLive, otherLive) {
			t.Fatalf("seed %d: the partner's orders show before the end, or do not show to a live spectator", seed)
		}
	}
}
