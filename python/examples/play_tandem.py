"""Plays a seat of Tandem with the weights that train_tandem.py saved. It needs no torch.

cogarena play tandem "exec:python play_tandem.py tandem.npz" porter
"""

import sys
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

import cogarena

Array = NDArray[Any]
LEGEND = cogarena.ParallelEnv("tandem").legend["features"]
COLUMNS = {feature["name"]: column for column, feature in enumerate(LEGEND)}


def read(observations: Array, name: str, y: str | None = None) -> Array:
    """Take a feature of each observation in the view's units, or two as a complex number."""
    value: Array = observations[:, COLUMNS[name]] * LEGEND[COLUMNS[name]]["scale"]
    return value if y is None else value + 1j * read(observations, y)


def heading(observations: Array) -> Array:
    """The direction through the next doorway or, after the last, to the goal."""
    through, goal = read(observations, "doorway0.cos", "doorway0.sin"), read(observations, "goal.dx", "goal.dy")
    return np.asarray(np.exp(1j * np.angle(np.where(through != 0, through, goal))))


def features(observations: Array) -> Array:
    """Turn the map so that the heading is east. Every doorway then looks alike, which makes learning quick."""
    turn = heading(observations).conj()

    def vector(x: str, y: str) -> Array:
        return np.asarray(read(observations, x, y) * turn)

    width = read(observations, "doorway0.width_m")
    target = np.where(width > 0, vector("doorway0.dx", "doorway0.dy"), vector("goal.dx", "goal.dy"))
    # Either end of the couch may lead, so its axis is folded to point forwards.
    axis = vector("couch.cos", "couch.sin") * (2 * read(observations, "fore") - 1)
    leads = np.where(axis.real < 0, -1, 1)
    pairs = [
        *(target / 2, axis * leads, vector("couch.vx", "couch.vy"), vector("strain.x", "strain.y") / 300),
        *(vector("doorway1.dx", "doorway1.dy") / 5, vector("doorway1.cos", "doorway1.sin")),
        vector("last_order.drive_x", "last_order.drive_y") * read(observations, "last_order.effort"),
    ]
    others = [width, leads, np.tanh(2 * target.imag), read(observations, "couch.spin_deg_s") / 30]
    others += [read(observations, "last_order.twist"), np.tanh(read(observations, "condition.damage_last_turn") / 30)]
    return np.stack([*np.real(pairs), *np.imag(pairs), *others], axis=1, dtype=np.float32)


def actions(observations: Array, outputs: Array) -> Array:
    """Make actions of the network's three outputs: a push along the heading, one across it, and a twist."""
    push = (outputs[:, 0] + 1j * outputs[:, 1]) * heading(observations)
    angle, unused = np.angle(push), np.zeros(len(push))
    return np.stack([np.cos(angle), np.sin(angle), abs(push), unused, outputs[:, 2], unused], axis=1)


def load(path: str) -> Callable[[Array, dict[str, Any]], Array]:
    """Return the policy, as a function of one observation."""
    with np.load(path) as saved:
        arrays = list(saved.values())
    *hidden, (last_weights, last_bias) = zip(arrays[::2], arrays[1::2], strict=True)

    def act(observation: Array, info: dict[str, Any]) -> Array:
        values = features(observation[None])
        for weights, bias in hidden:
            values = np.tanh(values @ weights.T + bias)
        return np.asarray(actions(observation[None], np.clip(values @ last_weights.T + last_bias, -1, 1))[0])

    return act


if __name__ == "__main__":
    cogarena.run_player("tandem", load(sys.argv[1]))
