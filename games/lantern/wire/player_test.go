package wire

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"cogarena/game"
	"cogarena/game/protocol"
	"cogarena/games/lantern"
	"cogarena/internal/vectors"
)

// NewTestPlayer is shared with the tests on real sockets.
func NewTestPlayer(t testing.TB, settings protocol.PlayerSettings) protocol.Player {
	t.Helper()
	player, err := Protocol{}.Player(settings)
	if err != nil {
		t.Fatal(err)
	}
	return player
}

func TestThePlayerRegistersWhatItIsGiven(t *testing.T) {
	for settings, want := range map[protocol.PlayerSettings]registration{
		{}:                               {Prompt: lantern.DefaultStrategy()},
		{Prompt: "mine", Label: "label"}: {Prompt: "mine", Policy: "label"},
		{Prompt: "mine", Bot: "false"}:   {Prompt: "mine"},
		{Prompt: "mine", Bot: "1"}:       {Scripted: lantern.Warden},
		{Bot: "Shade"}:                   {Kind: "external", Policy: lantern.Shade},
	} {
		want.Type = "register"
		if got := vectors.Decode[registration](t, NewTestPlayer(t, settings).Connected()[0].Data); got != want {
			t.Errorf("%+v registers as %+v", settings, got)
		}
	}
	_, err := (Protocol{}).Player(protocol.PlayerSettings{Bot: "wardne"})
	if err == nil || !strings.Contains(err.Error(), `"warden"`) {
		t.Errorf("a misspelt bot gives %v", err)
	}
}

func TestThePlayerAnswersAVersion2ServerInKind(t *testing.T) {
	request := fmt.Appendf(nil, `{"type":"decision","protocol":"lantern.player.v2","id":1,"role":"hider","view":%s}`,
		newHarness(t).match.Ask(game.Request{}).View())
	replies, _ := NewTestPlayer(t, protocol.PlayerSettings{Bot: lantern.Shade}).Receive(protocol.Frame{Data: request})
	got := vectors.Decode[struct {
		action
		Order struct{ Intent string } `json:"order"`
	}](t, replies[0].Data)
	if got.Protocol != version2 || got.ID != 1 || got.Source != "llm" || got.Order.Intent != "hide" {
		t.Errorf("it answers %s", replies[0].Data)
	}
}

func FuzzThePlayer(f *testing.F) {
	h := newHarness(f)
	h.finishPlay()
	var decisions [][]byte
	for _, frame := range h.socket.Frames[1:] {
		decisions = append(decisions,
			bytes.Replace(bytes.Replace(frame.Data, []byte(`"turn"`), []byte(`"decision"`), 1), []byte(`"view"`),
				[]byte(`"observation"`), 1))
	}
	f.Add(decisions[0], decisions[3])
	f.Add(decisions[8], decisions[10])
	f.Fuzz(func(t *testing.T, first, second []byte) {
		player := NewTestPlayer(t, protocol.PlayerSettings{Bot: lantern.Shade})
		for _, data := range [][]byte{first, second} {
			replies, _ := player.Receive(protocol.Frame{Data: data})
			if len(replies) > 0 && !json.Valid(replies[0].Data) {
				t.Fatalf("it answers %q", replies[0].Data)
			}
		}
	})
}
