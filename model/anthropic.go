package model

import (
	"context"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/anthropics/anthropic-sdk-go/v2/option"
)

const (
	// messagesVersion is the version that the platform's sidecar speaks. The SDK's
	// own is later, and has no temperature.
	messagesVersion = "2023-06-01"
	bedrockVersion  = "bedrock-2023-05-31"
	slotHeader      = "X-Coworld-Player-Slot"
)

func (p *provider) sendAnthropic(ctx context.Context, x *exchange, request Request, _ quirks) (Response, error) {
	return p.sendMessage(ctx, x, request, option.WithHeader("X-Api-Key", p.key)) // WithAPIKey would send a bearer token
}

func (p *provider) sendCoworld(ctx context.Context, x *exchange, request Request, _ quirks) (Response, error) {
	return p.sendMessage(ctx, x, request, option.WithHeader(slotHeader, strconv.Itoa(request.Seat)))
}

// sendBedrock moves the model into the path and the version into the body. With
// a bearer token there is nothing to sign, so the AWS SDK is not needed.
func (p *provider) sendBedrock(ctx context.Context, x *exchange, request Request, _ quirks) (Response, error) {
	invoke := func(r *http.Request, next option.MiddlewareNext) (*http.Response, error) {
		prefix := strings.TrimSuffix(r.URL.Path, "v1/messages") + "model/"
		r.URL.Path = prefix + p.model + "/invoke"
		r.URL.RawPath = prefix + strings.ReplaceAll(p.model, "/", "%2F") + "/invoke" // an ARN holds slashes
		if p.key != "" {
			r.Header.Set("Authorization", "Bearer "+p.key)
		}
		return next(r)
	}
	return p.sendMessage(ctx, x, request, option.WithMiddleware(invoke), option.WithHeaderDel("anthropic-version"),
		option.WithJSONDel("model"), option.WithJSONSet("anthropic_version", bedrockVersion))
}

func (p *provider) sendMessage(ctx context.Context, x *exchange, request Request, route ...option.RequestOption) (Response, error) {
	// Unlike the SDK's client, a bare service takes nothing from the environment or from profile files.
	service := anthropic.NewMessageService(
		option.WithBaseURL(p.base), option.WithHTTPClient(x), option.WithMaxRetries(0), option.WithoutOpenTelemetry(),
		option.WithRequestTimeout(time.Hour), // or it refuses a large max_tokens; the caller's deadline is sooner
		option.WithHeader("anthropic-version", messagesVersion),
		// Plain strings, not lists of blocks: every gateway takes those.
		option.WithJSONSet("system", request.System),
		option.WithJSONSet("messages", []map[string]string{{"role": "user", "content": request.User}}),
	)
	if request.Temperature != nil {
		route = append(route, option.WithJSONSet("temperature", *request.Temperature))
	}
	params := anthropic.MessageNewParams{Model: p.model, MaxTokens: int64(request.MaxTokens)}
	message, err := service.New(ctx, params, route...)
	if err != nil {
		return Response{}, err
	}
	if message == nil || len(message.Content) == 0 && message.StopReason == "" {
		return Response{}, errNoReply
	}
	var text strings.Builder
	for _, block := range message.Content {
		if block.Type == "text" {
			text.WriteString(block.Text)
		}
	}
	usage := message.Usage
	return Response{
		Text: text.String(), Stop: stopFor(string(message.StopReason)),
		Usage: Usage{
			InputTokens:  int(usage.InputTokens + usage.CacheCreationInputTokens + usage.CacheReadInputTokens),
			OutputTokens: int(usage.OutputTokens),
		},
	}, nil
}

// stopFor reads the stop reasons of both APIs, which gateways mix.
func stopFor(reason string) Stop {
	switch reason {
	case "max_tokens", "model_context_window_exceeded", "length":
		return StopTokenLimit
	case "refusal", "content_filter":
		return StopRefusal
	}
	return StopFinished
}
