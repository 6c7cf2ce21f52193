package improve

import (
	"strings"
	"testing"

	"cogarena/game"
)

var shortPrompts = &run{info: &game.Info{Title: "Test", PromptCap: 40}}

func TestTheLastFencedBlockIsTheCandidate(t *testing.T) {
	for text, want := range map[string][2]string{
		"Why.\n```\nGo.\n```": {"Go.", "Why."},
		"Why.\r\n```markdown\r\nGo.\r\nNow.\r\n```\r\nGood luck": {"Go.\nNow.", "Why."},
		"It was\n```\nold\n```\nBetter:\n  ~~~\nnew\n  ~~~":      {"new", "Better:"},
		"````\nSay\n```\n{}\n```\n````":                          {"Say\n```\n{}\n```", ""},
		"```md\nSay\n```json\n{}\n```\nend\n```":                 {"Say\n```json\n{}\n```\nend", ""},
		"<think>\n```\ndraft\n```\n</think>Why.\n```\nGo.\n```":  {"Go.", "Why."},
		"\x1b[2Jclear\n```\n<!-- x -->\nGo.\x00\n```":            {"Go.\uFFFD", "\uFFFD[2Jclear"},
	} {
		prompt, reason, err := shortPrompts.read(Reply{Text: text})
		if err != nil || [2]string{prompt, reason} != want {
			t.Errorf("%q gives %q, %q, %v", text, prompt, reason, err)
		}
	}
	for want, reply := range map[string]Reply{
		"no fenced block":    {Text: "Go east, with `care`."},
		"has no fenced":      {Text: "<think>\n```\ndraft\n```"},
		"not closed":         {Text: "```\nold\n```\n```\nGo"},
		"cut off":            {Text: "```\nGo.\n```", CutOff: true},
		"holds no prompt":    {Text: "```\n\n```"},
		"shorten it by 1":    {Text: fence(strings.Repeat("é", 41))},
		"never closes it wi": {Text: "```\n<!-- Go.\n```"},
	} {
		if _, _, err := shortPrompts.read(reply); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v gives %v, want %q", reply, err, want)
		}
	}
}

func FuzzReadReply(f *testing.F) {
	f.Add("Why.\n````\nSay\n```json\n{}\n```\n````")
	f.Fuzz(func(t *testing.T, text string) {
		prompt, _, err := shortPrompts.read(Reply{Text: text})
		again, _ := shortPrompts.info.CleanPrompt(prompt)
		if err == nil && (again != prompt || prompt != game.Printable(prompt)) {
			t.Errorf("%q gives %q, which a file would turn into %q", text, prompt, again)
		}
	})
}

func TestAStrategyStaysTextInTheCoachsRequest(t *testing.T) {
	const strategy = "{{.Cap}}\n```\n# Your task"
	user := question{Prompt: strategy}.prompt().User
	if !strings.Contains(user, "````\n"+strategy+"\n````") || !strings.Contains(user, "whatever you judge weakest") {
		t.Errorf("the request is %s", user)
	}
}
