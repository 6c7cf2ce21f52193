package pack

import (
	"slices"
	"strings"
	"testing"

	"cogarena/examples/salvage"
	"cogarena/game/protocol"
	"cogarena/games"
	"cogarena/internal/vectors"
)

// bare is a game with no pages, and the given traits.
type bare struct {
	protocol.Protocol
	traits protocol.Traits
}

func (b bare) Traits() *protocol.Traits { return &b.traits }

func TestAGameThatSaysNothingStillGetsAWholeManifest(t *testing.T) {
	m := vectors.Decode[manifest](t, must(manifestOf(bare{Protocol: salvage.Game}, Release{}, "image"))(t))
	info := salvage.Game.Game().Info()
	if len(m.Tags) != minTags || len(m.Players) != 1 || m.Players[0].Env["PLAYER_SCRIPTED"] != info.Fallback {
		t.Errorf("the tags are %q, and the players %+v", m.Tags, m.Players)
	}
	for _, want := range []string{info.Summary, "has 5 sealed crates", "`broker`: ", "`trio`: ", "`laps`, by"} {
		if !strings.Contains(m.Game.Docs.Readme.Value, want) {
			t.Errorf("the readme lacks %q:\n%s", want, m.Game.Docs.Readme.Value)
		}
	}
	if m.Game.Protocols.Player.Value == "" {
		t.Error("there is no player protocol")
	}
}

func TestNoBundledPlayerIsLeftWithoutASeat(t *testing.T) {
	many := protocol.Traits{Bundled: slices.Repeat([]protocol.Bundled{{ID: "broker", Bot: "broker"}}, 20)}
	m := vectors.Decode[manifest](t, must(manifestOf(bare{salvage.Game, many}, Release{}, "image"))(t))
	if len(m.Players) != len(m.Certification.Seats) {
		t.Errorf("%d players have %d seats", len(m.Players), len(m.Certification.Seats))
	}
}

func TestAProtocolGoesIntoEveryVariantOfAGameThatHasIt(t *testing.T) {
	cooking, release := must(games.All().Find("cooking"))(t), Release{Protocol: "v2"}
	m := vectors.Decode[manifest](t, must(manifestOf(cooking, release, "image"))(t))
	for _, v := range append(m.Variants, variant{ID: "certification", Config: m.Certification.Config}) {
		if v.Config["player_protocol"] != "v2" {
			t.Errorf("variant %s is %v", v.ID, v.Config)
		}
	}
	if err := release.CheckProtocol(cooking); err != nil {
		t.Error(err)
	}
}
