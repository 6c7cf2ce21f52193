package wire

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
	"time"

	"cogarena/game"
	"cogarena/game/intmath"
	"cogarena/game/protocol"
	"cogarena/games/tandem/replay"
	"cogarena/games/tandem/sim"
	"cogarena/games/tandem/wire/board"
	"cogarena/games/tandem/wire/sprite"
)

const (
	holdFrames = 10 * sim.TicksPerSecond
	skipTicks  = 120
	// A lull lasts at least minLull ticks and keeps more than lullMargin from anything of note.
	minLull, lullMargin    = 144, 48
	lullBoost, maxLullPace = 8, 64
	beatDamage             = 20
)

// speeds are in ticks a frame; speedKeys choose among them.
var speeds = [...]int{1, 2, 3, 4, 8, 16}

const speedKeys = "123486"

// Timeline is the whole episode at a glance.
type Timeline struct {
	Lead  lead         `json:"lead"`
	Beats []stateEvent `json:"beats"`
	Lulls [][2]int     `json:"lulls"`
}

type lead struct {
	Teams  []string   `json:"teams"`
	Points [][2]int64 `json:"pts"`
}

// replayPlayback implements protocol.Playback.
type replayPlayback struct {
	recorded *replay.Replay
	timeline *Timeline
	greet    greeter
	renderer *renderer
	controls playbackState
	// tick is where playback should be. The renderer goes there when a frame is next needed.
	tick, held int
}

// NewPlayback starts a looping playback, at the tick on which the carry began.
func (Protocol) NewPlayback(recorded game.Replay) protocol.Playback {
	p := &replayPlayback{recorded: recorded.(*replay.Replay)}
	whole := newRenderer(p.recorded.Walk())
	p.timeline = buildTimeline(whole)
	p.renderer, p.tick = whole, max(0, whole.World.StartTick)
	p.greet = newGreeter(whole.World.Course)
	p.controls = playbackState{
		Playing: true, Speed: 1, LastTick: whole.World.Tick, StartTick: p.tick,
		Looping: true, Skipping: true, Enabled: true,
	}
	return p
}

// buildTimeline runs a renderer to the recording's end.
func buildTimeline(s *renderer) *Timeline {
	t := &Timeline{Beats: []stateEvent{}, Lulls: [][2]int{}}
	t.Lead = lead{[]string{"condition"}, [][2]int64{{0, sim.Permille}}}
	for more := true; more; {
		more = s.step()
		if condition := s.World.Condition(); condition != t.Lead.Points[len(t.Lead.Points)-1][1] {
			t.Lead.Points = append(t.Lead.Points, [2]int64{int64(s.World.Tick), condition})
		}
	}
	calmFrom := max(0, s.World.StartTick)
	notable := []string{"doorway", "impact", "drop", "regrip", "wrecked", "delivered", "gameover"}
	for _, item := range s.unsent {
		if !slices.Contains(notable, item.Kind) {
			continue
		}
		if item.Kind != "regrip" && (item.Kind != "impact" || item.Damage >= beatDamage) {
			t.Beats = append(t.Beats, item)
		}
		if calmTo := item.Tick - lullMargin - 1; calmTo-calmFrom+1 >= minLull {
			t.Lulls = append(t.Lulls, [2]int{calmFrom, calmTo})
		}
		calmFrom = item.Tick + lullMargin + 1
	}
	return t
}

func (p *replayPlayback) Period() time.Duration { return period }

func (p *replayPlayback) Greet() []protocol.Frame {
	p.seek()
	controls := p.controls
	controls.Timeline = p.timeline
	return p.greet(board.Spectator, p.renderer.frame(controls))
}

// seek brings the renderer to the wanted tick, and drops the events on the way there.
func (p *replayPlayback) seek() {
	if p.tick < p.renderer.World.Tick {
		p.renderer = newRenderer(p.recorded.Walk())
	}
	p.renderer.runTo(p.tick)
	p.renderer.unsent = nil
}

func (p *replayPlayback) Next() []protocol.Frame {
	c := &p.controls
	c.InLull, c.Hold = false, 0
	if p.tick < c.LastTick || !c.Looping {
		p.held = 0
	} else if c.Playing {
		p.held++
		c.Hold = (holdFrames - p.held + sim.TicksPerSecond) / sim.TicksPerSecond
	}
	if p.held > holdFrames {
		p.tick, p.held = c.StartTick, 0
	}
	p.seek()
	if c.Playing {
		p.advance()
	}
	return []protocol.Frame{protocol.Binary(p.renderer.frame(*c))}
}

func (p *replayPlayback) advance() {
	c := &p.controls
	next := p.tick + c.Speed
	for _, lull := range p.timeline.Lulls {
		if c.Skipping && lull[0] <= p.tick && p.tick <= lull[1] {
			c.InLull, next = true, max(next, min(p.tick+min(lullBoost*c.Speed, maxLullPace), lull[1]+1))
		}
	}
	p.tick = min(next, c.LastTick)
	p.renderer.runTo(p.tick)
}

func (p *replayPlayback) Command(frame protocol.Frame) {
	if !frame.Binary {
		return
	}
	for _, chat := range sprite.Chats(frame.Data) {
		text := string(slices.DeleteFunc(bytes.Clone(chat), func(c byte) bool { return c < ' ' || c > '~' }))
		if number, ok := strings.CutPrefix(text, "s:"); ok {
			if tick, err := strconv.Atoi(strings.TrimSpace(number)); err == nil {
				p.pauseAt(tick)
			}
		} else if !strings.HasPrefix(text, "v:") {
			for _, key := range text {
				p.press(key)
			}
		}
	}
}

func (p *replayPlayback) pauseAt(tick int) {
	p.controls.Playing, p.tick = false, intmath.Clamp(tick, p.controls.StartTick, p.controls.LastTick)
}

func (p *replayPlayback) press(key rune) {
	c := &p.controls
	speedIndex := slices.Index(speeds[:], c.Speed)
	switch key {
	case ' ':
		c.Playing = !c.Playing
	case 'p', 'P':
		c.Playing = key == 'p'
	case '1', '2', '3', '4', '8', '6':
		c.Speed = speeds[strings.IndexRune(speedKeys, key)]
	case '+', '=':
		c.Speed = speeds[min(speedIndex+1, len(speeds)-1)]
	case '-', '_':
		c.Speed = speeds[max(speedIndex-1, 0)]
	case ',', '<':
		p.pauseAt(c.StartTick)
	case 'b':
		p.pauseAt(p.tick - 1)
	case '.', '>':
		p.pauseAt(p.tick + skipTicks)
	case 'e':
		p.pauseAt(c.LastTick)
	case 'r':
		c.Looping = !c.Looping
	case 'f':
		c.Skipping = !c.Skipping
	}
}
