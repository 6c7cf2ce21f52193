"""run_player sees and does what ParallelEnv does."""

import json
import shlex
import subprocess
import sys
from pathlib import Path

import policies
import pytest

from cogarena import ParallelEnv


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
        ("lantern", "default", {}, [None, "warden"] * 3, 3),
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
