package web_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"cogarena/analysis"
	"cogarena/episode"
	"cogarena/game"
	"cogarena/game/frames"
	"cogarena/game/gametest"
	"cogarena/games"
	"cogarena/internal/browsertest"
	"cogarena/internal/viewer"
)

const boardPixels = `new Uint32Array(board.getContext("2d").getImageData(0, 0, board.width, board.height).data.buffer)`

// betterPixels counts the board's pixels that have the colour of a better order.
const betterPixels = boardPixels + ".filter((pixel) => pixel === 0xff9bdc5f).length"

// blunders is a Lantern episode that the first side plays badly, and that side's review.
func blunders(t *testing.T) ([]byte, *analysis.Review) {
	p, err := games.All().Find("lantern")
	if err != nil {
		t.Fatal(err)
	}
	replay := gametest.Play(t, p, gametest.Config(t, p.Game(), "sprint", 3), "moth", "warden").Replay()
	file, err := games.All().ReadReplay(bytes.NewReader(replay))
	if err != nil {
		t.Fatal(err)
	}
	review, err := analysis.Episode(t.Context(), p.Game(), file.Replay, analysis.Options{})
	if err != nil || len(review.Mistakes) < 2 {
		t.Fatalf("the test needs two mistakes, and the review is %+v (error: %v)", review, err)
	}
	return replay, review
}

func awaitText(page *browsertest.Page, selector string, texts ...string) {
	for _, text := range texts {
		page.Await(fmt.Sprintf("document.querySelector(%q)?.innerText.toLowerCase().includes(%q)",
			selector, strings.ToLower(text)))
	}
}

func TestReview(t *testing.T) {
	replay, review := blunders(t)
	worst := review.Mistakes[0]
	inOrder := slices.Clone(review.Mistakes)
	slices.SortStableFunc(inOrder, func(a, b analysis.Mistake) int { return a.Tick - b.Tick })
	page := browsertest.New(t, 1280, 640)
	isOpen := func(m analysis.Mistake) {
		t.Helper()
		page.Await(fmt.Sprintf("%s === %d && %s && !review.hidden", tick, m.Tick, paused))
		awaitText(page, "#review li:has([aria-expanded=true])",
			m.Alias, m.Knew, m.Played, m.Why, m.Better, m.Instead, review.Points(m.Loss))
		awaitText(page, "#moves", "Played", m.Played, "Better", m.Better)
	}

	// A link from the review command opens on its mistake.
	mustLoad(t, page, served(t, viewer.Episode{Replay: replay})+fmt.Sprintf("#seat=%d&t=%d", worst.Seat, worst.Tick))
	isOpen(worst)
	awaitText(page, "#review", review.Summary)
	page.Await(betterPixels +
		" > 20 && document.querySelector('#curve polyline') && document.querySelector('.blunder')")
	checkFit(t, page)

	page.Do(chromedp.KeyEvent("0" + kb.End + "p"))
	last := inOrder[len(inOrder)-1]
	isOpen(last)
	page.Do(chromedp.KeyEvent(kb.Home + "nn"))
	isOpen(inOrder[1])

	page.ClickAt("#turns-tab", 0.5, 0.5)
	page.Do(chromedp.KeyEvent(kb.Home + "..,"))
	second := review.Turns[slices.IndexFunc(review.Turns, func(turn analysis.Turn) bool { return turn.Turn == 1 })]
	page.Await(fmt.Sprintf("%s === %d", tick, second.Tick))
	awaitText(page, ".turn[aria-current]", "Turn 1", second.Order, second.Outcome)
	page.Do(chromedp.KeyEvent("s"))
	awaitText(page, "#legend", "Value to Owl")

	// The bundle finds the same, but only when asked, and goes on drawing meanwhile.
	mustLoad(t, page, bundled(t, viewer.Episode{Replay: replay})+"&t=0")
	page.Await("!document.getElementById('review-tab').hidden && !document.querySelector('.busy')")
	busyWhileDrawing := browsertest.Eval[bool](page, `(async () => {
		for (const key of ["v", "ArrowRight"]) dispatchEvent(new KeyboardEvent("keydown", { key }));
		while (document.documentElement.dataset.tick !== "1") await new Promise(requestAnimationFrame);
		await new Promise(requestAnimationFrame);
		return document.querySelector(".busy") !== null;
	})()`)
	if !busyWhileDrawing {
		t.Error("the page stood still until the review was done")
	}
	awaitText(page, "#review", review.Summary)
	page.ClickAt("#review button.finding", 0.5, 0.5)
	isOpen(worst)
	if offersAsking(page) {
		t.Error("the bundle offers to ask again")
	}

	// Any orders can be drawn, and an episode of which one part counts opens at that part.
	const half = 1560
	at := func(x, y float64) []game.Point { return []game.Point{{X: 600, Y: 300}, {X: x, Y: y}} }
	mustLoad(t, page, served(t, viewer.Episode{
		Replay: replay, Only: &episode.Part{Index: 0, Seat: 1},
		Overlays: []frames.Overlay{{Tick: half + 120, Title: "Answers", Moves: []frames.Move{
			{Label: markup, Order: "left", Value: new(0.25), Path: at(300, 300)},
			{Label: markup, Order: "up", Value: new(0.75), Path: at(600, 100)},
			{Label: "best", Role: frames.Better, Order: "right", Target: &game.Point{X: 900, Y: 300}},
		}}},
	}))
	page.Await(fmt.Sprintf("%s >= %d", tick, half))
	awaitText(page, "#flags", "Only this part counts: Owl's hide")
	page.ClickAt(".mark.orders", 0.5, 0.5)
	awaitText(page, "#moves", "Answers", markup, "0.50 ×2", "left; up", "right")
	page.Await(betterPixels + " > 20")
	page.Do(chromedp.KeyEvent(kb.Home))
	awaitText(page, "#flags", "This part does not count")
}
