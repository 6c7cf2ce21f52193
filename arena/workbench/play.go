package workbench

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"strings"
	"time"

	"cogarena/episode"
	"cogarena/game"
	"cogarena/game/protocol"
	"cogarena/internal/usage"
	"cogarena/model"
)

// playerPatience is how long a program may take to connect, or over one decision, before the episode is given up.
const playerPatience = 10 * time.Minute

// Options are the parts of playing that belong to this process, not to the episode.
type Options struct {
	// Client returns the client of a named model.
	Client func(name string) (model.Client, error)
	// Log is given each decision as it is made.
	Log func(episode.Entry)
	// Progress is told how far play has come.
	Progress func(tick, ticks int)
	// Stderr takes the output of exec: players.
	Stderr io.Writer
	// Programs, if set, keeps the exec: players that can stay up for the next episode of the same Run.
	Programs *Programs
	Run      string
	// Window, if set, puts the episode in the browser. The caller closes it.
	Window *Window
	// RepeatOrders lets a seat's last usable reply stand for one that fails, in place of the fallback bot.
	RepeatOrders bool
}

// Played is a finished episode.
type Played struct {
	Match game.Match
	// Outcome is the match's, or that of the one part that was played.
	Outcome game.Outcome
	// Tallies holds, by seat, what was asked of its model or program.
	Tallies []episode.Tally
	// Bots holds, by seat, the built-in bot that a program asked to have play for it. It is empty for any other seat.
	Bots []string
	// Notes tell of the turns in which a seat could not repeat its recorded order.
	Notes []string
	// Drilled is set for a drill's question. Every score in the Outcome is then the answer's value.
	Drilled *Drilled
}

// Play runs an episode. A model or program that fails is an error, never a score;
// if play had begun, the part that was played comes with the error.
func Play(ctx context.Context, games protocol.Games, e Episode, options Options) (*Played, error) {
	p, config, err := e.Resolve(games)
	if err != nil {
		return nil, err
	}
	t := &table{Episode: e, Options: options, protocol: p, config: config, local: map[int]episode.Seat{}}
	if e.Fork != nil && e.Drill == nil {
		if t.past, err = games.ReadReplay(bytes.NewReader(e.Fork.Replay)); err != nil {
			return nil, err
		}
	}
	if err := t.seatLocalPolicies(); err != nil {
		return nil, err
	}
	if e.Drill != nil {
		return t.drill(ctx, games)
	}
	// The hosted clock includes a protocol's pacing, which only a room applies.
	if len(t.local) < len(e.Seats) || e.HostedTiming || t.Window != nil {
		return t.playInRoom(ctx)
	}
	seats := make([]episode.Seat, len(e.Seats))
	for slot, seat := range t.local {
		seats[slot] = seat
	}
	started, err := episode.New(p.Game(), config, seats)
	if err != nil {
		return nil, err
	}
	return t.run(ctx, started, seats, nil)
}

// table is one episode being set up and played.
type table struct {
	Episode
	Options
	protocol protocol.Protocol
	config   game.Config
	past     *protocol.ReplayFile
	// local holds the seats that need no socket.
	local map[int]episode.Seat
	log   []episode.Entry
}

func (t *table) seatLocalPolicies() (err error) {
	for slot, policy := range t.Seats {
		seat := episode.Seat{Policy: game.Policy{Bot: policy.Bot, Label: policy.PublicName()}}
		switch {
		case policy.IsPrompt():
			seat.Kind, seat.Prompt = game.Prompted, policy.Prompt
			if seat.Model, err = t.Client(policy.Model); err != nil {
				return err
			}
		case policy.Recorded:
			// Only a prompt's seat is asked for the plans that it gave.
			seat.Kind = game.External
			if game.PoliciesOf(t.protocol.Game().Info(), t.past.Replay)[slot].Kind == game.Prompted {
				seat.Kind = game.Prompted
			}
		case policy.Human && t.Window == nil:
			return usage.Errorf("%s can play only a single episode, with `cogarena play`", humanName)
		case policy.Bot == "":
			continue
		}
		t.local[slot] = seat
	}
	return nil
}

func (t *table) run(
	ctx context.Context, e *episode.Episode, seats []episode.Seat, observer episode.Observer,
) (*Played, error) {
	played, terms := &Played{Match: e.Match(), Bots: t.requestedBots(seats)}, t.config.Terms()
	spec := episode.Spec{
		Strict: true, PlayerTimeout: playerPatience, Observer: observer, Log: t.Log,
		Rules: t.Rules, Effort: t.Effort, Flex: t.Flex, RepeatOrders: t.RepeatOrders, Only: t.Only,
		StrictReplies: t.StrictReplies,
	}
	if err := t.followFork(e); err != nil {
		return nil, err
	}
	for seat, policy := range t.Seats {
		if policy.Recorded {
			e.Repeat(seat)
		}
	}
	if t.HostedTiming {
		spec.Started = time.Now()
	}
	if t.Window.watching() {
		spec.Log = func(entry episode.Entry) {
			t.log = append(t.log, entry)
			if t.Log != nil {
				t.Log(entry)
			}
		}
	}
	if t.Progress != nil {
		spec.Progress = func(tick int) { t.Progress(tick, terms.Ticks) }
	}
	var err error
	played.Tallies, err = e.Run(ctx, spec)
	played.Outcome = e.Outcome()
	for seat := range t.Seats {
		if lapses := e.Lapses(seat); lapses.Count() > 0 {
			played.Notes = append(played.Notes, lapsesInWords(lapses, e.Match().Alias(seat), t.protocol.Game().Info()))
		}
	}
	return played, err
}

func (t *table) followFork(e *episode.Episode) error {
	switch fork := t.Fork; {
	case fork == nil:
	case fork.First == nil:
		e.Follow(t.past.Replay, fork.Turn)
	default:
		return e.Amend(t.protocol.Game(), t.past.Replay, fork.First.Seat, fork.Turn, fork.First.Text)
	}
	return nil
}

func lapsesInWords(lapses episode.Lapses, alias string, info *game.Info) string {
	var reasons []string
	if lapses.Missing > 0 {
		reasons = append(reasons, fmt.Sprintf("the replay has no order for %d of them", lapses.Missing))
	}
	if lapses.Illegal > 0 {
		reasons = append(reasons, fmt.Sprintf("the recorded order was no longer legal in %d of them", lapses.Illegal))
	}
	return fmt.Sprintf("The bot %s played %d of %s's turns, starting with turn %d: %s.",
		info.Fallback, lapses.Count(), alias, lapses.FirstTurn, strings.Join(reasons, ", and "))
}
