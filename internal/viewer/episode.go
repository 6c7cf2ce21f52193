package viewer

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"net/http"
	"strconv"
	"sync"

	"cogarena/episode"
	"cogarena/game"
	"cogarena/game/frames"
	"cogarena/game/protocol"
	"cogarena/internal/viewer/review"
)

// Episode is a played episode, with whatever its keeper knows beyond the replay.
type Episode struct {
	// Replay may be packed.
	Replay []byte
	// Decisions is the decision log as JSON lines, or empty.
	Decisions []byte
	// Only is the one part that counts, if not all do.
	Only *episode.Part
	// Failed says that play was cut short, so that the episode has no score.
	Failed bool
	// Review may be nil.
	Review review.Options
	// Overlays are a drill's answers. Bots play on from those, so the episode is no policy's to review or to score.
	Overlays []frames.Overlay
	// Run leads back to a stored episode's run.
	Run *RunLink
	// Ask answers the Ask again tab, which the page offers only if it is set.
	Ask http.Handler
}

// RunLink says where an episode is stored.
type RunLink struct {
	Run     int    `json:"run"`
	Episode string `json:"episode"`
	// Path is the address of the run's page.
	Path string `json:"path"`
	// Fork is the turn from which it goes on from another episode, if it does.
	Fork *int `json:"fork,omitempty"`
	// Original names that episode if it is stored, and OriginalPath opens it at that turn.
	Original     string `json:"original,omitempty"`
	OriginalPath string `json:"originalPath,omitempty"`
}

// Shown is an episode, finished or live, as one spectator may see it.
type Shown struct {
	Playback *frames.Playback
	// Edition differs between episodes, so that an open page never mixes two.
	Edition string
	// Log gives the private decision log. It may be nil.
	Log func() Log
	// Failure is the error that cut play short, for a spectator who may read it.
	Failure string

	// The rest is set by Open, and so only once the episode is over.
	reviewer *review.Reviewer
	overlays []frames.Overlay
	counted  *countedPart
	run      *RunLink
	ask      http.Handler
	// result replaces the game's own, and its story, when that is not the score that counts.
	result *frames.Headline
}

// Open prepares a finished episode.
func Open(games protocol.Games, e Episode) (*Shown, error) {
	file, err := games.ReadReplay(bytes.NewReader(e.Replay))
	if err != nil {
		return nil, err
	}
	playback, err := frames.New(file.Protocol, file.Replay)
	if err != nil {
		return nil, err
	}
	g := file.Protocol.Game()
	checksum := crc32.Update(crc32.ChecksumIEEE(e.Replay), crc32.IEEETable, e.Decisions)
	shown := &Shown{
		Playback: playback, Edition: strconv.FormatUint(uint64(checksum), 36),
		Log:      sync.OnceValue(func() Log { return readLog(e.Decisions, file.Replay) }),
		reviewer: review.New(g, file.Replay, e.Review), overlays: e.Overlays, run: e.Run, ask: e.Ask,
	}
	if e.Only != nil {
		shown.counted, shown.result = findPart(g, file.Replay, *e.Only)
	}
	if len(e.Overlays) > 0 {
		shown.reviewer = nil
		shown.result = &frames.Headline{Title: "A drill has no result", Detail: "Bots played on from its position"}
	}
	if e.Failed {
		shown.result = new(frames.CutShort("before the end"))
	}
	return shown, nil
}

// overview is the frames.Overview, with what only the host knows.
type overview struct {
	frames.Overview
	Edition  string           `json:"edition"`
	Sides    []review.Side    `json:"sides,omitempty"`
	Overlays []frames.Overlay `json:"overlays,omitempty"`
	Counted  *countedPart     `json:"counted,omitempty"`
	Run      *RunLink         `json:"run,omitempty"`
	Asks     bool             `json:"asks,omitempty"`
}

func (s *Shown) overview() overview {
	o := overview{Overview: *s.Playback.Overview(), Edition: s.Edition, Overlays: s.overlays, Counted: s.counted}
	o.Run, o.Asks = s.run, s.ask != nil
	if s.reviewer != nil {
		o.Sides = s.reviewer.Sides()
	}
	if s.result != nil {
		o.Result = s.result
	}
	return o
}

func (s *Shown) verification() frames.Verification {
	verification := s.Playback.Verification()
	if s.result != nil {
		verification.Story = nil
	}
	if s.Failure != "" {
		verification.Story = []string{s.Failure}
	}
	return verification
}

// countedPart is the ticks of the one part of an episode that was scored.
type countedPart struct {
	From int `json:"from"`
	To   int `json:"to"`
	// Inside and Outside are what the page says on those ticks, and on the rest.
	Inside  string `json:"inside"`
	Outside string `json:"outside"`
}

// findPart repeats the replay to see where a part lies. It gives nil if play never reached it.
func findPart(g game.Game, replay game.Replay, only episode.Part) (*countedPart, *frames.Headline) {
	e, err := episode.FromReplay(g, replay)
	if err != nil {
		return nil, nil
	}
	var part *countedPart
	// A replay that was cut short ends in a turn that cannot be stepped.
	for err == nil && !e.Over() {
		inside := e.Match().(game.PartTeller).Part(only.Seat) == only.Index
		if inside && part == nil {
			part = &countedPart{From: e.Match().Tick()}
		}
		_, err = e.Step()
		if inside {
			e.Pending() // The part lasts through any turns in which nobody is asked.
			part.To = e.Match().Tick()
		}
	}
	if part == nil {
		return nil, nil
	}
	info, side := g.Info(), e.Match().Alias(only.Seat)
	if len(info.Teams) > 1 {
		side = info.Teams[info.Side(only.Seat)]
	}
	name := info.Parts[only.Index]
	part.Inside = fmt.Sprintf("Only this part counts: %s's %s", side, name)
	part.Outside = fmt.Sprintf("This part does not count: %s stood in for any model", info.Fallback)
	return part, &frames.Headline{
		Title:  fmt.Sprintf("%s scores %.3f", side, e.Match().Outcome().Parts[only.Index][only.Seat]),
		Detail: fmt.Sprintf("In its %s part, the only one that counts", name),
	}
}
