"""What the review's reward costs: CPU time for an episode of random actions, with it and without.

python python/benchmarks/review_reward.py
"""

import time
from typing import Any

from cogarena import ParallelEnv

SEEDS, ROLLOUTS = range(9001, 9011), 4
LINE_UPS: dict[str, dict[str, Any]] = {
    "Lantern, a team against rival": {"game": "lantern", "bots": [None, "rival"]},
    "Tandem, beside porter": {"game": "tandem", "bots": [None, "porter"]},
    "Cooking, four cogs' moves": {"game": "cooking"},
    "Cooking, four cogs' plans": {"game": "cooking", "plans": True},
}


def milliseconds(env: ParallelEnv) -> float:
    """Play the seeds, and return the mean time spent in the environment."""
    spent = 0.0
    for seed in SEEDS:
        start = time.process_time()
        env.reset(seed)
        spent += time.process_time() - start
        while env.agents:
            actions = {agent: env.action_space(agent).sample() for agent in env.agents}
            start = time.process_time()
            env.step(actions)
            spent += time.process_time() - start
    return 1000 * spent / len(SEEDS)


def main() -> None:
    """Print the table."""
    for name, options in LINE_UPS.items():
        plain, reviewed = (milliseconds(ParallelEnv(**options, review_rollouts=count)) for count in (0, ROLLOUTS))
        print(f"{name:32}{plain:6.1f} ms, and {reviewed:4.0f} ms with {ROLLOUTS} roll-outs", flush=True)


if __name__ == "__main__":
    main()
