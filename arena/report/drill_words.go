package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"cogarena/analysis"
	"cogarena/game"
	"cogarena/internal/stats"
)

// costliestShown is how many of a generated suite's positions are listed.
const costliestShown = 5

// Listing is a table whose cells may each lead to an episode.
type Listing struct {
	Table
	// Moments has an entry for each cell of Rows.
	Moments [][]Moment
}

// Moment is a tick of a stored episode. Its Episode is empty in a cell that leads nowhere.
type Moment struct {
	Episode string
	Tick    int
}

func (l *Listing) add(cells ...string) {
	l.Rows, l.Moments = append(l.Rows, cells), append(l.Moments, make([]Moment, len(cells)))
}

// link has a cell of the latest row lead to an answer.
func (l *Listing) link(column int, p Position, answer Answer) {
	l.Moments[len(l.Moments)-1][column] = Moment{answer.Episode, p.Tick}
}

// TrustInWords gives a generated suite's figures, as a clause.
func TrustInWords(t game.Trust) string {
	if t == (game.Trust{}) {
		return "nobody has measured how well it agrees with episodes"
	}
	calls := fmt.Sprintf("%.1f times fewer", t.Saving)
	if t.Saving < 1 {
		calls = fmt.Sprintf("%.1f times more", 1/t.Saving)
	}
	return fmt.Sprintf("on simulated policies, its rank correlation with the scores of episodes was %.2f, and it took "+
		"%s calls for the same noise", t.Correlation, calls)
}

func (r *Report) trustInWords() string {
	const noVerdict = " A drill gives no verdict: confirm a gain with compare."
	switch trust := r.Schedule.Drills.Trust; {
	case r.Drill.Form == OnePosition:
		return "How far to trust this: it is one position, valued with hindsight and on the best play afterwards. " +
			"It says nothing of whole episodes." + noVerdict
	case r.Drill.Form == Mistakes:
		return "How far to trust this: these positions were picked because a policy went wrong there, so even that " +
			"one may do better when asked again, and mistakes made elsewhere do not show." + noVerdict
	case !trust.Proven():
		return "How far to trust this suite: " + TrustInWords(trust) + ". Episodes are the better buy." + noVerdict
	default:
		return "How far to trust this suite: " + TrustInWords(trust) + ". It judges one order at a time, so it " +
			"misses what a policy gains by keeping to a plan of its own." + noVerdict
	}
}

// extentInWords says what a drill asked, or how much any other run played.
func (r *Report) extentInWords() string {
	d := r.Drill
	switch {
	case d == nil:
		return Count(r.Episodes, "episode") + " on " + Count(len(r.Seeds), "seed")
	case d.Form == Suite:
		return Count(len(d.Positions), "generated position")
	case d.Form == Mistakes:
		return fmt.Sprintf("%s from %s, %s each", Count(len(d.Positions), "mistake"), d.From, Count(d.Samples, "sample"))
	}
	at := r.Schedule.Drills.Positions[0]
	return fmt.Sprintf("turn %d of %s, seat %d, %s", at.Turn, at.Episode, at.Seat, Count(len(r.Seeds), "sample"))
}

// drillValues is a drill's Scores.
func (r *Report) drillValues() Table {
	table := Table{Title: "Values", Header: []string{"Policy", "Value", "95% interval", "Loss", "Unusable"}}
	hasDifference := slices.ContainsFunc(r.Policies, func(p Policy) bool { return p.Difference != nil })
	if r.Drill.Form == Mistakes {
		table.Header = append(table.Header, "Mended", "Remain")
	}
	if hasDifference {
		table.Header = append(table.Header, "Against "+r.Label(0), "95% interval")
	}
	figures := func(e *stats.Estimate, write func(float64) string) []string {
		if e == nil {
			return []string{absent, absent}
		}
		return []string{write(e.Mean), span(*e, write)}
	}
	for index, p := range r.Policies {
		row := slices.Concat([]string{r.Label(index)}, figures(p.Score(), r.Score), figures(p.Loss, r.Score)[:1])
		row = append(row, strconv.Itoa(p.Unusable))
		if r.Drill.Form == Mistakes {
			row = append(row, strconv.Itoa(p.Statuses[Mended]), strconv.Itoa(p.Statuses[Remains]))
		}
		if hasDifference {
			row = append(row, figures(p.Difference, r.Signed)...)
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}

// ValuesInWords says what a drill's figures are. It is empty if there are none.
func (r *Report) ValuesInWords() string {
	if r.Drill == nil || len(r.Drill.Positions) == 0 {
		return ""
	}
	first := r.Drill.Positions[0]
	method := "if " + first.ChampionName + " plays on from there"
	if first.Appraised {
		method = "as the game judges it at a glance"
	}
	return fmt.Sprintf("A value is the score that the side can expect after one answer, %s. A loss is counted from "+
		"the value of %s's answers, %s.", method, first.ChampionName, r.Score(r.Drill.Champion))
}

// Listing shows a drill's answers: all those at one position, each mistake's, or a suite's costliest.
func (r *Report) Listing() Listing {
	switch d := r.Drill; {
	case d == nil || len(d.Positions) == 0:
		return Listing{}
	case d.Form == OnePosition:
		return r.listAnswers(d.Positions[0])
	case d.Form == Mistakes:
		return r.listMistakes()
	}
	return r.listCostliest()
}

// Distinct gathers like answers, the best first and any that could not be used last.
func (a Answers) Distinct() (groups [][]Answer) {
	for _, answer := range a.Answers {
		index := slices.IndexFunc(groups, func(group []Answer) bool {
			return group[0].Usable == answer.Usable &&
				(!answer.Usable || group[0].Order == answer.Order && group[0].Value == answer.Value)
		})
		if index < 0 {
			index, groups = len(groups), append(groups, nil)
		}
		groups[index] = append(groups[index], answer)
	}
	worth := func(group []Answer) float64 {
		return cmp.Or(group[0].Answer, &analysis.Answer{Value: math.Inf(-1)}).Value
	}
	slices.SortStableFunc(groups, func(a, b []Answer) int { return cmp.Compare(worth(b), worth(a)) })
	return groups
}

func (r *Report) listAnswers(p Position) Listing {
	var l Listing
	l.Title = strings.TrimSuffix(fmt.Sprintf("%s in turn %d: %s", p.Alias, p.Turn, p.Knew), ": ")
	l.Header = []string{"Policy", "Times", "Value", "Noise", "Answer"}
	add := func(who, times string, a *analysis.Answer) {
		if a == nil {
			l.add(who, times, absent, absent, "no usable answer")
			return
		}
		l.add(who, times, r.Score(a.Value), "±"+r.Score(a.Margin), strings.TrimSuffix(a.Order+": "+a.Outcome, ": "))
	}
	if p.Played != nil {
		add("as played", "", p.Played)
	}
	add("best play: "+p.ChampionName, "", &p.Champion)
	for index, own := range p.Policies {
		for _, group := range own.Distinct() {
			add(r.Label(index), strconv.Itoa(len(group)), group[0].Answer)
			l.link(2, p, group[0])
		}
	}
	return l
}

func (r *Report) listMistakes() Listing {
	l := Listing{Table: Table{Title: "The mistakes", Header: []string{"Episode", "Turn", "Seat", "Mistake", "Lost"}}}
	l.Header = append(l.Header, r.labels...)
	for _, p := range r.Drill.Positions {
		row := []string{p.From, strconv.Itoa(p.Turn), p.Alias, absent, absent}
		if p.Played != nil {
			row[3], row[4] = cmp.Or(p.Played.Kind, p.Played.Order), r.Score(p.Champion.Value-p.Played.Value)
		}
		r.addLosses(&l, p, row)
	}
	return l
}

func (r *Report) listCostliest() Listing {
	l := Listing{Table: Table{Title: "Where most was lost", Header: []string{"Seed", "Turn", "Seat", "Worst answer"}}}
	l.Header = append(l.Header, r.labels[:r.Schedule.Entrants]...)
	worst := func(p Position) *analysis.Answer {
		found := &p.Champion
		for _, own := range p.Policies {
			if own.Value != nil && *own.Value < found.Value {
				found = own.Answers[0].Answer
			}
		}
		return found
	}
	loss := func(p Position) float64 { return p.Champion.Value - worst(p).Value }
	positions := slices.DeleteFunc(slices.Clone(r.Drill.Positions), func(p Position) bool { return loss(p) == 0 })
	slices.SortStableFunc(positions, func(a, b Position) int { return cmp.Compare(loss(b), loss(a)) })
	for _, p := range positions[:min(len(positions), costliestShown)] {
		r.addLosses(&l, p, []string{strconv.FormatInt(p.Seed, 10), strconv.Itoa(p.Turn), p.Alias, worst(p).Order})
	}
	return l
}

// addLosses adds a row that ends with what each policy loses at a position.
func (r *Report) addLosses(l *Listing, p Position, row []string) {
	first := len(row)
	for _, own := range p.Policies {
		switch {
		case own.Answers == nil:
			row = append(row, absent)
		case own.Value == nil:
			row = append(row, string(Unusable))
		default:
			row = append(row, strings.TrimSpace(string(own.Status)+" "+r.Score(p.Champion.Value-*own.Value)))
		}
	}
	l.add(row...)
	for index, own := range p.Policies {
		if own.Answers != nil {
			l.link(first+index, p, own.Answers[0])
		}
	}
}

// drillRows gives a drill's CSV: a row for each answer.
func (r *Report) drillRows() [][]string {
	rows := [][]string{{
		"run", "episode", "position", "from", "seed", "variant", "part", "turn", "seat", "policy", "value", "champion",
		"played", "order",
	}}
	for place, p := range r.Drill.Positions {
		played := ""
		if p.Played != nil {
			played = number(p.Played.Value)
		}
		for index, own := range p.Policies {
			for _, answer := range own.Answers {
				value, order := "", ""
				if answer.Usable {
					value, order = number(answer.Value), asText(answer.Order)
				}
				run, episode, _ := strings.Cut(answer.Episode, ".")
				rows = append(rows, []string{
					run, episode, strconv.Itoa(place), asText(p.From), strconv.FormatInt(p.Seed, 10), p.Variant, p.Part,
					strconv.Itoa(p.Turn), strconv.Itoa(p.Seat), asText(r.name(index)), value, number(p.Champion.Value),
					played, order,
				})
			}
		}
	}
	return rows
}
