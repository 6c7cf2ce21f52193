package web_test

import (
	"context"
	"fmt"
	"net/http/httptest"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"cogarena/episode"
	"cogarena/game"
	"cogarena/game/frames"
	"cogarena/game/gametest"
	"cogarena/game/protocol"
	"cogarena/games"
	"cogarena/internal/browsertest"
	"cogarena/internal/replytest"
	"cogarena/internal/viewer"
	"cogarena/model"
)

func TestBadReplaysShowAMessage(t *testing.T) {
	type failure struct {
		replay []byte
		want   string
	}
	failures := []failure{{[]byte(markup), "not a replay of any known game"}, {nil, "HTTP 404"}}
	for _, p := range games.All() {
		replay := ourReplay(t, p)
		failures = append(failures, failure{replay[:len(replay)/2+1], "damaged " + p.Game().Info().Title})
	}
	page := browsertest.New(t, 360, 300)
	check := func(address, want string) {
		t.Helper()
		message := load(page, address)
		if !strings.Contains(message, want) || !strings.Contains(page.Text("body"), message[1:]) {
			t.Errorf("the page's error is %q and its text %q, want %q in both", message, page.Text("body"), want)
		}
	}
	for _, host := range hosts {
		for _, f := range failures {
			check(host(t, viewer.Episode{Replay: f.replay}), f.want)
		}
	}
	site, gone := bundleSite(t), httptest.NewServer(nil)
	gone.Close()
	check(site+"#replay="+url.QueryEscape(gone.URL), "unreachable")
	for _, message := range page.TakeErrors() {
		if !strings.HasPrefix(message, "Failed to load resource") {
			t.Errorf("the console says: %s", message)
		}
	}
}

func TestAWrongDigestIsPlayedWithAWarning(t *testing.T) {
	lantern, err := games.All().Find("lantern")
	if err != nil {
		t.Fatal(err)
	}
	replay := regexp.MustCompile(`"t":48,"d":\d+`).ReplaceAll(ourReplay(t, lantern), []byte(`"t":48,"d":1`))
	page := browsertest.New(t, 360, 640)
	for _, host := range hosts {
		mustLoad(t, page, host(t, viewer.Episode{Replay: replay}))
		page.Await("warning.innerText.includes('tick 48') && document.getElementById('review-tab').hidden")
		if warning := page.Text("#warning"); strings.ContainsAny(warning, "{[%") {
			t.Errorf("the warning is not in words: %s", warning)
		}
		page.Do(chromedp.KeyEvent(kb.End))
		page.Await(endCard)
	}
}

const markup = "<img src=x onerror=alert(1)>"

// talkative plays an episode in which every name, remark, note and reply is as
// long and as awkward as it can be. The model's first answers for seat 0 are unusable.
func talkative(t *testing.T, p protocol.Protocol, order func(text string) string) (viewer.Episode, []episode.Entry) {
	text := markup + strings.Repeat("灯𝄞Ｗ", 100)
	config := gametest.Config(t, p.Game(), "certification", 5)
	config.SetSeedAndNames(5, slices.Repeat([]string{game.Cut(text, 48)}, p.Game().Info().Seats))
	eloquent := gametest.ModelFunc(func(context.Context, model.Request) (model.Response, error) {
		usage := model.Usage{InputTokens: 1234, OutputTokens: 56}
		return model.Response{Text: markup + order(text), Usage: usage}, nil
	})
	seats := gametest.Prompted(config, markup, eloquent)
	refusals := len(config.Terms().Timing.Attempts)
	seats[0].Model = gametest.ModelFunc(func(ctx context.Context, request model.Request) (model.Response, error) {
		refusals--
		if refusals >= 0 {
			return model.Response{Text: "I would rather not."}, nil
		}
		return eloquent.Complete(ctx, request)
	})
	played, err := episode.New(p.Game(), config, seats)
	if err != nil {
		t.Fatal(err)
	}
	var log []episode.Entry
	spec := episode.Spec{Log: func(e episode.Entry) { log = append(log, e) }}
	if _, err := played.Run(t.Context(), spec); err != nil {
		t.Fatal(err)
	}
	stored := viewer.Episode{Replay: played.Match().Replay(), Decisions: episode.EncodeLog(log)}
	return stored, slices.DeleteFunc(log, func(e episode.Entry) bool { return e.Seat != 0 })
}

// misfits lists whatever sticks out of the window, or out of the part that should hold it.
const misfits = `[
	...(document.documentElement.scrollWidth > innerWidth ? ["the page"] : []),
	...[...document.querySelectorAll(
		"#moves li, #review li, .turn, #console label, #tabs > *, " +
		"#ask > header > *, .asking > *, .settings > *, .tools > *, .own label, .line > *, .more > *, " +
		".bubble, .card, .card > *, .event, .field, #inspector > *, #buttons > *, #scoreboard *, #console form > *",
	)].filter((node) => {
		const box = node.getBoundingClientRect(), room = node.parentElement.getBoundingClientRect();
		const tooTall = node.matches(".bubble") && (box.top < room.top || box.bottom > room.bottom);
		return box.width && (box.left < room.left - 1 || box.right > room.right + 1 || tooTall);
	}).map((node) => node.className || node.id),
]`

// tooSmall lists the texts under 10 px high, and the controls under 24 px across.
const tooSmall = `[...document.querySelectorAll("#viewer *")].filter((node) => {
	const { width, height } = node.getBoundingClientRect();
	const hasText = [...node.childNodes].some((child) => child instanceof Text && child.data.trim());
	return node.checkVisibility() && (hasText && parseFloat(getComputedStyle(node).fontSize) < 10 ||
		node.matches("button:enabled, select") && Math.min(width, height) < 23.5);
}).map((node) => node.className || node.id || node.tagName)`

// checkFit tries a page at a phone's width and at a desk's.
func checkFit(t *testing.T, page *browsertest.Page) {
	t.Helper()
	for _, width := range []int64{360, 1280} {
		page.Do(chromedp.EmulateViewport(width, 640))
		page.Await(fmt.Sprintf("innerWidth === %d && board.width === board.clientWidth", width))
		if out := browsertest.Eval[[]string](page, misfits); len(out) > 0 {
			t.Errorf("at %d px these do not fit: %q", width, out)
		}
		if small := browsertest.Eval[[]string](page, tooSmall); len(small) > 0 {
			t.Errorf("at %d px these are too small to read or tap: %q", width, small)
		}
	}
}

func TestModelTextStaysTextAndFits(t *testing.T) {
	eachGame(t, func(t *testing.T, p protocol.Protocol) {
		stored, log := talkative(t, p, replytest.Order)
		showing, err := frames.Open(games.All(), stored.Replay)
		if err != nil {
			t.Fatal(err)
		}
		var spoken int
		for _, event := range showing.Overview().Events {
			if spoken == 0 && event.Seat == 0 && strings.HasPrefix(event.Text, markup) {
				spoken = event.Tick
			}
		}
		page := browsertest.New(t, 360, 640)
		stored.Decisions = append(stored.Decisions, `{"format":1,"seat":0,"ali`...)
		mustLoad(t, page, served(t, stored)+fmt.Sprintf("#t=%d", spoken))
		for _, key := range []string{"0", "1"} {
			page.Do(chromedp.KeyEvent(key))
			page.Await(fmt.Sprintf("Boolean(document.querySelector('#inspector details')) === %t", key == "1"))
			checkFit(t, page)
		}
		for _, part := range []string{"#cards", "#bubbles", "#feed", "#inspector"} {
			if !strings.Contains(page.Text(part), markup) {
				t.Errorf("%s does not show the markup as text: %q", part, page.Text(part))
			}
		}
		page.Await("!document.querySelector('#viewer img') && inspector.innerText.includes('cannot be read')")
		checkInspector(t, page, log)
	})
}

// checkInspector starts on seat 0's second decision, and goes back to its first, which fell back.
func checkInspector(t *testing.T, page *browsertest.Page, log []episode.Entry) {
	attempt := log[1].Attempts[0]
	sections := browsertest.Eval[[]string](page, "[...inspector.querySelectorAll('pre')].map((e) => e.textContent)")
	for _, want := range []string{attempt.Prompt.System, attempt.Prompt.User, attempt.Reply} {
		if !slices.Contains(sections, want) {
			t.Errorf("the panel does not have exactly %.80q", want)
		}
	}
	for _, want := range []string{"1234 tokens in, 56 out", " ms", log[1].Summary} {
		if panel := page.Text("#inspector"); !strings.Contains(panel, want) {
			t.Errorf("the panel lacks %q: %q", want, panel)
		}
	}
	page.ClickAt("#inspector header button", 0.5, 0.5)
	page.Await("inspector.innerText.includes('I would rather not.') && document.querySelector('.mark.fallback')")
	page.Await("document.activeElement.ariaLabel === 'Previous turn'")

	// The keys still work from within a prompt.
	browsertest.Eval[chromedp.Void](page, "inspector.querySelector('summary').focus()")
	page.Do(chromedp.KeyEvent("w"))
	page.Await("inspector.clientWidth > 600")
}
