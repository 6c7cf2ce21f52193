package workbench

import (
	"os"
	"slices"
	"strings"
	"testing"

	"cogarena/game"
	"cogarena/internal/usage"
)

var teamGame = &game.Info{
	Name: "hunt", Title: "Hunt", Seats: 4, Teams: []string{"A", "B"}, PromptCap: 20,
	Bots: []game.Bot{{Name: "warden"}, {Name: "moth"}}, Fallback: "warden", Showcase: []string{"moth", "warden"},
}

func writePrompts(t *testing.T, files map[string]string) {
	t.Chdir(t.TempDir())
	for name, text := range files {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func TestParsePolicy(t *testing.T) {
	writePrompts(t, map[string]string{
		"p.md":      "\ufeff<!-- a note,\r\non -- two lines -->\r\nHide.<!-- x -->\r\n  <!-- y -->\r\nWait.\r\n\r\n",
		"me@you.md": strings.Repeat("é", 20),
	})
	for argument, want := range map[string]Policy{
		"moth":                  {Bot: "moth"},
		"p.md":                  {Prompt: "Hide.\nWait.", Model: "default"},
		"p.md@openai/org/m@v2":  {Prompt: "Hide.\nWait.", Model: "openai/org/m@v2"},
		"@anthropic/m":          {Model: "anthropic/m"},
		"me@you.md":             {Prompt: strings.Repeat("é", 20), Model: "default"},
		"me@you.md@anthropic/m": {Prompt: strings.Repeat("é", 20), Model: "anthropic/m"},
		"exec: run me@home":     {Command: "run me@home", Model: "default"},
	} {
		want.Name = argument
		if got, err := ParsePolicy(teamGame, argument, "default"); err != nil || got != want {
			t.Errorf("%s gives %+v, %v", argument, got, err)
		}
	}
}

func TestParsePolicyNamesTheMistake(t *testing.T) {
	writePrompts(t, map[string]string{
		"long.md": strings.Repeat("é", 23), "empty.md": "<!-- only this -->\n", "open.md": "Hide. <!-- oops",
		"huge.md": strings.Repeat("a", 1<<20+1), "p.md": "Hide.",
	})
	for argument, want := range map[string]string{
		"wardn":                  `did you mean "warden"?`,
		"gone.md":                "there is no prompt file gone.md",
		"mot@work/a.md":          "there is no prompt file mot@work/a.md;",
		"mot@work/a.md@openai/m": "there is no prompt file mot@work/a.md;",
		"mot@openai/m":           "there is no prompt file mot;",
		"long.md":                "has 23 characters, and a Hunt server would cut it at 20: shorten it by 3",
		"empty.md":               "holds no prompt",
		"open.md":                "never closes it",
		"huge.md":                "over the limit of 1 MiB",
		"p.md@":                  "names no model",
		"exec:":                  "needs a command",
		".":                      "is a directory",
	} {
		_, err := ParsePolicy(teamGame, argument, "default")
		if !usage.Is(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want a usage error with %q", argument, err, want)
		}
	}
}

func TestPublicNameDropsFoldersAndArguments(t *testing.T) {
	for want, policy := range map[string]Policy{
		"p.md":           {Name: "home/me/p.md", Model: "openai/m"},
		"p.md@openai/m":  {Name: "home/me/p.md@openai/m", Model: "openai/m"},
		"@openai/m":      {Name: "@openai/m", Model: "openai/m"},
		"exec:bot.py":    {Command: "KEY=secret /usr/bin/python -u bots/bot.py --key secret"},
		"exec:bots.ppo":  {Command: "python -u -m bots.ppo --key secret.part"},
		"exec:python":    {Command: "python bot -m secret"},
		"exec:my bot.py": {Command: `cd "my bots" && X="a b" python "old (2)/my bot.py" weights`},
		"exec:a b.py":    {Command: `python a\ b.py`},
		"exec:jugón.py":  {Command: `python 'jugón.py'`},
		"exec:bot":       {Command: `cd bots;./bot --prompt "a secret, as in a.py" --say "more in b.py"`},
		"exec:cogame": {
			Command: `PLAYER_PROMPT="hide \"behind\" a.py" KEY=$(cat a secret) B='c d' E=f\ g cogame player`,
		},
		"exec:my bot": {Command: `"/home/me/my bot" secret`},
	} {
		if got := policy.PublicName(); got != want {
			t.Errorf("%+v is called %s, want %s", policy, got, want)
		}
	}
}

func TestLineup(t *testing.T) {
	for named, want := range map[string]string{
		"": "moth warden moth warden", "a": "a warden a warden", "a b c": "a b c a",
	} {
		var policies []Policy
		for name := range strings.FieldsSeq(named) {
			policies = append(policies, BotPolicy(name))
		}
		seats, err := Lineup(teamGame, 4, policies)
		if err != nil || !slices.EqualFunc(seats, strings.Fields(want), func(p Policy, name string) bool {
			return p.Name == name
		}) {
			t.Errorf("%q gives %v, %v", named, seats, err)
		}
	}
	if _, err := Lineup(teamGame, 4, make([]Policy, 5)); !usage.Is(err) {
		t.Errorf("five policies for four seats give %v", err)
	}
}
