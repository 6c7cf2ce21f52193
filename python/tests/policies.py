"""Policies for run_player's tests. As a program: policies.py GAME KIND."""

import hashlib
import json
import sys

import numpy as np
from gymnasium import spaces

import cogarena


class Digester:
    """Acts on a digest of every byte that it has been shown in the episode."""

    def __init__(self, space):
        self.space, self.digest = space, hashlib.sha256()

    def act(self, observation, info):
        self.digest.update(f"{observation.dtype} {observation.shape} {json.dumps(info)}".encode())
        self.digest.update(observation.tobytes())
        random = np.random.default_rng(list(self.digest.digest()))
        if not isinstance(self.space, spaces.Box):
            return random.integers(getattr(self.space, "nvec", None) if self.space.shape else self.space.n)
        # Some are outside the box, and some have no drive or nearly none.
        action = random.uniform(-0.3, 1.3, self.space.shape).astype(np.float32)
        action[:2] *= random.choice([1, -1, 1, 0, 1e-3])
        return action


def digest(game):
    seats = []
    cogarena.run_player(
        game,
        lambda observation, info: seats[-1][1].act(observation, info),
        reset=lambda seat: seats.append((seat.agent, Digester(seat.action_space))),
    )
    print("leaving")
    for agent, player in seats:
        print("digest", agent, player.digest.hexdigest(), flush=True)


def order_for(view):
    """An order that depends on the whole view."""
    choice = hashlib.sha256(json.dumps(view).encode()).digest()
    if "couch" in view:
        return {"drive": [choice[0] / 255 - 0.3, choice[1] / 255 - 0.5], "effort": np.float32(choice[2] / 255)}
    return f'Off I go. {{"intent": "scout", "target": [{4 * choice[0]}, {2 * choice[1]}]}}'


def by_view(game):
    cogarena.run_player(game, decide=order_for)


def go_wrong(game, expression):
    """Plays well in the first turn, and returns the expression in the second."""
    seats = []

    def act(observation, info):
        print("thinking")
        seats.append(seats[0])
        return seats[0].action_space.sample() if len(seats) == 2 else eval(expression)

    cogarena.run_player(game, act, reset=seats.append)


if __name__ == "__main__":
    globals()[sys.argv[2]](sys.argv[1], *sys.argv[3:])
