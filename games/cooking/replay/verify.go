package replay

import (
	"cmp"

	"cogarena/game"
	"cogarena/game/jsondoc"
	"cogarena/game/recording"
)

// Verify re-simulates the replay from its actions, and checks every tick record, the results and the heading.
func (r *Replay) Verify() (game.Record, error) {
	writer := tickWriter{Walker: r.Walk()}
	var text []byte
	for _, recorded := range r.records {
		writer.Step()
		text = writer.appendTick(text[:0])
		if err := jsondoc.Match("its record", writer.World.Tick, text, recorded); err != nil {
			return nil, err
		}
	}
	last := writer.World.Tick
	if r.reason == ReasonComplete && !writer.World.Over() || r.reason == ReasonNoPlayers && last > 0 {
		return nil, recording.Mismatchf(last, "the episode cannot end here as %s", r.reason)
	}
	if err := r.checkHeading(r.heading(writer.Walker), last); err != nil {
		return nil, err
	}
	return &Report{&r.Recording, writer.Walker}, nil
}

func (r *Replay) checkHeading(ours *document, lastTick int) error {
	file := &r.file
	if ours.Seed != file.Seed || ours.Layout != file.Layout || ours.Coworld != file.Coworld {
		return recording.Mismatchf(0, "seed, layout or coworld contradicts the config")
	}
	return cmp.Or(
		jsondoc.Match("kitchen", 0, ours.Kitchen, file.Kitchen),
		jsondoc.Match("seats", 0, ours.Seats, file.Seats),
		jsondoc.Match("heat", lastTick, ours.Heat, file.Heat),
		jsondoc.Match("results", lastTick, ours.Results, file.Results),
	)
}
