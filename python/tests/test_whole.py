"""The whole position: state() and render()."""

import functools

import numpy as np
import pytest
from pettingzoo.test import render_test, state_test
from pettingzoo.utils import parallel_to_aec
from test_vector import SHORT, draw

from cogarena import ParallelEnv, VectorEnv


def named(env):
    return {f["name"]: value * f["scale"] for f, value in zip(env.state_legend["features"], env.state(), strict=True)}


def step(env):
    return env.step({agent: env.action_space(agent).sample() for agent in env.agents})


@pytest.mark.filterwarnings("error")
def test_pettingzoo_accepts_them(game, capsys):
    make = functools.partial(ParallelEnv, game)
    state_test(parallel_to_aec(make()), make())
    render_test(lambda render_mode: parallel_to_aec(make(render_mode=render_mode)))
    assert "seat_1" in capsys.readouterr().out


def test_a_batch_shows_what_single_environments_do_to_the_end(game):
    options = {"settings": SHORT[game], "render_mode": "rgb_array"}
    vector, single = VectorEnv(game, num_envs=2, autoreset=False, **options), ParallelEnv(game, **options)
    vector.reset(1)
    single.reset(2)
    assert len(named(single)) == single.state_space.shape[0], "two features have one name"
    first = single.render()
    while single.agents:
        actions = draw(vector)
        vector.step(actions)
        single.step(dict(zip(single.agents, actions[1], strict=True)))
        assert single.state() in single.state_space
        np.testing.assert_equal(vector.state()[1], single.state())
    np.testing.assert_equal(vector.render(1), single.render())
    assert first.shape == (480, 800, 3)
    assert (first != single.render()).any()


def test_lanterns_state_places_every_cog():
    env = ParallelEnv("lantern")
    env.reset(seed=1)
    for _ in range(10):
        step(env)
        state = named(env)
        for seat, agent in enumerate(env.agents):
            if view := env.view(agent):
                assert [state[f"cog{seat}.x"], state[f"cog{seat}.y"]] == pytest.approx(view["you"]["pos"], abs=0.01)
    assert ParallelEnv("lantern", bots=[None, "moth"]).state_space == env.state_space


def test_tandems_state_has_both_strains_and_the_whole_route():
    env = ParallelEnv("tandem")
    env.reset(seed=1)
    step(env)
    state, aft = named(env), env.view("seat_1")
    assert [state["aft_strain.x"], state["aft_strain.y"]] == pytest.approx(aft["strain"]["vec"], abs=0.01)
    assert state["aft_last_order.twist"] == pytest.approx(aft["your_last_order"]["twist"])
    assert (
        sum(state[f"ahead{i}.present"] for i in range(14)) + aft["route"]["doors_cleared"]
        == aft["route"]["doors_total"]
    )
    for part in ("dx", "dy", "width_m"):
        assert state[f"ahead2.{part}"] == pytest.approx(state[f"doorway2.{part}"], abs=0.02)


def test_cookings_state_says_what_each_cog_holds():
    env = ParallelEnv("cooking", settings={"max_steps": 100}, bots=[None, "chef", "chef", "chef"])
    env.reset(seed=1)
    held = set()
    while env.agents:
        state, view = named(env), env.view("seat_0")
        assert sum(value for name, value in state.items() if name.endswith(".present")) == view["live_tickets"]
        held |= {name for name, value in state.items() if name.startswith("cog") and value and name[5:] not in "xy"}
        env.step({"seat_0": 0})
    assert {name[5:] for name in held} >= {"veg", "chopped_veg"}


def test_rendering_at_the_wrong_time_or_in_no_mode():
    with pytest.raises(ValueError, match="ansi, rgb_array, human"):
        ParallelEnv("tandem", render_mode="rgb")
    env = VectorEnv("tandem", num_envs=2, render_mode="ansi")
    for use in (env.render, env.state, env.views):
        with pytest.raises(RuntimeError, match="call reset first"):
            use()
    env.reset()
    with pytest.raises(ValueError, match="env is 2"):
        env.render(2)
    with pytest.warns(UserWarning, match="needs a render_mode"):
        assert ParallelEnv("tandem").render() is None
