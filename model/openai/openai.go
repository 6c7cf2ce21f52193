// Package openai calls any server that has OpenAI's chat API.
package openai

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"cogarena/model"
	"cogarena/model/internal/provider"
)

const (
	// Base is OpenAI's own address.
	Base = "https://api.openai.com/v1"

	chatPath = "/chat/completions"
)

// New returns the client of a model. The key may be empty.
func New(name, base, key string) *provider.Client {
	return &provider.Client{
		API: chat{model: name, key: key}, Route: "openai", Model: name, Key: key,
		Base: provider.ParseBase(base, chatPath), Path: chatPath,
	}
}

// Sidecar returns a client of the platform's sidecar, which bills each call to its seat.
func Sidecar(name, base string) *provider.Client {
	const path = "/v1" + chatPath
	return &provider.Client{
		API: chat{model: name, namesSeat: true}, Route: "coworld", Model: name,
		Base: provider.ParseBase(base, path, "/v1"), Path: path, WarmPath: provider.SidecarWarmPath,
	}
}

// chat implements provider.API.
type chat struct {
	model, key string
	namesSeat  bool
}

func (c chat) Send(
	ctx context.Context, x *provider.Exchange, request model.Request, fields provider.Fields,
) (model.Response, error) {
	body := provider.Fields{"model": c.model, "stream": false, "messages": messages(request.System, request.User)}
	if request.Flex {
		// This is no choice: a server that refuses it must not be paid twice the price instead.
		body["service_tier"] = "flex"
	}
	maps.Copy(body, fields)
	encoded, err := json.Marshal(body)
	if err != nil {
		return model.Response{}, err
	}
	post, err := http.NewRequestWithContext(ctx, http.MethodPost, x.URL.String(), bytes.NewReader(encoded))
	if err != nil {
		return model.Response{}, err
	}
	post.Header.Set("Content-Type", "application/json")
	post.Header.Set("Accept", "application/json")
	if c.key != "" {
		post.Header.Set("Authorization", "Bearer "+c.key)
	}
	if c.namesSeat {
		post.Header.Set(provider.SlotHeader, strconv.Itoa(request.Seat))
	}
	answer, err := x.Do(post)
	if err != nil {
		return model.Response{}, err
	}
	defer answer.Body.Close()
	completion, err := io.ReadAll(answer.Body)
	if err != nil {
		return model.Response{}, err
	}
	return readChoice(gjson.GetBytes(completion, "choices.0"))
}

func messages(system, user any) []provider.Fields {
	return []provider.Fields{{"role": "system", "content": system}, {"role": "user", "content": user}}
}

// readChoice looks only at the fields that it needs, since servers disagree on the types of the others.
func readChoice(choice gjson.Result) (model.Response, error) {
	if refusal := choice.Get("message.refusal").Str; refusal != "" {
		return model.Response{Text: refusal, Stop: model.StopRefusal}, nil
	}
	var text strings.Builder
	for _, part := range choice.Get("message.content").Array() {
		if kind := part.Get("type").Str; !part.IsObject() {
			text.WriteString(part.Str)
		} else if kind == "" || kind == "text" || kind == "output_text" { // not reasoning
			text.WriteString(part.Get("text").Str)
		}
	}
	reason := cmp.Or(choice.Get("finish_reason").Str, choice.Get("native_finish_reason").Str)
	if text.Len() == 0 && reason == "" {
		return model.Response{}, provider.ErrNoReply
	}
	return model.Response{Text: text.String(), Stop: provider.StopFor(reason)}, nil
}
