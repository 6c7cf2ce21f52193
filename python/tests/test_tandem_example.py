"""The example that trains a carrier and enters it. Only the last test needs torch."""

import json
import shlex
import subprocess
import sys

import numpy as np
import play_tandem
import pytest

from cogarena import ParallelEnv


def score(act, seed):
    env = ParallelEnv("tandem", bots=[None, "porter"])
    observations, infos = env.reset(seed)
    while env.agents:
        observations, _, _, _, infos = env.step({"seat_0": act(observations["seat_0"], infos["seat_0"])})
    return infos["seat_0"]["score"]


def test_weights_that_steer_for_the_doorway_deliver_and_score_the_same_in_the_workbench(cli, tmp_path):
    observation = ParallelEnv("tandem").reset(1)[0]["seat_0"]
    weights = np.zeros((3, play_tandem.features(observation[None]).shape[1]))
    # Push on, move across to the doorway's centre line, and turn the couch along it.
    target_across, axis_across = 7, 8
    weights[1, target_across], weights[2, axis_across] = 0.6, -0.8
    np.savez(tmp_path / "weights.npz", weights, np.array([0.45, 0, 0]), np.eye(3), np.zeros(3))
    scores = [score(play_tandem.load(tmp_path / "weights.npz"), seed) for seed in range(1, 9)]
    assert np.mean(scores) > 0.5

    policy = "exec:" + shlex.join([sys.executable, "-B", play_tandem.__file__, "weights.npz"])
    played = subprocess.check_output([cli, "play", "tandem", policy, "porter", "--seed=1", "--json"], cwd=tmp_path)
    assert json.loads(played)["scores"][0] == scores[0]


def test_a_little_training_beats_standing_still(tmp_path):
    pytest.importorskip("stable_baselines3")
    import train_tandem

    train_tandem.main(tmp_path / "weights.npz", steps=150_000)
    trained = play_tandem.load(tmp_path / "weights.npz")
    assert np.mean([score(trained, seed) - score(lambda *_: np.zeros(6), seed) for seed in range(8)]) > 0.2
