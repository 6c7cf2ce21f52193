"""A Cooking player for protocol v2, which calls its own model. It needs `pip install websockets`.

It makes salad unless its plan says to hold. COWORLD_LLM_ENDPOINT is the base URL of a server of Anthropic's Messages
API that asks for no key, such as the platform's sidecar.

cogarena play cooking --variant cramped "exec:python3 examples/cooking_v2_player.py" brigade
"""

import json
import os
import sys
from threading import Thread
from urllib.request import Request, urlopen

from cooking_player import Json, decode, destination, first_step
from websockets.sync.client import ClientConnection, connect

PROMPT = "Make salad at the chopping station."
GLOBAL_LOCATION = 254


def send(socket: ClientConnection, frame_type: str, /, **keys: object) -> None:
    """Send one frame."""
    socket.send(json.dumps({"type": frame_type, "protocol": "collab-cooking.player.v2", **keys}))


def answer(socket: ClientConnection, endpoint: str, grant: Json) -> None:
    """Put a grant to the model, and reply with its text, or with null if the call fails."""
    window = grant["window"]
    body = {**window["profile"], "system": window["system"], "messages": [{"role": "user", "content": grant["user"]}]}
    headers = {"content-type": "application/json", "anthropic-version": "2023-06-01"}
    request = Request(endpoint + "/v1/messages", json.dumps(body).encode(), headers)
    try:
        with urlopen(request, timeout=grant["timeout_seconds"]) as response:
            text = "".join(block.get("text", "") for block in json.load(response)["content"])
    except (OSError, ValueError, KeyError) as error:
        print("the model call failed:", error, file=sys.stderr)
        text = None
    send(socket, "plan_reply", window_id=window["window_id"], attempt_id=grant["attempt_id"], response=text)


def play() -> None:
    """Register, then answer every frame until the server has confirmed the stop."""
    endpoint = os.environ["COWORLD_LLM_ENDPOINT"]
    with connect(os.environ["COWORLD_PLAYER_WS_URL"] + "&protocol=v2") as socket:
        config = json.loads(socket.recv())
        slot, env, holding = config["slot"], config["policy_env"], False
        tables = {"features": env["obs_features"], "tags": env["tags"], "global_location": GLOBAL_LOCATION}
        send(socket, "register", kind="native", slot=slot, prompt=PROMPT, profile={})
        for message in socket:
            match json.loads(message):
                case {"type": "plan_grant"} as grant:
                    # Observations keep coming while the model thinks.
                    Thread(target=answer, args=(socket, endpoint, grant), daemon=True).start()
                case {"type": "plan_installed", "plan": plan}:
                    holding = plan is not None and plan["station"] == "hold"
                case {"type": "observation", "request_id": request, "observation": tokens}:
                    cells = decode({"observation": tables}, tokens)
                    move = "noop" if holding else first_step(cells, destination(cells))
                    send(socket, "action", request_id=request, slot=slot, action_name=move)
                case {"type": "stop", "request_id": request}:
                    send(socket, "stopped", request_id=request, joined=True)
                case {"type": "evidence_received"}:
                    return


if __name__ == "__main__":
    play()
