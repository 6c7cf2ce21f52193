"""The episodes behind either kind of environment, and the arrays that the Go side fills."""

import ctypes
import operator
import secrets
import weakref
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np
from gymnasium import spaces
from numpy.typing import ArrayLike, NDArray

from cogarena import _library

SEED_BITS = 31
MAX_SEED = 2**63 - 1


class Frame(NamedTuple):
    """What a reset or a step gives, by environment and then by agent. The order is the C library's."""

    observations: NDArray[Any]
    rewards: NDArray[np.float64]
    scores: NDArray[np.float64]
    asked: NDArray[np.bool_]
    done: NDArray[np.bool_]


class Batch:
    """Episodes of one game and line-up. All that it knows of the game is what the Go side declares."""

    def __init__(self, options: dict[str, Any]) -> None:
        bots, settings = options["bots"], options["settings"] or {}
        if isinstance(bots, str) or not isinstance(bots, Iterable):
            raise TypeError(f"bots must be a list of names, with None for each seat that you play, not {bots!r:.60}")
        if not isinstance(settings, Mapping):
            raise TypeError(f"settings must be a dict, not {settings!r:.60}")
        self._options = {**options, "bots": list(bots), "settings": dict(settings)}
        declared = _library.call(0, do="open", options=self._options)
        self._handle: int = declared["handle"]
        self.close = weakref.finalize(self, _library.close, self._handle)
        self.agents = [f"seat_{seat}" for seat in declared["seats"]]
        self.legend: dict[str, Any] = declared["legend"]
        self.fields: list[dict[str, Any]] = declared["action"]
        self.observation_space = _observation_space(declared["shape"], declared["floats"])
        self.action_space = _action_space(self.fields)
        self.action_shape = self.action_space.shape or ()
        self.seats = (options["num_envs"], len(self.agents))
        self._seeded = False

    def __reduce__(self) -> tuple[type["Batch"], tuple[dict[str, Any]]]:
        """Copy or pickle as a new batch that awaits a reset, since a handle means nothing anywhere else."""
        return Batch, (self._options,)

    def new_frame(self) -> Frame:
        """Allocate arrays of the sizes that the library writes."""
        space = self.observation_space
        return Frame(
            np.empty(self.seats + space.shape, space.dtype),
            np.empty(self.seats),
            np.empty(self.seats),
            np.empty(self.seats, np.bool_),
            np.empty(self.seats[0], np.bool_),
        )

    def reset(self, seed: int | None, frame: Frame) -> None:
        """Start on a seed; without one, on the next in line, or a random one the first time."""
        if seed is None and not self._seeded:
            seed = secrets.randbits(SEED_BITS)
        if seed is not None and not 0 <= operator.index(seed) <= MAX_SEED:
            raise ValueError(f"seed is {seed}, but must be from 0 to 2**63 - 1")
        _library.call(self._handle, _pointers(*frame, np.empty(0)), do="reset", seed=seed)
        self._seeded = True

    def step(self, actions: ArrayLike, frame: Frame, replies: Mapping[int, str] | None = None) -> None:
        """Play on to the agents' next turn. The library checks the actions' values."""
        checked = numbers("actions", actions, self.seats + self.action_shape)
        request = {"do": "step", "replies": replies} if replies else {}
        _library.call(self._handle, _pointers(*frame, checked), **request)

    def ask(self, what: str, **arguments: object) -> Any:
        """Fetch a view, a prompt, the results or the replay of the first episode."""
        return _library.call(self._handle, None, do=what, **arguments)


def numbers(name: str, value: ArrayLike, shape: tuple[int, ...]) -> NDArray[np.float64]:
    """Copy numbers of a given shape into memory that nothing else can change."""
    array = np.asarray(value)
    if array.dtype.kind not in "biuf":
        raise TypeError(f"{name} must be numeric, not {value!r:.60}")
    if array.shape != shape:
        raise ValueError(f"{name} has the shape {array.shape}, but must have {shape}")
    return array.astype(np.float64, order="C")


def _pointers(*arrays: NDArray[Any]) -> ctypes.Array[ctypes.c_void_p]:
    return (ctypes.c_void_p * len(arrays))(*(array.ctypes.data for array in arrays))


def _observation_space(shape: list[int], floats: bool) -> spaces.Box:
    return spaces.Box(-1, 1, shape, np.float32) if floats else spaces.Box(0, 255, shape, np.uint8)


def _action_space(fields: list[dict[str, Any]]) -> spaces.Space[Any]:
    low, high = (np.array([field[end] for field in fields], np.float32) for end in ("low", "high"))
    if not fields[0]["whole"]:
        return spaces.Box(low, high)
    counts = high.astype(np.int64) + 1
    return spaces.Discrete(counts[0]) if len(fields) == 1 else spaces.MultiDiscrete(counts)
