"""A cog learns to serve salad in the cramped kitchen by Q-learning, while the other three stand still.

python python/examples/train_cramped.py
"""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cogarena import VectorEnv

CENTRE = 102
# The cramped room never fills more tokens than this.
TOKENS = 100
ITEMS = [
    "veg",
    "meat",
    "chopped_veg",
    "chopped_meat",
    "clean_plate",
    "dirty_plate",
    "dish_salad",
    "dish_soup",
    "dish_fries",
]
CHOPPER = ["chop_veg_progress", "chop_meat_progress", "chopped_veg", "chopped_meat"]
# A state is a column, a row, what is in hand, what is on the chopping station, and whether salad is wanted.
SHAPE = (13, 13, len(ITEMS) + 1, len(CHOPPER) + 1, 2)
STATES, ACTIONS = math.prod(SHAPE), 5
DISCOUNT, WANDERING = 0.9, 0.03
# Two tables learn from the same steps. The first starts out hopeful and learns fast, so it tries everything and
# steers the training. The second believes only what has paid, and is the policy.
HOPES, RATES = np.array([0.3, 0]), np.array([0.7, 0.05])


def states(observations: NDArray[np.uint8], legend: dict[str, Any]) -> NDArray[np.intp]:
    """Boil the first cog's tokens down to one number."""
    ids = {feature["name"]: feature["id"] for feature in legend["features"]}
    location, feature, value = np.moveaxis(observations[:, 0, :TOKENS], -1, 0).copy()

    def which(names: list[str], cell: Any) -> Any:
        table = np.zeros(256, np.uint8)
        table[[ids[f"inv:{name}"] for name in names]] = np.arange(1, len(names) + 1)
        return (table[feature] * (location == cell)).max(-1)

    def tagged(tag: str) -> Any:
        return (location * ((feature == ids["tag"]) & (value == legend["tags"].index(tag)))).max(-1)

    # The plate station is in sight from nearly every tile, so it tells the cog where it stands.
    row, column = np.divmod(tagged("type:plate_station"), 16)
    chopper = which(CHOPPER, tagged("type:chopping_station")[..., None])
    wanted = (feature == ids["inv:queue_salad"]).any(-1)
    return np.asarray(np.ravel_multi_index((column, row, which(ITEMS, CENTRE), chopper, wanted), SHAPE))


def play(env: VectorEnv, seed: int, values: NDArray[np.float64], learners: NDArray[np.float64] | None = None) -> float:
    """Play an episode in every environment, mostly by the best of values, and return the mean number of dishes."""
    random = np.random.default_rng(seed)
    state = states(env.reset(seed)[0], env.legend)
    actions = np.zeros((env.num_envs, len(env.agents)), np.intp)
    while True:
        heeds = random.random((env.num_envs, 1)) > WANDERING
        actions[:, 0] = action = (values[state] * heeds + 1e-12 * random.random((env.num_envs, ACTIONS))).argmax(-1)
        observations, rewards, done, infos = env.step(actions)
        if done.all():
            return float(np.floor(infos["score"][:, 0]).mean())
        following = states(observations, env.legend)
        if learners is not None:
            target = rewards[:, :1] + DISCOUNT * learners[following].max(1)
            learners[state, action] += RATES * (target - learners[state, action])
        state = following


def main(rounds: int = 8, seed: int = 0) -> tuple[float, float]:
    """Train, and return the dishes of random play and of the policy, on seeds that it has not seen."""
    env = VectorEnv("cooking", "cramped", num_envs=64)
    tables = np.full((STATES, ACTIONS, len(HOPES)), HOPES)
    for lesson in range(rounds):
        dishes = play(env, seed + lesson * env.num_envs, tables[..., 0], tables)
        print(f"round {lesson + 1:2}: {dishes:5.2f} dishes an episode")
    unseen = seed + rounds * env.num_envs
    at_random, trained = play(env, unseen, np.zeros((STATES, ACTIONS))), play(env, unseen, tables[..., 1])
    print(f"on {env.num_envs} new seeds: random play serves {at_random:.2f} dishes, and the policy {trained:.2f}")
    return at_random, trained


if __name__ == "__main__":
    main()
