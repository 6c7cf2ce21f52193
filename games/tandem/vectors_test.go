package tandem

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"path"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	host "cogarena/episode"
	"cogarena/game"
	"cogarena/game/gametest"
	"cogarena/game/settings"
	"cogarena/games/tandem/replay"
	"cogarena/games/tandem/replay/cursor"
	"cogarena/games/tandem/sim"
	"cogarena/internal/reply"
	"cogarena/internal/vectors"
)

type referenceEpisode struct {
	Name           string
	Config         json.RawMessage
	Seats          [2]string
	JoinTicks      [2]int `json:"join_ticks"`
	RegisterTicks  [2]int `json:"register_ticks"`
	LeaveTicks     [2]int `json:"leave_ticks"`
	SecondsPerTurn int    `json:"seconds_per_turn"`
	StopTick       int    `json:"wall_clock_stop_tick"`
	LastHash       uint64 `json:"last_hash,string"`
	HashChain      string `json:"hash_chain"`
}

func (e referenceEpisode) file(t testing.TB, suffix string) []byte {
	return vectors.Read(t, "tandem/replays/"+e.Name+suffix)
}

func referenceEpisodes(t testing.TB) []referenceEpisode {
	return vectors.Lines[referenceEpisode](t, "tandem/episodes.jsonl")
}

func mustRead(t testing.TB, file []byte) *replay.Replay {
	t.Helper()
	recorded, err := Game{}.ReadReplay(file)
	if err != nil {
		t.Fatal(err)
	}
	return recorded.(*replay.Replay)
}

func playBots(t testing.TB, config game.Config, bots ...string) *Match {
	t.Helper()
	match, err := host.PlayBots(context.Background(), Game{}, config, nil, bots...)
	if err != nil {
		t.Fatal(err)
	}
	return match.(*Match)
}

func readText(q game.Question, text string) (game.Order, error) {
	object, err := reply.Extract(text, info.OrderKeys)
	if err != nil {
		return nil, err
	}
	return q.Read(object)
}

type recordedReply struct {
	Turn, Seat, Attempt int
	LatencyMS           int `json:"latency_ms"`
	Text, Error         string
}

// decide does what the reference's server did for a seat, with the replies that it got.
func (e referenceEpisode) decide(m *Match, request game.Request, replies []recordedReply, guarded bool) game.Decision {
	decision := game.Decision{Request: request, Source: game.FromFallback, Order: m.BotOrder(request, Porter)}
	switch seat := e.Seats[request.Seat]; {
	case !strings.HasPrefix(seat, "llm") || !slices.Contains(m.World.Roster, request.Seat):
		decision.Source, decision.Order = game.FromBot, m.BotOrder(request, cmp.Or(info.BotCalled(seat), Porter))
	case guarded:
		decision.Failures = []game.Failure{{Cause: game.CauseBudgetGuard}}
	case seat == "llm_no_credentials":
		decision.Failures = []game.Failure{{Cause: game.CauseNoCredentials}}
	}
	for _, r := range replies {
		if r.Turn != request.Turn || r.Seat != request.Seat {
			continue
		}
		cause := game.CauseTransport
		if strings.Contains(r.Error, "Timeout") {
			cause = game.CauseTimeout
		} else if r.Error == "" {
			order, err := readText(m.Ask(request), r.Text)
			if cause = game.CauseParse; err == nil {
				decision.Source, decision.Order = game.FromModel, order
				decision.Latency = time.Duration(r.LatencyMS) * time.Millisecond
				break
			}
		}
		decision.Failures = append(decision.Failures, game.Failure{Attempt: r.Attempt, Cause: cause})
	}
	return decision
}

// play restages the episode a tick at a time, with its late joins and its leaves.
func (e referenceEpisode) play(t *testing.T, asked func(*Match, game.Request)) *Match {
	config := defaultConfig()
	if err := settings.ApplyAll(config, e.Config); err != nil {
		t.Fatal(err)
	}
	var replies []recordedReply
	if slices.Contains(e.Seats[:], "llm") {
		replies = vectors.Lines[recordedReply](t, "tandem/replays/"+e.Name+".replies.jsonl.gz")
	}
	m, timing, guarded := newMatch(config), config.Terms().Timing, false
	for !m.Over() {
		e.changeRoster(m, config.names())
		m.World.StartIfOverdue()
		if m.Tick() == e.StopTick {
			m.Stop(game.EndDeadline)
		}
		if requests, turn := m.Open(); turn {
			left := timing.Budget - time.Duration(requests[0].Turn*e.SecondsPerTurn)*time.Second
			if !guarded && left < timing.Guard {
				m.Guard(left)
				guarded = true
			}
			var decisions []game.Decision
			for _, request := range requests {
				asked(m, request)
				decisions = append(decisions, e.decide(m, request, replies, guarded))
			}
			m.Answer(decisions)
		}
		m.Advance(1)
	}
	return m
}

func (e referenceEpisode) changeRoster(m *Match, names []string) {
	for seat, name := range names {
		switch m.Tick() {
		case e.LeaveTicks[seat]:
			m.apply(replay.Leave{Index: slices.Index(m.World.Roster, seat)})
		case e.JoinTicks[seat]:
			m.apply(replay.Join{Index: seat, Name: name})
		}
	}
	for seat, policy := range e.Seats {
		entrant := game.Policy{Bot: policy, Label: policy}
		if strings.HasPrefix(policy, "llm") {
			entrant = game.Policy{Kind: game.Prompted}
		}
		if m.Tick() == e.RegisterTicks[seat] {
			m.Seat(seat, entrant)
		}
	}
}

const jsonString = `"(?:[^"\\]|\\.)*"`

var (
	botTexts = regexp.MustCompile(`("source":"(?:scripted|fallback)","latency_ms":0,"note":)` +
		jsonString + `(.*?"say":)` + jsonString)
	freeTexts  = regexp.MustCompile(`("detail":|"slip_pct":\d+,"note":)` + jsonString)
	tokenTexts = regexp.MustCompile(`"tokens":\[.*\]`)
)

// withoutOurWords blanks the texts that are each implementation's own.
func withoutOurWords(text []byte) string {
	text = freeTexts.ReplaceAll(botTexts.ReplaceAll(text, []byte("$1$2")), []byte("$1"))
	return string(tokenTexts.ReplaceAll(text, nil))
}

// records cuts a file into records that hold all of its bytes but the time stamp, the tokens and our own words.
func records(file []byte) []string {
	c := cursor.Cursor{Rest: file}
	list := []string{fmt.Sprintf("%q %q %q", c.Bytes(10), c.Sized(), c.Sized())}
	c.U64()
	list = append(list, withoutOurWords(c.Sized()))
	for len(c.Rest) > 0 {
		record := fmt.Sprintf("%x ", c.Bytes(5))
		switch file[len(file)-len(c.Rest)-5] {
		case hashRecord:
			record += fmt.Sprint(c.U64())
		case joinRecord:
			record += fmt.Sprintf("%d %q %d", c.U8(), c.Sized(), c.U16())
			c.Sized()
		case leaveRecord:
			record += fmt.Sprint(c.U8())
		default:
			record += fmt.Sprint(c.U8(), withoutOurWords(c.Sized()))
		}
		list = append(list, record)
	}
	return list
}

func sameLists(t *testing.T, what string, got, want []string) {
	t.Helper()
	for i := range min(len(got), len(want)) {
		if got[i] != want[i] {
			t.Fatalf("%s %d is\n%s\nwant\n%s", what, i, got[i], want[i])
		}
	}
	if len(got) != len(want) {
		t.Fatalf("%d of %s, want %d", len(got), what, len(want))
	}
}

// chartKeys are those that we add to the reference's rows, for the platform.
var chartKeys = regexp.MustCompile(`(?m),("agent":[01]|"tick":\d+,"kind":"summary")}$`)

// withoutOrders drops the rows that the reference does not write, and corrects the closing row's count.
func withoutOrders(events []byte) []string {
	all := strings.Split(chartKeys.ReplaceAllString(string(events), "}"), "\n")
	rows := slices.DeleteFunc(slices.Clone(all),
		func(row string) bool { return strings.Contains(row, `"kind":"order"`) })
	last := len(rows) - 2
	const count = `"events":%d,`
	rows[last] = strings.Replace(rows[last], fmt.Sprintf(count, len(all)-2), fmt.Sprintf(count, last), 1)
	return rows
}

func TestPlayingAReferenceEpisodeWritesItsFiles(t *testing.T) {
	viewFiles := vectors.Glob(t, "tandem/views/*")
	for _, e := range referenceEpisodes(t) {
		t.Run(e.Name, func(t *testing.T) {
			var views []string
			m := e.play(t, func(m *Match, r game.Request) {
				views = append(views, withoutOurWords(fmt.Appendf(nil, `{"tick":%d,"seat":%d,"view":%s}`, r.Tick,
					r.Seat, m.Ask(r).View())))
			})
			sameLists(t, "record", records(m.Replay()), records(e.file(t, ".replay")))
			sameLists(t, "event", withoutOrders(m.Events()), strings.Split(string(e.file(t, ".events.jsonl.gz")), "\n"))
			if got, want := m.Results(), e.file(t, ".results.json"); !bytes.Equal(got, want) {
				t.Errorf("results\n%s\nwant\n%s", got, want)
			}
			if file := path.Join("tandem/views", e.Name+".jsonl.gz"); slices.Contains(viewFiles, file) {
				sameLists(t, "view", views,
					strings.Split(strings.TrimSpace(withoutOurWords(vectors.Read(t, file))), "\n"))
			}
		})
	}
}

func TestEveryReferenceReplayVerifiesAndSummarises(t *testing.T) {
	for _, e := range referenceEpisodes(t) {
		t.Run(e.Name, func(t *testing.T) {
			file := e.file(t, ".replay")
			gametest.AuditArtifacts(t, Game{}, file, e.file(t, ".results.json"))
			if diff := vectors.Diff(t, e.file(t, ".summary.json.gz"), mustRead(t, file).Summary()); diff != "" {
				t.Error(diff)
			}
		})
	}
}

// The reference's lobby waits for its players, and the score's clock runs meanwhile.
func TestRepeatingAReferenceReplayGivesItsPlay(t *testing.T) {
	for _, e := range referenceEpisodes(t) {
		recorded := mustRead(t, e.file(t, ".replay"))
		want, err := recorded.Verify()
		if err != nil {
			t.Fatal(err)
		}
		repeat, err := host.FromReplay(Game{}, recorded)
		for err == nil && !repeat.Over() {
			_, err = repeat.Step()
		}
		if !want.Outcome().Complete {
			continue
		}
		m := repeat.Match().(*Match)
		if err != nil || !reflect.DeepEqual(m.Outcome(), want.Outcome()) {
			t.Errorf("%s: got %v (%v), want %v", e.Name, m.Outcome(), err, want.Outcome())
		}
		if !reflect.DeepEqual(m.recording.Legs(), recorded.Legs()) {
			t.Errorf("%s: the turns differ", e.Name)
		}
		gametest.Audit(t, Game{}, m)
	}
}

func TestBotsScoreAsInTheReference(t *testing.T) {
	for _, want := range vectors.Lines[struct {
		Seed      int64
		Variant   string
		Seats     []string
		Digest    int32
		LastHash  uint64 `json:"last_hash,string"`
		HashChain string `json:"hash_chain"`
		Results   json.RawMessage
	}](t, "tandem/results.jsonl.gz") {
		m := playBots(t, gametest.Config(t, Game{}, want.Variant, want.Seed), want.Seats...)
		chain := vectors.Decode[struct{ HashChain string }](t, m.SoFar().Summary()).HashChain
		if m.World.Course.Digest != want.Digest || m.World.Hash() != want.LastHash || chain != want.HashChain ||
			!bytes.Equal(bytes.TrimSpace(m.Results()), want.Results) {
			t.Fatalf("%v on seed %d: %s, want %s", want.Seats, want.Seed, m.Results(), want.Results)
		}
	}
}

func TestThePublishedHashesMatch(t *testing.T) {
	want := vectors.Load[struct {
		Seed          int64
		Stride, Ticks int
		Hashes        []string
	}](t, "tandem/golden_hashes.json")
	config := defaultConfig()
	config.Seed, config.StartWaitTicks = want.Seed, 1
	m := playBots(t, config, Porter)
	hashes := stateHashes(m)
	var got []string
	for i := 0; i < want.Ticks; i += want.Stride {
		got = append(got, strconv.FormatUint(hashes[i], 10))
	}
	sameLists(t, "hash", got, want.Hashes)
	if ended := m.Tick() - config.GameOverTicks; ended != want.Ticks {
		t.Errorf("the game ended at tick %d, want %d", ended, want.Ticks)
	}
}

// replyDifferences lists the rows of the vectors that we read differently, with the reason.
var replyDifferences = map[int]string{
	4:   "recovered: braces in the prose after the order",
	5:   "of several orders, the last counts",
	6:   "recovered: braces in the prose before the order",
	8:   "a single wrapper key is unwrapped",
	17:  "recovered: single quotes",
	18:  "recovered: a bare key",
	22:  "recovered: a missing comma",
	115: "recovered: a missing comma",
	26:  "recovered: a plus sign",
	29:  "recovered: the fields beside Infinity",
	31:  "an oddity of the reference's parser: a lone minus sign",
	35:  "a key in the wrong case is asked for again, not left to its default",
	51:  "an oddity of the reference's parser: a lone point",
}

func TestRepliesAreReadAsInTheReference(t *testing.T) {
	for i, want := range vectors.Lines[struct {
		Text, Outcome, Record string
		HasPrevious           bool `json:"has_previous"`
	}](t, "tandem/replies.jsonl") {
		q := &question{drive: sim.Vec{Y: -sim.One}}
		if want.HasPrevious {
			q.drive = sim.Vec{X: -2896, Y: 2896}
		}
		got := ""
		if order, err := readText(q, want.Text); err == nil {
			fact := replay.OrderRecord(&game.Decision{
				Request: game.Request{Turn: 7}, Order: order, Source: game.FromModel,
			})
			got = string(replay.AppendChat(nil, fact))
		}
		if why, listed := replyDifferences[i]; listed == (got == want.Record) {
			t.Errorf("row %d, %.200q, listed as differing: %q\ngives %s\nand in the reference %s", i, want.Text, why,
				got, want.Record)
		}
	}
}
