package model

import (
	"context"
	"math"
	"strings"

	"github.com/sashabaranov/go-openai"
)

func (p *provider) sendOpenAI(ctx context.Context, x *exchange, request Request, known quirks) (Response, error) {
	chat := openai.ChatCompletionRequest{Model: p.model, Messages: []openai.ChatCompletionMessage{
		{Role: openai.ChatMessageRoleSystem, Content: request.System},
		{Role: openai.ChatMessageRoleUser, Content: request.User},
	}}
	// The older name comes first, since servers that lack the newer one ignore it and set no limit.
	if known&completionTokens == 0 {
		chat.MaxTokens = request.MaxTokens //nolint:staticcheck // See above.
	} else {
		chat.MaxCompletionTokens = request.MaxTokens
	}
	if request.Temperature != nil {
		chat.Temperature = max(float32(*request.Temperature), math.SmallestNonzeroFloat32) // the library leaves out a zero
	}
	config := openai.DefaultConfig(p.key)
	config.BaseURL, config.HTTPClient = p.base, x
	completion, err := openai.NewClientWithConfig(config).CreateChatCompletion(ctx, chat)
	if err != nil {
		return Response{}, err
	}
	if len(completion.Choices) == 0 {
		return Response{}, errNoReply
	}
	choice := completion.Choices[0]
	texts := []string{choice.Message.Content}
	for _, part := range choice.Message.MultiContent {
		texts = append(texts, part.Text)
	}
	response := Response{
		Text: strings.Join(texts, ""), Stop: stopFor(string(choice.FinishReason)),
		Usage: Usage{InputTokens: completion.Usage.PromptTokens, OutputTokens: completion.Usage.CompletionTokens},
	}
	if choice.Message.Refusal != "" {
		response.Text, response.Stop = choice.Message.Refusal, StopRefusal
	}
	return response, nil
}
