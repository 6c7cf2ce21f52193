package workbench

import (
	"context"
	"crypto/rand"
	"fmt"
	"time"

	"cogarena/episode"
	"cogarena/game"
	"cogarena/internal/listen"
	"cogarena/internal/server"
)

// registerPatience is how long a program that has connected may take to register.
var registerPatience = 30 * time.Second

// playInRoom plays behind a loopback server, which programs and people join.
func (t *table) playInRoom(ctx context.Context) (_ *Played, err error) {
	tokens := make([]string, len(t.Seats))
	for slot := range tokens {
		tokens[slot] = rand.Text()
	}
	room := server.NewRoom(t.protocol, t.config, server.RoomOptions{
		Tokens: tokens, SpectatorToken: rand.Text(), Unpaced: !t.HostedTiming, Local: t.local,
		Decisions: func() []episode.Entry { return t.log },
	})
	server, err := listen.Loopback(0, room.Routes())
	if err != nil {
		return nil, err
	}
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	players := &programs{output: t.Stderr, fail: fail}
	defer func() {
		// After an error a program must see its socket end. Otherwise it may still be reading the closing frames.
		if err != nil {
			server.Close()
		}
		if players.stop(); t.Window == nil {
			server.Close()
		}
	}()
	if t.Window != nil {
		t.Window.open(room, server, t.Seats)
	}
	for slot, policy := range t.Seats {
		if policy.Command != "" {
			players.start(policy, fmt.Sprintf("ws://%s/player?slot=%d&token=%s", server.Address, slot, tokens[slot]))
		}
	}

	seats := room.Gather(ctx, time.Now().Add(playerPatience), registerPatience)
	if err := context.Cause(ctx); err != nil {
		return nil, err
	}
	if err := t.completeSeats(seats); err != nil {
		return nil, err
	}
	played, err := t.run(ctx, room.Match(), seats, room)
	if err == nil {
		room.Finish()
	}
	return played, err
}

// completeSeats gives a model to each program that registered a prompt. It refuses
// a seat that would be left to the fallback bot, whose score would pass for the program's.
func (t *table) completeSeats(seats []episode.Seat) (err error) {
	for slot, policy := range t.Seats {
		seat := &seats[slot]
		seat.Label = policy.PublicName()
		if seat.Absent {
			return fmt.Errorf("%s did not connect within %v", seat.Label, playerPatience)
		}
		if seat.Kind == game.Scripted && seat.Bot == "" && !t.protocol.Traits().PlayersAct {
			return fmt.Errorf("%s connected, but sent no valid registration within %v", seat.Label, registerPatience)
		}
		if seat.Kind == game.Prompted && seat.Model == nil {
			if seat.Model, err = t.Client(policy.Model); err != nil {
				return fmt.Errorf("%s registered a prompt: %w", seat.Label, err)
			}
		}
	}
	return nil
}
