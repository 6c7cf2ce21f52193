"""Prompts, replies and plans, for training a language model."""

import json
import subprocess

import numpy as np
import pytest
from pettingzoo.test import parallel_api_test

from cogarena import GymEnv, GymVectorEnv, ParallelEnv, VectorEnv

PUSH = 'I will push. {"drive": [1, 0], "effort": 0.6}'


@pytest.mark.parametrize(("game", "fallback"), [("lantern", "warden"), ("tandem", "porter")])
def test_the_fallback_plays_for_an_unreadable_reply(game, fallback, cli, tmp_path):
    env = ParallelEnv(game)
    _, infos = env.reset(seed=2)
    while env.agents:
        asked = [agent for agent in env.agents if infos[agent]["asked"]]
        infos = env.step(dict.fromkeys(env.agents, "I would rather not\0\ud800"))[4]
        assert [agent for agent, info in infos.items() if info["unreadable"] and info["reason"]] == asked
    played = subprocess.check_output([cli, "play", game, fallback, "--seed=2", "--json"], cwd=tmp_path)
    assert env.results()["scores"] == json.loads(played)["scores"]
    env.save_replay(tmp_path / "replay")
    subprocess.run([cli, "replay", "verify", tmp_path / "replay"], check=True)


def test_the_flag_and_the_reason_are_each_steps_own():
    env = GymEnv("lantern", bots=["moth"])
    env.reset(seed=1)
    assert '"intent" must be one of' in env.step('{"intent": "dance"}')[4]["reason"]
    assert '"intent" must be one of' not in env.step("No.")[4]["reason"]
    assert env.step('{"intent": "wait"}')[4] == {"asked": True, "score": 0, "unreadable": False}


def test_a_retry_asks_only_the_agent_that_failed():
    env = ParallelEnv("tandem", retry=True)
    env.reset(seed=1)
    first = env.prompt("seat_1")
    _, rewards, _, _, infos = env.step({"seat_0": PUSH, "seat_1": "Hm."})
    assert [(info["asked"], info["unreadable"]) for info in infos.values()] == [(False, False), (True, True)]
    assert rewards == {"seat_0": 0, "seat_1": 0}
    assert env.prompt("seat_0") is None
    assert env.prompt("seat_1").user.removeprefix(first.user).strip()
    env.step({"seat_1": "Hm."})
    orders = [env.view(agent)["your_last_order"] for agent in env.agents]
    assert [(order["turn"], order["source"]) for order in orders] == [(0, "external"), (0, "fallback")]


@pytest.mark.parametrize("game", ["lantern", "tandem", "cooking"])
def test_a_batch_says_and_hears_what_single_environments_do(game):
    options = {"plans": game == "cooking", "settings": {"cooking": {"max_steps": 200}}.get(game)}
    vector = VectorEnv(game, num_envs=3, autoreset=False, **options)
    singles = [ParallelEnv(game, **options) for _ in range(3)]
    vector.reset([5, 5, 9])
    for env, seed in zip(singles, vector.seeds, strict=True):
        env.reset(seed)
    order = {"intent": "wait", "drive": [1, 0], "station": "chop"}
    kinds = [lambda: order, lambda: f"So: {json.dumps(order)}", lambda: "No.", vector.single_action_space.sample]
    for step in range(4):
        prompts = vector.prompts("Win.")
        assert prompts == [[env.prompt(agent, "Win.") for agent in env.agents] for env in singles]
        assert vector.views() == [[env.view(agent) for agent in env.agents] for env in singles]
        actions = [[p and kinds[(step + i + j) % 4]() for j, p in enumerate(row)] for i, row in enumerate(prompts)]
        observations, _, _, infos = vector.step(actions)
        for i, env in enumerate(singles):
            seen, _, _, _, told = env.step(dict(zip(env.agents, actions[i], strict=True)))
            np.testing.assert_equal(observations[i], [*seen.values()])
            assert infos["unreadable"][i].tolist() == [info["unreadable"] for info in told.values()]
            assert infos["reason"][i].tolist() == [info.get("reason", "") for info in told.values()]


def test_a_group_on_one_seed_plays_to_its_end():
    env = VectorEnv("tandem", num_envs=2, bots=[None, "porter"], autoreset=False)
    env.reset([3, 3])
    totals, ended, done = np.zeros((2, 1)), [], [False]
    while not all(done):
        # The first has porter's help, and delivers long before the second runs out of time.
        _, rewards, done, infos = env.step([["No."], ['{"effort": 0, "brace": 1}']])
        totals += rewards
        ended.append(done.tolist())
    assert ended.count([True, False]) > 3
    assert env.prompts() == [[None], [None]]
    assert totals[:, 0].tolist() == pytest.approx([env.results(i)["scores"][0] for i in range(2)])
    np.testing.assert_allclose(totals, infos["score"])


def test_a_gymnasium_batch_takes_a_list_of_replies():
    env = GymVectorEnv("tandem", num_envs=2)
    env.reset(seed=1)
    assert "Go." in env.prompts("Go.")[1].user
    assert env.step([PUSH, "No."])[4]["unreadable"].tolist() == [False, True]
    assert [view["your_last_order"]["source"] for view in env.views()] == ["external", "fallback"]


@pytest.mark.parametrize(
    ("actions", "error", "message"),
    [
        ([PUSH, PUSH], ValueError, r"lists with the shape \(2, 2\)"),
        ([[PUSH, PUSH], [PUSH]], ValueError, r"lists with the shape \(2, 2\)"),
        (PUSH, TypeError, "must be numeric"),
        ([[PUSH, PUSH], [PUSH, None]], TypeError, "seat_1 of env 1 must be numeric"),
        ([["No.", PUSH], [{}, PUSH]], ValueError, "seat 0 of env 1 is not an order"),
        ([["No.", PUSH], [[np.nan] * 6, PUSH]], ValueError, "seat 0 of env 1 has drive_x NaN"),
    ],
)
def test_a_bad_batch_of_replies_changes_nothing(actions, error, message):
    env, fresh = VectorEnv("tandem", num_envs=2), VectorEnv("tandem", num_envs=2)
    env.reset(1)
    fresh.reset(1)
    with pytest.raises(error, match=message):
        env.step(actions)
    np.testing.assert_equal(env.step(np.ones((2, 2, 6))), fresh.step(np.ones((2, 2, 6))))


@pytest.mark.filterwarnings("error")
def test_pettingzoo_accepts_plans():
    parallel_api_test(ParallelEnv("cooking", plans=True, settings={"max_steps": 200}))


def test_a_plan_in_numbers_is_the_one_in_words(tmp_path):
    def play(plan):
        env = GymEnv("cooking", "ring", plans=True, settings={"max_steps": 150})
        env.reset(seed=3)
        steps = 1
        while not env.step(plan)[2]:
            steps += 1
        env.save_replay(tmp_path / "replay")
        return steps, env.results()["aliases"], (tmp_path / "replay").read_bytes()

    fields = GymEnv("cooking", plans=True).action_fields
    words = {"station": "pot", "recipe": "soup", "zone": "left", "handoff": "seat_2", "yield_to": "none"}
    steps, aliases, replay = play([field["labels"].index(words[field["name"]]) for field in fields])
    assert steps == 3
    assert play({**words, "handoff": aliases[2]})[2] == replay
    assert play({**words, "handoff": aliases[1]})[2] != replay


def test_a_station_out_of_reach_is_flagged():
    env = GymEnv("cooking", "forced", plans=True)
    env.reset(seed=1)
    stations = env.action_fields[0]["labels"]
    illegal = next(station for station in stations if station not in env.view()["legal_stations"])
    assert "not a legal choice" in env.step([stations.index(illegal), 0, 0, 0, 0])[4]["reason"]


def test_an_episode_too_short_for_a_plan():
    with pytest.raises(ValueError, match="ends before it asks anything"):
        GymEnv("cooking", plans=True, settings={"max_steps": 20}).reset()


def test_only_cooking_has_plans():
    with pytest.raises(ValueError, match="tandem has no plans"):
        ParallelEnv("tandem", plans=True)
