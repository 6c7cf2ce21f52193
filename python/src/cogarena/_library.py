"""Loads the Go library and passes calls to it."""

import ctypes
import functools
import json
import os
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

FORKED = (
    "cogarena's Go runtime does not survive a fork. Start workers with multiprocessing.get_context('spawn'),"
    " or make no environment in the parent process before it forks."
)


# True in the child of a process that had loaded the library.
forked = False


def _note_fork() -> None:
    global forked
    forked = True


@functools.cache
def _load() -> ctypes.CDLL:
    """Load on first use, not on import, so that a parent that only imports may still fork."""
    library = ctypes.CDLL(str(Path(__file__).with_name("libcogarena.so")))
    # cogarenaCall has no argtypes, whose conversions would cost as much as a step does. It takes ctypes objects.
    library.cogarenaCall.restype = ctypes.c_void_p
    library.cogarenaFree.argtypes = [ctypes.c_void_p]
    library.cogarenaFree.restype = None
    os.register_at_fork(after_in_child=_note_fork)
    return library


def loaded() -> ctypes.CDLL:
    """Return the library, unless this process was forked from the one that loaded it."""
    if forked:
        raise RuntimeError(FORKED)
    return _load()


def take(text: int) -> bytes:
    """Copy text that the library has allocated, and free it."""
    copied = ctypes.string_at(text)
    _load().cogarenaFree(text)
    return copied


def address(array: NDArray[Any]) -> object:
    """Return a pointer to a contiguous array, which keeps the array alive."""
    return ctypes.byref(ctypes.c_char.from_buffer(array.data))


def _plain(value: object) -> object:
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    raise TypeError(f"{value!r} is not a JSON value")


def to_json(value: object) -> str:
    """Encode a value that may hold NumPy's numbers and arrays."""
    return json.dumps(value, default=_plain, allow_nan=False)


def call(
    handle: int,
    arrays: ctypes.Array[ctypes.c_void_p] | None = None,
    output: NDArray[Any] | None = None,
    **request: object,
) -> Any:
    """Make a request of a batch, or with none step it. Other Python threads run meanwhile."""
    text, into = to_json(request).encode() if request else None, None if output is None else address(output)
    return read(loaded().cogarenaCall(ctypes.c_int64(handle), text, arrays, into))


def read(pointer: int | None) -> Any:
    """Free what cogarenaCall returned, and give its value or raise its error."""
    if pointer is None:
        return None
    answer = json.loads(take(pointer))
    if "error" in answer:
        raise (RuntimeError if answer.get("state") else ValueError)(answer["error"])
    return answer["value"]


def close(handle: int) -> None:
    """Free a batch. A forked child has none of its own."""
    if not forked:
        call(handle, do="close")
