package replay

import (
	"fmt"
	"slices"
	"strings"

	"cogarena/game"
	"cogarena/games/cooking/bots"
	"cogarena/games/cooking/sim"
	"cogarena/games/cooking/view"
)

// The kinds of mistake, of which a seat's turn gets the first that fits.
const (
	mistakeAbsent   = "absent"
	mistakeInTheWay = "blocked a team-mate"
	mistakeNoWork   = "did no work"
	mistakeRuined   = "ruined a chop"
	mistakeBurned   = "let food burn"
	mistakeStuck    = "stuck in traffic"
	mistakeMisuse   = "used a station to no effect"
	mistakeIdle     = "stood idle"
	mistakeExpired  = "let a ticket expire"
)

// How many ticks of a turn make a mistake. A champion's turns seldom reach these.
const (
	// manyFailures is for moves that came to nothing.
	manyFailures = 8
	// longStill is for standing still, and longIdle for doing no work at all.
	longStill = 12
	longIdle  = 25
)

// Accounts says what each seat did in each turn from first on, and what came of it.
func (r *Recording) Accounts(first int) []game.Account {
	var accounts []game.Account
	turns := r.tally()
	for i := max(first, 0); i < len(turns); i++ {
		turn := &turns[i]
		// Waiting is no mistake while the team keeps up, and a ticket that is neglected takes a turn to expire.
		behind := sum(turn.expired) > 0 || i+1 < len(turns) && sum(turns[i+1].expired) > 0
		for seat := range turn.seats {
			s := &turn.seats[seat]
			kind, at := s.mistake(turn, behind, r.setup.Kitchen)
			account := game.Account{
				Turn: turn.turn, Seat: seat, Tick: turn.tick, Phase: r.phaseAt(turn.tick), Kind: kind,
				Order: s.order(), Outcome: s.outcome(turn), Place: placeOf(r.setup.Kitchen, at),
			}
			for _, cell := range s.path {
				account.Path = append(account.Path, pointOf(cell))
			}
			for _, station := range sim.Stations {
				if station.String() == s.lastPlan().Station {
					account.Target = new(pointOf(r.setup.Kitchen.Place[station]))
				}
			}
			accounts = append(accounts, account)
		}
		// A lost ticket is the whole team's mistake, unless some seat made a plainer one.
		team := accounts[len(accounts)-sim.Seats:]
		if sum(turn.expired) > 0 && !slices.ContainsFunc(team, func(a game.Account) bool { return a.Kind != "" }) {
			for seat := range team {
				team[seat].Kind = mistakeExpired
			}
		}
	}
	return accounts
}

// phaseAt tells apart the start, with nothing prepared, and the end, with no more tickets to prepare for.
func (r *Recording) phaseAt(tick int) string {
	switch rules := &r.setup.Rules; {
	case tick < 2*rules.TicketDeadline:
		return "opening"
	case tick >= rules.MaxSteps-2*rules.TicketDeadline:
		return "closing"
	}
	return "service"
}

// mistake gives the kind of mistake that the turn shows, if any, and the cell at which it was made.
func (s *seatTally) mistake(turn *turnTally, behind bool, kitchen *sim.Kitchen) (string, sim.Cell) {
	end := s.path[len(s.path)-1]
	switch {
	case 2*s.away > turn.ticks:
		return mistakeAbsent, end
	case s.inTheWay >= manyFailures:
		return mistakeInTheWay, s.inTheWayAt
	case behind && len(s.tasks) == 0 && turn.ticks >= longIdle && s.bumps < longIdle:
		return mistakeNoWork, end
	case s.ruined:
		return mistakeRuined, kitchen.Place[sim.ChopStation]
	case s.burned != sim.Outside:
		return mistakeBurned, kitchen.Place[s.burned]
	case s.bumps >= manyFailures:
		return mistakeStuck, s.bumpedAt
	case s.misses >= manyFailures:
		return mistakeMisuse, end
	case behind && s.still >= longStill:
		return mistakeIdle, end
	}
	return "", end
}

// lastPlan is the plan that stood as the turn ended.
func (s *seatTally) lastPlan() view.Plan {
	if s.delivered != nil {
		return s.delivered.Plan
	}
	return s.plan
}

// order gives a prompt seat's plan, and for any other seat what its actions were for.
func (s *seatTally) order() string {
	was, is := planInWords(s.plan), planInWords(s.lastPlan())
	switch {
	// A match that repeats a replay takes a plan from before play on tick 1, which no other plan can reach.
	case was != is && s.delivered.Tick > 1:
		return fmt.Sprintf("%s until tick %d, then %s", was, s.delivered.Tick, is)
	case s.planned():
		return is
	case len(s.tasks) > 0:
		return s.listTasks(func(t task) string { return t.order })
	case len(s.path) > 1:
		return "walk"
	case s.bumps+s.misses > 0:
		return "try to move"
	}
	return "stand still"
}

func (s *seatTally) planned() bool { return s.plan.Station != "" || s.lastPlan().Station != "" }

func planInWords(plan view.Plan) string {
	if plan.Station == "" {
		return "no plan"
	}
	return "plan " + plan.String()
}

func (s *seatTally) listTasks(word func(task) string) string {
	var words []string
	for _, work := range s.tasks {
		// Nearly all work passes over counters, which is worth saying only of a cog that did little else.
		if work != useCounters || len(s.tasks) <= 2 {
			words = append(words, word(work))
		}
	}
	return strings.Join(words, ", ")
}

// outcome says what the seat did, and then how the team fared.
func (s *seatTally) outcome(turn *turnTally) string {
	own := []string{"served " + dishes(s.served)}
	if len(s.tasks) == 0 {
		own[0] = "handled nothing"
	} else if s.planned() {
		// A plan does not say what work the cog did.
		own[0] = s.listTasks(func(t task) string { return t.done })
	}
	add := func(happened bool, format string, values ...any) {
		if happened {
			own = append(own, fmt.Sprintf(format, values...))
		}
	}
	add(s.away > 0, "had no player for %s", view.Count(s.away, "tick", "ticks"))
	add(s.still-s.away >= longStill, "stood still for %d of %d ticks", s.still, turn.ticks)
	add(s.inTheWay >= manyFailures, "stood in the way of %d moves at %s", s.inTheWay, view.PointOf(s.inTheWayAt))
	add(s.bumps >= manyFailures, "ran into a team-mate %d times", s.bumps)
	add(s.misses >= manyFailures, "used a station or a counter to no effect %d times", s.misses)
	add(s.ruined, "lost an ingredient by ending its chop with full hands")
	add(s.burned != sim.Outside, "had filled the %s, which burned for want of a plate", s.burned)
	text := fmt.Sprintf("%s; the team served %s", strings.Join(own, ", "), dishes(sum(turn.served)))
	if lost := sum(turn.expired); lost > 0 {
		text += fmt.Sprintf(" and let %s expire (%s)", view.Count(lost, "ticket", "tickets"), byRecipe(turn.expired))
	}
	return text
}

func dishes(n int) string {
	if n == 0 {
		return "no dish"
	}
	return view.Count(n, "dish", "dishes")
}

// byRecipe gives "2 soup, 1 fries".
func byRecipe(counts [sim.Recipes]int) string {
	var parts []string
	for recipe := range sim.Recipes {
		if counts[recipe] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", counts[recipe], recipe))
		}
	}
	return strings.Join(parts, ", ")
}

// SplitScore splits a seat's score into the team's dishes, by recipe, and its own bonus for serving.
func (r *Recording) SplitScore(seat int) []game.ScoreTerm {
	var served, expired [sim.Recipes]int
	own := 0
	for _, turn := range r.tally() {
		own += turn.seats[seat].served
		for recipe := range sim.Recipes {
			served[recipe] += turn.served[recipe]
			expired[recipe] += turn.expired[recipe]
		}
	}
	var terms []game.ScoreTerm
	for recipe := range sim.Recipes {
		terms = append(terms, game.ScoreTerm{
			Name: recipe.String(), Points: float64(served[recipe]),
			Detail: fmt.Sprintf("%d served, %d expired", served[recipe], expired[recipe]),
		})
	}
	return append(terms, game.ScoreTerm{
		Name: "serving bonus", Points: float64(own) / 100,
		Detail: fmt.Sprintf("%s carried %s to the pass", r.seats[seat].Alias, dishes(own)),
	})
}

// Policies says who played each seat, by the seats' labels.
func (r *Replay) Policies() []game.Policy {
	var policies []game.Policy
	for _, seat := range r.seats {
		policy := game.Policy{Kind: game.External, Label: seat.Name, Absent: seat.NeverCame}
		labelled := func(bot game.Bot) bool { return bot.Name == seat.Baseline }
		if seat.Kind == KindPrompt {
			policy.Kind = game.Prompted
		} else if seat.Kind == KindScripted && !seat.NeverCame && slices.ContainsFunc(bots.Roster, labelled) {
			policy.Kind, policy.Bot = game.Scripted, seat.Baseline
		}
		policies = append(policies, policy)
	}
	return policies
}
