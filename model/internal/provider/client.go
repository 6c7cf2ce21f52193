// Package provider holds what the providers' packages share: one HTTP exchange,
// the meaning of its answer, and the choice of fields that a model accepts.
package provider

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"strings"
	"time"

	"cogarena/model"
)

const (
	// SlotHeader tells the platform's sidecar which seat to bill.
	SlotHeader = "X-Coworld-Player-Slot"
	// SidecarWarmPath is the sidecar's liveness probe.
	SidecarWarmPath = "/healthz/core-v1"

	// warmLimit bounds a warm-up, which nothing waits for.
	warmLimit = 10 * time.Second
)

// API is one wire format, for one model.
type API interface {
	// Choices lists the parts of a request that models accept in different forms.
	// When a refusal could be about several of them, the earliest is changed first.
	Choices(model.Request) ([]Choice, *model.Error)
	// Send makes one HTTP request through the exchange, with the fields added to
	// its body. It returns the reply's Text and Stop.
	Send(context.Context, *Exchange, model.Request, Fields) (model.Response, error)
}

// Gate holds calls back.
type Gate interface {
	// Admit comes before each HTTP request. It waits, or says why none may be sent.
	Admit(context.Context, model.Request) error
	// Note is told of each call that fails.
	Note(model.Request, *model.Error)
}

// Client is the model.Client behind every route.
type Client struct {
	API          API
	Route, Model string
	// Base is nil if the address is not a usable URL.
	Base *url.URL
	// Path follows Base's path in each call, and WarmPath in a warm-up. Both are escaped.
	Path, WarmPath string
	Key            string
	// Gate may be nil.
	Gate Gate

	learnt learnt
}

// ParseBase reads a base URL, or returns nil. It drops the first of the endings
// that the path has, since people often give more of the address than the base.
func ParseBase(address string, endings ...string) *url.URL {
	base, err := url.Parse(address)
	if err != nil || base.Host == "" || base.Scheme != "http" && base.Scheme != "https" {
		return nil
	}
	path := strings.TrimRight(base.EscapedPath(), "/")
	for _, ending := range endings {
		if shorter, found := strings.CutSuffix(path, ending); found {
			return withPath(base, shorter)
		}
	}
	return withPath(base, path)
}

func withPath(base *url.URL, escaped string) *url.URL {
	changed := *base
	changed.Path, _ = url.PathUnescape(escaped)
	changed.RawPath = escaped
	return &changed
}

// withoutSecrets leaves out the user, password and query.
func withoutSecrets(address *url.URL) string {
	return address.Scheme + "://" + address.Host + address.EscapedPath()
}

// Identity implements model.Client.
func (c *Client) Identity() model.Identity {
	identity := model.Identity{Route: c.Route, Model: c.Model}
	if c.Base != nil {
		identity.Endpoint = withoutSecrets(c.Base)
	}
	return identity
}

// Complete implements model.Client. A request that is refused for one of its
// choices is sent again in another form, and the form that works is kept.
func (c *Client) Complete(ctx context.Context, request model.Request) (model.Response, error) {
	if c.Base == nil {
		public := "the " + c.Route + " endpoint is not an http or https URL"
		return model.Response{}, &model.Error{Kind: model.Rejected, Public: public}
	}
	choices, impossible := c.API.Choices(request)
	if impossible != nil {
		return model.Response{}, impossible
	}
	form := c.learnt.start(request, choices)
	for {
		if c.Gate != nil {
			if err := c.Gate.Admit(ctx, request); err != nil {
				return model.Response{}, err
			}
		}
		response, err := c.send(ctx, request, form.fields())
		if err == nil {
			if response.Stop != model.StopRefusal { // a filter may act before the fields are checked
				c.learnt.keep(request, form)
			}
			return response, nil
		}
		failure, ok := errors.AsType[*model.Error](err)
		if !ok {
			return response, err
		}
		changed := form.adapt(failure)
		if !changed {
			if c.Gate != nil {
				c.Gate.Note(request, failure)
			}
			return response, failure
		}
	}
}

func (c *Client) send(ctx context.Context, request model.Request, fields Fields) (model.Response, error) {
	x, began := c.exchange(c.Path), time.Now()
	response, err := c.API.Send(ctx, x, request, fields)
	latency, call := time.Since(began), x.call(request)
	if err != nil && ctx.Err() != nil && x.answer == nil {
		return model.Response{Call: call}, ctx.Err()
	}
	if err != nil {
		failure := x.explain(err)
		if x.answer == nil || !x.answer.filtered() {
			return model.Response{Call: call, CallID: x.callID()}, failure
		}
		response = model.Response{Text: failure.Words, Stop: model.StopRefusal}
	}
	response.Usage, response.Latency, response.CallID, response.Call = x.answer.usage(), latency, x.callID(), call
	response.Text = strings.ToValidUTF8(response.Text, "\uFFFD")
	return response, nil
}

func (c *Client) exchange(path string) *Exchange {
	return &Exchange{URL: withPath(c.Base, c.Base.EscapedPath()+path), key: c.Key}
}

// Warm opens a connection, so that the first call does not wait for it. It sends no key and spends no tokens.
func (c *Client) Warm(ctx context.Context) {
	if c.Base == nil {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, warmLimit)
	defer cancel()
	x := c.exchange(c.WarmPath)
	x.URL.User, x.URL.RawQuery = nil, ""
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, x.URL.String(), nil)
	if err != nil {
		return
	}
	// Whatever the answer, reading it leaves the connection open.
	if response, err := x.Do(request); err == nil {
		response.Body.Close()
	}
}
