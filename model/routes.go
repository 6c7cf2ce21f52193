package model

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"cogarena/game"
)

// Default is the model of a prompt that names none: the one that the platform hosts.
const Default = "anthropic/" + anthropicModel

const (
	anthropicModel = "claude-haiku-4-5"
	coworldModel   = "anthropic/claude-haiku-4.5"
	bedrockModel   = "us.anthropic.claude-haiku-4-5-20251001-v1:0"

	anthropicBase = "https://api.anthropic.com"
	openAIBase    = "https://api.openai.com/v1"
	bedrockRegion = "us-west-2"
)

// environment gives a variable's value without the white space that pasting leaves around it.
type environment func(string) string

func (e environment) get(name string) string { return strings.TrimSpace(e(name)) }

// Hosted returns the client of one hosted episode, on the first route that the
// environment offers, or nil if it offers none. ConfigModel is the model for
// Anthropic's own API, and fetch reads ANTHROPIC_API_KEY_URI.
//
// The client keeps each seat to the platform's rate and to any Retry-After. It
// never changes model or route, and leaves retries to the caller.
func Hosted(ctx context.Context, getenv func(string) string, configModel string, fetch func(ctx context.Context, uri string) ([]byte, error)) Client {
	env := environment(getenv)
	if endpoint := env.get("COWORLD_LLM_ENDPOINT"); endpoint != "" {
		return &provider{
			route: "coworld", model: cmp.Or(env.get("COWORLD_LLM_MODEL"), coworldModel), base: endpoint,
			send: (*provider).sendCoworld, warmPath: "/healthz/core-v1", seats: &seats{paced: true},
		}
	}
	if sidecar, token := env.get("AWS_ENDPOINT_URL_BEDROCK_RUNTIME"), env.get("AWS_BEARER_TOKEN_BEDROCK"); sidecar != "" || token != "" {
		region := cmp.Or(env.get("AWS_REGION"), env.get("AWS_DEFAULT_REGION"), bedrockRegion)
		return &provider{
			route: "bedrock", model: cmp.Or(env.get("BEDROCK_MODEL"), bedrockModel), key: token,
			base: cmp.Or(sidecar, "https://bedrock-runtime."+region+".amazonaws.com"),
			send: (*provider).sendBedrock, seats: &seats{paced: sidecar != ""},
		}
	}
	key := env.get("ANTHROPIC_API_KEY")
	if uri := env.get("ANTHROPIC_API_KEY_URI"); key == "" && uri != "" {
		if content, err := fetch(ctx, uri); err == nil {
			key = strings.TrimSpace(string(content))
		}
	}
	if key == "" {
		return nil
	}
	client := newAnthropic(env, cmp.Or(configModel, anthropicModel), key)
	client.seats = &seats{}
	return client
}

func newAnthropic(env environment, model, key string) *provider {
	return &provider{
		route: "anthropic", model: model, key: key,
		base: cmp.Or(env.get("ANTHROPIC_BASE_URL"), anthropicBase), send: (*provider).sendAnthropic,
	}
}

// Named returns the client of "anthropic/MODEL" or "openai/MODEL". It reads only
// that provider's own variables.
func Named(name string, getenv func(string) string) (Client, error) {
	env := environment(getenv)
	route, model, _ := strings.Cut(name, "/")
	if model == "" {
		return nil, fmt.Errorf("model %q needs a provider and a name, as in %s or openai/MODEL", name, Default)
	}
	prefix := strings.ToUpper(route)
	keyName, baseName := prefix+"_API_KEY", prefix+"_BASE_URL"
	var client *provider
	switch route {
	case "anthropic":
		if client = newAnthropic(env, model, env.get(keyName)); client.key == "" {
			return nil, fmt.Errorf("%s needs a key: set %s", name, keyName)
		}
	case "openai":
		client = &provider{
			route: route, model: model, key: env.get(keyName),
			base: cmp.Or(env.get(baseName), openAIBase), send: (*provider).sendOpenAI,
		}
		if client.key == "" && client.Identity().Endpoint == openAIBase {
			return nil, fmt.Errorf("%s needs a key: set %s, or set %s to a server of your own", name, keyName, baseName)
		}
	default:
		return nil, game.Unknown("model provider", route, []string{"anthropic", "openai"})
	}
	if _, ok := parseBase(client.base); !ok {
		return nil, fmt.Errorf("%s must be a URL that starts with http:// or https://", baseName)
	}
	return client, nil
}
