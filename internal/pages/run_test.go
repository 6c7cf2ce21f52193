package pages

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"

	"cogarena/arena"
	"cogarena/arena/schedule"
	"cogarena/game/frames"
	"cogarena/internal/browsertest"
	"cogarena/internal/standin"
	"cogarena/model/modeltest"
)

const longName = "<img src=x>a_very_long_name_with_no_place_to_break_it_that_somebody_gave_a_prompt_on_tuesday.md"

// inView is a condition: every element that a selector finds lies across the window, and there is one.
func inView(selector string) string {
	return fmt.Sprintf(`(all => all.length && all.every(e => (box => box.left >= 0 && box.right <= innerWidth)
		(e.getBoundingClientRect())))([...document.querySelectorAll(%q)])`, selector)
}

const fitsWindow = "document.documentElement.scrollWidth <= innerWidth"

func TestLongNamesAndSixEntrantsFitAnyWindowAndHeadersStay(t *testing.T) {
	b := newBench(t, nil)
	tournament := request(schedule.Tournament, `cooking {"max_steps":100}`, "1..3",
		"brigade", "runner", "passer", "courier", longName+"=Cook.", "idle.md=Flaw: resting 1")
	tournament.Setup.Variant = "open-kitchen"
	b.play(tournament)
	for range 30 {
		b.play(request(schedule.Eval, briefTandem, "1", "porter"))
	}
	page := b.open("/")
	sticks := func(header string) {
		t.Helper()
		page.holds(fmt.Sprintf(`(h => (scrollBy(0, h.getBoundingClientRect().top + 500),
			h.contains(document.elementFromPoint(h.getBoundingClientRect().left + 2, 12))))(%s)`, find(header)),
			header+" scrolls away")
	}
	for _, width := range []int64{1280, 360} {
		page.Do(chromedp.EmulateViewport(width, 720))
		page.visit("/")
		page.holds(fitsWindow + " && " + inView(".runs :is(.chip, .outcome, .cost)"))
		if width > 360 {
			sticks("#run-header th")
		}
		page.visit("/runs/1")
		page.holds(fitsWindow + ` && !document.querySelector("img")`)
		page.holds(inView(".matrix td, #table-Scores td:nth-child(2), .plot .figure, .episodes .score"))
		page.holds(`(box => box.scrollWidth <= box.clientWidth)(document.querySelector("#matrix .scroll"))`)
		sticks("#episode-header th")
		page.visit("/new?from=1")
		page.holds(fitsWindow + " && " + inView("button, select"))
	}

	page.visit("/runs/1")
	const shades = `new Set([...document.querySelectorAll(".matrix td")].map(c => getComputedStyle(c).backgroundColor))`
	page.holds(shades+".size > 3", "the matrix is all one shade")
	grounds := map[string]bool{}
	for _, name := range []string{"light", "dark"} {
		page.SetTheme(name)
		grounds[browsertest.Eval[string](page.Page, "getComputedStyle(document.body).backgroundColor")] = true
	}
	if len(grounds) != 2 {
		t.Error("the page does not follow the system's theme")
	}
}

func TestAMatrixCellLeadsToItsEpisodesWhichCanBeFilteredAndSorted(t *testing.T) {
	b := newBench(t, nil)
	tournament := request(schedule.Tournament, "lantern", "30,4,100", "warden", "moth", "rival")
	tournament.Setup.Variant = "certification"
	b.play(tournament)
	page := b.open("/")
	page.click("#search input")
	page.Do(chromedp.KeyEvent("RANKS lanx"))
	page.awaitText("#runs", "No run matches")
	page.Do(chromedp.KeyEvent("\bt"))
	page.click("#run-1 a")
	page.arrive("/runs/1")

	names := page.texts(".matrix th span")
	const cell = ".matrix tr:nth-child(2) td:last-child a"
	figure, _ := strconv.ParseFloat(strings.Fields(page.Text(cell))[0], 64)
	page.click(cell)
	page.arrive("with=")
	mean := 0.0
	for _, text := range page.texts("td.score") {
		score, _ := strconv.ParseFloat(text, 64)
		mean += score / 6
	}
	if mean < figure-0.001 || mean > figure+0.001 {
		t.Errorf("the cell says %v, and its six episodes %v", figure, page.texts("td.score"))
	}

	page.set("[name=place]", "side-1")
	page.awaitText("#episodes h2", " 3")
	page.click("th.seed a")
	page.arrive("sort=seed")
	for selector, want := range map[string][]string{
		"td.seed": {"4", "30", "100"}, "td.policy": slices.Repeat([]string{names[0] + " as Owl"}, 3),
		"td.with": slices.Repeat([]string{names[2] + " as Moth"}, 3),
	} {
		if got := page.texts(selector); !slices.Equal(got, want) {
			t.Errorf("%s has %q, want %q", selector, got, want)
		}
	}
	page.set("[name=seed]", "30")
	page.awaitText("#episodes h2", " 1")
	page.click("td.episode a")
	page.AwaitPage("document.documentElement?.dataset.replayLoaded")
}

func TestOutcomesAndFallbacksFilterEpisodes(t *testing.T) {
	player := new(standin.Model).Script()
	var spoilt atomic.Int32
	b := newBench(t, func(call modeltest.Call) modeltest.Reply {
		// A has one episode in play at first, and both its seats lose the first turn.
		if strings.Contains(call.User, "Planted.") && spoilt.Add(1) <= 4 {
			return modeltest.Reply{Text: "blorp"}
		}
		return player(call)
	})
	duel := request(schedule.Eval, "lantern", "1..60", "warden", "moth")
	duel.Setup.Variant = "certification"
	b.play(duel, request(schedule.Compare, briefTandem, "1..8", "a.md=Planted.", "b.md=Flaw: timid 1"))
	scores := func(path string) (all []float64) {
		for _, text := range captures(`<td class="score">([\d.]+)`, b.get(path)) {
			score, _ := strconv.ParseFloat(text, 64)
			all = append(all, score)
		}
		return all
	}
	won, lost := scores("/runs/1?outcome=won&place=side-0"), scores("/runs/1?outcome=lost&place=side-0")
	if len(won) == 0 || len(lost) == 0 || slices.Min(won) <= 0.5 || slices.Max(lost) >= 0.5 {
		t.Errorf("won are %v, and lost %v", won, lost)
	}
	const sorted = "/runs/1?sort=score&desc=true"
	next := captures(`rel="next" href="([^"#]*)`, b.get(sorted))[0]
	all := append(scores(sorted), scores("/runs/1"+next)...)
	if slices.Reverse(all); len(all) != 120 || !slices.IsSorted(all) {
		t.Errorf("two pages, from the bottom, have %v", all)
	}
	b.get("/runs/1?sort=99&page=-1&policy=99&place=seat-99&with=x")

	episodes := func(query string) []string { return captures(`▶ (2\.\d+)`, b.get("/runs/2?"+query)) }
	if some, none := episodes("fallbacks=some"), episodes("fallbacks=none"); !slices.Equal(some, []string{"2.0"}) ||
		len(none) != 15 {
		t.Errorf("%v had fallbacks, and %v none", some, none)
	}
	ahead, behind := episodes("policy=1&outcome=ahead+in+its+pair"), episodes("policy=2&outcome=behind+in+its+pair")
	if len(ahead) == 0 || len(ahead) != len(behind) {
		t.Errorf("A is ahead in %v, and B behind in %v", ahead, behind)
	}
}

func TestAWithheldRunSaysWhyAndPlotsNothing(t *testing.T) {
	b := newBench(t, nil)
	b.play(request(schedule.Compare, briefTandem, "1..12", "a.md=Flaw: garbled 0.6", "porter"),
		request(schedule.Compare, briefTandem, "1..3", "mule", "porter"))
	page := b.open("/runs/1")
	expectText(t, page.Text("#status"), "withheld", "A (a.md) decided only", "end with one JSON object")
	page.holds("causes.checkVisibility()")
	expectText(t, page.Text("#causes"), "parse_error: no order could be read from the reply.")
	if text := page.Text("main"); strings.Contains(text, "largely") {
		t.Errorf("the page says: %s", text)
	}
	page.visit("/runs/1?policy=1")
	if scores := slices.Compact(page.texts("td.score")); !slices.Equal(scores, []string{"-"}) {
		t.Errorf("the scores of a withheld policy are shown: %q", scores)
	}
	// Three pairs give no interval.
	for _, path := range []string{"/runs/1", "/runs/2"} {
		if strings.Contains(b.get(path), `id="plot"`) || strings.Contains(b.get(path), `id="narrowing"`) {
			t.Errorf("%s plots an interval", path)
		}
	}
	for _, path := range []string{"/runs/99", "/nowhere", "/new?game=chess"} {
		status, text := b.fetch(http.MethodGet, path, "", "")
		if status != http.StatusNotFound || !strings.Contains(text, `<a href="/runs">All runs</a>`) {
			t.Errorf("%s answers %d, or has no way back", path, status)
		}
	}
}

func TestAFileToShareHasEveryEpisodeAndNoPromptUnlessAsked(t *testing.T) {
	b := newBench(t, nil)
	comparison := request(schedule.Compare, briefTandem, "1", "a.md=Go planted slowly.", "b.md=Go planted fast.")
	comparison.Setup.Rules, comparison.SystemFile = "The planted rules.", "rules.md"
	b.play(request(schedule.Eval, briefTandem, "1..120", "porter"), comparison)
	write := func(run string, prompts bool) string {
		r, err := b.service.Report(t.Context(), run)
		b.must(err)
		if prompts {
			b.must(b.service.ShowPrompts(t.Context(), r))
		}
		var file strings.Builder
		b.must(WriteReport(&file, r, nil))
		return file.String()
	}
	file := write("1", false)
	expectText(t, file, "Started 2", ">finished<", "<b>Next:</b>", "against the episodes played", "Peak strain (N)")
	if rows := strings.Count(file, `<td class="episode">`); rows != 120 {
		t.Errorf("the file has %d episodes", rows)
	}
	for _, unwanted := range []string{"planted", "<script", "<form", `href="/`, b.service.Dir} {
		if strings.Contains(file+write("2", false), unwanted) {
			t.Errorf("a file to share has %q", unwanted)
		}
	}
	expectText(t, write("2", true), "Go planted <mark>slowly</mark>.", "From the game&#39;s system prompt to rules.md",
		`<span data-mark="-">You`, `<span data-mark="&#43;">The planted rules.`)
}

func TestADrillsPageLeadsToItsAnswersOnTheBoard(t *testing.T) {
	b := newBench(t, nil)
	drill := request(schedule.Drill, "tandem", "", "mule")
	drill.Policies[0].Name, drill.Drill = "<img src=x>", arena.DrillRequest{From: "1.0", Turn: new(1), Samples: new(2)}
	b.play(request(schedule.Eval, briefTandem, "1", "porter"), drill)
	page := b.get("/runs/2")
	links := captures(`href="(/watch/2\.\d/)#t=\d+"`, page)
	if len(links) != 1 || strings.Contains(page, "<img") {
		t.Fatalf("two like answers should be one link, and a name text: %s", page)
	}
	var overview struct{ Overlays []frames.Overlay }
	b.must(json.Unmarshal([]byte(b.get(links[0]+"film/overview")), &overview))
	var labels []string
	for _, move := range overview.Overlays[0].Moves {
		if move.Value != nil && len(move.Path) > 0 {
			labels = append(labels, move.Label)
		}
	}
	if !slices.Equal(labels, []string{"As played", "Best play", "<img src=x>", "<img src=x>"}) {
		t.Errorf("the board has %q", labels)
	}
}
