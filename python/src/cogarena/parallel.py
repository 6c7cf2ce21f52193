"""One episode at a time, behind PettingZoo's parallel API."""

import base64
import copy
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pettingzoo
from gymnasium import spaces
from numpy.typing import NDArray

from cogarena._batch import SEED_BITS, Batch, Frame, numbers
from cogarena._library import to_json

Observations = dict[str, NDArray[Any]]
Infos = dict[str, dict[str, Any]]


class Prompt(NamedTuple):
    """The text that a model in a seat would be sent."""

    system: str
    user: str


class ParallelEnv(pettingzoo.ParallelEnv[str, NDArray[Any], Any]):
    """A game as a PettingZoo environment. Its agents are `seat_0`, `seat_1` and so on, less the seats of bots.

    Args:
        game: "lantern", "tandem" or "cooking".
        variant: One of the game's variants; by default its first.
        settings: Changes to the variant, as for `cogarena play --set`.
        bots: Fills the seats in order, and repeats. None is a seat that you play; by default all are.

    Attributes:
        legend: What the numbers of an observation mean.
        action_fields: The name and range of each number of an action, with labels for those that are a choice.
    """

    def __init__(
        self,
        game: str,
        variant: str | None = None,
        *,
        settings: Mapping[str, Any] | None = None,
        bots: Sequence[str | None] = (),
    ) -> None:
        self._batch = Batch({"game": game, "variant": variant, "settings": settings, "bots": bots, "num_envs": 1})
        self.metadata = {"name": f"cogarena_{game}", "render_modes": [], "is_parallelizable": True}
        self.render_mode = None
        self.legend = self._batch.legend
        self.action_fields = self._batch.fields
        self.possible_agents = list(self._batch.agents)
        self.agents = []
        # Each agent has its own copies, so that seeding one does not seed the rest.
        self.observation_spaces = {
            agent: copy.deepcopy(self._batch.observation_space) for agent in self.possible_agents
        }
        self.action_spaces = {agent: copy.deepcopy(self._batch.action_space) for agent in self.possible_agents}
        self._asked: set[str] = set()
        self._seeds = np.random.default_rng()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        """Return an agent's observation space."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """Return an agent's action space."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Observations, Infos]:
        """Start an episode on the game's own seed, which also decides those of later resets that give none."""
        frame = self._batch.new_frame()
        # Wrappers start copy i on seed + i, so counting up from there would repeat the other copies' episodes.
        self._batch.reset(int(self._seeds.integers(2**SEED_BITS)) if seed is None else seed, frame)
        if seed is not None:
            self._seeds = np.random.default_rng(seed)
        return self._take(frame)

    def step(
        self, actions: Mapping[str, Any]
    ) -> tuple[Observations, dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        """Play on to the agents' next turn.

        An agent whose info says `asked` must have an action; those of the others are ignored. In a game of
        orders, an action may also be the order as a dict, or a model's reply as text.
        """
        if not isinstance(actions, Mapping):
            raise TypeError(f"actions must be a dict by agent, not {actions!r:.60}")
        if missing := self._asked - actions.keys():
            raise ValueError(f"there is no action for {', '.join(sorted(missing))}")
        rows = np.zeros(self._batch.seats + self._batch.action_shape)
        replies = {}
        for agent, action in actions.items():
            index = self._index(agent)
            if isinstance(action, str | dict):
                replies[index] = action if isinstance(action, str) else to_json(action)
            elif agent in self._asked:
                rows[0, index] = numbers(f"the action of {agent}", action, self._batch.action_shape)
        frame = self._batch.new_frame()
        self._batch.step(rows, frame, replies)
        observations, infos = self._take(frame)
        rewards = dict(zip(infos, frame.rewards[0].tolist(), strict=True))
        return observations, rewards, dict.fromkeys(infos, not self.agents), dict.fromkeys(infos, False), infos

    def view(self, agent: str) -> dict[str, Any] | None:
        """Return what an agent knows, as the game's JSON view, or None if it is not asked."""
        view: dict[str, Any] | None = self._batch.ask("view", learner=self._index(agent))
        return view

    def prompt(self, agent: str, strategy: str = "") -> Prompt | None:
        """Return what a model with this strategy would be sent in the agent's seat, or None if it is not asked."""
        prompt = self._batch.ask("prompt", learner=self._index(agent), strategy=strategy)
        return None if prompt is None else Prompt(**prompt)

    def results(self) -> dict[str, Any]:
        """Return the results document of the episode that has just ended."""
        results: dict[str, Any] = self._batch.ask("results")
        return results

    def save_replay(self, path: str | os.PathLike[str]) -> None:
        """Write the replay of the episode that has just ended, for `cogarena view`."""
        Path(path).write_bytes(base64.b64decode(self._batch.ask("replay")))

    def close(self) -> None:
        """Free the episode. Any later use raises RuntimeError."""
        self._batch.close()
        self._asked.clear()

    def _index(self, agent: str) -> int:
        if agent not in self._batch.agents:
            raise ValueError(f"unknown agent {agent!r}: choose from {', '.join(self._batch.agents)}")
        return self._batch.agents.index(agent)

    def _take(self, frame: Frame) -> tuple[Observations, Infos]:
        agents = self._batch.agents
        rows = zip(agents, frame.asked[0].tolist(), frame.scores[0].tolist(), strict=True)
        infos = {agent: {"asked": asked, "score": score} for agent, asked, score in rows}
        self._asked = {agent for agent in agents if infos[agent]["asked"]}
        self.agents = [] if frame.done[0] else list(agents)
        return dict(zip(agents, frame.observations[0], strict=True)), infos
