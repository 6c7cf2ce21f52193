package player_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"cogarena/episode"
	"cogarena/game"
	"cogarena/game/protocol"
	"cogarena/game/settings"
	"cogarena/games"
	"cogarena/internal/player"
	"cogarena/internal/server/servertest"
	"cogarena/internal/socket"
)

func find(t *testing.T, name string) protocol.Protocol {
	p, err := games.All().Find(name)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// play answers every turn with decide, and returns what the learner logged.
func play(t *testing.T, name, address string, decide func(*player.Learner, player.Turn) error) (string, error) {
	var log bytes.Buffer
	getenv := func(variable string) string { return map[string]string{player.EnvLegacyURL: address}[variable] }
	learner, err := player.NewLearner(t.Context(), find(t, name), player.LearnerOptions{Getenv: getenv, Log: &log})
	if err != nil {
		return "", err
	}
	defer learner.Close("")
	for err == nil {
		var turn player.Turn
		if turn, err = learner.Next(servertest.Patience); err == nil {
			err = decide(learner, turn)
		}
	}
	if errors.Is(err, player.ErrFinished) {
		err = nil
	}
	return log.String(), err
}

func zeros(learner *player.Learner, turn player.Turn) error {
	spaces := turn.Spaces()
	_, unseen := turn.Observe(make([]byte, spaces.ObservationBytes()))
	_, unread := turn.View()
	return errors.Join(unseen, unread, learner.Act(make([]float64, len(spaces.Action))))
}

func TestALearnerPlaysItsOwnSeatOnAServer(t *testing.T) {
	for _, p := range games.All() {
		name := p.Game().Info().Name
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			options := servertest.Quick(t, p, nil)
			server := servertest.Start(t, p, options)
			for slot := 1; slot < options.Seats(t, p); slot++ {
				server.RunPlayer(slot, map[string]string{player.EnvBot: p.Game().Info().Fallback})
			}
			firsts := 0
			log, err := play(t, name, server.PlayerURL(0), func(learner *player.Learner, turn player.Turn) error {
				if turn.First {
					firsts++
				}
				return zeros(learner, turn)
			})
			if err != nil || log != "" || firsts != 1 {
				t.Fatalf("it saw %d episodes, logged %q and ended with %v", firsts, log, err)
			}
			replay, _ := server.Artifacts()
			read, err := p.Game().ReadReplay(replay)
			if err != nil {
				t.Fatal(err)
			}
			if kind := game.PoliciesOf(p.Game().Info(), read)[0].Kind; kind == game.Scripted {
				t.Error("the replay has a bot in its seat")
			}
		})
	}
}

func TestALearnerRefusesAnotherGameAndAWrongToken(t *testing.T) {
	for _, hosted := range games.All() {
		server := servertest.Start(t, hosted, servertest.Quick(t, hosted, nil))
		slot := 0
		for _, name := range games.All().Names() {
			address, want := server.PlayerURL(slot), "the program plays "+name+", but the server hosts another game"
			if name == hosted.Game().Info().Name {
				address, want = server.PlayerURL(0)+"x", "wrong slot or token"
			} else {
				slot++
			}
			if _, err := play(t, name, address, zeros); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%s on a server of %s: got %v, want %q", name, hosted.Game().Info().Name, err, want)
			}
		}
	}
}

// exchange is a frame that a scripted server sends, and parts of the frames that it then expects, in order.
type exchange struct {
	send   string
	expect []string
}

// reached, as a frame to send, closes the channel that scripted returns.
const reached = "reached"

// scripted stands in for a reference server. A frame that is not JSON is sent as a binary one.
func scripted(t *testing.T, script ...exchange) (address string, mark <-chan struct{}) {
	served, marked := make(chan struct{}), make(chan struct{})
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		defer close(served)
		conn, err := websocket.Accept(w, request, nil)
		if err != nil {
			return
		}
		defer conn.Close(websocket.StatusNormalClosure, "")
		ctx, cancel := context.WithTimeout(context.Background(), servertest.Patience)
		defer cancel()
		for _, step := range script {
			if step.send == reached {
				close(marked)
			} else {
				_ = socket.WriteFrame(ctx, conn, protocol.Frame{Binary: step.send[0] != '{', Data: []byte(step.send)})
			}
			for _, want := range step.expect {
				if frame, err := socket.ReadFrame(ctx, conn); !bytes.Contains(frame.Data, []byte(want)) {
					t.Errorf("after %.60s it sent %q (%v), want %q in it", step.send, frame.Data, err, want)
					return
				}
			}
		}
	}))
	t.Cleanup(func() {
		<-served
		server.Close()
	})
	return "ws" + strings.TrimPrefix(server.URL, "http") + "/player?slot=0&token=t", marked
}

func openingView(t *testing.T, name string) json.RawMessage {
	g := find(t, name).Game()
	config, _ := settings.ForVariant(g, "")
	e, err := episode.New(g, config, episode.Bots(config.Terms().Seats(), g.Info().Fallback))
	if err != nil {
		t.Fatal(err)
	}
	return e.Match().Ask(e.Pending()[0]).View()
}

func TestALearnerSpeaksTheReferencesForms(t *testing.T) {
	const ready, tandemEntry = "\x85", `{"type":"register","scripted":null,"policy":"python"}`
	tandemTurn := `{"type":"turn","turn":0,"seat":0,"attempt_id":"0-0-%d","view":` + string(openingView(t, "tandem")) +
		"}"
	hider := string(openingView(t, "lantern"))
	lanternV2 := `{"type":"decision","protocol":"lantern.player.v2","id":%d,"role":"hider","view":` + hider + "}"
	lanternV3 := `{"type":"decision","protocol":"lantern.player.v3","decision_id":"lantern-%s","role":"hider",` +
		`"observation":` + hider + "}"
	welcome := func(version string) exchange {
		return exchange{`{"type":"welcome","protocol":"lantern.player.` + version + `"}`, []string{`"kind":"external"`}}
	}
	const cookingV2 = `{"type":"%s","protocol":"collab-cooking.player.v2",%s}`
	for _, c := range []struct {
		name, game string
		script     []exchange
		turns      int
		log        string
	}{
		{"seated late, then asked twice for one turn", "tandem", []exchange{
			{"board", []string{tandemEntry, tandemEntry, ready}},
			{"board", []string{tandemEntry, ready}},
			{fmt.Sprintf(tandemTurn, 1), []string{`"attempt_id":"0-0-1"`}},
			{fmt.Sprintf(tandemTurn, 2), []string{`"attempt_id":"0-0-2"`}},
			{`{"type":"decision_result","turn":0,"accepted":true}`, nil},
			{"board", []string{ready}},
			{`{"type":"final"}`, nil},
		}, 1, ""},
		{"v1", "tandem", []exchange{{"board", []string{tandemEntry, tandemEntry, ready}}}, 0, "never asked"},
		{
			"v1", "lantern", []exchange{welcome("v1"), {`{"type":"turn"}`, nil}, {`{"done":true}`, nil}}, 0,
			"never asked",
		},
		{"v2", "lantern", []exchange{
			welcome("v2"),
			{fmt.Sprintf(lanternV2, 1), []string{`"id":1,"source":"llm"`}},
			{fmt.Sprintf(lanternV2, 2), []string{`"id":2,`}},
			{fmt.Sprintf(lanternV2, 1201), []string{`"id":1201,`}},
		}, 2, "leaving early"},
		{"v3", "lantern", []exchange{
			welcome("v3"),
			{fmt.Sprintf(lanternV3, "0-0-1"), []string{`"training_attempt":null`}},
			{fmt.Sprintf(lanternV3, "0-0-2"), []string{`"lantern-0-0-2"`}},
			{fmt.Sprintf(lanternV3, "120-0-1"), []string{`"source":"external"`}},
			{`{"type":"stop","stop_id":"s"}`, []string{`"stop_id":"s"`}},
			{`{"done":true}`, nil},
		}, 2, ""},
		{"v2", "cooking", []exchange{
			{
				fmt.Sprintf(cookingV2, "player_config", `"slot":2,"layout":"ring"`),
				[]string{fmt.Sprintf(cookingV2, "register", `"kind":"external","slot":2`)},
			},
			{
				fmt.Sprintf(cookingV2, "observation", `"request_id":"r","step":0,"observation":[[254,1,0]]`),
				[]string{fmt.Sprintf(cookingV2, "action", `"request_id":"r","slot":2,"action_name":"noop"`)},
			},
			{
				fmt.Sprintf(cookingV2, "stop", `"request_id":"s"`),
				[]string{fmt.Sprintf(cookingV2, "stopped", `"request_id":"s","joined":true`)},
			},
			{fmt.Sprintf(cookingV2, "evidence_received", `"request_id":"s"`), nil},
		}, 1, ""},
	} {
		t.Run(c.game+" "+c.name, func(t *testing.T) {
			turns := 0
			address, _ := scripted(t, c.script...)
			log, err := play(t, c.game, address, func(learner *player.Learner, turn player.Turn) error {
				turns++
				return zeros(learner, turn)
			})
			if err != nil || turns != c.turns || !strings.Contains(log, c.log) || c.log == "" && log != "" {
				t.Errorf("it decided %d turns, logged %q and ended with %v", turns, log, err)
			}
		})
	}
}

func TestASlowLearnerSkipsTheTicksThatHavePassed(t *testing.T) {
	const frame = `{"type":"%s","protocol":"collab-cooking.player.v1","layout":"ring","max_steps":9,"step":%d,` +
		`"observation":[[254,1,0]]}`
	script := []exchange{{fmt.Sprintf(frame, "player_config", 0), []string{"external"}}}
	for step := range 5 {
		script = append(script, exchange{fmt.Sprintf(frame, "observation", step), nil})
	}
	// The answer to a stop shows that all before it has been read.
	script = append(script, exchange{`{"type":"stop"}`, []string{"stopped"}}, exchange{reached, []string{"step-4"}})
	address, allRead := scripted(t, script...)
	getenv := func(variable string) string { return map[string]string{player.EnvURL: address}[variable] }
	learner, err := player.NewLearner(t.Context(), find(t, "cooking"), player.LearnerOptions{Getenv: getenv})
	if err != nil {
		t.Fatal(err)
	}
	defer learner.Close("")
	<-allRead
	turn, err := learner.Next(servertest.Patience)
	if err != nil {
		t.Fatal(err)
	}
	if err := zeros(learner, turn); err != nil {
		t.Error(err)
	}
}
