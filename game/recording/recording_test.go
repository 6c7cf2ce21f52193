package recording_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"cogarena/game"
	"cogarena/game/recording"
)

func TestTakeDueGivesEachEntryOnceWhileTheListGrows(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var list, taken []int
		next := 0
		for tick, count := range rapid.SliceOf(rapid.IntRange(0, 3)).Draw(t, "entries by tick") {
			list = append(list, slices.Repeat([]int{tick}, count)...)
			taken = append(taken, recording.TakeDue(list, &next, func(entry *int) bool { return *entry < tick })...)
			if want := list[:len(list)-count]; !slices.Equal(taken, want) {
				t.Fatalf("by tick %d it has taken %v, want %v", tick, taken, want)
			}
		}
	})
}

func TestOnlyAModelsOrAPlayersLatencyIsRecorded(t *testing.T) {
	for source, want := range map[game.Source]time.Duration{
		game.FromModel: time.Second, game.FromPlayer: time.Second, game.FromBot: 0, game.FromFallback: 0,
	} {
		failure := game.Failure{Attempt: 1, Cause: game.CauseTimeout, Detail: "late"}
		given := game.Decision{Source: source, Latency: time.Second, Failures: []game.Failure{failure}}
		failed := []recording.Failure{recording.Failure(failure)}
		got := recording.Decision(given.Request, nil, string(source), recording.LatencyMS(&given), failed)
		given.Latency = want
		if !reflect.DeepEqual(got, given) {
			t.Errorf("got %+v, want %+v", got, given)
		}
	}
}

func TestErrorsAboutAFileStayShortAndOnOneLine(t *testing.T) {
	long := strings.Repeat("x\n", 1000)
	for want, err := range map[string]error{
		`its protocol is "x\nx`:                 recording.CheckLabel("protocol", long, "v1"),
		`the rules of version "2"`:              recording.CheckRulesVersion("version", long, "2"),
		"its config is over the limit of 1 KiB": recording.ReadPart("its config", []byte(long), 1, new(any)),
		"its config: invalid character":         recording.ReadPart("its config", []byte(long), 2, new(any)),
	} {
		if err == nil || !strings.Contains(err.Error(), want) || len(err.Error()) > 160 {
			t.Errorf("got %v, want a short error with %q", err, want)
		}
	}
}
