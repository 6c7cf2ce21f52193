package pages

import (
	"cmp"
	"fmt"
	"html"
	"io"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"cogarena/arena"
	"cogarena/arena/schedule"
	"cogarena/arena/workbench"
	"cogarena/games"
	"cogarena/internal/browsertest"
	"cogarena/internal/listen"
	"cogarena/internal/standin"
	"cogarena/model"
	"cogarena/model/modeltest"
	"cogarena/model/route"
)

func TestMain(m *testing.M) {
	defer browsertest.Stop()
	m.Run()
}

// bench is the pages of an empty store on a loopback port. Its models are on a loopback server too.
type bench struct {
	testing.TB
	service *arena.Service
	models  *modeltest.Server
	guard   *listen.Guard
	origin  string
}

// newBench takes nil for the stand-in's play.
func newBench(t testing.TB, script modeltest.Script) *bench { return benchAt(t, t.TempDir(), script) }

func benchAt(t testing.TB, dir string, script modeltest.Script) *bench {
	if script == nil {
		script = new(standin.Model).Script()
	}
	b := &bench{TB: t, models: modeltest.New(t, script), guard: listen.NewGuard()}
	b.service = b.command(dir)
	server, err := listen.Loopback(0, Handler(b.service, b.guard))
	b.must(err)
	t.Cleanup(server.Close)
	b.origin = "http://" + server.Address
	return b
}

// command is the service of one command on a store.
func (b *bench) command(dir string) *arena.Service {
	service := &arena.Service{Games: games.All(), Dir: dir, Connect: func(name string) (model.Client, error) {
		return route.Named(name, b.models.Getenv("openai"))
	}}
	b.Cleanup(func() { service.Close() })
	return service
}

func (b *bench) must(err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

func (b *bench) start(service *arena.Service, request arena.Request) int {
	b.Helper()
	planned, err := service.Schedule(b.Context(), request)
	b.must(err)
	started, err := service.Start(b.Context(), planned, arena.Options{})
	b.must(err)
	return started.Run
}

// play plays runs to their ends.
func (b *bench) play(requests ...arena.Request) {
	b.Helper()
	for _, request := range requests {
		b.must(b.service.Watch(b.Context(), b.start(b.service, request), nil))
	}
}

// briefTandem lasts four turns.
const briefTandem = `tandem {"maxTicks":190}`

// request takes a game with any settings, and policies: a bot's name, or a prompt as NAME=TEXT.
func request(kind schedule.Kind, game, seeds string, policies ...string) arena.Request {
	name, settings, _ := strings.Cut(game, " ")
	r := arena.Request{Kind: kind, Setup: workbench.Episode{Game: name, Settings: []byte(settings)}}
	r.Seeds, _ = schedule.ParseSeeds(seeds)
	for _, text := range policies {
		policy := workbench.BotPolicy(text)
		if name, prompt, isPrompt := strings.Cut(text, "="); isPrompt {
			policy = workbench.Policy{Name: name, Prompt: prompt, Model: "openai/m"}
			r.Prices = []string{"openai/m=1,5"}
		}
		r.Policies = append(r.Policies, policy)
	}
	return r
}

// fetch makes a request with the token, if one is given.
func (b *bench) fetch(method, path, token, body string) (status int, answer string) {
	b.Helper()
	request, err := http.NewRequestWithContext(b.Context(), method, b.origin+path, strings.NewReader(body))
	b.must(err)
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	response, err := http.DefaultClient.Do(request)
	b.must(err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	b.must(err)
	return response.StatusCode, string(text)
}

func (b *bench) token() string { return strings.TrimPrefix(b.guard.UnlockLink("/"), "/unlock#token=") }

// get fetches a page that must be there. Its path may be copied from HTML.
func (b *bench) get(path string) string {
	b.Helper()
	status, page := b.fetch(http.MethodGet, html.UnescapeString(path), "", "")
	if status != http.StatusOK || strings.Contains(page, "ZgotmplZ") {
		b.Fatalf("%s answers %d, or its template refused a value: %s", path, status, page[max(len(page)-600, 0):])
	}
	return page
}

func captures(pattern, page string) (all []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(page, -1) {
		all = append(all, match[1])
	}
	return all
}

// tab is a browser's tab on the bench's pages.
type tab struct {
	*browsertest.Page
	*bench
}

// open shows a page in a new tab, without the token unless the path is an unlock link.
func (b *bench) open(path string) tab {
	b.Helper()
	t := tab{browsertest.New(b.TB, 1280, 720), b}
	t.visit(path)
	return t
}

func (b *bench) openUnlocked(path string) tab { return b.open(b.guard.UnlockLink(path)) }

func (t tab) visit(path string) {
	t.Helper()
	t.Do(chromedp.Navigate(t.origin + path))
	t.arrive("")
}

// arrive waits for a page other than the unlock page, with that in its address.
func (t tab) arrive(address string) {
	t.Helper()
	t.AwaitPage(fmt.Sprintf(`location.pathname != "/unlock" && location.href.includes(%q) &&
		document.readyState == "complete"`, address))
}

// click waits until a control can be pressed, and presses it with the mouse.
func (t tab) click(selector string) {
	t.Helper()
	t.Await(fmt.Sprintf(`(c => c && !c.disabled && (c.scrollIntoView({block: "center"}), true))(%s)`, find(selector)))
	t.ClickAt(selector, 0.5, 0.5)
}

// set gives a field a value, as a choice or a paste would.
func (t tab) set(selector, value string) {
	t.Helper()
	browsertest.Eval[bool](t.Page, fmt.Sprintf(`(f => (f.value = %q,
		["input", "change"].every(type => f.dispatchEvent(new Event(type, {bubbles: true})))))(%s)`,
		value, find(selector)))
}

func find(selector string) string { return fmt.Sprintf("document.querySelector(%q)", selector) }

// awaitText waits until an element shows that text.
func (t tab) awaitText(selector, text string) {
	t.Helper()
	t.Await(fmt.Sprintf("%s?.innerText.includes(%q)", find(selector), text))
}

// texts lists the visible text of every element that a selector finds.
func (t tab) texts(selector string) []string {
	t.Helper()
	return browsertest.Eval[[]string](t.Page,
		fmt.Sprintf("[...document.querySelectorAll(%q)].map(e => e.innerText.trim())", selector))
}

// holds fails the test unless a JavaScript condition holds now.
func (t tab) holds(condition string, fault ...string) {
	t.Helper()
	if !browsertest.Eval[bool](t.Page, "Boolean("+condition+")") {
		t.Error(cmp.Or(append(fault, "this does not hold: "+condition)...))
	}
}

func expectText(t testing.TB, text string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(text, want) {
			t.Errorf("%q is missing from: %.2000s", want, text)
		}
	}
}
