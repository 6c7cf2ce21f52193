package wire

import (
	"fmt"

	"cogarena/game"
	"cogarena/games/tandem/replay"
	"cogarena/games/tandem/sim"
	"cogarena/games/tandem/view"
	"cogarena/games/tandem/wire/board"
)

const (
	feedLines = 64
	// maxLine keeps the state within a label's 64 KiB, whatever a replay holds.
	maxLine = 160
)

var teams = [sim.Seats]string{"cobalt", "rust"}

// renderer walks a recording, live or finished, and keeps what its frames need.
type renderer struct {
	*replay.Walker
	scene *board.Scene
	feed  []feedLine
	// unsent is what has happened since the last frame.
	unsent []stateEvent
}

type feedLine struct {
	Tick int       `json:"t"`
	Kind string    `json:"k"`
	Team string    `json:"team"`
	Text view.Text `json:"text"`
}

// stateEvent is an entry of the state's "events" or "beats".
type stateEvent struct {
	Tick        int    `json:"t"`
	Kind        string `json:"k"`
	Team        string `json:"team,omitempty"`
	Phase       string `json:"phase,omitempty"`
	Ticks       int64  `json:"ticks,omitempty"`
	Doorway     int64  `json:"n,omitempty"`
	Centimetres int64  `json:"cm,omitempty"`
	Damage      int64  `json:"dmg,omitempty"`
	Turn        *int   `json:"turn,omitempty"`
	*Verdict
}

// Verdict is how an episode ended. A co-operative game has no winner and no draw.
type Verdict struct {
	Winner    string       `json:"winner"`
	Draw      bool         `json:"draw"`
	Reason    string       `json:"reason"`
	EndRule   string       `json:"endRule"`
	Delivered bool         `json:"delivered"`
	Score     view.Decimal `json:"score"`
}

func newRenderer(walker *replay.Walker) *renderer {
	return &renderer{Walker: walker, scene: board.NewScene(walker.World)}
}

// runTo steps up to a tick. At the recording's end it takes in what followed the last step.
func (s *renderer) runTo(tick int) {
	for range tick - s.World.Tick {
		s.step()
	}
	if s.World.Tick == s.LastTick() {
		s.step()
	}
}

func (s *renderer) step() bool {
	stepped := s.Step()
	if stepped {
		s.scene.Stepped(s.Events)
	}
	for _, entry := range s.Entries {
		s.reportEntry(entry.Fact)
	}
	for _, event := range s.Events {
		s.reportEvent(event)
	}
	if w := s.World; stepped && w.Playing() && w.Elapsed()%w.Rules.TurnTicks == 0 {
		s.unsent = append(s.unsent, stateEvent{Tick: w.Tick, Kind: "turn_end", Turn: new(w.Turn() - 1)})
	}
	return stepped
}

func teamOf(seat int) string {
	if seat == sim.None {
		return ""
	}
	return teams[seat]
}

func (s *renderer) addFeedLine(kind string, seat int, text string) {
	if text != "" {
		line := feedLine{s.World.Tick, kind, teamOf(seat), view.Text(game.Clip(text, maxLine))}
		s.feed = append(s.feed[max(0, len(s.feed)+1-feedLines):], line)
	}
}

func (s *renderer) reportEntry(fact any) {
	switch fact := fact.(type) {
	case *replay.Registration:
		s.addFeedLine("register", fact.Seat, view.Aliases[fact.Seat]+" is played by "+fact.Policy)
	case *replay.Fallback:
		s.addFeedLine("fallback", fact.Seat, fmt.Sprintf("attempt %d failed: %s", fact.Attempt, fact.Cause))
	case *view.Record:
		s.addFeedLine("note", fact.Seat, string(fact.Note))
		s.addFeedLine("say", fact.Seat, string(fact.Say))
	}
}

func centimetres(length int64) int64 { return length * 100 / view.Metre }

func (s *renderer) reportEvent(event sim.Event) {
	item, line := stateEvent{Tick: s.World.Tick, Kind: event.Kind.String()}, ""
	switch event.Kind {
	case sim.PhaseChange:
		item.Phase = sim.Phase(event.Amount).String()
	case sim.Impact, sim.Scrape:
		item.Damage = event.Amount
		line = fmt.Sprintf("%s at %.1f m/s: %d damage", item.Kind, float64(event.Speed)/1000, event.Amount)
	case sim.StrainWarning:
		item.Team = teamOf(event.Seat)
	case sim.Drop:
		item.Team = teamOf(event.Seat)
		line = fmt.Sprintf("%s lets go under %d N", view.Aliases[event.Seat], event.Amount/view.Newton)
	case sim.Regrip:
		line = "the couch is up again"
	case sim.DoorCleared:
		item.Doorway, item.Centimetres = event.Amount, centimetres(event.Speed)
		line = fmt.Sprintf("through doorway %d, %d cm wide", item.Doorway, item.Centimetres)
	case sim.Delivery:
		item.Ticks = event.Amount
		line = fmt.Sprintf("delivered in %.1f s", float64(event.Amount)/sim.TicksPerSecond)
	}
	s.addFeedLine(item.Kind, event.Seat, line)
	s.unsent = append(s.unsent, item)
	if item.Phase == sim.GameOver.String() {
		s.unsent = append(s.unsent, stateEvent{Tick: item.Tick, Kind: "gameover", Verdict: s.verdict()})
	}
}

func (s *renderer) verdict() *Verdict {
	rule := s.World.EndRule
	return &Verdict{
		Reason: rule.Reason().String(), EndRule: rule.String(), Delivered: s.World.Delivered(), Score: s.Score(),
	}
}
