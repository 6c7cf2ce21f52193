"""A seat on a game's server. The Go side speaks the protocol, and hands over one turn at a time."""

import ctypes
import json
import os
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cogarena import _library
from cogarena._actions import numbers

# What a wait can end in. The values are the C library's.
NOT_YET, NEW_EPISODE, TURN, FINISHED, REFUSED = range(5)


class _Exchange(ctypes.Structure):
    _fields_ = (
        ("text", ctypes.c_char_p),
        ("length", ctypes.c_int64),
        ("action", ctypes.c_void_p),
        ("observation", ctypes.c_void_p),
        ("view", ctypes.c_char_p),
        ("score", ctypes.c_double),
        ("found", ctypes.c_int),
    )


class Learner:
    """Plays the seat that the environment variables name. A turn takes one call to the library."""

    def __init__(self, game: str, one_episode: bool) -> None:
        self._library = _library.loaded()
        for name in ("Join", "Next", "Seat", "Leave"):
            getattr(self._library, f"cogarena{name}").restype = ctypes.c_void_p
        self._handle, self._exchange = ctypes.c_size_t(), _Exchange()
        self._pointer = ctypes.byref(self._exchange)
        self._action: NDArray[np.float64] = np.empty(0)
        self._observation: NDArray[Any] = np.empty(0)
        joining = (game.encode(), json.dumps(dict(os.environ)).encode(), ctypes.c_bool(one_episode))
        self._check(self._library.cogarenaJoin(*joining, ctypes.byref(self._handle)))

    def next(self) -> int:
        """Send any answer, and wait for a new episode, a turn or the end. Other Python threads run meanwhile."""
        found = NOT_YET
        while found == NOT_YET:
            self._check(self._library.cogarenaNext(self._handle, self._pointer))
            found = self._exchange.found
        return found

    def seat(self) -> Any:
        """Describe the new episode's seat and its spaces."""
        text = ctypes.c_void_p()
        self._check(self._library.cogarenaSeat(self._handle, ctypes.byref(text)))
        return json.loads(_library.take(text.value or 0))

    def prepare(self, action_shape: tuple[int, ...], observation: NDArray[Any] | None) -> None:
        """Set the new episode's arrays. With no observation, its turns come as views."""
        self._action = np.empty(action_shape)
        self._exchange.action = self._action.ctypes.data
        if observation is not None:
            self._observation, self._exchange.observation = observation, observation.ctypes.data

    def view(self) -> Any:
        """Return the open turn's view."""
        return json.loads(self._exchange.view.decode())

    def observe(self) -> tuple[NDArray[Any], dict[str, Any]]:
        """Return the open turn's observation and info, which are the caller's to keep."""
        return self._observation.copy(), {"asked": True, "score": self._exchange.score, "unreadable": False}

    def answer(self, action: Any) -> None:
        """Take numbers, an order or text for the open turn."""
        text = None
        if isinstance(action, str | dict):
            text = (action if isinstance(action, str) else _library.to_json(action)).encode(errors="replace")
            self._exchange.length = len(text)
        elif type(action) is int and not self._action.shape:
            self._action[()] = action
        else:
            self._action[...] = numbers("the action", action, self._action.shape)
        self._exchange.text = text

    def leave(self, failure: str) -> None:
        """Leave the seat. A failure is shown by the workbench, perhaps in public."""
        self._check(self._library.cogarenaLeave(self._handle, failure.encode(errors="replace")))

    def _check(self, message: int | None) -> None:
        if message is not None:
            error = ValueError if self._exchange.found == REFUSED else RuntimeError
            raise error(_library.take(message).decode(errors="replace"))
