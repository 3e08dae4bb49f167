"""Would another count, or another list of indices, earn this user more? It goes by their measured errors."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from functools import cached_property

from trainer.history.store import Store
from trainer.lab.experiments import at_its_own_leaving, with_setup
from trainer.library import charts
from trainer.library.setup import SHORT_LIST
from trainer.library.table import Table
from trainer.library.ticks import Ticks
from trainer.pricing.price import Hourly, Price, Priced
from trainer.readiness.carrying import gap_at
from trainer.readiness.estimate import Estimate, whole_win
from trainer.readiness.scoring import full_sample
from trainer.readiness.words import rough_money

ASSUMED = "This assumes that you have learned the change as well as you know your game now."
HOW_ASSUMED = (
    "You bet, leave, misplay and take your time as you do now, and miss new indices as often as your present ones. "
    "You slip more often in a count with more kinds of tag, and no less in a simpler one.\n\n"
    "What you have never had to do is assumed to go wrong one time in five: an index, the tray, or an ace count. "
    "A true count is one off one time in twenty."
)
_LISTS = {charts.BASIC: "no indices", SHORT_LIST: "the short list", charts.GENERATED: "every index"}
_TOO_NEAR = 0.05  # of a perfect counter's win; the assumptions are no finer than this


@dataclass(frozen=True)
class AsPlayed:
    perfect: Priced
    kept: float | None  # None where there is no win to keep
    win: Hourly

    @property
    def table(self) -> Table:
        return self.perfect.table


def rivals_of(own: Table, system: str, counts_aces: bool) -> list[Table]:
    """The user's table, the other system with a list as long as theirs, and their own system with other lists."""
    setup, title = own.setup, own.setup.system.title
    like_theirs = str(setup.chart) if setup.chart in _LISTS else SHORT_LIST
    other = replace(setup, chart=like_theirs, ticks=Ticks()).with_system(system)
    rival = with_setup(own, other, f"{other.system.title}, {_LISTS[like_theirs]}").with_ace_side_count(counts_aces)
    lists = (
        with_setup(own, replace(setup, chart=chart, ticks=Ticks()), f"{title}, {name}")
        for chart, name in _LISTS.items()
    )
    return [replace(own, name=f"{title}, as now"), rival, *(each for each in lists if each.id != own.id)]


class OwnErrors:
    """A question for a worker. The first of its tables is the one that the user trains."""

    def __init__(self, tables: Sequence[Table], open_store: Callable[[], AbstractContextManager[Store]]) -> None:
        self._tables, self._open_store = tables, open_store
        self._gaps: dict[str, float] = {}

    @cached_property
    def _estimate(self) -> Estimate:
        with self._open_store() as store:
            return Estimate(full_sample(store, self._tables[0]), self._tables[0])

    def __call__(self, price: Price) -> Iterator[AsPlayed]:
        estimate = self._estimate
        for table in self._tables:
            is_another_count = table.setup.system != estimate.casino.strategy.system
            perfect = price(at_its_own_leaving(table, price) if is_another_count else table)
            if perfect.table.id not in self._gaps:
                self._gaps[perfect.table.id] = gap_at(estimate, perfect.table)
            gap, win = self._gaps[perfect.table.id], perfect.win
            kept = 1 + gap / whole if (whole := whole_win(perfect)) else None
            own = win.mean + gap * perfect.hour.unit if kept is None else kept * win.mean
            yield AsPlayed(perfect, kept, Hourly(own, win.error))


def best_for_them(played: Sequence[AsPlayed]) -> str:
    now, *others = played
    best = max(others, key=lambda each: each.win.mean)
    gain = best.win.mean - now.win.mean
    if all(each.perfect.win.mean <= 0 for each in played):
        return "None of these wins money with this game and ramp, even for a perfect counter."
    if best.win.mean <= 0 and now.win.mean <= 0:
        return "With your mistakes, none of these wins money. Mend what your readiness score names first."
    if gain <= _TOO_NEAR * abs(now.perfect.win.mean) or not best.win.clearly_above(now.win):
        return "None of these would clearly earn you more than what you play now."
    said = f"“{best.table.name}” would earn you about {rough_money(gain)} an hour more."
    mended = now.perfect.win.mean - now.win.mean
    return f"{said} Mending your mistakes would earn {rough_money(mended)} more." if mended > gain else said
