"""Which indices the user plays, as changes to the list of a chart."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Any

from trainer.counting.chart import IndexKey
from trainer.counting.chart_data import parse_spot, spot_key
from trainer.game.hand import Action

_INSURANCE = "insurance"


@dataclass(frozen=True)
class Ticks:
    """They name indices and hold no values, so they follow a change of rules."""

    owner: str = ""  # the system and the chart that they were made for: see `Setup.list_name`
    added: frozenset[IndexKey] = frozenset()
    removed: frozenset[IndexKey] = frozenset()
    cleared: bool = False  # only the added ones are played, whatever the chart lists

    def played(self, listed: Collection[IndexKey]) -> set[IndexKey]:
        kept = set() if self.cleared else set(listed) - self.removed
        return kept | self.added

    def with_ticked(self, keys: Collection[IndexKey]) -> "Ticks":
        return replace(self, added=self.added.union(keys), removed=self.removed.difference(keys))

    def with_unticked(self, keys: Collection[IndexKey]) -> "Ticks":
        return replace(self, added=self.added.difference(keys), removed=self.removed.union(keys))

    def to_data(self) -> dict[str, Any]:
        return {
            "owner": self.owner,
            "added": sorted(map(_key_to_data, self.added)),
            "removed": sorted(map(_key_to_data, self.removed)),
            "cleared": self.cleared,
        }

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> "Ticks":
        return cls(
            owner=str(data["owner"]),
            added=frozenset(map(_key_from_data, data["added"])),
            removed=frozenset(map(_key_from_data, data["removed"])),
            cleared=bool(data["cleared"]),
        )


def _key_to_data(key: IndexKey) -> str:
    return f"{spot_key(key.spot)}: {key.action}" if key.spot else _INSURANCE


def _key_from_data(text: str) -> IndexKey:
    if text == _INSURANCE:
        return IndexKey(None, Action.INSURE)
    spot, action = text.split(": ")
    return IndexKey(parse_spot(spot), Action(action))
