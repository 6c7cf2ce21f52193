"""What every kind of environment says of its game."""

from typing import Any

from cogarena._batch import Batch


class Described:
    """The attributes that come from an environment's batch.

    Attributes:
        legend: What the numbers of an observation mean.
        action_fields: The name and range of each number of an action, with labels for those that are a choice.
        state_space, state_legend: The space of one environment's `state`, and what its numbers mean.
    """

    def _describe(self, batch: Batch) -> None:
        self._batch = batch
        self.render_mode: str | None = batch.render_mode
        self.legend = batch.legend
        self.action_fields = batch.fields
        self.state_space: Any = batch.state_space
        self.state_legend = batch.state_legend

    @property
    def seeds(self) -> list[int | None]:
        """The seed of each environment's present episode."""
        return list(self._batch.seeds)
