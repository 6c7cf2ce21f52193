package wire

import (
	"cmp"
	"time"

	"cogarena/game"
	"cogarena/game/protocol"
	"cogarena/games/cooking/replay"
	"cogarena/games/cooking/sim"
)

const (
	// spectatorDelay is the ticks after which a snapshot is no use to a player.
	spectatorDelay = 50
	// snapshotGap is the least time between snapshots, at the pace of play.
	snapshotGap = 50 * time.Millisecond
	// A spectator's speed sets the length of a tick within these bounds.
	shortestTick, longestTick = time.Millisecond, time.Minute
)

func (s *session) Greet(live bool) []protocol.Frame {
	if live {
		return []protocol.Frame{protocol.Text(s.liveSnapshot())}
	}
	return []protocol.Frame{protocol.Text(s.snapshotOf(s.config.NewWorld()))}
}

func (s *session) snapshotDue() bool {
	every := int((snapshotGap + s.tickLength - 1) / s.tickLength)
	return s.match.Tick()%every == 0 || s.match.Over()
}

func (s *session) publish() {
	release := 0
	if tick := s.match.Tick(); tick > 0 {
		release = tick + spectatorDelay
	}
	s.Room.Publish(release, func() []protocol.Frame { return s.Greet(true) })
}

// snapshotOf shows a world, and nothing else that has happened in play.
func (s *session) snapshotOf(w *sim.World) *snapshot {
	state := &snapshot{
		Protocol: globalProtocol, Game: replay.PlatformName, Type: "state", Step: w.Tick, MaxSteps: w.MaxSteps,
		Layout: w.Kitchen.Name,
		Dishes: w.Dishes(), Paused: s.paused, Stations: replay.AppendStations(nil, w), Feed: []replay.FeedLine{},
	}
	for slot, seat := range s.match.Report().Seats() {
		body, connected := &w.Cogs[slot], s.Room.Connected(slot)
		state.Scores[slot], state.Delivered[slot] = w.Score(slot), body.Delivered
		state.Aliases[slot], state.PlayerNames[slot], state.Connected[slot] = seat.Alias, seat.Name, connected
		shown := cog{
			Slot: slot, Alias: seat.Alias, Name: seat.Name, Kind: cmp.Or(s.seats[slot].kind, seat.Kind),
			Carrying: body.Holding.String(), Connected: connected,
		}
		if s.started {
			shown.X, shown.Y = body.Cell.X(), body.Cell.Y()
		}
		state.Cogs[slot] = shown
	}
	return state
}

func (s *session) liveSnapshot() *snapshot {
	state := s.snapshotOf(s.match.World())
	state.Done, state.Reason, state.Feed = s.match.Over(), s.match.Reason(), s.match.Report().Feed()
	for slot := range state.Cogs {
		state.Cogs[slot].Say = s.match.Say(slot)
	}
	return state
}

// Command pauses, resumes or sets the speed.
func (s *session) Command(frame protocol.Frame) {
	control := struct {
		Type    string  `json:"type"`
		Command string  `json:"command"`
		Speed   float64 `json:"speed"`
	}{Speed: 1}
	if !frame.Decode(&control) || control.Type != "control" {
		return
	}
	wasPaused := s.paused
	switch command := game.Fold(control.Command); {
	case command == "pause" || command == "stop":
		s.paused = true
	case command == "play" || command == "resume" || command == "start":
		s.paused = false
	case command == "speed" && control.Speed > 0:
		s.tickLength = max(game.Seconds(min(s.config.StepSeconds/control.Speed, longestTick.Seconds())), shortestTick)
	}
	if s.paused != wasPaused {
		s.publish()
	}
}
