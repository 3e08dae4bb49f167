"""Rough values of a round in each of its states, from which `luck.py` measures the luck of a card.

They are those of an endless shoe that is played well, at a few true counts. They leave out bonuses. An error
here costs precision, and cannot bias a result.

While they are worked out, the last two axes are always the plane (`NET`, `WON`) and the true count.
"""

from typing import Any

import numpy as np

from trainer.game.rules import Rules
from trainer.simulation import state as st

Table = np.ndarray[Any, np.dtype[Any]]

_HI_LO = np.array([0, -1, 1, 1, 1, 1, 1, 0, 0, 0, -1])
_IN_A_DECK = np.array([0, 4, 4, 4, 4, 4, 4, 4, 4, 4, 16])
_TRUE_COUNTS = st.LOWEST_BAND + st.BAND_WIDTH * np.arange(st.BANDS)
_CHANCE = _IN_A_DECK[:, None] / 52 * (1 - _HI_LO[:, None] * _TRUE_COUNTS / 40)  # by card value and true count

# A hand's state is whether it holds an ace, and its hard total.
_ACE, _HARD = np.indices((2, 32))
_TOTAL = _HARD + 10 * (_ACE & (_HARD <= 11))
_VALUE = np.arange(11)
_AFTER_A_CARD = _ACE[:, :22, None] | (_VALUE == 1), _HARD[:, :22, None] + _VALUE
_ONE_CARD = (_VALUE == 1).astype(int), _VALUE
_TWO_CARDS = _ONE_CARD[0][:, None] | _ONE_CARD[0], _VALUE[:, None] + _VALUE
_BLACKJACK = _TOTAL[_TWO_CARDS] == 21
_BLACKJACK_CHANCE = (_BLACKJACK @ _CHANCE)[:, None]  # by upcard
_LOSES_ONE = np.array([[-1.0], [0.0]])


def rough_values(rules: Rules, choices: Table, swap: Table) -> dict[str, Table]:
    """The fields of the kernel's record, each a row of values by the next card."""
    dealer = _dealer(rules)
    hole = np.where(_BLACKJACK[..., None, None, None], 0, dealer[_TWO_CARDS])
    standing = _standing(_mean(hole, 1) / (1 - _BLACKJACK_CHANCE[:, None]))
    playing = _playing_on(standing)
    first_hand, split_hand = _two_card_hands(rules, choices, standing, playing)
    first_hand[_BLACKJACK] = float(rules.blackjack_pays)
    to_blackjack = np.where(_BLACKJACK, 0.0, -1.0)[..., None, None, None] - first_hand
    dealt = (first_hand + _BLACKJACK_CHANCE * to_blackjack)[..., st.NET, :]
    counts = 1 if rules.peeks else 1 - _BLACKJACK_CHANCE  # the player's draws do not matter against a blackjack
    return _switch(swap) | {
        "richness": np.pad(-_HI_LO, (0, st.LANES - 11)),
        "first_values": _rows(_mean(_mean(dealt, 1), 1), 0),
        "up_values": _rows(_mean(dealt, 1), 1),
        "second_values": _rows(dealt, 1),
        "blackjack_gaps": _rows(to_blackjack[..., st.NET, :], 1),
        "split_values": _rows(counts * split_hand, 1),
        "hit_values": _rows(counts * playing[_AFTER_A_CARD], 2),
        "double_values": _rows(counts * standing[_AFTER_A_CARD], 2),
        "hole_values": _rows(hole, 1),
        "dealer_values": _rows(dealer[_AFTER_A_CARD][:, :17], 2),
    }


def _switch(swap: Table) -> dict[str, Table]:
    """What the right to switch adds, at a count of zero. A card that is not dealt yet has the value 0."""
    chance = _IN_A_DECK / 52
    no_blackjack = 1 - _BLACKJACK @ chance
    first, other_first, up, second, last = np.ogrid[:11, :11, :11, :11, :11]
    kept = np.where(_BLACKJACK, swap[:, :1, :1], swap)
    gain = swap[up, first, last] + swap[up, other_first, second] - kept[up, first, second] - kept[up, other_first, last]
    values = (no_blackjack[up] * np.maximum(gain, 0)) @ chance
    values[:, :, 0] = values @ chance
    values[:, 0, 0] = values[:, :, 0] @ chance
    values[0, 0, 0] = values[:, 0, 0] @ chance
    return {"no_blackjack": no_blackjack, "switch_values": _rows(values[..., None], 3)[0]}


def _mean(table: Table, card_axis: int) -> Table:
    mean: Table = np.einsum("c...b,cb->...b", np.moveaxis(table, card_axis, 0), _CHANCE)
    return mean


def _rows(table: Table, card_axis: int) -> Table:
    """With the true count first and the card last, as the kernel's whole numbers."""
    moved = np.moveaxis(table, (-1, card_axis), (0, -1))
    rows = np.zeros((*moved.shape[:-1], st.LANES), np.int16)
    rows[..., 1:11] = np.rint(st.VALUE_SCALE * moved[..., 1:])
    return rows


def _dealer(rules: Rules) -> Table:
    """By the dealer's state and the player's total, where 16 stands for all below it."""
    own, dealer = np.arange(16, 22), np.where(_TOTAL > 21, 0, _TOTAL)[..., None]
    planes = np.stack([np.sign(own - dealer), own > dealer], axis=-1).astype(float)
    if rules.differences.dealer_22_pushes:
        planes[_TOTAL == 22] = 0
    values = np.repeat(planes[..., None], st.BANDS, axis=-1)
    draws = (_TOTAL < 17) | ((_TOTAL == 17) & (_HARD == 7) & rules.hit_soft_17)
    for hard in range(16, 1, -1):
        drawn = _mean(values[_AFTER_A_CARD[0][:, hard], _AFTER_A_CARD[1][:, hard]], 1)
        values[draws[:, hard], hard] = drawn[draws[:, hard]]
    return values


def _standing(by_upcard_and_total: Table) -> Table:
    """By the player's state and the upcard, as are the tables below."""
    values = np.moveaxis(by_upcard_and_total, 1, 0)[np.clip(_TOTAL - 16, 0, 5)]
    values[_TOTAL > 21] = _LOSES_ONE
    return values


def _better(first: Table, second: Table) -> Table:
    return np.where(first[..., st.NET, None, :] >= second[..., st.NET, None, :], first, second)


def _playing_on(standing: Table) -> Table:
    values = standing.copy()
    for hard in range(20, 1, -1):
        drawn = _mean(values[_AFTER_A_CARD[0][:, hard], _AFTER_A_CARD[1][:, hard]], 1)
        values[:, hard] = _better(standing[:, hard], drawn)
    return values


def _with_second_bet(rules: Rules, values: Table, free: Table) -> Table:
    """A free bet is paid when it wins, and costs nothing when it loses."""
    paid = 2 * values
    if not rules.peeks and rules.hole_card != "none-original-only":
        paid += _LOSES_ONE * _BLACKJACK_CHANCE / (1 - _BLACKJACK_CHANCE)
    return np.where(free[..., None, None, None], values + values[..., st.WON, None, :], paid)


def _two_card_hands(rules: Rules, choices: Table, standing: Table, playing: Table) -> tuple[Table, Table]:
    """A first hand's values and a split hand's, by the two cards."""
    free_double = np.array([rules.doubles_free(total, soft=False) for total in range(21)])[_TWO_CARDS[1]]
    free_split = np.array([False, *map(rules.splits_free, range(1, 11))])
    doubled = _mean(standing[_AFTER_A_CARD], 2)[_TWO_CARDS]
    worth = {
        st.HIT: playing[_TWO_CARDS],
        st.DOUBLE: _with_second_bet(rules, doubled, free_double & (_TWO_CARDS[0] == 0)),
        st.SURRENDER: _LOSES_ONE / 2,
    }

    def best(allowed: Table) -> Table:
        by_cards = np.moveaxis(allowed.reshape(11, 11, 11), 0, 2)[..., None, None]
        values: Table = standing[_TWO_CARDS]
        for action, each in worth.items():
            values = _better(values, np.where(by_cards >> action & 1, each, values))
        return values

    for _ in range(2):  # the second turn allows for splitting again
        worth[st.SPLIT] = _with_second_bet(rules, _mean(best(choices[1]), 1), free_split)[:, None]
    return best(choices[0]), best(choices[1])
