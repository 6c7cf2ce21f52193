"""One seat in each of many episodes, behind Gymnasium's vector API."""

import os
from collections.abc import Mapping, Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from cogarena._batch import Batch, Prompt
from cogarena._described import Described
from cogarena._seeds import Seed

Infos = dict[str, Any]


class GymVectorEnv(Described, gymnasium.vector.VectorEnv[NDArray[Any], Any, NDArray[Any]]):
    """Plays what a `SyncVectorEnv` of `GymEnv`s would, in one call and across cores.

    Args:
        game, variant, settings, bots, render_mode, plans, retry, review_rollouts: As in `GymEnv`.
        num_envs, threads: As in `VectorEnv`.
        autoreset_mode: As in Gymnasium, whose wrappers for observations take only the default.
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
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        render_mode: str | None = None,
        plans: bool = False,
        retry: bool = False,
        review_rollouts: int = 0,
    ) -> None:
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        line_up = {"game": game, "variant": variant, "settings": settings, "bots": bots, "alone": True}
        learning = {"plans": plans, "retry": retry, "review_rollouts": review_rollouts}
        sizes = {"num_envs": num_envs, "threads": threads, "skip_ended": self.autoreset_mode != AutoresetMode.DISABLED}
        batch = Batch({**line_up, **learning, **sizes}, render_mode)
        self._describe(batch)
        self.metadata = {**batch.metadata(), "autoreset_mode": self.autoreset_mode}
        self.num_envs = batch.num_envs
        self.single_observation_space, self.single_action_space = batch.observation_space, batch.action_space
        self.observation_space = batch_space(batch.observation_space, batch.num_envs)
        self.action_space = batch_space(batch.action_space, batch.num_envs)

    def reset(self, *, seed: Seed = None, options: dict[str, Any] | None = None) -> tuple[NDArray[Any], Infos]:
        """Start environment i on `seed + i` or `seed[i]`, which also decides the seeds of its later episodes.

        With the option `reset_mask`, only the environments that it marks are started.
        """
        chosen = np.asarray((options or {}).get("reset_mask", np.ones(self.num_envs, np.bool_)))
        if chosen.shape != (self.num_envs,) or chosen.dtype != np.bool_:
            raise ValueError(f"reset_mask must be an array of {self.num_envs} booleans")
        observations = self._batch.reset(seed, np.flatnonzero(chosen).tolist())
        if isinstance(seed, int):
            super().reset(seed=seed)
        return observations[:, 0], self._infos(chosen)

    def step(self, actions: Any) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any], NDArray[Any], Infos]:
        """Play each episode on to your next turn. The actions are an array, or a list that may hold dicts and text."""
        batch = self._batch
        ended_before = np.flatnonzero(batch.done).tolist()
        observations = batch.step(batch.actions.put_all(actions, batch.actions.array[:, 0]))
        if ended_before:
            self._restart(ended_before, observations)
        rewards, terminated = batch.rewards[:, 0].copy(), batch.done.copy()
        final: Infos = {}
        if self.autoreset_mode == AutoresetMode.SAME_STEP and terminated.any():
            ended, last = np.flatnonzero(terminated).tolist(), np.full(self.num_envs, None)
            for env in ended:
                last[env] = observations[env, 0].copy()
            final = _masked({"final_obs": last, "final_info": self._infos(terminated)}, terminated)
            self._restart(ended, observations)
        infos = self._infos(np.ones(self.num_envs, np.bool_)) | final
        return observations[:, 0], rewards, terminated, np.zeros(self.num_envs, np.bool_), infos

    def views(self) -> list[dict[str, Any] | None]:
        """Return what your seat knows in each environment, as the game's JSON view, or None after the end."""
        return self._batch.views()

    def prompts(self, strategy: str = "") -> list[Prompt | None]:
        """Return what a model with this strategy would be sent in each environment, or None after the end."""
        return self._batch.prompts(None, strategy)

    def state(self) -> NDArray[np.float32]:
        """Return each environment's whole position, with what is hidden from your seat."""
        return self._batch.states()

    def render(self) -> tuple[Any, ...]:
        """Draw every environment in the render mode."""
        return tuple(self._batch.render(env) for env in range(self.num_envs))

    def results(self, env: int) -> dict[str, Any]:
        """Return the results document of an episode that has ended and has not yet been replaced."""
        return self._batch.results(env)

    def save_replay(self, path: str | os.PathLike[str], env: int) -> None:
        """Write the replay of an episode that has ended and has not yet been replaced."""
        self._batch.save_replay(path, env)

    def close_extras(self, **options: Any) -> None:
        """Free the episodes. Any later use raises RuntimeError."""
        self._batch.close()

    def _restart(self, envs: list[int], observations: NDArray[Any]) -> None:
        self._batch.restart(envs, observations)
        self._batch.forget_step(envs)

    def _infos(self, chosen: NDArray[np.bool_]) -> Infos:
        infos = {name: array[:, 0].copy() for name, array in self._batch.infos(copy=False).items()}
        if not chosen.all():
            for array in infos.values():
                array[~chosen] = None if array.dtype == object else 0
        return _masked(infos, chosen)


def _masked(infos: Infos, chosen: NDArray[np.bool_]) -> Infos:
    """Say of each key which environments have it, as Gymnasium does."""
    return infos | {f"_{name}": chosen.copy() for name in infos}
