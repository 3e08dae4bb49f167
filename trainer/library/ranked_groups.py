"""The ranked indices as the user counts them: see `index_groups`."""

from collections.abc import Iterable
from typing import NamedTuple

from trainer.counting.chart import Index, IndexKey
from trainer.counting.index_groups import index_groups
from trainer.library.ranking import RankedIndex


class RankedGroup(NamedTuple):
    keys: tuple[IndexKey, ...]  # the most valuable first
    rule: Index
    worth: float | None
    ticked: bool  # all of them are
    partly_ticked: bool

    @property
    def key(self) -> IndexKey:
        return self.keys[0]


def ranked_groups(ranked: Iterable[RankedIndex]) -> list[RankedGroup]:
    by_key = {each.key: each for each in ranked}
    groups = []
    for group in index_groups({key: each.rule for key, each in by_key.items()}):
        members = [by_key[key] for key in group]
        worths = [each.worth for each in members if each.worth is not None]
        ticks = {each.ticked for each in members}
        worth = sum(worths) if worths else None
        groups.append(RankedGroup(tuple(group), members[0].rule, worth, all(ticks), len(ticks) > 1))
    return sorted(groups, key=lambda each: (each.worth is None, -(each.worth or 0)))


def count_played(groups: Iterable[RankedGroup]) -> int:
    return sum(each.ticked or each.partly_ticked for each in groups)
