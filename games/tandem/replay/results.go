package replay

import (
	"cogarena/game"
	"cogarena/games/tandem/sim"
	"cogarena/games/tandem/view"
)

// Results is the results document. Lists are by seat.
type Results struct {
	Names         []string       `json:"names" items:"2..2" help:"Each seat's public name."`
	Aliases       []string       `json:"aliases" items:"2..2" oneof:"Cobalt,Rust" help:"What the game calls each seat."`
	PolicyKinds   []string       `json:"policyKinds" items:"2..2" oneof:"llm,scripted,external" help:"Whether a model, a bot or the player itself decided."`
	Scores        []view.Decimal `json:"scores" display:"seat,higher" items:"2..2" range:"0..1" help:"The joint score, for each seat."`
	Win           []bool         `json:"win" items:"2..2" help:"Whether the couch was delivered, for each seat."`
	JointScore    view.Decimal   `json:"jointScore" display:"higher" range:"0..1" help:"0.30 for delivery and up to 0.35 each for speed and condition; at most 0.25 without delivery."`
	Delivered     bool           `json:"delivered" help:"Whether the couch reached the goal."`
	Damage        int64          `json:"damage" display:"lower,points" range:"0.." help:"Points of damage to the couch."`
	Condition     view.Decimal   `json:"condition" display:"higher" range:"0..1" help:"1 for an unharmed couch, and 0 from 1000 points of damage."`
	DeliveryTicks int            `json:"deliveryTicks" display:"ticks" range:"0.." help:"The tick of delivery, or else the final tick."`
	ParTicks      int64          `json:"parTicks" display:"ticks" range:"0.." help:"The last tick at which delivery earns all the points for speed."`
	Progress      view.Decimal   `json:"progress" display:"higher" range:"0..1" help:"The share of the route that the couch reached."`
	Drops         int            `json:"drops" display:"lower" range:"0.." help:"Times that the couch was dropped."`
	Impacts       int            `json:"impacts" display:"lower" range:"0.." help:"Knocks of 8 points or more."`
	ScrapeTicks   int            `json:"scrapeTicks" display:"lower,ticks" range:"0.." help:"Ticks of scraping, counted for each part of the couch."`
	StrainPeaks   []int64        `json:"strainPeakNewtons" display:"seat,lower,N" items:"2..2" range:"0.." help:"The greatest strain that each seat felt."`
	Blame         []int64        `json:"blame" display:"seat,lower,points" items:"2..2" range:"0.." help:"Damage done at each seat's end of the couch."`
	ModelTurns    []int          `json:"llmTurns" display:"seat,turns" items:"2..2" range:"0.." help:"Orders that came from the seat's model."`
	FallbackTurns []int          `json:"fallbackTurns" display:"seat,lower,turns" items:"2..2" range:"0.." help:"Orders that the porter gave in the seat's place."`
	Reason        string         `json:"reason" oneof:"complete,deadline,fault" help:"Why play ended."`
	EndRule       string         `json:"endRule" oneof:"delivered,wrecked,out_of_time,wall_clock,sim_fault,host_error" help:"The rule that ended it."`
	FinalTick     int            `json:"finalTick" range:"0.." help:"Ticks run, with the countdown and the game-over ticks."`
	Seed          int64          `json:"seed" help:"The course's seed."`
}

// Score is the joint score so far, from 0 to 1.
func (p *Position) Score() view.Decimal { return view.Decimal(p.World.Score()) / 1e6 }

// deliveryTicks is the tick of delivery, or else the present one.
func (p *Position) deliveryTicks() int {
	if p.World.Delivered() {
		return p.World.DeliveryTick
	}
	return p.World.Tick
}

// Standing is the results as they are now.
func (p *Position) Standing() *Results {
	w := p.World
	r := &Results{
		Aliases: view.Aliases[:], JointScore: p.Score(), Delivered: w.Delivered(),
		Damage: w.Damage, Condition: view.Decimal(w.Condition()) / sim.Permille,
		DeliveryTicks: p.deliveryTicks(), ParTicks: w.Course.Par, Progress: view.Decimal(w.Progress) / sim.Permille,
		Drops: w.Drops(), Impacts: w.Impacts, ScrapeTicks: w.ScrapeTicks,
		Reason: w.EndRule.Reason().String(), EndRule: w.EndRule.String(), FinalTick: w.Tick, Seed: p.setup.Seed,
	}
	for seat := range sim.Seats {
		name, kind := p.Policy(seat)
		r.Names, r.PolicyKinds = append(r.Names, name), append(r.PolicyKinds, kind)
		r.Scores, r.Win = append(r.Scores, r.JointScore), append(r.Win, r.Delivered)
		r.StrainPeaks = append(r.StrainPeaks, w.Carriers[seat].PeakStrain/view.Newton)
		r.Blame = append(r.Blame, w.Carriers[seat].Blame)
		r.ModelTurns = append(r.ModelTurns, p.seats[seat].modelTurns)
		r.FallbackTurns = append(r.FallbackTurns, p.seats[seat].fallbackTurns)
	}
	return r
}

// Results is the results document and a newline.
func (p *Position) Results() []byte { return append(game.AppendJSON(nil, p.Standing()), '\n') }

// Measures names the figures of an outcome, in their order.
var Measures = []game.Measure{
	{Key: "delivered", Unit: "share"},
	{Key: "seconds", Label: "Time", Unit: "s"},
	{Key: "damage", Unit: "points"},
	{Key: "blame", Unit: "points"},
	{Key: "peak_strain_newtons", Label: "Peak strain", Unit: "N"},
	{Key: "drops"},
}

// Outcome gives the score and the measures.
func (p *Position) Outcome() game.Outcome {
	w := p.World
	fore, aft := &w.Carriers[sim.Fore], &w.Carriers[sim.Aft]
	both := func(v float64) []float64 { return []float64{v, v} }
	var delivered float64
	if w.Delivered() {
		delivered = 1
	}
	return game.Outcome{
		Scores: both(float64(p.Score())),
		Measures: [][]float64{
			both(delivered),
			both(float64(p.deliveryTicks()) / sim.TicksPerSecond),
			both(float64(w.Damage)),
			{float64(fore.Blame), float64(aft.Blame)},
			{float64(fore.PeakStrain / view.Newton), float64(aft.PeakStrain / view.Newton)},
			{float64(fore.Drops), float64(aft.Drops)},
		},
		Complete: w.EndRule.Reason() == sim.Complete,
	}
}
