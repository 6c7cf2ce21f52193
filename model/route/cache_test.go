package route_test

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"cogarena/model"
	"cogarena/model/modeltest"
	"cogarena/model/route"
)

const (
	onAnthropic = "anthropic/claude-haiku-5-5"
	onOpenAI    = "openai/gpt-6-luna"
)

var longRules = strings.Repeat("A rule. ", 600)

func turnRequest(strategy string, turn int) model.Request {
	return model.Request{
		System: longRules, User: fmt.Sprint(strategy, "view ", turn), Stable: len(strategy), MaxTokens: 99,
	}
}

// marking connects a model as a run does: with retries around the marks.
func marking(t *testing.T, name string, script modeltest.Script) (model.Client, *modeltest.Server) {
	server := modeltest.New(t, script)
	provider, _, _ := strings.Cut(name, "/")
	client, err := route.Named(name, server.Getenv(provider))
	if err != nil {
		t.Fatal(err)
	}
	return new(model.Retrier).Wrap(new(model.Marker).Wrap(client, len(longRules))), server
}

// cacheUse plays turns, and spells what each did with the cache: w for a write, r for a read, and - for neither.
func cacheUse(t *testing.T, client model.Client, turns int, request func(turn int) model.Request) (use string) {
	t.Helper()
	for turn := range turns {
		response, err := client.Complete(t.Context(), request(turn))
		switch {
		case err != nil:
			t.Errorf("turn %d: %v", turn, err)
		case response.CacheReadTokens > 0:
			use += "r"
		case response.CacheWriteTokens > 0:
			use += "w"
		default:
			use += "-"
		}
	}
	return use
}

func sameStrategy(turn int) model.Request { return turnRequest("Hide.\n\n", turn) }

func onBothCaches(t *testing.T, test func(t *testing.T, name string)) {
	for _, name := range []string{onAnthropic, onOpenAI} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, name)
		})
	}
}

func TestPrefixesAreMarkedWhereThatPays(t *testing.T) {
	short := func(int) model.Request { return model.Request{System: "Rules.", User: "view", MaxTokens: 99} }
	onBothCaches(t, func(t *testing.T, name string) {
		for what, test := range map[string]struct {
			request     func(int) model.Request
			use, marked string
		}{
			"a strategy":  {sameStrategy, "wrrr", longRules + "Hide.\n\n"},
			"no strategy": {func(turn int) model.Request { return turnRequest("", turn) }, "wrrr", longRules},
			"a blank one": {func(turn int) model.Request { return turnRequest("\n", turn) }, "wrrr", longRules},
			"too short":   {short, "----", ""},
			"two in turn": {
				func(turn int) model.Request { return turnRequest(fmt.Sprint(turn%2), turn) }, "wwrr", longRules + "1",
			},
			"never the same": {
				func(turn int) model.Request { return turnRequest(fmt.Sprint(turn), turn) }, "wwwwwwww----", "",
			},
			"the same at last": {
				func(turn int) model.Request { return turnRequest(fmt.Sprint(min(turn, 9)), turn) },
				"wwwwwwww--wr", longRules + "9",
			},
		} {
			client, server := marking(t, name, modeltest.Saying("ok"))
			use := cacheUse(t, client, len(test.use), test.request)
			last, sent := server.Calls()[len(test.use)-1], test.request(len(test.use)-1)
			if use != test.use || last.Marked != test.marked || last.System != sent.System || last.User != sent.User {
				t.Errorf("%s: used the cache as %s, want %s, and marked %d bytes", what, use, test.use,
					len(last.Marked))
			}
		}
	})
}

func TestCallsThatGoOutTogetherWriteOnce(t *testing.T) {
	const seats = 4
	onBothCaches(t, func(t *testing.T, name string) {
		var arrived, done sync.WaitGroup
		arrived.Add(seats)
		client, server := marking(t, name, func(modeltest.Call) modeltest.Reply {
			arrived.Done()
			arrived.Wait()
			return modeltest.Reply{Text: "ok"}
		})
		for range seats {
			done.Go(func() { cacheUse(t, client, 1, sameStrategy) })
		}
		done.Wait()
		marked := 0
		for _, call := range server.Calls() {
			marked += min(len(call.Marked), 1)
		}
		if marked != 1 {
			t.Errorf("%d of %d calls were marked", marked, seats)
		}
	})
}

func TestServersThatKnowNoMarksStillWork(t *testing.T) {
	const writesOnly = `{"content":"ok","choices":[{"message":{"content":"ok"}}],` +
		`"usage":{"input_tokens":9,"cache_creation_input_tokens":1200}}`
	onBothCaches(t, func(t *testing.T, name string) {
		for what, test := range map[string]struct {
			ifMarked modeltest.Reply
			marked   int
		}{
			"names the field": {modeltest.Reply{Status: 400, Text: "cache_control: Extra inputs are not permitted"}, 1},
			"wants a string":  {modeltest.Reply{Status: 422, Text: "messages.0.content: should be a valid string"}, 1},
			"gives no reason": {modeltest.Reply{Status: 400, Text: "Bad request"}, 1},
			"crashes":         {modeltest.Reply{Status: 500, Text: "TypeError: unhashable list"}, 3},
			"never reads":     {modeltest.Reply{Body: writesOnly}, 3},
		} {
			client, server := marking(t, name, func(call modeltest.Call) modeltest.Reply {
				if call.Marked != "" {
					return test.ifMarked
				}
				return modeltest.Reply{Text: "ok"}
			})
			cacheUse(t, client, 6, sameStrategy)
			calls, marked := server.Calls(), 0
			for _, call := range calls {
				marked += min(len(call.Marked), 1)
			}
			last := calls[len(calls)-1].Body
			thinksLittle := last["thinking"] != nil || last["reasoning_effort"] == "none"
			avoidsSurcharge := name == onAnthropic || last["prompt_cache_options"] != nil
			if marked != test.marked || !thinksLittle || !avoidsSurcharge || last["prompt_cache_key"] != nil {
				t.Errorf("a server that %s got %d marked calls, want %d, and then %.300v", what, marked, test.marked,
					last)
			}
		}
	})
}

func TestTheSidecarGetsNoMark(t *testing.T) {
	server := modeltest.New(t, modeltest.Saying("ok"))
	request := sameStrategy(0)
	request.Cache, request.Flex = true, true
	_, err := route.Hosted(t.Context(), server.Getenv("coworld"), "", nil).Complete(t.Context(), request)
	if body := server.Calls()[0].Body; err != nil || len(body) != 4 || server.Calls()[0].Marked != "" {
		t.Errorf("got %v, having sent %.300v", err, body)
	}
}

func TestFlex(t *testing.T) {
	busy := modeltest.Reply{
		Status: http.StatusTooManyRequests,
		Body:   `{"error":{"type":"resource_unavailable","code":"resource_unavailable","message":"Try again later."}}`,
	}
	for what, test := range map[string]struct {
		first       modeltest.Reply
		flex, fails bool
	}{
		"is served":         {first: modeltest.Reply{Text: "ok", Delay: time.Millisecond}, flex: true},
		"is busy":           {first: busy, flex: true},
		"is served in full": {first: modeltest.Reply{Text: "ok", Tier: "default"}},
		"is refused":        {first: modeltest.Reply{Status: 400, Text: "Invalid service_tier argument"}, fails: true},
	} {
		client, server := marking(t, onOpenAI, func(call modeltest.Call) modeltest.Reply {
			if call.Number == 0 || test.fails {
				return test.first
			}
			return modeltest.Reply{Text: "ok"}
		})
		request := sameStrategy(0)
		request.Flex = true
		response, err := client.Complete(t.Context(), request)
		if response.Flex != test.flex || test.fails != (err != nil) {
			t.Errorf("flex that %s gives %+v, %v", what, response, err)
		}
		for _, call := range server.Calls() {
			if call.Body["service_tier"] != "flex" {
				t.Errorf("flex that %s: call %d did not ask for it", what, call.Number)
			}
		}
	}
}
