// Package model is the interface to a language model. The providers are in the
// packages beneath it, and package route chooses among them.
package model

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"net/netip"
	"net/url"
	"regexp"
	"strings"
	"time"
)

// Default is the model of a prompt that names none: the one that the platform hosts.
const Default = "anthropic/claude-haiku-4-5"

// Client is one model on one provider. It is safe for concurrent use.
type Client interface {
	// Complete makes one call. A reply that was cut off or refused is a Response,
	// not an error. Every error is an *Error, or the context's own.
	Complete(context.Context, Request) (Response, error)
	// Identity says where calls go. It holds no secret.
	Identity() Identity
}

// Identity names a client's route and model.
type Identity struct {
	Route    string // "anthropic", "openai", "bedrock" or "coworld"
	Model    string
	Endpoint string // without credentials or query
}

// String is the identity as a policy names it: "anthropic/claude-haiku-4-5".
func (i Identity) String() string { return i.Route + "/" + i.Model }

// Private reports whether the endpoint is on this machine or a private network, judging by its address alone. The
// model there may change under its name.
func (i Identity) Private() bool {
	endpoint, err := url.Parse(i.Endpoint)
	if err != nil || endpoint.Host == "" {
		return false
	}
	host := strings.TrimSuffix(strings.ToLower(endpoint.Hostname()), ".")
	if address, err := netip.ParseAddr(host); err == nil {
		address = address.Unmap()
		return !address.IsGlobalUnicast() || address.IsPrivate() || sharedAddresses.Contains(address)
	}
	return !strings.Contains(host, ".") || privateName.MatchString(host)
}

var (
	// sharedAddresses (RFC 6598) are those of Tailscale and other overlay networks.
	sharedAddresses = netip.MustParsePrefix("100.64.0.0/10")
	privateName     = regexp.MustCompile(`\.(localhost|local|localdomain|internal|lan|home\.arpa|svc|ts\.net)$`)
)

// Efforts are the levels of Request.Effort, from the least thinking to the most. Few models take them all.
var Efforts = []string{"none", "minimal", "low", "medium", "high", "xhigh", "max"}

// Request is a system prompt and one user message.
type Request struct {
	System, User string
	// Stable counts the bytes at the start of User that later requests will repeat, as they will repeat System.
	Stable int
	// Cache marks the end of that prefix for the provider's cache. A server that refuses the mark is asked without it.
	Cache bool
	// Flex asks for OpenAI's flex tier, which is slow and half the price. Other APIs ignore it.
	Flex        bool
	MaxTokens   int
	Temperature *float64 // nil leaves it to the provider
	// Effort is how much a reasoning model thinks: one of Efforts, or empty for the least that it allows.
	Effort string
	// Seat is who the call is billed to and paced for.
	Seat int
	// Turn and Attempt tell apart a seat's calls within one episode.
	Turn, Attempt int
}

// PrefixBytes is the size of the stable prefix.
func (r Request) PrefixBytes() int { return len(r.System) + r.Stable }

// PrefixKey is the same for all requests that share their stable prefix.
func (r Request) PrefixKey() string {
	digest := sha256.Sum256(fmt.Appendf(nil, "%d %s%s", len(r.System), r.System, r.User[:r.Stable]))
	return hex.EncodeToString(digest[:len(digest)/2])
}

// Thinks reports whether the request asks the model to think.
func (r Request) Thinks() bool { return r.Effort != "" && r.Effort != "none" }

// Response is a model's reply. The reply cache stores it as JSON.
type Response struct {
	Text string `json:"text"`
	Stop Stop   `json:"stop"`
	Usage
	// Latency is the time that the provider took, without any wait before the call.
	Latency time.Duration `json:"latency_ns"`
	// CallID is the platform's id for the call, if it gave one.
	CallID string `json:"call_id,omitempty"`
	// Call is nil unless a request was sent. Client.Complete may give one with an error too.
	Call *Call `json:"call,omitempty"`
	// Cached marks a reply that was read back, not paid for.
	Cached bool `json:"-"`
}

// Usage is what a provider bills a call for. It is zero if the provider did not say.
type Usage struct {
	// InputTokens includes those read from and written to the provider's cache, and OutputTokens any reasoning.
	InputTokens      int `json:"input_tokens"`
	OutputTokens     int `json:"output_tokens"`
	CacheReadTokens  int `json:"cache_read_tokens,omitempty"`
	CacheWriteTokens int `json:"cache_write_tokens,omitempty"`
	// Flex marks a call that the provider says it served on its flex tier.
	Flex bool `json:"flex,omitempty"`
	// Charge is the provider's own figure for the call, in dollars.
	Charge *float64 `json:"charge,omitempty"`
}

// Stop says why a reply ended.
type Stop string

// The reasons.
const (
	StopFinished   Stop = "finished"
	StopTokenLimit Stop = "token_limit"
	StopRefusal    Stop = "refusal"
)

// Error is a failed call.
type Error struct {
	Kind Kind
	// Status is the HTTP status that came with the server's own error, and 0 if it gave none.
	Status int
	// Public is our own account, with the status, category and call id. It is
	// safe for logs and replays.
	Public string
	// Words are the provider's own, for the user and the private log only.
	Words string
	// Address is the URL that was called, without credentials or query. It is as private as Words.
	Address string
	// RetryAfter is the wait that the provider asked for, if any.
	RetryAfter time.Duration
	// ContextFull marks a Throttled error from a server whose calls share one context. Waiting does not help
	// a call that overflows it alone.
	ContextFull bool
	// NoCapacity marks a Throttled error that says only that the flex tier is busy. Fewer calls at once would not help.
	NoCapacity bool
	// Usage is what the provider billed for the call although it failed.
	Usage Usage
}

func (e *Error) Error() string {
	text := e.Public
	if e.Words != "" {
		text += ": " + e.Words
	}
	if e.Address != "" {
		text += " (called " + e.Address + ")"
	}
	return text
}

// Kind says what a caller should do about an Error.
type Kind uint8

// The kinds of error.
const (
	// Unavailable is an outage: the network, a 5xx, or a body that is no reply. It may pass.
	Unavailable Kind = iota
	// Throttled is a rate limit. It passes after a wait.
	Throttled
	// Rejected means that this request will never be accepted: bad parameters, or an unknown or denied model.
	Rejected
	// KeyRefused means that no call with these credentials will be.
	KeyRefused
	// SpendLimit means that the account's or the seat's money, or the day's quota, has run out.
	SpendLimit
)
