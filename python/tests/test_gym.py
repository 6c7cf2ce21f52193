import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium import wrappers
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import AutoresetMode
from test_vector import SHORT

from cogarena import GymEnv, GymVectorEnv, ParallelEnv, VectorEnv


def name(game):
    return f"cogarena/{game.title()}-v0"


# Tandem's efforts run from 0 to 1, as its orders' do.
@pytest.mark.filterwarnings("error", "ignore:.*symmetric and normalized")
def test_gymnasium_accepts_it(game, capsys):
    check_env(gymnasium.make(name(game)).unwrapped)


@pytest.mark.parametrize(
    ("game", "bots", "seats"),
    [
        ("tandem", [], [None, "porter"]),
        ("tandem", ["mule", None], ["mule", None]),
        ("lantern", [None, "moth", "warden"], [None, "moth", "warden", "moth", "warden", "moth"]),
        ("cooking", ["chef"], [None, "chef", "chef", "chef"]),
        ("cooking", ["chef", "brigade", None], ["chef", "brigade", None, "chef"]),
    ],
)
def test_it_plays_the_episodes_of_a_parallel_environment(game, bots, seats):
    single = GymEnv(game, settings=SHORT[game], bots=bots)
    parallel = ParallelEnv(game, settings=SHORT[game], bots=seats)
    (agent,) = parallel.possible_agents
    for seed in (4, None):
        np.testing.assert_equal(single.reset(seed=seed), [part[agent] for part in parallel.reset(seed)])
        while parallel.agents:
            assert (single.view(), single.prompt("Go.")) == (parallel.view(agent), parallel.prompt(agent, "Go."))
            action = single.action_space.sample()
            np.testing.assert_equal(single.step(action), [part[agent] for part in parallel.step({agent: action})])
        assert single.results() == parallel.results()


@pytest.mark.parametrize(
    ("bots", "message"), [([None, None], "more than once"), (["mule", "mule"], "every seat"), (["chef"], "unknown")]
)
def test_a_line_up_that_has_no_one_seat_for_you(bots, message):
    with pytest.raises(ValueError, match=message):
        GymEnv("tandem", bots=bots)


@pytest.mark.parametrize("mode", AutoresetMode)
def test_the_vector_environment_is_gymnasiums_own(game, mode):
    options = {"num_envs": 3, "settings": SHORT[game], "render_mode": "ansi"}
    ours = gymnasium.make_vec(name(game), autoreset_mode=mode, **options)
    theirs = gymnasium.make_vec(
        name(game), vectorization_mode="sync", vector_kwargs={"autoreset_mode": mode}, **options
    )
    assert isinstance(ours, GymVectorEnv)
    assert ours.metadata == theirs.metadata
    assert (ours.observation_space, ours.action_space) == (theirs.observation_space, theirs.action_space)

    def reset(mask, seed=None):
        np.testing.assert_equal(*(env.reset(seed=seed, options={"reset_mask": mask}) for env in (ours, theirs)))

    np.testing.assert_equal(ours.reset(seed=7), theirs.reset(seed=7))
    endings = 0
    for step in range(20):
        actions = ours.action_space.sample()
        mine, expected = ours.step(actions), theirs.step(actions)
        np.testing.assert_equal(*([list(parts[4].pop("final_obs", ()))] for parts in (mine, expected)))
        np.testing.assert_equal(mine, expected)
        endings += mine[2].sum()
        if mode == AutoresetMode.DISABLED and mine[2].any():
            reset(mine[2])
        if step == 1:
            reset(np.array([False, True, False]), [1, 2, 3])
    assert endings >= 4
    assert ours.render() == theirs.render()


def test_without_autoreset_an_ended_episode_is_named():
    env = GymVectorEnv("cooking", num_envs=2, settings={"max_steps": 1}, autoreset_mode="Disabled")
    env.reset(seed=1)
    env.step([0, 0])
    assert env.results(1)["steps"] == 1
    env.reset(options={"reset_mask": np.array([True, False])})
    with pytest.raises(RuntimeError, match="episode of env 1 is over"):
        env.step([0, 0])


@pytest.mark.filterwarnings("error")
def test_gymnasiums_wrappers_accept_both():
    single = gymnasium.make(name("tandem"), settings=SHORT["tandem"], render_mode="rgb_array_list")
    single = wrappers.RecordEpisodeStatistics(wrappers.RescaleAction(single, np.float32(-1), np.float32(1)))
    single = wrappers.FrameStackObservation(wrappers.NormalizeObservation(wrappers.NormalizeReward(single)), 2)
    single.reset(seed=1)
    info = {}
    while "episode" not in info:
        info = single.step(single.action_space.sample())[4]
    assert info["episode"]["r"] == pytest.approx(info["score"])
    assert len(single.render()) == info["episode"]["l"] + 1

    many = gymnasium.make_vec(name("tandem"), 4, settings=SHORT["tandem"])
    for wrapper in ("RecordEpisodeStatistics", "NormalizeObservation", "NormalizeReward", "DictInfoToList"):
        many = getattr(wrappers.vector, wrapper)(many)
    many.reset(seed=1)
    random = np.random.default_rng(1)
    ended = [info for _ in range(15) for info in many.step(random.normal(size=(4, 6)))[4] if "episode" in info]
    assert len(ended) == 8
    assert [info["episode"]["r"] for info in ended] == pytest.approx([info["score"] for info in ended])


MAKERS = {
    "parallel": lambda: ParallelEnv("tandem"),
    "gym": lambda: GymEnv("tandem"),
    "gym vector": lambda: GymVectorEnv("tandem", num_envs=2),
    "vector": lambda: VectorEnv("tandem", num_envs=2),
    "drawn vector": lambda: VectorEnv("tandem", num_envs=2, draw_seeds=True),
}


def later_seeds(env):
    seeds = []
    for _ in range(5):
        env.reset()
        seeds += env._batch.seeds
    return seeds


@pytest.mark.parametrize("kind", MAKERS)
@pytest.mark.parametrize("seeded", [False, True])
def test_copies_do_not_repeat_each_other(kind, seeded):
    env = MAKERS[kind]()
    env.reset(seed=1 if seeded else None)
    copies = [env, copy.deepcopy(env), *(pickle.loads(pickle.dumps(env)) for _ in range(2))]
    seeds = [seed for each in copies for seed in later_seeds(each)]
    assert len(set(seeds)) == len(seeds)


@pytest.mark.parametrize("kind", sorted(MAKERS.keys() - {"vector"}))
def test_a_seed_decides_later_episodes_which_its_neighbours_do_not_share(kind):
    def after(seed):
        env = MAKERS[kind]()
        env.reset(seed=seed)
        return later_seeds(env)

    assert after(0) == after(0)
    seeds = after(0) + after(2) + after(4)
    assert len(set(seeds)) == len(seeds)
