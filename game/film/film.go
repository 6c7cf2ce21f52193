package film

import (
	"fmt"
	"math"
	"slices"
	"sync"

	"cogarena/game"
	"cogarena/game/protocol"
)

const (
	// MaxFrames is the most frames that one Shot gives.
	MaxFrames = 64
	// graphPoints is the fewest points to which a long graph is thinned.
	graphPoints = 256
)

// Film is an episode that can be watched from any tick. It keeps no frames:
// simulating from the start costs less than storing them would. It is safe for
// concurrent use.
type Film struct {
	info   *game.Info
	studio Studio
	replay game.Replay
	limit  int // the last tick that may be shown

	overview func() *Overview
	review   func() Review

	mu   sync.Mutex
	reel Reel
	tick int
}

// New prepares the film of a finished episode.
func New(p protocol.Protocol, replay game.Replay) (*Film, error) {
	return Until(p, replay, math.MaxInt)
}

// Until prepares the film of an episode in progress, which shows nothing past a tick.
func Until(p protocol.Protocol, replay game.Replay, tick int) (*Film, error) {
	info := p.Game().Info()
	studio, ok := p.(Studio)
	if !ok {
		return nil, fmt.Errorf("%s has no viewer", info.Title)
	}
	f := &Film{info: info, studio: studio, replay: replay, limit: tick}
	f.overview, f.review = sync.OnceValue(f.survey), sync.OnceValue(f.verify)
	return f, nil
}

// Bill is a programme together with its game.
type Bill struct {
	Game  string `json:"game"`
	Title string `json:"title"`
	Programme
}

// Overview is all that a spectator's page needs apart from frames.
type Overview struct {
	Bill
	Names []string `json:"names"` // the policies, by seat
	Ticks int      `json:"ticks"`
	Cues  []Cue    `json:"cues"`
	// Graph has rows of a tick and then a value for each series.
	Graph [][]float64 `json:"graph"`
	// Verdict is nil while the episode goes on.
	Verdict *Verdict `json:"verdict"`
}

// Review is the outcome of verifying a finished episode. A page asks for it once it has a picture up.
type Review struct {
	Story []string `json:"story,omitempty"`
	// Warning says where the file and its re-simulation part ways.
	Warning string `json:"warning,omitempty"`
}

// Overview sums up the film. Callers must not change it.
func (f *Film) Overview() *Overview { return f.overview() }

func (f *Film) survey() *Overview {
	reel := f.studio.Reel(f.replay)
	o := &Overview{Bill: f.bill(reel), Names: f.replay.Config().Terms().Names, Cues: []Cue{}}
	plot := func() { o.Graph = append(o.Graph, reel.Plot([]float64{float64(o.Ticks)})) }
	plot()
	for every := 1; o.Ticks < f.limit && reel.Step(); {
		o.Ticks++
		o.Cues = appendCues(o.Cues, reel, o.Ticks, Everyone)
		if o.Ticks%every == 0 {
			plot()
		}
		if len(o.Graph) > 2*graphPoints {
			every *= 2
			o.Graph = slices.DeleteFunc(o.Graph, func(row []float64) bool { return int(row[0])%every != 0 })
		}
	}
	plot()
	if f.finished() {
		o.Verdict = new(reel.Verdict())
	}
	return o
}

// Review verifies the replay. It has nothing to say of an episode that goes on.
func (f *Film) Review() Review { return f.review() }

func (f *Film) verify() Review {
	if !f.finished() {
		return Review{}
	}
	record, err := f.replay.Verify()
	if err != nil {
		return Review{Warning: "This replay does not match its re-simulation: it " + err.Error() + "."}
	}
	return Review{Story: record.Story()}
}

// Shot asks for the frames of ticks From, From+Stride and so on, as one eye sees them.
type Shot struct {
	From, Stride, Count, Eye int
}

// Frames pictures a shot. One that runs past the film ends with its last frame.
func (f *Film) Frames(shot Shot) ([]Frame, error) {
	switch {
	case shot.From < 0 || shot.Stride < 1 || shot.Stride > math.MaxInt16:
		return nil, fmt.Errorf("no frames from tick %d in strides of %d", shot.From, shot.Stride)
	case shot.Count < 1 || shot.Count > MaxFrames:
		return nil, fmt.Errorf("%d frames asked for: the limit is 1 to %d", shot.Count, MaxFrames)
	case shot.Eye < Spectator || shot.Eye >= f.info.Seats:
		return nil, fmt.Errorf("%s has no seat %d", f.info.Title, shot.Eye)
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	frames := make([]Frame, 0, shot.Count)
	for tick := shot.From; len(frames) < shot.Count; tick += shot.Stride {
		f.windTo(tick)
		if len(frames) == 0 || frames[len(frames)-1].Tick < f.tick {
			frames = append(frames, f.frame(shot.Eye))
		}
		if f.tick < tick {
			break
		}
	}
	return frames, nil
}

// Glimpse is all that a player's page is given. It has no names, graph or
// history, and its frame is of a tick that the seat's own socket is told of.
type Glimpse struct {
	Bill
	Seat    int      `json:"seat"`
	Frame   Frame    `json:"frame"`
	Cues    []Cue    `json:"cues"`
	Verdict *Verdict `json:"verdict"` // nil while the episode goes on
}

// Glimpse pictures the latest that one of the game's seats has been told.
func (f *Film) Glimpse(seat int) *Glimpse {
	reel := f.studio.Reel(f.replay)
	g := &Glimpse{Bill: f.bill(reel), Seat: seat, Cues: []Cue{}}
	var toldTick, toldCues int
	for tick := 1; tick <= f.limit && reel.Step(); tick++ {
		g.Cues = appendCues(g.Cues, reel, tick, Only(seat))
		if reel.Told() || f.finished() {
			toldTick, toldCues = tick, len(g.Cues)
		}
	}
	g.Cues = g.Cues[:toldCues]
	if f.finished() {
		g.Verdict = new(reel.Verdict())
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	f.windTo(toldTick)
	g.Frame = f.frame(seat)
	return g
}

func (f *Film) finished() bool { return f.limit == math.MaxInt }

func (f *Film) bill(reel Reel) Bill {
	return Bill{Game: f.info.Name, Title: f.info.Title, Programme: reel.Programme()}
}

// windTo brings the shared reel to a tick, or as near as the film goes.
func (f *Film) windTo(tick int) {
	if f.reel == nil || tick < f.tick {
		f.reel, f.tick = f.studio.Reel(f.replay), 0
	}
	for f.tick < min(tick, f.limit) && f.reel.Step() {
		f.tick++
	}
}

func (f *Film) frame(eye int) Frame {
	frame := f.reel.Frame(eye)
	frame.Tick = f.tick
	return frame
}

// appendCues adds the last step's cues: all for Everyone, or else those that a seat knows of.
func appendCues(cues []Cue, reel Reel, tick int, audience uint) []Cue {
	for _, cue := range reel.Cues() {
		if audience == Everyone || cue.Known&audience != 0 {
			cue.Tick = tick
			cues = append(cues, cue)
		}
	}
	return cues
}
