// Package browsertest drives pages in headless Chromium. A test binary's tests share one browser.
package browsertest

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"cogarena/internal/testenv"
)

// patience bounds each action. It is generous, for a machine under load.
const (
	patience     = time.Minute
	pollInterval = 20 * time.Millisecond
)

var browser struct {
	start sync.Once
	ctx   context.Context
	stop  context.CancelFunc
	err   error
}

// Stop closes the browser, if a test started it. Call it from TestMain.
func Stop() {
	if browser.stop != nil {
		_ = chromedp.Cancel(browser.ctx)
		browser.stop()
	}
}

// Page is a tab that closes with its test. A console error fails the test, unless it is expected.
type Page struct {
	t   testing.TB
	ctx context.Context
	// Close closes the tab early.
	Close context.CancelFunc

	mu               sync.Mutex
	errors, requests []string
}

// New opens an empty tab with a window of the given size.
func New(t testing.TB, width, height int64, options ...chromedp.EmulateViewportOption) *Page {
	t.Helper()
	path := testenv.Program(t, "chromium", "chromium-browser", "google-chrome")
	browser.start.Do(func() {
		flags := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU,
			chromedp.Flag("disable-component-update", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0),
			// Each new window would otherwise load the browser's own toolbar pages, which cost more than ours.
			chromedp.Flag("disable-features", "Translate,PreloadTopChromeWebUI,WebUIOmniboxPopup,"+
				"WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,WebUIReloadButton"))
		var allocator context.Context
		allocator, browser.stop = chromedp.NewExecAllocator(context.Background(), flags...)
		browser.ctx, _ = chromedp.NewContext(allocator)
		browser.err = chromedp.Do(browser.ctx)
	})
	if browser.err != nil {
		t.Fatalf("starting %s: %v", path, browser.err)
	}
	p := &Page{t: t}
	// A window of its own keeps a page from being throttled as a background tab.
	p.ctx, p.Close = chromedp.NewContext(browser.ctx, chromedp.WithNewWindow(true))
	t.Cleanup(func() {
		for _, message := range p.TakeErrors() {
			t.Errorf("the console says: %s", message)
		}
		p.Close()
	})
	if err := chromedp.Listen(p.ctx, p.note); err != nil {
		t.Fatalf("opening a tab: %v", err)
	}
	p.Do(chromedp.EmulateViewport(width, height, options...))
	return p
}

func (p *Page) note(event any) {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch event := event.(type) {
	case *network.EventRequestWillBeSent:
		p.requests = append(p.requests, event.Request.URL)
	case *runtime.EventExceptionThrown:
		thrown := event.ExceptionDetails
		p.errors = append(p.errors, fmt.Sprintf("%s %+v", thrown.Text, thrown.Exception))
	case *runtime.EventConsoleAPICalled:
		p.errors = append(p.errors, fmt.Sprintf("%s %+v", event.Type, event.Args[0]))
	case *log.EventEntryAdded:
		// Once a test has returned, its servers may close before its tab does, and refuse a late fetch of the icon.
		tornDown := p.t.Context().Err() != nil && strings.Contains(event.Entry.Text, "net::ERR_")
		if event.Entry.Level == "error" && !tornDown {
			p.errors = append(p.errors, event.Entry.Text+" "+event.Entry.URL)
		}
	}
}

// TakeErrors returns the console's errors so far, which then no longer fail the test.
func (p *Page) TakeErrors() []string {
	p.mu.Lock()
	defer p.mu.Unlock()
	taken := p.errors
	p.errors = nil
	return taken
}

// Requests lists every address that the page has asked for.
func (p *Page) Requests() []string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.requests)
}

// Do runs actions that must succeed.
func (p *Page) Do(actions ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	Run(p, chromedp.Steps(actions...))
}

// Run returns the result of an action that must succeed.
func Run[T any](p *Page, action chromedp.Action[T]) T {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	if err != nil {
		p.t.Fatal(err)
	}
	return result
}

// Call sends a command of the DevTools protocol, which must succeed.
func Call[Params, Result any](p *Page, command cdp.Command[Params, Result], params Params) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	if _, err := chromedp.Call(ctx, command, params); err != nil {
		p.t.Fatal(err)
	}
}

// SetTheme has the system prefer "light" or "dark".
func (p *Page) SetTheme(scheme string) {
	p.t.Helper()
	features := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}
	Call(p, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features})
}

// Eval returns the value of a JavaScript expression, awaiting it if it is a promise.
func Eval[T any](p *Page, expression string) T {
	p.t.Helper()
	return Run(p, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
}

// Text is the visible text of the first element that a selector finds.
func (p *Page) Text(selector string) string {
	p.t.Helper()
	return Eval[string](p, fmt.Sprintf("document.querySelector(%q).innerText", selector))
}

// Await waits for a JavaScript condition to hold.
func (p *Page) Await(condition string) {
	p.t.Helper()
	deadline := time.Now().Add(patience)
	for ; !Eval[bool](p, "Boolean("+condition+")"); time.Sleep(pollInterval) {
		if time.Now().After(deadline) {
			p.t.Fatalf("%s never held; the page says:\n%s", condition, p.Text("body"))
		}
	}
}

// AwaitPage is Await across a navigation that the page begins, during which nothing can be evaluated.
func (p *Page) AwaitPage(condition string) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	for ; ctx.Err() == nil; time.Sleep(pollInterval) {
		if holds, _ := chromedp.Run(ctx, chromedp.Evaluate[bool]("Boolean("+condition+")")); holds {
			return
		}
	}
	p.t.Fatalf("%s never held; the page says:\n%s", condition, p.Text("body"))
}

// ClickAt clicks an element at a share of its width and of its height.
func (p *Page) ClickAt(selector string, across, down float64) {
	p.t.Helper()
	at := Eval[[2]float64](p, fmt.Sprintf(
		"(box => [box.x + box.width * %v, box.y + box.height * %v])", across, down)+
		fmt.Sprintf("(document.querySelector(%q).getBoundingClientRect())", selector))
	p.Do(chromedp.MouseClickXY(at[0], at[1]))
}
