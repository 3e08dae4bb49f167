"""How a setup, a table and the real bankroll are stored. A chart and the main count are only named here."""

import json
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date
from fractions import Fraction
from functools import lru_cache
from typing import Any, Generic, TypeVar

from trainer.base.json_data import content_id, to_json
from trainer.base.money import money_text
from trainer.base.numbers import can_be_saved, exact_sum
from trainer.base.options import values_of, with_values
from trainer.base.words import short_date
from trainer.counting.betting import BetOptions, Betting
from trainer.counting.convention import Convention
from trainer.counting.plan import Tactics
from trainer.counting.ramp import Ramp
from trainer.counting.sides import SidePlan
from trainer.counting.system import System
from trainer.game.cards import RANKS, STANDARD_DECK, Deck
from trainer.game.rules import Rules
from trainer.game.side_bets import LARGEST_LIMIT
from trainer.game.variants import VARIANTS
from trainer.history.journal.entry import EntryKind, JournalEntry
from trainer.history.journal.records import FRACTION
from trainer.history.settings.reading import UNREADABLE, as_mapping, known_values, with_readable_values
from trainer.library.catalog import checked
from trainer.library.own_game import game_of
from trainer.library.setup import SHORT_LIST, Setup
from trainer.library.table import Table
from trainer.library.ticks import Ticks
from trainer.library.timing import Timing

T = TypeVar("T")
TableData = dict[str, Any]
SIDES = "sides"  # in a setup and in a table, unless the side plan is empty
FIRST_SEATING = {"seat": 4, "table_min": 10}  # the middle of the table, with chips that look like a casino's


def first_setup() -> Setup:
    return Setup.default().with_values(FIRST_SEATING)


@dataclass(frozen=True)
class SavedSetup:
    values: Mapping[str, Any] = field(default_factory=dict)  # the rules and the convention
    system: str = ""
    chart: str = SHORT_LIST
    sides: SidePlan = field(default_factory=SidePlan)

    @classmethod
    def of(cls, setup: Setup) -> "SavedSetup":
        values = values_of(setup.rules) | values_of(setup.convention)
        return cls(values, setup.system.name, setup.chosen_chart, setup.sides)

    @classmethod
    def from_data(cls, data: object) -> "SavedSetup":
        saved, sides = as_mapping(data), SidePlan()
        with suppress(*UNREADABLE):
            sides = sides_in(saved)
        system, chart = str(saved.get("system", "")), str(saved.get("chart", SHORT_LIST))
        return cls(as_mapping(saved.get("values")), system, chart, sides)

    def to_data(self) -> dict[str, Any]:
        sides = {SIDES: self.sides.to_data()} if self.sides != SidePlan() else {}
        return {"values": self.values, "system": self.system, "chart": self.chart, **sides}

    @property
    def game(self) -> Setup:
        """With the values that read, and with neither the system nor the chart."""
        return replace(with_readable_values(first_setup(), self.values, Setup.with_values)[0], sides=self.sides)


def sides_in(data: Mapping[str, Any]) -> SidePlan:
    """Of a stored setup or table."""
    plan = SidePlan.from_data(data.get(SIDES, {}))
    if plan.second:
        checked(plan.second)
    if not all(0 <= stake <= LARGEST_LIMIT and can_be_saved(stake) for _, stake in plan.stakes):
        raise ValueError("a side bet's stake is out of range")
    return plan


def game_place(system: str, rules: Rules) -> str:
    """What the choice of an own chart is stored under. A rule that is added later leaves it as it was."""
    usual = game_of(Rules())
    return f"{system}/{content_id({key: value for key, value in game_of(rules).items() if value != usual.get(key)})}"


@dataclass(frozen=True)
class OverDeck(Generic[T]):
    """A ramp or tactics, with the deck in whose counts it was written."""

    plan: T
    deck: Deck

    @classmethod
    def from_data(cls, decode: Callable[[Any], T], data: Any) -> "OverDeck[T]":
        if "without" not in as_mapping(data):
            return cls(decode(data), STANDARD_DECK)
        decks = {_ranks_missing(variant.deck): variant.deck for variant in VARIANTS.values()}
        return cls(decode(data["plan"]), decks[data["without"]])


def over_deck(data: object, deck: Deck) -> object:
    """The stored form of an `OverDeck`, from that of its plan."""
    return {"plan": data, "without": _ranks_missing(deck)} if deck.missing else data


def _ranks_missing(deck: Deck) -> str:
    return "".join(rank for rank in RANKS if rank not in deck.ranks)


def table_to_data(table: Table) -> TableData:
    """Without its name, which it is stored under."""
    setup, betting = table.setup, table.betting
    return SavedSetup.of(setup).to_data() | {
        "ticks": replace(setup.ticks_in_force, owner="").to_data(),
        "ramp": str(betting.ramp),
        "bets": values_of(betting.options),
        "tactics": betting.tactics.to_data(),
        "timing": values_of(table.timing),
    }


def table_from_data(data: Mapping[str, Any], system: System) -> Table:
    """An own chart is still only a name. One value that does not read fails the whole, or it would be another game."""
    setup = Setup.default().with_values(known_values({**data["values"]}, Rules, Convention))
    setup = replace(setup, system=system, chart=str(data["chart"]), sides=sides_in(data))
    ticks = replace(Ticks.from_data(data["ticks"]), owner=setup.list_name)
    options = with_values(BetOptions(), known_values(data["bets"], BetOptions))
    betting = Betting(Ramp.parse(data["ramp"]), options, Tactics.from_data(data["tactics"]))
    timing = with_values(Timing(), known_values(data.get("timing", {}), Timing))
    return Table(replace(setup, ticks=ticks), betting, timing)


def checked_table(data: object) -> TableData:
    """As it would be written today, so that equal tables have equal data. Do not change what is returned."""
    return _checked_table(to_json(data))


@lru_cache(1024)
def _checked_table(text: str) -> TableData:
    data = json.loads(text)
    return table_to_data(table_from_data(data, replace(Setup.default().system, name=str(data["system"]))))


@dataclass(frozen=True)
class Waiting:
    """Journal entries that wait for their expectation, with a copy of the table that they were played at."""

    name: str
    table: TableData
    ids: frozenset[str] = frozenset()
    retimes: bool = False  # they have an expectation, which is to be charged for shuffles and moves

    @property
    def key(self) -> str:
        return content_id([self.name, self.table, self.retimes])

    def to_data(self) -> dict[str, Any]:
        return vars(self) | {"ids": sorted(self.ids)}

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> "Waiting":
        ids = frozenset(map(str, data["ids"]))
        return cls(str(data["name"]), checked_table(data["table"]), ids, bool(data.get("retimes")))


@dataclass(frozen=True)
class Bankroll:
    """What the user had as a day began. Earlier entries are in that amount already, whenever they are entered."""

    opening: Fraction
    since: date = date.min

    @classmethod
    def counted_on(cls, day: date, amount: Fraction, entries: Iterable[JournalEntry]) -> "Bankroll":
        """`amount` includes everything that has been entered so far."""
        return cls(amount - cls(Fraction(0), day).after(entries), day)

    def after(self, entries: Iterable[JournalEntry]) -> Fraction:
        """With `net + moved` of each entry."""
        later = [entry for entry in entries if entry.date >= self.since and entry.kind is not EntryKind.OPENING]
        gained = exact_sum(gain for entry in later for gain in (entry.result, entry.comps, entry.moved))
        return self.opening + gained - exact_sum(cost for entry in later for cost in (entry.tips, entry.expenses))

    @property
    def in_words(self) -> str:
        """As the Bankroll tab puts it."""
        start = "started" if self.since == date.min else f"began {short_date(self.since)}"
        return f"{start} with {money_text(self.opening)}"

    def to_data(self) -> list[str]:
        """A list, which an import takes or leaves as a whole."""
        return [str(self.opening), self.since.isoformat()]

    @classmethod
    def from_data(cls, data: Any) -> "Bankroll":
        opening, since = data
        return cls(stored_amount(opening), date.fromisoformat(since))


def stored_amount(saved: str) -> Fraction:
    if not FRACTION.fullmatch(saved):
        raise ValueError(f"{saved!r:.40} is not an amount of money")
    return Fraction(saved)
