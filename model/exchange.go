package model

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"cogarena/game"
	"cogarena/internal/version"
)

const (
	maxReplyMiB = 4
	// maxWordsRunes keeps an error page from filling a terminal.
	maxWordsRunes = 600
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

// exchange is the HTTP client of one call. The SDKs get from it either a
// successful JSON body of bounded size or an *Error, so failures are classified
// in one place for all providers.
type exchange struct {
	key    string
	sent   bool
	callID string
}

func (x *exchange) Do(request *http.Request) (*http.Response, error) {
	x.sent = true
	request.Header.Set("User-Agent", "cogarena/"+version.Number)
	response, err := web.Do(request)
	if err != nil {
		if withURL, ok := errors.AsType[*url.Error](err); ok {
			err = withURL.Err
		}
		return nil, &Error{Public: "the model server could not be reached", Words: err.Error()}
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, maxReplyMiB<<20+1))
	switch {
	case err != nil:
		return nil, &Error{Public: "the model server broke off its reply", Words: err.Error()}
	case len(body) > maxReplyMiB<<20:
		return nil, &Error{Public: fmt.Sprintf("the model server's reply is over %d MiB", maxReplyMiB)}
	}
	answer := readAnswer(response, body)
	x.callID = answer.callID
	if failure := answer.failure(); failure != nil {
		return nil, failure
	}
	response.Header.Set("Content-Type", "application/json")
	response.Body = io.NopCloser(bytes.NewReader(body))
	return response, nil
}

// errNoReply is a JSON body that lacks what every reply has.
var errNoReply = errors.New("it has neither content nor a stop reason")

// explain turns an SDK's error into ours, with the key blanked out.
func (x *exchange) explain(err error) *Error {
	failure, ok := errors.AsType[*Error](err)
	switch {
	case ok:
	case x.sent:
		failure = &Error{Public: noReply, Words: err.Error()}
	default:
		failure = &Error{Kind: Rejected, Public: "the request could not be made", Words: err.Error()}
	}
	if len(x.key) >= minSecretBytes {
		failure.Public = strings.ReplaceAll(failure.Public, x.key, "[key]")
		failure.Words = strings.ReplaceAll(failure.Words, x.key, "[key]")
	}
	failure.Words = strings.Join(strings.Fields(strings.ToValidUTF8(game.Cut(failure.Words, maxWordsRunes), "\uFFFD")), " ")
	return failure
}
