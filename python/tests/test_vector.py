import numpy as np
import pytest
import train_cramped

from cogarena import ParallelEnv, VectorEnv

SHORT = {
    "lantern": {"prepTicks": 120, "huntTicks": 240},
    "tandem": {"maxTicks": 300},
    "cooking": {"max_steps": 7},
}


def draw(env):
    return np.array([[env.single_action_space.sample() for _ in env.agents] for _ in range(env.num_envs)])


@pytest.mark.parametrize(("threads", "copy"), [(1, True), (0, False)])
def test_it_plays_what_single_environments_play_across_resets(game, threads, copy):
    size = 19
    vector = VectorEnv(game, num_envs=size, settings=SHORT[game], threads=threads, copy=copy)
    singles = [ParallelEnv(game, settings=SHORT[game]) for _ in range(size)]
    seeds = [100 + i for i in range(size)]
    observations, _ = vector.reset(seed=100)
    np.testing.assert_equal(
        observations, [[*env.reset(seed)[0].values()] for env, seed in zip(singles, seeds, strict=True)]
    )
    for _ in range(25):
        actions = draw(vector)
        observations, rewards, done, infos = vector.step(actions)
        for i, env in enumerate(singles):
            seen, paid, _, _, told = env.step(dict(zip(env.agents, actions[i], strict=True)))
            assert rewards[i].tolist() == [*paid.values()]
            assert infos["score"][i].tolist() == [info["score"] for info in told.values()]
            assert done[i] == (not env.agents)
            if done[i]:
                seeds[i] += size
                seen, told = env.reset(seeds[i])
            np.testing.assert_equal(observations[i], [*seen.values()])
            assert infos["asked"][i].tolist() == [info["asked"] for info in told.values()]
    assert min(seeds) >= 100 + 2 * size


def test_arrays_are_the_callers_to_keep_or_to_scribble_on():
    kept, shared = VectorEnv("cooking", num_envs=2), VectorEnv("cooking", num_envs=2, copy=False)
    first, _ = kept.reset(seed=1)
    before = first.copy()
    shared.reset(seed=1)[0][:] = 7
    actions = np.asfortranarray([[1, 2, 3, 4], [4, 3, 2, 1]], dtype=np.uint8)
    np.testing.assert_equal(kept.step(actions)[0], shared.step(actions.tolist())[0])
    np.testing.assert_equal(first, before)


def test_the_example_learns_to_beat_random_play():
    at_random, trained = train_cramped.main()
    assert trained > at_random + 10
