"""Steps a second of CPU time, on one core and with random actions: cogarena beside other engines.

python python/benchmarks/compare.py

It needs mettagrid, and measures JaxMARL's Overcooked too if that is installed.
A step moves every agent of one environment.
"""

import importlib.util
import json
import os
import tempfile
import time
from collections.abc import Callable
from itertools import cycle
from pathlib import Path
from typing import Any

import numpy as np
from mettagrid_twin import twin

from cogarena import GymEnv, ParallelEnv, VectorEnv

# The contenders take turns, so that a busy machine slows them alike.
ROUNDS, SECONDS = 10, 0.3
BATCH = 64
# Each contender cycles through this many ready-made batches of actions.
DRAWS = 1009

Work = Callable[[], int]


def rate(work: Work) -> float:
    """Run work for a while. It says how many steps it made."""
    steps, calls, start = 0, 1, time.process_time()
    while (spent := time.process_time() - start) < SECONDS:
        for _ in range(calls):
            steps += work()
        # Reading the clock costs as much as a quick step does.
        calls *= 2 if spent < SECONDS / 50 else 1
    return steps / spent


def parallel() -> Work:
    """Step Cooking behind PettingZoo's API, resets included."""
    env = ParallelEnv("cooking")
    env.reset()
    draws = cycle([{agent: env.action_space(agent).sample() for agent in env.agents} for _ in range(DRAWS)])

    def work() -> int:
        env.step(next(draws))
        if not env.agents:
            env.reset()
        return 1

    return work


def single(bot: str) -> Work:
    """Step Cooking behind Gymnasium's API, resets and the three bots' decisions included."""
    env = GymEnv("cooking", bots=[bot])
    env.reset()
    draws = cycle([env.action_space.sample() for _ in range(DRAWS)])

    def work() -> int:
        if env.step(next(draws))[2]:
            env.reset()
        return 1

    return work


def vector(game: str, num_envs: int = BATCH, copy: bool = True) -> Work:
    """Step cogarena's vector environment, resets included."""
    env = VectorEnv(game, num_envs=num_envs, threads=1, copy=copy)
    env.reset()
    pool = np.array([env.single_action_space.sample() for _ in range(DRAWS)])
    draws = cycle(pool[np.random.default_rng().integers(0, DRAWS, (DRAWS, num_envs, len(env.agents)))])

    def work() -> int:
        env.step(next(draws))
        return num_envs

    return work


def mettagrid() -> Work:
    """Step mettagrid's C++ core itself, under its Python wrapper, on open-kitchen's map, and never reset it."""
    env = ParallelEnv("cooking", settings={"max_steps": 1})
    env.reset()
    env.step(dict.fromkeys(env.agents, 0))
    with tempfile.TemporaryDirectory() as folder:
        env.save_replay(Path(folder, "replay"))
        rows = json.loads(Path(folder, "replay").read_bytes())["kitchen"]["rows"]
    core = twin(rows, seed=0, max_steps=0)._c_sim
    actions = core.actions()
    draws = cycle(np.random.default_rng().integers(0, 5, (DRAWS, 4), actions.dtype))

    def work() -> int:
        actions[:] = next(draws)
        core.step()
        return 1

    return work


def jaxmarl() -> Work:
    """Step JaxMARL's two-agent cramped_room, compiled and vectorised, a batch for each call from Python."""
    import jax
    from jaxmarl import make

    env = make("overcooked")
    keys = jax.random.split(jax.random.PRNGKey(0), BATCH)
    step = jax.jit(jax.vmap(env.step))
    state: Any = jax.vmap(env.reset)(keys)[1]
    rows = np.random.default_rng().integers(0, env.action_space(env.agents[0]).n, (DRAWS, len(env.agents), BATCH))
    draws = cycle([jax.device_put(dict(zip(env.agents, row, strict=True))) for row in rows])

    def work() -> int:
        nonlocal state
        state = jax.block_until_ready(step(keys, state, next(draws)))[1]
        return BATCH

    return work


def main() -> None:
    """Print the table."""
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    contenders: dict[str, Callable[[], Work]] = {
        "mettagrid, open-kitchen's map": mettagrid,
        f"Cooking, {BATCH} envs": lambda: vector("cooking"),
        f"Cooking, {BATCH} envs, copy=False": lambda: vector("cooking", copy=False),
        "Cooking, 1024 envs": lambda: vector("cooking", 1024),
        "Cooking, 1 env": lambda: vector("cooking", 1),
        "Cooking, 1 env, copy=False": lambda: vector("cooking", 1, copy=False),
        "Cooking, ParallelEnv": parallel,
        "Cooking, GymEnv beside 3 brigades": lambda: single("brigade"),
        f"Tandem, {BATCH} envs (48 ticks a step)": lambda: vector("tandem"),
        f"Lantern, {BATCH} envs (120 ticks a step)": lambda: vector("lantern"),
    }
    if importlib.util.find_spec("jaxmarl"):
        contenders[f"JaxMARL Overcooked, {BATCH} envs"] = jaxmarl
    works = [prepare() for prepare in contenders.values()]
    # The first round only warms up.
    rates = np.median([[rate(work) for work in works] for _ in range(ROUNDS + 1)][1:], axis=0)
    baseline = rates[0]
    for name, steps in zip(contenders, rates, strict=True):
        ratio = f"{steps / baseline:6.1f}x mettagrid" if "ticks" not in name else ""
        print(f"{name:40}{steps:12,.0f} steps/s  {ratio}".rstrip(), flush=True)


if __name__ == "__main__":
    main()
