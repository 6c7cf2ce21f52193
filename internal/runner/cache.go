package runner

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"slices"

	"cogarena/internal/store"
	"cogarena/model"
)

// cachedClient answers one episode's calls from its known replies, and buys the rest.
type cachedClient struct {
	model.Client
	account *account
}

func (c cachedClient) Complete(ctx context.Context, request model.Request) (model.Response, error) {
	reply, known := c.account.known[callKey(c.Identity(), request)]
	if !known {
		return c.Client.Complete(ctx, request)
	}
	// What this run paid for before it was interrupted counts as paid, so that it reports as an unbroken run would.
	reply.Cached = reply.Payer != c.account.Payer
	if !reply.Cached {
		c.account.charge(request.Seat, reply.Cost)
	}
	return reply.Response, nil
}

// reusable keeps the stored replies that a run may use. Another run's reply is reused only if the same model
// would give it: at a private address, other weights may have been loaded under the same name since.
func reusable(run *store.Run, replies []store.Reply) []store.Reply {
	return slices.DeleteFunc(replies, func(reply store.Reply) bool {
		untrusted := reply.Private && !slices.Contains(run.Schedule.Trusted, reply.Payer)
		return reply.Payer != run.UID && (run.Schedule.Fresh || reply.Unanswered || untrusted)
	})
}

// byCall picks one reply for each call: the payer's own, or else the newest, so that --fresh replaces what was cached.
func byCall(replies []store.Reply, payer string) map[string]store.Reply {
	picked := make(map[string]store.Reply, len(replies))
	for _, reply := range replies {
		if picked[reply.Call].Payer != payer {
			picked[reply.Call] = reply
		}
	}
	return picked
}

func callKey(identity model.Identity, request model.Request) string {
	call, _ := json.Marshal([]any{
		identity.Route, identity.Endpoint, identity.Model, request.MaxTokens, request.Temperature, request.Effort,
		request.Seat, request.Turn, request.Attempt, request.System, request.User,
	})
	digest := sha256.Sum256(call)
	return hex.EncodeToString(digest[:len(digest)/2])
}
