package pages

import (
	"encoding/json"
	"html"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"testing"

	"cogarena/arena"
	"cogarena/arena/schedule"
	"cogarena/arena/workbench"
	"cogarena/game/frames"
	"cogarena/games"
	"cogarena/internal/listen"
)

// serveTournament plays a tournament of 120 episodes, and returns a way to fetch its pages.
func serveTournament(t *testing.T) (get func(path string, status int) string) {
	t.Helper()
	seeds, _ := schedule.ParseSeeds("1..30")
	return serveRuns(t, arena.Request{
		Kind: schedule.Tournament, Setup: workbench.Episode{Game: "tandem"}, Seeds: seeds,
		Policies: []workbench.Policy{{Name: "<img src=x>", Bot: "porter"}, workbench.BotPolicy("mule")},
	})
}

func serveRuns(t *testing.T, requests ...arena.Request) (get func(path string, status int) string) {
	t.Helper()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	service := &arena.Service{Games: games.All(), Dir: t.TempDir()}
	t.Cleanup(func() { service.Close() })
	for _, request := range requests {
		planned, err := service.Schedule(t.Context(), request)
		must(err)
		started, err := service.Start(t.Context(), planned, arena.Options{})
		must(err)
		must(service.Watch(t.Context(), started.Run, nil))
	}

	server := httptest.NewServer(Handler(service, listen.NewGuard()))
	t.Cleanup(server.Close)
	return func(path string, status int) string {
		t.Helper()
		response, err := server.Client().Get(server.URL + html.UnescapeString(path))
		must(err)
		defer response.Body.Close()
		body, _ := io.ReadAll(response.Body)
		if response.StatusCode != status {
			t.Fatalf("%s answers %d: %.300s", path, response.StatusCode, body)
		}
		return string(body)
	}
}

func TestADrillsPageLeadsToItsAnswersOnTheBoard(t *testing.T) {
	get := serveRuns(t, arena.Request{
		Kind: schedule.Eval, Setup: workbench.Episode{Game: "tandem", Settings: []byte(`{"maxTicks":240}`)},
		Seeds: []int64{1}, Policies: []workbench.Policy{workbench.BotPolicy("porter")},
	}, arena.Request{
		Kind: schedule.Drill, Setup: workbench.Episode{Game: "tandem"},
		Drill:    arena.DrillRequest{From: "1.0", Turn: new(1), Samples: new(2)},
		Policies: []workbench.Policy{{Name: "<img src=x>", Bot: "mule"}},
	})
	page := get("/runs/2", http.StatusOK)
	links := captures(`href="(/watch/2\.\d/)#t=\d+"`, page)
	if len(links) != 1 || strings.Contains(page, "<img") {
		t.Fatalf("two like answers should be one link, and a name text: %s", page)
	}
	var overview struct{ Overlays []frames.Overlay }
	if err := json.Unmarshal([]byte(get(links[0]+"film/overview", http.StatusOK)), &overview); err != nil {
		t.Fatal(err)
	}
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

func captures(pattern, page string) (all []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(page, -1) {
		all = append(all, match[1])
	}
	return all
}

func TestPagesLeadFromTheListToAnEpisode(t *testing.T) {
	get := serveTournament(t)
	list := get("/", http.StatusOK)
	path := captures(`href="(/runs/\d+)"`, list)[0]
	page := get(path, http.StatusOK)
	both := list + page
	if strings.Contains(both, "<img") || strings.Contains(both, "ZgotmplZ") ||
		!strings.Contains(page, "&lt;img src=x&gt;") {
		t.Error("a name is not shown as text, or the template refused a value")
	}
	if len(captures(`class="(interval)"`, page)) != 2 || len(captures(`(--heat: [1-9])`, page)) == 0 {
		t.Error("the plot or the matrix is missing")
	}

	// The last column is mule's score, and a second click turns the order round.
	const sortLink = `href="(\?sort=3[^"]*)">mule`
	page = get(path+captures(sortLink, get(path+captures(sortLink, page)[0], http.StatusOK))[0], http.StatusOK)
	scores := captures(`▶.*<td>([\d.]+)(?:<small>seat \d</small>)?</td></tr>`, page)
	if slices.Reverse(scores); len(scores) != 90 || !slices.IsSorted(scores) {
		t.Errorf("mule's scores, from the bottom, are %v", scores)
	}
	if rest := get(path+captures(`href="([^"]*)">Next`, page)[0], http.StatusOK); strings.Count(rest, "▶") != 20 {
		t.Errorf("the second page has %d episodes", strings.Count(rest, "▶"))
	}
	overview := get(captures(`href="(/watch/[^"]*)"`, page)[0]+"film/overview", http.StatusOK)
	if !strings.Contains(overview, "mule") {
		t.Errorf("the viewer is given %.300s", overview)
	}
	only := get(path+"?policy=2", http.StatusOK)
	if strings.Count(only, "▶") != 90 || strings.Count(only, "<small>seat 0") != 60 {
		t.Error("the filter does not leave mule's 90 episodes, with seats in the 60 that it shares")
	}
	if !strings.Contains(list, "ranks first") {
		t.Error("the list has no outcome")
	}
	get(path+"?sort=99&page=-1", http.StatusOK)
	get("/runs/2", http.StatusNotFound)
}

func TestEpisodesSortBySeedAndRunsAreFound(t *testing.T) {
	get := serveRuns(t, arena.Request{
		Kind: schedule.Eval, Setup: workbench.Episode{Game: "tandem", Settings: []byte(`{"maxTicks":240}`)},
		Seeds: []int64{30, 4, 100}, Policies: []workbench.Policy{workbench.BotPolicy("porter")},
	})
	page := get("/runs/1?sort=1", http.StatusOK)
	if seeds := captures(`▶[^<]*</a></td><td>(\d+)`, page); !slices.Equal(seeds, []string{"4", "30", "100"}) {
		t.Errorf("the seeds are in the order %v", seeds)
	}
	if strings.Contains(page, "<script") || !strings.Contains(page, "Started 2") {
		t.Error("a finished run reloads, or has no date")
	}
	for search, want := range map[string]int{"PORTER+finished": 1, "score": 1, "porter+mule": 0} {
		if found := strings.Count(get("/?q="+search, http.StatusOK), `href="/runs/1"`); found != want {
			t.Errorf("%s finds %d runs", search, found)
		}
	}
	if !strings.Contains(get("/runs/99", http.StatusNotFound), `<a href="/">`) {
		t.Error("a missing run has no way back")
	}
}
