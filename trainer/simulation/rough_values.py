"""Rough values of a round in each of its states, from which `luck.py` measures the luck of a card.

They are those of an endless shoe that is played well, at a few true counts, and know nothing of suits. An error
here costs precision, and cannot bias a result.

While they are worked out, the last two axes are always the plane (`NET`, `WON`) and the shoe. The shoes are one
for each band, and then ten that differ from the `_SLOPED` one by a hair more of one card value.
"""

from typing import Any

import numpy as np

from trainer.game.rules import Rules
from trainer.simulation import state as st

Table = np.ndarray[Any, np.dtype[Any]]

_HI_LO = np.array([0, -1, 1, 1, 1, 1, 1, 0, 0, 0, -1])
_TRUE_COUNTS = st.LOWEST_BAND + st.BAND_WIDTH * np.arange(st.BANDS)
_NEUTRAL, _SLOPED = -st.LOWEST_BAND // st.BAND_WIDTH, st.FIRST_SLOPED_BAND + 1
_HAIR = 1e-6
_LARGEST = 24_000  # this leaves room for the slopes in sixteen bits
_SUITINGS = np.array([15 / 16, 3 / 64, 1 / 64])  # the chances of each, for three cards

# A hand's state is whether it holds an ace, and its hard total.
_ACE, _HARD = np.indices((2, 32))
_TOTAL = _HARD + 10 * (_ACE & (_HARD <= 11))
_VALUE = np.arange(11)
_AFTER_A_CARD = _ACE[:, :22, None] | (_VALUE == 1), _HARD[:, :22, None] + _VALUE
_ONE_CARD = (_VALUE == 1).astype(int), _VALUE
_TWO_CARDS = _ONE_CARD[0][:, None] | _ONE_CARD[0], _VALUE[:, None] + _VALUE
_BLACKJACK = _TOTAL[_TWO_CARDS] == 21
_LOSES_ONE = np.array([[-1.0], [0.0]])


class _Shoe:
    def __init__(self, rules: Rules) -> None:
        in_a_deck = np.array([0, *rules.deck.by_value()])
        tags = _HI_LO - in_a_deck @ _HI_LO / rules.deck.size
        self.richness = np.rint(-tags * rules.deck.size) * (_VALUE > 0)
        tilt = tags[:, None] * _TRUE_COUNTS / (in_a_deck @ tags**2)
        bands = in_a_deck[:, None] / rules.deck.size * (1 - tilt)
        nudged = (1 - _HAIR) * bands[:, _SLOPED, None] + _HAIR * np.eye(11)[:, 1:]
        self.chance = np.hstack([bands, nudged])  # by card value and shoe
        self.blackjack = (_BLACKJACK @ self.chance)[:, None]  # its chance, by upcard

    def mean(self, table: Table, card_axis: int) -> Table:
        mean: Table = np.einsum("c...b,cb->...b", np.moveaxis(table, card_axis, 0), self.chance)
        return mean

    def after_a_card(self, values: Table, hard: int | slice = slice(None)) -> Table:
        """By state, for those up to a hard total of 21."""
        states = _AFTER_A_CARD[0][:, hard], _AFTER_A_CARD[1][:, hard]
        return self.mean(values[states], states[0].ndim - 1)


def fill_rough_values(record: Any, rules: Rules) -> None:
    """Into a record that already holds the rules. Each table is made of rows of values by the next card."""
    shoe = _Shoe(rules)
    own, final = np.arange(16, 22), np.where(_TOTAL > 21, 0, _TOTAL)[..., None]
    against = np.stack([np.sign(own - final), own > final], axis=-1)  # 16 stands for all totals below it
    against[_TOTAL == 22] *= not rules.differences.dealer_22_pushes
    dealer = _dealer(rules, shoe, against)
    hole = np.where(_BLACKJACK[..., None, None, None], 0, dealer[_TWO_CARDS])
    player = _Player(record, rules, shoe, shoe.mean(hole, 1) / (1 - shoe.blackjack[:, None]))
    any_21, split_hand = player.two_card_hands()
    first_hand = np.where(_BLACKJACK[..., None, None, None], record["blackjack_pays"], any_21)
    to_blackjack = np.where(_BLACKJACK, record["blackjacks_pay"], -1.0)[..., None, None, None] - first_hand
    dealt = (first_hand + shoe.blackjack * to_blackjack)[..., st.NET, :]
    counts = 1 if rules.peeks else 1 - shoe.blackjack  # the player's draws do not matter against a blackjack
    record["richness"][:11] = shoe.richness
    record["no_blackjack"] = 1 - shoe.blackjack[:, 0, _NEUTRAL]
    record["band_chances"][:, :11] = shoe.chance[:, : st.BANDS].T
    _fill(record["first_values"], _layers(shoe.mean(shoe.mean(dealt, 1), 1)), 0)
    _fill(record["up_values"], _layers(shoe.mean(dealt, 1)), 1)
    _fill(record["second_values"], _layers(dealt), 1)
    _fill(record["blackjack_gaps"], _layers(to_blackjack[..., st.NET, :]), 1)
    for plane in (st.NET, st.WON) if record["tokens"] else (st.NET,):
        _fill(record["split_values"][plane], _layers((counts * split_hand)[..., plane, :]), 1)
        _fill(record["hole_values"][plane], _layers(hole[..., plane, :]), 1)
        _fill(record["dealer_values"][plane], _layers(dealer[..., plane, :])[_AFTER_A_CARD][:, :17], 2)
        for stage, values in player.drawn.items():
            _fill(record["draw_values"][plane, stage], _layers((counts * values)[..., plane, :])[_AFTER_A_CARD], 2)
    if record["wagers"]:
        _fill(record["bust_chances"], _layers(_dealer(rules, shoe, _TOTAL > 21))[_AFTER_A_CARD][:, :17], 2)
    if record["switches"]:
        kept, switched = ((each * (1 - shoe.blackjack))[..., st.NET, :] for each in (first_hand, any_21))
        _fill(record["kept_values"], _layers(kept), 1)
        _fill(record["switched_values"], _layers(switched), 1)
        _fill(record["switch_values"], _layers(_switch(shoe, record["swaps"], kept, switched)), 3)


def _switch(shoe: _Shoe, swaps: Table, kept: Table, switched: Table) -> Table:
    """What the right to switch adds, by the first four cards. One that is not dealt yet has the value 0."""
    taken = (swaps[..., None] >> _VALUE & 1).astype(float)
    kept, switched = kept.swapaxes(1, 2), switched.swapaxes(1, 2)  # by first card, upcard and second card
    by_last, by_second = switched[:, None] - kept, switched - kept[:, None]
    values: Table = taken @ (by_last * shoe.chance) + (taken @ shoe.chance) * by_second
    values[:, :, 0] = shoe.mean(values, 3)
    values[:, 0, 0] = shoe.mean(values[:, :, 0], 2)
    values[0, 0, 0] = shoe.mean(values[:, 0, 0], 1)
    return values


def _layers(by_shoe: Table) -> Table:
    """As the kernel's whole numbers."""
    slopes = (by_shoe[..., st.BANDS :] - by_shoe[..., _SLOPED, None]) * (st.SLOPE_SCALE / _HAIR)
    layers = np.concatenate([by_shoe[..., : st.BANDS] * st.VALUE_SCALE, slopes], axis=-1)
    whole: Table = np.rint(layers).clip(-_LARGEST, _LARGEST).astype(np.int16)
    return whole


def _fill(rows: Table, layers: Table, card_axis: int) -> None:
    rows[..., 1:11] = np.moveaxis(layers, card_axis, -1)[..., 1:]


def _dealer(rules: Rules, shoe: _Shoe, at_the_end: Table) -> Table:
    """By the dealer's state, from the values of those in which the hand is over."""
    values = np.repeat(at_the_end[..., None].astype(float), st.LAYERS, axis=-1)
    draws = (_TOTAL < 17) | ((_TOTAL == 17) & (_HARD == 7) & rules.hit_soft_17)
    for hard in range(16, 0, -1):
        values[draws[:, hard], hard] = shoe.after_a_card(values, hard)[draws[:, hard]]
    return values


def _better(first: Table, second: Table) -> Table:
    return np.where(first[..., st.NET, None, :] >= second[..., st.NET, None, :], first, second)


class _Player:
    """Its tables go by the player's state and the upcard. `drawn` has one for each stage, of the hand with its card."""

    def __init__(self, record: Any, rules: Rules, shoe: _Shoe, by_upcard_and_total: Table) -> None:
        self._record, self._rules, self._shoe = record, rules, shoe
        self._standing = np.moveaxis(by_upcard_and_total, 1, 0)[np.clip(_TOTAL - 16, 0, 5)]
        self._standing[_TOTAL > 21] = _LOSES_ONE
        if record["wins_on_21"]:
            self._standing[_TOTAL == 21] = 1
        self.drawn: dict[int, Table] = {}
        self._doubled = self._doubling()
        self._unhit = self._standing.copy()  # the best play that is no hit, for three cards or more
        if record["doubles_later"]:
            self._unhit[:, :22] = self._or(self._standing[:, :22], 2 * self._doubled)
        self.drawn[st.ANY_SIZE] = self._playing_on(0.0)
        if record["sized"]:
            self._by_size()

    @staticmethod
    def _or(values: Table, other: Table) -> Table:
        """For the states up to a hard total of 21. A 21 has no choice."""
        return np.where((_TOTAL[:, :22] < 21)[..., None, None, None], _better(values, other), values)

    def _doubling(self) -> Table:
        """What a double leads to, for each unit of the doubled stake."""
        values = self._standing.copy()
        if self._record["rescues"]:
            values[:, :22] = self._or(values[:, :22], _LOSES_ONE / 2)
        for more in range(self._record["max_doubles"]):
            self.drawn[st.LAST_DOUBLE + more] = values.copy()
            doubled = self._shoe.after_a_card(values)
            values[:, :22] = self._or(values[:, :22], 2 * doubled)
        return doubled

    def _paying(self, values: Table, prize: float) -> Table:
        return np.where((_TOTAL == 21)[..., None, None, None], prize, values) if prize else values.copy()

    def _playing_on(self, prize: float) -> Table:
        values = self._paying(self._unhit, prize)
        for hard in range(20, 1, -1):
            plays = _TOTAL[:, hard] < 21
            values[plays, hard] = _better(values[:, hard], self._shoe.after_a_card(values, hard))[plays]
        return values

    def _by_size(self) -> None:
        prizes, longer = self._record["long_bonus"], None
        for size in range(7, 2, -1):
            if size == self._rules.charlie:
                values = self._paying(np.where((_TOTAL <= 21)[..., None, None, None], 1, self._unhit), prizes[size])
            elif longer is None:
                values = self._playing_on(prizes[size])
            else:
                values = self._paying(self._unhit, prizes[size])
                values[:, :22] = self._or(values[:, :22], self._shoe.after_a_card(longer))
            self.drawn[st.TWO_CARDS + size - 3] = longer = values
        for stage, first, second in (st.TO_SIX_SEVEN_EIGHT, 6, 7), (st.TO_TRIPLE_SEVEN, 7, 7):
            self.drawn[stage] = self._paying(values, self._record["short_bonus"][11 * first + second] @ _SUITINGS)

    def _with_second_bet(self, values: Table, free: Table) -> Table:
        """A free bet is paid when it wins, and costs nothing when it loses."""
        paid, blackjack = 2 * values, self._shoe.blackjack
        if not self._rules.peeks and not self._record["original_only"]:
            paid += _LOSES_ONE * blackjack / (1 - blackjack)
        return np.where(free[..., None, None, None], values + values[..., st.WON, None, :], paid)

    def _hitting(self, by_size: bool) -> Table:
        stages = self._record["first_stage"].reshape(11, 11) if by_size else np.full((11, 11), st.ANY_SIZE)
        values = np.zeros((11, 11, *self._standing.shape[2:]))
        for stage in set(stages.flat):
            values[stages == stage] = self._shoe.after_a_card(self.drawn[stage])[_TWO_CARDS][stages == stage]
        return values

    def two_card_hands(self) -> tuple[Table, Table]:
        """A first hand's values and a split hand's, by the two cards."""
        record = self._record
        free_double = (record["doubles_free"][_TWO_CARDS[1]] > 0) & (_TWO_CARDS[0] == 0)
        worth = {
            st.HIT: self._hitting(record["split_bonus"]),
            st.DOUBLE: self._with_second_bet(self._doubled[_TWO_CARDS], free_double),
            st.SURRENDER: _LOSES_ONE / 2,
        }

        def best(allowed: Table) -> Table:
            by_cards = np.moveaxis(allowed.reshape(11, 11, 11), 0, 2)[..., None, None]
            values: Table = self._standing[_TWO_CARDS]
            for action, each in worth.items():
                values = _better(values, np.where(by_cards >> action & 1, each, values))
            return values

        for _ in range(2):  # the second turn allows for splitting again
            one_hand = self._shoe.mean(best(record["choices"][1]), 1)
            worth[st.SPLIT] = self._with_second_bet(one_hand, record["splits_free"] > 0)[:, None]
        split_hand = best(record["choices"][1])
        if record["sized"] != record["split_bonus"]:
            worth[st.HIT] = self._hitting(record["sized"])
        return best(record["choices"][0]), split_hand
