"""Lantern, Tandem and Collab Cooking as environments for multi-agent learning.

`ParallelEnv` is one episode behind PettingZoo's API. `VectorEnv` steps many at once into NumPy arrays.
`run_player` puts a policy in a seat of the workbench or of a league.
"""

from cogarena.parallel import ParallelEnv, Prompt
from cogarena.player import Seat, run_player
from cogarena.vector import VectorEnv

__all__ = ["ParallelEnv", "Prompt", "Seat", "VectorEnv", "run_player"]
