package provider

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"cogarena/game"
	"cogarena/internal/version"
	"cogarena/model"
)

const (
	maxReplyMiB = 4
	// maxWordsRunes keeps an error page from filling a terminal.
	maxWordsRunes = 600
	// maxKeptBytes is the longest answer that is kept whole, beside the reply in it.
	maxKeptBytes = 256 << 10
	// minSecretBytes is the shortest real key. Blanking a placeholder such as "x" would garble the words.
	minSecretBytes = 8
	// idleConnections lets 200 episodes of six seats keep their connections between turns.
	idleConnections = 2048
)

var web = &http.Client{
	// Go would carry x-api-key to whatever host a redirect names.
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	Transport: &http.Transport{
		Proxy:               http.ProxyFromEnvironment,
		DialContext:         (&net.Dialer{Timeout: 8 * time.Second}).DialContext,
		TLSHandshakeTimeout: 10 * time.Second,
		IdleConnTimeout:     90 * time.Second,
		MaxIdleConnsPerHost: idleConnections,
		ForceAttemptHTTP2:   true,
		// All calls share an HTTP/2 connection, so a dead one must be noticed.
		HTTP2: &http.HTTP2Config{SendPingTimeout: 30 * time.Second},
	},
}

// Exchange is the HTTP client of one request. It yields either a successful JSON
// body of bounded size or a *model.Error, so failures are classified in one place
// for all providers.
type Exchange struct {
	// URL is where the request goes, whatever address it was built with.
	URL *url.URL

	key    string
	sent   bool
	body   []byte  // of the request
	status int     // of the answer, as its first line gives it
	answer *answer // nil until a whole one has been read
}

// ErrNoReply is the error of an API that finds no reply in a successful answer.
var ErrNoReply = errors.New("it has neither content nor a stop reason")

// Do sends the request.
func (x *Exchange) Do(request *http.Request) (*http.Response, error) {
	x.sent = true
	request.URL, request.Host = x.URL, x.URL.Host
	request.Header.Set("User-Agent", "cogarena/"+version.Number)
	if err := x.keepBody(request); err != nil {
		return nil, err
	}
	response, err := web.Do(request)
	if err != nil {
		if withURL, ok := errors.AsType[*url.Error](err); ok {
			err = withURL.Err
		}
		return nil, &model.Error{Public: "the model server could not be reached", Words: err.Error()}
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, maxReplyMiB<<20+1))
	switch {
	case err != nil:
		return nil, &model.Error{Public: "the model server broke off its reply", Words: err.Error()}
	case len(body) > maxReplyMiB<<20:
		return nil, &model.Error{Public: fmt.Sprintf("the model server's reply is over %d MiB", maxReplyMiB)}
	}
	x.answer, x.status = readAnswer(response, body), response.StatusCode
	if failure := x.answer.failure(); failure != nil {
		return nil, failure
	}
	response.Header.Set("Content-Type", "application/json")
	response.Body = io.NopCloser(bytes.NewReader(x.answer.body))
	return response, nil
}

func (x *Exchange) keepBody(request *http.Request) (err error) {
	if request.Body != nil {
		x.body, err = io.ReadAll(request.Body)
		request.Body = io.NopCloser(bytes.NewReader(x.body))
	}
	return err
}

// call is the record of the exchange, with the secrets blanked out. It is nil if nothing was sent.
func (x *Exchange) call(request model.Request) *model.Call {
	if !x.sent {
		return nil
	}
	call := &model.Call{Request: model.Shorten(x.body, request)}
	if a := x.answer; a != nil {
		call.Status, call.Model, call.StopReason = x.status, a.root.Get("model").Str, a.stopReason()
		if len(a.body) <= maxKeptBytes {
			call.Response = strings.ToValidUTF8(string(a.body), "\uFFFD")
		}
		x.blankSecrets(&call.Response, &call.Model, &call.StopReason)
	}
	return call
}

func (x *Exchange) callID() string {
	if x.answer == nil {
		return ""
	}
	return x.answer.callID
}

func (x *Exchange) blankSecrets(texts ...*string) {
	for _, secret := range x.secrets() {
		for _, text := range texts {
			*text = strings.ReplaceAll(*text, secret, "[key]")
		}
	}
}

// explain turns an API's error into ours, with the secrets blanked out.
func (x *Exchange) explain(err error) *model.Error {
	failure, ok := errors.AsType[*model.Error](err)
	switch {
	case ok:
	case x.sent:
		failure = &model.Error{Public: noReply, Words: err.Error()}
	default:
		failure = &model.Error{Kind: model.Rejected, Public: "the request could not be made", Words: err.Error()}
	}
	failure.Address = withoutSecrets(x.URL)
	if x.answer != nil {
		failure.Usage = x.answer.usage()
	}
	x.blankSecrets(&failure.Public, &failure.Words, &failure.Address)
	words := strings.ToValidUTF8(game.Cut(failure.Words, maxWordsRunes), "\uFFFD")
	failure.Words = strings.Join(strings.Fields(words), " ")
	return failure
}

// secrets lists the key and whatever in the URL may be one, since a server may quote the request back.
func (x *Exchange) secrets() []string {
	password, _ := x.URL.User.Password()
	secrets := []string{x.key, password}
	query := x.URL.Query()
	query.Del("api-version")
	for _, values := range query {
		secrets = append(secrets, values[0], url.QueryEscape(values[0]))
	}
	return slices.DeleteFunc(secrets, func(secret string) bool { return len(secret) < minSecretBytes })
}
