package arena

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"time"

	"cogarena/internal/arena/spend"
	"cogarena/internal/arena/store"
	"cogarena/internal/model"
)

const (
	// framingTokens allows for what a provider adds around the two messages.
	framingTokens = 64
	// stopGrace is how long a run that is stopping waits for the replies that it has asked for.
	stopGrace = 5 * time.Second
)

// cachedClient answers one episode's calls from the known replies, and buys the rest within the run's limit.
type cachedClient struct {
	model.Client
	player  *Player
	price   spend.Price
	episode string
	known   map[string]store.Reply
}

func (p *Player) cachedClients(a Assignment) func(string) (model.Client, error) {
	known := make(map[string]store.Reply, len(a.Known))
	for _, reply := range a.Known {
		// The first reply to a call stands, so that reruns agree; but a run keeps to what it bought itself.
		if _, taken := known[reply.Call]; !taken || reply.Payer == p.Payer {
			known[reply.Call] = reply
		}
	}
	return func(name string) (model.Client, error) {
		client, err := p.Client(name)
		return &cachedClient{client, p, p.Prices[name], a.Key, known}, err
	}
}

func (c *cachedClient) Complete(ctx context.Context, request model.Request) (model.Response, error) {
	call := callKey(c.Identity(), request)
	if reply, ok := c.known[call]; ok {
		// What this run paid for before it was interrupted counts as paid, so that it reports as an unbroken run would.
		reply.Response.Cached = reply.Payer != c.player.Payer
		return reply.Response, nil
	}
	worst := worstCase(c.price, len(request.System)+len(request.User), request.MaxTokens)
	if _, err := c.player.Meter.Reserve(ctx, worst, worst); err != nil {
		return model.Response{}, err
	}
	var spent spend.Amount
	defer func() { c.player.Meter.Settle(worst, spent) }()
	response, err := c.call(ctx, request)
	if err != nil {
		if ctx.Err() != nil {
			// A provider may bill for a call that we gave up on.
			spent = worst
		}
		return response, err
	}
	spent = spend.Amount{Calls: 1, Cost: c.price.Of(response.InputTokens, response.OutputTokens)}
	if response.InputTokens == 0 {
		// A server that counts no tokens must not make the limit endless.
		spent = worst
	}
	reply := store.Reply{Episode: c.episode, Call: call, Payer: c.player.Payer, Cost: spent.Cost, Response: response}
	return response, c.player.Keep(context.WithoutCancel(ctx), reply)
}

// call lets a reply that is on its way arrive when the run is stopped, since it will be billed either way.
func (c *cachedClient) call(ctx context.Context, request model.Request) (model.Response, error) {
	if ctx.Err() != nil {
		return model.Response{}, ctx.Err()
	}
	calling, abandon := context.WithCancel(context.WithoutCancel(ctx))
	defer abandon()
	defer context.AfterFunc(ctx, func() {
		// A deadline is the hosted clock's, which must be kept.
		if !errors.Is(ctx.Err(), context.DeadlineExceeded) {
			select {
			case <-time.After(stopGrace):
			case <-calling.Done():
			}
		}
		abandon()
	})()
	return c.Client.Complete(calling, request)
}

// worstCase is the most that one call can cost, since no token is shorter than a byte.
func worstCase(price spend.Price, promptBytes, maxTokens int) spend.Amount {
	return spend.Amount{Calls: 1, Cost: price.Of(promptBytes+framingTokens, maxTokens)}
}

func callKey(identity model.Identity, request model.Request) string {
	call, _ := json.Marshal([]any{
		identity.Route, identity.Endpoint, identity.Model, request.MaxTokens, request.Temperature,
		request.Seat, request.Turn, request.Attempt, request.System, request.User,
	})
	digest := sha256.Sum256(call)
	return hex.EncodeToString(digest[:len(digest)/2])
}
