package tandem

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"cogarena/game"
	"cogarena/game/gametest"
	"cogarena/games/tandem/replay"
	"cogarena/games/tandem/sim"
	"cogarena/games/tandem/view"
)

// The file format, as docs/tandem-protocol.md gives it.
const (
	hashRecord = iota + 1
	inputRecord
	joinRecord
	leaveRecord
	chatRecord
	debugRecord

	maxChat = 900
)

var le = binary.LittleEndian

func appendString(file []byte, s string) []byte {
	return append(le.AppendUint16(file, uint16(len(s))), s...)
}

// stateHashes lists the hash after each tick, for as long as they agree with the recorded ones.
func stateHashes(m *Match) (hashes []uint64) {
	for walker := m.Walk(); walker.Step() && walker.Mismatch() == sim.None; {
		hashes = append(hashes, walker.World.Hash())
	}
	return hashes
}

func shortMatch(t testing.TB) *Match {
	config := defaultConfig()
	config.Seed, config.MaxTicks = 5, 200
	return playBots(t, config, Porter, Mule)
}

func TestGoldenEpisode(t *testing.T) {
	m := shortMatch(t)
	gametest.Golden(t, "episode.txt", bytes.Join([][]byte{
		m.SoFar().Summary(), m.Results(), m.Events(), []byte(strings.Join(m.Story(), "\n")),
	}, []byte("\n")))
}

// edit replaces text with some of the same length, so that the records' sizes still hold.
func edit(t *testing.T, file []byte, from, to string) []byte {
	t.Helper()
	if len(from) != len(to) || !bytes.Contains(file, []byte(from)) {
		t.Fatalf("cannot turn %q into %q", from, to)
	}
	return bytes.Replace(file, []byte(from), []byte(to), 1)
}

func TestVerifyNamesWhatWasAltered(t *testing.T) {
	m := shortMatch(t)
	file := m.Replay()
	hashes := stateHashes(m)
	hash := string(le.AppendUint64(nil, hashes[99]))
	for _, c := range []struct {
		from, to, what string
		tick           int
	}{
		{hash, "12345678", "the state", 100},
		{`"seed":5`, `"seed":6`, "course", 0},
		{`"goalPad":[3`, `"goalPad":[1`, "course", 0},
		{`"start":[0`, `"start":[1`, "course", 0},
		{`"num_agents":2`, `"num_agents":3`, "num_agents is 3", 0},
		{`"totalMassGrams":12`, `"totalMassGrams":13`, "mass", 0},
		{`"turnTicks":48`, `"turnTicks":49`, "for turn 1, but comes in turn 0", 71},
		{`"alias":"Rust","source"`, `"alias":"Dust","source"`, `alias "Dust"`, 24},
		{`"alias":"Rust","policy"`, `"alias":"Dust","policy"`, `Rust is registered as "Dust"`, 0},
		{`"kind":"scripted"`, `"kind":"external"`, "policyKinds should be", m.Tick()},
		{`"source":"scripted"`, `"source":"scribble"`, "unknown source", 24},
		{`,140,0,0,0]`, `,141,0,0,0]`, "the state", 25},
		{`"effort":0.55`, `"effort":0.95`, "Rust's order", 24},
		{`"drops":0`, `"drops":1`, "results: drops should be 0", m.Tick()},
		{`"k":"result"`, `"k":"resul_"`, "no results", m.Tick()},
		{`"gameOverTicks":48`, `"gameOverTicks":49`, "the state", m.Tick() - 48},
	} {
		_, err := mustRead(t, edit(t, file, c.from, c.to)).Verify()
		mismatch, ok := errors.AsType[*game.Mismatch](err)
		if !ok || mismatch.Tick != c.tick || !strings.Contains(mismatch.What, c.what) {
			t.Errorf("with %q: %v, want %q at tick %d", c.to, err, c.what, c.tick)
		}
	}
}

func TestVerifySaysWhatItCouldNotCheck(t *testing.T) {
	file := shortMatch(t).Replay()
	for want, changed := range map[string][]byte{
		"trust: who played (the register records), free text, latencies and failed attempts": edit(t, file,
			`"baseline":"mule"`, `"baseline":"lark"`),
		`unchecked: key "fogginess"`:  edit(t, file, `"fastMode":true`, `"fogginess":100`),
		`unchecked: key "latency_us"`: edit(t, file, `"latency_ms"`, `"latency_us"`),
		`unchecked: record "rain"`: appendString(append(bytes.Clone(file), chatRecord, 0, 0, 1, 0, 0),
			`{"k":"rain","seat":"both"}`),
	} {
		record, err := mustRead(t, changed).Verify()
		if err != nil {
			t.Errorf("got %v, want %q", err, want)
		} else if got := record.(game.CoverageTeller).Coverage().String(); !strings.HasSuffix(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestUnusableReplaysAreRefused(t *testing.T) {
	file := shortMatch(t).Replay()
	extended := func(record ...byte) []byte { return append(bytes.Clone(file), record...) }
	for want, damaged := range map[string][]byte{
		"game version":      edit(t, file, "tandem\x01\x001", "tandem\x01\x002"),
		"not Tandem's":      edit(t, file, "tandem", "random"),
		"turnTicks is 0":    edit(t, file, `"turnTicks":48`, `"turnTicks": 0`),
		"leaves the grid":   edit(t, file, `"routeCols":[0`, `"routeCols":[9`),
		"not a rectangle":   edit(t, file, `[[-2000000,-2000000`, `[[-2000000,92000000`),
		"lengths of":        edit(t, file, `"routeY"`, `"routeZ"`),
		"unknown type 9":    extended(9),
		"cut short":         extended(debugRecord, 0, 0, 0, 0, 0, 255, 255, 255, 255),
		"runs backward":     extended(chatRecord, 0, 0, 0, 0, 0, 0, 0),
		"joins as number 2": extended(joinRecord, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0),
		"number 5 leaves":   extended(leaveRecord, 0, 0, 0, 0, 5),
		"hashes come":       extended(hashRecord, 255, 255, 255, 255, 0, 0, 0, 0, 0, 0, 0, 0),
	} {
		if _, err := (Game{}).ReadReplay(damaged); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestRecordsThatPlaybackIgnoresAreSkipped(t *testing.T) {
	file := append(shortMatch(t).Replay(), inputRecord, 0, 0, 0, 0, 0, 7, debugRecord, 0, 0, 0, 0, 0, 1, 0, 0, 0, 'x')
	for _, text := range []string{"\xff not JSON", `{"k":"order","seat":2,"q":[0,0,0,0,0,0]}`,
		`{"k":"order","seat":0,"q":[1,2,3]}`} {
		file = appendString(append(file, chatRecord, 0, 0, 1, 0, 0), text)
	}
	file = append(file, hashRecord, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 'a', 'n', 'y')
	recorded := mustRead(t, file)
	_, err := recorded.Verify()
	if err != nil || !bytes.Contains(recorded.Summary(), []byte(`"utf8Repairs":1,"inputRecords":1`)) {
		t.Errorf("%v, with the summary %.400s", err, recorded.Summary())
	}
}

func TestLongNamesAndTokensDoNotSpoilAReplay(t *testing.T) {
	config := defaultConfig()
	config.MaxTicks, config.Tokens = 50, []string{"first-secret", "second-secret"}
	config.SetSeedAndNames(1, []string{strings.Repeat("\x01\"", 40_000), strings.Repeat("名\u2028", 40_000)})
	m := playBots(t, config, Porter)
	gametest.Audit(t, Game{}, m)
	if bytes.Contains(m.Replay(), []byte("-secret")) {
		t.Error("a token is in the replay")
	}
}

func TestAFaultDuringTheFinalTicksKeepsTheOutcome(t *testing.T) {
	m := Game{}.Start(defaultConfig()).(*Match)
	m.Advance(5)
	m.Stop(game.EndDeadline)
	m.Advance(5)
	m.Stop(game.EndFault)
	gametest.Audit(t, Game{}, m)
	if rule := m.World.EndRule; rule != sim.EndWallClock {
		t.Errorf("ended by %v", rule)
	}
}

func TestAnOrderRecordIsShortValidJSONWhateverWasWritten(t *testing.T) {
	text := rapid.OneOf(rapid.String(),
		rapid.StringOfN(rapid.SampledFrom([]rune("\"\\\t\x00\u2028🛋")), 100, 2000, -1))
	rapid.Check(t, func(t *rapid.T) {
		number := func(name string) json.Number {
			encoded, _ := json.Marshal(rapid.Float64().Draw(t, name))
			return json.Number(encoded)
		}
		order, err := new(question).Read(game.Object{
			"note": text.Draw(t, "note"), "say": text.Draw(t, "say"), "drive": []any{number("x"), number("y")},
			"effort": number("effort"), "yield": number("yield"), "twist": number("twist"), "brace": number("brace"),
		})
		if err != nil {
			t.Fatal(err)
		}
		given := order.(view.Order)
		if sim.OrderOf(given.Numbers()) != given.Order {
			t.Fatalf("%+v is out of range", given)
		}
		fact := replay.OrderRecord(&game.Decision{
			Request: game.Request{Turn: 86_400}, Order: order, Source: game.FromPlayer, Latency: 1 << 62,
		})
		record := replay.AppendChat(nil, fact)
		var read view.Record
		if err := json.Unmarshal(record, &read); err != nil || !utf8.Valid(record) ||
			utf8.RuneCount(record) > maxChat || read.Order() != given {
			t.Fatalf("%v: %s", err, record)
		}
	})
}

func FuzzReadReplay(f *testing.F) {
	config := defaultConfig()
	config.MaxTicks, config.StartWaitTicks, config.GameOverTicks = 10, 1, 1
	f.Add(playBots(f, config, Porter).Replay())
	bare := le.AppendUint64([]byte("COWLDTDM\x01\x00\x06\x00tandem\x01\x001"), 0)
	f.Add(append(appendString(bare, `{"lobbyJoinTimeoutTicks":1}`), hashRecord, 99, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0))
	f.Fuzz(func(t *testing.T, file []byte) {
		read, err := Game{}.ReadReplay(file)
		if err != nil {
			return
		}
		recorded := read.(*replay.Replay)
		if summary := recorded.Summary(); !json.Valid(summary) || !utf8.Valid(summary) {
			t.Errorf("the summary is %q", summary)
		}
		_, _ = recorded.Verify()
		recorded.Recorded(game.Request{Turn: 1})
		walker := recorded.Walk()
		for walker.Step() {
			walker.View(sim.Fore)
		}
		recorded.Report(&walker.Position).Story()
	})
}

func BenchmarkEpisode(b *testing.B) {
	config := defaultConfig()
	for b.Loop() {
		config.Seed++
		m := playBots(b, config, Porter)
		m.Replay()
		m.Results()
	}
}
