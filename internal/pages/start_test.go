package pages

import (
	"fmt"
	"math"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"

	"cogarena/arena/schedule"
	"cogarena/arena/workbench"
	"cogarena/internal/browsertest"
	"cogarena/internal/standin"
	"cogarena/model/modeltest"
)

// gate is a model that has an outage whenever run 1 has played that many episodes.
type gate struct {
	*bench
	player standin.Model
	most   atomic.Int64
}

func newGate(t *testing.T, most int64) *gate {
	g := &gate{}
	g.most.Store(most)
	g.bench = newBench(t, func(call modeltest.Call) modeltest.Reply {
		if g.played() >= g.most.Load() {
			return modeltest.Reply{Status: http.StatusServiceUnavailable, Header: http.Header{"Retry-After": {"1"}}}
		}
		return g.player.Script()(call)
	})
	return g
}

func (g *gate) played() int64 {
	run, _ := g.service.Heading(g.Context(), "1")
	return int64(run.Played)
}

func TestAComparisonIsEstimatedStartedFollowedStoppedAndResumed(t *testing.T) {
	b := newGate(t, 2)
	page := b.openUnlocked("/new")
	page.click(`[name="a.prompt"]`)
	page.Do(chromedp.KeyEvent("Go slow."))
	page.set("[name=game]", "tandem")
	page.Await(`document.getElementById("conditions-tandem")`)
	file := filepath.Join(t.TempDir(), "<b>new.md")
	b.must(os.WriteFile(file, []byte("\uFEFF<!-- why -->\r\nGo fast.\r\nFlaw: shaky 0.5\r\n"), 0o600))
	page.Do(chromedp.SetUploadFiles("#entrant-b [type=file]", []string{file}))
	page.Await(`draft.elements["b.name"].value == "<b>new.md"`)
	for name, value := range map[string]string{
		"model": "openai/m", "price": "openai/m=1,5", "set": "maxTicks=190", "max_episodes": "40",
	} {
		page.set("[name="+name+"]", value)
	}

	page.click("#estimate")
	page.awaitText("#money output", "needs a cap")
	page.set("[name=max_cost]", "0.2")
	page.holds(`start.disabled && quote.innerText.includes("model calls, at about $")`)
	page.click("#estimate")
	page.awaitText("#quote", "The limit buys")
	page.set("[name=max_cost]", "0.3")
	page.holds("start.disabled", "a form that has changed since its estimate can be started")
	page.set("[name=max_cost]", "0.2")
	if runs, _ := b.service.Runs(t.Context()); len(runs)+len(b.models.Calls()) > 0 {
		t.Fatal("an estimate stored or spent something")
	}
	page.click("#start")
	page.arrive("/runs/1")
	page.awaitText("#state", "waiting")
	page.awaitText("#reason", "503")
	expectText(t, page.Text("#change-0"), "<b>new.md", "Go slow.", "Go fast.\nFlaw: shaky 0.5")

	// The page changes under a reader who has closed a part, scrolled, and is typing.
	page.click("#change-0 summary")
	page.click("#filters [name=seed]")
	page.Do(chromedp.KeyEvent(" "))
	const place = `document.activeElement.getBoundingClientRect().top`
	at := browsertest.Eval[float64](page.Page, "window.sameDocument = true, "+place)
	rows := len(page.texts("#episode-rows tr"))
	b.most.Store(b.played() + 1)
	page.Await(fmt.Sprintf(`document.querySelectorAll("#episode-rows tr").length > %d`, rows))
	page.holds(`sameDocument && document.activeElement.value == " " && !document.getElementById("change-0").open`)
	if now := browsertest.Eval[float64](page.Page, place); math.Abs(now-at) > 4 {
		t.Errorf("what the reader was looking at has moved from %v to %v", at, now)
	}

	page.click("#stop button")
	page.awaitText("#state", "interrupted")
	expectText(t, page.Text("#reason"), "Stop button")
	b.most.Store(1e6)
	page.click("#resume button")
	page.awaitText("#state", "at its limit")
	expectText(t, page.Text("#status"), "of $0.20 spent", "resume 1 --max-cost DOLLARS")
	page.click("#resume button")
	page.awaitText("#resume output", "raise the cap")
	page.TakeErrors()
	page.set("#resume [name=max_cost]", "5")
	page.click("#resume button")
	page.awaitText("#state", "finished")
	page.holds(`sameDocument && !document.querySelector("main").dataset.live`)
	expectText(t, page.Text("#narrowing"), "against the money spent", "$0.")
	if r, _ := b.service.Report(t.Context(), "1"); r.Calls != int64(b.player.Calls()) ||
		r.Schedule.Policies[1].Prompt != "Go fast.\nFlaw: shaky 0.5" {
		t.Errorf("%d calls were answered, and the report has %d, of %+v",
			b.player.Calls(), r.Calls, r.Schedule.Policies)
	}

	// The next comparison takes its conditions and a prompt from this one.
	page.click("#compare-again")
	page.arrive("/new?from=1")
	page.holds(`draft.elements.set.value == "maxTicks=190" && draft.elements.price.value == "openai/m=1,5"`)
	page.set("#entrant-b [data-source]", "run 1: prompt-a")
	page.holds(`draft.elements["b.prompt"].value == "Go slow."`)
}

func TestAnImprovementIsStartedAndItsWinnerSaved(t *testing.T) {
	t.Chdir(t.TempDir())
	player := new(standin.Model).Script()
	b := newBench(t, func(call modeltest.Call) modeltest.Reply {
		if call.Model == "coach" {
			return modeltest.Reply{Text: fmt.Sprintf("It rests.\n```\nCook, take %d.\n```", call.Number)}
		}
		return player(call)
	})
	page := b.openUnlocked("/new?game=cooking")
	page.click("[value=improve]")
	page.holds(`!document.getElementById("entrant-b").checkVisibility()`)
	for name, value := range map[string]string{
		"a.prompt": "Flaw: resting 1", "model": "openai/m", "coach": "openai/coach", "set": "max_steps=150",
		"max_calls": "1400",
	} {
		page.set(fmt.Sprintf("[name=%q]", name), value)
	}
	page.click("#estimate")
	page.awaitText("#quote", "set aside to confirm")
	page.click("#start")
	page.arrive("/runs/1")
	b.must(b.service.Watch(t.Context(), 1, nil))
	page.awaitText("#state", "finished")
	expectText(t, page.Text("#verdict"), "is confirmed")
	expectText(t, page.Text("#narrowing"), "against the model calls in the confirmation")

	page.set("#save [name=path]", "best.md")
	page.click("#save button")
	page.awaitText("#save output", "Saved best.md")
	page.click("#save button")
	page.awaitText("#save output", "exists already")
	r, _ := b.service.Report(t.Context(), "1")
	if saved, _ := os.ReadFile("best.md"); string(saved) != r.Prompt(*r.Best)+"\n" {
		t.Errorf("best.md holds %q", saved)
	}
}

func TestARunThatAnotherCommandPlaysIsFollowedButNotStopped(t *testing.T) {
	b := newGate(t, 0)
	other := b.command(b.service.Dir)
	list := b.open("/")
	b.start(other, request(schedule.Eval, briefTandem, "1..2", "p.md=Go."))
	page := b.openUnlocked("/runs/1")
	page.awaitText("#state", "waiting")
	page.awaitText("#next", "Another command is playing it")
	page.holds(`!document.querySelector("#controls form")`)
	for _, action := range []string{"stop", "resume"} {
		_, answer := b.fetch(http.MethodPost, "/api/"+action, b.token(),
			map[string]string{"stop": `{"run":"1"}`, "resume": `{"run":"1","max_calls":99}`}[action])
		expectText(t, answer, "being played by another command")
	}
	b.most.Store(1e6)
	page.awaitText("#state", "finished")
	list.awaitText("#run-1", "score 0.")

	page.click("#start-review button")
	page.awaitText("#review", "Where the points went")
	page.Await(`!document.querySelector("#start-review, #reviewing")`)
}

func TestARefusalThatNamesAHiddenSettingShowsIt(t *testing.T) {
	page := newBench(t, nil).openUnlocked("/new?game=tandem")
	for name, value := range map[string]string{
		"a.prompt": "Go.", "b.bot": "mule", "model": "openai/m", "max_cost": "1",
	} {
		page.set(fmt.Sprintf("[name=%q]", name), value)
	}
	page.holds("!draft.elements.price.checkVisibility()")
	page.click("#estimate")
	page.awaitText("#money output", "--price")
	page.Await("draft.elements.price.checkVisibility()")
	page.TakeErrors()
}

func TestTheFormOutlastsAReloadAndAChangeOfGame(t *testing.T) {
	b := newBench(t, nil)
	b.play(request(schedule.Eval, briefTandem, "1", "p.md=Go."))
	page := b.open("/new?from=1")
	page.set(`[name="b.prompt"]`, "Go\nfast.")
	page.set("[name=game]", "lantern")
	page.Await(`document.getElementById("conditions-lantern")`)
	page.set("[name=part]", "hide")
	page.click("[value=improve]")
	const whole = `(f => f["b.prompt"].value == "Go\nfast." && f.part.value == "hide" && f.kind.value == "improve" &&
		f.model.value == "openai/m" && f.price.value == "openai/m=1,5")(draft.elements)`
	page.holds(whole)
	page.Do(chromedp.Reload())
	page.AwaitPage(whole)
	page.visit("/new")
	page.holds(`draft.elements["b.prompt"].value == ""`)
}

func TestAReviewIsStoppedFromItsPage(t *testing.T) {
	b := newBench(t, nil)
	b.play(request(schedule.Eval, "tandem", "1..60", "porter"))
	page := b.openUnlocked("/runs/1")
	page.click("#start-review button")
	page.click("#stop-review button")
	page.Await(`document.querySelector("#start-review") && !document.querySelector("#reviewing")`)
	page.holds(`!document.querySelector("#review-error")`)
	if b.service.Activity(1).Reviewing {
		t.Error("the review goes on")
	}
}

func TestAPageStartsNoProgramReadsNoFileAndNamesNoAddress(t *testing.T) {
	t.Chdir(t.TempDir())
	b := newBench(t, nil)
	b.must(os.WriteFile("secret.md", []byte("planted"), 0o600))
	post := func(action, body string) string {
		_, answer := b.fetch(http.MethodPost, "/api/"+action, b.token(), body)
		return answer
	}
	const draft = `{"kind":"compare","game":"tandem","model":"openai/m","b":{"bot":"mule"},%s}`
	for fields, want := range map[string]string{
		`"a":{"bot":"exec:touch started"}`:                        "unknown tandem bot",
		`"a":{"bot":"porter"},"with":"exec:touch started"`:        "unknown tandem bot",
		`"a":{"command":"touch started"}`:                         "unknown field",
		`"a":{"bot":"secret.md"}`:                                 "unknown tandem bot",
		`"a":{"name":"secret.md"},"max_calls":9`:                  "prompt A is empty",
		`"a":{"prompt":"Go."},"base_url":"x"`:                     "unknown field",
		`"a":{"prompt":"Go.","model":"http://x/m"},"max_calls":9`: "unknown model provider",
		`"a":{"prompt":"Go."}`:                                    "needs a cap",
		`"a":{"prompt":"Go."},"max_cost":1e99,"max_calls":null`:   "needs a cap",
		`"a":{"prompt":"Go."},"max_cost":-1`:                      "0 or more",
		`"a":{"prompt":"Go."},"max_cost":1`:                       "price of openai/m is unknown",
		`"a":{"prompt":"Go.","name":"porter"},"max_calls":9`:      "the name of a bot",
		`"a":{"prompt":"` + strings.Repeat("x", 300_000) + `"}`:   "over the limit",
	} {
		expectText(t, post("start", fmt.Sprintf(draft, fields)), want)
	}
	if runs, _ := b.service.Runs(t.Context()); len(runs) > 0 {
		t.Fatalf("these were stored: %+v", runs)
	}

	program := request(schedule.Eval, briefTandem, "1")
	program.Policies = []workbench.Policy{{Name: "exec:exit 3", Command: "exit 3"}}
	if b.service.Watch(t.Context(), b.start(b.service, program), nil) == nil {
		t.Fatal("a program that exits at once has played")
	}
	expectText(t, post("resume", `{"run":"last","max_calls":9}`), "a page starts no program")
	if page := b.get("/runs/1"); strings.Contains(page, "/api/resume") || !strings.Contains(page, "in a terminal") {
		t.Error("the page offers to resume a program")
	}
}

func TestAKeyThatAProviderRepeatsReachesNoPage(t *testing.T) {
	b := newBench(t, func(modeltest.Call) modeltest.Reply {
		return modeltest.Reply{Status: http.StatusUnauthorized, Text: "no such key: " + modeltest.Key}
	})
	var terminal strings.Builder
	b.service.Stderr = &terminal
	b.fetch(http.MethodPost, "/api/start", b.token(), `{"kind":"compare","game":"tandem","set":"maxTicks=190",
		"model":"openai/m","a":{"prompt":"Go."},"b":{"bot":"mule"},"max_calls":99}`)
	_ = b.service.Watch(t.Context(), 1, nil)
	pages := b.get("/") + b.get("/runs/1") + b.get("/new?from=1")
	expectText(t, pages, `data-state="failed"`, "answered 401", "Put the cause right", "own words in its terminal")
	if strings.Contains(pages, "no such key") || strings.Contains(pages, b.models.URL) {
		t.Error("a page has the provider's words or address")
	}
	expectText(t, terminal.String(), "Run 1 failed: ", "no such key: ")
	if strings.Contains(pages+terminal.String(), modeltest.Key) {
		t.Error("the key is shown")
	}
}
