package web_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"cogarena/game"
	"cogarena/internal/browsertest"
)

const statusText = "document.getElementById('console-status').textContent"

// click clicks the board. A count of 2 is the second half of a double click.
func click(page *browsertest.Page, count int) {
	browsertest.Eval[chromedp.Void](page, fmt.Sprintf(
		`board.dispatchEvent(new MouseEvent("click", { detail: %d, clientX: 300, clientY: 100, bubbles: true }))`,
		count))
}

// checkControls plays by the keyboard, clicks twice, and reloads.
func checkControls(t *testing.T, binary string) {
	page := browsertest.New(t, 1000, 640)
	// take needs no pointer.
	take := func(status string) {
		t.Helper()
		page.Await("document.documentElement.dataset.replayLoaded")
		page.Do(chromedp.KeyEvent(kb.Enter))
		awaitText(page, "#console-status", status)
	}
	sit := func(name, status string, more ...string) {
		t.Helper()
		args := append([]string{"play", name, "human", "--variant", game.CertificationVariant}, more...)
		play := start(t, binary, t.TempDir(), args...)
		mustLoad(t, page, play.address())
		take(status)
	}
	reload := func(status string) {
		t.Helper()
		page.Do(chromedp.Reload())
		take(status)
	}

	sit("tandem", "Turn 0 is yours")
	page.Do(chromedp.KeyEvent("\t" + kb.ArrowLeft + kb.Enter))
	awaitText(page, "#console-status", "Turn 1 is yours")
	awaitText(page, "#cards", "effort 0.65")
	click(page, 2)
	if status := page.Text("#console-status"); !strings.Contains(status, "Turn 1 is yours") {
		t.Errorf("after the second half of a double click, the page says %q", status)
	}
	click(page, 1)
	awaitText(page, "#console-status", "Turn 2 is yours")
	checkFit(t, page)
	reload("is yours")
	awaitText(page, "#console-controls", "0.65", "how hard you push")

	// A hider that stands still is found, and is next asked as a seeker.
	sit("lantern", "You hide", "shade", "--variant", "sprint", "--seed", "3")
	awaitText(page, "#console-controls", "hide: go to the target")
	for status := page.Text("#console-status"); !strings.Contains(status, "You seek"); {
		// One event, as from a keyboard, so that the page can keep it from opening the menu that has the focus.
		browsertest.Call(page, input.DispatchKeyEvent, input.DispatchKeyEventParams{
			Type: "keyDown", Key: "Enter", Text: "\r", WindowsVirtualKeyCode: '\r',
		})
		page.Await(fmt.Sprintf("(now => now.includes('is yours') && now !== %q)(%s)", status, statusText))
		status = page.Text("#console-status")
	}
	awaitText(page, "#recap", "Since your last order", "found", "half")

	sit("cooking", "The clock starts with your first move")
	page.ClickAt("#console [type=checkbox]", 0.5, 0.5)
	page.Do(chromedp.KeyEvent("."))
	page.Await(tick + " === 1")
	reload("The clock starts with your first move")
	page.Await(tick + " === 1 && document.querySelector('#console [type=checkbox]').checked")
	page.TakeErrors() // A reload cuts off whatever was being fetched.
}
