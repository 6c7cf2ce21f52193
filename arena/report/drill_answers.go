package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"cogarena/analysis"
	"cogarena/arena/schedule"
	"cogarena/game/frames"
)

// costliestShown is how many of a generated suite's positions are listed, and mostDrawn how many of a policy's answers
// at one position are drawn.
const costliestShown, mostDrawn = 5, 50

// Listing is a table whose cells may each lead to an episode.
type Listing struct {
	Table
	// Remark says how to read it.
	Remark string
	// Moments has an entry for each cell of Rows. Its Episode is empty in a cell that leads nowhere.
	Moments [][]schedule.Moment
}

func (l *Listing) add(cells ...string) {
	l.Rows, l.Moments = append(l.Rows, cells), append(l.Moments, make([]schedule.Moment, len(cells)))
}

// link has a cell of the latest row lead to an answer.
func (l *Listing) link(column int, p Position, answer Answer) {
	l.Moments[len(l.Moments)-1][column] = schedule.Moment{Episode: answer.Episode, Tick: p.Tick}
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

func (p Position) title() string { return fmt.Sprintf("The answers of %s in turn %d", p.Alias, p.Turn) }

func (r *Report) listAnswers(p Position) Listing {
	var l Listing
	l.Title = p.title()
	if p.Knew != "" {
		l.Remark = "It knew: " + strings.TrimSuffix(p.Knew, ".") + "."
	}
	l.Remark = strings.TrimSpace(l.Remark + " " + ExactInWords(r.Schedule, p.Setting))
	l.Header = []string{"Policy", "Times", "Value", "Noise", "Answer"}
	add := func(who, times string, a *analysis.Answer) {
		if a == nil {
			l.add(who, times, absent, absent, "no usable answer")
			return
		}
		noise := "±" + r.Score(a.Margin)
		if a.Exact {
			noise = "exact"
		}
		l.add(who, times, r.Score(a.Value), noise, strings.TrimSuffix(a.Order+": "+a.Outcome, ": "))
	}
	if p.Played != nil {
		add("as played", "", p.Played)
	}
	add(p.ChampionName+" (baseline)", "", &p.Champion)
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
	l.Remark = "Each policy's column has what it loses there. A mistake is mended once half of its loss is won back."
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
	l.Remark = "Each policy's column has what it loses there."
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

// Overlays draws every answer at the position of one of a drill's episodes, once that is in the figures.
func (r *Report) Overlays(index int) []frames.Overlay {
	number := r.Schedule.PositionOf(index)
	if number >= len(r.Drill.Positions) {
		return nil
	}
	p := r.Drill.Positions[number]
	overlay := frames.Overlay{Tick: p.Tick, Title: p.title()}
	draw := func(label string, role frames.Role, a *analysis.Answer) {
		if a != nil {
			overlay.Moves = append(overlay.Moves, frames.Move{
				Label: label, Role: role, Order: a.Order, Value: &a.Value, Path: a.Move.Path, Target: a.Move.Target,
			})
		}
	}
	draw("As played", frames.Played, p.Played)
	draw("Best play", frames.Better, &p.Champion)
	for policy, own := range p.Policies {
		for _, answer := range own.Answers[:min(len(own.Answers), mostDrawn)] {
			draw(r.Label(policy), "", answer.Answer)
		}
	}
	return []frames.Overlay{overlay}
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
