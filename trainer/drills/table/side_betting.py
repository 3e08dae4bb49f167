"""The user's side bets at the table: which lie on the felt, and which of those choices are worth a verdict."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any, Protocol

from trainer.counting.count import Count, Reading
from trainer.counting.side_verdict import NO_BET, is_near_trigger, quotes_count, wager_on
from trainer.counting.sides import ALWAYS
from trainer.drills.picture import Picture
from trainer.drills.script import Graded, Practice, Reply, Script
from trainer.drills.side_bets import graded_side_bet
from trainer.drills.table.dealer import Dealer
from trainer.game.scene import SIDE_KEYS, SideSpot


class Tells(Protocol):
    """As `Sitting.tell` does."""

    def __call__(
        self,
        grade: Callable[[Count], Graded],
        picture: Picture,
        explains: Callable[[Reading], bool] | None,
        tells_count: bool = True,
        by_second: bool = False,
        stops: bool = True,
    ) -> Script: ...


class SideBetting:
    """A side bet stays out as the main one does, so that nothing hints at the count. A shuffle takes it back."""

    def __init__(self, practice: Practice[Any], dealer: Dealer, tell: Tells) -> None:
        self._practice, self._dealer, self._tell = practice, dealer, tell
        self.stakes: dict[str, Fraction] = {}  # on each box, by the bet's name
        self._changed: set[str] = set()  # for this round

    @property
    def spots(self) -> tuple[SideSpot, ...]:
        """Without a count, only a bet that pays at any count stays out."""
        strategy, has_count = self._dealer.strategy, not self._dealer.count_is_lost
        wagers = {name: wager_on(strategy, name) for name in strategy.rules.side_offers}
        return tuple(
            SideSpot(name, key, wager.stake, name in self.stakes and (has_count or wager.trigger == ALWAYS))
            for (name, wager), key in zip(wagers.items(), SIDE_KEYS, strict=False)
        )

    def take_back(self) -> None:
        self.stakes = {}

    def place(self, reply: Reply) -> None:
        """They go only with a main bet."""
        before = self.stakes
        self.stakes = {spot.name: spot.stake for spot in reply.sides if spot.placed and reply.number}
        self._changed = before.keys() ^ self.stakes.keys()

    def grade(self, reply: Reply, seeks_cause: bool) -> Script:
        """Leaving a spot as it was earns no tick: that is too easy, and would tell when the trigger is near.

        Nor does taking back a bet that the plan lacks, which would make up for the mistake of having placed it.
        """
        dealer, wrong = self._dealer, {}
        for spot in self.spots:
            name, wager = spot.name, wager_on(dealer.strategy, spot.name)
            grade = partial(self._graded, name, replace(reply, value=self.stakes.get(name, NO_BET), hands=None))
            verdict = dealer.by_either_count(grade).verdict
            if dealer.count_is_lost:
                yield from self._tell(grade, dealer.picture(), None)
            elif not verdict.correct:
                wrong[name] = grade
            elif name in self._changed and (spot.placed or not wager.trigger.never):
                tells_count = quotes_count(dealer.strategy, wager)
                yield from self._tell(grade, dealer.picture(), None, tells_count, wager.by_second)
            elif spot.placed or verdict.expected or is_near_trigger(dealer.strategy, wager, dealer.real_count()):
                yield from self._tell(partial(_unmarked, grade), dealer.picture(), None, by_second=wager.by_second)
        if wrong:
            yield from self._tell_of_wrong(wrong, seeks_cause)

    def _tell_of_wrong(self, grades: Mapping[str, Callable[[Count], Graded]], seeks_cause: bool) -> Script:
        """The game stops once. The felt marks them all, and the reason is told of one, by choice a planned one."""
        dealer, wagers = self._dealer, {name: wager_on(self._dealer.strategy, name) for name in grades}
        picture = dealer.picture(spots=tuple(replace(spot, is_wrong=spot.name in grades) for spot in self.spots))
        told, *others = sorted(grades, key=lambda name: not wagers[name].trigger.ends)
        for name in others:
            yield from self._tell(grades[name], picture, None, by_second=wagers[name].by_second, stops=False)
        wager = wagers[told]
        hangs_on_count = seeks_cause and wager.trigger.ends
        yield from self._tell(
            lambda count: replace(grades[told](count), stands_for=len(grades)),
            picture,
            partial(_explains, wager.trigger.met, told in self.stakes) if hangs_on_count else None,
            quotes_count(dealer.strategy, wager),
            wager.by_second,
        )

    def _graded(self, name: str, reply: Reply, count: Count) -> Graded:
        dealer, unit = self._dealer, self._practice.betting.options.unit
        return graded_side_bet(dealer.strategy, name, count, reply, dealer.rules.boxes, unit)


def _unmarked(grade: Callable[[Count], Graded], count: Count) -> Graded:
    graded = grade(count)
    return replace(graded, verdict=replace(graded.verdict, correct=None)) if graded.verdict.correct else graded


def _explains(is_due: Callable[[Fraction], bool], placed: bool, reading: Reading) -> bool:
    return is_due(reading.level) == placed
