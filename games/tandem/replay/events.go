package replay

import (
	"fmt"
	"slices"

	"cogarena/game/recording"
	"cogarena/games/tandem/sim"
	"cogarena/games/tandem/view"
)

type eventRow struct {
	Tick    int          `json:"tick"`
	Kind    string       `json:"kind"`
	Source  int          `json:"source"`
	Target  int          `json:"target"`
	Seat    int          `json:"seat"`
	Amount  int64        `json:"amount"`
	X       view.Decimal `json:"x"`
	Y       view.Decimal `json:"y"`
	Speed   int64        `json:"speed"`
	Content string       `json:"content"`
	// Agent is the seat again, under the platform's name for it.
	Agent *int `json:"agent,omitempty"`
}

func rowOf(event sim.Event) *eventRow {
	x, y := view.Locate(event.Pos)
	row := &eventRow{
		Tick: event.Tick, Kind: event.Kind.String(), Source: event.Disc, Target: sim.None, Seat: event.Seat,
		Amount: event.Amount, X: view.Decimal(x), Y: view.Decimal(y), Speed: event.Speed,
	}
	if event.Seat != sim.None {
		row.Agent = &row.Seat
	}
	if event.Kind == sim.PhaseChange {
		row.Content = sim.Phase(event.Amount).String()
	}
	return row
}

// Events lists the orders and the simulation's events, and closes with a row that counts them.
func (r *Report) Events() []byte {
	rows := r.recording.eventRows()
	return fmt.Appendf(recording.Lines(slices.Values(rows)),
		`{"type":"summary","ticks":%d,"events":%d,"gameVersion":%q,"tick":%[1]d,"kind":"summary"}`+"\n",
		r.World.Tick, len(rows), gameVersion)
}

func (r *Recording) eventRows() (rows []*eventRow) {
	for w, more := r.Walk(), true; more; {
		pos := w.World.Pos
		more = w.Step()
		for _, entry := range w.Entries {
			if order, ok := entry.Fact.(*view.Record); ok {
				row := rowOf(sim.Event{Tick: entry.Tick, Disc: sim.None, Seat: order.Seat, Pos: pos})
				row.Kind, row.Amount, row.Content = "order", int64(order.Turn), string(order.Append(nil))
				rows = append(rows, row)
			}
		}
		for _, event := range w.Events {
			rows = append(rows, rowOf(event))
		}
	}
	return rows
}
