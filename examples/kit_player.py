"""A player that decides for itself, for any game made with the kit. It needs `pip install websockets`.

salvage play salvage "exec:python3 examples/kit_player.py" broker
"""

import json
import os
import random
from typing import Any

from websockets.sync.client import connect

Json = dict[str, Any]


def decide(decision: Json, dice: random.Random) -> Json:
    """Give a random order. Replace this: what the seat knows is in decision["observation"]["view"]."""
    legal: list[Json] = decision["legalActions"]
    order: Json = dice.choice(legal) if legal else invent(decision["actionSchema"], dice)
    return order


def invent(schema: Json, dice: random.Random) -> Any:
    """Make up a value that fits a schema, though the rules may still refuse it."""
    if "enum" in schema:
        return dice.choice(schema["enum"])
    if schema["type"] == "object":
        return {key: invent(part, dice) for key, part in schema["properties"].items()}
    if schema["type"] == "array":
        return [invent(schema["items"], dice) for _ in range(schema.get("minItems", 0))]
    if schema["type"] == "integer":
        bounds = [schema[key] for key in ("minimum", "maximum") if key in schema] or [0]
        return dice.randint(bounds[0], bounds[-1])
    return dice.random() < 1 / 2 if schema["type"] == "boolean" else ""


def main() -> None:
    """Register, then answer every decision until the results come."""
    dice = random.Random(0)
    with connect(os.environ["COWORLD_PLAYER_WS_URL"]) as socket:
        socket.send(json.dumps({"type": "register", "control": "external"}))
        for message in socket:
            frame = json.loads(message)
            if frame["type"] == "decision":
                order = decide(frame["observation"], dice)
                socket.send(json.dumps({"type": "action", "decision_id": frame["decision_id"], "action": order}))
            elif frame["type"] == "stop":
                socket.send(json.dumps({"type": "stopped", "stop_id": frame["stop_id"]}))
            elif frame["type"] == "final":
                return


if __name__ == "__main__":
    main()
