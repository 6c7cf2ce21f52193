package reply

import (
	"encoding/json"
	"errors"
	"reflect"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"cogarena/game"
)

var intent = []string{"intent"}

const (
	hide = `{"intent":"hide"}`
	push = `{"intent":"push"}`
)

func strictly(t interface{ Fatal(...any) }, text string) game.Object {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	var object game.Object
	if err := decoder.Decode(&object); err != nil {
		t.Fatal(text, err)
	}
	return object
}

func TestAnswers(t *testing.T) {
	for text, want := range map[string]string{
		"Sure!\n```json\n" + hide + "\n```\nIt's done.": hide,
		"use {braces}, or { one } " + hide + " {x} :{)": hide,
		"{" + hide + "}":                                     hide,
		"Not " + push + " but " + hide:                       hide,
		hide + ` at {"x":1} or {"y":?}`:                      hide,
		"maybe " + push + "</think>" + hide:                  hide,
		`maybe {"intent":"pu</think>` + hide:                 hide,
		`maybe {"intent":</think>` + hide:                    hide,
		hide + "<THINK>" + push + "</THINK>":                 hide,
		hide + "<thinking>or " + push:                        hide,
		`<think>{"unclosed</think>` + hide:                   hide,
		"```\n{\"intent\":\"push\"\n```\nSorry:\n" + hide:    hide,
		`{"order":` + hide + `}`:                             hide,
		`{"why":"dark","sure":0.9,"order":` + hide + `}`:     hide,
		`{"intent":"push","intent":"hide"}`:                  hide,
		`{'intent':'hide',}`:                                 hide,
		`{intent: hide}`:                                     hide,
		"{\u00a0\"intent\":\u00a0\"hide\"}":                  hide,
		`{“intent”: “hide”}`:                                 hide,
		"{ // it's }\n\"intent\":\"hide\" /* } */ # \"\n}":   hide,
		`{"intent":"hide","say":"</think><think>{"}`:         `{"intent":"hide","say":"</think><think>{"}`,
		"{\"intent\":\"hide\"\n\"crawl\":True,\"a\":None}":   `{"intent":"hide","crawl":true,"a":null}`,
		`{"intent":[.5,-.5,1.,007,+2,0,-0.0,1E3,50%,1e999]}`: `{"intent":[0.5,-0.5,1.0,7,2,0,-0.0,1E3,"50%",1e999]}`,
		"{\"intent\":\"a\r\nb\t\\'\\q\\v\\udc00\xff\"}":      `{"intent":"a\nb\t'\\q\u000b\ufffd\ufffd"}`,
		`{'intent':'say "hi"'}`:                              `{"intent":"say \"hi\""}`,
		`{"a":1} {"b":2}`:                                    `{"b":2}`,
	} {
		if got, err := Extract(text, intent); err != nil || !reflect.DeepEqual(got, strictly(t, want)) {
			t.Errorf("%q gives %v, %v; want %s", text, got, err, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]error{
		"":                                                     errNoObject,
		strings.Repeat("{}", maxOpeners) + hide:                errFlood,
		"I hide {there}.":                                      errNoObject,
		push + "</think>":                                      errNoObject,
		"<think>" + push:                                       errReasoning,
		push + ` no: {"intent":"hide"`:                         errCutOff,
		push + ` no: {"why":"bec`:                              errCutOff,
		push + " no: {\n":                                      errCutOff,
		push + " No.\nintent: hide":                            errRevised,
		`{"order":` + push:                                     errCutOff,
		`{"intent":"hide","or":` + push:                        errCutOff,
		push + ` no: {"intent":...}`:                           errMalformed,
		push + ` no: {intent="hide"}`:                          errMalformed,
		`{"intent":"hide"|"push"}`:                             errMalformed,
		`{"intent":"go","target":[600+40]}`:                    errMalformed,
		`{"intent":"go","target":[600 40]}`:                    errMalformed,
		`{"intent":"go","say":"a "big" hi"}`:                   errMalformed,
		`{"intent":"go","effort":e5.}`:                         errMalformed,
		`{"a":?,"or":` + push + `}`:                            errMalformed,
		push + `{"a":{"b":` + hide + `}}`:                      errBuried,
		`{"a":` + push + `,"b":` + hide + `}`:                  errBuried,
		`{"crates":[],"last":` + push + `}`:                    errBuried,
		`{"intent":[` + strings.Repeat("1,", maxTokens) + `]}`: errTooLarge,
	} {
		if got, err := Extract(text, intent); got != nil || !errors.Is(err, want) {
			t.Errorf("%.80q gives %v, %v; want %v", text, got, err, want)
		}
	}
}

var carrying = []string{"drive", "effort", "note"}

const (
	north = `{"drive":[0,1],"effort":0.3}`
	west  = `{"drive":[-1,0],"effort":1}`
	noted = `{"drive":[0,1],"effort":0.3,"note":"n"}`
)

func TestReasoningInEveryDialect(t *testing.T) {
	for _, marks := range [][2]string{
		{"<think>", "</think>"}, {"<seed:think>", "</seed:think>"}, {`<Thinking mode="deep">`, "</Thinking>"},
		{"<scratchpad>", "</scratchpad>"}, {"[THINK]", "[/THINK]"}, {"◁think▷", "◁/think▷"},
		{"<|channel|>analysis<|message|>", "<|end|><|start|>assistant<|channel|>final<|message|>"},
		{"<|channel|>analysis<|message|>", "<|end|><|start|>assistant<|channel|>commentary<|message|>"},
		{"analysis", "assistantfinal"}, {"<|channel>thought\n", "<channel|>"},
		{"<|begin_of_thought|>", "<|end_of_thought|>"}, {"<|START_THINKING|>", "<|END_THINKING|>"},
	} {
		thought := marks[0] + "Maybe " + west + ". No, so"
		for _, text := range []string{thought, thought + marks[1], thought + marks[1] + "I go north."} {
			if got, err := Extract(text, carrying); err == nil {
				t.Errorf("%q gives %v", text, got)
			}
		}
		text := thought + ` {"drive":` + marks[1] + north + "<|end|>"
		if got, err := Extract(text, carrying); err != nil || !reflect.DeepEqual(got, strictly(t, north)) {
			t.Errorf("%q gives %v, %v", text, got, err)
		}
	}
}

func TestTheRealOrderIsFound(t *testing.T) {
	const beside = `{"drive":[0,1],"last":` + west + `}`
	for text, want := range map[string]string{
		`{"note":"n","order":` + north + `}`:                                  noted,
		`{"note":"outer","order":` + noted + `}`:                              noted,
		`{"effort":0.3,"order":{"drive":[0,1]}}`:                              north,
		`{"note":"n","arguments":` + strconv.Quote(north) + `}`:               noted,
		west + ` Final: ｛"drive"：［0，1］，"effort"：0.3｝`:                         north,
		west + ` Final: ｛＂drive＂：［０、１］，‘effort’：０．３｝`:                         north,
		west + " Final: {\u200b\"drive\":[0,1],\"effort\":0.3}":               north,
		north + "\n- drive: [0.0, 1.0]\n- effort: 0.30\nNote: careful.":       north,
		north + "\n**drive**: north, as the door is there. Effort: 30% or so": north,
		`{"drive":[−1,0],"note":"｛：｝"}`:                                       `{"drive":[-1,0],"note":"｛：｝"}`,
		`{"note":"only a note"}`:                                              `{"note":"only a note"}`,
		beside:                                                                beside,
	} {
		if got, err := Extract(text, carrying); err != nil || !reflect.DeepEqual(got, strictly(t, want)) {
			t.Errorf("%q gives %v, %v; want %s", text, got, err, want)
		}
	}
}

func TestNoDraftOrDefaultStandsInForTheOrder(t *testing.T) {
	for text, want := range map[string]error{
		`{"note":"n","orders":[` + north + `]}`:                 errBuried,
		`{"note":"n","a":{"note":"n","b":` + north + `}}`:       errBuried,
		`{"note":"n","seen":[],"order":` + north + `}`:          errBuried,
		`{"drive":[0,1],"how":{"effort":0.3}}`:                  errBuried,
		`{"note":"n","Drive":[0,1]}`:                            errMisspelt,
		north + ` {"note":"n"}`:                                 errPartial,
		west + " No. Final:\ndrive: [0, 1]\neffort: 0.3":        errRevised,
		west + ` No: "drive":[0,1],"effort":0.3}`:               errRevised,
		west + ` No: {&quot;drive&quot;:[0,1]} <b>`:             errRevised,
		west + ` Or rather, effort=0.3. {"unrelated":1}`:        errRevised,
		`{"note":"n"}, "drive":[0,1]}`:                          errRevised,
		west + ` Final: ｛"drive"：［0，`:                           errCutOff,
		west + ` Final: {\"drive\":[0,1],\"effort\":0.3} Done.`: errCutOff,
	} {
		if got, err := Extract(text, carrying); got != nil || !errors.Is(err, want) {
			t.Errorf("%q gives %v, %v; want %v", text, got, err, want)
		}
	}
}

func drawOrder(t *rapid.T) string {
	nasty := rapid.StringOf(rapid.OneOf(rapid.Rune(), rapid.RuneFrom([]rune("{}\"'\\/*#<>`“\r\n"))))
	order := map[string]any{
		"intent": nasty.Draw(t, "intent"),
		"target": rapid.SliceOf(rapid.Float64()).Draw(t, "target"),
		"more":   rapid.MapOf(nasty, nasty).Draw(t, "more"),
	}
	text, _ := json.MarshalIndent(order, "", rapid.SampledFrom([]string{"", "\t"}).Draw(t, "indent"))
	return string(text)
}

var prose = rapid.StringMatching(`([a-z '"}:\n]|\{a\}|<b>|` + "```" + `){0,20}`)

func TestTheLastOrderComesBackWhole(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		last := drawOrder(t)
		text := prose.Draw(t, "before") + drawOrder(t) + prose.Draw(t, "between") + last + prose.Draw(t, "after")
		if got, err := Extract(text, intent); err != nil || !reflect.DeepEqual(got, strictly(t, last)) {
			t.Fatalf("%q gives %v, %v", text, got, err)
		}
	})
}

func TestACutOrderIsNeverRead(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		last := drawOrder(t)
		text := push + prose.Draw(t, "between") + last[:rapid.IntRange(1, len(last)-1).Draw(t, "cut")]
		if got, err := Extract(text, intent); err == nil {
			t.Fatalf("%q gives %v", text, got)
		}
	})
}

// hostile are pieces that, repeated, would make a careless search quadratic or overflow its stack.
var hostile = []string{
	"{", `{"a":`, `{"a":[`, `{"`, "{ ", "{a", "{/*", "<", "<think>", "</think>", `{"a</think>`, `{"a":?}`, "{}", hide,
	"{\"a\"```", "[", "｛", "<think ", "intent:hide,",
}

func BenchmarkHostile(b *testing.B) {
	for _, piece := range hostile {
		text := strings.Repeat(piece, 4<<20/len(piece))
		b.Run(piece, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				_, _ = Extract(text, intent)
			}
		})
	}
}

func BenchmarkUsual(b *testing.B) {
	for b.Loop() {
		_, _ = Extract("```json\n"+`{"intent":"push","target":[500,200],"note":"block the door"}`+"\n```", intent)
	}
}

func TestReasoningHidesHostileText(t *testing.T) {
	for _, piece := range hostile {
		text := strings.Repeat(piece, maxOpeners/4) + "</think>" + hide
		if got, err := Extract(text, intent); err != nil || got["intent"] != "hide" {
			t.Errorf("after many of %q: %v, %v", piece, got, err)
		}
	}
}

func FuzzExtract(f *testing.F) {
	for _, seed := range append(hostile, `{'intent':"a\q\ud800", b:[.5,True] /**/}`, `{"order":`+hide+`}`) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		object, err := Extract(text, intent)
		if (object == nil) == (err == nil) {
			t.Fatalf("got %v with %v", object, err)
		}
		if err != nil {
			return
		}
		again, err := json.Marshal(object)
		if err != nil || !utf8.Valid(again) {
			t.Fatalf("%v marshals to %q, %v", object, again, err)
		}
		second, err := Extract(string(again), intent)
		if !errors.Is(err, errTooLarge) && !reflect.DeepEqual(second, object) {
			t.Fatalf("%s reads back as %v, %v", again, second, err)
		}
	})
}
