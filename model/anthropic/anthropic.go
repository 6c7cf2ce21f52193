// Package anthropic calls servers that have Anthropic's Messages API: Anthropic
// itself, Amazon Bedrock and the platform's sidecar.
package anthropic

import (
	"context"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/anthropics/anthropic-sdk-go/v2/option"
	"github.com/tidwall/gjson"

	"cogarena/model"
	"cogarena/model/internal/provider"
)

const (
	// Base is Anthropic's own address.
	Base = "https://api.anthropic.com"

	messagesPath = "/v1/messages"
	// messagesVersion is the version that the platform's sidecar speaks. The SDK's
	// own is later, and has no temperature.
	messagesVersion = "2023-06-01"
	bedrockVersion  = "bedrock-2023-05-31"
)

// New returns the client of a model on Anthropic's API.
func New(name, base, key string) *provider.Client {
	// WithAPIKey would send a bearer token.
	api := messages{model: name, options: []option.RequestOption{option.WithHeader("X-Api-Key", key)}}
	return api.client("anthropic", base, key)
}

// Sidecar returns a client of the platform's sidecar, which bills each call to its seat.
func Sidecar(name, base string) *provider.Client {
	client := messages{model: name, namesSeat: true}.client("coworld", base, "")
	client.WarmPath = provider.SidecarWarmPath
	return client
}

// Bedrock returns a client that puts the model in the path and the version in the
// body. With a bearer token there is nothing to sign, so the AWS SDK is not needed.
func Bedrock(name, base, token string) *provider.Client {
	api := messages{model: name, options: []option.RequestOption{
		option.WithHeaderDel("anthropic-version"),
		option.WithJSONDel("model"), option.WithJSONSet("anthropic_version", bedrockVersion),
	}}
	if token != "" {
		api.options = append(api.options, option.WithHeader("Authorization", "Bearer "+token))
	}
	return &provider.Client{
		API: api, Route: "bedrock", Model: name, Key: token,
		Base: provider.ParseBase(base), Path: "/model/" + url.PathEscape(name) + "/invoke",
	}
}

// messages implements provider.API.
type messages struct {
	model     string
	options   []option.RequestOption
	namesSeat bool
}

func (m messages) client(route, base, key string) *provider.Client {
	return &provider.Client{
		API: m, Route: route, Model: m.model, Key: key,
		Base: provider.ParseBase(base, messagesPath, "/v1"), Path: messagesPath,
	}
}

func (m messages) Send(
	ctx context.Context, x *provider.Exchange, request model.Request, fields provider.Fields,
) (model.Response, error) {
	options := append([]option.RequestOption{
		option.WithBaseURL(x.URL.String()), option.WithHTTPClient(x),
		option.WithMaxRetries(0), option.WithoutOpenTelemetry(),
		option.WithRequestTimeout(time.Hour), // or it refuses a large max_tokens; the caller's deadline is sooner
		option.WithHeader("anthropic-version", messagesVersion),
		// Plain strings, not lists of blocks: every gateway takes those.
		option.WithJSONSet("system", request.System),
		option.WithJSONSet("messages", []map[string]string{{"role": "user", "content": request.User}}),
	}, m.options...)
	for name, value := range fields {
		options = append(options, option.WithJSONSet(name, value))
	}
	if m.namesSeat {
		options = append(options, option.WithHeader(provider.SlotHeader, strconv.Itoa(request.Seat)))
	}
	// Unlike the SDK's client, a bare service takes nothing from the environment or from profile files.
	service := anthropic.NewMessageService(options...)
	message, err := service.New(ctx, anthropic.MessageNewParams{Model: m.model, MaxTokens: int64(request.MaxTokens)})
	if err != nil {
		return model.Response{}, err
	}
	if message == nil || len(message.Content) == 0 && message.StopReason == "" {
		return model.Response{}, provider.ErrNoReply
	}
	var text strings.Builder
	text.WriteString(gjson.Parse(message.JSON.Content.Raw()).Str) // some gateways give one string, not blocks
	for _, block := range message.Content {
		if block.Type == "text" {
			text.WriteString(block.Text)
		}
	}
	return model.Response{Text: text.String(), Stop: provider.StopFor(string(message.StopReason))}, nil
}
