"""A Cooking policy written by hand: it walks from station to station, and makes nothing but salad.

cogarena play cooking --variant cramped "exec:python salad_cook.py" brigade
"""

from typing import Any

import cogarena

MOVES = {"move_north": (0, -1), "move_south": (0, 1), "move_west": (-1, 0), "move_east": (1, 0)}
REACH = 6
# Where to take what the cog carries, if not to the chopping station.
ERRANDS = {"dish_salad": "pass", "dirty_plate": "sink"}


def decide(view: dict[str, Any]) -> str:
    """Choose a station, and take the first step of the shortest way there. Stepping into it uses it."""
    chopper: dict[str, int] = next((cell["holds"] for cell in view["cells"] if cell["type"] == "chop"), {})
    fetch = "plate" if "chopped_veg" in chopper else "chop" if chopper else "veg"
    wanted = ERRANDS.get(view["carrying"], "chop") if view["carrying"] else fetch
    things = {tuple(cell["at"]): cell["type"] for cell in view["cells"]}
    x, y = view["position"]
    queue = [((x + dx, y + dy), move) for move, (dx, dy) in MOVES.items()]
    for at, move in queue:
        if things.get(at) == wanted:
            return move
        if at not in things and max(abs(at[0] - x), abs(at[1] - y)) <= REACH:
            things[at] = "floor"
            queue += [((at[0] + dx, at[1] + dy), move) for dx, dy in MOVES.values()]
    return "noop"


if __name__ == "__main__":
    cogarena.run_player("cooking", decide=decide)
