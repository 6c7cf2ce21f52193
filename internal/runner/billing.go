package runner

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"sync"
	"time"

	"cogarena/arena/spend"
	"cogarena/internal/store"
	"cogarena/model"
)

// stopGrace is how long a run that is stopping waits for the replies that it has asked for.
var stopGrace = 5 * time.Second

// Ledger keeps a run's billed calls safe from the death of its process.
type Ledger interface {
	Keep(ctx context.Context, replies ...store.Reply) error
	// Replace drops a reply that was kept and keeps others, in one step.
	Replace(ctx context.Context, old store.Reply, replies ...store.Reply) error
}

// account is one episode's dealings with models.
type account struct {
	*Player
	Assignment
	known map[string]store.Reply

	mu    sync.Mutex
	costs []float64 // by seat
}

func (p *Player) openAccount(a Assignment) *account {
	return &account{Player: p, Assignment: a, known: byCall(a.Known, p.Payer), costs: make([]float64, len(a.Lineup))}
}

// client stacks the reply cache on the retries, and those on the marks for the provider's cache and the meter, so that
// each try that is billed is counted.
func (a *account) client(name string) (model.Client, error) {
	shared, err := a.Models.find(name)
	if err == nil && a.CheckModel != nil {
		err = a.CheckModel(name, shared.Identity())
	}
	if err != nil {
		return nil, err
	}
	price, priced := a.Prices[name]
	// A mark on a prefix that proves too short costs nothing, so any that may be long enough gets one.
	minBytes := int(float64(price.CacheMinimum) * denseBytesPerToken)
	marking := shared.marker.Wrap(&meteredClient{shared, a, price, priced}, minBytes)
	return cachedClient{shared.retrier.Wrap(marking), a}, nil
}

func (a *account) charge(seat int, cost float64) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.costs[seat] += cost
}

// meteredClient makes one try within the run's limit, and enters it in the ledger.
type meteredClient struct {
	*sharedModel
	account *account
	price   spend.Price
	priced  bool
}

func (c *meteredClient) Complete(ctx context.Context, request model.Request) (model.Response, error) {
	a, keeping, dearest := c.account, context.WithoutCancel(ctx), c.noteCost(0)
	// Some providers bill for reasoning beyond the token limit, which only an earlier call can show.
	most := spend.Amount{
		Calls: 1, Cost: max(c.price.Most(len(request.System)+len(request.User), request.MaxTokens), dearest),
	}
	if _, err := a.Meter.Reserve(ctx, most, most); err != nil {
		return model.Response{}, err
	}
	// The call is entered before it is sent, since the provider bills for it even if this process never sees the reply.
	sent := store.Reply{Episode: a.Key, Call: rand.Text(), Payer: a.Payer, Cost: cmp.Or(dearest, most.Cost)}
	sent.Answer = store.Answer{
		Policy: a.Lineup[request.Seat], Unanswered: true, Assumed: true, Unpriced: !c.priced && dearest == 0,
	}
	if err := a.Ledger.Keep(keeping, sent); err != nil {
		a.Meter.Settle(most, spend.Amount{})
		return model.Response{}, err
	}
	response, err := c.call(ctx, request)
	billed := c.bill(sent, most.Cost, request, response, err)
	a.Meter.Settle(most, store.Total(billed))
	a.charge(request.Seat, store.Total(billed).Cost)
	if lost := a.Ledger.Replace(keeping, sent, billed...); lost != nil {
		return model.Response{}, lost
	}
	return response, err
}

// bill is what a finished call leaves in the ledger: nothing if the provider refused it.
func (c *meteredClient) bill(
	reply store.Reply, most float64, request model.Request, response model.Response, err error,
) []store.Reply {
	failure, failed := errors.AsType[*model.Error](err)
	switch {
	case err == nil:
		reply.Call, reply.Response = callKey(c.Identity(), request), response
		reply.Unanswered, reply.Private = false, c.Identity().Private()
	case failed && failure.Usage != model.Usage{}:
		reply.Usage = failure.Usage
	case failed, errors.Is(err, model.ErrUnsent):
		return nil
	default:
		// It was given up on its way.
		return []store.Reply{reply}
	}
	// A request that a filter turned away has no usage, and costs nothing.
	if reply.InputTokens == 0 && reply.Charge == nil && reply.Stop != model.StopRefusal {
		// A server that counts no tokens is charged the most, so that it cannot make the limit endless.
		reply.Cost = most
		return []store.Reply{reply}
	}
	reply.Cost, reply.Assumed, reply.Unpriced = c.price.Of(reply.Usage), false, !c.priced && reply.Charge == nil
	reply.Saved = c.price.Saved(reply.Usage)
	c.noteCost(reply.Cost)
	return []store.Reply{reply}
}

// call lets a reply that is on its way arrive when the run is stopped, since it will be billed either way.
func (c *meteredClient) call(ctx context.Context, request model.Request) (model.Response, error) {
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
