package wire

import (
	"fmt"

	"cogarena/game"
	"cogarena/games/tandem"
	"cogarena/games/tandem/board"
	"cogarena/games/tandem/sim"
	"cogarena/games/tandem/view"
)

const (
	feedLines = 64
	// maxLine keeps the state within a label's 64 KiB, whatever a replay holds.
	maxLine = 160
)

var teams = [sim.Seats]string{"cobalt", "rust"}

// show walks a recording, live or finished, and keeps what its frames need.
type show struct {
	*tandem.Walker
	scene *board.Scene
	feed  []feedLine
	// news is what has happened since the last frame.
	news []news
}

type feedLine struct {
	Tick int       `json:"t"`
	Kind string    `json:"k"`
	Team string    `json:"team"`
	Text view.Text `json:"text"`
}

// news is an entry of the state's "events" or "beats".
type news struct {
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

func newShow(walker *tandem.Walker) *show {
	return &show{Walker: walker, scene: board.NewScene(walker.World)}
}

// runTo steps up to a tick. At the recording's end it takes in what followed the last step.
func (s *show) runTo(tick int) {
	for range tick - s.World.Tick {
		s.step()
	}
	if s.World.Tick == s.LastTick() {
		s.step()
	}
}

func (s *show) step() bool {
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
		s.news = append(s.news, news{Tick: w.Tick, Kind: "turn_end", Turn: new(w.Turn() - 1)})
	}
	return stepped
}

func teamOf(seat int) string {
	if seat == sim.None {
		return ""
	}
	return teams[seat]
}

func (s *show) tell(kind string, seat int, text string) {
	if text != "" {
		s.feed = append(s.feed[max(0, len(s.feed)+1-feedLines):], feedLine{s.World.Tick, kind, teamOf(seat), view.Text(game.Clip(text, maxLine))})
	}
}

func (s *show) reportEntry(fact any) {
	switch fact := fact.(type) {
	case *tandem.Registration:
		s.tell("register", fact.Seat, view.Aliases[fact.Seat]+" is played by "+fact.Policy)
	case *tandem.Fallback:
		s.tell("fallback", fact.Seat, fmt.Sprintf("attempt %d failed: %s", fact.Attempt, fact.Cause))
	case *view.Record:
		s.tell("note", fact.Seat, string(fact.Note))
		s.tell("say", fact.Seat, string(fact.Say))
	}
}

func centimetres(length int64) int64 { return length * 100 / view.Metre }

func (s *show) reportEvent(event sim.Event) {
	item, line := news{Tick: s.World.Tick, Kind: event.Kind.String()}, ""
	switch event.Kind {
	case sim.PhaseChange:
		item.Phase = sim.Phase(event.Amount).String()
	case sim.Impact, sim.Scrape:
		item.Damage, line = event.Amount, fmt.Sprintf("%s at %.1f m/s: %d damage", item.Kind, float64(event.Speed)/1000, event.Amount)
	case sim.StrainWarning:
		item.Team = teamOf(event.Seat)
	case sim.Drop:
		item.Team, line = teamOf(event.Seat), fmt.Sprintf("%s lets go under %d N", view.Aliases[event.Seat], event.Amount/view.Newton)
	case sim.Regrip:
		line = "the couch is up again"
	case sim.DoorCleared:
		item.Doorway, item.Centimetres = event.Amount, centimetres(event.Speed)
		line = fmt.Sprintf("through doorway %d, %d cm wide", item.Doorway, item.Centimetres)
	case sim.Delivery:
		item.Ticks, line = event.Amount, fmt.Sprintf("delivered in %.1f s", float64(event.Amount)/sim.TicksPerSecond)
	}
	s.tell(item.Kind, event.Seat, line)
	s.news = append(s.news, item)
	if item.Phase == sim.GameOver.String() {
		s.news = append(s.news, news{Tick: item.Tick, Kind: "gameover", Verdict: s.verdict()})
	}
}

func (s *show) verdict() *Verdict {
	rule := s.World.EndRule
	return &Verdict{Reason: rule.Reason().String(), EndRule: rule.String(), Delivered: s.World.Delivered(), Score: s.Score()}
}
