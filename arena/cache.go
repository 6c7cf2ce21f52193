package arena

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"time"

	"cogarena/arena/spend"
	"cogarena/internal/store"
	"cogarena/model"
)

const (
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
	// stopping reports whether the whole run has been told to stop.
	stopping func() bool
}

func (p *Player) cachedClients(ctx context.Context, a Assignment) func(string) (model.Client, error) {
	known := make(map[string]store.Reply, len(a.Known))
	for _, reply := range a.Known {
		// The first reply to a call stands, so that reruns agree; but a run keeps to what it bought itself.
		if _, taken := known[reply.Call]; !taken || reply.Payer == p.Payer {
			known[reply.Call] = reply
		}
	}
	return func(name string) (model.Client, error) {
		client, err := p.Client(name)
		return &cachedClient{client, p, p.Prices[name], a.Key, known, func() bool { return ctx.Err() != nil }}, err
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
	response, err := c.call(ctx, request)
	reply := store.Reply{Episode: c.episode, Call: call, Payer: c.player.Payer, Cost: worst.Cost, Response: response}
	switch {
	case errors.Is(err, context.Canceled) && !errors.Is(err, model.ErrUnsent) && !c.stopping():
		// A provider bills for a call that the hosted clock gave up on. It is kept as a charge that answers no request.
		reply.Call = rand.Text()
	case err != nil:
		c.player.Meter.Settle(worst, spend.Amount{})
		return response, err
	case response.InputTokens > 0:
		// A server that counts no tokens is charged the worst case, so that it cannot make the limit endless.
		reply.Cost = c.price.Of(response.Usage)
	}
	c.player.Meter.Settle(worst, spend.Amount{Calls: 1, Cost: reply.Cost})
	return response, errors.Join(err, c.player.Keep(context.WithoutCancel(ctx), reply))
}

// call lets a reply that is on its way arrive when the run is stopped, since it will be billed either way.
func (c *cachedClient) call(ctx context.Context, request model.Request) (model.Response, error) {
	if ctx.Err() != nil {
		return model.Response{}, errors.Join(ctx.Err(), model.ErrUnsent)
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
	return spend.Amount{Calls: 1, Cost: price.Most(promptBytes, maxTokens)}
}

func callKey(identity model.Identity, request model.Request) string {
	call, _ := json.Marshal([]any{
		identity.Route, identity.Endpoint, identity.Model, request.MaxTokens, request.Temperature,
		request.Seat, request.Turn, request.Attempt, request.System, request.User,
	})
	digest := sha256.Sum256(call)
	return hex.EncodeToString(digest[:len(digest)/2])
}
