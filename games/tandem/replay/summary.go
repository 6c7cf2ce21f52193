package replay

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"

	"cogarena/game"
	"cogarena/games/tandem/sim"
	"cogarena/games/tandem/view"
)

type summary struct {
	Protocol         string             `json:"protocol"`
	GameName         string             `json:"gameName"`
	GameVersion      string             `json:"gameVersion"`
	Seed             int64              `json:"seed"`
	NumAgents        int                `json:"numAgents"`
	MaxTicks         int                `json:"maxTicks"`
	TurnTicks        int                `json:"turnTicks"`
	Names            []string           `json:"names"`
	Aliases          [sim.Seats]string  `json:"aliases"`
	PolicyKinds      [sim.Seats]*string `json:"policyKinds"`
	PolicyLabels     [sim.Seats]*string `json:"policyLabels"`
	TickCount        int                `json:"tickCount"`
	HashChain        string             `json:"hashChain"`
	UTF8Repairs      int                `json:"utf8Repairs"`
	InputRecords     int                `json:"inputRecords"`
	Course           courseSummary      `json:"course"`
	Orders           []orderSummary     `json:"orders"`
	Fallbacks        int                `json:"fallbacks"`
	FallbackAttempts int                `json:"fallbackAttempts"`
	BudgetGuards     []int              `json:"budgetGuards"`
	Results          json.RawMessage    `json:"results"`
}

type courseSummary struct {
	Seed       int64   `json:"seed"`
	RouteCells int     `json:"routeCells"`
	Doorways   []int64 `json:"doorways"`
	Walls      int     `json:"walls"`
	Length     int64   `json:"routeLen"`
	Par        int64   `json:"parTicks"`
	Digest     int32   `json:"digest"`
}

type orderSummary struct {
	Turn      int       `json:"turn"`
	Seat      int       `json:"seat"`
	Alias     string    `json:"alias"`
	Source    string    `json:"source"`
	LatencyMS int64     `json:"latency_ms"`
	Note      view.Text `json:"note"`
	Say       view.Text `json:"say"`
	view.Shares
	Q [6]int64 `json:"q"`
}

// Summary lists what the file holds, without simulating it.
func (r *Replay) Summary() []byte {
	setup, course := r.setup, r.course
	s := summary{
		Protocol: "tandem/v1", GameName: gameName, GameVersion: gameVersion,
		Seed: setup.Seed, NumAgents: setup.NumAgents,
		MaxTicks: setup.Rules.MaxTicks, TurnTicks: setup.Rules.TurnTicks,
		Aliases: view.Aliases, UTF8Repairs: r.repairs, InputRecords: r.inputs,
		Course: courseSummary{
			Seed: setup.Seed & math.MaxInt32, RouteCells: len(course.Route), Walls: len(course.Walls),
			Length: course.Length, Par: course.Par, Digest: course.Digest,
		},
		Orders: []orderSummary{}, BudgetGuards: []int{},
	}
	for _, door := range course.Doorways {
		s.Course.Doorways = append(s.Course.Doorways, door.Width)
	}
	chain := sim.EmptyDigest
	for i := range r.hashes.count() {
		step := r.hashes.at(i)
		chain, s.TickCount = chain.Fold(int64(step.Hash)), step.Tick+1
	}
	s.HashChain = fmt.Sprintf("%016x", uint64(chain))
	for _, entry := range r.entries {
		s.count(entry.Fact)
	}
	if s.Names == nil {
		s.Names = setup.Names
	}
	var results bytes.Buffer
	if json.Compact(&results, r.results) == nil {
		s.Results = results.Bytes()
	}
	return append(game.AppendJSON(nil, &s), '\n')
}

func (s *summary) count(fact any) {
	switch fact := fact.(type) {
	case Join:
		s.Names = append(s.Names, fact.Name)
	case *Registration:
		s.PolicyKinds[fact.Seat], s.PolicyLabels[fact.Seat] = &fact.Kind, &fact.Policy
	case *Fallback:
		s.FallbackAttempts++
	case *BudgetGuard:
		s.BudgetGuards = append(s.BudgetGuards, fact.Turn)
	case *view.Record:
		s.Orders = append(s.Orders, orderSummary{
			fact.Turn, fact.Seat, fact.Alias, fact.Source, fact.LatencyMS, fact.Note, fact.Say, fact.Shares, fact.Q,
		})
		if game.Source(fact.Source) == game.FromFallback {
			s.Fallbacks++
		}
	}
}
