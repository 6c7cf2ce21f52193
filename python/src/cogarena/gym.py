"""One seat beside bots, behind Gymnasium's API."""

import os
from collections.abc import Mapping, Sequence
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from cogarena._actions import Replies
from cogarena._batch import RENDER_MODES, Batch, Prompt
from cogarena._described import Described
from cogarena._seeds import draw

Info = dict[str, Any]


class GymEnv(Described, gymnasium.Env[NDArray[Any], Any]):
    """A game as a Gymnasium environment, in which you play one seat and bots play the rest.

    Args:
        game, variant, settings, render_mode, plans, retry, review_rollouts: As in `ParallelEnv`.
        bots: None marks your seat, which is otherwise seat 0. The names fill the other seats in order, and repeat.
            With no names, the game's usual company does.
    """

    # gymnasium.make reads the modes from the class.
    metadata = {"render_modes": RENDER_MODES}  # noqa: RUF012

    def __init__(
        self,
        game: str,
        variant: str | None = None,
        *,
        settings: Mapping[str, Any] | None = None,
        bots: Sequence[str | None] = (),
        render_mode: str | None = None,
        plans: bool = False,
        retry: bool = False,
        review_rollouts: int = 0,
    ) -> None:
        line_up = {"game": game, "variant": variant, "settings": settings, "bots": bots, "alone": True}
        batch = Batch({**line_up, "plans": plans, "retry": retry, "review_rollouts": review_rollouts}, render_mode)
        self._describe(batch)
        self.metadata = batch.metadata()
        self.observation_space, self.action_space = batch.observation_space, batch.action_space
        self._summary = b""

    def __getstate__(self) -> dict[str, Any]:
        """Leave out the stream of seeds, or all the copies of an environment would play the same episodes."""
        return {**self.__dict__, "_np_random": None, "_np_random_seed": None}

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[NDArray[Any], Info]:
        """Start an episode on the game's own seed, which also decides those of later resets that give none."""
        observations = self._batch.reset([draw(self.np_random) if seed is None else seed])
        super().reset(seed=None if seed is None else int(seed))
        self._read_summary()
        return observations[0, 0], self._info.copy()

    def step(self, action: Any) -> tuple[NDArray[Any], float, bool, bool, Info]:
        """Play on to your next turn. An order or a plan may also be a dict, or a model's reply as text."""
        batch = self._batch
        replies: Replies = []
        if type(action) in batch.actions.scalars:
            batch.actions.cells[0] = action
        else:
            batch.actions.put(0, action, replies)
        observations = batch.step(replies)
        if batch.summary != self._summary:
            self._read_summary()
        return observations[0, 0], self._reward, batch.done_bytes[0] == 1, False, self._info.copy()

    def view(self) -> dict[str, Any] | None:
        """Return what your seat knows, as the game's JSON view, or None after the end."""
        return self._batch.views()[0]

    def prompt(self, strategy: str = "") -> Prompt | None:
        """Return what a model with this strategy would be sent in your seat, or None after the end."""
        return self._batch.prompts(None, strategy)[0]

    def state(self) -> NDArray[np.float32]:
        """Return the whole position, with what is hidden from your seat."""
        return self._batch.states().reshape(-1)

    def render(self) -> Any:
        """Draw the whole position in the render mode."""
        return self._batch.render()

    def results(self) -> dict[str, Any]:
        """Return the results document of the episode that has just ended."""
        return self._batch.results()

    def save_replay(self, path: str | os.PathLike[str]) -> None:
        """Write the replay of the episode that has just ended, for `cogarena view`."""
        self._batch.save_replay(path)

    def close(self) -> None:
        """Free the episode. Any later use raises RuntimeError."""
        self._batch.close()

    def _read_summary(self) -> None:
        batch = self._batch
        self._summary, self._reward, self._info = batch.remember(), batch.rewards.item(), batch.agent_infos()[0]
        if self.render_mode == "human":
            self.render()
