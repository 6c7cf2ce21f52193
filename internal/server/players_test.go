package server_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"net"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"

	"cogarena/game/protocol"
	"cogarena/internal/server/servertest"
	"cogarena/internal/socket"
)

// actor plays one seat by hand, well or badly.
type actor struct {
	*testing.T
	server   *servertest.Server
	settings protocol.PlayerSettings
	random   *rand.Rand
}

func (a actor) player() protocol.Player { return newPlayer(a.T, a.server.Protocol, a.settings) }

// join keeps dialling, since the server may not yet have seen the seat's last socket close.
func (a actor) join() (client *servertest.Client) {
	servertest.Eventually(a.T, "the seat is free", func() bool {
		client, _ = servertest.Dial(a.T, a.server.PlayerURL(a.settings.Slot))
		return client != nil
	})
	return client
}

func (a actor) register() *servertest.Client {
	client := a.join()
	client.Send(registration(a.player(), client.Next())...)
	return client
}

// playAWhile answers a few frames, and then drops the socket with the next one unanswered.
func (a actor) playAWhile() {
	client, player := a.join(), a.player()
	client.Send(player.Connected()...)
	for range 2 + a.random.IntN(4) {
		frame, err := client.Read()
		if err != nil {
			return
		}
		replies, _ := player.Receive(frame)
		client.Send(replies...)
	}
	_, _ = client.Read()
	_ = client.Conn.CloseNow()
}

func (a actor) playToTheEnd(client *servertest.Client) {
	if len(client.Play(a.player())) == 0 {
		a.Error("the seat was sent nothing")
	}
}

func (a actor) garbage() protocol.Frame {
	texts := []string{
		"", "hello", "[]", "null", `{"type":7}`, `{"type":"action"}`, `{"type":"decision","turn":"x"}`,
		`{"type":"regi`, "\x81\xff\xff{", "\x86\xff\xff\xff\xff",
	}
	text := texts[a.random.IntN(len(texts))]
	return protocol.Frame{Binary: a.random.IntN(2) == 0 || text != strings.ToValidUTF8(text, ""), Data: []byte(text)}
}

var behaviours = []struct {
	name string
	act  func(actor)
}{
	{"plays", func(a actor) { a.playToTheEnd(a.join()) }},
	{"never comes", func(actor) {}},
	{"never registers", func(a actor) { readAll(a.join()) }},
	{"comes late", func(a actor) {
		awaitPlay(a.T, a.server)
		a.playToTheEnd(a.join())
	}},
	{"comes twice", func(a actor) {
		first := a.join()
		servertest.Dial(a.T, a.server.PlayerURL(a.settings.Slot))
		a.playToTheEnd(first)
	}},
	{"reconnects", func(a actor) {
		a.playAWhile()
		a.playToTheEnd(a.join())
	}},
	{"dies mid-turn", actor.playAWhile},
	{"stops reading", func(a actor) { a.register() }},
	{"floods", func(a actor) {
		client := a.join()
		var flood sync.WaitGroup
		defer flood.Wait()
		flood.Go(func() {
			for range 3000 {
				client.Send(a.garbage())
			}
		})
		a.playToTheEnd(client)
	}},
	{"sends too much", func(a actor) {
		client := a.register()
		client.Send(protocol.Frame{Binary: true, Data: oversized})
		readAll(client)
	}},
}

var oversized = bytes.Repeat([]byte{' '}, socket.MaxFrameBytes+1)

func TestNoPlayerCanLoseTheEpisode(t *testing.T) {
	forEachGame(t, func(t *testing.T, p protocol.Protocol) {
		for i, behaviour := range behaviours {
			t.Run(behaviour.name, func(t *testing.T) {
				t.Parallel()
				s := servertest.Start(t, p, options(t, p, nil, impatient))
				fillSeats(s, 1, asBot(p))
				behaviour.act(actor{t, s, selfDeciding(p), rand.New(rand.NewPCG(uint64(i), 0))})
				if _, results := s.Artifacts(); !bytes.Contains(results, []byte(`"reason":"complete"`)) {
					t.Errorf("the results are %s", results)
				}
			})
		}
	})
}

func TestOnlyAFrameOverTheLimitDisconnects(t *testing.T) {
	forEachGame(t, func(t *testing.T, p protocol.Protocol) {
		s := servertest.Start(t, p, options(t, p, nil))
		a := actor{t, s, protocol.PlayerSettings{}, rand.New(rand.NewPCG(1, 0))}
		client := a.join()
		closed := make(chan error)
		go func() {
			for {
				if _, err := client.Read(); err != nil {
					closed <- err
					return
				}
			}
		}()
		for range 100 {
			client.Send(a.garbage())
		}
		client.Send(protocol.Frame{Data: oversized[:socket.MaxFrameBytes]})
		ping(t, client)
		client.Send(protocol.Frame{Data: oversized})
		if err := <-closed; websocket.CloseStatus(err) != websocket.StatusMessageTooBig {
			t.Errorf("the socket ended with %v", err)
		}
	})
}

func TestTheLobbyWaitsForEveryRegistrationAndKeepsTheFirst(t *testing.T) {
	forEachGame(t, func(t *testing.T, p protocol.Protocol) {
		s := servertest.Start(t, p, options(t, p, nil))
		seats := s.Seats
		clients, greetings := make([]*servertest.Client, seats), make([]protocol.Frame, seats)
		for slot := seats - 1; slot >= 0; slot-- {
			clients[slot] = s.Join(slot)
			greetings[slot] = clients[slot].Next()
			go readAll(clients[slot])
		}
		for slot := seats - 1; slot >= 0; slot-- {
			if strings.Contains(s.Log(), "msg=seated") {
				t.Fatalf("play began before slot %d had registered", slot)
			}
			for _, settings := range []protocol.PlayerSettings{
				{Slot: slot, Prompt: "Win."}, {Slot: slot, Bot: p.Game().Info().Fallback},
			} {
				clients[slot].Send(registration(newPlayer(t, p, settings), greetings[slot])...)
			}
			if slot > 0 {
				ping(t, clients[slot])
			}
		}
		s.Artifacts()
		for slot := range seats {
			if !strings.Contains(s.Log(), fmt.Sprintf("slot=%d kind=prompted", slot)) {
				t.Errorf("slot %d lost its prompt", slot)
			}
		}
	})
}

func TestManySpectatorsAndUnfinishedRequestsDoNotHoldUpPlay(t *testing.T) {
	// It runs before the parallel tests, since so many sockets would starve their short timeouts.
	for _, p := range allGames {
		t.Run(p.Game().Info().Name, func(t *testing.T) {
			s := servertest.Start(t, p, options(t, p, nil))
			for range 50 {
				conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", s.Address)
				if err != nil {
					t.Fatal(err)
				}
				defer conn.Close()
				fmt.Fprint(conn, "GET /player HTTP/1.1\r\nHost: ")
			}
			var watching sync.WaitGroup
			seen := make([]int, 500)
			for i := range seen {
				if spectator := s.Open("/global"); i%10 == 0 {
					watching.Go(func() { seen[i] = len(readAll(spectator)) })
				}
			}
			fillSeats(s, 0, asBot(p))
			if _, results := s.Artifacts(); !bytes.Contains(results, []byte(`"reason":"complete"`)) {
				t.Errorf("the results are %s", results)
			}
			if err := s.Stop(); err != nil {
				t.Error(err)
			}
			watching.Wait()
			if seen[0] < 3 {
				t.Errorf("a spectator that kept reading saw %d frames", seen[0])
			}
		})
	}
}

func TestTheLobbyOutwaitsASeatThatIsSlowToRegister(t *testing.T) {
	forEachGame(t, func(t *testing.T, p protocol.Protocol) {
		if p.Traits().PlayersAct {
			t.Skip("its protocol gives a seat 5 s")
		}
		s := servertest.Start(t, p, options(t, p, nil))
		fillSeats(s, 1, asBot(p))
		client := s.Join(0)
		greeting := client.Next()
		go readAll(client)
		time.Sleep(6 * time.Second)
		client.Send(registration(newPlayer(t, p, protocol.PlayerSettings{Prompt: "Win."}), greeting)...)
		if s.Artifacts(); !strings.Contains(s.Log(), "slot=0 kind=prompted") {
			t.Error("a bot played the seat")
		}
	})
}

func TestASilentPlayerGetsItsSecondAttempt(t *testing.T) {
	forEachGame(t, func(t *testing.T, p protocol.Protocol) {
		if p.Traits().PlayersAct {
			t.Skip("an action has one attempt")
		}
		s := servertest.Start(t, p, options(t, p, nil))
		fillSeats(s, 1, asBot(p))
		go readAll(actor{T: t, server: s, settings: selfDeciding(p)}.register())
		servertest.Eventually(t, "the first turn is over", func() bool {
			return strings.Contains(s.Log(), "attempt failed")
		})
		if _ = s.Stop(); !strings.Contains(s.Log(), "slot=0 turn=0 attempt=2 cause=timeout") {
			t.Error("the seat was not asked again")
		}
	})
}
