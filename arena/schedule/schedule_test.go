package schedule

import (
	"fmt"
	"slices"
	"testing"

	"cogarena/arena/workbench"
	"cogarena/game"
)

var (
	teams = &game.Info{Seats: 4, Teams: []string{"X", "Y"}, Fallback: "stand-in", Variants: []game.Variant{{ID: "v"}}}
	coop  = &game.Info{Seats: 4, Fallback: "stand-in", Variants: []game.Variant{{ID: "v"}}}
)

func bots(names ...string) (policies []workbench.Policy) {
	for _, name := range names {
		policies = append(policies, workbench.BotPolicy(name))
	}
	return policies
}

func TestAComparisonPutsBothPoliciesInEveryPlace(t *testing.T) {
	for _, test := range []struct {
		info          *game.Info
		seating, want string
		company       []string
	}{
		{teams, SeatingTeam, "[[0 2 0 2] [1 2 1 2] [2 0 2 0] [2 1 2 1]]", nil},
		{coop, SeatingTeam, "[[0 0 0 0] [1 1 1 1]]", nil},
		{coop, SeatingTeam, "[[0 2 0 3] [1 2 1 3] [2 0 3 0] [2 1 3 1]]", []string{"c", "d"}},
		{
			coop, SeatingStranger, "[[0 2 2 2] [1 2 2 2] [2 0 2 2] [2 1 2 2] [2 2 0 2] [2 2 1 2] [2 2 2 0] [2 2 2 1]]",
			nil,
		},
	} {
		p := New(Compare, test.info, workbench.Episode{})
		err := p.SeatCompare(test.info, test.info.Seats, bots("a", "b"), bots(test.company...), test.seating)
		if err != nil || fmt.Sprint(p.Lineups) != test.want {
			t.Errorf("%+v gives %v, %v", test, p.Lineups, err)
		}
	}
}

func TestKeysFollowContentAndTellRepeatsApart(t *testing.T) {
	keys := func(a, b workbench.Policy, salt string, seeds ...int64) (keys []string) {
		p := New(Compare, coop, workbench.Episode{})
		p.Seeds, p.Salt = seeds, salt
		_ = p.SeatCompare(coop, 4, []workbench.Policy{a, b}, nil, SeatingTeam)
		for index := range p.Size() {
			keys = append(keys, p.Key(index))
		}
		return keys
	}
	old, renamed, edited := workbench.Policy{Name: "a", Prompt: "x", Model: "m"}, workbench.Policy{
		Name: "b", Prompt: "x", Model: "m",
	}, workbench.Policy{Name: "a", Prompt: "y", Model: "m"}
	first := keys(old, renamed, "", 1, 2)
	if len(slices.Compact(slices.Sorted(slices.Values(first)))) != 4 {
		t.Errorf("a prompt compared with itself shares keys: %v", first)
	}
	if later := keys(edited, renamed, "", 2); later[1] != first[2] || slices.Contains(first, later[0]) {
		t.Errorf("an edited prompt must have a new key, and the old one its own: %v, then %v", first, later)
	}
	if fresh := keys(old, renamed, "salt", 1); slices.Contains(first, fresh[0]) {
		t.Error("a fresh run shares a key")
	}
}

func TestParseSeeds(t *testing.T) {
	if seeds, err := ParseSeeds("7, 0..2,-2..-1,9223372036854775807"); err != nil ||
		fmt.Sprint(seeds) != "[7 0 1 2 -2 -1 9223372036854775807]" {
		t.Errorf("got %v, %v", seeds, err)
	}
	for _, bad := range []string{
		"", "1..", "3..1", "1-5", "1,1", "1..3,2", "1..2000001", "-9223372036854775808..9223372036854775807",
	} {
		if _, err := ParseSeeds(bad); err == nil {
			t.Errorf("%q was accepted", bad)
		}
	}
}

func FuzzParseSeeds(f *testing.F) {
	f.Add("3,7,10..20")
	f.Fuzz(func(t *testing.T, text string) {
		if seeds, err := ParseSeeds(text); err == nil && (len(seeds) == 0 || len(seeds) > MaxEpisodes) {
			t.Errorf("%q gives %d seeds", text, len(seeds))
		}
	})
}
