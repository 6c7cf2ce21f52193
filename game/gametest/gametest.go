// Package gametest is the suite that every game passes, and the tools for a game's own tests.
package gametest

import (
	"bytes"
	"flag"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"cogarena/episode"
	"cogarena/game"
	"cogarena/game/protocol"
	"cogarena/game/settings"
)

// Suite is a game under test.
type Suite struct {
	Protocol protocol.Protocol
	// Hide changes something in an open match that is hidden from the seat, and
	// reports whether it found anything to change. It is nil for a game with no secrets.
	Hide func(match game.Match, seat int, random *rand.Rand) bool
	// LeakAdvice, if set, follows the report of a leak.
	LeakAdvice string
	// Plan is only for a game that asks for plans, which no bot makes. It returns a reply that any seat may give at any
	// time, with text in each free-text field.
	Plan func(text string) game.Object
}

// Run checks a game against the contract.
func Run(t *testing.T, suite Suite) {
	t.Helper()
	for _, check := range []struct {
		name string
		run  func(*testing.T)
	}{
		{"describes itself", suite.describesItself},
		{"is deterministic", suite.isDeterministic},
		{"round-trips every variant", suite.roundTripsEveryVariant},
		{"round-trips every ending", suite.roundTripsEveryEnding},
		{"repeats recorded decisions", suite.repeatsRecordedDecisions},
		{"clones", suite.clones},
		{"clones between ticks", suite.clonesBetweenTicks},
		{"reads its bots' orders", suite.readsItsBotsOrders},
		{"survives any reply", suite.survivesAnyReply},
		{"refuses damaged replays", suite.refusesDamagedReplays},
		{"keeps secrets", suite.keepsSecrets},
	} {
		t.Run(check.name, check.run)
	}
}

// Play runs an episode, with bots filling the seats in order.
func Play(t testing.TB, p protocol.Protocol, config game.Config, bots ...string) game.Match {
	t.Helper()
	match, err := episode.PlayBots(t.Context(), p.Game(), config, nil, bots...)
	must(t, err)
	return match
}

func start(t testing.TB, g game.Game, config game.Config, seats []episode.Seat) *episode.Episode {
	t.Helper()
	e, err := episode.New(g, config, seats)
	must(t, err)
	return e
}

func step(t testing.TB, e *episode.Episode) []game.Decision {
	t.Helper()
	decisions, err := e.Step()
	must(t, err)
	return decisions
}

func run(t testing.TB, e *episode.Episode, spec episode.Spec) []episode.Tally {
	t.Helper()
	spec.Strict = true
	tallies, err := e.Run(t.Context(), spec)
	must(t, err)
	return tallies
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Config returns a variant's configuration with the given seed.
func Config(t testing.TB, g game.Game, variant string, seed int64) game.Config {
	t.Helper()
	config, err := settings.ForVariant(g, variant)
	if err == nil {
		config.SetSeedAndNames(seed, config.Terms().Names)
		err = settings.Validate(config)
	}
	must(t, err)
	return config
}

var update = flag.Bool("update", false, "rewrite the golden files in testdata")

// Golden compares got with testdata/name, or rewrites that file under -update.
func Golden(t testing.TB, name string, got []byte) {
	t.Helper()
	path := filepath.Join("testdata", name)
	if *update {
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, got, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(path)
	must(t, err)
	if !bytes.Equal(want, got) {
		t.Errorf("%s has changed; if that is meant, run the test with -update:\n%s",
			path, cmp.Diff(string(want), string(got)))
	}
}
