package analysis

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

const (
	// leastLoss is the share of the range of scores below which an episode is clean.
	leastLoss = 0.02
	// leastBlunder is the share below which the summary uses a milder word.
	leastBlunder = 0.05
	// fewTurns is the most turns that a loss can be put down to and be called a blunder.
	fewTurns = 3
)

func (r *Review) ofRange(share float64) float64 { return share * (r.MaxScore - r.MinScore) }

// Points writes a score or a loss, to about a hundredth of the range of scores.
func (r *Review) Points(points float64) string { return formatPoints(points, r.MaxScore-r.MinScore) }

// Loss is Points, with a digit more for a loss that would not show otherwise.
func (r *Review) Loss(points float64) string {
	if points < r.ofRange(leastMistake) {
		return formatPoints(points, r.ofRange(0.1))
	}
	return r.Points(points)
}

// Signed is Points with a sign.
func (r *Review) Signed(points float64) string { return withSign(r.Points(points)) }

func withSign(figure string) string {
	if figure[0] == '-' || strings.Trim(figure, "0.") == "" {
		return figure
	}
	return "+" + figure
}

func formatPoints(points, span float64) string {
	decimals := 0
	for _, widest := range []float64{500, 10, 0.5} {
		if span <= widest {
			decimals++
		}
	}
	scale := math.Pow10(decimals)
	// Adding zero turns -0 into 0.
	return strconv.FormatFloat(math.Round(points*scale)/scale+0, 'f', decimals, 64)
}

// worstTurns lists the few turns whose mistakes cost most, leaving out any that is small beside the worst.
func (r *Review) worstTurns() (turns []int, loss float64) {
	losses := map[int]float64{}
	for _, mistake := range r.Mistakes {
		if losses[mistake.Turn] == 0 {
			turns = append(turns, mistake.Turn)
		}
		losses[mistake.Turn] += mistake.Loss
	}
	slices.SortStableFunc(turns, func(a, b int) int { return cmp.Compare(losses[b], losses[a]) })
	for index, turn := range turns {
		if index == fewTurns || losses[turn] < losses[turns[0]]/4 {
			turns = turns[:index]
			break
		}
		loss += losses[turn]
	}
	slices.Sort(turns)
	return turns, loss
}

func (r *Review) verdict() Verdict {
	_, blunders := r.worstTurns()
	own := max(r.Lost.Mistakes+r.Lost.Leak, blunders)
	switch {
	case max(r.Lost.Total, blunders) < r.ofRange(leastLoss):
		return Clean
	case r.Lost.Total < r.ofRange(leastLoss):
		// With nothing lost on balance, there is no loss to put down to luck or a leak.
		return Blunder
	case r.Lost.Unplayed > max(own, r.Lost.Luck):
		return CutShort
	case r.Lost.Luck > own:
		return BadLuck
	case blunders > own/2:
		return Blunder
	}
	return SlowLeak
}

func (r *Review) summary() string {
	total := r.Points(r.Lost.Total)
	turns, blunders := r.worstTurns()
	switch r.Verdict {
	case Blunder:
		one, many := "A blunder", "Blunders"
		if blunders < r.ofRange(leastBlunder) {
			one, many = "A small mistake", "Small mistakes"
		}
		text := fmt.Sprintf("%s: turn %d cost %s", one, turns[0], r.Points(blunders))
		if len(turns) > 1 {
			text = fmt.Sprintf("%s: turns %s cost %s", many, joinWords(turns), r.Points(blunders))
		}
		if r.Lost.Total <= 0 {
			return text + ", though luck or other play made up for all of it."
		}
		if blunders > r.Lost.Total+r.ofRange(leastMistake) {
			return text + ", though luck or other play made up for some of it."
		}
		return fmt.Sprintf("%s, of the %s lost.", text, r.Points(max(r.Lost.Total, blunders)))
	case SlowLeak:
		leak := min(r.Lost.Mistakes+r.Lost.Leak-blunders, max(r.Lost.Total, blunders))
		return fmt.Sprintf("A slow leak: %s of the %s lost went a little at a time%s.%s",
			r.Points(leak), r.Points(max(r.Lost.Total, leak)), r.leakInWords(turns), r.worstInWords())
	case BadLuck:
		return fmt.Sprintf("Bad luck: of the %s lost, %s's orders would have saved %s.",
			total, r.Champion, r.Points(max(r.Lost.Mistakes+r.Lost.Leak, 0)))
	case CutShort:
		return fmt.Sprintf("The episode was cut short, which cost %s.", r.Points(r.Lost.Unplayed))
	}
	if r.Lost.Total < -r.ofRange(leastLoss) {
		return fmt.Sprintf("Nothing was lost: the score is %s above what %s could expect.",
			r.Points(-r.Lost.Total), r.Champion)
	}
	return fmt.Sprintf("Next to nothing was lost: %s could expect about the same.", r.Champion)
}

// worstInWords accounts for the mistakes that a slow leak's figure leaves out.
func (r *Review) worstInWords() string {
	turns, loss := r.worstTurns()
	switch len(turns) {
	case 0:
		return ""
	case 1:
		return fmt.Sprintf(" Besides, turn %d cost %s.", turns[0], r.Loss(loss))
	}
	return fmt.Sprintf(" Besides, turns %s cost %s.", joinWords(turns), r.Loss(loss))
}

// leakInWords says in what kind of turn most was lost, apart from the worst few.
func (r *Review) leakInWords(worst []int) string {
	var sums Review
	for _, turn := range r.Turns {
		if turn.Loss != 0 && !slices.Contains(worst, turn.Turn) {
			sums.addLeak(turn)
		}
	}
	if len(sums.Leaks) == 0 {
		return ""
	}
	most := sums.Leaks[indexOfMost(sums.Leaks, func(leak Leak) float64 { return leak.Loss })]
	if most.Kind == "" && most.Phase == "" {
		return ""
	}
	// The review's own leaks are counted without the mistakes, so a second count would only confuse.
	_, uncounted, _ := strings.Cut(most.InWords(), " ")
	return ", above all in " + uncounted
}

// InWords names the turns that leaked: `9 seek orders marked "stuck"`.
func (l Leak) InWords() string {
	text := strings.Join(strings.Fields(fmt.Sprintf("%d %s orders", l.Turns, l.Phase)), " ")
	if l.Turns == 1 {
		text = strings.TrimSuffix(text, "s")
	}
	if l.Kind == "" {
		return text + " with no plain fault"
	}
	return fmt.Sprintf("%s marked %q", text, l.Kind)
}

// CompanyInWords says who played the other sides in roll-outs, if there are any.
func (r *Review) CompanyInWords() string {
	var groups []Other
	aliases := map[Other][]string{}
	for _, other := range r.Others {
		group := Other{Bot: other.Bot, StandIn: other.StandIn}
		if aliases[group] == nil {
			groups = append(groups, group)
		}
		aliases[group] = append(aliases[group], other.Alias)
	}
	var sentences []string
	for _, group := range groups {
		form := "In roll-outs %s played %s, as in the episode."
		if group.StandIn {
			form = "In roll-outs %s stood in for %s, which no known bot played."
		}
		sentences = append(sentences, fmt.Sprintf(form, group.Bot, joinWords(aliases[group])))
	}
	return strings.Join(sentences, " ")
}

// joinWords gives "a, b and c".
func joinWords[T any](items []T) string {
	words := make([]string, len(items))
	for i, item := range items {
		words[i] = fmt.Sprint(item)
	}
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:len(words)-1], ", ") + " and " + words[len(words)-1]
}

// Spans writes rising numbers as "0-5, 27-41".
func Spans(numbers []int) string {
	var spans []string
	for first, last := 0, 0; first < len(numbers); first = last + 1 {
		for last = first; last+1 < len(numbers) && numbers[last+1] == numbers[last]+1; {
			last++
		}
		span := strconv.Itoa(numbers[first])
		if last > first {
			span += "-" + strconv.Itoa(numbers[last])
		}
		spans = append(spans, span)
	}
	return strings.Join(spans, ", ")
}
