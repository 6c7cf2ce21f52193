"""Records what a program reads, for `cogarena package`. Python imports this at start-up, from PYTHONPATH.

Each line goes out at once, since the program may be killed. describe.py reads them.
"""

from __future__ import annotations

import json
import os
import sys
from pathlib import Path
from typing import Any

TRACE = os.open(os.environ["COGARENA_TRACE"], os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o600)


def record(kind: str, path: Any) -> None:
    absolute = os.path.normpath(Path.cwd() / os.fsdecode(path))
    os.write(TRACE, json.dumps([kind, absolute]).encode() + b"\n")


def audit(event: str, arguments: tuple[Any, ...]) -> None:
    if event == "open" and not isinstance(arguments[0], int):
        record("wrote" if arguments[2] & (os.O_WRONLY | os.O_CREAT) else "read", arguments[0])
    elif event == "import" and arguments[1]:  # Only a compiled module has its file here, and none is opened for it.
        record("read", arguments[1])


record("python", sys.executable)
for entry in sys.path:
    record("path", entry)
sys.addaudithook(audit)
