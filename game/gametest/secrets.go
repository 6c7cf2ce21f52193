package gametest

import (
	"math/rand/v2"
	"testing"

	"cogarena/episode"
	"cogarena/game"
)

// keepsSecrets clones the match at a question, changes something hidden in the clone, and expects the seat to be
// shown the same bytes in both.
func (s Suite) keepsSecrets(t *testing.T) {
	const trials, trialsPerEpisode = 60, 6
	if s.Hide == nil {
		t.Skip("the suite has no Hide, so the game has no secrets")
	}
	g := s.Protocol.Game()
	random := rand.New(rand.NewPCG(1, 0))
	tried, changed := 0, 0
	for seed := 0; tried < trials && seed < trials; seed++ {
		for _, sample := range sampleQuestions(t, g, Config(t, g, "", int64(seed)), trialsPerEpisode, random) {
			tried++
			altered := sample.match.Clone()
			if !s.Hide(altered, sample.Seat, random) {
				continue
			}
			changed++
			before, after := shown(sample.match.Ask(sample.Request)), shown(altered.Ask(sample.Request))
			for part := range before {
				if before[part] != after[part] {
					t.Fatalf("seed %d, turn %d: seat %d is shown a secret. Changing what is hidden from it turned"+
						"\n%s\ninto\n%s\n%s", seed, sample.Turn, sample.Seat, before[part], after[part], s.LeakAdvice)
				}
			}
		}
	}
	if changed == 0 || changed < tried/4 {
		t.Errorf("Hide changed something in only %d of %d trials", changed, tried)
	}
}

func shown(question game.Question) []string {
	prompt := question.Prompt(question.Rules(), "", "")
	return []string{string(question.View()), prompt.System, prompt.User}
}

// openQuestion is a match with a request open.
type openQuestion struct {
	game.Request
	match game.Match
}

// sampleQuestions has the fallback bot play seats that the match takes for prompts, and draws count of the questions
// that they are asked, each as likely as any other.
func sampleQuestions(t *testing.T, g game.Game, config game.Config, count int, random *rand.Rand) []openQuestion {
	e := start(t, g, config, Prompted(config, "", nil))
	for seat := range config.Terms().Seats() {
		must(t, e.TakeOver(seat, episode.Bot(g.Info().Fallback)))
	}
	samples, seen := make([]openQuestion, count), 0
	for !e.Over() {
		for _, request := range e.Pending() {
			if request.Kind == game.KindAction {
				continue
			}
			place := seen
			seen++
			if place >= count {
				place = random.IntN(seen)
			}
			if place < count {
				samples[place] = openQuestion{request, e.Match().Clone()}
			}
		}
		step(t, e)
	}
	return samples[:min(seen, count)]
}
