"""A Cooking player that makes nothing but salad. It needs `pip install websockets`.

cogarena play cooking --variant cramped "exec:python3 examples/cooking_player.py" brigade
"""

import json
import os
from collections import defaultdict
from collections.abc import Callable
from typing import Any

from websockets.sync.client import connect

Json = dict[str, Any]
# The tags and features on each occupied cell, by its offset (east, south) from the cog.
Cells = dict[tuple[int, int], set[str]]

MOVES = {"move_north": (0, -1), "move_south": (0, 1), "move_west": (-1, 0), "move_east": (1, 0)}
REACH = 6


def decode(config: Json, tokens: list[list[int]]) -> Cells:
    """Name the tokens by the tables in player_config."""
    tables = config["observation"]
    cells: Cells = defaultdict(set)
    for location, feature, value in tokens:
        if location < tables["global_location"]:
            name = tables["features"][feature]["name"]
            row, column = divmod(location, 16)
            cells[column - REACH, row - REACH].add(tables["tags"][value] if name == "tag" else name)
    return dict(cells)


def destination(cells: Cells) -> set[str]:
    """Say what the cell to use next must have on it."""
    hands = cells[0, 0]
    chopper = next((cell for cell in cells.values() if "type:chopping_station" in cell), set())
    if "inv:dish_salad" in hands:
        return {"type:serving_station"}
    if "inv:dirty_plate" in hands:
        return {"type:wall"}
    if any(name.startswith("inv:") for name in hands) or "inv:chop_veg_progress" in chopper:
        return {"type:chopping_station"}
    return {"type:plate_station" if "inv:chopped_veg" in chopper else "type:veg_station"}


def first_step(cells: Cells, wanted: set[str]) -> str:
    """Search the window breadth first. Stepping into a station or a counter uses it."""
    queue = [(offset, move) for move, offset in MOVES.items()]
    seen = set()
    for (x, y), move in queue:
        cell = cells.get((x, y), set())
        if wanted <= cell and (cell == wanted or "type:wall" not in cell):
            return move
        if not cell and (x, y) not in seen and max(abs(x), abs(y)) <= REACH:
            seen.add((x, y))
            queue += [((x + dx, y + dy), move) for dx, dy in MOVES.values()]
    return "noop"


def play(decoder: Callable[[Json, list[list[int]]], Cells] = decode) -> None:
    """Register, then answer every observation until the final frame."""
    with connect(os.environ["COWORLD_PLAYER_WS_URL"]) as socket:
        config = json.loads(socket.recv())
        socket.send(json.dumps({"type": "register", "kind": "scripted"}))
        for message in socket:
            frame = json.loads(message)
            if frame["type"] == "final":
                return
            if frame["type"] == "player_config":
                config = frame  # A server that greets in v2 greets a v1 player again.
            if frame["type"] == "observation":
                cells = decoder(config, frame["observation"])
                move, request = first_step(cells, destination(cells)), f"step-{frame['step']}"
                socket.send(json.dumps({"type": "action", "action_name": move, "request_id": request}))


if __name__ == "__main__":
    play()
