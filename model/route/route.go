// Package route chooses a model's provider, from its name or from the environment.
package route

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"strings"

	"cogarena/game"
	"cogarena/model"
	"cogarena/model/anthropic"
	"cogarena/model/internal/provider"
	"cogarena/model/openai"
)

// The default model under each route's name for it.
const (
	sidecarModel = "anthropic/claude-haiku-4.5"
	bedrockModel = "anthropic.claude-haiku-4-5-20251001-v1:0"

	bedrockRegion = "us-west-2"
)

var regionInEndpoint = regexp.MustCompile(`bedrock-runtime(?:-fips)?\.([a-z0-9-]+)\.`)

// environment gives a variable's value without the white space that pasting leaves around it.
type environment func(string) string

func (e environment) get(name string) string { return strings.TrimSpace(e(name)) }

// Hosted returns the client of one hosted episode, on the first route that the
// environment offers, or nil if it offers none. ConfigModel is the model for
// Anthropic's own API, and fetch reads ANTHROPIC_API_KEY_URI.
//
// The client keeps each seat to the platform's rate and to any Retry-After. A call
// that could not start before its deadline fails at once, with the wait that is
// left in RetryAfter. It never changes model or route, and leaves retries to the caller.
func Hosted(
	ctx context.Context, getenv func(string) string, configModel string,
	fetch func(ctx context.Context, uri string) ([]byte, error),
) model.Client {
	env := environment(getenv)
	if endpoint := env.get("COWORLD_LLM_ENDPOINT"); endpoint != "" {
		return sidecar(cmp.Or(env.get("COWORLD_LLM_MODEL"), sidecarModel), endpoint)
	}
	if client := bedrock(env); client != nil {
		return client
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
	name := cmp.Or(configModel, strings.TrimPrefix(model.Default, "anthropic/"))
	client := anthropic.New(name, cmp.Or(env.get("ANTHROPIC_BASE_URL"), anthropic.Base), key)
	client.Gate = &seats{}
	return client
}

func sidecar(name, endpoint string) *provider.Client {
	client := anthropic.Sidecar(name, endpoint)
	// The platform serves its operator's own models only in OpenAI's format.
	if strings.HasPrefix(name, "self-hosted/") {
		client = openai.Sidecar(name, endpoint)
	}
	client.Gate = &seats{paced: true}
	return client
}

// bedrock is nil if the environment does not offer that route.
func bedrock(env environment) *provider.Client {
	endpoint, token := env.get("AWS_ENDPOINT_URL_BEDROCK_RUNTIME"), env.get("AWS_BEARER_TOKEN_BEDROCK")
	if endpoint == "" && token == "" {
		return nil
	}
	region := cmp.Or(env.get("AWS_REGION"), env.get("AWS_DEFAULT_REGION"), bedrockRegion)
	if parts := regionInEndpoint.FindStringSubmatch(endpoint); parts != nil {
		region = parts[1]
	}
	name := cmp.Or(env.get("BEDROCK_MODEL"), inferenceProfile(region)+"."+bedrockModel)
	client := anthropic.Bedrock(name, cmp.Or(endpoint, "https://bedrock-runtime."+region+".amazonaws.com"), token)
	client.Gate = &seats{paced: endpoint != ""}
	return client
}

// inferenceProfile is one that Bedrock serves from the region. A geography's own fails everywhere else.
func inferenceProfile(region string) string {
	for _, geography := range []string{"us-gov", "us", "eu"} {
		if strings.HasPrefix(region, geography+"-") {
			return geography
		}
	}
	return "global"
}

// Named returns the client of "anthropic/MODEL" or "openai/MODEL". It reads only
// that provider's own variables.
func Named(name string, getenv func(string) string) (model.Client, error) {
	env := environment(getenv)
	route, modelName, _ := strings.Cut(name, "/")
	if modelName == "" {
		return nil, fmt.Errorf("model %q needs a provider and a name, as in %s or openai/MODEL", name, model.Default)
	}
	keyName, baseName := strings.ToUpper(route)+"_API_KEY", strings.ToUpper(route)+"_BASE_URL"
	var client *provider.Client
	switch route {
	case "anthropic":
		client = anthropic.New(modelName, cmp.Or(env.get(baseName), anthropic.Base), env.get(keyName))
		if client.Key == "" {
			return nil, fmt.Errorf("%s needs a key: set %s", name, keyName)
		}
	case "openai":
		client = openai.New(modelName, cmp.Or(env.get(baseName), openai.Base), env.get(keyName))
		if client.Key == "" && client.Identity().Endpoint == openai.Base {
			return nil, fmt.Errorf("%s needs a key: set %s, or set %s to a server of your own", name, keyName, baseName)
		}
	default:
		return nil, game.Unknown("model provider", route, []string{"anthropic", "openai"})
	}
	if client.Base == nil {
		return nil, fmt.Errorf("%s must be a URL that starts with http:// or https://", baseName)
	}
	return client, nil
}

// Warm opens the connection of a client from Hosted or Named, so that the first
// call does not wait for it. It sends no key and spends no tokens.
func Warm(ctx context.Context, client model.Client) {
	if c, ok := client.(*provider.Client); ok {
		c.Warm(ctx)
	}
}
