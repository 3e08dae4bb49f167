"""The published strategies that ship with the program."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from typing import Any

from trainer.base.folders import read_toml
from trainer.counting.chart import Index, IndexKey
from trainer.counting.chart_data import index_from_data, indices_from_data
from trainer.game.hand import Action
from trainer.game.rules import Rules


@dataclass(frozen=True)
class BookList:
    """A book's indices for some games."""

    indices: Mapping[IndexKey, Index]
    hit_soft_17: bool | None  # None: for either rule
    decks: int  # 0: for any number


@dataclass(frozen=True)
class Book:
    name: str
    title: str
    system: str
    lists: tuple[BookList, ...]
    rounding: str = ""  # of the true count, where the system has one
    two_bets: bool = False  # it bets the minimum below the key count, and one high bet from there

    def suits(self, rules: Rules) -> bool:
        """Its indices are for whole decks. With cards missing, every count means something else."""
        return not (self.lists and rules.deck.missing)

    def indices(self, rules: Rules) -> dict[IndexKey, Index]:
        """Its list for this game, less the surrenders that the table does not offer."""
        return {
            key: index
            for key, index in self._listed(rules).items()
            if key.spot is None or key.action is not Action.SURRENDER or rules.may_surrender(key.spot.up)
        }

    def _listed(self, rules: Rules) -> Mapping[IndexKey, Index]:
        by_decks = {each.decks: each for each in self.lists if each.hit_soft_17 in (None, rules.hit_soft_17)}
        decks = rules.counted_decks
        if not by_decks:
            return {}
        if listed := by_decks.get(decks) or by_decks.get(0):
            return listed.indices
        fewer = max(each for each in by_decks if each < decks)
        more = min(each for each in by_decks if each > decks)
        return _between(by_decks[fewer], by_decks[more], decks)


@cache
def books() -> Mapping[str, Book]:
    return {
        name: Book(name=name, lists=tuple(map(_book_list, data.pop("lists", []))), **data)
        for name, data in read_toml("books.toml").items()
    }


def _book_list(data: Mapping[str, Any]) -> BookList:
    indices = {IndexKey(None, Action.INSURE): index_from_data(data["insurance"])}
    indices |= {IndexKey(spot, index.action): index for spot, index in indices_from_data(data["indices"])}
    return BookList(indices, data.get("hit_soft_17"), data.get("decks", 0))


def _between(fewer: BookList, more: BookList, decks: int) -> dict[IndexKey, Index]:
    """The indices that both neighbours have, each on the straight line between them, with halves going up."""
    share = Fraction(decks - fewer.decks, more.decks - fewer.decks)
    indices = {}
    for key, index in fewer.indices.items():
        if key in more.indices:
            value = index.value + share * (more.indices[key].value - index.value)
            indices[key] = replace(index, value=Fraction(math.floor(value + Fraction(1, 2))))
    return indices
