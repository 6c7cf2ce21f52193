package frames

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"slices"
	"sync"

	"cogarena/game"
	"cogarena/game/protocol"
)

const (
	// MaxFrames is the most frames that one Range gives.
	MaxFrames = 64
	// graphPoints is the fewest points to which a long graph is thinned.
	graphPoints = 256
)

// Playback is an episode that can be watched from any tick. It keeps no frames:
// simulating from the start costs less than storing them would. It is safe for
// concurrent use.
type Playback struct {
	info     *game.Info
	viewable Viewable
	replay   game.Replay
	limit    int // the last tick that may be shown

	overview     func() *Overview
	verification func() Verification

	mu       sync.Mutex
	renderer Renderer // stays where the last request left it, since the next usually follows on
	tick     int
}

// Open reads a replay file, packed or not, of any of the games.
func Open(games protocol.Games, replay []byte) (*Playback, error) {
	recording, err := games.ReadReplay(bytes.NewReader(replay))
	if err != nil {
		return nil, err
	}
	return New(recording.Protocol, recording.Replay)
}

// New prepares the playback of a finished episode.
func New(p protocol.Protocol, replay game.Replay) (*Playback, error) {
	return Until(p, replay, math.MaxInt)
}

// Until prepares the playback of an episode in progress, which shows nothing past a tick.
func Until(p protocol.Protocol, replay game.Replay, tick int) (*Playback, error) {
	info := p.Game().Info()
	viewable, ok := p.(Viewable)
	if !ok {
		return nil, fmt.Errorf("%s has no viewer", info.Title)
	}
	playback := &Playback{info: info, viewable: viewable, replay: replay, limit: tick}
	playback.overview = sync.OnceValue(playback.summarise)
	playback.verification = sync.OnceValue(playback.verify)
	return playback, nil
}

// Header is what every page of an episode begins with.
type Header struct {
	Game  string `json:"game"`
	Title string `json:"title"`
	Setup
}

// Overview is all that a spectator's page needs apart from frames.
type Overview struct {
	Header
	Names  []string `json:"names"` // the policies, by seat
	Ticks  int      `json:"ticks"`
	Events []Event  `json:"events"`
	// Graph has rows of a tick and then a value for each series.
	Graph [][]float64 `json:"graph"`
	// Result is nil while the episode goes on.
	Result *Headline `json:"result"`
}

// Overview sums up the episode. Callers must not change it.
func (p *Playback) Overview() *Overview { return p.overview() }

func (p *Playback) summarise() *Overview {
	renderer := p.viewable.Renderer(p.replay)
	o := &Overview{Header: p.header(renderer, Spectator), Names: p.replay.Config().Terms().Names, Events: []Event{}}
	if p.hidesStart(renderer) {
		o.Graph = [][]float64{}
		return o
	}
	o.Events = appendEvents(o.Events, renderer, 0, Spectator)
	plot := func() { o.Graph = append(o.Graph, renderer.Plot([]float64{float64(o.Ticks)})) }
	plot()
	for every := 1; o.Ticks < p.limit && renderer.Step(); {
		o.Ticks++
		o.Events = appendEvents(o.Events, renderer, o.Ticks, Spectator)
		if o.Ticks%every == 0 {
			plot()
		}
		if len(o.Graph) > 2*graphPoints {
			every *= 2
			o.Graph = slices.DeleteFunc(o.Graph, func(row []float64) bool { return int(row[0])%every != 0 })
		}
	}
	plot()
	if p.finished() {
		o.Result = new(renderer.Result())
	}
	return o
}

// Verification is the outcome of re-simulating a finished episode. A page asks for it after its first frame.
type Verification struct {
	Story []string `json:"story,omitempty"`
	// Warning says where the file and its re-simulation first differ.
	Warning string `json:"warning,omitempty"`
}

// Verification is empty while the episode goes on.
func (p *Playback) Verification() Verification { return p.verification() }

func (p *Playback) verify() Verification {
	if !p.finished() {
		return Verification{}
	}
	record, err := p.replay.Verify()
	if err != nil {
		return Verification{Warning: "This replay does not match its re-simulation: it " + err.Error() + "."}
	}
	return Verification{Story: record.Story()}
}

// Range asks for Count frames, of ticks From, From+Stride and so on.
type Range struct {
	From, Stride, Count int
	// Observer is the seat whose knowledge they show, or Spectator.
	Observer int
}

// Frames renders a range. One that runs past the episode ends with its last frame.
func (p *Playback) Frames(r Range) ([]Frame, error) {
	seats := p.replay.Config().Terms().Seats()
	switch {
	case r.From < 0 || r.Stride < 1 || r.Stride > math.MaxInt16:
		return nil, fmt.Errorf("no frames from tick %d in strides of %d", r.From, r.Stride)
	case r.Count < 1 || r.Count > MaxFrames:
		return nil, fmt.Errorf("%d frames asked for: the limit is 1 to %d", r.Count, MaxFrames)
	case r.Observer < Spectator || r.Observer >= seats:
		return nil, fmt.Errorf("%s has no seat %d", p.info.Title, r.Observer)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.seek(r.From)
	if p.hidesStart(p.renderer) {
		notice := &Headline{Title: "Not public yet", Detail: "Play is shown once it can help no player"}
		return []Frame{{Clock: "Turn 0", Banner: notice, Cards: make([]Card, seats)}}, nil
	}
	frames := make([]Frame, 0, r.Count)
	for tick := r.From; len(frames) < r.Count; tick += r.Stride {
		p.seek(tick)
		if len(frames) == 0 || frames[len(frames)-1].Tick < p.tick {
			frames = append(frames, p.frame(r.Observer))
		}
		if p.tick < tick {
			break
		}
	}
	return frames, nil
}

// PlayerPage is all that a player's page is given. It has no names, graph or
// history, and its frame is of a tick that the seat's own socket is told of.
type PlayerPage struct {
	Header
	Seat   int       `json:"seat"`
	Frame  Frame     `json:"frame"`
	Events []Event   `json:"events"`
	Result *Headline `json:"result"` // nil while the episode goes on
}

// PlayerPage shows the latest that a seat has been told.
func (p *Playback) PlayerPage(seat int) *PlayerPage {
	renderer := p.viewable.Renderer(p.replay)
	page := &PlayerPage{Header: p.header(renderer, seat), Seat: seat}
	page.Events = appendEvents([]Event{}, renderer, 0, seat)
	toldTick, toldEvents := 0, len(page.Events)
	for tick := 1; tick <= p.limit && renderer.Step(); tick++ {
		page.Events = appendEvents(page.Events, renderer, tick, seat)
		if renderer.SendsView() || p.finished() {
			toldTick, toldEvents = tick, len(page.Events)
		}
	}
	page.Events = page.Events[:toldEvents]
	if p.finished() {
		page.Result = new(renderer.Result())
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.seek(toldTick)
	page.Frame = p.frame(seat)
	return page
}

func (p *Playback) finished() bool { return p.limit == math.MaxInt }

func (p *Playback) hidesStart(renderer Renderer) bool {
	return p.limit == 0 && renderer.Setup(Spectator).SecretStart
}

// appendEvents adds those of the last step's events that an observer learns of.
func appendEvents(events []Event, renderer Renderer, tick, observer int) []Event {
	for _, event := range renderer.Events() {
		if !event.Known.Has(observer) {
			continue
		}
		event.Tick = tick
		if observer != Spectator {
			// A seat is not told who else learned of it.
			event.Text, event.SeatText, event.Known = cmp.Or(event.SeatText, event.Text), "", Everyone
		}
		events = append(events, event)
	}
	return events
}

func (p *Playback) header(renderer Renderer, observer int) Header {
	return Header{Game: p.info.Name, Title: p.info.Title, Setup: renderer.Setup(observer)}
}

// seek brings the shared renderer to a tick, or as near as the episode goes.
func (p *Playback) seek(tick int) {
	if p.renderer == nil || tick < p.tick {
		p.renderer, p.tick = p.viewable.Renderer(p.replay), 0
	}
	for p.tick < min(tick, p.limit) && p.renderer.Step() {
		p.tick++
	}
}

func (p *Playback) frame(observer int) Frame {
	frame := p.renderer.Frame(observer)
	frame.Tick = p.tick
	return frame
}
