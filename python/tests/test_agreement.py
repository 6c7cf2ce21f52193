"""The example players give the same episode through the CLI, a server and this package."""

import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import cooking_player
import lantern_player
import numpy as np
import pytest
import tandem_player
from mettagrid_twin import twin

from cogarena import ParallelEnv

SEED = 271828
SEATS = {"lantern": 6, "tandem": 2, "cooking": 4}
# No player may be late, however busy the machine.
SETTINGS = {
    "lantern": {"turnBudgetSeconds": 60, "wallClockBudgetSeconds": 700},
    "tandem": {"turnBudgetMs": 60000, "attempt1Ms": 50000, "minBatchSpacingMs": 0, "wallClockBudgetSeconds": 700},
    "cooking": {"max_steps": 150, "step_seconds": 0.01, "policy_action_timeout_seconds": 5},
}
VARIANT = {
    "lantern": {"prepTicks": 240, "huntTicks": 480},
    "tandem": {"maxTicks": 900},
    "cooking": {"layout": "cramped"},
}


def player(game):
    return [sys.executable, "-B", str(Path(cooking_player.__file__).with_name(f"{game}_player.py"))]


def decide(game, env, agent, observation):
    if game == "cooking":
        cells = cooking_player.decode({"observation": env.legend}, observation.tolist())
        return env.action_fields[0]["labels"].index(cooking_player.first_step(cells, cooking_player.destination(cells)))
    view = env.view(agent)
    if game == "tandem":
        return tandem_player.decide(view)
    return lantern_player.decide("seeker" if "lit" in view else "hider", view)


def through_python(game, settings, folder):
    env = ParallelEnv(game, settings=settings)
    observations, infos = env.reset(seed=SEED)
    while env.agents:
        asked = [agent for agent in env.agents if infos[agent]["asked"]]
        observations, _, _, _, infos = env.step({a: decide(game, env, a, observations[a]) for a in asked})
    env.save_replay(folder / "python")
    return folder / "python"


def through_cli(cli, game, settings, folder):
    flags = [f"--set={key}={value}" for key, value in settings.items()]
    policy = f"exec:{shlex.join(player(game))}"
    command = [cli, "play", game, policy, policy, f"--seed={SEED}", "--out=cli", *flags]
    subprocess.run(command, cwd=folder, check=True, timeout=300)
    return folder / "cli" / "replay"


def through_server(cli, game, settings, folder):
    tokens = [f"token-{seat}" for seat in range(SEATS[game])]
    (folder / "config.json").write_text(json.dumps({**settings, "seed": SEED, "tokens": tokens}))
    command = [cli, "serve", game, "--config=config.json", "--out=server"]
    listen = {"COGAME_HOST": "127.0.0.1", "COGAME_PORT": "0"}
    with subprocess.Popen(command, cwd=folder, env=listen, stderr=subprocess.PIPE, text=True) as server:
        try:
            address = next(found[1] for line in server.stderr if (found := re.search(r"address=(\S+)", line)))
            urls = [f"ws://{address}/player?slot={seat}&token={token}" for seat, token in enumerate(tokens)]
            players = [subprocess.Popen(player(game), env={**os.environ, "COWORLD_PLAYER_WS_URL": url}) for url in urls]
            assert [process.wait(300) for process in players] == [0] * len(players)
            next(line for line in server.stderr if "results" in line)
        finally:
            server.terminate()
    return folder / "server" / "replay"


def digests(cli, game, replay):
    if game == "tandem":
        return json.loads(subprocess.check_output([cli, "replay", "summary", replay]))["hashChain"]
    return json.loads(replay.read_bytes())["keyframes" if game == "lantern" else "ticks"]


def test_one_seed_and_the_same_orders_give_the_same_digests(game, cli, tmp_path):
    settings = SETTINGS[game] | VARIANT[game]
    ours = digests(cli, game, through_python(game, settings, tmp_path))
    assert ours
    assert digests(cli, game, through_cli(cli, game, settings, tmp_path)) == ours
    assert digests(cli, game, through_server(cli, game, settings, tmp_path)) == ours


@pytest.mark.parametrize("kitchen", ["open-kitchen", "cramped", "figure-eight"])
def test_walking_gives_the_tokens_of_the_real_mettagrid(kitchen, tmp_path):
    """Its twin has no recipes or tickets, so cogs keep to the floor, and the board's contents are left out."""
    steps = 300
    env = ParallelEnv("cooking", kitchen, settings={"max_steps": steps})
    env.reset(seed=SEED)
    while env.agents:
        env.step(dict.fromkeys(env.agents, 0))
    env.save_replay(tmp_path / "replay")
    rows = json.loads((tmp_path / "replay").read_bytes())["kitchen"]["rows"]
    names = [feature["name"] for feature in env.legend["features"]]
    real = twin(rows, SEED, steps, [name[4:] for name in names if re.fullmatch(r"inv:\w+", name)])
    assert [feature.model_dump() for feature in real.features] == env.legend["features"]
    assert real.config.game.id_map().tag_names() == env.legend["tags"]

    random = np.random.default_rng(SEED)
    observations, _ = env.reset(seed=SEED)
    while env.agents:
        actions = {}
        for seat, (agent, tokens) in enumerate(observations.items()):
            kept = [token for token in tokens.tolist() if token[0] < 255 and not names[token[1]].startswith("inv:")]
            assert kept == [token for token in real._c_sim.observations()[seat].tolist() if token[0] < 255]
            solid = {location for location, feature, value in kept if names[feature] == "tag" and value > 0}
            actions[agent] = random.choice(
                [move for move, to in enumerate([102, 86, 118, 101, 103]) if to not in solid]
            )
        real._c_sim.actions()[:] = list(actions.values())
        real.step()
        observations = env.step(actions)[0]
