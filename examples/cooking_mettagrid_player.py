"""The salad maker again, with mettagrid reading the tokens. It needs `pip install websockets mettagrid`.

cogarena play cooking --variant cramped "exec:python3 examples/cooking_mettagrid_player.py" brigade
"""

from itertools import chain

from cooking_player import Cells, Json, play
from mettagrid.policy.policy_env_interface import PolicyEnvInterface
from mettagrid.runner.policy_server.server import parse_triplet_v1
from mettagrid.sdk.agent.runtime.observation import ObservationEnvelope, decode_observation
from mettagrid.simulator.interface import AgentObservation


def decode(config: Json, tokens: list[list[int]]) -> Cells:
    """Read player_config and the tokens as a policy written for mettagrid would."""
    env = PolicyEnvInterface.model_validate(config["policy_env"])
    features = {feature.id: feature for feature in env.obs_features}
    observation = AgentObservation(config["slot"], parse_triplet_v1(bytes(chain(*tokens)), features))
    decoded = decode_observation(ObservationEnvelope(observation, env))
    return {(cell.x, cell.y): {*cell.tags, *cell.features} for cell in decoded.cells}


if __name__ == "__main__":
    play(decode)
