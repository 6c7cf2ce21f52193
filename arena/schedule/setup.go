package schedule

import (
	"encoding/json"
	"math"
	"slices"
	"strings"

	"cogarena/arena/spend"
	"cogarena/arena/workbench"
	"cogarena/game"
	"cogarena/game/protocol"
	"cogarena/internal/usage"
)

// AllVariants names every variant but the certification fixture.
const AllVariants = "all"

// New starts a schedule. The setup's variant may be a list with commas, or AllVariants.
func New(kind Kind, info *game.Info, setup workbench.Episode) *Schedule {
	s := &Schedule{
		Kind: kind, Setup: setup, Title: info.Title, Competitive: info.Competitive(), Measures: info.MeasureKeys(),
	}
	s.Parts, s.LooseRange = info.Parts, info.LooseRange
	s.Setup.Variant, s.Setup.Seed, s.Setup.Seats = "", 0, nil
	spansPeers := setup.Variant == "" && info.VariantsArePeers &&
		(kind == Compare || kind == Drill || kind == Tournament || kind == Improve)
	switch {
	case setup.Variant == AllVariants, spansPeers:
		s.Variants = slices.DeleteFunc(info.VariantIDs(), func(id string) bool {
			return id == game.CertificationVariant
		})
	case setup.Variant == "":
		s.Variants = info.VariantIDs()[:1]
	default:
		s.Variants = strings.Split(setup.Variant, ",")
	}
	return s
}

// Seats is the number of seats in each episode. All the variants of a run must agree on it.
func (s *Schedule) Seats(games protocol.Games) (seats int, err error) {
	for _, variant := range s.Variants {
		e := s.Setup
		e.Variant = variant
		_, config, err := e.Resolve(games)
		if err != nil {
			return 0, err
		}
		if seats != 0 && seats != config.Terms().Seats() {
			return 0, usage.Errorf("variant %q has %d seats and %q has %d, so they need a run each",
				s.Variants[0], seats, variant, config.Terms().Seats())
		}
		seats = config.Terms().Seats()
	}
	return seats, nil
}

// Check makes sure that every episode can be set up, and notes the range of their scores.
func (s *Schedule) Check(games protocol.Games) error {
	if s.Kind != Play && s.HasPerson() {
		return usage.Errorf("a person can play only a single episode, with `cogarena play`")
	}
	if s.Part != "" && len(s.Parts) == 0 {
		return usage.Errorf("--part is %q, but %s has no parts that can be played alone", s.Part, s.Title)
	} else if s.Part != "" && !slices.Contains(s.Parts, s.Part) {
		return usage.Wrap(game.Unknown("part", s.Part, s.Parts))
	}
	if s.Size() > MaxEpisodes {
		return usage.Errorf("that is %d episodes, and a run may have %d", s.Size(), MaxEpisodes)
	}
	if err := s.checkFlex(); err != nil {
		return err
	}
	variantOf := map[string]string{}
	s.MinScore, s.MaxScore = math.Inf(1), math.Inf(-1)
	for _, variant := range s.Variants {
		var rules []byte
		for _, seed := range []int64{slices.Min(s.Seeds), slices.Max(s.Seeds)} {
			e := s.Episode(0)
			e.Variant, e.Seed = variant, seed
			_, config, err := e.Resolve(games)
			if err != nil {
				return err
			}
			terms := config.Terms()
			s.MinScore, s.MaxScore = min(s.MinScore, terms.MinScore), max(s.MaxScore, terms.MaxScore)
			s.MaxTurns = max(s.MaxTurns, terms.Turns)
			rules, _ = json.Marshal(config)
		}
		if twin, taken := variantOf[string(rules)]; taken && twin == variant {
			return usage.Errorf("variant %q is named twice", variant)
		} else if taken {
			return usage.Errorf("with these settings, variants %q and %q are the same game: name one with --variant",
				twin, variant)
		}
		variantOf[string(rules)] = variant
	}
	if s.Kind == Drill {
		s.MaxTurns = 1
	}
	return nil
}

func (s *Schedule) checkFlex() error {
	if s.Setup.Flex && s.Setup.HostedTiming {
		return usage.Errorf("--flex cannot go with --hosted-timing: its replies may take minutes")
	}
	for _, policy := range s.Policies {
		if s.Setup.Flex && policy.IsPrompt() {
			if err := spend.CheckFlex(policy.Model); err != nil {
				return usage.Wrap(err)
			}
		}
	}
	return nil
}

// Headline names a run in a few words.
func (s *Schedule) Headline() string {
	separator, names := ", ", workbench.Labels(s.Policies)[:s.Entrants]
	switch s.Kind {
	case Compare:
		separator = " v "
	case Improve:
		names = names[:1]
	}
	return string(s.Kind) + " " + s.Setup.Game + ": " +
		strings.Join(names, separator)
}
