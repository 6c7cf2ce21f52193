"""How a batch picks the seeds of its episodes."""

import operator
import secrets
from collections.abc import Iterable, Sequence

import numpy as np

# Every game takes the seeds below this.
COMMON_SEEDS = 2**31
MAX_SEED = 2**63 - 1

Seed = int | Sequence[int | None] | None


def spread(seed: Seed, count: int) -> list[int | None]:
    """Give each environment its part of what was passed to `reset`: environment i gets `seed + i`, or `seed[i]`."""
    if seed is None:
        return [None] * count
    if not isinstance(seed, Iterable):
        first = _checked(seed)
        return [first, *((first + i) % COMMON_SEEDS for i in range(1, count))]
    if len(seed) != count:
        raise ValueError(f"seed has {len(seed)} entries, but there are {count} environments")
    return [None if each is None else _checked(each) for each in seed]


def _checked(seed: int) -> int:
    if not 0 <= operator.index(seed) <= MAX_SEED:
        raise ValueError(f"seed is {seed}, but must be from 0 to 2**63 - 1")
    return operator.index(seed)


def draw(stream: np.random.Generator) -> int:
    """Take an episode's seed from a stream."""
    return int(stream.integers(COMMON_SEEDS))


class DrawnSeeds:
    """Each environment draws from a stream that its last given seed decides, as in Gymnasium.

    Wrappers start copy i on `seed + i`, so counting up from there would repeat the other copies' episodes.
    """

    def __init__(self, count: int) -> None:
        self._streams: list[np.random.Generator | None] = [None] * count

    def follow(self, env: int, seed: int) -> None:
        """Note a seed that an environment was given."""
        self._streams[env] = np.random.default_rng(seed)

    def next(self, env: int) -> int:
        """Pick the seed of an environment's next episode."""
        stream = self._streams[env] = self._streams[env] or np.random.default_rng()
        return draw(stream)


class CountedSeeds:
    """Each episode adds the number of environments to the seed of the one before, from a random start by default."""

    def __init__(self, count: int) -> None:
        first = secrets.randbelow(COMMON_SEEDS)
        self._last = [first + env for env in range(count)]

    def follow(self, env: int, seed: int) -> None:
        """Note a seed that an environment was given."""
        self._last[env] = seed

    def next(self, env: int) -> int:
        """Pick the seed of an environment's next episode."""
        self._last[env] = (self._last[env] + len(self._last)) % COMMON_SEEDS
        return self._last[env]
