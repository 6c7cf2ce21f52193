// Package turnstest tests games that package turns has made.
package turnstest

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"testing"

	"cogarena/game"
	"cogarena/game/gametest"
	"cogarena/game/protocol"
	"cogarena/game/settings"
	"cogarena/internal/reply"
)

// seedsPerBot is how many episodes Run has each bot play in each variant.
const seedsPerBot = 2

// longestExtreme is the most ticks of a match that Run plays only to try the end of a setting's range.
const longestExtreme = 20_000

const leakAdvice = `View must not read a field tagged secret:"all", nor another seat's entry of one tagged "others". ` +
	`If this seat is meant to know, as allies know each other, have Start or Step copy the fact into its own entry ` +
	`of a list tagged "others".`

// testable is what a game of the kit offers to its tests.
type testable interface {
	Hide(match game.Match, seat int, random *rand.Rand) bool
	State(match game.Match) any
	IsFault(err error) bool
}

func hooks(t testing.TB, p protocol.Protocol) testable {
	t.Helper()
	made, ok := p.(testable)
	if !ok {
		t.Fatalf("%s was not made by turns.New: test it with gametest.Run", p.Game().Info().Name)
	}
	return made
}

// Run checks a game against the whole contract: determinism, clones, replays, schemas, hostile replies, and that no
// seat's view or prompt depends on a field of the state that is tagged secret. Every bot also plays every variant,
// and both ends of each number among the settings.
func Run(t *testing.T, p protocol.Protocol) {
	t.Helper()
	gametest.Run(t, gametest.Suite{Protocol: p, Hide: hooks(t, p).Hide, LeakAdvice: leakAdvice})
	t.Run("has bots that keep to its rules", func(t *testing.T) {
		g := p.Game()
		for _, variant := range g.Info().VariantIDs() {
			for _, bot := range g.Info().BotNames() {
				for seed := range int64(seedsPerBot) {
					gametest.Audit(t, g, gametest.Play(t, p, gametest.Config(t, g, variant, seed), bot))
				}
			}
		}
	})
	t.Run("plays at both ends of its settings", func(t *testing.T) {
		for _, setting := range settings.Describe(p.Game().NewConfig()) {
			isNumber := setting.Value.CanInt() || setting.Value.CanFloat()
			if !isNumber || setting.Hosted || math.IsInf(setting.Range.High, 0) || setting.Key == "maxOutputTokens" {
				continue
			}
			for _, end := range []float64{setting.Range.Low, setting.Range.High} {
				value := strconv.FormatFloat(end, 'f', -1, 64)
				t.Run(setting.Key+"="+value, func(t *testing.T) {
					playChanged(t, p, fmt.Sprintf(`{%q:%s}`, setting.Key, value))
				})
			}
		}
	})
}

// playChanged has each bot play with some settings changed, unless the game refuses them.
func playChanged(t *testing.T, p protocol.Protocol, changes string) {
	config, err := configWith(t, p, changes)
	switch {
	case hooks(t, p).IsFault(err):
		t.Fatalf("%v; narrow the setting's range, or have Validate refuse it", err)
	case err != nil || config.Terms().Ticks > longestExtreme:
		return
	}
	defer func() {
		// A panic would end the tests without saying which setting led to it.
		if cause := recover(); cause != nil {
			t.Fatal(cause)
		}
	}()
	for _, bot := range p.Game().Info().BotNames() {
		gametest.Play(t, p, config, bot)
	}
}

// configWith lays a JSON object of settings over the default variant, on seed 0.
func configWith(t testing.TB, p protocol.Protocol, changes string) (game.Config, error) {
	t.Helper()
	config := gametest.Config(t, p.Game(), "", 0)
	if err := settings.ApplyAll(config, []byte(changes)); err != nil {
		return nil, err
	}
	return config, settings.Validate(config)
}

// MeanScores plays the default variant on seeds from 0, with bots filling the seats in order and repeating, and
// returns each seat's mean score.
func MeanScores(t testing.TB, p protocol.Protocol, episodes int, bots ...string) []float64 {
	t.Helper()
	means := make([]float64, p.Game().Info().Seats)
	for seed := range int64(episodes) {
		for seat, score := range gametest.Play(t, p, gametest.Config(t, p.Game(), "", seed), bots...).Outcome().Scores {
			means[seat] += score / float64(episodes)
		}
	}
	return means
}

// Play is a match with state S that a test plays by hand.
type Play[S any] struct {
	// Match is the match itself, for its Outcome, Results and Story.
	Match game.Match

	t     testing.TB
	p     protocol.Protocol
	ticks int
}

// Start sets up a match of the default variant, with a JSON object of settings laid over it. The seed is 0 unless set.
func Start[S any](t testing.TB, p protocol.Protocol, changes string) *Play[S] {
	t.Helper()
	config, err := configWith(t, p, changes)
	if err != nil {
		t.Fatal(err)
	}
	return &Play[S]{Match: p.Game().Start(config), t: t, p: p, ticks: config.Terms().Ticks}
}

// State returns the state itself, to look at or to change. Who acts in the coming turn is settled already.
func (p *Play[S]) State() *S { return hooks(p.t, p.p).State(p.Match).(*S) }

// Turn plays one turn, with a reply in JSON from each seat that acts, in seat order. It fails the test on a refusal.
func (p *Play[S]) Turn(replies ...string) {
	p.t.Helper()
	requests, _ := p.Match.Open()
	if p.Match.Over() || len(requests) != len(replies) {
		p.t.Fatalf("%d seats act in this turn, and %d replies were given", len(requests), len(replies))
	}
	decisions := make([]game.Decision, len(requests))
	for i, request := range requests {
		order, err := p.read(request.Seat, replies[i])
		if err != nil {
			p.t.Fatalf("%s was refused: %v", replies[i], err)
		}
		decisions[i] = game.Decision{Request: request, Order: order, Source: game.FromPlayer}
	}
	p.Match.Answer(decisions)
	p.Match.Advance(p.ticks)
}

// Refusal returns why a seat's reply would be refused now, or nil.
func (p *Play[S]) Refusal(seat int, text string) error {
	_, err := p.read(seat, text)
	return err
}

// Seen returns what a seat would be told now, as JSON: its view, with events, messages and notes.
func (p *Play[S]) Seen(seat int) string { return string(p.Match.Ask(game.Request{Seat: seat}).View()) }

func (p *Play[S]) read(seat int, text string) (game.Order, error) {
	object, err := reply.Extract(text, p.p.Game().Info().OrderKeys)
	if err != nil {
		return nil, err
	}
	return p.Match.Ask(game.Request{Seat: seat}).Read(object)
}
