"""Puts a policy in a seat: of the workbench, as an `exec:` program, or of a league."""

import sys
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from cogarena._batch import _action_space, _observation_space
from cogarena._learner import FINISHED, NEW_EPISODE, Learner


class Seat(NamedTuple):
    """Where a policy plays in one episode. The fields are as in `ParallelEnv`."""

    agent: str
    observation_space: spaces.Box
    action_space: spaces.Space[Any]
    legend: dict[str, Any]
    action_fields: list[dict[str, Any]]


def run_player(
    game: str,
    act: Callable[[NDArray[Any], dict[str, Any]], Any] | None = None,
    *,
    decide: Callable[[dict[str, Any]], Any] | None = None,
    reset: Callable[[Seat], object] | None = None,
    stay: bool = True,
) -> None:
    """Play the seat that `COWORLD_PLAYER_WS_URL` names, and return when there is no more to play.

    Whatever the policy raises comes out of this call, as does an error for an action that the game cannot take. The
    seat is then left, and the workbench gives the episode no score.

    Args:
        game: "lantern", "tandem" or "cooking".
        act: Takes an observation and its info, and returns an action, all as in `ParallelEnv`.
        decide: In place of `act`, takes the seat's JSON view and returns an order, or in Cooking a move's name.
        reset: Is called before the first decision of each episode. A policy that remembers anything must forget it
            here, since the workbench has one process play many episodes, in any seats.
        stay: If false, the workbench starts a new process for each episode, which is much slower.
    """
    policy: Callable[..., Any] | None = decide if act is None else act
    if not callable(policy) or (act is not None and decide is not None):
        raise TypeError("run_player needs one function: act(observation, info), or decide=decide(view)")
    if not isinstance(game, str):
        raise TypeError(f"game must be a name, not {game!r:.60}")
    learner = Learner(game, one_episode=not stay)
    # The workbench may show a failure in public, so of the policy's own errors it is told only the type.
    running = failure = ""
    try:
        while (found := learner.next()) != FINISHED:
            if found == NEW_EPISODE:
                seat = _seat(learner.seat())
                observation = np.empty(seat.observation_space.shape, seat.observation_space.dtype)
                learner.prepare(seat.action_space.shape or (), None if act is None else observation)
                running = "reset"
                if reset is not None:
                    reset(seat)
            else:
                running = "decide" if act is None else "act"
                action = policy(learner.view()) if act is None else policy(*learner.observe())
                running = ""
                learner.answer(action)
            running = ""
            # Output to a pipe would otherwise be held back until the program exits.
            if sys.stdout is not None:
                sys.stdout.flush()
    except BaseException as error:
        failure = f"its {running} raised {type(error).__name__}" if running else str(error) or type(error).__name__
        raise
    finally:
        learner.leave(failure)


def _seat(declared: dict[str, Any]) -> Seat:
    return Seat(
        f"seat_{declared['seat']}",
        _observation_space(declared["shape"], declared["floats"]),
        _action_space(declared["action"]),
        declared["legend"],
        declared["action"],
    )
