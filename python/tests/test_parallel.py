import copy
import json
import pickle
import subprocess

import numpy as np
import pytest
from pettingzoo.test import parallel_api_test, parallel_seed_test

from cogarena import ParallelEnv

BOT = {"lantern": "warden", "tandem": "porter", "cooking": "brigade"}


def sample(env):
    return {agent: env.action_space(agent).sample() for agent in env.agents}


def named(env, observation):
    """An observation of floats, by name and in the view's units."""
    return {f["name"]: value * f["scale"] for f, value in zip(env.legend["features"], observation, strict=True)}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("with_bots", [False, True])
def test_pettingzoo_accepts_it(game, with_bots):
    def make():
        return ParallelEnv(game, bots=[None, BOT[game]] if with_bots else [])

    parallel_api_test(make(), num_cycles=1000)
    parallel_seed_test(make)


def test_rewards_sum_to_the_score_of_a_replay_that_verifies(game, cli, tmp_path):
    env = ParallelEnv(game, bots=[BOT[game], None, BOT[game]][: 2 if game == "tandem" else 3])
    env.reset(seed=5)
    totals = dict.fromkeys(env.agents, 0.0)
    while env.agents:
        observations, rewards, terminated, truncated, infos = env.step(sample(env))
        for agent, reward in rewards.items():
            totals[agent] += reward
            assert env.observation_space(agent).contains(observations[agent])
            assert infos[agent]["score"] == pytest.approx(totals[agent])
    assert all(terminated.values())
    assert not any(truncated.values())
    scores = env.results()["scores"]
    assert totals == pytest.approx({agent: scores[int(agent[-1])] for agent in totals})
    assert max(scores) > 0
    env.save_replay(tmp_path / "replay")
    subprocess.run([cli, "replay", "verify", tmp_path / "replay"], check=True)


def test_copies_on_neighbouring_seeds_do_not_repeat_each_other():
    env = ParallelEnv("tandem", settings={"maxTicks": np.int64(190)})

    def seeds_from(first):
        seeds = []
        for seed in [first, None, None, None]:
            env.reset(seed=seed)
            while env.agents:
                env.step({agent: np.zeros(6) for agent in env.agents})
            assert env.seeds == [env.results()["seed"]]
            seeds += env.seeds
        return seeds

    copies = [seeds_from(np.int32(first)) for first in range(4)]
    assert [seeds[0] for seeds in copies] == [0, 1, 2, 3]
    assert len({seed for seeds in copies for seed in seeds}) == 16
    assert seeds_from(2) == copies[2]


def test_the_prompt_is_the_one_that_the_cli_shows(cli, tmp_path):
    (tmp_path / "carry.md").write_text("Carry gently.")
    shown = subprocess.check_output(
        [cli, "prompt", "tandem", tmp_path / "carry.md", "--turn", "0", "--seed", "4"], text=True
    )
    env = ParallelEnv("tandem")
    env.reset(seed=4)
    prompt = env.prompt("seat_0", "Carry gently.")
    assert prompt.system in shown
    assert prompt.user in shown
    view = env.view("seat_0")
    del view["strain"]["note"]  # It never changes, so a model is not sent it.
    assert json.loads(prompt.user[prompt.user.index('{"turn"') :]) == view


def test_a_cooking_view_remembers_what_has_left_the_window():
    env = ParallelEnv("cooking", "figure-eight")
    env.reset(seed=1)
    for move in [3, *[4] * 9]:
        env.step({**dict.fromkeys(env.agents, 0), "seat_0": move})
    chopper = next(station for station in env.view("seat_0")["stations"] if station["name"] == "chop")
    assert chopper["ticks_ago"] == 5


def test_a_lantern_seat_that_is_not_asked_sees_nothing_and_needs_no_action():
    env = ParallelEnv("lantern")
    observations, infos = env.reset(seed=1)
    assert [info["asked"] for info in infos.values()] == [True, False] * 3
    assert not observations["seat_1"].any()
    assert env.view("seat_1") is None
    assert env.prompt("seat_1") is None
    env.step({agent: {"intent": "wait"} for agent in env.agents if infos[agent]["asked"]})


def test_turns_that_ask_only_bots_are_skipped():
    env = ParallelEnv("lantern", bots=["warden", None])
    env.reset(seed=1)
    assert env.view("seat_1")["act"] == "hunt"


def test_lantern_numbers_say_what_the_view_says_and_no_more():
    env = ParallelEnv("lantern", bots=[None, "warden"])
    sightings = 0
    for seed in range(5):
        observations, _ = env.reset(seed=seed)
        while env.agents:
            for agent in env.agents:
                if view := env.view(agent):
                    numbers = named(env, observations[agent])
                    assert [numbers["you.x"], numbers["you.y"]] == pytest.approx(view["you"]["pos"], abs=0.01)
                    foes = view["seekers_seen"] if numbers["hider"] else view["lit"]["hiders"]
                    places = {int(foe["alias"][-1]) - 1: foe["pos"] for foe in foes}
                    for rank in range(3):
                        assert [round(numbers[f"foe{rank}.{axis}"]) for axis in "xy"] == places.get(rank, [0, 0])
                    sightings += len(foes)
            observations = env.step(sample(env))[0]
    assert sightings > 0


def test_tandem_numbers_say_what_the_view_says():
    env = ParallelEnv("tandem", bots=["porter", None])
    observations, _ = env.reset(seed=2)
    while env.agents:
        view, numbers = env.view("seat_1"), named(env, observations["seat_1"])
        assert [numbers["strain.x"], numbers["strain.y"]] == pytest.approx(view["strain"]["vec"], abs=0.01)
        for i, wall in enumerate(view["room"]["walls"]):
            assert numbers[f"wall{i}.high_dx"] + numbers["couch.x"] == pytest.approx(wall["x"][1], abs=0.001)
        assert sum(numbers[f"pillar{i}.present"] for i in range(6)) == len(view["room"]["pillars"])
        observations = env.step(sample(env))[0]


def spell(game, action, fields):
    if game == "tandem":
        x, y, *shares = action.tolist()
        return {"drive": [x, y], **dict(zip(["effort", "yield", "twist", "brace"], shares, strict=True))}
    intent, x, y, crate, aim, crawl = action
    intent, crate, aim = fields[0]["labels"][intent], fields[3]["labels"][crate], fields[4]["labels"][aim]
    order = {"intent": intent, "target": [int(x), int(y)], "crate": crate, "aim": aim, "crawl": int(crawl)}
    return f"I choose {json.dumps(order)}"


@pytest.mark.parametrize("game", ["lantern", "tandem"])
def test_numbers_and_words_give_the_same_episode(game, tmp_path):
    by_number, by_word = ParallelEnv(game), ParallelEnv(game)
    by_number.reset(seed=8)
    by_word.reset(seed=8)
    while by_number.agents:
        actions = sample(by_number)
        by_number.step(actions)
        by_word.step({agent: spell(game, action, by_word.action_fields) for agent, action in actions.items()})
    by_number.save_replay(tmp_path / "numbers")
    by_word.save_replay(tmp_path / "words")
    assert (tmp_path / "numbers").read_bytes() == (tmp_path / "words").read_bytes()


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_is_a_new_environment(duplicate):
    env = ParallelEnv("cooking", "ring", bots=[None, "chef"])
    first, _ = env.reset(seed=3)
    other = duplicate(env)
    with pytest.raises(RuntimeError, match="call reset"):
        other.step(sample(other))
    env.close()
    np.testing.assert_equal(other.reset(seed=3)[0], first)


def test_an_action_outside_the_box_is_clipped_and_never_read_as_a_percentage():
    def last_order(action):
        env = ParallelEnv("tandem", bots=[None, "porter"])
        env.reset(seed=1)
        env.step({"seat_0": action})
        return env.view("seat_0")["your_last_order"]

    clipped = last_order(np.array([3, -4, 1.05, -0.2, -np.inf, 45]))
    assert clipped == last_order([1, -1, 1, 0, -1, 1])
    assert clipped == last_order({"drive": [3, -4], "effort": 1, "yield": -0.2, "twist": -1, "brace": 1})
    assert clipped["effort"] == 1
