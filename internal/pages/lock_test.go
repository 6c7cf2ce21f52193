package pages

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"cogarena/arena/schedule"
	"cogarena/internal/browsertest"
)

func TestNothingIsSpentOrWrittenWithoutTheTokenWhichNoPageHolds(t *testing.T) {
	b := newBench(t, nil)
	b.play(request(schedule.Eval, briefTandem, "1", "porter"))
	for _, action := range []string{"estimate", "start", "stop", "resume", "review", "stop-review", "save-prompt"} {
		for _, token := range []string{"", "wrong"} {
			if status, _ := b.fetch(http.MethodPost, "/api/"+action, token, "{}"); status != http.StatusUnauthorized {
				t.Errorf("%s answers %d to the token %q", action, status, token)
			}
		}
		if status, _ := b.fetch(http.MethodGet, "/api/"+action, b.token(), ""); status != http.StatusNotFound {
			t.Errorf("%s answers %d to a GET", action, status)
		}
	}
	for _, path := range []string{"/", "/runs/1", "/new", "/unlock", "/static/shell/token.js", "/watch/1.0/"} {
		if strings.Contains(b.get(path), b.token()) {
			t.Errorf("%s holds the token", path)
		}
	}
}

func TestALinkUnlocksEveryTabOfItsOwnPortAndLeavesTheAddress(t *testing.T) {
	b := newBench(t, nil)
	first := b.open("/new")
	first.awaitText(".lock", "unlock link")
	first.holds("estimate.disabled")

	second := b.openUnlocked("/new?game=tandem")
	first.Await(`!estimate.disabled && document.querySelector(".lock").hidden`)
	second.holds(`location.href.endsWith("/new?game=tandem") && !document.referrer && !document.cookie`)
	if strings.Contains(strings.Join(second.Requests(), " "), b.token()) {
		t.Errorf("the token is in an address that was asked for: %q", second.Requests())
	}

	second.Do(chromedp.Navigate(b.origin + "/unlock#token=wrong"))
	second.Await(`!document.querySelector("main").hidden`)
	second.visit(b.guard.UnlockLink("http://127.0.0.1:9/elsewhere"))
	second.holds(fmt.Sprintf("location.href == %q", b.origin+"/"))

	// A page on another port can neither read the token, nor use it through a frame.
	other := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `<!doctype html><link rel="icon" href="data:,"><iframe src="%s/new"></iframe>`, b.origin)
	}))
	defer other.Close()
	before := len(second.Requests())
	second.Do(chromedp.Navigate(other.URL))
	second.holds(fmt.Sprintf("!JSON.stringify(localStorage).includes(%q)", b.token()))
	loaded := second.Requests()[before:]
	if !slices.Contains(loaded, b.origin+"/static/shell/token.js") || slices.Contains(loaded, b.origin+"/unlock") {
		t.Errorf("the framed page should load, and show no token: it asked for %q", loaded)
	}

	// The token of an earlier command, on the same port, locks the page again.
	browsertest.Eval[bool](first.Page, `localStorage.token = "earlier", true`)
	first.click("#estimate")
	first.awaitText(".lock", "unlock link")
	first.TakeErrors()
}
