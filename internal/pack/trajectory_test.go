package pack

import (
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"cogarena/game"
	"cogarena/game/protocol"
	"cogarena/internal/artifact"
	"cogarena/internal/replytest"
	"cogarena/internal/server/servertest"
	"cogarena/model/modeltest"
)

// checkModelTrajectory takes a file, and whether the game has controls for every tick.
const checkModelTrajectory = readTrajectory + `
import json
assert (episode.episode.game, episode.episode.image_digest) == ("renamed", "sha256:abc"), episode.episode
attempts = [attempt for decision in episode.decisions for attempt in decision.attempts if attempt.raw_response]
assert attempts
for attempt in attempts:
    system, user = (message["content"] for message in attempt.prompt)
    raw = json.loads(attempt.raw_response)
    assert (attempt.model, attempt.stop_reason) == (raw["model"], raw["stop_reason"]), attempt
    assert attempt.request["model"] == attempt.model and "$prompt" not in json.dumps(attempt.request), attempt
    assert json.dumps(system) in json.dumps(attempt.request), attempt
    assert attempt.decoder["max_tokens"] > 0 and "messages" not in attempt.decoder, attempt
ends = {}
for decision in episode.decisions:
    if decision.execution:
        assert decision.execution.start_tick >= ends.get(decision.seat, 0), decision
        ends[decision.seat] = decision.execution.end_tick
assert bool(ends) == (sys.argv[2] == "true"), ends`

func TestThePlatformReadsATrajectoryOfModelCalls(t *testing.T) {
	t.Parallel()
	inEachGame(t, func(t *testing.T, p protocol.Protocol) {
		t.Parallel()
		o, provider := newOperator(t), modeltest.New(t, modeltest.Saying(replytest.Order("hello")))
		env, path := provider.Env("anthropic"), filepath.Join(t.TempDir(), "trajectory.jsonl")
		env[artifact.EnvTrajectory] = path
		env["COWORLD_GAME_NAME"], env["COWORLD_GAME_IMAGE_DIGEST"] = "renamed", "sha256:abc"
		options := servertest.Quick(t, p, env)
		options.Retime = func(timing *game.Timing) {
			timing.Spacing, timing.CallsPerMinute, timing.Linger = 0, 0, 0
			timing.Turn, timing.Attempts = servertest.Patience, []time.Duration{servertest.Patience}
		}
		server := servertest.Start(t, p, options)
		for seat := range server.Seats {
			server.RunPlayer(seat, map[string]string{"PLAYER_PROMPT": "Play well."})
		}
		replay, _ := server.Artifacts()
		_, hasControls := must(p.Game().ReadReplay(replay))(t).(game.ExecutionTeller)
		o.run(o.python, "-c", checkModelTrajectory, path, strconv.FormatBool(hasControls))
	})
}
