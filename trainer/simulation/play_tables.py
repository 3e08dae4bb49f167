"""The kernel's tables of plays. They come from the same questions that `advise` asks.

They are slow to make, and most changes in the Lab leave them as they were, so the last few are kept.
"""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import product
from typing import Any

import numpy as np

from trainer.base.options import options_of
from trainer.counting.advice import questions
from trainer.counting.chart import LONGEST_CASE, Cell, Chart, Index, Spot
from trainer.game.cards import RANKS, VALUES, Card
from trainer.game.hand import Action, Situation, allowed_actions
from trainer.game.rules import GAME, Rules
from trainer.simulation import state as st

Table = np.ndarray[Any, np.dtype[Any]]
_ACTIONS = {
    Action.HIT: st.HIT,
    Action.STAND: st.STAND,
    Action.DOUBLE: st.DOUBLE,
    Action.SPLIT: st.SPLIT,
    Action.SURRENDER: st.SURRENDER,
}
_CARDS = {value: Card(RANKS[value - 1]) for value in VALUES}


def tests(chart: Chart, rules: Rules, first_number: int) -> tuple[Table, tuple[Index, ...]]:
    """The plays to ask about in each hand, and the indices that they go by, which are numbered from `first_number`."""
    return _tests(tuple(chart.cells.items()), _of_play(rules), rules.differences.has_tokens, first_number)


def choices(rules: Rules) -> Table:
    """The plays that any two cards are allowed."""
    return _choices(_of_play(rules))


def misses(chart: Chart, rules: Rules, plays: Mapping[Spot, tuple[float, Action]]) -> tuple[Table, Table]:
    """How often each hand is misplayed, and the play that is made instead."""
    rates, made = _blank("miss_rate"), _blank("miss")
    for role, key, situation in _situations(rules.differences.has_tokens):
        missed = (plays[spot] for spot in chart.spots(situation) if spot and spot in plays)
        rate, action = next(missed, (0.0, Action.HIT))
        rates[role, situation.up.value, key], made[role, situation.up.value, key] = rate, _ACTIONS.get(action, st.HIT)
    return rates, made


def _of_play(rules: Rules) -> Rules:
    """Without the seats, the limits and the shuffle."""
    return Rules(**{key: getattr(rules, key) for key, each in options_of(Rules).items() if each.group == GAME})


def _blank(name: str) -> Table:
    return np.zeros((), st.STATE[name])


@lru_cache(16)
def _tests(
    cells: tuple[tuple[Spot, Cell], ...], rules: Rules, has_tokens: bool, first_number: int
) -> tuple[Table, tuple[Index, ...]]:
    chart, table = Chart("", "", dict(cells)), _blank("tests")[st.USER]
    numbers: dict[Index, int] = {}
    for role, key, situation in _situations(has_tokens):
        for place, (action, index) in enumerate(_asked(chart, rules, situation)):
            number = numbers.setdefault(index, first_number + len(numbers)) if index else 0
            table[role, situation.up.value, key, place] = _ACTIONS[action] | number << st.ACTION_BITS
    return table, tuple(numbers)


@lru_cache(16)
def _choices(rules: Rules) -> Table:
    table = _blank("choices")
    for (kind, made), up, first, second in product(enumerate((1, 2, max(2, rules.max_hands))), VALUES, VALUES, VALUES):
        allowed = allowed_actions(rules, (_CARDS[first], _CARDS[second]), _CARDS[up], made)
        table[kind, up, 11 * first + second] = sum(1 << _ACTIONS[action] for action in allowed)
    return table


def _situations(has_tokens: bool) -> Iterator[tuple[int, int, Situation]]:
    """One hand for each place in the kernel's tables."""
    held: dict[int, tuple[int, ...]] = {11 * a + b: (a, b) for a, b in product(VALUES, repeat=2)}
    for size, soft, total in product(range(3, LONGEST_CASE + 1), (0, 1), range(4, 21)):
        if values := _some_hand(size, bool(soft), total):
            held[st.LONGER + 44 * (size - 3) + 22 * soft + total] = values
    roles = (st.FIRST, st.SPLIT_HAND, st.TOKEN) if has_tokens else (st.FIRST, st.SPLIT_HAND)
    for role, (key, hand), up in product(roles, held.items(), VALUES):
        cards = tuple(_CARDS[value] for value in hand)
        yield role, key, Situation(cards, _CARDS[up], (), 1 + (role != st.FIRST), role == st.TOKEN)


def _some_hand(size: int, soft: bool, total: int) -> tuple[int, ...]:
    """Empty if there is none."""
    least = 1 if soft or total > 11 else 2
    values, left = [least] * size, total - 10 * soft - least * size
    for place in range(1, size) if soft else range(size):
        step = min(max(left, 0), 10 - least)
        values[place], left = values[place] + step, left - step
    return () if left else tuple(values)


def _asked(chart: Chart, rules: Rules, situation: Situation) -> Iterator[tuple[Action, Index | None]]:
    for action, spot in questions(chart, rules, *chart.spots(situation)):
        cell = chart.cells[spot]
        if cell.index(action) or cell.basic(action, rules.double_after_split):
            yield action, cell.index(action)
