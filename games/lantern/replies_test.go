package lantern_test

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode/utf8"

	"cogarena/game"
	"cogarena/games/lantern"
	"cogarena/games/lantern/sim"
	"cogarena/internal/reply"
	"cogarena/internal/vectors"
)

// read takes a reply the whole way to an order, which is nil if it cannot be used.
func read(question game.Question, text string) game.Order {
	object, err := reply.Extract(text, lantern.Game{}.Info().OrderKeys)
	if err != nil {
		return nil
	}
	order, _ := question.Read(object)
	return order
}

// recordedReplies loads an episode's reply texts by turn and seat.
func recordedReplies(t *testing.T, episode referenceEpisode) map[[2]int][]string {
	replies := map[[2]int][]string{}
	if episode.Replies != "" {
		for _, row := range vectors.Lines[struct {
			Turn, Seat int
			Replies    []string
		}](t, "lantern/"+episode.Replies) {
			replies[[2]int{row.Turn, row.Seat}] = row.Replies
		}
	}
	return replies
}

// answerWith tries each text in turn, and then the warden.
func answerWith(m game.Match, request game.Request, texts []string) game.Decision {
	var failures []game.Failure
	for i, text := range texts {
		if order := read(m.Ask(request), text); order != nil {
			return game.Decision{Request: request, Order: order, Source: game.FromModel, Failures: failures}
		}
		failures = append(failures, game.Failure{Attempt: i + 1, Cause: game.CauseParse})
	}
	decision := scripted(m, request, lantern.Warden)
	decision.Source, decision.Failures = game.FromFallback, failures
	return decision
}

// ask freezes a question for a role, in the opening position unless arrange changes it.
func ask(t testing.TB, role string, arrange func(w *sim.World, seat int)) game.Question {
	m := lantern.Game{}.Start(configure(t, "", `{}`)).(*lantern.Match)
	seat := map[string]int{"hider": 0, "seeker": 1}[role]
	if arrange != nil {
		arrange(m.World(), seat)
	}
	return m.Ask(game.Request{Seat: seat})
}

// repliesThatDiffer maps each reference reply that we read differently to the order that we find.
var repliesThatDiffer = map[string]string{
	// Of several orders, the last is the answer.
	`{"intent":"scout","target":[100,200]} and then {"intent":"flee"}`: "flee",
	// A single wrapper key is taken off.
	`{"order":{"intent":"scout","target":[100,200]}}`: "scout to 100,200",
	// The reference loses these, and we recover them.
	`use {braces} wisely {"intent":"scout","target":[100,200]}`: "scout to 100,200",
	`{"intent":"hide" /* } */}`:                                 "hide to 400,300",
	`{'intent':'hide'}`:                                         "hide to 400,300",
	`{intent:"hide"}`:                                           "hide to 400,300",
	`{"intent":"hide" "aim":"hold"}`:                            "hide to 400,300",
	`{"intent":"hide","crawl":True}`:                            "hide to 400,300, crawling",
	`{"intent":"hide","target":[NaN,1]}`:                        "hide to 400,300",
	`{"intent":"hide","target":[+100,100]}`:                     "hide to 100,100",
}

func TestRepliesAreReadAsTheReferenceReadsThem(t *testing.T) {
	differing := map[string]bool{}
	for _, row := range vectors.Lines[struct {
		Role, Reply string
		Pos         [2]int
		Crates      [][3]int
		Order       json.RawMessage
	}](t, "lantern/replies.jsonl") {
		order := read(ask(t, row.Role, func(w *sim.World, seat int) {
			w.Cogs[seat].Place(sim.At(row.Pos).Times(sim.Fine))
			w.CrateCount = len(row.Crates)
			for id, crate := range row.Crates {
				w.SetCrate(sim.CrateID(id), sim.Point{X: crate[0], Y: crate[1]}, sim.CrateState(crate[2]))
			}
		}), row.Reply)
		if vectors.Diff(t, row.Order, marshal(t, order)) == "" {
			continue
		}
		differing[row.Reply] = true
		if order == nil || order.String() != repliesThatDiffer[row.Reply] {
			t.Errorf("%s reply %q:\n got %s\nwant %s", row.Role, row.Reply, marshal(t, order), row.Order)
		}
	}
	for text := range repliesThatDiffer {
		if !differing[text] {
			t.Errorf("%q is listed as differing, and does not", text)
		}
	}
}

func TestAwkwardReplies(t *testing.T) {
	for text, want := range map[string]string{
		`maybe {"intent":"wait"}</think>{"intent":"hide"}`:            "hide to 150,110",
		`Not {"intent":"push","crate":"C4"}. Final: {"intent":"fly"}`: "",
		`{"order":{"intent":"push","crate":4}}`:                       "push C4 to 150,110",
		`{"intent":"hide","target":[1e400,-1e400]}`:                   "hide to 1227,8",
		`{"intent":"hide","target":[1e30,"300"],"crawl":"Yes"}`:       "hide to 1227,300, crawling",
		`{"intent":"lock","crate":"C77"}`:                             "lock C6",
		`{"intent":"hide","params":{"target":[300,200]}}`:             "",
		`{"intent":"push","target":[9,9],"with":{"crate":"C4"}}`:      "",
		`{"intent":"hide","target":[9,9],"why":{"risk":"low"}}`:       "hide to 9,9",
		`{"intent":"hide","target":[300,`:                             "",
	} {
		got := ""
		if order := read(ask(t, "hider", nil), text); order != nil {
			got = order.String()
		}
		if got != want {
			t.Errorf("%s gives %q, want %q", text, got, want)
		}
	}
}

func TestAnyTextLeavesTheReplayValid(t *testing.T) {
	for written, want := range map[string]string{
		"done ✅":                 "done ✅",
		"owl 🦉\u3000":            "owl 🦉",
		`lone \udc00`:            "lone \ufffd",
		`</script>\u0000\u2028.`: "</script>\x00\u2028.",
		strings.Repeat("🦉", 33):  strings.Repeat("🦉", 32),
	} {
		m := lantern.Game{}.Start(configure(t, game.CertificationVariant, `{}`))
		drive(m, 1, func(r game.Request) game.Decision {
			return answerWith(m, r, []string{`{"intent":"wait","say":"` + written + `"}`})
		}, nil)
		replay := readReplay(t, m.Replay())
		decision, _ := replay.Recorded(game.Request{})
		if _, err := replay.Verify(); err != nil || !utf8.Valid(m.Replay()) || decision.Order.(sim.Order).Say != want {
			t.Errorf("%q is recorded as %q, and verifying gives %v", written, decision.Order.(sim.Order).Say, err)
		}
	}
}

func FuzzOrderReading(f *testing.F) {
	f.Add(`{"intent":"push","target":["x=12px",3.5e2],"crate":"c9","aim":" Hold","crawl":1,"note":"a\nb","say":"é"}`,
		true)
	f.Add(`{"intent":"PRY","target":{"x":-99999999999999999999,"y":"-"},"crate":-1}`, false)
	hider := ask(f, "hider", nil)
	seeker := ask(f, "seeker", func(w *sim.World, _ int) { w.SetCrate(3, sim.Centre, sim.Locked) })
	f.Fuzz(func(t *testing.T, text string, hiding bool) {
		question := map[bool]game.Question{true: hider, false: seeker}[hiding]
		order, usable := read(question, text).(sim.Order)
		if !usable {
			return
		}
		_, needsCrate := order.Intent.Needs()
		if !order.Intent.Suits(hiding) || needsCrate != (order.Crate != sim.NoCrate) ||
			order.Target != order.Target.Inset(7) ||
			utf8.RuneCountInString(order.Note) > 140 || !utf8.ValidString(order.Note) || !utf8.ValidString(order.Say) {
			t.Fatalf("illegal order %#v", order)
		}
	})
}
