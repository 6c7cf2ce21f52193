package arena_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"math"
	"strconv"
	"strings"
	"testing"

	"cogarena/arena"
	"cogarena/arena/report"
	"cogarena/arena/schedule"
	"cogarena/arena/workbench"
	"cogarena/games"
	"cogarena/model"
	"cogarena/model/modeltest"
	"cogarena/model/route"
)

// bench is a service with an empty store, whose models are on a loopback server.
type bench struct {
	testing.TB
	*arena.Service
	server *modeltest.Server
	// public makes the models pass for those of a provider on the internet.
	public bool
}

func newBench(t testing.TB, script modeltest.Script) *bench {
	b := &bench{TB: t, server: modeltest.New(t, script)}
	b.Service = &arena.Service{Games: games.All(), Dir: t.TempDir(), Connect: b.connect}
	t.Cleanup(func() { b.Close() })
	return b
}

func (b *bench) connect(name string) (model.Client, error) {
	provider, _, _ := strings.Cut(name, "/")
	client, err := route.Named(name, b.server.Getenv(provider))
	if b.public {
		client = publicClient{client}
	}
	return client, err
}

type publicClient struct{ model.Client }

func (c publicClient) Identity() model.Identity {
	identity := c.Client.Identity()
	identity.Endpoint = "https://models.example/v1"
	return identity
}

func (b *bench) must(err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

// play runs a request until it stops, and returns its report with the error that stopped it.
func (b *bench) play(request arena.Request, options arena.Options) (*report.Report, error) {
	b.Helper()
	planned, err := b.Schedule(b.Context(), request)
	b.must(err)
	started, err := b.Start(b.Context(), planned, options)
	b.must(err)
	return b.await(started.Run)
}

func (b *bench) await(run int) (*report.Report, error) {
	b.Helper()
	stopped := b.Watch(b.Context(), run, nil)
	r, err := b.Report(b.Context(), strconv.Itoa(run))
	b.must(err)
	return r, stopped
}

func (b *bench) finish(request arena.Request) *report.Report {
	b.Helper()
	r, err := b.play(request, arena.Options{})
	b.must(err)
	return r
}

func (b *bench) calls() int64 { return int64(len(b.server.Calls())) }

// request takes a game with any settings, seeds, and policies: a bot's name, or "say" and a prompt's words.
func request(kind schedule.Kind, game, seeds string, policies ...string) arena.Request {
	name, settings, _ := strings.Cut(game, " ")
	r := arena.Request{Kind: kind, Setup: workbench.Episode{Game: name, Settings: []byte(settings)}}
	r.Seeds, _ = schedule.ParseSeeds(seeds)
	for _, text := range policies {
		policy := workbench.BotPolicy(text)
		if prompt, isPrompt := strings.CutPrefix(text, "say "); isPrompt {
			policy = workbench.Policy{Name: prompt, Prompt: "STRATEGY " + prompt + ".", Model: "openai/m"}
			r.Prices = []string{"openai/m=1,5"}
		} else if command, isProgram := strings.CutPrefix(text, "exec:"); isProgram {
			policy = workbench.Policy{Name: text, Command: command}
		}
		r.Policies = append(r.Policies, policy)
	}
	return r
}

// briefTandem lasts four turns.
const briefTandem = `tandem {"maxTicks":190}`

// carrier plays Tandem by its strategy's words: "STRATEGY EFFORT SLIPS", where SLIPS is the percentage of its
// turns in which it gives gibberish, or "first" for just the first turn.
func carrier(call modeltest.Call) modeltest.Reply {
	var effort float64
	var slips string
	_, strategy, _ := strings.Cut(call.System+call.User, "STRATEGY ")
	_, _ = fmt.Sscan(strings.Replace(strategy, ".\n", " \n", 1), &effort, &slips)

	var view struct {
		Turn  int
		Couch struct {
			Pos   [2]float64
			Angle float64 `json:"angle_deg"`
		}
		Route struct {
			Doorways []struct {
				Centre  [2]float64
				Through float64 `json:"through_deg"`
			} `json:"next_doorways"`
			Goal struct{ Centre [2]float64 }
		}
	}
	var text json.RawMessage
	_, rest, _ := strings.Cut(call.User, `{"turn"`)
	_ = json.NewDecoder(strings.NewReader(`{"turn"` + rest)).Decode(&text)
	_ = json.Unmarshal(text, &view)
	percent, _ := strconv.Atoi(slips)
	if int(crc32.ChecksumIEEE(text)%100) < percent || slips == "first" && view.Turn == 0 {
		return modeltest.Reply{Text: "blorp"}
	}
	target, twist := view.Route.Goal.Centre, 0.0
	if len(view.Route.Doorways) > 0 {
		target = view.Route.Doorways[0].Centre
		twist = math.Remainder(view.Route.Doorways[0].Through-view.Couch.Angle, 180) / 110
	}
	x, y := target[0]-view.Couch.Pos[0], target[1]-view.Couch.Pos[1]
	length := cmp.Or(math.Hypot(x, y), 1)
	return modeltest.Reply{Text: fmt.Sprintf(`{"drive":[%.3f,%.3f],"effort":%v,"twist":%.3f,"yield":0,"brace":0.3}`,
		x/length, y/length, effort, twist)}
}

func expectText(t testing.TB, text string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(text, want) {
			t.Errorf("%q is missing from: %s", want, text)
		}
	}
}
