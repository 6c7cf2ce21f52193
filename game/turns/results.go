package turns

import (
	"cmp"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"cogarena/game"
	"cogarena/game/schema"
	"cogarena/game/settings"
)

// storyLines is the most highlights that a story tells.
const storyLines = 12

// ending is what is known of a match once it is over. It never changes.
type ending struct {
	reason   string
	scores   []float64
	measures [][]float64
	// own is the game's own results, as a JSON object.
	own json.RawMessage
}

// results holds the keys that every game has.
type results struct {
	Names     []string  `json:"names" help:"Each seat's policy."`
	Aliases   []string  `json:"aliases" help:"What the game calls each seat."`
	Scores    []float64 `json:"scores" display:"seat,higher" help:"Each seat's score."`
	Win       []bool    `json:"win" help:"Whether each seat has the best score; where all share one, the best possible."`
	Reason    string    `json:"reason" oneof:"complete,deadline,fault" help:"Why play ended."`
	Turns     int       `json:"turns" help:"How many turns were played to their end."`
	Fallbacks []int     `json:"fallbacks" display:"seat,lower,turns" help:"How many of each seat's orders the fallback bot gave for it."`
	Roles     []string  `json:"roles,omitempty" help:"Each seat's role, in a game that deals them."`
}

// resultsDocument describes the kit's keys together with a game's own.
type resultsDocument struct {
	common results
	own    any
}

func (d *resultsDocument) Describe() []settings.Setting {
	return append(settings.Describe(&d.common), settings.Describe(d.own)...)
}

func (k *kit) NewResults() any { return &resultsDocument{own: reflect.New(k.resultsType).Interface()} }

// learnResults finds the type of the game's own results, and its measures, from an opening position.
func (k *kit) learnResults(c *config) error {
	if err := attempt(func() { k.resultsType = reflect.TypeOf(c.start().world.results()) }); err != nil {
		return err
	}
	if k.resultsType == nil || k.resultsType.Kind() != reflect.Struct {
		return fmt.Errorf("Results returns a %v: return a struct with json and help tags", k.resultsType)
	}
	if err := checkStruct(k.resultsType, "Results", plainView); err != nil {
		return err
	}
	if _, err := describeTagged(k.resultsType, "Results"); err != nil {
		return err
	}
	for _, field := range measureFields(k.resultsType) {
		if kind := field.Type.Kind(); kind != reflect.Slice && kind != reflect.Array || !isNumber(field.Type.Elem()) {
			return fmt.Errorf("the measure Results.%s is a %v: make it a list of numbers", field.Name, field.Type)
		}
		k.info.Measures = append(k.info.Measures, measureOf(field))
	}
	if _, err := schema.Results(k); err != nil {
		return fmt.Errorf("%w; in Results, use lists, and maps with string keys", err)
	}
	keys := append(keysOf(settings.Describe(k.NewResults())), finalKeys...)
	return checkDistinct("results (the kit has its own) have the key", keys)
}

// measureOf reads a tag such as measure:"Time afloat,s". The value "true" leaves the label to the key.
func measureOf(field reflect.StructField) (m game.Measure) {
	m.Key, _, _ = strings.Cut(field.Tag.Get("json"), ",")
	m.Label, m.Unit, _ = strings.Cut(field.Tag.Get("measure"), ",")
	if m.Label == "true" {
		m.Label = ""
	}
	return m
}

func measureFields(t reflect.Type) []reflect.StructField {
	return slices.DeleteFunc(reflect.VisibleFields(t), func(field reflect.StructField) bool {
		return field.Tag.Get("measure") == ""
	})
}

func isNumber(t reflect.Type) bool {
	zero := reflect.Zero(t)
	return zero.CanInt() || zero.CanFloat()
}

// scores returns what each seat would get if the match stopped now.
func (m *match) scores() []float64 {
	scores := make([]float64, m.config.Seats)
	for seat := range scores {
		score := m.world.score(Seat(seat))
		if !(m.limits.MinScore <= score && score <= m.limits.MaxScore) {
			panic(faultf("the game's Score gives %v %v, outside its Limits of %v to %v",
				Seat(seat), score, m.limits.MinScore, m.limits.MaxScore))
		}
		scores[seat] = score
		// Side s always has seat s as its first.
		if first := m.kit.info.Side(seat); score != scores[first] {
			panic(faultf("the game's Score gives %v %v and %v %v, but they share a score",
				Seat(first), scores[first], Seat(seat), score))
		}
	}
	return scores
}

// conclude ends the match. It calls the rules for all that will be asked later, so that nothing later can fail.
func (m *match) conclude(reason string) {
	own := m.world.results()
	if reflect.TypeOf(own) != m.kit.resultsType {
		panic(faultf("the game's Results returns both %v and %T: keep to one type", m.kit.resultsType, own))
	}
	e := &ending{reason: reason, scores: m.scores()}
	value := detached(reflect.ValueOf(own), true)
	for _, field := range measureFields(m.kit.resultsType) {
		list := value.FieldByIndex(field.Index)
		if list.Len() != m.config.Seats {
			panic(faultf("the game's measure %s has %d entries: give it one for each of the %d seats",
				field.Name, list.Len(), m.config.Seats))
		}
		numbers := make([]float64, list.Len())
		for seat := range numbers {
			numbers[seat] = list.Index(seat).Convert(reflect.TypeFor[float64]()).Float()
		}
		e.measures = append(e.measures, numbers)
	}
	if m.recording {
		e.own = encode(value.Interface())
	}
	m.end(e)
}

// blankEnding is the ending of a match whose rules cannot even score it.
func (m *match) blankEnding() *ending {
	return &ending{
		reason: reasonFault, scores: slices.Repeat([]float64{m.limits.MinScore}, m.config.Seats),
		measures: slices.Repeat([][]float64{make([]float64, m.config.Seats)}, len(m.kit.info.Measures)),
		own:      encodeFilled(reflect.Zero(m.kit.resultsType).Interface()),
	}
}

func (m *match) end(e *ending) {
	m.ending = e
	m.record(row{Type: rowEnd, Seat: int(Nobody), Reason: e.reason})
}

// current returns the ending, or for a match in play the one that a deadline would give it now.
func (m *match) current() *ending {
	if m.Over() {
		return m.ending
	}
	stopped := m.Clone().(*match)
	stopped.conclude(reasonDeadline)
	return stopped.ending
}

func (m *match) Outcome() game.Outcome {
	e := m.current()
	return game.Outcome{
		Scores: slices.Clone(e.scores), Measures: copyOf(e.measures), Roles: slices.Clone(m.roles),
		Complete: e.reason == reasonComplete,
	}
}

func (m *match) Results() []byte { return joinObjects(encode(m.commonResults()), m.current().own) }

func (m *match) commonResults() *results {
	e, seats := m.current(), m.config.Seats
	r := &results{
		Names: m.config.names(), Aliases: aliases[:seats], Scores: e.scores, Reason: e.reason, Turns: m.turn,
		Fallbacks: make([]int, seats), Roles: m.roles,
	}
	best := slices.Max(e.scores)
	if !m.kit.info.Competitive() || seats == 1 {
		best = m.limits.MaxScore
	}
	for _, score := range e.scores {
		r.Win = append(r.Win, score == best)
	}
	for _, entry := range m.rows {
		if entry.Source == game.FromFallback {
			r.Fallbacks[entry.Seat]++
		}
	}
	return r
}

// Story gives the last highlights, and then the standings.
func (m *match) Story() []string {
	var story []string
	for _, entry := range m.rows {
		if entry.Highlight {
			story = append(story, fmt.Sprintf("Turn %d: %s", entry.Turn, entry.Text))
		}
	}
	story = story[max(len(story)-storyLines, 0):]
	if m.current().reason == reasonFault {
		return append(story, fmt.Sprintf("A fault cut play short after %d turns, so there is no score.", m.turn))
	}
	how := map[string]string{
		reasonComplete: "After %d turns: %s.", reasonDeadline: "Out of time after %d turns: %s.",
	}
	return append(story, fmt.Sprintf(how[m.current().reason], m.turn, m.standings()))
}

// standings lists each side's score, best first.
func (m *match) standings() string {
	info, scores := &m.kit.info, m.current().scores
	if !info.Competitive() {
		return "a score of " + scoreText(scores[0])
	}
	names := aliases[:len(scores)]
	if len(info.Teams) > 0 {
		names = info.Teams
	}
	sides := make([]int, len(names))
	for side := range sides {
		sides[side] = side
	}
	slices.SortStableFunc(sides, func(a, b int) int { return cmp.Compare(scores[b], scores[a]) })
	parts := make([]string, len(sides))
	for place, side := range sides {
		parts[place] = names[side] + " " + scoreText(scores[side])
	}
	return strings.Join(parts, ", ")
}

// scoreText writes a score to at most three decimals.
func scoreText(score float64) string {
	return strings.TrimSuffix(strings.TrimRight(strconv.FormatFloat(score, 'f', 3, 64), "0"), ".")
}
