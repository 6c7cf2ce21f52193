"""Loads the Go library and passes calls to it."""

import ctypes
import functools
import json
import os
from pathlib import Path
from typing import Any

import numpy as np

FORKED = (
    "cogarena's Go runtime does not survive a fork. Start workers with multiprocessing.get_context('spawn'),"
    " or make no environment in the parent process before it forks."
)


@functools.cache
def _load() -> tuple[ctypes.CDLL, int]:
    """Load on first use, not on import, so that a parent that only imports may still fork."""
    library = ctypes.CDLL(str(Path(__file__).with_name("libcogarena.so")))
    library.cogarenaCall.argtypes = [ctypes.c_int64, ctypes.c_char_p, ctypes.c_void_p]
    library.cogarenaCall.restype = ctypes.c_void_p
    library.cogarenaFree.argtypes = [ctypes.c_void_p]
    library.cogarenaFree.restype = None
    return library, os.getpid()


def loaded() -> ctypes.CDLL:
    """Return the library, unless this process was forked from the one that loaded it."""
    library, pid = _load()
    if pid != os.getpid():
        raise RuntimeError(FORKED)
    return library


def take(text: int) -> bytes:
    """Copy text that the library has allocated, and free it."""
    copied = ctypes.string_at(text)
    _load()[0].cogarenaFree(text)
    return copied


def _plain(value: object) -> object:
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    raise TypeError(f"{value!r} is not a JSON value")


def to_json(value: object) -> str:
    """Encode a value that may hold NumPy's numbers and arrays."""
    return json.dumps(value, default=_plain, allow_nan=False)


def call(handle: int, arrays: ctypes.Array[ctypes.c_void_p] | None = None, **request: object) -> Any:
    """Make a request of a batch, or with none step it. Other Python threads run meanwhile."""
    pointer = loaded().cogarenaCall(handle, to_json(request).encode() if request else None, arrays)
    if pointer is None:
        return None
    answer = json.loads(take(pointer))
    if "error" in answer:
        raise (RuntimeError if answer.get("state") else ValueError)(answer["error"])
    return answer["value"]


def close(handle: int) -> None:
    """Free a batch. A forked child has none of its own."""
    if _load()[1] == os.getpid():
        call(handle, do="close")
