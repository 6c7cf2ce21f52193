package gym_test

import (
	"context"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"reflect"
	"slices"
	"sync"
	"testing"

	"cogarena/episode"
	"cogarena/game"
	"cogarena/game/gametest"
	"cogarena/game/settings"
	"cogarena/games"
	"cogarena/internal/gym"
	"cogarena/model"
)

// replyTo depends on every byte of a prompt. Some replies hold no order, and some one that is not legal.
func replyTo(system, user string) string {
	n := int(crc32.ChecksumIEEE([]byte(system + user)))
	if n%3 == 0 {
		return "I would rather not."
	}
	pick := func(words ...string) string { return words[n/3%len(words)] }
	return fmt.Sprintf(`So: {"intent":%q,"target":[%d,%d],"drive":[1,%s],"station":%q,"say":"%d"}`,
		pick("hide", "sweep", "dance", "wait"), n%1200, n%600, pick("0", "1", "-1"),
		pick("chop", "pot", "attic", "veg", "pass"), n%100)
}

// caller makes calls of one batch, as Python does.
type caller struct {
	t      *testing.T
	server *gym.Server
	handle int64
	out    gym.Frame
}

func (c *caller) call(call gym.Call, into any) {
	c.t.Helper()
	memory := gym.Memory{Arrays: func(episodes, learners, bytes, fields int) (actions []float64, _ gym.Frame) {
		actions, c.out = arrays(episodes, learners, bytes, fields)
		return actions, c.out
	}}
	answer := struct {
		Value any
		Error string
	}{Value: into}
	if text := c.server.Serve(c.handle, game.AppendJSON(nil, call), memory); text != nil {
		if err := json.Unmarshal(text, &answer); err != nil || answer.Error != "" {
			c.t.Fatalf("%s is answered with %s", call.Do, text)
		}
	}
}

// converse plays an episode by replyTo, and returns every prompt, how many replies were flagged, and the results.
func converse(t *testing.T, options gym.Options, seed int64) (prompts []string, flags int, results game.Object) {
	c := &caller{t: t, server: &gym.Server{Games: games.All()}}
	var opened struct {
		Handle int64
		Seats  []int
	}
	c.call(gym.Call{Do: "open", Options: options}, &opened)
	c.handle = opened.Handle
	c.call(gym.Call{Do: "reset", Episodes: []int{0}, Seeds: []int64{seed}}, nil)
	for !c.out.Done[0] {
		var asked []*game.Prompt
		c.call(gym.Call{Do: "prompts", Rows: opened.Seats, Strategy: "Win."}, &asked)
		step := gym.Call{Do: "step"}
		for learner, prompt := range asked {
			if prompt != nil {
				prompts = append(prompts, prompt.System+prompt.User)
				reply := gym.Reply{Learner: learner, Text: replyTo(prompt.System, prompt.User)}
				step.Replies = append(step.Replies, reply)
			}
		}
		c.call(step, nil)
		for _, flagged := range c.out.Unreadable {
			if flagged {
				flags++
			}
		}
	}
	c.call(gym.Call{Do: "results"}, &results)
	return prompts, flags, results
}

func TestRepliesPlayTheEpisodeThatAModelWould(t *testing.T) {
	const seed = 5
	for _, test := range []struct{ game, settings string }{
		{"lantern", `{}`},
		{"tandem", `{}`},
		{"cooking", `{"max_steps":420}`},
		// Here a plan is still on its way when the next is asked for.
		{"cooking", `{"max_steps":200,"plan_interval_steps":10}`},
	} {
		t.Run(test.game, func(t *testing.T) {
			options := gym.Options{Game: test.game, Episodes: 1, Retry: true, Plans: test.game == "cooking"}
			p, _ := games.All().Find(test.game)
			config := gametest.Config(t, p.Game(), "", seed)
			if json.Unmarshal([]byte(test.settings), &options.Settings) != nil ||
				settings.ApplyAll(config, []byte(test.settings)) != nil {
				t.Fatal("the settings are refused")
			}
			prompts, unreadable, results := converse(t, options, seed)

			var mutex sync.Mutex
			var sent []string
			client := gametest.ModelFunc(func(_ context.Context, r model.Request) (model.Response, error) {
				mutex.Lock()
				defer mutex.Unlock()
				sent = append(sent, r.System+r.User)
				return model.Response{Text: replyTo(r.System, r.User)}, nil
			})
			e, _ := episode.New(p.Game(), config, gametest.Prompted(config, "Win.", client))
			tallies, err := e.Run(t.Context(), episode.Spec{Strict: true})
			if err != nil {
				t.Fatal(err)
			}
			if !slices.Equal(slices.Sorted(slices.Values(prompts)), slices.Sorted(slices.Values(sent))) {
				t.Errorf("the batch's %d prompts are not the %d that a model is sent", len(prompts), len(sent))
			}
			var total episode.Tally
			for _, tally := range tallies {
				total.Add(tally)
			}
			if total.Fallbacks() == 0 || unreadable != len(sent)-total.Decided {
				t.Errorf("%d replies of %d were flagged, and the model's tally is %+v", unreadable, len(sent), total)
			}
			var want map[string]any
			if err := json.Unmarshal(e.Match().Results(), &want); err != nil {
				t.Fatal(err)
			}
			for _, key := range []string{"scores", "fallbacks", "fallback_turns", "fallbackTurns", "fallback_causes"} {
				if !reflect.DeepEqual(results[key], want[key]) {
					t.Errorf("%s is %v, and with a model %v", key, results[key], want[key])
				}
			}
		})
	}
}
