package cooking

import (
	"fmt"
	"slices"
	"strings"

	"cogarena/game"
	"cogarena/game/loose"
	"cogarena/games/cooking/replay"
	"cogarena/games/cooking/sim"
	"cogarena/games/cooking/view"
)

// The most runes kept of each of a plan's fields.
const (
	maxStation = 12
	maxWord    = 6
	maxAlias   = 8
	maxNote    = 200
)

// The words that a plan may give as its recipe and its zone.
var (
	recipes = []string{sim.Salad.String(), sim.Soup.String(), sim.Fries.String(), view.Any}
	zones   = []string{view.ZoneLeft, view.ZoneRight, view.ZonePass, view.Any}
)

// choices are the stations and team-mates that a seat's plan may name.
type choices struct {
	stations []string
	mates    [sim.Seats]string // by seat, and empty for its own
}

func choicesOf(setup *replay.Setup, seat int) choices {
	var c choices
	kitchen := setup.Kitchen
	for _, station := range kitchen.Reachable(kitchen.Starts[seat]) {
		c.stations = append(c.stations, station.String())
	}
	c.stations = append(c.stations, view.Hold)
	for mate := range c.mates {
		if mate != seat {
			c.mates[mate] = setup.Aliases[mate]
		}
	}
	return c
}

// read needs only a legal station. Every other field falls back on its default.
func (c choices) read(object game.Object) (view.Plan, error) {
	word := func(key string, allowed []string) string {
		if given := strings.ToLower(readText(object[key], maxWord)); slices.Contains(allowed, given) {
			return given
		}
		return view.Any
	}
	plan := view.Plan{
		Station: strings.ToLower(readText(object["station"], maxStation)),
		Recipe:  word("recipe", recipes),
		Zone:    word("zone", zones),
		Say:     readText(object["say"], replay.MaxSay),
		Note:    readText(object["note"], maxNote),
	}
	if err := c.checkStation(plan.Station); err != nil {
		return view.NoPlan, err
	}
	plan.Handoff, plan.HandoffSeat = c.readMate(object["handoff"])
	plan.YieldTo, plan.YieldSeat = c.readMate(object["yield_to"])
	return plan, nil
}

func (c choices) checkStation(station string) error {
	if slices.Contains(c.stations, station) {
		return nil
	}
	return fmt.Errorf("station %q is %w: it must be one of %s",
		station, game.ErrIllegal, strings.Join(c.stations, ", "))
}

func (c choices) readMate(value any) (alias string, seat *int) {
	alias = readText(value, maxAlias)
	if index := slices.Index(c.mates[:], alias); alias != "" && index >= 0 {
		return alias, &index
	}
	return view.None, nil
}

func readText(value any, runes int) string { return game.CutLine(loose.Text(value), runes) }

// Question implements game.Question, game.StrictQuestion and game.FormQuestion.
type Question struct {
	config   Public
	choices  choices
	briefing view.Briefing
	digest   *view.Digest // only in a match in which some player calls its own model
}

// Ask freezes a request.
func (m *Match) Ask(request game.Request) game.Question {
	q := &Question{config: *m.config, choices: choicesOf(m.setup, request.Seat), briefing: m.briefing(request)}
	if m.planLead > 0 {
		q.digest = m.memories[request.Seat].Digest(&q.briefing, &m.world.Rules)
		q.digest.Turn = m.recording.TurnAskedAt(request.Tick)
		if cell, blocked := m.report.MostBlockedAt(request.Seat); blocked {
			q.digest.BlockedAt = new(view.RowColumnOf(cell))
		}
	}
	return q
}

func (m *Match) briefing(request game.Request) view.Briefing {
	w, seat := m.world, request.Seat
	briefing := view.Briefing{
		Turn: request.Turn, Turns: m.config.turns(m.planLead), Tick: w.Tick,
		Ticks: w.MaxSteps, Kitchen: w.Kitchen.Name,
		Dishes: w.Dishes(), LiveTickets: w.Tickets.Count(), Jam: m.report.WorstJam(),
		You:           view.Self{Delivered: int(w.Cogs[seat].Delivered), Blocked: int(w.Cogs[seat].Blocked)},
		LegalStations: choicesOf(m.setup, seat).stations, LastPlan: m.lastPlans[seat],
	}
	var aliases, says [sim.Seats]string
	for mate := range sim.Seats {
		aliases[mate], says[mate] = m.Alias(mate), m.Say(mate)
	}
	if m.memories[seat] == nil {
		m.memories[seat] = m.rebuildMemory(seat)
	}
	m.memories[seat].Update(w.Tick, m.Observe(seat))
	m.memories[seat].FillBriefing(&briefing, &w.Rules, aliases, says)
	return briefing
}

// rebuildMemory gathers what a seat saw before the present step. Only a seat that is asked pays for a memory.
func (m *Match) rebuildMemory(seat int) *view.Memory {
	w := m.setup.NewWorld()
	observer, memory := view.NewObserver(w), view.NewMemory(w.Kitchen, seat)
	var obs view.Observation
	for _, input := range m.recording.Inputs() {
		observer.Observe(seat, &obs)
		memory.Update(w.Tick, &obs)
		w.Step(input.Actions)
	}
	return memory
}

// Digest is the view as protocol v2 gives it. It is nil unless the match has a game.Relayed seat.
func (q *Question) Digest() *view.Digest { return q.digest }

// Allies lists what a plan may give as its handoff or yield_to.
func (q *Question) Allies() []string { return q.choices.allies() }

// View is the briefing.
func (q *Question) View() []byte { return game.AppendJSON(nil, &q.briefing) }

// Rules is the system prompt.
func (q *Question) Rules() string { return systemPrompt(&q.config) }

// Prompt puts the strategy after the rules, and the briefing into words.
func (q *Question) Prompt(rules, strategy, rejected string) game.Prompt {
	strategy = strings.TrimSpace(strategy)
	if strategy != "" {
		rules += "\n\nYOUR STRATEGY\n" + strategy
	}
	user := report(&q.briefing)
	if rejected != "" {
		user += "\n" + retryHint
	}
	return game.Prompt{System: rules, User: user}
}

// Form offers a choice for each of a plan's fields.
func (q *Question) Form() (schema, legal []byte) {
	const form = `{"required":["station"],"properties":{"station":{"enum":%s},"recipe":{"enum":%s},` +
		`"zone":{"enum":%s},"handoff":{"enum":%[4]s},"yield_to":{"enum":%[4]s}}}`
	list := func(words []string) []byte { return game.AppendJSON(nil, words) }
	return fmt.Appendf(nil, form, list(q.choices.stations), list(recipes), list(zones), list(q.Allies())), []byte("[]")
}

// Read repairs an object into a view.Plan.
func (q *Question) Read(object game.Object) (game.Order, error) {
	plan, err := q.choices.read(object)
	if err != nil {
		return nil, err
	}
	return plan, nil
}
