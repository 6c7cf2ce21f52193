"""Many episodes in one call."""

import operator
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cogarena._batch import Batch, Frame

Infos = dict[str, NDArray[Any]]


class VectorEnv:
    """Steps many episodes across cores. Arrays are indexed by environment and then by agent.

    An episode that ends is replaced within the same step: its reward, `done` and `score` are the old episode's,
    while its observation and `asked` are the new one's.

    Args:
        game: "lantern", "tandem" or "cooking".
        variant: One of the game's variants; by default its first.
        num_envs: The number of episodes.
        settings: Changes to the variant, as for `cogarena play --set`.
        bots: Fills the seats in order, and repeats. None is a seat that you play; by default all are.
        threads: The most cores to use; 0 uses all. Results do not depend on it.
        copy: If false, every call returns the same arrays, overwritten, which is faster.

    Attributes:
        agents: The seats that you play, in the order of the arrays' second axis.
        single_observation_space, single_action_space: The spaces of one agent in one environment.
        legend, action_fields: As in `ParallelEnv`.
    """

    def __init__(
        self,
        game: str,
        variant: str | None = None,
        *,
        num_envs: int,
        settings: Mapping[str, Any] | None = None,
        bots: Sequence[str | None] = (),
        threads: int = 0,
        copy: bool = True,
    ) -> None:
        sizes = {"num_envs": operator.index(num_envs), "threads": operator.index(threads), "restart": True}
        self._batch = Batch({"game": game, "variant": variant, "settings": settings, "bots": bots, **sizes})
        self._kept = None if copy else self._batch.new_frame()
        self.num_envs = num_envs
        self.agents = list(self._batch.agents)
        self.single_observation_space = self._batch.observation_space
        self.single_action_space = self._batch.action_space
        self.legend = self._batch.legend
        self.action_fields = self._batch.fields

    def reset(self, seed: int | None = None) -> tuple[NDArray[Any], Infos]:
        """Start environment i on `seed + i`. Each later episode in it adds `num_envs`."""
        frame = self._kept or self._batch.new_frame()
        self._batch.reset(seed, frame)
        return frame.observations, _infos(frame)

    def step(self, actions: ArrayLike) -> tuple[NDArray[Any], NDArray[np.float64], NDArray[np.bool_], Infos]:
        """Return observations, rewards, `done` by environment, and the infos `asked` and `score`."""
        frame = self._kept or self._batch.new_frame()
        self._batch.step(actions, frame)
        return frame.observations, frame.rewards, frame.done, _infos(frame)

    def close(self) -> None:
        """Free the episodes. Any later use raises RuntimeError."""
        self._batch.close()


def _infos(frame: Frame) -> Infos:
    return {"asked": frame.asked, "score": frame.scores}
