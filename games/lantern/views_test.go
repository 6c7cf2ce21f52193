package lantern_test

import (
	"encoding/json"
	"slices"
	"testing"
	"time"

	"cogarena/game"
	"cogarena/game/gametest"
	"cogarena/games/lantern/sim"
	"cogarena/games/lantern/view"
	"cogarena/games/lantern/wire"
	"cogarena/internal/vectors"
)

// widened puts our lit crates into a reference view, having checked that they include its own. It returns how many
// are new.
func widened(t *testing.T, want, got json.RawMessage) (json.RawMessage, int) {
	theirs, ours := vectors.Decode[view.Seeker](t, want).Lit.Crates, vectors.Decode[view.Seeker](t, got).Lit.Crates
	if theirs == nil {
		return want, 0
	}
	for _, crate := range theirs {
		if !slices.Contains(ours, crate) {
			t.Errorf("lit crate %v is missing from %v", crate, ours)
		}
	}
	changed := vectors.Decode[map[string]any](t, want)
	changed["lit"].(map[string]any)["crates"] = ours
	return marshal(t, changed), len(ours) - len(theirs)
}

func TestViewsFramesAndSnapshotsMatchTheReference(t *testing.T) {
	for _, episode := range referenceEpisodes(t) {
		if episode.Views != "" {
			t.Run(episode.Views, func(t *testing.T) { compareViews(t, episode) })
		}
	}
}

func compareViews(t *testing.T, episode referenceEpisode) {
	rows := vectors.Lines[struct {
		Asked  []json.RawMessage
		Frames []map[string]json.RawMessage
		Global json.RawMessage
	}](t, "lantern/"+episode.Views)
	config, m, decide := restage(t, episode)
	room := gametest.NewRoom(sim.Seats)
	session := wire.Protocol{}.Host(config, m, room)
	var sockets []*gametest.Socket
	for seat := range sim.Seats {
		sockets = append(sockets, room.Connect(session, seat))
	}
	session.Begin(time.Time{})
	same := func(what string, want, got []byte) {
		if diff := vectors.Diff(t, want, got); diff != "" {
			t.Fatalf("%s at tick %d:\n%s", what, m.Tick(), diff)
		}
	}
	sameSnapshot := func() { same("snapshot", rows[0].Global, room.Published[len(room.Published)-1].Frames[0].Data) }
	newlyLit := 0
	drive(m, episode.Ticks, func(request game.Request) game.Decision {
		got := m.Ask(request).View()
		want, extra := widened(t, rows[0].Asked[request.Seat], got)
		same("view", want, got)
		rows[0].Asked[request.Seat], newlyLit = json.RawMessage("null"), newlyLit+extra
		return decide(request)
	}, func() {
		session.Answered(nil)
		for seat, want := range rows[0].Frames {
			same("view of a seat that was not asked", rows[0].Asked[seat], []byte("null"))
			got := sockets[seat].Frames[len(sockets[seat].Frames)-1].Data
			want["view"], _ = widened(t, want["view"], vectors.Decode[map[string]json.RawMessage](t, got)["view"])
			same("turn frame", marshal(t, want), got)
		}
		sameSnapshot()
		rows = rows[1:]
	})
	session.Show()
	sameSnapshot()
	if newlyLit == 0 {
		t.Error("no crate was ever lit from outside")
	}
}
