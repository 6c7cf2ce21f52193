package loose

import (
	"encoding/json"
	"math"
	"strings"
	"testing"
)

func parse(t *testing.T, text string) (value any) {
	t.Helper()
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	if err := decoder.Decode(&value); err != nil {
		t.Fatal(err)
	}
	return value
}

func TestEachReaderTakesWhatItCan(t *testing.T) {
	type reading struct {
		word, text string
		flag       bool
		number     float64
		isNumber   bool
	}
	for given, want := range map[string]reading{
		`" Yes "`: {word: "yes", text: " Yes ", flag: true},
		`"1"`:     {"1", "1", true, 1, true},
		`"75 %"`:  {"75 %", "75 %", false, 75, true},
		`"1_000"`: {"1_000", "1_000", false, 1000, true},
		`-2`:      {"", "-2", true, -2, true},
		`0.50`:    {"", "0.50", false, 0.5, true},
		`1e999`:   {text: "1e999"},
		`"NaN"`:   {word: "nan", text: "NaN"},
		`"0x10"`:  {word: "0x10", text: "0x10"},
		`true`:    {flag: true},
		`null`:    {},
		`[1]`:     {},
		`{"a":1}`: {},
	} {
		value := parse(t, given)
		got := reading{word: Word(value), text: Text(value), flag: Bool(value)}
		got.number, got.isNumber = Number(value)
		if got != want {
			t.Errorf("%s reads as %+v, want %+v", given, got, want)
		}
	}
}

func TestAPairIsAListOrAnObject(t *testing.T) {
	for given, want := range map[string]string{`[1,2,3]`: "1,2", `{"y":2,"x":"1"}`: "1,2", `[1]`: ",", `"1,2"`: ","} {
		if x, y := Pair(parse(t, given)); Text(x)+","+Text(y) != want {
			t.Errorf("%s reads as %v and %v", given, x, y)
		}
	}
}

func TestAnOddValueDoesNotSpoilAMessage(t *testing.T) {
	var message struct{ A, B StringField }
	if err := json.Unmarshal([]byte(`{"a": [1e999], "b": "kept"}`), &message); err != nil {
		t.Fatal(err)
	}
	if message.A != "" || message.B != "kept" {
		t.Errorf("got %+v", message)
	}
}

func FuzzNumberIsFinite(f *testing.F) {
	f.Add("-1.5e3%")
	f.Fuzz(func(t *testing.T, text string) {
		if number, _ := Number(text); math.IsInf(number, 0) || math.IsNaN(number) {
			t.Errorf("%q reads as %v", text, number)
		}
	})
}
