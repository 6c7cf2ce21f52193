"""Lantern, Tandem and Collab Cooking as environments for learning.

`ParallelEnv` is one episode behind PettingZoo's API. `VectorEnv` steps many at once into NumPy arrays.
`GymEnv` and `GymVectorEnv` are one seat beside bots, which Gymnasium makes by names such as "cogarena/Tandem-v0".
`run_player` puts a policy in a seat of the workbench or of a league.
"""

import gymnasium

from cogarena._batch import Prompt
from cogarena.gym import GymEnv
from cogarena.gym_vector import GymVectorEnv
from cogarena.parallel import ParallelEnv
from cogarena.player import Seat, run_player
from cogarena.vector import VectorEnv

__all__ = ["GymEnv", "GymVectorEnv", "ParallelEnv", "Prompt", "Seat", "VectorEnv", "run_player"]

# These are named here because asking the library would load it, after which the process could not fork.
for _game in ("lantern", "tandem", "cooking"):
    gymnasium.register(
        f"cogarena/{_game.title()}-v0",
        entry_point="cogarena:GymEnv",
        vector_entry_point="cogarena:GymVectorEnv",
        kwargs={"game": _game},
    )
