package explain

import (
	"fmt"
	"slices"
	"strings"

	"cogarena/games/lantern/sim"
	"cogarena/games/lantern/view"
)

// HiderKnows sums up a hider's view.
func HiderKnows(v *view.Hider) string {
	pos := sim.At(v.You.Pos)
	facts := []string{"at " + where(pos)}
	if v.Act == sim.ActName(false) {
		return strings.Join(append(facts, fmt.Sprintf("%.0f s left to build", v.Clock.ActLeft)), "; ")
	}
	for _, seeker := range v.Seekers {
		facts = append(facts, fmt.Sprintf("%s in sight, %d px to the %s",
			seeker.Alias, seeker.Dist, compass(sim.Bearing(sim.At(seeker.Pos).Sub(pos)))))
	}
	for _, beam := range v.Beams {
		fact := fmt.Sprintf("from the %s (%s)", compass(uint8(beam.Bearing)), beam.Band)
		if same := slices.Index(facts, "a beam "+fact); same >= 0 {
			facts[same] = "beams " + fact
		} else if !slices.Contains(facts, "beams "+fact) {
			facts = append(facts, "a beam "+fact)
		}
	}
	if len(facts) == 1 {
		facts = append(facts, "no seeker in sight and no beam near")
	}
	facts = append(facts, heard(v.Sounds)...)
	return strings.Join(append(facts, fmt.Sprintf("%.0f s left", v.Clock.ActLeft)), "; ")
}

// SeekerKnows sums up a seeker's view.
func SeekerKnows(v *view.Seeker) string {
	var mates []string
	for _, mate := range v.Team {
		if mate.Alias != v.You.Alias {
			mates = append(mates, mate.Alias+"'s "+mate.Heartbeat)
		}
	}
	facts := []string{
		"at " + where(sim.At(v.You.Pos)), fmt.Sprintf("heartbeat %s (%s)", v.You.Heartbeat, strings.Join(mates, ", ")),
	}
	for _, hider := range v.Lit.Hiders {
		facts = append(facts, hider.Alias+" lit at "+coordinates(sim.At(hider.Pos)))
	}
	for _, crate := range v.Lit.Crates {
		if crate.State == sim.CrateStateNames[sim.Locked] {
			facts = append(facts, crate.ID+" locked at "+coordinates(sim.At(crate.Pos)))
		}
	}
	facts = append(facts, heard(v.Sounds)...)
	return strings.Join(append(facts, fmt.Sprintf("%d to find in %.0f s", v.HidersLeft, v.Clock.ActLeft)), "; ")
}

// heard tells of the latest sound that is not a footstep, since those are mostly the seekers' own.
func heard(sounds []view.Sound) []string {
	for _, sound := range slices.Backward(sounds) {
		if sound.Kind != sim.StepSound.String() {
			return []string{fmt.Sprintf("heard a crate's %s near %s", sound.Kind, coordinates(sim.At(sound.Pos)))}
		}
	}
	return nil
}
