//go:build unix

package workbench

import (
	"strings"
	"testing"

	"cogarena/internal/server/servertest"
)

// mute joins each address that is written to it, and says nothing.
type mute struct{ *testing.T }

func (m mute) Write(address []byte) (int, error) {
	servertest.Dial(m.T, strings.TrimSpace(string(address)))
	return len(address), nil
}

func TestAProgramThatNeverRegistersGetsNoBotsScore(t *testing.T) {
	registerPatience = 0
	seats := []Policy{{Command: "echo $COWORLD_PLAYER_WS_URL; sleep 60"}, BotPolicy("porter")}
	_, err := Play(t.Context(), Episode{Game: "tandem", Seats: seats}, Options{Stderr: mute{t}})
	if err == nil || !strings.Contains(err.Error(), "exec:echo connected, but sent no valid registration") {
		t.Errorf("got %v", err)
	}
}
