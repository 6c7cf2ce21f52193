"""Trains a Tandem carrier with Stable-Baselines3's PPO, and saves its weights for play_tandem.py.

pip install stable-baselines3
python train_tandem.py tandem.npz
"""

import sys
from typing import Any

import numpy as np
import torch
from gymnasium.spaces import Box
from play_tandem import Array, actions, features, read
from stable_baselines3 import PPO
from stable_baselines3.common.vec_env import VecEnv

from cogarena import VectorEnv

STEPS = 3_000_000
# One network learns both ends of the couch, beside itself and beside porter.
LINE_UPS: list[list[str | None]] = [[None, None], [None, "porter"], ["porter", None]]
COURSES = 32
# Each line-up counts its seeds up from a multiple of this, which leaves the low ones unseen.
SEED_GAP = 10**8


def rows(observations: Array) -> Array:
    """Join the axes of courses and carriers."""
    return observations.reshape(-1, observations.shape[-1])


class Carriers(VecEnv):
    """Shows PPO each carrier of each course as an environment."""

    def __init__(self) -> None:
        self.envs = [VectorEnv("tandem", num_envs=COURSES, bots=bots, threads=1) for bots in LINE_UPS]
        count, width = self.reset().shape
        super().__init__(count, Box(-np.inf, np.inf, (width,)), Box(-1, 1, (3,)))

    def reset(self) -> Array:
        self.seen = np.concatenate([rows(env.reset(SEED_GAP * (i + 1))[0]) for i, env in enumerate(self.envs)])
        return features(self.seen)

    def step_async(self, outputs: Array) -> None:
        self.actions = actions(self.seen, outputs)

    def step_wait(self) -> tuple[Array, Array, Array, list[dict[str, Any]]]:
        parts, waiting, before = [], self.actions, self.seen
        for env in self.envs:
            own, waiting = np.split(waiting, [COURSES * len(env.agents)])
            seen, paid, done, infos = env.step(own.reshape(COURSES, len(env.agents), -1))
            parts.append((rows(seen), paid.ravel(), done.repeat(len(env.agents)), infos["score"].ravel()))
        self.seen, paid, done, scores = map(np.concatenate, zip(*parts, strict=True))
        # The score charges for most damage only on delivery. Ground gained less damage teaches far sooner.
        gained = read(before, "goal.along_route_m") - read(self.seen, "goal.along_route_m")
        rewards = np.where(done, 3 * paid, gained / 4 - read(self.seen, "condition.damage_last_turn") / 80)
        # The log's ep_rew_mean is then the game's own score.
        logs = [{"episode": {"r": score, "l": 0}} if ended else {} for score, ended in zip(scores, done, strict=True)]
        return features(self.seen), rewards, done, logs

    def get_attr(self, *arguments: object, **options: object) -> list[Any]:
        """Answer Stable-Baselines3's questions about wrappers and rendering: there are none."""
        return [None] * self.num_envs

    set_attr = env_method = env_is_wrapped = close = get_attr


def main(path: str, steps: int = STEPS) -> None:
    """Train, and save the layers that choose an action."""
    torch.set_num_threads(1)
    model = PPO(
        "MlpPolicy",
        Carriers(),
        learning_rate=lambda left: 2e-3 * left,
        n_steps=64,
        batch_size=1024,
        n_epochs=8,
        ent_coef=0.004,
        gamma=0.85,
        gae_lambda=0.8,
        policy_kwargs={"log_std_init": -1},
        seed=0,
        verbose=1,
    )
    policy = model.learn(steps, log_interval=20).policy
    layers = [*policy.mlp_extractor.policy_net.parameters(), *policy.action_net.parameters()]
    np.savez(path, *(layer.detach().numpy() for layer in layers))


if __name__ == "__main__":
    main(sys.argv[1])
