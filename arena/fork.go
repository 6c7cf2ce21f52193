package arena

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"cogarena/analysis"
	"cogarena/arena/schedule"
	"cogarena/arena/workbench"
	"cogarena/episode"
	"cogarena/game"
	"cogarena/game/protocol"
	"cogarena/internal/usage"
)

// Origin is an episode that can be forked.
type Origin struct {
	episode *Episode
	file    *protocol.ReplayFile
	record  game.Record
	// drilled holds, by run, what Position.drilledIn has found.
	drilled sync.Map
}

// Origin checks that the episode can be rebuilt from its replay.
func (e *Episode) Origin() (*Origin, error) {
	file, record, err := e.verified()
	return &Origin{episode: e, file: file, record: record}, err
}

// Info describes the episode's game.
func (o *Origin) Info() *game.Info { return o.file.Protocol.Game().Info() }

// ForkRequest says where to go on from, and with whom.
type ForkRequest struct {
	// Setup is completed from the replay: its game, variant, settings, seed and seats are not used.
	Setup workbench.Episode
	Turn  int
	// Policies take Seats, which are numbers, aliases or teams: one policy for all, or one for each. With no Seats, a
	// lone policy takes the place that a review would look at, and several fill all the seats in order.
	Policies []workbench.Policy
	Seats    []string
}

// Fork is an episode that goes on from the middle of another.
type Fork struct {
	// Episode has a policy in every seat. Taken lists the seats that went to the policies that were named.
	workbench.Episode
	Taken []int
	// Of is nil unless the other episode is a stored one.
	Of *schedule.Moment
	// SystemFile names the source of Rules, if they are the stored episode's.
	SystemFile string
	// Notes say who plays, and what the user should know before they do.
	Notes []string
	// Before gives the original's score, to set the fork's against. It is empty if the two cannot be compared.
	Before string
}

// Request asks for the fork to be played.
func (f *Fork) Request() Request {
	return Request{
		Kind: schedule.Play, Setup: f.Episode, Policies: f.Seats, Seeds: []int64{f.Seed}, SystemFile: f.SystemFile,
		ForkOf: f.Of,
	}
}

// Fork seats the policies that were named. Every other seat keeps its own, if that is a bot or a prompt that is known.
func (o *Origin) Fork(r ForkRequest) (*Fork, error) {
	setup, err := r.Setup.ForkAt(o.file, r.Turn)
	if err != nil {
		return nil, err
	}
	tick, err := o.tickOf(r.Turn)
	if err != nil {
		return nil, err
	}
	for _, policy := range r.Policies {
		if policy.Name == episode.RecordedPolicy && policy.IsPrompt() {
			return nil, usage.Errorf("%s is both a prompt file and the policy that repeats recorded orders: "+
				"write ./%[1]s for the file, or rename it", policy.Name)
		}
	}
	f := &Fork{Episode: setup}
	if o.episode.Run != 0 {
		f.Of = &schedule.Moment{Episode: o.episode.Name, Tick: tick}
	}
	if f.Seats, err = o.seatNamed(r); err != nil {
		return nil, err
	}
	roles := make([]string, len(f.Seats))
	known := game.PoliciesOf(o.Info(), o.file.Replay)
	for seat, policy := range f.Seats {
		if policy == (workbench.Policy{}) {
			f.Seats[seat], roles[seat] = o.keeper(seat, known[seat])
		} else {
			f.Taken, roles[seat] = append(f.Taken, seat), "%s takes over as %s."
		}
	}
	if len(f.Taken) < len(f.Seats) {
		f.Notes = append(f.Notes, o.seatingInWords(f.Seats, roles))
	}
	f.Before = o.scoreInWords(f.Taken)
	o.keepConditions(f)
	if note := o.partInWords(); note != "" {
		f.Notes = append(f.Notes, note)
	}
	return f, nil
}

// scoreInWords gives the score of the seat that a review looks at, or of the first that was taken in its stead.
func (o *Origin) scoreInWords(taken []int) string {
	g, outcome := o.file.Protocol.Game(), o.record.Outcome()
	if !outcome.Complete || o.episode.OnlyPart() != nil {
		return ""
	}
	reviewed, _ := o.episode.ReviewOptions(g, o.file.Replay, "")
	seat := reviewed.Seat
	if len(taken) > 0 && !slices.Contains(taken, seat) {
		seat = taken[0]
	}
	alias := g.Start(o.file.Config()).Alias(seat)
	return fmt.Sprintf("In the original, %s scored %.3f.", alias, outcome.Scores[seat])
}

// tickOf finds where a turn opens. It refuses one that the replay does not reach, before any policy is started.
func (o *Origin) tickOf(turn int) (int, error) {
	e, err := episode.FromReplay(o.file.Protocol.Game(), o.file.Replay)
	if err != nil {
		return 0, err
	}
	var last game.Request
	for err == nil && !e.Over() && last.Turn < turn {
		last = e.Pending()[0]
		_, err = e.Step()
	}
	if last.Turn < turn {
		return 0, usage.Errorf("play cannot go on from turn %d: the replay's last is turn %d", turn, last.Turn)
	}
	return last.Tick, nil
}

// seatNamed leaves empty the seats that the named policies do not take.
func (o *Origin) seatNamed(r ForkRequest) ([]workbench.Policy, error) {
	seats := make([]workbench.Policy, o.file.Config().Terms().Seats())
	switch {
	case len(r.Seats) == 0 && len(r.Policies) > 1:
		return workbench.Lineup(o.Info(), len(seats), r.Policies)
	case len(r.Seats) == 0 && len(r.Policies) == 1:
		for _, seat := range o.defaultSeats(r.Policies[0]) {
			seats[seat] = r.Policies[0]
		}
	case len(r.Policies) != 1 && len(r.Policies) != len(r.Seats):
		return nil, usage.Errorf("--seat names %s: give it one policy, or one for each, not %d",
			strings.Join(r.Seats, ", "), len(r.Policies))
	}
	for i, name := range r.Seats {
		named, err := analysis.FindSeats(o.file.Protocol.Game(), o.file.Replay, strings.TrimSpace(name))
		if err != nil {
			return nil, err
		}
		for _, seat := range named {
			if seats[seat] != (workbench.Policy{}) {
				return nil, usage.Errorf("--seat names seat %d twice", seat)
			}
			seats[seat] = r.Policies[i%len(r.Policies)]
		}
	}
	return seats, nil
}

// defaultSeats are those like the seat that a review looks at.
func (o *Origin) defaultSeats(policy workbench.Policy) []int {
	reviewed, _ := o.episode.ReviewOptions(o.file.Protocol.Game(), o.file.Replay, "")
	if policy.Human {
		return []int{reviewed.Seat}
	}
	return o.seatsLike(reviewed.Seat)
}

// seatsLike lists a seat's side, or in a co-operative game the seats that its policy held.
func (o *Origin) seatsLike(first int) []int {
	info := o.Info()
	policies := o.episode.policiesOf(info, o.file.Replay)
	own := policies[first]
	return o.seatsWhere(func(seat int) bool {
		if info.Competitive() {
			return info.Side(seat) == info.Side(first)
		}
		other := policies[seat]
		return other.Kind == own.Kind && other.Bot == own.Bot && (own.Bot != "" || other.Label == own.Label)
	})
}

func (o *Origin) seatsWhere(wanted func(seat int) bool) (seats []int) {
	for seat := range o.file.Config().Terms().Seats() {
		if wanted(seat) {
			seats = append(seats, seat)
		}
	}
	return seats
}

// keeper returns who plays a seat that no named policy took, and a format that says so of a policy and its seats.
func (o *Origin) keeper(seat int, recorded game.Policy) (workbench.Policy, string) {
	var stored workbench.Policy
	if o.episode.planned != nil {
		stored = o.episode.planned.Seats[seat]
	}
	// A program that acts for itself may register under a bot's name.
	onlyLabelled := stored.Command != "" && o.file.Protocol.Traits().PlayersAct
	standIn := workbench.BotPolicy(o.Info().StandIn())
	switch {
	case stored.IsPrompt():
		return stored, "%s plays on as %s, and its calls cost money."
	case stored.IsBuiltIn():
		return stored, "%s plays on as %s."
	case recorded.Kind == game.Scripted && o.Info().HasBot(recorded.Bot) && !onlyLabelled:
		return workbench.BotPolicy(recorded.Bot), "%s plays on as %s."
	case stored.Command != "":
		return standIn, "%s stands in for %s, since a program is started only if you name it in a command."
	case stored.Human:
		return standIn, "%s stands in for %s, where a person played."
	}
	return standIn, "%s stands in for %s, since the replay does not hold the policy that played there."
}

func (o *Origin) seatingInWords(seats []workbench.Policy, roles []string) string {
	match, labels := o.file.Protocol.Game().Start(o.file.Config()), workbench.Labels(seats)
	var sentences []string
	for first, policy := range seats {
		alike := o.seatsWhere(func(seat int) bool { return seats[seat] == policy && roles[seat] == roles[first] })
		if alike[0] != first {
			continue
		}
		var aliases []string
		for _, seat := range alike {
			aliases = append(aliases, match.Alias(seat))
		}
		name := policy.WithModel(labels[first])
		sentences = append(sentences, fmt.Sprintf(roles[first], name, strings.Join(aliases, ", ")))
	}
	return strings.Join(sentences, " ")
}

// keepConditions has a prompt that is kept play under the system prompt, reader and effort that it had, unless the
// user gave others.
func (o *Origin) keepConditions(f *Fork) {
	keepsPrompt := func(seat int) bool { return f.Seats[seat].IsPrompt() && !slices.Contains(f.Taken, seat) }
	if len(o.seatsWhere(keepsPrompt)) == 0 {
		return
	}
	stored := o.episode.planned
	if f.Rules == "" && stored.Rules != "" {
		f.Rules, f.SystemFile = stored.Rules, o.episode.systemFile
		f.Notes = append(f.Notes, "The system prompt is the one that --system gave "+o.episode.Name+".")
	}
	if !f.StrictReplies && stored.StrictReplies {
		f.StrictReplies = true
		f.Notes = append(f.Notes, "Replies are read strictly, as in "+o.episode.Name+".")
	}
	if f.Effort == "" && stored.Effort != "" {
		f.Effort = stored.Effort
		f.Notes = append(f.Notes, fmt.Sprintf("The effort is %s, as in %s.", f.Effort, o.episode.Name))
	}
}

func (o *Origin) partInWords() string {
	only := o.episode.OnlyPart()
	if only == nil || !slices.ContainsFunc(o.episode.planned.Seats, workbench.Policy.IsPrompt) {
		return ""
	}
	return fmt.Sprintf("In %s, models played only %s's part %q, and the bot %s played the rest for "+
		"them. The fork is played and scored whole, so its score includes any of the bot's turns before it.",
		o.episode.Name, workbench.Labels(o.episode.planned.Seats)[only.Seat], o.Info().Parts[only.Index],
		o.Info().Fallback)
}
