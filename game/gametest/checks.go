package gametest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
	"unicode/utf8"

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
	if terms.Seed != 0 || len(terms.Names) != info.Seats || len(terms.Timing.Attempts) == 0 || terms.Timing.Turn <= 0 || terms.Timing.Budget <= 0 {
		t.Errorf("incomplete terms: %+v", terms)
	}
}

func (s Suite) isDeterministic(t *testing.T) {
	g := s.Protocol.Game()
	for seed, bot := range g.Info().BotNames() {
		config := Config(t, g, game.CertificationVariant, int64(seed))
		whole := Play(t, s.Protocol, config, bot, g.Info().Fallback)
		stepped, err := episode.PlayBots(t.Context(), g, config, func(game.Match) episode.Observer { return &director{stride: 1} }, bot, g.Info().Fallback)
		if err != nil {
			t.Fatal(err)
		}
		if !bytes.Equal(whole.Results(), stepped.Results()) || !bytes.Equal(whole.Events(), stepped.Events()) {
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
			outcome := match.Outcome()
			if !outcome.Complete || slices.Min(outcome.Scores) < 0 || slices.Max(outcome.Scores) > config.Terms().MaxScore {
				t.Errorf("outcome %+v is incomplete or outside 0..%v", outcome, config.Terms().MaxScore)
			}
		})
	}
}

func (s Suite) roundTripsEveryEnding(t *testing.T) {
	g := s.Protocol.Game()
	config := Config(t, g, game.CertificationVariant, 7)
	ticks := config.Terms().Ticks
	for _, ending := range []game.Ending{game.EndDeadline, game.EndFault} {
		for _, tick := range []int{0, 1, 48, ticks / 3, ticks / 2, ticks/2 + 7} {
			t.Run(fmt.Sprintf("ending %d at tick %d", ending, tick), func(t *testing.T) {
				match, err := episode.PlayBots(t.Context(), g, config, func(match game.Match) episode.Observer {
					return &director{stride: 1, match: match, stopAt: tick, ending: ending}
				}, g.Info().Fallback)
				if err != nil {
					t.Fatal(err)
				}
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
	original := Play(t, s.Protocol, Config(t, g, game.CertificationVariant, 11), g.Info().BotNames()...)
	replay, err := g.ReadReplay(original.Replay())
	if err != nil {
		t.Fatal(err)
	}
	for _, resume := range []int{2, episode.WholeReplay} {
		spec := newSpec(g, replay.Config(), episode.Bots(g.Info().Seats, g.Info().BotNames()...))
		spec.Past, spec.Resume = replay, resume
		if _, err := episode.Run(t.Context(), spec); err != nil {
			t.Fatal(err)
		}
		if !bytes.Equal(spec.Match.Results(), original.Results()) || !bytes.Equal(spec.Match.Events(), original.Events()) {
			t.Errorf("resumed at turn %d, the same bots play another episode", resume)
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

// Audit checks a finished match: its results fit the schema, and its replay verifies and tells the same.
func Audit(t testing.TB, g game.Game, match game.Match) {
	t.Helper()
	record := AuditArtifacts(t, g, match.Replay(), match.Results())
	outcome := match.Outcome()
	if len(outcome.Scores) != g.Info().Seats || len(outcome.Measures) != len(g.Info().Measures) {
		t.Errorf("outcome %+v lacks a seat or a measure", outcome)
	}
	if !reflect.DeepEqual(record.Outcome(), outcome) {
		t.Errorf("the replay's outcome is %+v, and the match's %+v", record.Outcome(), outcome)
	}
	if len(match.Story()) == 0 {
		t.Error("the match has no story")
	}
	for line := range bytes.Lines(match.Events()) {
		if !json.Valid(line) || !utf8.Valid(line) {
			t.Fatalf("event %q is not JSON in UTF-8", line)
		}
	}
}

// AuditArtifacts checks that results fit the schema, and that the replay verifies and gives the same results.
func AuditArtifacts(t testing.TB, g game.Game, replayBytes, results []byte) game.Record {
	t.Helper()
	resultsSchema, err := schema.Results(g)
	if err != nil {
		t.Fatal(err)
	}
	if err := schema.Validate(resultsSchema, results); err != nil || !utf8.Valid(results) {
		t.Errorf("results %s do not fit their schema: %v", results, err)
	}
	if !g.Recognises(replayBytes) {
		t.Error("the game does not recognise its own replay")
	}
	replay, err := g.ReadReplay(replayBytes)
	if err != nil {
		t.Fatal(err)
	}
	if summary := replay.Summary(); !json.Valid(summary) || !utf8.Valid(summary) {
		t.Errorf("summary %.200q is not JSON in UTF-8", summary)
	}
	record, err := replay.Verify()
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(bytes.TrimSpace(record.Results()), bytes.TrimSpace(results)) {
		t.Errorf("the replay's results are\n%s\nand the match's\n%s", record.Results(), results)
	}
	return record
}

func newSpec(g game.Game, config game.Config, seats []episode.Seat) episode.Spec {
	spec := episode.Spec{Info: g.Info(), Terms: config.Terms(), Match: g.Start(config), Seats: seats, Strict: true}
	episode.SeatAll(spec.Match, seats)
	return spec
}
