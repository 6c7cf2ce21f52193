package cli

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"math"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"cogarena/game"
	"cogarena/game/protocol"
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
	if got := newShell(t).run(args...); got.status != 0 {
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
	if len(report.Servers) != 1 || report.Servers[0].StartUpMS <= 0 || report.Servers[0].PeakMegabytes < 1 {
		t.Errorf("the servers are %+v", report.Servers)
	}
}
