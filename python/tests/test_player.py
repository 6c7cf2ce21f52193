"""run_player sees and does what ParallelEnv does."""

import json
import shlex
import subprocess
import sys
from pathlib import Path

import policies
import pytest
import salad_cook

from cogarena import ParallelEnv, run_player


def program(*arguments):
    return [sys.executable, "-B", str(Path(policies.__file__)), *arguments]


def policy(*arguments):
    return "exec:" + shlex.join(program(*arguments))


def flags(settings):
    return [f"--set={key}={value}" for key, value in settings.items()]


def in_the_environment(game, variant, settings, bots, seed):
    """Return the results, and each agent's digest of all that it was shown."""
    env = ParallelEnv(game, variant, settings=settings, bots=bots)
    observations, infos = env.reset(seed=seed)
    players = {agent: policies.Digester(env.action_space(agent)) for agent in env.agents}
    while env.agents:
        asked = [agent for agent in env.agents if infos[agent]["asked"]]
        observations, _, _, _, infos = env.step({a: players[a].act(observations[a], infos[a]) for a in asked})
    return env.results(), {agent: player.digest.hexdigest() for agent, player in players.items()}


@pytest.mark.parametrize(
    ("game", "variant", "settings", "bots", "seed"),
    [
        ("tandem", "default", {}, [None, None], 1),
        ("tandem", "sprint", {}, ["porter", None], 2**31 - 1),
        ("lantern", "default", {}, [None, "warden", None, "warden", "shade", "warden"], 3),
        ("lantern", "sprint", {}, ["moth", None, "warden", "shade", "moth", "warden"], 4),
        ("cooking", "cramped", {"max_steps": 300}, ["chef", None, "brigade", "brigade"], 5),
        ("cooking", "ring", {"max_steps": 200}, [None, "chef", "chef", None], 6),
    ],
)
def test_play_shows_and_scores_what_the_environment_does(cli, game, variant, settings, bots, seed):
    results, digests = in_the_environment(game, variant, settings, bots, seed)
    seats = [bot or policy(game, "digest") for bot in bots]
    command = [cli, "play", game, *seats, f"--variant={variant}", f"--seed={seed}", "--json", *flags(settings)]
    played = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert played.returncode == 0, played.stderr
    assert dict(line.split()[1:] for line in played.stderr.splitlines() if line.startswith("digest ")) == digests
    assert json.loads(played.stdout)["scores"] == results["scores"]


@pytest.mark.parametrize(
    ("game", "variant", "settings", "bots"),
    [
        ("tandem", "default", {}, [None, "mule"]),
        ("lantern", "sprint", {}, ["warden", "warden", "moth", "warden", "moth", None]),
        ("cooking", "forced", {"max_steps": 100}, ["chef", "chef", None, "chef"]),
    ],
)
def test_one_process_plays_a_whole_run_and_is_told_of_each_episode(cli, tmp_path, game, variant, settings, bots):
    seats = [bot or policy(game, "digest") for bot in bots]
    command = [cli, "eval", game, *seats, f"--variant={variant}", "--seeds=11..14", "--jobs=1", *flags(settings)]
    played = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=300)
    assert played.returncode == 0, played.stderr
    expected = [in_the_environment(game, variant, settings, bots, seed)[1] for seed in range(11, 15)]
    digests = [dict([line.split()[1:]]) for line in played.stderr.splitlines() if line.startswith("digest ")]
    # In Lantern every second episode has the sides swapped.
    assert digests[:: 2 if game == "lantern" else 1] == expected
    assert played.stderr.count("leaving") == 1


@pytest.mark.parametrize(("game", "bots"), [("tandem", [None, "porter"]), ("lantern", [None] + ["warden"] * 5)])
def test_the_second_form_gets_the_view_and_gives_an_order(cli, game, bots):
    env = ParallelEnv(game, "sprint", bots=bots)
    env.reset(seed=8)
    while env.agents:
        env.step({"seat_0": policies.order_for(env.view("seat_0"))})
    seats = [bot or policy(game, "by_view") for bot in bots]
    results = json.loads(subprocess.check_output([cli, "play", game, *seats, "--variant=sprint", "--seed=8", "--json"]))
    differing = {key for key, value in env.results().items() if results[key] != value}
    assert differing == {"names"}


def test_the_example_cook_reads_its_view_and_serves_salad(cli):
    cook = "exec:" + shlex.join([sys.executable, "-B", salad_cook.__file__])
    command = [cli, "play", "cooking", cook, "brigade", "brigade", "brigade", "--variant=cramped", "--seed=1", "--json"]
    assert json.loads(subprocess.check_output(command))["delivered"][0] > 0


@pytest.mark.parametrize(
    ("game", "plays", "action", "message"),
    [
        ("tandem", "tandem", "int('sk-secret')", "failed: its act raised ValueError"),
        ("tandem", "lantern", "0", "the program plays lantern, but the episode is of tandem"),
        ("tandem", "tandem", "[0, 0, np.nan, 0, 0, 0]", "the action has effort NaN"),
        ("tandem", "tandem", "{'push': 1}", "the action is not an order"),
        ("lantern", "lantern", "[1, 2]", "has the shape (2,), but must have (6,)"),
        ("cooking", "cooking", "'north'", "must be one of noop, move_north"),
    ],
)
def test_a_program_that_goes_wrong_gets_an_error_and_no_score(cli, game, plays, action, message):
    bots = {"tandem": ["porter"], "lantern": ["warden"] * 5, "cooking": ["chef"] * 3}[game]
    command = [cli, "play", game, policy(plays, "go_wrong", action), *bots, "--json"]
    played = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert (played.returncode, played.stdout) == (1, "")
    last = played.stderr.splitlines()[-1]
    assert message in last
    assert "secret" not in last
    assert ("thinking" in played.stderr) == (game == plays)


def test_run_player_says_what_it_lacks(monkeypatch):
    for variable in ("COWORLD_PLAYER_WS_URL", "COGAMES_ENGINE_WS_URL", "COGARENA_EPISODES_URL"):
        monkeypatch.delenv(variable, raising=False)
    with pytest.raises(RuntimeError, match="cogarena play tandem"):
        run_player("tandem", print)
    with pytest.raises(RuntimeError, match='"tandem"'):
        run_player("tandme", print)
    for functions in ({}, {"act": print, "decide": print}, {"act": 1}):
        with pytest.raises(TypeError, match="one function"):
            run_player("tandem", **functions)
