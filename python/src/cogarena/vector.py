"""Many episodes in one call."""

import os
from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from cogarena._batch import Batch, Picture, Prompt
from cogarena._described import Described
from cogarena._seeds import Seed

Infos = dict[str, NDArray[Any]]
T = TypeVar("T")


class VectorEnv(Described):
    """Steps many episodes across cores. Arrays and lists are indexed by environment and then by agent.

    An episode that ends is replaced within the same step: its reward, `done` and `score` are the old episode's,
    while its observation and `asked` are the new one's.

    Args:
        game, variant, settings, bots, render_mode, plans, retry, review_rollouts: As in `ParallelEnv`.
        num_envs: The number of episodes.
        threads: The most cores to use; 0 uses all. Results do not depend on it.
        copy: If false, every call returns the same arrays, overwritten, which is faster.
        autoreset: If false, an episode that ends stays `done`, and asks and pays nothing, until the next `reset`.
        draw_seeds: Draw later episodes' seeds from streams that the given ones decide, instead of counting up.

    Attributes:
        agents: The seats that you play, in the order of the arrays' second axis.
        single_observation_space, single_action_space: The spaces of one agent in one environment.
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
        autoreset: bool = True,
        draw_seeds: bool = False,
        render_mode: str | None = None,
        plans: bool = False,
        retry: bool = False,
        review_rollouts: int = 0,
    ) -> None:
        line_up = {"game": game, "variant": variant, "settings": settings, "bots": bots}
        learning = {"plans": plans, "retry": retry, "review_rollouts": review_rollouts}
        sizes = {"num_envs": num_envs, "threads": threads, "skip_ended": True}
        batch = Batch({**line_up, **learning, **sizes}, render_mode, copy, draw_seeds)
        self._describe(batch)
        self._copy, self._autoreset = copy, autoreset
        self.num_envs = num_envs
        self.agents = list(batch.agents)
        self.single_observation_space = batch.observation_space
        self.single_action_space = batch.action_space

    def reset(self, seed: Seed = None) -> tuple[NDArray[Any], Infos]:
        """Start environment i on `seed + i`, or on `seed[i]`. Each later episode in it adds `num_envs`."""
        observations = self._batch.reset(seed)
        return observations, self._batch.infos(self._copy)

    def step(self, actions: Any) -> tuple[NDArray[Any], NDArray[np.float64], NDArray[np.bool_], Infos]:
        """Return observations, rewards, `done` by environment, and infos.

        The actions are an array, or lists that may also hold orders as dicts and models' replies as text.
        """
        batch = self._batch
        observations = batch.step(batch.actions.put_all(actions, batch.actions.array))
        if 1 in batch.done_bytes and self._autoreset:
            batch.restart(np.flatnonzero(batch.done).tolist(), observations)
        if self._copy:
            return observations, batch.rewards.copy(), batch.done.copy(), batch.infos(True)
        return observations, batch.rewards, batch.done, batch.infos(False)

    def views(self) -> list[list[dict[str, Any] | None]]:
        """Return what each agent knows, as the game's JSON view, or None if it is not asked."""
        return self._by_env(self._batch.views())

    def prompts(self, strategy: str = "") -> list[list[Prompt | None]]:
        """Return what a model with this strategy would be sent in each agent's seat, or None if it is not asked."""
        return self._by_env(self._batch.prompts(None, strategy))

    def state(self) -> NDArray[np.float32]:
        """Return each environment's whole position, with what is hidden from the seats."""
        return self._batch.states()

    def render(self, env: int = 0) -> Picture:
        """Draw one environment in the render mode."""
        return self._batch.render(env)

    def results(self, env: int) -> dict[str, Any]:
        """Return the results document of an episode that has ended. It needs `autoreset=False`."""
        return self._batch.results(env)

    def save_replay(self, path: str | os.PathLike[str], env: int) -> None:
        """Write the replay of an episode that has ended. It needs `autoreset=False`."""
        self._batch.save_replay(path, env)

    def close(self) -> None:
        """Free the episodes. Any later use raises RuntimeError."""
        self._batch.close()

    def _by_env(self, rows: list[T]) -> list[list[T]]:
        width = len(self.agents)
        return [rows[first : first + width] for first in range(0, len(rows), width)]
