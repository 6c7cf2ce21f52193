package gametest

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"cogarena/episode"
	"cogarena/game"
	"cogarena/game/schema"
	"cogarena/game/settings"
)

func (s Suite) describesItself(t *testing.T) {
	g := s.Protocol.Game()
	info := g.Info()
	for _, bot := range append([]string{info.Fallback}, info.Showcase...) {
		if !info.HasBot(bot) {
			t.Errorf("%q is not among the bots", bot)
		}
	}
	if len(info.Showcase) == 0 || len(info.OrderKeys) == 0 || info.Starter == "" || info.PromptCap == 0 {
		t.Error("Showcase, OrderKeys, Starter and PromptCap must all be set")
	}
	for _, setting := range append(settings.Describe(g.NewConfig()), settings.Describe(g.NewResults())...) {
		if setting.Help == "" {
			t.Errorf("%s has no help", setting.Key)
		}
	}
	if _, err := schema.Config(g); err != nil {
		t.Error(err)
	}
	terms := Config(t, g, "", 0).Terms()
	timed := len(terms.Timing.Attempts) > 0 && terms.Timing.Turn > 0 && terms.Timing.Budget > 0
	if terms.Seed != 0 || terms.Seats() != info.Seats || terms.MinScore >= terms.MaxScore || !timed {
		t.Errorf("incomplete terms: %+v", terms)
	}
}

// isDeterministic plays each bot a turn at a time, and then a tick at a time.
func (s Suite) isDeterministic(t *testing.T) {
	g := s.Protocol.Game()
	for seed, bot := range g.Info().BotNames() {
		config := Config(t, g, game.CertificationVariant, int64(seed))
		seats := mixedBots(config, bot, g.Info().Fallback)
		byTurn, byTick := start(t, g, config, seats), start(t, g, config, seats)
		must(t, byTurn.Finish())
		run(t, byTick, episode.Spec{Observer: everyTick{}})
		if !samePlay(byTurn.Match(), byTick.Match()) {
			t.Errorf("%s plays differently a tick at a time", bot)
		}
	}
}

func (s Suite) roundTripsEveryVariant(t *testing.T) {
	g := s.Protocol.Game()
	for seed, variant := range g.Info().VariantIDs() {
		t.Run(variant, func(t *testing.T) {
			config := Config(t, g, variant, int64(100+seed))
			match := Play(t, s.Protocol, config, g.Info().Fallback)
			Audit(t, g, match)
			outcome, terms := match.Outcome(), config.Terms()
			inRange := slices.Min(outcome.Scores) >= terms.MinScore && slices.Max(outcome.Scores) <= terms.MaxScore
			if !outcome.Complete || !inRange {
				t.Errorf("outcome %+v is incomplete or outside %v..%v", outcome, terms.MinScore, terms.MaxScore)
			}
		})
	}
}

func (s Suite) roundTripsEveryEnding(t *testing.T) {
	g := s.Protocol.Game()
	config := Config(t, g, game.CertificationVariant, 7)
	length := Play(t, s.Protocol, config, g.Info().Fallback).Tick()
	ticks := []int{0, 1, length / 4, length / 3, length / 2, length/2 + 1}
	ticks = slices.DeleteFunc(ticks, func(tick int) bool { return tick >= length })
	slices.Sort(ticks)
	for _, ending := range []game.Ending{game.EndDeadline, game.EndFault} {
		for _, tick := range slices.Compact(slices.Clone(ticks)) {
			t.Run(fmt.Sprintf("ending %d at tick %d", ending, tick), func(t *testing.T) {
				e := start(t, g, config, mixedBots(config, g.Info().Fallback))
				match := e.Match()
				run(t, e, episode.Spec{Observer: everyTick{visit: func() {
					if match.Tick() == tick {
						match.Stop(ending)
					}
				}}})
				Audit(t, g, match)
				if match.Outcome().Complete {
					t.Error("a stopped match counts as complete")
				}
			})
		}
	}
}

func (s Suite) repeatsRecordedDecisions(t *testing.T) {
	g := s.Protocol.Game()
	config := Config(t, g, game.CertificationVariant, 11)
	seats := mixedBots(config, g.Info().BotNames()...)
	original, lastTurn := start(t, g, config, seats), 0
	for !original.Over() {
		lastTurn = original.Pending()[0].Turn
		step(t, original)
	}
	replay, err := g.ReadReplay(original.Match().Replay())
	must(t, err)
	for _, until := range []int{(lastTurn + 1) / 2, episode.WholeReplay} {
		fork := start(t, g, replay.Config(), seats)
		fork.Follow(replay, until)
		must(t, fork.Finish())
		if !samePlay(fork.Match(), original.Match()) {
			t.Errorf("resumed at turn %d, the same bots play another episode", until)
		}
	}
}

// readsItsBotsOrders checks that an order's JSON is a reply that the game accepts. Other checks rely on it.
func (s Suite) readsItsBotsOrders(t *testing.T) {
	g := s.Protocol.Game()
	config := Config(t, g, game.CertificationVariant, 12)
	e := start(t, g, config, mixedBots(config, g.Info().BotNames()...))
	for !e.Over() {
		questions := map[game.Request]game.Question{}
		for _, request := range e.Pending() {
			if request.Kind == game.KindOrder {
				questions[request] = e.Match().Ask(request)
			}
		}
		for _, decision := range step(t, e) {
			if decision.Kind != game.KindOrder {
				continue
			}
			if _, err := questions[decision.Request].Read(objectOf(decision.Order)); err != nil {
				t.Fatalf("a bot's order, %v, cannot be read as a reply: %v", objectOf(decision.Order), err)
			}
		}
	}
}

func (s Suite) refusesDamagedReplays(t *testing.T) {
	g := s.Protocol.Game()
	data := Play(t, s.Protocol, Config(t, g, game.CertificationVariant, 13), g.Info().Fallback).Replay()
	random := rand.New(rand.NewPCG(13, 0))
	for range 20 {
		// The last byte may be a newline, which nobody would miss.
		cut := random.IntN(len(data) - 1)
		replay, err := g.ReadReplay(data[:cut])
		if err == nil {
			_, err = replay.Verify()
		}
		if err == nil {
			t.Errorf("the first %d of %d bytes verify", cut, len(data))
		}
	}
}

// mixedBots seats as many of the bots as the configuration has room for.
func mixedBots(config game.Config, bots ...string) []episode.Seat {
	count := config.Terms().Seats()
	return episode.Bots(count, bots...)[:count]
}

func samePlay(a, b game.Match) bool {
	return bytes.Equal(a.Results(), b.Results()) && bytes.Equal(a.Events(), b.Events())
}

// objectOf is an order as it would be found in a reply.
func objectOf(order game.Order) (object game.Object) {
	decoder := json.NewDecoder(bytes.NewReader(game.AppendJSON(nil, order)))
	decoder.UseNumber()
	_ = decoder.Decode(&object) // an order that is no object is one that Read refuses
	return object
}

// everyTick is an observer that runs one tick at a time, and may call visit before each.
type everyTick struct {
	episode.NoObserver
	visit func()
}

func (everyTick) Stride() int { return 1 }

func (o everyTick) Pace(context.Context) {
	if o.visit != nil {
		o.visit()
	}
}
