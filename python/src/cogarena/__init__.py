"""Lantern, Tandem and Collab Cooking as environments for multi-agent learning.

`ParallelEnv` is one episode behind PettingZoo's API. `VectorEnv` steps many at once into NumPy arrays.
"""

from cogarena.parallel import ParallelEnv, Prompt
from cogarena.vector import VectorEnv

__all__ = ["ParallelEnv", "Prompt", "VectorEnv"]
