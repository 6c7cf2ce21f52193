//go:build unix

package workbench

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"

	"cogarena/game/protocol"
	"cogarena/games"
	"cogarena/games/tandem/wire/sprite"
	"cogarena/internal/server/servertest"
)

// fakeProgram joins each address that is written to it. It sends its opening frames, and then answers whatever asks.
type fakeProgram struct {
	t       *testing.T
	opening []protocol.Frame
	// answer has STEP for the step of the frame that it answers. If it is empty, the program is silent.
	answer string
}

func (p fakeProgram) Write(address []byte) (int, error) {
	client, _ := servertest.Dial(p.t, strings.TrimSpace(string(address)))
	go client.Play(p)
	return len(address), nil
}

func (p fakeProgram) Connected() []protocol.Frame { return p.opening }

func (p fakeProgram) Receive(frame protocol.Frame) ([]protocol.Frame, bool) {
	var m struct {
		Type string
		Step json.Number
	}
	_ = json.Unmarshal(frame.Data, &m)
	asks := slices.Contains([]string{"decision", "turn", "observation"}, m.Type)
	if !asks || p.answer == "" {
		return nil, false
	}
	return text(strings.ReplaceAll(p.answer, "STEP", m.Step.String())), false
}

func text(message string) []protocol.Frame { return []protocol.Frame{{Data: []byte(message)}} }

func chat(message string) []protocol.Frame {
	return []protocol.Frame{{Binary: true, Data: sprite.Chat([]byte(message))}}
}

func register(keys string) string { return `{"type":"register",` + keys + `}` }

func playProgram(
	t *testing.T, name string, opening []protocol.Frame, answer string,
) (*Played, *protocol.Traits, error) {
	e := Episode{Game: name}
	p, config, err := e.Resolve(games.All())
	if err != nil {
		t.Fatal(err)
	}
	if name == "cooking" {
		e.Settings = []byte(`{"max_steps":60}`)
	}
	e.Seats = slices.Repeat([]Policy{BotPolicy(p.Game().Info().Fallback)}, len(config.Terms().Names))
	e.Seats[0] = Policy{Command: "echo $COWORLD_PLAYER_WS_URL; sleep 60"}
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	played, err := Play(ctx, games.All(), e, Options{Stderr: fakeProgram{t, opening, answer}})
	return played, p.Traits(), err
}

// shorten sets a time limit for the length of a test.
func shorten(t *testing.T, limit *time.Duration, to time.Duration) {
	before := *limit
	*limit = to
	t.Cleanup(func() { *limit = before })
}

func TestAProgramThatDecidesNothingIsAnError(t *testing.T) {
	shorten(t, &exitGrace, time.Millisecond)
	shorten(t, &correctionPatience, 50*time.Millisecond)
	const tandemOwn, lanternOwn, cookingOwn = `"scripted":null`, `"kind":"external"`, `"kind":"scripted"`
	for _, c := range []struct {
		game         string
		opening      []protocol.Frame
		answer, want string
		// limit is the one that must run out, if it is not correctionPatience.
		limit *time.Duration
	}{
		{"tandem", chat(register(lanternOwn)), "", `neither "scripted" nor "prompt", so porter would play`, nil},
		{"tandem", chat(register(`"prompt":" ","scripted":null`)), "", `an empty "prompt"`, nil},
		{"tandem", chat(register(`"prompt":"","scripted":"mul"`)), "", `unknown bot "mul"`, nil},
		{"tandem", chat(register(`"scripted":"mover"`)), "", "leaves every decision to it", &doubtPatience},
		{"tandem", text(register(tandemOwn)), "", "not in this game's form", nil},
		{"tandem", chat(register(tandemOwn)), `{"type":"action","order":{}}`, `the type "decision"`, nil},
		{"tandem", chat(register(tandemOwn)), `{"type":"decision","attempt_id":1}`, "wrong attempt_id", nil},
		{"lantern", text(register(tandemOwn)), "", "no prompt and no bot, so warden would play", nil},
		{"lantern", text(register(cookingOwn)), "", "so warden would play", nil},
		{"lantern", text(register(`"prompt":"\n"`)), "", "so warden would play", nil},
		{"lantern", text(register(`"scripted":"mule"`)), "", `unknown bot "mule"`, nil},
		{"lantern", text(register(`"kind":"scripted","scripted":"mule"`)), "", `unknown bot "mule"`, nil},
		{"lantern", text(register(`"kind":"remote"`)), "", `unknown kind "remote"`, nil},
		{"lantern", text(register(`"kind":"prompt","prompt":"Hide."`)), "", "every decision to it", &doubtPatience},
		{"lantern", chat(register(lanternOwn)), "", "not in this game's form", nil},
		{"lantern", text(register(lanternOwn)), `{"type":"action","order":{}}`, "the open decision", nil},
		{"lantern", text(register(lanternOwn)), `{"type":"decision","action":{}}`, `the type "decision"`, nil},
		{"cooking", text(register(lanternOwn)), "", "no valid action", &registerPatience},
		{"cooking", text(register(cookingOwn)), `{"type":"action","action_name":"noop"}`, "request_id", nil},
		{"cooking", text(register(cookingOwn)), `{"type":"action","request_id":STEP}`, "this game's form", nil},
		{"cooking", text(register(cookingOwn)), `{"type":"action","request_id":"step-STEP"}`, "action_names", nil},
		{
			"cooking", text(register(cookingOwn)),
			`{"type":"action","action_name":"north","request_id":"step-STEP"}`, "action_names", nil,
		},
		{"tandem", nil, "", "did not register", &registerPatience},
	} {
		t.Run(c.game+" "+c.want, func(t *testing.T) {
			if c.limit != nil {
				shorten(t, c.limit, 0)
			}
			_, traits, err := playProgram(t, c.game, c.opening, c.answer)
			for _, want := range []string{"exec:echo decides nothing", c.want, traits.Example.Registration} {
				if err == nil || !strings.Contains(err.Error(), want) {
					t.Errorf("got %v, want %q in it", err, want)
				}
			}
		})
	}
}

func TestAProgramIsShownAsABotOnlyIfItAsksForOne(t *testing.T) {
	shorten(t, &exitGrace, time.Millisecond)
	const stand = `{"type":"action","action_index":0,"request_id":"step-STEP"}`
	for _, c := range []struct {
		game         string
		opening      []protocol.Frame
		answer, want string
	}{
		{"tandem", chat(register(`"scripted":"mule"`)), "", "mule"},
		{"tandem", append(text(register(`"kind":"x"`)), chat(register(`"scripted":"porter"`))...), "", "porter"},
		{"lantern", text(register(`"scripted":"moth","prompt":"Hide."`)), "", "moth"},
		{"lantern", text(register(`"scripted":true`)), "", "warden"},
		{"cooking", text(register(`"kind":"scripted","baseline":"chef"`)), stand, ""},
	} {
		played, _, err := playProgram(t, c.game, c.opening, c.answer)
		if err != nil {
			t.Errorf("%s as %q: %v", c.game, c.want, err)
		} else if played.Bots[0] != c.want || played.Bots[1] != "" {
			t.Errorf("%s: the bots are %q, want only %q", c.game, played.Bots, c.want)
		}
	}
}
