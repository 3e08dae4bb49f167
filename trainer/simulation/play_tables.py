"""The kernel's tables of plays. They come from the same questions that `advise` asks.

They are slow to make, and most changes in the Lab leave them as they were, so the last few are kept.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import groupby, product
from typing import Any

import numpy as np

from trainer.base.options import options_of
from trainer.counting.advice import questions
from trainer.counting.chart import LONGEST_CASE, Cell, Chart, Index, Spot, cases
from trainer.game.cards import ACE, RANKS, TEN, VALUES, Card
from trainer.game.hand import Action, Situation, allowed_actions, is_pair, total
from trainer.game.rules import GAME, Rules
from trainer.game.variants import Variant
from trainer.simulation import state as st

Table = np.ndarray[Any, np.dtype[Any]]
_ACTIONS = {
    Action.HIT: st.HIT,
    Action.STAND: st.STAND,
    Action.DOUBLE: st.DOUBLE,
    Action.SPLIT: st.SPLIT,
    Action.SURRENDER: st.SURRENDER,
    Action.RESCUE: st.SURRENDER,
}
_CARDS = {value: Card(RANKS[value - 1]) for value in VALUES}


def tests(chart: Chart, rules: Rules, first_number: int) -> tuple[Table, tuple[Index, ...]]:
    """The plays to ask about in each hand, and the indices that they go by, which are numbered from `first_number`."""
    return _tests(tuple(chart.cells.items()), _of_play(rules), rules.differences, first_number)


def goes_by_suit(chart: Chart) -> bool:
    return any(spot.suiting for spot in chart.cells)


def choices(rules: Rules) -> tuple[Table, Table]:
    """The plays that any two cards are allowed, and those of a hand that has been hit."""
    return _choices(_of_play(rules), rules.differences)


def swaps(chart: Chart) -> Table:
    """In Switch, by both first cards, the upcard and the first hand's second card: a bit for each last card."""
    switched = np.zeros((11, 11, 11))
    for upcard, values in chart.hand_values.items():
        for (low, high), worth in values.items():
            switched[upcard, low, high] = switched[upcard, high, low] = worth
    kept = switched.copy()
    kept[:, ACE, TEN] = kept[:, TEN, ACE] = switched[:, 0, 0]  # a blackjack
    first, other, up, second, last = np.ogrid[:11, :11, :11, :11, :11]
    gains = switched[up, first, last] + switched[up, other, second] > kept[up, first, second] + kept[up, other, last]
    bits: Table = gains[..., 1:] @ (1 << np.array(VALUES))
    return bits


def misses(chart: Chart, rules: Rules, plays: Mapping[Spot, tuple[float, Action]]) -> tuple[Table, Table]:
    """How often each hand is misplayed, and the play that is made instead."""
    rates, made = _blank("miss_rate"), _blank("miss")
    for situation, (roles, keys) in _situations(chart, rules):
        missed = (plays[spot] for spot in chart.spots(situation) if spot and spot in plays)
        rate, action = next(missed, (0.0, Action.HIT))
        up = situation.up.value
        rates[roles, up, keys], made[roles, up, keys] = rate, _ACTIONS.get(action, st.HIT)
    return rates, made


def _of_play(rules: Rules) -> Rules:
    """Without the seats, the limits and the shuffle."""
    return Rules(**{key: getattr(rules, key) for key, each in options_of(Rules).items() if each.group == GAME})


def _blank(name: str) -> Table:
    return np.zeros((), st.STATE[name])


@lru_cache(16)
def _tests(
    cells: tuple[tuple[Spot, Cell], ...], rules: Rules, _: Variant, first_number: int
) -> tuple[Table, tuple[Index, ...]]:
    chart, table = Chart("", "", dict(cells)), _blank("tests")[st.USER]
    numbers: dict[Index, int] = {}
    for situation, (roles, keys) in _situations(chart, rules):
        row = [st.END] * st.TESTS
        for place, (action, index) in enumerate(_asked(chart, rules, situation)):
            number = numbers.setdefault(index, first_number + len(numbers)) if index else 0
            row[place] = _ACTIONS[action] | number << st.ACTION_BITS
        table[roles, situation.up.value, keys] = row
    return table, tuple(numbers)


@lru_cache(16)
def _choices(rules: Rules, _: Variant) -> tuple[Table, Table]:
    def allowed(values: Sequence[int], up: int, made: int) -> int:
        actions = allowed_actions(rules, [_CARDS[value] for value in values], _CARDS[up], made)
        return sum(1 << _ACTIONS[action] for action in actions)

    first_two, later = _blank("choices"), _blank("later_choices")
    # The upcard only says whether a hand may be surrendered.
    for _surrenders, alike in groupby(sorted(VALUES, key=rules.may_surrender), rules.may_surrender):
        ups = list(alike)
        for (kind, made), first, second in product(enumerate((1, 2, max(2, rules.max_hands))), VALUES, VALUES):
            first_two[kind, ups, 11 * first + second] = allowed((first, second), ups[0], made)
    for soft, points in product((0, 1), range(4, 21)):
        if hand := sorted(_some_hand(3, bool(soft), points)):
            split, split_ace = allowed(hand[::-1], TEN, 2), allowed(hand, TEN, 2)
            later[:, 22 * soft + points] = allowed(hand, TEN, 1), split, split_ace
    return first_two, later


def _hands(rules: Rules) -> Iterator[tuple[int, tuple[Card, ...], int]]:
    """One hand for each key of the kernel's tables, and how often it has been doubled."""
    for first, second in product(VALUES, repeat=2):
        yield 11 * first + second, (_CARDS[first], _CARDS[second]), 0
    for place, (suit, *ranks) in enumerate(product("hs", "678", "678")):
        yield st.ONE_SUIT + place, tuple(Card(rank, suit) for rank in ranks), 0
    longer = [(st.LONGER + 44 * (size - 3), size, 0) for size in range(3, LONGEST_CASE + 1)]
    if rules.differences.rescues:
        longer += [(st.DOUBLED + 44 * before, 3 + before, 1 + before) for before in range(rules.max_doubles)]
    for (start, size, doubled), soft, points in product(longer, (0, 1), range(4, 21)):
        if values := _some_hand(size, bool(soft), points):
            yield start + 22 * soft + points, tuple(_CARDS[value] for value in values), doubled


def _situations(chart: Chart, rules: Rules) -> Iterator[tuple[Situation, Table]]:
    """One of each set that the chart does not tell apart, with the roles and the keys of all in the set."""
    charted = {(spot.kind, spot.row, spot.case) for spot in chart.cells}
    alike: dict[object, tuple[Situation, list[tuple[int, int]]]] = {}
    roles = (st.FIRST, st.SPLIT_HAND, st.TOKEN) if rules.differences.has_tokens else (st.FIRST, st.SPLIT_HAND)
    for (key, cards, doubled), role in product(_hands(rules), roles):
        hand = Situation(cards, _CARDS[TEN], (), 1 + (role != st.FIRST), role == st.TOKEN, doubled=doubled)
        points, soft = total(cards)
        rows = [("soft" if soft else "hard", points), *[("pair", cards[0].value)] * is_pair(cards)]
        cells = tuple((*row, case) for case in cases(hand) for row in rows if (*row, case) in charted)
        alike.setdefault(cells, (hand, []))[1].append((role, key))
    for hand, places in alike.values():
        roles_and_keys = np.array(places).T
        for up in _CARDS.values():
            yield Situation(hand.cards, up, (), hand.hands, hand.token, doubled=hand.doubled), roles_and_keys


def _some_hand(size: int, soft: bool, points: int) -> tuple[int, ...]:
    """Empty if there is none."""
    least = 1 if soft or points > 11 else 2
    values, left = [least] * size, points - 10 * soft - least * size
    for place in range(1, size) if soft else range(size):
        step = min(max(left, 0), 10 - least)
        values[place], left = values[place] + step, left - step
    return () if left else tuple(values)


def _asked(chart: Chart, rules: Rules, situation: Situation) -> Iterator[tuple[Action, Index | None]]:
    for action, spot in questions(chart, rules, *chart.spots(situation)):
        cell = chart.cells[spot]
        if cell.index(action) or cell.basic(action, rules.double_after_split):
            yield action, cell.index(action)
