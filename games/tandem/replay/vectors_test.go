package replay

import (
	"bytes"
	"testing"

	"encoding/json"

	"cogarena/game"
	"cogarena/games/tandem/sim"
	"cogarena/internal/vectors"
)

func TestCoursesMatchTheReference(t *testing.T) {
	for _, want := range vectors.Lines[struct {
		Seed   int64
		Pose   [3]int64 `json:"start_pose"`
		Course json.RawMessage
	}](t, "tandem/courses.jsonl") {
		course := sim.Generate(want.Seed)
		pos, heading := course.StartPose()
		got := game.AppendJSON(nil, describeCourse(want.Seed, course))
		if !bytes.Equal(got, want.Course) || want.Pose != [3]int64{pos.X, pos.Y, heading} {
			t.Errorf("seed %d starts at %v, %d on\n%s\nwant %v on\n%s", want.Seed, pos, heading, got, want.Pose,
				want.Course)
		}
	}
}

func TestLongRecordsAreCutAsInTheReference(t *testing.T) {
	for i, row := range vectors.Lines[struct{ In, Out string }](t, "tandem/record_caps.jsonl") {
		if got := string(fit([]byte(row.In))); got != row.Out {
			t.Errorf("row %d is\n%s\nwant\n%s", i, got, row.Out)
		}
	}
}
