package tandem

import (
	"fmt"

	"cogarena/game"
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
}

func rowOf(event sim.Event) eventRow {
	x, y := view.Locate(event.Pos)
	row := eventRow{event.Tick, event.Kind.String(), event.Disc, sim.None, event.Seat, event.Amount, view.Decimal(x), view.Decimal(y), event.Speed, ""}
	if event.Kind == sim.PhaseChange {
		row.Content = sim.Phase(event.Amount).String()
	}
	return row
}

// Events lists the orders and the simulation's events, and closes with a row that counts them.
func (m *Match) Events() []byte {
	var lines []byte
	count := 0
	write := func(row eventRow) {
		lines = append(game.AppendJSON(lines, &row), '\n')
		count++
	}
	for w, more := m.Walk(), true; more; {
		pos := w.World.Pos
		more = w.Step()
		for _, entry := range w.Entries {
			if order, ok := entry.Fact.(*view.Record); ok {
				row := rowOf(sim.Event{Tick: entry.Tick, Disc: sim.None, Seat: order.Seat, Pos: pos})
				row.Kind, row.Amount, row.Content = "order", int64(order.Turn), string(order.Append(nil))
				write(row)
			}
		}
		for _, event := range w.Events {
			write(rowOf(event))
		}
	}
	return fmt.Appendf(lines, `{"type":"summary","ticks":%d,"events":%d,"gameVersion":%q}`+"\n", m.Tick(), count, gameVersion)
}
