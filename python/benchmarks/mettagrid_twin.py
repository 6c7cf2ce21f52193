"""A Cooking kitchen's walls, stations, cogs and window in the real mettagrid engine, with no recipes."""

from collections.abc import Sequence

from mettagrid.config.action_config import ActionsConfig, ChangeVibeActionConfig
from mettagrid.config.mettagrid_config import GameConfig, GridObjectConfig, MettaGridConfig, WallConfig
from mettagrid.config.obs_config import GlobalObsConfig, ObsConfig
from mettagrid.map_builder.ascii import AsciiMapBuilderConfig
from mettagrid.simulator import Simulation

STATIONS = {
    "V": "veg_station",
    "M": "meat_station",
    "L": "plate_station",
    "X": "chopping_station",
    "O": "cooking_station",
    "F": "fryer_station",
    "S": "serving_station",
    "W": "wash_station",
    "B": "order_board",
}


def twin(rows: Sequence[str], seed: int, max_steps: int, resources: Sequence[str] = ()) -> Simulation:
    """Build the simulation from the rows that a replay records."""
    game = GameConfig(
        num_agents=4,
        max_steps=max_steps,
        resource_names=list(resources),
        obs=ObsConfig(global_obs=GlobalObsConfig(last_action_move=True, local_position=True)),
        actions=ActionsConfig(change_vibe=ChangeVibeActionConfig(enabled=False, vibes=[])),
        objects={"wall": WallConfig(), **{name: GridObjectConfig(name=name) for name in STATIONS.values()}},
        map_builder=AsciiMapBuilderConfig(map_data=[list(row) for row in rows], char_to_map_name=STATIONS),
    )
    return Simulation(MettaGridConfig(game=game), seed=seed)
