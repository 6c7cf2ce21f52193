package view

import (
	"bytes"
	"strings"

	"cogarena/game"
)

// ownOrder is what a model can use of its last order.
type ownOrder struct {
	Note Text `json:"note"`
	Shares
}

// Brief is the view's JSON for a model, which pays for each token. It leaves out the strain's fixed note, the
// bookkeeping of the last order, and the ".0" of whole numbers.
func (v *View) Brief() []byte {
	brief := struct {
		View
		LastOrder *ownOrder `json:"your_last_order"`
	}{View: *v}
	brief.Strain.Note = ""
	if v.LastOrder != nil {
		brief.LastOrder = &ownOrder{v.LastOrder.Note, v.LastOrder.Shares}
	}
	text := game.AppendJSON(nil, &brief)
	// The last order comes last, and holds the only free text.
	figures, _, _ := bytes.Cut(text, []byte(`"your_last_order"`))
	return append([]byte(wholeNumbers.Replace(string(figures))), text[len(figures):]...)
}

var wholeNumbers = strings.NewReplacer(".0,", ",", ".0]", "]", ".0}", "}")
