package settings

import (
	"slices"
	"strings"
	"testing"

	"cogarena/game"
)

type sample struct {
	Ticks   int      `json:"turnTicks" range:"24..600"`
	Seats   int      `json:"num_agents" range:"6..6"`
	Seed    int64    `json:"seed" range:"0.."`
	Seconds *float64 `json:"seconds" range:"0.5..60"`
	Layout  string   `json:"layout" oneof:"ring,cramped"`
	Labels  bool     `json:"labels"`
	Tokens  []string `json:"tokens" items:"2..2"`
}

func TestApplySetsWhatIsGivenAndKeepsTheRest(t *testing.T) {
	config := sample{Ticks: 120, Layout: "ring"}
	unknown, err := Apply(&config,
		[]byte(`{"seed": 9007199254740993, "seconds": 2.5, "layout": null, "zebra": 1, "apple": 2}`))
	if err != nil {
		t.Fatal(err)
	}
	if config.Seed != 9007199254740993 || *config.Seconds != 2.5 || config.Ticks != 120 || config.Layout != "ring" {
		t.Errorf("got %+v", config)
	}
	if !slices.Equal(unknown, []string{"apple", "zebra"}) {
		t.Errorf("unknown keys are %v", unknown)
	}
}

func TestAWholeNumberMayHaveAPoint(t *testing.T) {
	var config sample
	err := ApplyAll(&config, []byte(`{"turnTicks": 120.0, "seconds": 2.00}`))
	if err != nil || config.Ticks != 120 || *config.Seconds != 2 {
		t.Errorf("got %+v, %v", config, err)
	}
}

func TestErrorsNameTheKeyTheValueAndTheFix(t *testing.T) {
	for document, want := range map[string]string{
		`{"turnTicks": 5}`:       "turnTicks is 5, but must be a whole number (24 to 600)",
		`{"turnTicks": 24.5}`:    "turnTicks is 24.5, but must be a whole number (24 to 600)",
		`{"turnTicks": "120"}`:   `turnTicks is "120", but must be a whole number (24 to 600)`,
		`{"num_agents": 4}`:      "num_agents is 4, but must be 6",
		`{"seed": -1}`:           "seed is -1, but must be a whole number (at least 0)",
		`{"seconds": 0.1}`:       "seconds is 0.1, but must be a number (0.5 to 60)",
		`{"layout": "rung"}`:     `layout is "rung", but must be one of ring, cramped`,
		`{"labels": 1}`:          "labels is 1, but must be true or false",
		`{"tokens": ["secret"]}`: "tokens must be a list, with a string for each seat (2)",
		`{"turn_ticks": 120}`:    `unknown setting "turn_ticks": did you mean "turnTicks"?`,
		`{"colour": 1}`: `unknown setting "colour": choose from turnTicks, num_agents, seed, seconds, ` +
			`layout, labels, tokens`,
		`[]`:           "not a JSON object",
		`null`:         "not a JSON object",
		`{"seed": 1,}`: "not valid JSON at byte 12",
		``:             "not valid JSON at byte 0",
	} {
		if err := ApplyAll(&sample{}, []byte(document)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s gives %v, want %s", document, err, want)
		}
	}
}

func TestAnEmbeddedPartTakesTheGamesBounds(t *testing.T) {
	var config struct {
		game.SeatTokens    `items:"2..3"`
		game.ModelSettings `range:"10..20"`
	}
	var got []string
	for _, setting := range Describe(&config) {
		got = append(got, setting.Expected())
	}
	want := []string{"a list, with a string for each seat (2 to 3)", "a string", "a whole number (10 to 20)"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func FuzzApply(f *testing.F) {
	f.Add([]byte(`{"turnTicks": 30, "tokens": ["a", "b"], "seconds": 1}`))
	f.Fuzz(func(t *testing.T, document []byte) {
		config := sample{Ticks: 120}
		if err := ApplyAll(&config, document); err != nil && strings.Contains(err.Error(), "\n") {
			t.Errorf("the error %q is not one line", err)
		}
		if config.Ticks < 24 || config.Ticks > 600 {
			t.Errorf("turnTicks became %d", config.Ticks)
		}
	})
}
