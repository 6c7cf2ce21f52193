package viewer

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"
	"strings"

	"cogarena/episode"
	"cogarena/game"
)

// Log is as much of a decision log as can be trusted.
type Log struct {
	Decisions []episode.Entry `json:"decisions"`
	// Warning says what was left out, and why.
	Warning string `json:"warning,omitempty"`
}

// readLog leaves out damaged lines, and the whole of a log that was not made with this replay.
func readLog(text []byte, replay game.Replay) (log Log) {
	number, firstDamaged, damaged := 0, 0, 0
	for line := range bytes.Lines(bytes.TrimPrefix(text, []byte("\ufeff"))) {
		number++
		entries, err := episode.DecodeLog(bytes.NewReader(line))
		if err != nil {
			damaged++
		}
		if damaged == 1 && firstDamaged == 0 {
			firstDamaged = number
		}
		for _, entry := range entries {
			if !agrees(entry, replay) {
				return Log{Warning: fmt.Sprintf("The decision log is of another episode, so it is not shown: "+
					"seat %d's order in turn %d is not the replay's.", entry.Seat, entry.Turn)}
			}
		}
		log.Decisions = append(log.Decisions, entries...)
	}
	if damaged == 1 {
		log.Warning = fmt.Sprintf("Line %d of the decision log cannot be read, and is left out.", firstDamaged)
	} else if damaged > 1 {
		log.Warning = fmt.Sprintf("%d lines of the decision log, from line %d on, cannot be read, and are left out.",
			damaged, firstDamaged)
	}
	return log
}

// agrees reports whether the replay has the entry's order, or none: a plan may never land, and a fault may come
// between a decision and its turn.
func agrees(entry episode.Entry, replay game.Replay) bool {
	if entry.Seat < 0 || entry.Seat >= replay.Config().Terms().Seats() {
		return false
	}
	request := game.Request{Seat: entry.Seat, Turn: entry.Turn, Tick: entry.Tick}
	if entry.Kind == game.KindPlan.String() {
		request.Kind = game.KindPlan
	}
	recorded, ok := replay.Recorded(request)
	if !ok || recorded.Order == nil {
		return true
	}
	var kept, logged game.Object
	order, _ := json.Marshal(recorded.Order)
	if json.Unmarshal(order, &kept) != nil || json.Unmarshal(entry.Order, &logged) != nil {
		return recorded.Order.String() == entry.Summary
	}
	for key, value := range kept {
		// A replay may shorten a text, or leave a private one out.
		text, isText := value.(string)
		whole, _ := logged[key].(string)
		shortened := isText && strings.HasPrefix(whole, strings.TrimSuffix(text, "…"))
		if !shortened && !reflect.DeepEqual(value, logged[key]) {
			return false
		}
	}
	return true
}
