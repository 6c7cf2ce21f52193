import multiprocessing
import subprocess
import sys
import threading

import numpy as np
import pytest

from cogarena import ParallelEnv, VectorEnv


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"game": "cookin"}, ValueError, 'did you mean "cooking"'),
        ({"variant": "attic"}, ValueError, "unknown cooking variant"),
        ({"settings": {"max_step": 5}}, ValueError, 'did you mean "max_steps"'),
        ({"settings": {"max_steps": 0}}, ValueError, "max_steps is 0, but must be"),
        ({"settings": {"max_steps": object()}}, TypeError, "not a JSON value"),
        ({"settings": {"seed": 1}}, ValueError, "pass it to reset"),
        ({"game": "lantern", "settings": {"turnTicks": 77}}, ValueError, "must divide"),
        ({"bots": ["chef"]}, ValueError, "bots fill every seat"),
        ({"bots": [None, "warden"]}, ValueError, "unknown cooking bot"),
        ({"bots": [None] * 5}, ValueError, "has 4 seats"),
        ({"bots": "chef"}, TypeError, "must be a list"),
        ({"bots": None}, TypeError, "must be a list"),
        ({"bots": [1, None]}, ValueError, "^bots takes text, not this number"),
        ({"variant": 3}, ValueError, "^variant takes text"),
        ({"settings": "max_steps=3"}, TypeError, "must be a dict"),
        ({"num_envs": 10**30}, ValueError, "^num_envs takes a 64-bit whole number"),
        ({"num_envs": 0}, ValueError, "num_envs is 0"),
        ({"num_envs": 10**9}, ValueError, "must be 1 to 8192"),
        ({"num_envs": 2.5}, TypeError, "integer"),
        ({"threads": -1}, ValueError, "threads is -1"),
    ],
)
def test_a_bad_configuration(arguments, error, message):
    with pytest.raises(error, match=message):
        VectorEnv(**{"game": "cooking", "num_envs": 2, **arguments})


@pytest.mark.parametrize(
    ("seed", "error"), [(-1, ValueError), (2**32, ValueError), (2**70, ValueError), (1.5, TypeError)]
)
def test_a_bad_seed(seed, error):
    with pytest.raises(error):
        ParallelEnv("cooking").reset(seed=seed)


@pytest.mark.parametrize(
    ("game", "action", "error", "message"),
    [
        ("cooking", 5, ValueError, "seat 0 has move 5, but that must be a whole number from 0 to 4"),
        ("cooking", -1, ValueError, "move -1"),
        ("cooking", 1.5, ValueError, "move 1.5"),
        ("cooking", [1, 2], ValueError, r"shape \(2,\)"),
        ("cooking", None, TypeError, "must be numeric"),
        ("cooking", "move_north", ValueError, "takes a number"),
        ("tandem", [0, 0, np.nan, 0, 0, 0], ValueError, "effort NaN"),
        ("tandem", (np.zeros(6), None), ValueError, r"seat_0 has parts of unequal shapes, .* \(6,\): \(array"),
        ("tandem", 0.5, ValueError, "shape"),
        ("tandem", {"drvie": [1, 0]}, ValueError, "not an order"),
        ("lantern", [0, 1235, 0, 0, 0, 0], ValueError, "target_x 1235"),
        ("lantern", {"intent": "dance"}, ValueError, '"intent" must be one of'),
    ],
)
def test_a_bad_action_changes_nothing(game, action, error, message):
    env = ParallelEnv(game)
    env.reset(seed=1)
    before = env.view("seat_0")
    with pytest.raises(error, match=message):
        env.step({**{agent: env.action_space(agent).sample() for agent in env.agents}, "seat_0": action})
    assert env.view("seat_0") == before


def test_missing_and_unknown_agents():
    env = ParallelEnv("cooking", bots=[None, "chef"])
    env.reset()
    with pytest.raises(ValueError, match="no action for seat_2"):
        env.step({"seat_0": 0})
    with pytest.raises(ValueError, match="unknown agent 'seat_1'"):
        env.step({"seat_0": 0, "seat_1": 0, "seat_2": 0})
    with pytest.raises(TypeError, match="dict by agent"):
        env.step([0, 0])


def test_a_strategy_that_a_server_would_cut():
    env = ParallelEnv("cooking")
    env.reset()
    assert "é" * 1200 in env.prompt("seat_0", "é" * 1200).system
    with pytest.raises(ValueError, match=r"has 1201 characters.* cut it at 1200"):
        env.prompt("seat_0", "é" * 1201)


def test_one_bad_action_holds_back_the_whole_batch():
    env, fresh = VectorEnv("cooking", num_envs=40), VectorEnv("cooking", num_envs=40)
    env.reset(seed=1)
    fresh.reset(seed=1)
    actions = np.full((40, 4), 4)
    with pytest.raises(ValueError, match=r"shape \(39, 4\), but must have \(40, 4\)"):
        env.step(actions[1:])
    actions[39, 2] = 9
    with pytest.raises(ValueError, match="seat 2 of env 39"):
        env.step(actions)
    np.testing.assert_equal(env.step(actions % 5)[0], fresh.step(actions % 5)[0])


def test_calls_at_the_wrong_time(tmp_path):
    env = ParallelEnv("cooking", settings={"max_steps": 1})
    rest = dict.fromkeys(env.possible_agents, 0)
    with pytest.raises(RuntimeError, match="call reset first"):
        env.step(rest)
    env.reset()
    with pytest.raises(RuntimeError, match="not over"):
        env.save_replay(tmp_path / "replay")
    assert not (tmp_path / "replay").exists()
    env.step(rest)
    with pytest.raises(RuntimeError, match="the episode is over"):
        env.step(rest)
    env.close()
    env.close()
    for use in (env.reset, env.results, lambda: env.step(rest), lambda: env.view("seat_0")):
        with pytest.raises(RuntimeError, match="closed"):
            use()


def test_closing_while_other_threads_step():
    env = VectorEnv("cooking", num_envs=32, copy=False)
    env.reset()
    stepping, errors = threading.Semaphore(0), []

    def step():
        try:
            while True:
                env.step(np.ones((32, 4)))
                stepping.release()
        except RuntimeError as error:
            errors.append(str(error))

    threads = [threading.Thread(target=step, daemon=True) for _ in range(3)]
    for thread in threads:
        thread.start()
    assert all(stepping.acquire(timeout=60) for _ in range(50))
    env.close()
    for thread in threads:
        thread.join(60)
    assert errors == ["the environment is closed"] * 3


def first_observation(seed):
    return VectorEnv("tandem", num_envs=32).reset(seed)[0]


@pytest.mark.parametrize("method", ["spawn", "forkserver"])
def test_workers_that_start_afresh_work(method):
    expected = [first_observation(seed) for seed in (1, 2)]
    with multiprocessing.get_context(method).Pool(2) as pool:
        np.testing.assert_equal(pool.map_async(first_observation, [1, 2]).get(120), expected)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_fork_after_use_names_the_fix():
    first_observation(1)
    with multiprocessing.get_context("fork").Pool(1) as pool, pytest.raises(RuntimeError, match="spawn"):
        pool.apply_async(first_observation, [1]).get(120)


def test_a_fork_before_use_works():
    script = """
import multiprocessing, cogarena
def seats(game): return len(cogarena.ParallelEnv(game).reset()[0])
print(multiprocessing.get_context("fork").Pool(2).map(seats, ["tandem", "cooking"]))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True, timeout=120) == "[2, 4]\n"
