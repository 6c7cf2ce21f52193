package wire

import (
	"math"
	"strings"

	"cogarena/game"
	"cogarena/games/tandem/sim"
	"cogarena/games/tandem/view"
	"cogarena/games/tandem/wire/board"
	"cogarena/games/tandem/wire/sprite"
)

const (
	// stateSprite is never placed; its label carries the state to spectators.
	stateSprite = 4090
	// boardScale is the number of the board's pixels to one unit of a replay's "mapScale".
	boardScale = 2
	maxLoad    = 200
	maxName    = 64
)

type state struct {
	Tick      int    `json:"t"`
	MaxTicks  int    `json:"mt"`
	Phase     string `json:"ph"`
	Countdown int    `json:"lob"`
	playbackState
	Mismatch   int       `json:"mm"`
	BoardScale int       `json:"bs"`
	Viewpoint  int       `json:"pov"`
	Turn       int       `json:"turn"`
	Turns      int       `json:"turns"`
	Condition  int64     `json:"cond"`
	Damage     int64     `json:"dmg"`
	Progress   int64     `json:"prog"`
	Par        int64     `json:"par"`
	Doors      [2]int    `json:"doors"`
	NextDoor   *nextDoor `json:"nextDoor"`
	Teams      struct {
		Cobalt team `json:"cobalt"`
		Rust   team `json:"rust"`
	} `json:"teams"`
	Roster []member     `json:"roster"`
	Feed   []feedLine   `json:"feed"`
	Events []stateEvent `json:"events"`
	Over   *summary     `json:"over,omitempty"`
}

// playbackState is the state of the controls, which only a replay has.
type playbackState struct {
	Playing   bool `json:"pl"`
	Speed     int  `json:"sp"`
	LastTick  int  `json:"mx"`
	StartTick int  `json:"st"`
	Looping   bool `json:"lp"`
	Skipping  bool `json:"sk"`
	InLull    bool `json:"ff"`
	Enabled   bool `json:"en"`
	// Hold is the seconds until the loop restarts.
	Hold int `json:"hold,omitempty"`
	// Timeline is sent once to each viewer.
	*Timeline
}

type nextDoor struct {
	Centimetres int64        `json:"cm"`
	Number      int          `json:"n"`
	Distance    view.Decimal `json:"dist_m"`
}

type team struct {
	Strain   int64    `json:"strain"`
	Limit    int64    `json:"limit"`
	Load     int64    `json:"load"`
	Headroom int64    `json:"headroom"`
	Slip     int64    `json:"slip"`
	Drops    int      `json:"drops"`
	Blame    int64    `json:"blame"`
	Policies []string `json:"policies"`
}

type member struct {
	Seat   int    `json:"s"`
	Team   string `json:"team"`
	Name   string `json:"name"`
	Policy string `json:"pol"`
	Kind   string `json:"kind"`
	Alive  bool   `json:"alive"`
}

type summary struct {
	Verdict
	Condition   int64    `json:"cond"`
	Progress    int64    `json:"prog"`
	Ticks       int      `json:"ticks"`
	Par         int64    `json:"par"`
	Drops       int      `json:"drops"`
	Impacts     int      `json:"impacts"`
	ScrapeTicks int      `json:"scrapeTicks"`
	StrainPeaks []int64  `json:"strainPeak"`
	Blame       []int64  `json:"blame"`
	Names       []string `json:"names"`
}

// frame is the board and the state for spectators. A spectator needs only the sprites before it. It clears the unsent
// events.
func (s *renderer) frame(controls playbackState) sprite.Batch {
	state := s.state(controls)
	label := game.AppendJSON(nil, state)
	// Only hours of play, or thousands of events, can overfill a label.
	for len(label) > math.MaxUint16 {
		state.thin()
		label = game.AppendJSON(label[:0], state)
	}
	s.unsent = nil
	return s.scene.Frame(board.Spectator, nil).Define(sprite.Blank(stateSprite, string(label)))
}

// thin halves every list that has no limit of its own.
func (s *state) thin() {
	s.Feed, s.Events = s.Feed[(len(s.Feed)+1)/2:], s.Events[(len(s.Events)+1)/2:]
	if t := s.Timeline; t != nil {
		s.Timeline = &Timeline{lead{t.Lead.Teams, everyOther(t.Lead.Points)}, everyOther(t.Beats), everyOther(t.Lulls)}
	}
}

func everyOther[T any](list []T) []T {
	half := make([]T, len(list)/2)
	for i := range half {
		half[i] = list[2*i+1]
	}
	return half
}

func (s *renderer) state(controls playbackState) *state {
	w := s.World
	st := &state{
		Tick: w.Tick, MaxTicks: w.Rules.MaxTicks, Phase: w.Phase.String(),
		Countdown:     (w.Countdown + sim.TicksPerSecond - 1) / sim.TicksPerSecond,
		playbackState: controls, Mismatch: s.Mismatch(), BoardScale: boardScale, Viewpoint: board.Spectator,
		Turn: min(w.Turn(), w.Rules.Turns()), Turns: w.Rules.Turns(),
		Condition: w.Condition(), Damage: w.Damage, Progress: w.Progress, Par: w.Course.Par,
		Doors:  [2]int{w.DoorsCleared, len(w.Course.Doorways)},
		Roster: []member{}, Feed: append([]feedLine{}, s.feed...), Events: append([]stateEvent{}, s.unsent...),
	}
	if w.DoorsCleared < len(w.Course.Doorways) {
		door := w.Course.Doorways[w.DoorsCleared]
		distance := view.Metres(door.Centre.Sub(w.Pos).Len())
		st.NextDoor = &nextDoor{centimetres(door.Width), w.DoorsCleared + 1, distance}
	}
	st.Teams.Cobalt, st.Teams.Rust = s.team(sim.Fore), s.team(sim.Aft)
	for _, seat := range w.Roster {
		st.Roster = append(st.Roster, s.member(seat))
	}
	if w.Phase == sim.GameOver {
		r := s.Standing()
		st.Over = &summary{
			*s.verdict(), w.Condition(), w.Progress, r.DeliveryTicks, r.ParTicks, r.Drops, r.Impacts, r.ScrapeTicks,
			r.StrainPeaks, r.Blame, []string{s.member(sim.Fore).Name, s.member(sim.Aft).Name},
		}
	}
	return st
}

func (s *renderer) team(seat int) team {
	carrier, felt := &s.World.Carriers[seat], view.StrainOf(s.World, seat)
	load := min(100*s.World.Strain[seat].Len()/carrier.GripLimit, maxLoad)
	return team{
		Strain: felt.Newtons, Limit: felt.GripLimit, Load: load, Headroom: felt.Headroom, Slip: felt.Slip,
		Drops: carrier.Drops, Blame: carrier.Blame, Policies: []string{s.member(seat).Policy},
	}
}

func (s *renderer) member(seat int) member {
	name, kind := s.Policy(seat)
	name = game.Clip(name, maxName)
	return member{seat, teams[seat], name, withoutNumber(name), game.Clip(kind, maxName), true}
}

// withoutNumber drops the " (2)" by which the platform tells two copies of a policy apart.
func withoutNumber(name string) string {
	numbered, closed := strings.CutSuffix(name, ")")
	opening := strings.TrimRight(numbered, "0123456789")
	if policy, opened := strings.CutSuffix(opening, " ("); closed && opened && opening != numbered {
		return policy
	}
	return name
}
