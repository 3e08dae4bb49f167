"""Reorders the undealt cards of a shoe. Its cards stay the same, so counts and prices stay true."""

import math
from collections.abc import Mapping, Sequence
from random import Random
from statistics import fmean, pstdev
from typing import Protocol

from trainer.game.cards import ACE, TEN, Card
from trainer.game.hand import INSURANCE, Action, Situation
from trainer.game.shoe import Shoe

_MOST_LEAN = 0.7  # at its steepest, about two cards in three are low ones by Hi-Lo
_FULL_LEAN_AT = 2.0  # the distance from the aim, in standard deviations of a tag
_MOST_PULL = 1.4  # so that a system which counts few ranks does not deal only those
_CANDIDATES = 16


class Stacker(Protocol):
    """Decides how a sitting's shoe is stacked."""

    def before_round(self, seats: Sequence[int], user_plays: bool) -> None:
        """`seats` are those with a bet, in order."""

    def before_play(self, situation: Situation) -> None: ...

    def after_round(self) -> None: ...


def lean(shoe: Shoe, tags: Mapping[Card, float], rise: float, places: int, rng: Random, aces: float = 1) -> None:
    """Draws the next cards by lot, favouring those that bring the sum of their tags toward `rise`.

    An ace is `aces` times as likely as its tag alone would make it.
    """
    cards, mean, spread = shoe.cards, fmean(tags.values()), pstdev(tags.values()) or 1
    for target in range(len(cards) - 1, max(len(cards) - 1 - places, 0), -1):
        slope = _MOST_LEAN * _within(rise / spread / _FULL_LEAN_AT, 1)
        drawn = rng.choices(range(target + 1), k=_CANDIDATES)
        weights = [
            math.exp(slope * _within((tags[cards[at]] - mean) / spread, _MOST_PULL))
            * (aces if cards[at].value == ACE else 1)
            for at in drawn
        ]
        (source,) = rng.choices(drawn, weights)
        cards[target], cards[source] = cards[source], cards[target]
        rise -= tags[cards[target]]


def _within(value: float, limit: float) -> float:
    return min(max(value, -limit), limit)


def deal_next(shoe: Shoe, wanted: Sequence[tuple[int, Card]]) -> None:
    """Brings cards of these values to these places in the deal, as far as the shoe still has them.

    Where suits are paid for, it brings them in their suits.
    """
    cards, fixed = shoe.cards, set()
    for place, card in wanted:
        target = len(cards) - 1 - place
        alike = [at for at, each in enumerate(cards) if each.value == card.value and at not in fixed]
        in_suit = [at for at in alike if cards[at].suit == card.suit] if shoe.rules.bonuses.go_by_suit else []
        source = next(iter(in_suit or alike), None)
        if target >= 0 and source is not None:
            cards[target], cards[source] = cards[source], cards[target]
            fixed.add(target)


def may_draw(situation: Situation) -> bool:
    return Action.HIT in situation.allowed or Action.DOUBLE in situation.allowed


def deal_hand(shoe: Shoe, situation: Situation, place: int, hands: int, rng: Random) -> list[Card]:
    """Sets the upcard, and the hand at this place among the round's `hands`. Gives the cards that it has to draw."""
    rules = shoe.rules
    first, second, *hits = situation.cards
    wanted = [(place, first), (hands, situation.up), (hands + 1 + place, second)]
    if rules.differences.hands_per_box > 1:  # with the same second card on both hands, a switch cannot undo it
        wanted.append((hands + 2 + place, second))
    hole = shoe.cards[-2 - 2 * hands]
    if rules.peeks and situation.allowed != INSURANCE and {hole.value, situation.up.value} == {ACE, TEN}:
        wanted.append((2 * hands + 1, Card(rng.choice("23456789"))))  # or the hand would not be played
    deal_next(shoe, wanted)
    return hits
