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
	// reports whether it found anything to change.
	Hide func(match game.Match, seat int, random *rand.Rand) bool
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
		{"survives any reply", suite.survivesAnyReply},
		{"refuses damaged replays", suite.refusesDamagedReplays},
		{"keeps secrets", suite.keepsSecrets},
	} {
		t.Run(check.name, check.run)
	}
}

// Play runs the real episode loop, with bots filling the seats in order.
func Play(t testing.TB, p protocol.Protocol, config game.Config, bots ...string) game.Match {
	t.Helper()
	match, err := episode.PlayBots(t.Context(), p.Game(), config, nil, bots...)
	if err != nil {
		t.Fatal(err)
	}
	return match
}

// Config returns a variant's configuration with the given seed.
func Config(t testing.TB, g game.Game, variant string, seed int64) game.Config {
	t.Helper()
	config, err := settings.ForVariant(g, variant)
	if err == nil {
		config.SetSeedAndNames(seed, config.Terms().Names)
		err = settings.Validate(config)
	}
	if err != nil {
		t.Fatal(err)
	}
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
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(want, got) {
		t.Errorf("%s has changed; if that is meant, run the test with -update:\n%s", path, cmp.Diff(string(want), string(got)))
	}
}
