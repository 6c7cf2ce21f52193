package model

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"time"
)

// warmLimit bounds a warm-up, which nothing waits for.
const warmLimit = 10 * time.Second

// provider is the Client behind every route.
type provider struct {
	route, model string
	base         string // the address that the API's paths extend
	key          string
	// send makes one HTTP request through the exchange.
	send func(*provider, context.Context, *exchange, Request, quirks) (Response, error)
	// warmPath is something under base that costs nothing to fetch.
	warmPath string
	seats    *seats // nil outside a hosted episode
	learnt   atomic.Uint32
}

// quirks are a model's departures from the usual request, learnt from its refusals.
type quirks uint32

const (
	noTemperature quirks = 1 << iota
	completionTokens
)

func (p *provider) Identity() Identity {
	identity := Identity{Route: p.route, Model: p.model}
	if base, ok := parseBase(p.base); ok {
		identity.Endpoint = base.Scheme + "://" + base.Host + strings.TrimRight(base.EscapedPath(), "/")
	}
	return identity
}

func parseBase(address string) (*url.URL, bool) {
	base, err := url.Parse(address)
	return base, err == nil && base.Host != "" && (base.Scheme == "http" || base.Scheme == "https")
}

func (p *provider) Complete(ctx context.Context, request Request) (Response, error) {
	if _, ok := parseBase(p.base); !ok {
		return Response{}, &Error{Kind: Rejected, Public: "the " + p.route + " endpoint is not an http or https URL"}
	}
	for {
		known := quirks(p.learnt.Load())
		if known&noTemperature != 0 {
			request.Temperature = nil
		}
		response, err := p.call(ctx, request, known)
		found := quirksIn(err, request) &^ known
		if found == 0 {
			return response, err
		}
		p.learnt.Or(uint32(found))
	}
}

func (p *provider) call(ctx context.Context, request Request, known quirks) (Response, error) {
	if p.seats != nil {
		if err := p.seats.admit(ctx, request); err != nil {
			return Response{}, err
		}
	}
	x, began := &exchange{key: p.key}, time.Now()
	response, err := p.send(p, ctx, x, request, known)
	if err == nil {
		response.Latency, response.CallID = time.Since(began), x.callID
		response.Text = strings.ToValidUTF8(response.Text, "\uFFFD")
		return response, nil
	}
	if ctx.Err() != nil {
		return Response{}, ctx.Err()
	}
	failure := x.explain(err)
	if p.seats != nil {
		p.seats.note(request, failure)
	}
	return Response{}, failure
}

// quirksIn reads a refusal for a parameter that the request can do without.
// No code marks these: every provider says it in its own words.
func quirksIn(err error, request Request) (found quirks) {
	failure, ok := errors.AsType[*Error](err)
	if !ok || failure.Kind != Rejected {
		return 0
	}
	words := strings.ToLower(strings.ReplaceAll(failure.Words, "_", ""))
	if request.Temperature != nil && strings.Contains(words, "temperature") {
		found |= noTemperature
	}
	if strings.Contains(words, "maxcompletiontokens") {
		found |= completionTokens
	}
	return found
}

// Warm opens the connection of a client from Hosted or Named, so that the first
// call does not wait for it. It sends no key and spends no tokens.
func Warm(ctx context.Context, client Client) {
	p, ok := client.(*provider)
	if !ok {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, warmLimit)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, p.Identity().Endpoint+p.warmPath, nil)
	if err != nil {
		return
	}
	// Whatever the answer, reading it leaves the connection open.
	if response, err := new(exchange).Do(request); err == nil {
		response.Body.Close()
	}
}
