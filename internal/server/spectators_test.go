package server_test

import (
	"bytes"
	"slices"
	"sync"
	"testing"

	"cogarena/game/protocol"
	"cogarena/internal/server/servertest"
)

// collector collects a spectator's frames as they come.
type collector struct {
	mu     sync.Mutex
	frames []protocol.Frame
}

func collect(client *servertest.Client, running *sync.WaitGroup) *collector {
	t := &collector{}
	running.Go(func() {
		for frame, err := client.Read(); err == nil; frame, err = client.Read() {
			t.mu.Lock()
			t.frames = append(t.frames, frame)
			t.mu.Unlock()
		}
	})
	return t
}

func (t *collector) length() int {
	t.mu.Lock()
	defer t.mu.Unlock()
	return len(t.frames)
}

func TestASpectatorWithoutTheTokenSeesEverythingButLater(t *testing.T) {
	forEachGame(t, func(t *testing.T, p protocol.Protocol) {
		s := servertest.Start(t, p, options(t, p, map[string]string{"COGAME_SPECTATOR_TOKEN": "key"}, patient))
		var running sync.WaitGroup
		trustedClient, strangerClient := s.Open("/global?token=key"), s.Open("/global")
		trusted, stranger := collect(trustedClient, &running), collect(strangerClient, &running)
		// A socket opens before its spectator is on the list, and is answered only after.
		ping(t, trustedClient)
		ping(t, strangerClient)
		fillSeats(s, 1, asBot(p))

		// Seat 0 decides for itself, and stops answering once play has moved on from the opening.
		client, player := s.Join(0), newPlayer(t, p, selfDeciding(p))
		client.Send(player.Connected()...)
		for answered := 0; answered < 2; {
			// A binary frame is a picture, whose answer decides nothing.
			frame := client.Next()
			replies, _ := player.Receive(frame)
			if !frame.Binary && len(replies) > 0 && !bytes.Contains(replies[0].Data, []byte("register")) {
				answered++
			}
			client.Send(replies...)
		}
		servertest.Eventually(t, "the trusted spectator is ahead", func() bool {
			// A Pong comes after whatever the server has already written to that socket.
			ahead := trusted.length()
			ping(t, strangerClient)
			return ahead > stranger.length()+1
		})

		running.Go(func() { client.Play(player) })
		s.Artifacts()
		_ = s.Stop()
		running.Wait()
		same := func(a, b protocol.Frame) bool { return bytes.Equal(a.Data, b.Data) }
		if !slices.EqualFunc(trusted.frames, stranger.frames, same) {
			t.Errorf("in the end they saw %d and %d frames, or other ones", len(trusted.frames), len(stranger.frames))
		}
	})
}
