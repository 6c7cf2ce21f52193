"""Takes actions as callers give them: numbers, orders as dicts, or models' replies as text."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cogarena._library import to_json

# What the library is sent for the actions that are given in words.
Replies = list[dict[str, Any]]

NUMERIC_KINDS = "biuf"


class Actions:
    """The actions of a batch's next step, by environment and then by agent. A row counts agents in that order.

    Attributes:
        array: Their numbers, which the library reads.
        cells: The same memory, flat. It is the quickest way to store one number.
        scalars: The types that may go straight into `cells`. There are none unless an action is one number.
    """

    def __init__(self, agents: list[str], asked: NDArray[np.bool_], shape: tuple[int, ...]) -> None:
        self._agents, self._asked, self._shape = agents, asked, shape
        self.array = np.zeros(asked.shape + shape)
        self.cells: Any = self.array.reshape(-1).data
        self.scalars = frozenset(() if shape else (int, np.int32, np.int64))

    def put(self, row: int, action: Any, replies: Replies) -> None:
        """Take one agent's action, unless it is not asked. One in words is added to the replies."""
        env, agent = divmod(row, len(self._agents))
        if not self._asked[env, agent]:
            return
        if isinstance(action, str | dict):
            text = action if isinstance(action, str) else to_json(action)
            replies.append({"env": env, "learner": agent, "text": text, "built": isinstance(action, dict)})
        else:
            whose = self._agents[agent] + (f" of env {env}" if len(self.array) > 1 else "")
            self.array[env, agent] = numbers(f"the action of {whose}", action, self._shape)

    def put_all(self, actions: Any, into: NDArray[np.float64]) -> Replies:
        """Take every action. `into` is `array`, or a view of it that lacks the axis of a single agent."""
        if type(actions) is np.ndarray and actions.shape == into.shape and actions.dtype.kind in NUMERIC_KINDS:
            into[...] = actions
            return []
        replies: Replies = []
        words = _words(actions, into.shape[: into.ndim - len(self._shape)])
        if words is None:
            into[...] = numbers("actions", actions, into.shape)
        for row, action in enumerate(words or ()):
            self.put(row, action, replies)
        return replies


def _words(actions: Any, shape: tuple[int, ...]) -> list[Any] | None:
    """List a batch's actions by row, if any of them is text, a dict or None."""
    entries, in_words, shaped = [actions], False, True
    for length in shape:
        lists = [entry for entry in entries if _may_hold_words(entry)]
        shaped = shaped and len(lists) == len(entries) and all(len(entry) == length for entry in lists)
        entries = [inner for entry in lists for inner in entry]
        in_words = in_words or any(entry is None or isinstance(entry, str | dict) for entry in entries)
    if in_words and not shaped:
        raise ValueError(f"actions in words must be lists with the shape {shape}")
    return entries if in_words else None


def _may_hold_words(value: object) -> bool:
    return isinstance(value, list | tuple) or (isinstance(value, np.ndarray) and value.ndim > 0)


def numbers(name: str, value: ArrayLike, shape: tuple[int, ...]) -> NDArray[np.float64]:
    """Copy numbers of a given shape into memory that nothing else can change."""
    try:
        array = np.asarray(value)
    except ValueError:
        # The usual cause is the pair that a trainer's predict returns.
        raise ValueError(
            f"{name} has parts of unequal shapes, but must have the shape {shape}: {value!r:.60}"
        ) from None
    if array.dtype.kind not in NUMERIC_KINDS:
        raise TypeError(f"{name} must be numeric, not {value!r:.60}")
    if array.shape != shape:
        raise ValueError(f"{name} has the shape {array.shape}, but must have {shape}")
    return array.astype(np.float64, order="C")
