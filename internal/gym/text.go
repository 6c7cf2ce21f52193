package gym

import (
	"encoding/json"
	"fmt"
	"unicode/utf8"

	"cogarena/game"
)

// Reply is text that takes the place of a learner's action. That of a learner who is not asked is ignored.
type Reply struct {
	Episode int    `json:"env"`
	Learner int    `json:"learner"`
	Text    string `json:"text"`
	// Built says that a program built the text, so that it is an error if it cannot be read. For a model's reply,
	// that is only a failed attempt.
	Built bool `json:"built"`
}

// placeReplies checks the replies, and puts each in its learner's place for one step.
func (b *Batch) placeReplies(replies []Reply) error {
	for i := range replies {
		reply := &replies[i]
		s, row := &b.slots[reply.Episode], reply.Episode*len(b.learners)+reply.Learner
		l := &s.players[reply.Learner]
		if !l.asked {
			continue
		}
		if l.request.Kind == game.KindAction {
			return fmt.Errorf("the action of %s is text, but %s takes a number on every tick, unless plans=True",
				b.whose(row), b.game.Info().Name)
		}
		if reply.Built {
			if _, err := s.episode.Read(l.request, reply.Text); err != nil {
				return fmt.Errorf("the action of %s is not an order: %w", b.whose(row), err)
			}
		}
		b.replies[row] = reply
	}
	return nil
}

// rejections says, by episode and learner, why a reply of the last step could not be read.
func (b *Batch) rejections() []string {
	reasons := make([]string, 0, len(b.replies))
	for i := range b.slots {
		for _, l := range b.slots[i].players {
			reasons = append(reasons, l.rejected)
		}
	}
	return reasons
}

// ask puts the open requests of some learners into words. A row counts learners by episode, as a Frame does.
func (b *Batch) ask(rows []int, words func(game.Question, *learner) any) ([]any, error) {
	if !b.started {
		return nil, errNotStarted
	}
	answers := make([]any, 0, len(rows))
	for _, row := range rows {
		var answer any
		s := &b.slots[row/len(b.learners)]
		if l := &s.players[row%len(b.learners)]; l.asked {
			answer = words(s.episode.Match().Ask(l.request), l)
		}
		answers = append(answers, answer)
	}
	return answers, nil
}

func (b *Batch) views(rows []int) ([]any, error) {
	return b.ask(rows, func(question game.Question, _ *learner) any { return json.RawMessage(question.View()) })
}

// prompts refuses a strategy that no model would get whole.
func (b *Batch) prompts(rows []int, strategy string) ([]any, error) {
	info := b.game.Info()
	if runes := utf8.RuneCountInString(strategy); runes > info.PromptCap {
		return nil, fmt.Errorf("the strategy has %d characters, and a %s server would cut it at %d",
			runes, info.Title, info.PromptCap)
	}
	return b.ask(rows, func(question game.Question, l *learner) any {
		if l.failures == nil {
			return question.Prompt(question.Rules(), strategy, "")
		}
		return question.Prompt(question.Rules(), strategy, l.rejected)
	})
}
