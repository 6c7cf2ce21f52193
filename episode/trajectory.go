package episode

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"cogarena/game"
)

// Trajectory is an episode in the platform's training-data format. Like the log that it is made from, it is private.
type Trajectory struct {
	EpisodeID, Game                          string
	GameVersion, SourceRevision, ImageDigest string // optional
	Seed                                     int64
	Names                                    []string
	Outcome                                  game.Outcome
	Results                                  json.RawMessage
	Log                                      []Entry
	// Replay gives the controls that each decision led to, in a game that has them. It may be nil.
	Replay game.Replay
}

type trajectoryHead struct {
	SchemaVersion  string `json:"schema_version"`
	EventType      string `json:"event_type"`
	EpisodeID      string `json:"episode_id"`
	Game           string `json:"game"`
	GameVersion    string `json:"game_version,omitempty"`
	SourceRevision string `json:"source_revision,omitempty"`
	ImageDigest    string `json:"image_digest,omitempty"`
}

type trajectoryDecision struct {
	trajectoryHead
	DecisionID      string              `json:"decision_id"`
	DecisionIndex   int                 `json:"decision_index"`
	Seat            string              `json:"seat"`
	Observation     json.RawMessage     `json:"observation"`
	Attempts        []trajectoryAttempt `json:"attempts"`
	ActionStatus    string              `json:"action_status"`
	SelectedAttempt string              `json:"selected_attempt_id,omitempty"`
	ExecutedAction  json.RawMessage     `json:"executed_action"`
	Execution       *game.Execution     `json:"execution,omitempty"`
	FallbackOrigin  string              `json:"fallback_origin,omitempty"`
}

type trajectoryAttempt struct {
	AttemptID       string              `json:"attempt_id"`
	Policy          string              `json:"policy"`
	Origin          string              `json:"origin"`
	Accepted        bool                `json:"accepted"`
	PlatformCallID  string              `json:"platform_call_id,omitempty"`
	Model           string              `json:"model,omitempty"`
	Prompt          []map[string]string `json:"prompt,omitempty"`
	Response        string              `json:"response,omitempty"`
	ParsedAction    json.RawMessage     `json:"parsed_action,omitempty"`
	RejectionReason game.Cause          `json:"rejection_reason,omitempty"`
	StopReason      string              `json:"stop_reason,omitempty"`
	LatencyMS       int64               `json:"latency_ms,omitempty"`
	InputTokens     int                 `json:"input_tokens,omitempty"`
	OutputTokens    int                 `json:"output_tokens,omitempty"`

	Request     json.RawMessage            `json:"request,omitempty"`
	Decoder     map[string]json.RawMessage `json:"decoder,omitempty"`
	HTTPStatus  int                        `json:"http_status,omitempty"`
	RawResponse string                     `json:"raw_response,omitempty"`
}

type trajectoryEpisode struct {
	trajectoryHead
	SeedFamily   string                 `json:"seed_family"`
	Status       string                 `json:"status"`
	Outcome      json.RawMessage        `json:"outcome"`
	Participants map[string]participant `json:"participant_outcomes"`
}

type participant struct {
	Name  string  `json:"name"`
	Score float64 `json:"score"`
}

var uuidPattern = regexp.MustCompile(`^(?i)[0-9a-f]{8}(-?[0-9a-f]{4}){3}-?[0-9a-f]{12}$`)

// Encode writes a line for each decision, and then one for the episode.
func (t Trajectory) Encode() []byte {
	records := make([]any, 0, len(t.Log)+1)
	for index, entry := range t.Log {
		records = append(records, t.decision(index, entry))
	}
	closing := trajectoryEpisode{
		trajectoryHead: t.head("episode"),
		SeedFamily:     fmt.Sprintf("%s-%d", t.Game, t.Seed),
		Status:         "truncated",
		Outcome:        t.Results,
		Participants:   map[string]participant{},
	}
	if t.Outcome.Complete {
		closing.Status = "completed"
	}
	for seat, score := range t.Outcome.Scores {
		closing.Participants[strconv.Itoa(seat)] = participant{t.Names[seat], score}
	}
	return jsonLines(append(records, closing))
}

func (t Trajectory) head(eventType string) trajectoryHead {
	return trajectoryHead{"1", eventType, t.EpisodeID, t.Game, t.GameVersion, t.SourceRevision, t.ImageDigest}
}

func (t Trajectory) decision(index int, entry Entry) trajectoryDecision {
	decision := trajectoryDecision{
		trajectoryHead: t.head("decision"),
		DecisionID:     fmt.Sprintf("%s-%d", t.EpisodeID, index),
		DecisionIndex:  index,
		Seat:           strconv.Itoa(entry.Seat),
		Observation:    entry.View,
		ActionStatus:   "accepted",
		ExecutedAction: entry.Order,
		Execution:      t.execution(entry),
	}
	attempts := entry.Attempts
	if len(attempts) == 0 {
		attempts = []Attempt{{Number: 1}}
	}
	for _, attempt := range attempts {
		record := attemptRecord(entry, attempt)
		record.AttemptID = fmt.Sprintf("%s-%d", decision.DecisionID, attempt.Number)
		if record.Accepted {
			decision.SelectedAttempt = record.AttemptID
		} else {
			decision.FallbackOrigin = string(attempt.Cause)
		}
		decision.Attempts = append(decision.Attempts, record)
	}
	if entry.Source == game.FromFallback {
		decision.ActionStatus = "fallback"
	} else {
		decision.FallbackOrigin = ""
	}
	return decision
}

func (t Trajectory) execution(entry Entry) *game.Execution {
	teller, tells := t.Replay.(game.ExecutionTeller)
	if !tells {
		return nil
	}
	request := game.Request{Seat: entry.Seat, Kind: game.KindOrder, Turn: entry.Turn, Tick: entry.Tick}
	if entry.Kind == game.KindPlan.String() {
		request.Kind = game.KindPlan
	}
	return teller.Execution(request)
}

func attemptRecord(entry Entry, attempt Attempt) trajectoryAttempt {
	record := trajectoryAttempt{
		Policy: entry.Policy, Origin: "unknown", Accepted: attempt.Cause == "" && entry.Source != game.FromFallback,
		Response: attempt.Reply, RejectionReason: attempt.Cause,
		LatencyMS: attempt.LatencyMS, InputTokens: attempt.InputTokens, OutputTokens: attempt.OutputTokens,
	}
	// The platform refuses a whole trajectory for one id in another form.
	if uuidPattern.MatchString(attempt.CallID) {
		record.PlatformCallID = attempt.CallID
	}
	// The log puts our name for the route first.
	_, record.Model, _ = strings.Cut(attempt.Model, "/")
	if record.Policy == "" {
		record.Policy = entry.Alias
	}
	if record.Accepted {
		record.ParsedAction = entry.Order
	}
	if entry.Source == game.FromBot {
		record.Origin = "teacher"
	}
	if prompt := attempt.Prompt; prompt != nil {
		record.Origin = "model"
		record.Prompt = []map[string]string{
			{"role": "system", "content": prompt.System}, {"role": "user", "content": prompt.User},
		}
		if call := attempt.Call; call != nil {
			record.Request, record.Decoder = call.Body(prompt.System, prompt.User), call.Decoder()
			record.Model, record.StopReason = cmp.Or(call.Model, record.Model), call.StopReason
			record.HTTPStatus, record.RawResponse = call.Status, call.Response
		}
	}
	return record
}
