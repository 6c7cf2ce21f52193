"""One episode at a time, behind PettingZoo's parallel API."""

import copy
import os
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pettingzoo
from gymnasium import spaces
from numpy.typing import NDArray

from cogarena._actions import Replies
from cogarena._batch import Batch, Picture, Prompt
from cogarena._described import Described

Observations = dict[str, NDArray[Any]]
Infos = dict[str, dict[str, Any]]


class ParallelEnv(Described, pettingzoo.ParallelEnv[str, NDArray[Any], Any]):
    """A game as a PettingZoo environment. Its agents are `seat_0`, `seat_1` and so on, less the seats of bots.

    Args:
        game: "lantern", "tandem" or "cooking".
        variant: One of the game's variants; by default its first.
        settings: Changes to the variant, as for `cogarena play --set`.
        bots: Fills the seats in order, and repeats. None is a seat that you play; by default all are.
        render_mode: "ansi" for text, "rgb_array" for pixels, or "human" to print the text at each step.
        plans: In Cooking, an action is a plan, as a model gives, and the game's own controller moves the cog.
        retry: After an unreadable reply, ask that agent once more before the fallback, as a server does.
        review_rollouts: If not 0, a reward is the change in the review's value, which is the mean of so many roll-outs.
    """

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
        line_up = {"game": game, "variant": variant, "settings": settings, "bots": bots}
        batch = Batch({**line_up, "plans": plans, "retry": retry, "review_rollouts": review_rollouts}, render_mode)
        self._describe(batch)
        self.metadata = {"name": f"cogarena_{game}", "is_parallelizable": True, **batch.metadata()}
        self.possible_agents = list(batch.agents)
        self.agents = []
        # Each agent has its own copies, so that seeding one does not seed the rest.
        self.observation_spaces = {agent: copy.deepcopy(batch.observation_space) for agent in batch.agents}
        self.action_spaces = {agent: copy.deepcopy(batch.action_space) for agent in batch.agents}
        self._rows = {agent: row for row, agent in enumerate(batch.agents)}
        self._asked: set[str] = set()
        self._summary = b""

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        """Return an agent's observation space."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """Return an agent's action space."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Observations, Infos]:
        """Start an episode on the game's own seed, which also decides those of later resets that give none."""
        observations = self._batch.reset([seed])
        self._read_summary()
        return dict(zip(self._rows, observations[0], strict=True)), copy.deepcopy(self._infos)

    def step(
        self, actions: Mapping[str, Any]
    ) -> tuple[Observations, dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        """Play on to the agents' next turn.

        An agent whose info says `asked` must have an action; those of the others are ignored. In a game of
        orders or plans, an action may also be one as a dict, or a model's reply as text.
        """
        batch = self._batch
        stepped = batch.step(self._put(actions))
        # Most ticks of Cooking change only the observations, and a dict is far quicker to copy than to build.
        if batch.summary != self._summary or batch.done_bytes[0]:
            self._read_summary()
        observations, infos = {}, {}
        for agent, row, info in self._each:
            observations[agent], infos[agent] = stepped[row], info.copy()
        return observations, self._rewards.copy(), self._terminated.copy(), self._truncated.copy(), infos

    def view(self, agent: str) -> dict[str, Any] | None:
        """Return what an agent knows, as the game's JSON view, or None if it is not asked."""
        return self._batch.views([self._row(agent)])[0]

    def prompt(self, agent: str, strategy: str = "") -> Prompt | None:
        """Return what a model with this strategy would be sent in the agent's seat, or None if it is not asked."""
        return self._batch.prompts([self._row(agent)], strategy)[0]

    def state(self) -> NDArray[np.float32]:
        """Return the whole position, with what is hidden from the seats, for a centralised critic."""
        return self._batch.states().reshape(-1)

    def render(self) -> Picture:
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
        self._asked.clear()

    def _row(self, agent: str) -> int:
        if agent not in self._rows:
            raise ValueError(f"unknown agent {agent!r}: choose from {', '.join(self._rows)}")
        return self._rows[agent]

    def _put(self, actions: Mapping[str, Any]) -> Replies:
        if type(actions) is not dict and not isinstance(actions, Mapping):
            raise TypeError(f"actions must be a dict by agent, not {actions!r:.60}")
        # With an action for every agent, one can be missing only if another is unknown.
        if len(actions) != len(self._rows) and (missing := self._asked - actions.keys()):
            raise ValueError(f"there is no action for {', '.join(sorted(missing))}")
        store, rows = self._batch.actions, self._rows
        replies: Replies = []
        for agent, action in actions.items():
            if type(action) in store.scalars and agent in rows:
                store.cells[rows[agent]] = action
            else:
                store.put(self._row(agent), action, replies)
        return replies

    def _read_summary(self) -> None:
        batch = self._batch
        over, self._summary = bool(batch.done[0]), batch.remember()
        self._infos = dict(zip(batch.agents, batch.agent_infos(), strict=True))
        self._each = [(agent, (0, row), self._infos[agent]) for agent, row in self._rows.items()]
        self._rewards = dict(zip(batch.agents, batch.rewards[0].tolist(), strict=True))
        self._terminated, self._truncated = dict.fromkeys(batch.agents, over), dict.fromkeys(batch.agents, False)
        self._asked = {agent for agent, info in self._infos.items() if info["asked"]}
        self.agents = [] if over else list(batch.agents)
        if self.render_mode == "human":
            self.render()
