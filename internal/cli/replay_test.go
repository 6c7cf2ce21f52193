package cli

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"math"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"cogarena/game"
	"cogarena/game/protocol"
	"cogarena/internal/bench"
	"cogarena/internal/testenv"
	"cogarena/internal/vectors"
)

func gzipped(data string) string {
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed)
	_, _ = w.Write([]byte(data))
	w.Close()
	return packed.String()
}

func TestVerifyRefusesDamagedReplays(t *testing.T) {
	inEachGame(t, func(s shell, info *game.Info) {
		s.ok(shortPlay(info, info.Fallback, "--out", "e")...)
		replay := s.read("e/replay")
		s.write("packed", gzipped(replay))
		s.ok("replay", "verify", "packed")

		score := regexp.MustCompile(`"scores":\[\d`).FindStringIndex(replay)[1] - 1
		for name, content := range map[string]string{
			"empty": "", "text": "hello", "cut": replay[:len(replay)/2], "cut-packed": gzipped(replay)[:500],
			"score": replay[:score] + string(replay[score]^1) + replay[score+1:],
		} {
			s.write(name, content)
			s.fails(1, name+": ", "replay", "verify", name)
		}
		got := s.run("replay", "verify", "cut", "e", "gone")
		if got.status != 1 || strings.Count(got.stdout, "\n") != 3 ||
			!strings.Contains(got.stderr, "2 of 3 replays failed") {
			s.Errorf("three files give %+v", got)
		}
	})
}

func TestAReplayOfOtherRulesIsSummarisedAndNotCalledDamaged(t *testing.T) {
	changes := map[string][3]string{
		"lantern": {`"game_version":"2"`, `"game_version":"1"`, `"1", which is older than`},
		"tandem":  {"tandem\x01\x001", "tandem\x01\x002", `game version "2"`},
	}
	inEachGame(t, func(s shell, info *game.Info) {
		change, special := changes[info.Name]
		if !special {
			change = [3]string{"replay.v1", "replay.v7", "replay.v7"}
		}
		s.ok(shortPlay(info, info.Fallback, "--out", "e")...)
		s.write("other", strings.Replace(s.read("e/replay"), change[0], change[1], 1))
		got := s.run("replay", "verify", "other")
		s.contains(got.stderr, "cannot be played or checked", change[2])
		if got.status != 1 || strings.Contains(got.stderr, "damaged") {
			s.Errorf("verify gives %+v", got)
		}
		got = s.run("replay", "summary", "other")
		s.contains(got.stderr, change[2])
		if summary := vectors.Decode[game.Object](s, []byte(got.stdout)); got.status != 0 || summary["config"] == nil {
			s.Errorf("summary gives %+v", got)
		}
	})
}

func TestVerifyRefusesAnOversizedReplay(t *testing.T) {
	s := newShell(t)
	s.write("bomb", gzipped(strings.Repeat(" ", protocol.MaxReplayMiB<<20+1)))
	s.fails(1, "over the limit of 64 MiB", "replay", "verify", "bomb")
}

func TestVerifyAcceptsEveryReferenceReplay(t *testing.T) {
	args := []string{"replay", "verify"}
	for _, pattern := range []string{
		"lantern/replays/*.json.gz", "tandem/replays/*.replay", "cooking/replays/*.replay.json.gz",
	} {
		for _, name := range vectors.Glob(t, pattern) {
			args = append(args, vectors.Path(t, name))
		}
	}
	if got := newShell(t).run(args...); got.status != 0 || strings.Contains(got.stdout, "unknown") {
		t.Error(got.stdout)
	}
}

func TestBenchReportsEveryFigure(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("a server's memory is read from /proc")
	}
	cogame := testenv.Build(t, "cogame")
	s := newShell(t)
	var report benchReport
	err := json.Unmarshal([]byte(s.ok("bench", "lantern", "--time", "1ms", "--cogame", cogame, "--json")), &report)
	if err != nil {
		t.Fatal(err)
	}
	if len(report.Rates) != 2 ||
		math.Abs(report.Rates[0].Ratio*20*0.28/report.YardstickSeconds/report.Rates[0].PerSecond-1) > 1e-9 {
		t.Errorf("the rates are %+v", report.Rates)
	}
	if len(report.Workbench) < 3 ||
		!slices.ContainsFunc(report.Workbench, func(c bench.Cost) bool { return strings.Contains(c.Name, "exec:") }) ||
		slices.ContainsFunc(report.Workbench, func(c bench.Cost) bool { return c.MS <= 0 }) {
		t.Errorf("the workbench's costs are %+v", report.Workbench)
	}
	if len(report.Servers) != 1 || report.Servers[0].StartUpMS <= 0 || report.Servers[0].PeakMegabytes < 1 {
		t.Errorf("the servers are %+v", report.Servers)
	}
}
