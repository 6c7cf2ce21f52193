package games_test

import (
	"bytes"
	"fmt"
	"reflect"
	"strings"
	"sync"
	"testing"

	"cogarena/game"
	"cogarena/game/gametest"
	"cogarena/games"
)

// position is a match with its open turn.
type position struct {
	game.Match
	requests []game.Request
	turn     bool
}

func start(t testing.TB, g game.Game, variant string, seed int64) position {
	config := gametest.Config(t, g, variant, seed)
	match := g.Start(config)
	for seat := range config.Terms().Seats() {
		match.Seat(seat, game.Policy{})
	}
	requests, turn := match.Open()
	return position{match, requests, turn}
}

// with puts a copy of the match in its place.
func (p position) with(match game.Match) position {
	return position{match, append([]game.Request(nil), p.requests...), p.turn}
}

// play has bots fill the seats in order, until a turn opens at or after a tick, or the match is over.
func (p *position) play(until int, bots ...string) {
	var decisions []game.Decision
	for !p.Over() && (!p.turn || p.Tick() < until) {
		decisions = decisions[:0]
		for _, request := range p.requests {
			order := p.BotOrder(request, bots[request.Seat%len(bots)])
			decisions = append(decisions, game.Decision{Request: request, Order: order, Source: game.FromBot})
		}
		if p.turn {
			p.Answer(decisions)
		}
		p.Advance(theEnd)
		if !p.Over() {
			p.requests, p.turn = p.Open()
		}
	}
}

const theEnd = 1 << 30

func TestCopiesPlayOnAsTheOriginalWhenTheChampionTakesOver(t *testing.T) {
	for _, p := range games.All() {
		g := p.Game()
		champion, fallback := g.Info().Showcase[0], g.Info().Fallback
		for seed, tick := range []int{0, 130, 330, 400} {
			t.Run(fmt.Sprint(g.Info().Name, tick), func(t *testing.T) {
				original := start(t, g, game.CertificationVariant, int64(seed))
				original.play(tick, fallback, champion)
				clone, rollout := original.with(original.Clone()), original.with(original.Rollout())
				second, astray := original.with(rollout.Rollout()), original.with(original.Clone())
				var group sync.WaitGroup
				group.Go(func() { astray.play(theEnd, fallback) })
				for _, each := range []*position{&original, &clone, &rollout, &second} {
					group.Go(func() { each.play(theEnd, champion) })
				}
				group.Wait()
				if !bytes.Equal(clone.Events(), original.Events()) ||
					!bytes.Equal(clone.Results(), original.Results()) {
					t.Error("the clone's events or results differ")
				}
				for _, each := range []position{rollout, second} {
					if got, want := each.Outcome(), original.Outcome(); !reflect.DeepEqual(got, want) {
						t.Errorf("a roll-out ends in %v, and the match in %v", got, want)
					}
				}
				for _, each := range []position{original, clone, astray} {
					replay, err := g.ReadReplay(each.Replay())
					if err == nil {
						_, err = replay.Verify()
					}
					if err != nil {
						t.Error(err)
					}
				}
			})
		}
	}
}

func TestAnUnknownBotNeverPlays(t *testing.T) {
	for _, p := range games.All() {
		g := p.Game()
		for _, tick := range []int{1, 100} {
			t.Run(fmt.Sprint(g.Info().Name, tick), func(t *testing.T) {
				match := start(t, g, game.CertificationVariant, 1)
				match.play(tick, g.Info().Fallback)
				defer func() {
					if message := fmt.Sprint(recover()); !strings.Contains(message, `unknown bot "nobody"`) {
						t.Errorf("the panic is %s", message)
					}
				}()
				match.BotOrder(match.requests[0], "nobody")
			})
		}
	}
}

// BenchmarkCopies starts from a third of the way through a match between champions.
func BenchmarkCopies(b *testing.B) {
	for _, p := range games.All() {
		g, info := p.Game(), p.Game().Info()
		from := start(b, g, info.Variants[0].ID, 1)
		from.play(g.NewConfig().Terms().Ticks/3, info.Showcase[0])
		run := func(name string, work func()) {
			b.Run(info.Name+"/"+name, func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					work()
				}
			})
		}
		run("Clone", func() { from.Clone() })
		run("Rollout", func() { from.Rollout() })
		for _, bot := range []string{info.Fallback, info.Showcase[0]} {
			run("Rollout+"+bot, func() {
				rollout := from.with(from.Rollout())
				rollout.play(theEnd, bot)
			})
		}
	}
}
