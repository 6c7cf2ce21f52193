package jsondoc_test

import (
	"strings"
	"testing"

	"cogarena/game/jsondoc"
)

type document struct {
	Score int `json:"score"`
}

func TestOnlyTheExactKeyIsRead(t *testing.T) {
	var read document
	err := jsondoc.Read([]byte("\ufeff"+`{"other":[{}], "score":1, "SCORE":2}`+"\r\n"), &read)
	if err != nil || read.Score != 1 {
		t.Errorf("read %+v, %v", read, err)
	}
}

func TestAFileIsOneWholeObject(t *testing.T) {
	const whole = `{"score":1,"other":"x"}`
	want := map[string]string{
		whole + whole:   "something follows",
		whole + "x":     "something follows",
		`[]`:            "not an object",
		`{"score":1,}`:  "invalid character",
		`{"score" 1}`:   "colon",
		`{"score":"1"}`: `"score": json: cannot unmarshal string`,
	}
	for length := range len(whole) {
		want[whole[:length]] = "cut short"
	}
	for text, message := range want {
		if err := jsondoc.Read([]byte(text), new(document)); err == nil || !strings.Contains(err.Error(), message) {
			t.Errorf("%s: got %v, want %q", text, err, message)
		}
	}
}
