"""A Lantern player that decides for itself. It needs `pip install websockets`.

cogarena play lantern "exec:python3 examples/lantern_player.py" warden
"""

import json
import os
from typing import Any

from websockets.sync.client import connect

Json = dict[str, Any]

# By rank, since seats cannot talk: where to hide, and where to look.
CORNERS = [[30, 30], [750, 110], [1200, 130]]
PATROLS = [[[200, 580], [100, 100]], [[700, 420], [560, 100]], [[1150, 500], [1000, 100]]]
TURNS_PER_LEG = 3
PEN_EXIT = [617, 480]


def decide(role: str, view: Json) -> Json:
    """Hide in a corner; patrol, and chase whoever is lit."""
    rank = int(view["you"]["alias"][-1]) - 1
    if role == "hider":
        return {"intent": "hide", "target": CORNERS[rank], "crawl": view["act"] == "hunt"}
    if view["lit"]["hiders"]:
        return {"intent": "chase", "target": view["lit"]["hiders"][0]["pos"]}
    if view["your_last_order"] is None:
        return {"intent": "sweep", "target": PEN_EXIT, "aim": "sweep"}
    leg = view["turn"] // TURNS_PER_LEG % 2
    return {"intent": "sweep", "target": PATROLS[rank][leg], "aim": "sweep"}


def main() -> None:
    """Register, then answer every decision until the results come."""
    with connect(os.environ["COWORLD_PLAYER_WS_URL"]) as socket:
        socket.send(json.dumps({"type": "register", "kind": "external", "policy": "example"}))
        for message in socket:
            frame = json.loads(message)
            if frame.get("done"):
                return
            if frame["type"] == "decision":
                action = {
                    "type": "action",
                    "protocol": frame["protocol"],
                    "decision_id": frame["decision_id"],
                    "source": "external",
                    "order": decide(frame["role"], frame["observation"]),
                }
                socket.send(json.dumps(action))
            elif frame["type"] == "stop":
                socket.send(json.dumps({"type": "stopped", "stop_id": frame["stop_id"]}))


if __name__ == "__main__":
    main()
