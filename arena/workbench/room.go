package workbench

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"time"

	"cogarena/episode"
	"cogarena/game"
	"cogarena/internal/listen"
	"cogarena/internal/player"
	"cogarena/internal/server"
)

// playInRoom plays behind a loopback server, which programs and people join.
func (t *table) playInRoom(ctx context.Context) (_ *Played, err error) {
	tokens := make([]string, len(t.Seats))
	for slot := range tokens {
		tokens[slot] = rand.Text()
	}
	interrupted := ctx.Err
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	monitor := newMonitor(t.protocol, t.Seats, fail)
	room := server.NewRoom(t.protocol, t.config, server.RoomOptions{
		Tokens: tokens, SpectatorToken: rand.Text(), Unpaced: !t.HostedTiming, Local: t.local,
		Host:      monitor.host,
		Decisions: func() []episode.Entry { return t.log },
	})
	server, err := listen.Loopback(0, room.Routes())
	if err != nil {
		return nil, err
	}
	if t.Programs == nil {
		t.Programs = new(Programs)
		defer t.Programs.Close()
	}
	var sittings []*sitting
	finished := false
	defer func() {
		// After an error a program must see its socket end. Otherwise it may still be reading the closing frames.
		if !finished {
			server.Close()
		}
		err = cmp.Or(err, t.Programs.release(sittings, err == nil))
		if t.Window == nil {
			server.Close()
		}
	}()
	if t.Window != nil {
		t.Window.open(room, server, t.Seats)
	}
	for slot, policy := range t.Seats {
		if policy.Command == "" {
			continue
		}
		address := fmt.Sprintf("ws://%s/player?slot=%d&token=%s", server.Address, slot, tokens[slot])
		invitation := player.Invitation{Game: t.protocol.Game().Info().Name, Address: address, Timed: t.HostedTiming}
		seated, err := t.Programs.seat(t.Run, policy, invitation, t.Stderr, fail)
		if err != nil {
			return nil, err
		}
		sittings = append(sittings, seated)
	}

	seats := room.Gather(ctx, time.Now().Add(playerPatience), registerPatience)
	if err := context.Cause(ctx); err != nil {
		return nil, err
	}
	room.Lock()
	err = t.completeSeats(seats, monitor)
	room.Unlock()
	if err != nil {
		return nil, err
	}
	started, err := episode.Seated(t.protocol.Game().Info(), t.config.Terms(), room.Match(), seats)
	if err != nil {
		return nil, err
	}
	played, err := t.run(ctx, started, seats, room)
	if err == nil {
		room.Lock()
		err = monitor.checkAnswers()
		room.Unlock()
	}
	switch {
	case err == nil:
		room.Finish()
	case t.Window != nil && interrupted() == nil:
		room.Fail(err) // The pages stay up, to say what happened.
	default:
		return played, err
	}
	finished = true
	return played, err
}

// requestedBots lists, by seat, the built-in bot that plays because a program asked for it.
func (t *table) requestedBots(seats []episode.Seat) []string {
	bots := make([]string, len(seats))
	for slot, seat := range seats {
		// Where players act for themselves, a bot's name is only a label.
		if t.Seats[slot].Command != "" && seat.Kind == game.Scripted && !t.protocol.Traits().PlayersAct {
			bots[slot] = seat.Bot
		}
	}
	return bots
}

// completeSeats gives a model to each program that registered a prompt. It refuses
// a seat that would be left to the fallback bot, whose score would pass for the program's.
func (t *table) completeSeats(seats []episode.Seat, monitor *monitor) (err error) {
	for slot, policy := range t.Seats {
		seat := &seats[slot]
		seat.Label = policy.PublicName()
		if seat.Absent {
			return fmt.Errorf("%s did not connect within %v", seat.Label, playerPatience)
		}
		if err := monitor.checkPolicy(slot, seat.Policy); err != nil {
			return err
		}
		if seat.Kind == game.Prompted && seat.Model == nil && !policy.Recorded {
			if seat.Model, err = t.Client(policy.Model); err != nil {
				return fmt.Errorf("%s registered a prompt: %w", seat.Label, err)
			}
		}
	}
	return nil
}
