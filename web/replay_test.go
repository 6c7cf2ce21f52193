package web_test

import (
	"context"
	"fmt"
	"slices"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"cogarena/episode"
	"cogarena/game"
	"cogarena/game/gametest"
	"cogarena/game/protocol"
	"cogarena/games"
	"cogarena/internal/browsertest"
	"cogarena/internal/viewer"
	"cogarena/model"
)

func TestReplaysLoadPlaySeekAndFinish(t *testing.T) {
	eachGame(t, func(t *testing.T, p protocol.Protocol) {
		replay, pictures := ourReplay(t, p), map[string]string{}
		page := browsertest.New(t, 1000, 640)
		for name, host := range hosts {
			mustLoad(t, page, host(t, viewer.Episode{Replay: packed(replay)}))
			// The platform wants its replays to loop. In the workbench the result stays up.
			page.Await(fmt.Sprintf("loop.ariaPressed === '%t'", name == "bundled"))
			pictures[name] = watchThrough(t, page, lastTick(t, replay))
		}
		if pictures["served"] != pictures["bundled"] {
			t.Error("the server and the WebAssembly draw different pictures")
		}
	})
}

// watchThrough returns the picture at the middle of the episode.
func watchThrough(t *testing.T, page *browsertest.Page, last int) string {
	opening := picture(t, page)
	page.Await(tick + " > 1")

	page.Do(chromedp.KeyEvent(" "))
	browsertest.Eval[chromedp.Void](page, "blunders.hidden = true") // They lie over the scrubber.
	page.ClickAt("#scrubber", 0.5, 0.5)
	page.Await(fmt.Sprintf("Math.abs(%s - %d) < %d", tick, last/2, last/50))
	middle := picture(t, page)
	if middle == opening {
		t.Error("seeking did not change the board")
	}

	page.Do(chromedp.KeyEvent(kb.End + "j+++ "))
	page.Await(fmt.Sprintf("%s && %s === %d && document.querySelector('#end-story li')", endCard, tick, last))
	if warning := page.Text("#warning"); warning != "" {
		t.Errorf("a good replay has the warning %q", warning)
	}
	picture(t, page)
	page.ClickAt("#scrubber", 0.1, 0.5)
	page.Await("!(" + endCard + ")")
	return middle
}

func TestControls(t *testing.T) {
	replay := ourReplay(t, games.All()[0])
	address := served(t, viewer.Episode{Replay: replay})
	page := browsertest.New(t, 1000, 640, chromedp.EmulateScale(2))
	mustLoad(t, page, address+"#t=900&seat=1")
	press := func(keys, outcome string) {
		t.Helper()
		page.Do(chromedp.KeyEvent(keys))
		page.Await(outcome)
	}
	const asSeat = "!document.getElementById('seat-flag').hidden"

	page.Await(tick + " === 900 && " + asSeat)
	page.Await("(canvas => canvas.width === 2 * canvas.clientWidth)(document.getElementById('board'))")
	known := picture(t, page)
	press("0", "!("+asSeat+")")
	if picture(t, page) == known {
		t.Error("a seat sees all that a spectator does")
	}
	press(kb.ArrowRight+kb.ArrowRight+kb.ArrowLeft, tick+" === 901")

	browsertest.Eval[chromedp.Void](page, "navigator.clipboard.writeText = async (link) => { window.copied = link; }")
	press("3c", fmt.Sprintf("window.copied === %q", address+"#t=901&seat=2"))

	const lastMark = ".mark:nth-last-child(1 of :not([hidden]))"
	page.ClickAt(lastMark, 0.5, 0.5)
	const latestEvent = "document.querySelector('.event.major > :last-child').textContent"
	page.Await(tick + " > 901 && document.querySelector('" + lastMark + "').title.includes(" + latestEvent + ")")
	press(kb.Home+"]]", tick+" > 1 && "+tick+" < 901")
	press("?", "document.getElementById('shortcuts').open")
	press(kb.Escape, "!document.getElementById('shortcuts').open && "+asSeat)

	press("i", "document.getElementById('key').open && document.querySelectorAll('#key canvas').length > 5")
	awaitText(page, "#key", "seconds", "score")
	press(kb.Escape, "!document.getElementById('key').open")

	press(" "+kb.End, endCard+" && "+paused)
	browsertest.Eval[chromedp.Void](page, "location.hash = '#t=0'; document.getElementById('play').click()")
	page.Await(tick + " === 0 && " + paused)
}

func TestAtADecisionTheCardAndTheBoardShowTheNewOrder(t *testing.T) {
	lantern, page := games.All()[0], browsertest.New(t, 1000, 640)
	pictures := map[string]bool{}
	for _, target := range []string{"200,300", "900,300"} {
		answering := gametest.ModelFunc(func(context.Context, model.Request) (model.Response, error) {
			return model.Response{Text: `{"intent":"hide","target":[` + target + `]}`}, nil
		})
		config := gametest.Config(t, lantern.Game(), game.CertificationVariant, 5)
		played, err := episode.New(lantern.Game(), config, gametest.Prompted(config, "Hide.", answering))
		if err == nil {
			_, err = played.Run(t.Context(), episode.Spec{})
		}
		if err != nil {
			t.Fatal(err)
		}
		// On tick 0 the two episodes differ only in the order just given.
		mustLoad(t, page, served(t, viewer.Episode{Replay: played.Match().Replay()})+"#t=0&seat=0")
		awaitText(page, ".card[aria-pressed=true]", target)
		awaitText(page, "#inspector", target)
		pictures[picture(t, page)] = true
	}
	if len(pictures) != 2 {
		t.Error("the board is the same whatever the new order")
	}
}

func TestThePageFollowsTheSystemsTheme(t *testing.T) {
	page := open(t, served(t, viewer.Episode{Replay: ourReplay(t, games.All()[0])})+"#t=900")
	page.Await("document.querySelector('.summary')")
	boards := map[string]bool{}
	for scheme, light := range map[string]bool{"light": true, "dark": false} {
		page.SetTheme(scheme)
		page.Await(fmt.Sprintf("%s(getComputedStyle(document.body).backgroundColor) > 0.5 === %t", luminance, light))
		if faint := browsertest.Eval[[]string](page, lowContrast); len(faint) > 0 {
			t.Errorf("in the %s theme these are hard to read: %q", scheme, faint)
		}
		boards[picture(t, page)] = true
	}
	if len(boards) != 1 {
		t.Error("the board changes with the theme")
	}
}

// luminance is a function that gives WCAG's figure for any CSS colour.
const luminance = `((colour) => {
	const brush = Object.assign(new OffscreenCanvas(1, 1).getContext("2d"), { fillStyle: colour });
	brush.fillRect(0, 0, 1, 1);
	const [r, g, b] = [...brush.getImageData(0, 0, 1, 1).data].map((c) => ((c / 255 + 0.055) / 1.055) ** 2.4);
	return 0.2126 * r + 0.7152 * g + 0.0722 * b;
})`

// lowContrast lists the texts on panels whose contrast is under 4.5 to 1.
const lowContrast = `[...document.querySelectorAll("#review *, .card :not(.badge), .score *, .tab")].filter((node) => {
	const [ink, panel] = [getComputedStyle(node).color, getComputedStyle(side).backgroundColor].map(` + luminance + `);
	return node.textContent && Math.max(ink, panel) + 0.05 < 4.5 * (Math.min(ink, panel) + 0.05);
}).map((node) => node.className || node.tagName)`

// BenchmarkPage reports wall-clock times as a person sees them, so run it on an idle machine.
func BenchmarkPage(b *testing.B) {
	for _, p := range games.All() {
		for _, name := range []string{"served", "bundled"} {
			b.Run(p.Game().Info().Name+"/"+name, func(b *testing.B) {
				replay := ourReplay(b, p)
				var firsts, seeks []float64
				for b.Loop() {
					// Each load has a new origin, and so nothing cached.
					page := open(b, hosts[name](b, viewer.Episode{Replay: replay}))
					const firstFrame = "performance.getEntriesByName('first-frame')[0].startTime"
					firsts = append(firsts, browsertest.Eval[float64](page, firstFrame))
					page.Do(chromedp.KeyEvent(" " + kb.End))
					page.Await("document.querySelector('#end-story li')")
					seeks = append(seeks, browsertest.Eval[[]float64](page, timeSeeks)...)
					page.Close()
				}
				slices.Sort(firsts)
				slices.Sort(seeks)
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(firsts[len(firsts)/2], "ms/first-frame")
				b.ReportMetric(seeks[len(seeks)/2], "ms/seek")
				b.ReportMetric(seeks[len(seeks)*95/100], "ms/seek-p95")
			})
		}
	}
}

// timeSeeks jumps about the episode, and times each jump until its frame has been drawn.
const timeSeeks = `(async () => {
	const scrubber = document.getElementById("scrubber"), times = [];
	for (let i = 1; i <= 20; i++) {
		await new Promise((resolve) => setTimeout(resolve, 100));
		const target = String(Math.floor(scrubber.max * ((i * 0.618) % 1))), started = performance.now();
		await new Promise((resolve) => {
			const root = document.documentElement;
			new MutationObserver(() => root.dataset.tick === target && resolve()).observe(root, { attributes: true });
			scrubber.value = target;
			scrubber.dispatchEvent(new Event("input"));
		});
		times.push(performance.now() - started);
	}
	return times;
})()`
