package gym

import (
	"encoding/json"
	"fmt"
	"unicode/utf8"

	"cogarena/game"
	"cogarena/internal/reply"
)

// Ask gives a learner's open request in the first episode as a model would get it, or nil if it has none.
func (b *Batch) Ask(learner int) (game.Question, error) {
	if !b.started {
		return nil, errNotStarted
	}
	request, asked := b.slots[0].requestOf(b.learners[learner])
	if !asked {
		return nil, nil
	}
	return b.slots[0].episode.Match().Ask(request), nil
}

func (b *Batch) view(learner int) (any, error) {
	question, err := b.Ask(learner)
	if question == nil {
		return nil, err
	}
	return json.RawMessage(question.View()), nil
}

// prompt refuses a strategy that no model would get whole.
func (b *Batch) prompt(learner int, strategy string) (any, error) {
	info := b.game.Info()
	if runes := utf8.RuneCountInString(strategy); runes > info.PromptCap {
		return nil, fmt.Errorf("the strategy has %d characters, and a %s server would cut it at %d",
			runes, info.Title, info.PromptCap)
	}
	question, err := b.Ask(learner)
	if question == nil {
		return nil, err
	}
	return question.Prompt(question.Rules(), strategy, ""), nil
}

// readReplies turns text into orders, by learner. The reply of a learner who is not asked is ignored.
func (b *Batch) readReplies(replies map[int]string) ([]game.Order, error) {
	if len(replies) == 0 {
		return nil, nil
	}
	s, orders := &b.slots[0], make([]game.Order, len(b.learners))
	for learner, seat := range b.learners {
		text, given := replies[learner]
		request, asked := s.requestOf(seat)
		if !given || !asked {
			continue
		}
		if request.Kind != game.KindOrder {
			return nil, fmt.Errorf("the action of seat %d is text, but %s takes a number on every tick",
				seat, b.game.Info().Name)
		}
		object, err := reply.Extract(text, b.game.Info().OrderKeys)
		if err == nil {
			orders[learner], err = s.episode.Match().Ask(request).Read(object)
		}
		if err != nil {
			return nil, fmt.Errorf("the action of seat %d is not an order: %w", seat, err)
		}
	}
	return orders, nil
}
