"""A seat on a game's server. The Go side speaks the protocol, and hands over one turn at a time."""

import ctypes
import enum
import json
import os
from collections.abc import Callable
from typing import Any

from numpy.typing import NDArray

from cogarena import _library
from cogarena._actions import numbers


class Found(enum.IntEnum):
    """What a wait can end in. The values are the C library's."""

    NOT_YET = 0
    TURN = 1
    FIRST_TURN = 2
    FINISHED = 3


class Learner:
    """Plays the seat that the environment variables name."""

    def __init__(self, game: str, one_episode: bool) -> None:
        self._library = _library.loaded()
        self._handle = ctypes.c_size_t()
        self._found, self._score, self._text = ctypes.c_int(), ctypes.c_double(), ctypes.c_void_p()
        self._entries: dict[str, Callable[..., int | None]] = {}
        environment = json.dumps(dict(os.environ)).encode()
        joining = (game.encode(), environment, ctypes.c_bool(one_episode), ctypes.byref(self._handle))
        self._check(self._entry("Join")(*joining), RuntimeError)

    def next(self) -> Found:
        """Wait for a turn, or for the end. Other Python threads run meanwhile."""
        self._found.value = Found.NOT_YET
        while self._found.value == Found.NOT_YET:
            self._call("Next", ctypes.byref(self._found))
        return Found(self._found.value)

    def seat(self) -> Any:
        """Describe the seat and its spaces."""
        return self._fetch("Seat")

    def view(self) -> Any:
        """Return the open turn's view."""
        return self._fetch("View")

    def observe(self, into: NDArray[Any]) -> float:
        """Write the open turn's observation, and return the score so far."""
        self._call("Observe", ctypes.c_void_p(into.ctypes.data), ctypes.byref(self._score))
        return self._score.value

    def answer(self, action: Any, shape: tuple[int, ...]) -> None:
        """Answer the open turn with numbers of that shape, an order or text."""
        if isinstance(action, str | dict):
            text = (action if isinstance(action, str) else _library.to_json(action)).encode(errors="replace")
            self._call("Reply", text, len(text), error=ValueError)
        else:
            self._call("Act", numbers("the action", action, shape).tobytes(), error=ValueError)

    def leave(self, failure: str) -> None:
        """Leave the seat. A failure is shown by the workbench, perhaps in public."""
        self._call("Leave", failure.encode(errors="replace"))

    def _entry(self, name: str) -> Callable[..., int | None]:
        if name not in self._entries:
            entry = self._library[f"cogarena{name}"]
            entry.restype = ctypes.c_void_p
            self._entries[name] = entry
        return self._entries[name]

    def _call(self, name: str, *arguments: object, error: type[Exception] = RuntimeError) -> None:
        self._check(self._entry(name)(self._handle, *arguments), error)

    def _check(self, message: int | None, error: type[Exception]) -> None:
        if message is not None:
            raise error(_library.take(message).decode(errors="replace"))

    def _fetch(self, name: str) -> Any:
        self._call(name, ctypes.byref(self._text))
        return json.loads(_library.take(self._text.value or 0))
