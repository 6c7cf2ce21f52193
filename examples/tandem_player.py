"""A Tandem player that decides for itself: it lines up on each doorway and walks through.

pip install websockets
cogarena play tandem 'exec:python3 examples/tandem_player.py'
"""

import json
import math
import os
import struct
from contextlib import suppress
from typing import Any

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

CHAT, READY = 0x81, b"\x85"
STAND_OFF = 2.0  # metres in front of a doorway, or beyond it
FULL_STRIDE = 4.8  # metres in one turn, when both carriers push their hardest
FULL_TWIST = 105.0  # degrees in one turn, when both twist their hardest


def decide(view: dict[str, Any]) -> dict[str, Any]:
    """Turn a view into an order."""
    here = complex(*view["couch"]["pos"])
    target, askew = complex(*view["route"]["goal"]["centre"]), 0.0
    for door in view["route"]["next_doorways"][:1]:
        angle = math.radians(door["through_deg"])
        centre, through = complex(*door["centre"]), complex(math.cos(angle), math.sin(angle))
        askew = (door["through_deg"] - view["couch"]["angle_deg"] + 90) % 180 - 90
        lined_up = abs(((here - centre) / through).imag) < 0.3 and abs(askew) < 15
        target = centre + through * (STAND_OFF if lined_up else -STAND_OFF)
    way = target - here
    reach = max(abs(way), 0.01)
    return {
        "drive": [way.real / reach, way.imag / reach],
        "effort": min(reach / FULL_STRIDE, 1),
        "yield": 0,
        "twist": askew / FULL_TWIST,
    }


def main() -> None:
    """Play one episode."""
    # The server may close while frames are still waiting for their answers.
    with suppress(ConnectionClosed), connect(os.environ["COWORLD_PLAYER_WS_URL"], max_queue=None) as socket:
        entry = json.dumps({"type": "register", "scripted": None, "policy": "example"}).encode()
        socket.send(struct.pack("<BH", CHAT, len(entry)) + entry)
        for frame in socket:
            if isinstance(frame, bytes):
                socket.send(READY)
                continue
            message = json.loads(frame)
            if message["type"] == "turn":
                ids = {"turn": message["turn"], "attempt_id": message["attempt_id"]}
                socket.send(json.dumps({"type": "decision", **ids, "action": decide(message["view"])}))
            elif message["type"] == "final":
                return


if __name__ == "__main__":
    main()
