package report

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"cogarena/arena/schedule"
	"cogarena/internal/stats"
)

// Score writes a score to three places of its game's scale.
func (r *Report) Score(score float64) string { return Score(r.Schedule, score) }

// Score writes a score of a run that has no report yet.
func Score(s *schedule.Schedule, score float64) string {
	places := 3
	if s.Range() > 1 {
		places = 2
	}
	if s.Kind == schedule.Drill && !s.Pinned() {
		// The mean worth of single orders is small.
		places++
	}
	return fmt.Sprintf("%.*f", places, score)
}

// Figure writes a value of a policy's Standing.
func (r *Report) Figure(value float64) string {
	if r.Matrix != nil && r.Schedule.Competitive {
		return fmt.Sprintf("%.0f", value)
	}
	return r.Score(value)
}

// Signed writes a difference.
func (r *Report) Signed(difference float64) string {
	if difference < 0 {
		return r.Score(difference)
	}
	return "+" + r.Score(math.Abs(difference))
}

func span(e stats.Estimate, write func(float64) string) string {
	return write(e.Low) + " to " + write(e.High)
}

// Conditions says what was played, in one line.
func (r *Report) Conditions() string {
	variants := strings.Join(r.Variants, ", ")
	if len(r.Variants) > 2 {
		variants = Count(len(r.Variants), "variant")
	}
	parts := []string{r.Schedule.Title, variants}
	if seating := r.SeatingInWords(); seating != "" {
		parts = append(parts, seating)
	}
	if part := partInWords(r.Schedule); part != "" {
		parts = append(parts, part)
	}
	if r.Improvement != nil {
		parts = append(parts, "coached by "+r.Schedule.Improvement.Coach)
	} else {
		parts = append(parts, r.extentInWords())
	}
	if len(r.Settings) > 0 {
		parts = append(parts, "settings "+string(r.Settings))
	}
	if r.Schedule.Setup.HostedTiming {
		parts = append(parts, "hosted timing")
	}
	if r.Schedule.Setup.StrictReplies {
		parts = append(parts, "strict replies")
	}
	if r.Effort != "" {
		parts = append(parts, "effort "+r.Effort)
	}
	if _, prompted := r.Schedule.Models(); r.System != "" {
		parts = append(parts, "system prompt "+r.System)
	} else if prompted {
		parts = append(parts, "the game's own system prompt")
	}
	return strings.Join(parts, ", ")
}

// SeatingInWords says where a comparison's policies sit, and beside whom. It is empty in a solo game.
func (r *Report) SeatingInWords() string {
	company, lineup := strings.Join(r.Company, ", "), r.Schedule.Lineups[0]
	switch {
	case r.Kind != schedule.Compare && !r.Schedule.DrawsPlace || r.Schedule.Pinned() || len(lineup) == 1:
		return ""
	case company == "":
		return "in self-play"
	case r.Seating == schedule.SeatingStranger:
		return "as a stranger among " + company
	case r.Schedule.Competitive && !slices.Contains(lineup[1:], 0):
		return "against " + company
	case r.Schedule.Competitive:
		return "as a team against " + company
	}
	return "in half the seats beside " + company
}

// percent rounds down, so that a share just under a threshold does not print as meeting it.
func percent(share float64) string { return fmt.Sprintf("%g%%", math.Floor(share*1000+1e-9)/10) }

// Count writes a number with its noun, as in "1 seed" or "2 seeds".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
