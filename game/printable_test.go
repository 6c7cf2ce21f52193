package game

import (
	"encoding/json"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestJSONKeepsItsValueAndCannotActOnATerminal(t *testing.T) {
	var every strings.Builder
	for r := range rune(0x3000) {
		every.WriteString(`\` + string(r))
	}
	value := map[string]string{"\u009b2J 🛋": every.String()}
	var out strings.Builder
	if err := json.NewEncoder(PrintableJSON(&out)).Encode(value); err != nil {
		t.Fatal(err)
	}
	if Printable(out.String()) != out.String() || !strings.Contains(out.String(), `"\u009b2J 🛋"`) {
		t.Errorf("unsafe or over-escaped: %.400q", out.String())
	}
	var back map[string]string
	if err := json.Unmarshal([]byte(out.String()), &back); err != nil || back["\u009b2J 🛋"] != every.String() {
		t.Errorf("the value changed: %v", err)
	}
}

func TestAPrintableLineIsItsWordsMadePrintable(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOf(rapid.RuneFrom([]rune("  ab~\x7f\t\né\u0085\u202e"))).Draw(t, "text")
		if got, want := PrintableLine(text), Printable(strings.Join(strings.Fields(text), " ")); got != want {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}
