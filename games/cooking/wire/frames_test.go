package wire

import (
	"bytes"
	"slices"
	"testing"

	"cogarena/games/cooking/view"
)

func FuzzReadTokens(f *testing.F) {
	for _, text := range []string{
		`[[0,10,255],[7,8,9]],"scores":1`, `[[1,2,3]]`, `[]`, `[[1,2,256]]`, `[[1,2,03]]`, `[[1, 2, 3]]`, `[[1,2]]`,
		`[[1,2,3,4]]`, `[[1,2,3],]`, `[[1,2,3.0]]`, `[[1,,3]]`, `[[1,2,3]`, `[[1,2,18446744073709551617]]`,
		"[" + paddingTokens + "[1,2,3]]",
	} {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		tokens, rest, ok := readTokens(text, new(view.Observation))
		if ok && !bytes.Equal(append(appendTokens(nil, tokens, false), rest...), text) {
			t.Errorf("%s was read as %v and %s", text, tokens, rest)
		}
	})
}

func TestALearnerReadsTokensInAnySpelling(t *testing.T) {
	want := []view.Token{{0, 10, 255}, {7, 8, 9}}
	for text, isQuick := range map[string]bool{
		`{"observation":` + string(appendTokens(nil, want, false)) + `,"step":4}`:        true,
		`{"observation":` + string(appendTokens(nil, want, true)) + `,"step":4}`:         true,
		`{"observation": [[0, 10, 255], [7, 8, 9]], "step": 4}`:                          false,
		`{"last":{"observation":[[1,2,3]]},"observation":[[0,10,255],[7,8,9]],"step":4}`: false,
	} {
		var turn learnerTurn
		if err := turn.decode([]byte(text)); err != nil {
			t.Fatal(err)
		}
		obs, err := turn.read(make([]byte, 3*view.MaxTokens))
		if err != nil || !slices.Equal(obs.Tokens(), want) || turn.Step != 4 || (turn.quick != nil) != isQuick {
			t.Errorf("%.80s was read as %v at step %d (%v)", text, obs.Tokens(), turn.Step, err)
		}
	}
}
