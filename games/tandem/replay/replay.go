package replay

import (
	"encoding/json"
	"slices"
	"sort"

	"cogarena/game"
	"cogarena/game/recording"
	"cogarena/games/tandem/sim"
	"cogarena/games/tandem/view"
)

// Replay implements game.Replay.
type Replay struct {
	Recording
	// written is the file's own header, and nil in a recording's SoFar.
	written *header
	// results is nil in a file that has none.
	results         json.RawMessage
	repairs, inputs int
	// These are kept for Verify, which looks in them for what it does not know.
	headerText  []byte
	chats       []writtenChat
	moreFollows bool
}

// Config is the recorded configuration.
func (r *Replay) Config() game.Config { return r.setup.NewConfig(r.wait()) }

// Wait is how long a lobby waited for players, as only the reference's does. The score's clock includes it.
type Wait struct {
	Ticks int
	// Overdue says that play then began with no countdown, since a player had not come.
	Overdue bool
}

func (r *Recording) wait() Wait {
	for walker := r.Walk(); walker.Step(); {
		w := walker.World
		switch {
		case w.StartTick == sim.None:
		case w.Carriers[sim.Fore].Turn != sim.None:
			return Wait{Ticks: w.StartTick, Overdue: true}
		default:
			return Wait{Ticks: w.Tick - max(1, w.Rules.StartWaitTicks)}
		}
	}
	return Wait{}
}

// Policies says who played each seat, as far as the seats registered.
func (r *Replay) Policies() []game.Policy {
	policies := make([]game.Policy, sim.Seats)
	for seat := range policies {
		policies[seat] = game.Policy{Kind: game.External, Label: r.setup.Names[seat]}
	}
	for _, entry := range r.entries {
		registered, ok := entry.Fact.(*Registration)
		if !ok {
			continue
		}
		policy := game.Policy{Kind: game.External, Label: registered.Policy}
		switch kind := game.Source(registered.Kind); {
		case kind == game.FromModel:
			policy.Kind = game.Prompted
		case kind == game.FromBot && slices.Contains(r.setup.Bots, registered.Baseline):
			policy.Kind, policy.Bot = game.Scripted, registered.Baseline
		}
		policies[registered.Seat] = policy
	}
	return policies
}

// Recorded finds the order that a seat gave for a turn, with its failed attempts.
func (r *Replay) Recorded(request game.Request) (game.Decision, bool) {
	// A recording's lobby may have been longer than a new match's, so turns are counted from its first.
	first := slices.IndexFunc(r.entries, func(e Entry) bool {
		_, isOrder := e.Fact.(*view.Record)
		return isOrder
	})
	if first < 0 {
		return game.Decision{}, false
	}
	earliest := r.entries[first].Tick + (request.Turn-1)*r.setup.Rules.TurnTicks - 1
	from := sort.Search(len(r.entries), func(i int) bool { return r.entries[i].Tick >= earliest })
	var failures []recording.Failure
	for _, entry := range r.entries[from:] {
		switch fact := entry.Fact.(type) {
		case *Fallback:
			if fact.Turn == request.Turn && fact.Seat == request.Seat {
				failures = append(failures, fact.Failure)
			}
		case *view.Record:
			if fact.Turn == request.Turn && fact.Seat == request.Seat {
				return recording.Decision(request, fact.Order(), fact.Source, fact.LatencyMS, failures), true
			}
		}
	}
	return game.Decision{}, false
}
