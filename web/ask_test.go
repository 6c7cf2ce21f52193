package web_test

import (
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"cogarena/arena"
	"cogarena/arena/schedule"
	"cogarena/arena/workbench"
	"cogarena/game"
	"cogarena/games"
	"cogarena/internal/browsertest"
	"cogarena/internal/listen"
	"cogarena/internal/pages"
	"cogarena/internal/viewer"
	"cogarena/model"
	"cogarena/model/modeltest"
	"cogarena/model/route"
)

const (
	canAsk = `document.querySelector(".ask-body:not([inert]) #ask-button")?.ariaDisabled === "false" &&
		!document.querySelector("#ask .busy:not([hidden])")`
	// firstAttemptPixels counts those that have the colour of the first attempt's answers.
	firstAttemptPixels = boardPixels + ".filter((pixel) => pixel === 0xffffc47c).length"
)

func offersAsking(page *browsertest.Page) bool {
	return strings.Contains(page.Text("#viewer"), "Ask again")
}

// workspace is a store in the working folder, whose pages are served as the view command serves them.
type workspace struct {
	*testing.T
	service *arena.Service
	models  *modeltest.Server
	guard   *listen.Guard
	page    *browsertest.Page
	origin  string
}

// newWorkspace has a key only for Anthropic's models.
func newWorkspace(t *testing.T, script modeltest.Script) *workspace {
	w := &workspace{T: t, models: modeltest.New(t, script), guard: listen.NewGuard()}
	t.Chdir(t.TempDir())
	w.service = &arena.Service{
		Games:   append(slices.Clip(games.All()), bazaar(3)),
		Connect: func(name string) (model.Client, error) { return route.Named(name, w.models.Getenv("anthropic")) },
	}
	t.Cleanup(func() { w.service.Close() })
	w.origin = serve(t, pages.FileHandler(w.service, w.guard, "file.replay", "/"))
	w.page = browsertest.New(t, 1280, 720)
	return w
}

func (w *workspace) must(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func (w *workspace) play(setup workbench.Episode, policies ...workbench.Policy) arena.Single {
	w.Helper()
	request := arena.Request{Kind: schedule.Play, Setup: setup, Policies: policies, Seeds: []int64{3}}
	planned, err := w.service.Schedule(w.Context(), request)
	w.must(err)
	single, err := w.service.Play(w.Context(), planned, workbench.Options{}, nil)
	w.must(err)
	return single
}

func (w *workspace) unlock(start string) {
	w.page.Do(chromedp.Navigate(w.origin + w.guard.UnlockLink(start)))
	w.arrive(strings.Split(start, "#")[0])
}

// arrive waits out a navigation that the page began.
func (w *workspace) arrive(path string) {
	w.Helper()
	w.page.AwaitPage(fmt.Sprintf("location.pathname === %q && document.documentElement.dataset.replayLoaded", path))
}

// press clicks the first button on show, in a dialog if one is open, whose label starts with some words.
func (w *workspace) press(label string) {
	w.Helper()
	w.page.Await(fmt.Sprintf(`(() => {
		document.querySelector("[data-pressed]")?.removeAttribute("data-pressed");
		const buttons = [...(document.querySelector("dialog[open]") ?? side).querySelectorAll("button")];
		const ready = buttons.filter((b) => b.checkVisibility() && b.ariaDisabled !== "true" && !b.closest("[inert]"));
		const found = ready.find((b) => b.innerText.startsWith(%q));
		found?.scrollIntoView({ block: "center" });
		return found?.toggleAttribute("data-pressed");
	})()`, label))
	w.page.ClickAt("[data-pressed]", 0.5, 0.5)
}

// unfold clicks a line of the list of answers, which may be below the fold.
func (w *workspace) unfold(selector string) {
	browsertest.Eval[chromedp.Void](w.page,
		fmt.Sprintf("void document.querySelector(%q).scrollIntoView({ block: 'nearest' })", selector))
	w.page.ClickAt(selector, 0.3, 0.5)
}

// fill types over what a field holds.
func (w *workspace) fill(selector, text string) {
	browsertest.Eval[chromedp.Void](w.page,
		fmt.Sprintf("(field => { field.focus(); field.select(); })(document.querySelector(%q))", selector))
	browsertest.Call(w.page, input.InsertText, input.InsertTextParams{Text: text})
}

func (w *workspace) ask(attempts int) {
	w.Helper()
	w.page.Await(canAsk)
	browsertest.Eval[chromedp.Void](w.page,
		"void document.getElementById('ask-button').scrollIntoView({ block: 'nearest' })")
	w.page.ClickAt("#ask-button", 0.5, 0.5)
	w.page.Await(fmt.Sprintf("document.querySelectorAll('.attempt').length === %d && %s", attempts, canAsk))
}

func (w *workspace) checkCalls(want int) {
	w.Helper()
	if made := len(w.models.Calls()); made != want {
		w.Errorf("the models have had %d calls, want %d", made, want)
	}
}

// checkRefusals expects that many requests to have been refused, which the console notes.
func (w *workspace) checkRefusals(want int) {
	w.Helper()
	if notes := w.page.TakeErrors(); len(notes) != want {
		w.Errorf("the console says %q, want %d refusals", notes, want)
	}
}

// hider waits, unless its strategy says otherwise.
func hider(call modeltest.Call) modeltest.Reply {
	switch {
	case strings.Contains(call.User, "RAMBLE"):
		return modeltest.Reply{Text: "Let me think " + markup}
	case strings.Contains(call.User, "REVOKED"):
		return modeltest.Reply{Status: http.StatusUnauthorized, Text: "bad key " + modeltest.Key}
	case strings.Contains(call.User, "THROTTLED"):
		return modeltest.Reply{Status: http.StatusTooManyRequests, Header: http.Header{"Retry-After": {"30"}}}
	case strings.Contains(call.User, "WEST"):
		return modeltest.Reply{Text: markup + `{"intent":"hide","target":[120,140]}`}
	}
	return modeltest.Reply{Text: `{"intent":"wait"}`}
}

func TestAskAgain(t *testing.T) {
	w := newWorkspace(t, hider)
	page, name := w.page, "a-name-that-goes-on-and-on-and-on-and-on-"+markup+".md"
	w.play(workbench.Episode{Game: "lantern", Variant: game.CertificationVariant},
		workbench.Policy{Name: name, Prompt: "Stay put. " + markup, Model: model.Default})
	played := len(w.models.Calls())

	// Without the unlock link, the page values an order but spends and writes nothing.
	start := viewer.Link("1.0", 130, -1)
	mustLoad(t, page, w.origin+start)
	awaitText(page, "#run-link", "Run 1", "episode 1.0")
	page.Await("!document.getElementById('ask-tab').hidden")
	page.Do(chromedp.KeyEvent("a"))
	awaitText(page, "#ask", name, "Played wait", "Champion", "for 5 calls", "unlock link")
	page.Await(fmt.Sprintf("%s === 120 && document.querySelector('textarea').value === %q", tick, "Stay put. "+markup))
	statuses := browsertest.Eval[[]int](page, `Promise.all(["start", "stop", "free-name", "save-prompt"].map(
		async (action) => (await fetch("ask/" + action, { method: "POST", body: "{}" })).status))`)
	if !slices.Equal(statuses, slices.Repeat([]int{http.StatusUnauthorized}, 4)) {
		t.Errorf("without the token, the statuses are %v", statuses)
	}
	w.checkRefusals(4)
	w.press("Try my own")
	page.ClickAt("#board", 0.5, 0.3)
	awaitText(page, ".own-order", "Yours hide to", "the order played")
	checkFit(t, page)

	// An edit is estimated, held to its cap, asked and drawn.
	w.unlock(start + "&ask=2")
	page.Await(canAsk)
	w.fill("textarea", "Go WEST. "+markup)
	w.fill("[name=times]", "3")
	awaitText(page, "#ask", "Your edit of", "for 3 calls")
	w.fill("[name=cap]", "0.001")
	page.ClickAt("#ask-button", 0.5, 0.5)
	awaitText(page, ".editor", "The cap must be at least $")
	w.checkRefusals(1)
	w.checkCalls(played)
	w.fill("[name=cap]", "0.05")
	w.ask(1)
	browsertest.Eval[chromedp.Void](page, `document.getElementById("ask-button")
		.dispatchEvent(new MouseEvent("click", { detail: 2, cancelable: true }))`)
	page.Await(canAsk) // A second run would have held the button.
	w.checkCalls(played + 3)
	awaitText(page, ".attempt", "(edited)", "3 answers · 3 calls, $0.0", "×3", "hide to (120, 140)", "exact")
	page.Await(firstAttemptPixels + " > 100 && " + betterPixels + " > 20")
	w.unfold(".attempt .answer:last-child summary")
	awaitText(page, ".attempt .replies", "Raw reply 2.2", markup+`{"intent"`)
	w.unfold(".attempt summary")
	awaitText(page, ".diff", "- Stay put.", "+ Go WEST. "+markup)
	checkFit(t, page)

	// What goes wrong is said in words, and the earlier attempts stay.
	w.fill("[name=model]", "openai/gpt-5")
	awaitText(page, ".editor", "needs a key: set OPENAI_API_KEY")
	w.fill("[name=model]", model.Default)
	w.fill("textarea", "RAMBLE")
	w.ask(2)
	page.Await(firstAttemptPixels + " === 0")
	w.unfold(".attempt .answer:last-child summary")
	awaitText(page, ".attempt", "No usable order", "holds no JSON object", "Let me think "+markup, "6 calls")
	w.fill("textarea", "REVOKED")
	w.ask(3)
	awaitText(page, ".attempt", "It stopped", "401", "in its terminal")
	w.fill("textarea", "THROTTLED")
	page.Await(canAsk)
	page.Do(chromedp.KeyEvent(kb.Enter, chromedp.KeyModifiers(kb.ModifierCtrl)))
	awaitText(page, ".attempt", "Waiting for the provider")
	w.press("Stop")
	awaitText(page, ".attempt", "It was stopped")
	if text := browsertest.Eval[string](page, "document.body.textContent"); strings.Contains(text, modeltest.Key) {
		t.Error("the key is on the page")
	}
	page.Await("!document.querySelector('#viewer img')")

	// A reload keeps the place, the edit and the attempts.
	page.Do(chromedp.Reload())
	page.Await("document.querySelectorAll('.attempt').length === 4")
	page.Await("document.querySelector('textarea').value === 'THROTTLED' && location.hash === '#t=120&ask=2'")
	page.TakeErrors() // A reload cuts off whatever was being fetched.
	browsertest.Eval[chromedp.Void](page,
		"document.querySelectorAll('.attempt:last-child details').forEach((row) => { row.open = true; })")
	w.press("Put it in the editor")
	w.checkSaving("Go WEST. " + markup + "\n")

	w.press("Play on from this")
	awaitText(page, "#play-on", "Moth-2 first gives hide to (120, 140)", "takes over as Moth-1, Moth-2", "About $")
	w.press("Play on")
	w.arrive("/watch/6.0/")
	awaitText(page, "#run-link", "played on from turn 1 of 1.0")
	page.Await("document.querySelector('#run-link a:last-child').href.endsWith('/watch/1.0/#t=120')")
	awaitText(page, "#cards", "hide to 120,140")
	page.TakeErrors()
	browsertest.Eval[chromedp.Void](page, "document.querySelector('#run-link a').click()")
	page.AwaitPage("location.pathname === '/runs/6' && document.body?.innerText.includes('(edited)')")
	page.Await("document.getElementById('original').href.endsWith('/watch/1.0/#t=120')")
	page.TakeErrors()

	// An attempt's run leads back to its position.
	page.Do(chromedp.Navigate(w.origin + "/runs/2"))
	page.ClickAt("#original", 0.5, 0.5)
	w.arrive("/watch/1.0/")
	page.Await("location.hash === '#t=120&ask=2' && document.querySelectorAll('.attempt').length === 4")
	page.TakeErrors()

	// The edit is set against the original in whole episodes.
	browsertest.Eval[chromedp.Void](page, "document.querySelector('.attempt:last-child [href*=from]').click()")
	page.AwaitPage(`window.draft?.elements["a.prompt"]?.value.startsWith("Stay put.") &&
		draft.elements["b.prompt"]?.value.startsWith("Go WEST.")`)
	page.TakeErrors()
}

func (w *workspace) checkSaving(strategy string) {
	w.Helper()
	holds := func(want string) {
		w.Helper()
		if text, _ := os.ReadFile("kept.md"); string(text) != want {
			w.Errorf("the file holds %q, want %q", text, want)
		}
	}
	w.must(os.WriteFile("kept.md", []byte("precious"), 0o600))
	w.press("Save…")
	w.page.Await("document.querySelector('#save-prompt[open]')")
	w.fill("[name=path]", "../kept.md")
	w.press("Save")
	awaitText(w.page, "#save-prompt", "../kept.md is not under the folder")
	w.checkRefusals(1)
	w.fill("[name=path]", "kept.md")
	w.page.Do(chromedp.KeyEvent(kb.Enter + kb.Enter))
	awaitText(w.page, "#save-prompt", "There is already a file kept.md")
	holds("precious")
	w.press("Replace it")
	awaitText(w.page, "#save-prompt", "Saved as kept.md")
	holds(strategy)
	w.press("Close")
}

func TestAPersonTriesAnOrderInEachKindOfGame(t *testing.T) {
	w := newWorkspace(t, nil)
	view := func(setup workbench.Episode, moment string, bots ...string) {
		var policies []workbench.Policy
		for _, bot := range bots {
			policies = append(policies, workbench.BotPolicy(bot))
		}
		w.must(os.WriteFile("file.replay", w.play(setup, policies...).Match.Replay(), 0o600))
		w.unlock(viewer.Link(pages.FileID, -1, -1) + moment)
		awaitText(w.page, "#ask", "The game's starter")
		w.press("Try my own")
	}
	choose := func(name, value string) {
		browsertest.Eval[chromedp.Void](w.page,
			fmt.Sprintf("document.querySelector('.own [name=%s]').value = %q", name, value))
	}
	view(workbench.Episode{Game: "tandem", Settings: []byte(`{"maxTicks":190}`)}, "#t=80&ask=1", "mule", "porter")
	browsertest.Eval[chromedp.Void](w.page, "document.querySelector('[name=Effort]').focus()")
	w.page.Do(chromedp.KeyEvent(kb.ArrowLeft + kb.Enter))
	awaitText(w.page, ".own-order", "effort 0.65")
	// Beside another partner, the same order goes another way.
	path := func() string {
		return browsertest.Eval[string](w.page, "document.querySelector('#ask .outcome').textContent")
	}
	beside := path()
	w.page.ClickAt("[name=together]", 0.5, 0.5)
	w.page.Await("!document.querySelector('.own-order')")
	if path() == beside {
		t.Errorf("with the champion for a partner, the order played still %s", beside)
	}
	checkFit(t, w.page)

	view(workbench.Episode{Game: "cooking", Settings: []byte(`{"max_steps":160}`)}, "#t=60&ask=0")
	choose("station", "sink")
	w.press("Try it")
	awaitText(w.page, ".own-order", "Yours sink")
	checkFit(t, w.page)

	view(workbench.Episode{Game: "bazaar"}, "#t=0&ask=1")
	choose("price", "13")
	w.press("Try it")
	awaitText(w.page, ".own", "nobody pays 13")
	w.checkRefusals(1)
	w.page.Do(chromedp.KeyEvent(".."))
	w.press("good silk")
	awaitText(w.page, ".own-order", "silk", "10.00", "better than the order played")
	awaitText(w.page, "#moves", "Birch, turn 2", "Yours", "10.00")
	w.unfold(".own-order summary")
	w.press("Play on from this")
	awaitText(w.page, "#play-on", "it is free")
	w.press("Play on")
	w.arrive("/watch/1.0/")
	w.page.Do(chromedp.KeyEvent(kb.End))
	awaitText(w.page, "#end-card", "Birch wins")
	w.page.TakeErrors()
	w.checkCalls(0)
}
