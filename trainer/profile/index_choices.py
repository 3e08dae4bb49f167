"""Ticking the indices that the user plays."""

from collections.abc import Collection

from trainer.counting.chart import IndexKey
from trainer.library.ranking import RankedIndex, ranked_indices
from trainer.library.ticks import Ticks
from trainer.profile.settings import Settings


class IndexChoices:
    """Ticks are kept for each system and chart, so choosing another chart starts from that chart's own list."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    def ranked(self) -> list[RankedIndex]:
        """Slow until `charts.is_ready` holds for the setup. The other methods never are."""
        return ranked_indices(self._settings.setup)

    def tick(self, keys: Collection[IndexKey]) -> None:
        self._settings.change_ticks(lambda ticks: ticks.with_ticked(keys))

    def untick(self, keys: Collection[IndexKey]) -> None:
        self._settings.change_ticks(lambda ticks: ticks.with_unticked(keys))

    def clear(self) -> None:
        """No index is played, in any game, until it is ticked."""
        self._settings.set_ticks(Ticks(cleared=True))

    def reset(self) -> None:
        """Goes back to the chart's own list."""
        self._settings.set_ticks(Ticks())
