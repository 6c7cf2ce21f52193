"""The episodes behind every kind of environment, and the arrays that the Go side fills."""

import base64
import ctypes
import operator
import os
import weakref
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from gymnasium import logger, spaces
from numpy.typing import NDArray

from cogarena import _library
from cogarena._actions import Actions, Replies
from cogarena._seeds import CountedSeeds, DrawnSeeds, Seed, spread

RENDER_MODES = ["ansi", "rgb_array", "human"]
# Observations of up to so many bytes are quicker to copy than to have written into a new array.
SMALL_OBSERVATIONS = 16384

Picture = str | NDArray[np.uint8] | None


class Prompt(NamedTuple):
    """The text that a model in a seat would be sent."""

    system: str
    user: str


class Batch:
    """Episodes of one game and line-up. All that it knows of the game is what the Go side declares.

    Its arrays run by environment and then by agent, and every call overwrites them. A row counts agents in that order.

    Args:
        options: The Go side's, by their JSON names.
        render_mode: What `render` gives.
        copy: If false, observations too are always written into the same array.
        draw_seeds: If false, the seeds that are not given count up.
    """

    def __init__(
        self, options: dict[str, Any], render_mode: str | None = None, copy: bool = True, draw_seeds: bool = True
    ) -> None:
        options = _checked(options)
        if render_mode not in (None, *RENDER_MODES):
            raise ValueError(f"render_mode is {render_mode!r}, but must be one of {', '.join(RENDER_MODES)}")
        self._arguments = options, render_mode, copy, draw_seeds
        declared = _library.call(0, do="open", options=options)
        self._handle: int = declared["handle"]
        self.close = weakref.finalize(self, _library.close, self._handle)
        self.render_mode, self._reviewed = render_mode, options["review_rollouts"] > 0
        self.num_envs: int = options["num_envs"]
        self.agents = [f"seat_{seat}" for seat in declared["seats"]]
        self.legend: dict[str, Any] = declared["legend"]
        self.fields: list[dict[str, Any]] = declared["action"]
        self.observation_space = _observation_space(declared["shape"], declared["floats"])
        self.action_space = _action_space(self.fields)
        state = declared["state"]
        self.state_space = state and _observation_space(state["shape"], state["floats"])
        self.state_legend: dict[str, Any] | None = state and state["legend"]
        self._picture_shape = declared["picture"]
        self.seeds: list[int | None] = [None] * self.num_envs
        self._later_seeds = (DrawnSeeds if draw_seeds else CountedSeeds)(self.num_envs)
        self._allocate(copy)

    def _allocate(self, copy: bool) -> None:
        seats = (self.num_envs, len(self.agents))
        rows = seats[0] * seats[1]
        # All that a step gives besides observations and `done` is in one block, so that a change is quick to see.
        self.summary = bytearray(rows * (3 * 8 + 2))
        self.rewards, self.scores, self.values = np.frombuffer(self.summary, np.float64, 3 * rows).reshape(3, *seats)
        self.asked, self.unreadable = np.frombuffer(self.summary, np.bool_, offset=3 * 8 * rows).reshape(2, *seats)
        self.done_bytes = bytearray(self.num_envs)
        self.done = np.frombuffer(self.done_bytes, np.bool_)
        # Why replies could not be read, if any of the last step's could not.
        self._reasons: NDArray[Any] | None = None
        self.actions = Actions(self.agents, self.asked, self.action_space.shape or ())
        # The order is the C library's.
        arrays = self.rewards, self.scores, self.values, self.asked, self.unreadable, self.done, self.actions.array
        self._arrays = (ctypes.c_void_p * len(arrays))(*(array.ctypes.data for array in arrays))
        self._kept = np.zeros(seats + self.observation_space.shape, self.observation_space.dtype)
        self._copies, self._allocates = copy, copy and self._kept.nbytes > SMALL_OBSERVATIONS
        self._call = _library.loaded().cogarenaCall
        self._plain_step = ctypes.c_int64(self._handle), None, self._arrays, _library.address(self._kept)

    def __reduce__(self) -> tuple[type["Batch"], tuple[Any, ...]]:
        """Copy or pickle as a new batch that awaits a reset, and that has seeds of its own."""
        return Batch, self._arguments

    def metadata(self) -> dict[str, Any]:
        """Return what an environment says of its rendering. A video shows ticks faster than turns."""
        return {"render_modes": list(RENDER_MODES), "render_fps": 2 if self.action_space.shape else 10}

    def reset(self, seed: Seed, envs: list[int] | None = None) -> NDArray[Any]:
        """Start some environments afresh, or by default all, and return every observation."""
        envs = list(range(self.num_envs)) if envs is None else envs
        observations = np.empty_like(self._kept) if self._copies else self._kept
        self.restart(envs, observations, seed)
        if len(envs) < self.num_envs:
            _library.call(self._handle, self._arrays, observations, do="observe")
        self.forget_step(envs)
        return observations

    def restart(self, envs: list[int], observations: NDArray[Any], seed: Seed = None) -> None:
        """Start some environments afresh. Only their observations, `asked` and `values` change."""
        given = None if seed is None else spread(seed, self.num_envs)
        chosen = [given[env] if given else None for env in envs]
        seeds = [self._later_seeds.next(env) if each is None else each for env, each in zip(envs, chosen, strict=True)]
        _library.call(self._handle, self._arrays, observations, do="reset", envs=envs, seeds=seeds)
        for env, each, used in zip(envs, chosen, seeds, strict=True):
            self.seeds[env] = used
            if each is not None:
                self._later_seeds.follow(env, each)

    def forget_step(self, envs: list[int]) -> None:
        """Clear what the last step of some environments gave."""
        self.rewards[envs] = self.scores[envs] = self.unreadable[envs] = self.done[envs] = 0
        if self._reasons is not None:
            self._reasons[envs] = ""
            self._reasons = self._reasons if self.unreadable.any() else None

    def step(self, replies: Replies) -> NDArray[Any]:
        """Play on to the agents' next turn, and return the observations. The library checks the actions' values."""
        if replies or self._allocates or _library.forked:
            observations = np.empty_like(self._kept) if self._copies else self._kept
            request = {"do": "step", "replies": replies} if replies else {}
            reasons = _library.call(self._handle, self._arrays, observations, **request)
        else:
            answer = self._call(*self._plain_step)
            reasons = answer and _library.read(answer)
            observations = self._kept.copy() if self._copies else self._kept
        self._reasons = reasons and np.array(reasons, object).reshape(self.asked.shape)
        return observations

    def infos(self, copy: bool) -> dict[str, NDArray[Any]]:
        """Return the arrays that describe each agent."""
        infos: dict[str, NDArray[Any]]
        if copy:
            infos = {"asked": self.asked.copy(), "score": self.scores.copy(), "unreadable": self.unreadable.copy()}
        else:
            infos = {"asked": self.asked, "score": self.scores, "unreadable": self.unreadable}
        if self._reviewed:
            infos["value"] = self.values.copy() if copy else self.values
        if self._reasons is not None:
            infos["reason"] = self._reasons.copy()
        return infos

    def agent_infos(self) -> list[dict[str, Any]]:
        """Return the info of each agent of the first environment."""
        columns = {name: array[0].tolist() for name, array in self.infos(copy=False).items()}
        return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]

    def remember(self) -> bytes:
        """Return bytes that equal `summary` only for as long as a step has nothing to do but give new observations."""
        return bytes(self.summary) if self._reasons is None and self.render_mode != "human" else b""

    def views(self, rows: list[int] | None = None) -> list[dict[str, Any] | None]:
        """Return the JSON views of some rows, or of all, with None for an agent that is not asked."""
        return list(self._ask("views", rows=rows or list(range(self.asked.size))))

    def prompts(self, rows: list[int] | None, strategy: str) -> list[Prompt | None]:
        """Return the prompts of some rows, or of all, with None for an agent that is not asked."""
        prompts = self._ask("prompts", rows=rows or list(range(self.asked.size)), strategy=strategy)
        return [prompt and Prompt(**prompt) for prompt in prompts]

    def states(self) -> NDArray[np.float32]:
        """Return the whole position of each environment."""
        if self.state_space is None:
            raise NotImplementedError("this game has no state in numbers")
        states = np.empty((self.num_envs, *self.state_space.shape), np.float32)
        _library.call(self._handle, None, states, do="states")
        return states

    def render(self, env: int = 0) -> Picture:
        """Draw an environment in the render mode."""
        if self.render_mode == "rgb_array":
            picture = np.empty(self._picture_shape, np.uint8)
            _library.call(self._handle, None, picture, do="picture", env=self._index(env))
            return picture
        if self.render_mode is None:
            logger.warn(f"render() needs a render_mode: pass one of {', '.join(RENDER_MODES)} to the constructor")
            return None
        text: str = self._ask("text", env=self._index(env))
        if self.render_mode == "ansi":
            return text
        print(text)
        return None

    def results(self, env: int = 0) -> dict[str, Any]:
        """Return the results document of an episode that is over."""
        return dict(self._ask("results", env=self._index(env)))

    def save_replay(self, path: str | os.PathLike[str], env: int = 0) -> None:
        """Write the replay of an episode that is over."""
        Path(path).write_bytes(base64.b64decode(self._ask("replay", env=self._index(env))))

    def _index(self, env: int) -> int:
        if not 0 <= operator.index(env) < self.num_envs:
            raise ValueError(f"env is {env}, but must be from 0 to {self.num_envs - 1}")
        return env

    def _ask(self, what: str, **arguments: object) -> Any:
        return _library.call(self._handle, None, None, do=what, **arguments)


def _checked(options: dict[str, Any]) -> dict[str, Any]:
    bots, settings = options["bots"], options["settings"] or {}
    if isinstance(bots, str) or not isinstance(bots, Iterable):
        raise TypeError(f"bots must be a list of names, with None for each seat that you play, not {bots!r:.60}")
    if not isinstance(settings, Mapping):
        raise TypeError(f"settings must be a dict, not {settings!r:.60}")
    defaults = {"num_envs": 1, "threads": 0, "review_rollouts": 0}
    counts = {name: operator.index(options.get(name, default)) for name, default in defaults.items()}
    return {**options, **counts, "bots": list(bots), "settings": dict(settings)}


def _observation_space(shape: list[int], floats: bool) -> spaces.Box:
    return spaces.Box(-1, 1, shape, np.float32) if floats else spaces.Box(0, 255, shape, np.uint8)


def _action_space(fields: list[dict[str, Any]]) -> spaces.Space[Any]:
    low, high = (np.array([field[end] for field in fields], np.float32) for end in ("low", "high"))
    if not fields[0]["whole"]:
        return spaces.Box(low, high)
    counts = high.astype(np.int64) + 1
    return spaces.Discrete(counts[0]) if len(fields) == 1 else spaces.MultiDiscrete(counts)
