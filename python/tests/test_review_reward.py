import json
import subprocess

import numpy as np
import pytest

from cogarena import ParallelEnv, VectorEnv

CASES = {
    "tandem": {"game": "tandem", "settings": {"maxTicks": 1200}, "bots": [None, "porter"]},
    "lantern": {"game": "lantern", "settings": {"prepTicks": 240, "huntTicks": 480}, "bots": [None, "warden"]},
    "both teams": {"game": "lantern", "settings": {"prepTicks": 120, "huntTicks": 360}},
    "moves": {"game": "cooking", "settings": {"max_steps": 200}, "bots": [None, "chef"]},
    "plans": {"game": "cooking", "settings": {"max_steps": 200}, "bots": [None, "chef"], "plans": True},
}


def play(options, path):
    """Return the first infos, and each step's rewards, by agent."""
    env = ParallelEnv(**options)
    _, first = env.reset(seed=3)
    for seed, agent in enumerate(env.agents):
        env.action_space(agent).seed(seed)
    steps = []
    while env.agents:
        steps.append(env.step({agent: env.action_space(agent).sample() for agent in env.agents})[1])
    env.save_replay(path)
    return first, {agent: np.array([step[agent] for step in steps]) for agent in first}, env.results()["scores"]


@pytest.mark.parametrize("case", CASES)
def test_rewards_lead_from_the_reviews_first_value_to_the_score(case, cli, tmp_path):
    first, rewards, scores = play({**CASES[case], "review_rollouts": 2}, tmp_path / "reviewed")
    for agent, info in first.items():
        assert info["value"] + rewards[agent].sum() == pytest.approx(scores[int(agent[-1])])
    assert np.count_nonzero(rewards["seat_0"]) >= 3

    play(CASES[case], tmp_path / "plain")
    assert (tmp_path / "reviewed").read_bytes() == (tmp_path / "plain").read_bytes()

    if case in ("tandem", "moves"):
        review = json.loads(subprocess.check_output([cli, "review", tmp_path / "plain", "--json"]))
        curve = np.array([point["value"] for point in review["curve"]])
        values = first["seat_0"]["value"] + np.cumsum([0, *rewards["seat_0"]])
        ticks = [point["tick"] for point in review["curve"]]
        # Both are means of a few roll-outs, and the review also fills in the champion's own dips.
        errors = abs((values if case == "tandem" else values[ticks]) - curve)
        assert np.median(errors) < 0.1 * np.ptp(curve)


def test_wasted_turns_are_charged_as_they_happen():
    def rewards(rollouts):
        env = ParallelEnv("tandem", review_rollouts=rollouts)
        env.reset(seed=3)
        return [env.step({agent: {"effort": 0} for agent in env.agents})[1]["seat_0"] for _ in range(15)]

    assert not any(rewards(0))
    assert max(rewards(1)[-3:]) < -0.005


def test_a_batch_gives_each_new_episodes_first_value():
    env = VectorEnv("tandem", num_envs=2, settings={"maxTicks": 100}, review_rollouts=1)
    start, totals, endings = env.reset(seed=1)[1]["value"], 0, 0
    for _ in range(7):
        _, rewards, done, infos = env.step(np.ones((2, 2, 6)))
        totals = totals + rewards
        if done.all():
            np.testing.assert_allclose(start + totals, infos["score"], atol=1e-12)
            start, totals, endings = infos["value"], 0, endings + 1
    assert endings == 2
