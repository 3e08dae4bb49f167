"""The plays in which a game differs from blackjack, in sheets. A sheet's picture and questions share its squares."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby
from random import Random
from typing import NamedTuple

from trainer.base.words import listed, sentences
from trainer.counting.chart import DOUBLED_CASES, LONGEST_CASE, ROWS, Chart, Spot
from trainer.counting.squares import DRAWS
from trainer.counting.strategy import Strategy
from trainer.drills.asking import ask_play, token_facts
from trainer.drills.dealing import doubled_rightly, hand_for, situation_for
from trainer.drills.lessons.choosing import TaughtPoint
from trainer.drills.lessons.helping import hinted
from trainer.drills.lessons.points.chart import basics_of, without
from trainer.drills.script import Play, Script
from trainer.game.bonuses import Suiting
from trainer.game.cards import ACE, UPCARDS, value_name
from trainer.game.hand import Action, Situation

_HARD, _SOFT = [("hard", row) for row in range(8, 18)], [("soft", row) for row in range(13, 21)]
_TWO_CARDS = {"hard": _HARD, "soft": _SOFT, "pairs": [("pair", row) for row in ROWS["pair"]]}
_LONG_HANDS = {"long doubles": _HARD[:4], "long hard": _HARD[4:], "long soft": _SOFT}
_NEW, _AS_USUAL = 3, 2  # questions on a sheet, at most
_DEALS = 10


class SampleHand(NamedTuple):
    """It stands for the hands that `deal` gives."""

    situation: Situation
    play: Action
    is_new: bool
    deal: Callable[[Random], Situation | None]


class SheetSquare(NamedTuple):
    play: Action
    hands: tuple[SampleHand, ...]  # that may be asked
    later: tuple[int, Action] | None = None  # the number of cards from which the play is another one
    stands_out: bool = False  # even with no hand to ask

    @property
    def is_new(self) -> bool:
        return self.stands_out or bool(self.later) or any(hand.is_new for hand in self.hands)

    @property
    def in_words(self) -> str:
        return f"{self.play}, but {self.later[1]} with {self.later[0]} cards or more" if self.later else self.play.value


class SheetRow(NamedTuple):
    spots: tuple[Spot, ...]  # more than one, where neighbours that are played alike share it
    squares: dict[int, SheetSquare]  # by upcard

    @property
    def hands(self) -> list[SampleHand]:
        return [hand for square in self.squares.values() for hand in square.hands]


class Changes:
    def __init__(self, strategy: Strategy, ordinary: Chart) -> None:
        """A play is new if it differs from the `ordinary` chart."""
        self._strategy = basics_of(strategy)
        self._ordinary = replace(self._strategy, basic=ordinary)
        self._sheets: dict[str, list[SheetRow]] = {}

    def sheet(self, name: str) -> list[SheetRow]:
        """The rows in which something differs. docs/course.md lists the names."""
        if name not in self._sheets:
            rows = self._rows(name)
            self._sheets[name] = [row for row in rows if any(square.is_new for square in row.squares.values())]
        return self._sheets[name]

    def points(self, name: str) -> list[TaughtPoint]:
        """Most changes are to hit, so the plays that stay are asked too, or hitting everything would pass."""
        rows = self.sheet(name)
        hands = [[(row, hand) for hand in row.hands] for row in rows]
        new = [found for row in hands if (found := [each for each in row if each[1].is_new])]
        usual = [each for row in hands for each in row if not each[1].is_new]
        usual = [each for each in usual if each[1].play is not Action.HIT] or usual
        pools = [[each for row in new[turn % len(new) :: _NEW] for each in row] for turn in range(_NEW if new else 0)]
        pools += [usual] * (_AS_USUAL if usual and pools else 0)
        return [TaughtPoint(0, partial(self._ask, pool)) for pool in pools]

    def _rows(self, name: str) -> Iterable[SheetRow]:
        if name in _TWO_CARDS:
            return (self._row(Spot(*row, ACE), self._with_two_cards) for row in _TWO_CARDS[name])
        if name in _LONG_HANDS:
            return (self._row(Spot(*row, ACE), self._by_cards) for row in _LONG_HANDS[name])
        if name == "token":
            return (self._row(Spot(*row, ACE, name), self._with_a_token) for row in (*_HARD, *_SOFT))
        if name in DOUBLED_CASES:
            rows = (self._row(Spot(*row, ACE, name), self._after_a_double) for row in (*_HARD, *_SOFT))
            return _joined(rows, lambda spot: spot.kind)
        suited = (self._row(spot, self._in_suits) for spot in _bonus_draws())
        return _joined(suited, lambda spot: spot.two_cards)

    def _row(self, spot: Spot, square: Callable[[Spot], SheetSquare | None]) -> SheetRow:
        return SheetRow((spot,), {up: found for up in UPCARDS if (found := square(spot._replace(up=up)))})

    def _sample(self, spot: Spot, sizes: Sequence[int], usual: Callable[[Situation], Action]) -> SampleHand | None:
        if spot not in self._strategy.chart.cells:
            return None
        return self._sample_of(lambda rng: situation_for(self._strategy, rng, spot, sizes), usual)

    def _sample_of(
        self, deal: Callable[[Random], Situation | None], usual: Callable[[Situation], Action]
    ) -> SampleHand | None:
        situation = deal(Random(0))
        if situation is None:
            return None
        play = self._strategy.basic_play(situation)
        return SampleHand(situation, play, play is not usual(situation), deal)

    def _in_blackjack(self, situation: Situation) -> Action:
        return self._ordinary.basic_play(without(situation, Action.DOUBLE) if situation.cards[2:] else situation)

    def _with_two_cards(self, spot: Spot) -> SheetSquare | None:
        return _square(self._sample(spot, [2], self._in_blackjack))

    def _with_a_token(self, spot: Spot) -> SheetSquare | None:
        return _square(self._sample(spot, [2], lambda hand: self._strategy.basic_play(replace(hand, token=False))))

    def _after_a_double(self, spot: Spot) -> SheetSquare | None:
        """A first double that only a mistake leads to is shown, but not asked."""
        hand = self._sample(spot, [2], lambda _: Action.STAND)
        if hand is None:
            return None
        is_asked = spot.doubled > 1 or doubled_rightly(self._strategy, hand.situation)
        return SheetSquare(hand.play, (hand,) * is_asked, stands_out=hand.is_new)

    def _in_suits(self, spot: Spot) -> SheetSquare | None:
        rules, plain = self._strategy.rules, self._with_two_cards(spot._replace(case=""))

        def deal(rng: Random) -> Situation | None:
            dealt = hand_for(rng, spot, 2, rules.deck, rules.decks)
            return Situation.dealt(rules, *dealt) if dealt else None

        return _square(self._sample_of(deal, lambda _: plain.play)) if plain else None

    def _by_cards(self, spot: Spot) -> SheetSquare | None:
        """It is asked on each side of the number of cards at which the play changes."""
        first = self._sample(spot, [2], self._in_blackjack)
        if first is None:
            return None
        hands = []
        for size in range(3, LONGEST_CASE + 1):
            if hand := self._sample(spot._replace(case=f"{size} cards"), [size], self._in_blackjack):
                is_as_with_two = hand.play is first.play and hand.play is not Action.DOUBLE
                hands.append(hand._replace(is_new=hand.is_new and not is_as_with_two))
        play = self._strategy.basic_play(without(first.situation, Action.SURRENDER))
        for place, hand in enumerate(hands):
            if hand.play is not play:
                either_side = tuple(hands[max(place - 1, 0) : place + 1])
                return SheetSquare(play, either_side, (len(hand.situation.cards), hand.play))
        return SheetSquare(play, tuple(hands[:1]))

    def _ask(self, pool: Sequence[tuple[SheetRow, SampleHand]], rng: Random, is_helped: bool) -> Script:
        strategy, rules = self._strategy, self._strategy.rules
        row, hand = rng.choice(pool)
        dealt = (hand.deal(rng) for _ in range(_DEALS))
        situation = next((each for each in dealt if each and strategy.basic_play(each) is hand.play), hand.situation)
        script = ask_play(strategy, Play(situation, strategy.fresh_shoe), token_facts(rules, situation), 0)
        return hinted(script, _hint(row, situation.up.value) if is_helped else "")


def _square(hand: SampleHand | None) -> SheetSquare | None:
    return SheetSquare(hand.play, (hand,)) if hand else None


def _bonus_draws() -> Iterator[Spot]:
    return (Spot(*row, ACE, f"{draw} {suiting}") for row, draw in DRAWS.items() for suiting in Suiting)


def _joined(rows: Iterable[SheetRow], family: Callable[[Spot], str]) -> Iterator[SheetRow]:
    def likeness(row: SheetRow) -> object:
        return family(row.spots[0]), [(up, square.play) for up, square in row.squares.items()]

    for _, group in groupby(rows, likeness):
        alike = list(group)
        squares = {
            up: square._replace(hands=tuple(hand for row in alike for hand in row.squares[up].hands))
            for up, square in alike[0].squares.items()
        }
        yield SheetRow(tuple(row.spots[0] for row in alike), squares)


def _hint(row: SheetRow, up: int) -> str:
    """The whole row in words or, where the number of cards matters, the one square."""
    if any(square.later for square in row.squares.values()):
        return f"Against this upcard you {row.squares[up].in_words}."
    ups: dict[Action, list[str]] = {}
    for play, group in groupby(row.squares, lambda each: row.squares[each].play):
        first, *rest = (value_name(each).replace("T", "10") for each in group)
        ups.setdefault(play, []).extend([f"{first} to {rest[-1]}"] if rest[1:] else [first, *rest])
    plays = [square.play for square in row.squares.values()]
    usual = max(ups, key=plays.count)
    others = [f"{play.capitalize()} against {listed(ups[play])}." for play in ups if play is not usual]
    return sentences(*others, f"Otherwise {usual}." if others else f"Always {usual} with this hand.")
