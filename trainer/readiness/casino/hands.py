"""Every decision that a game asks for: how often it comes, and what each play is worth, by the analysis."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from trainer.analysis.cells import CellHands, Group, cell_hands, dealt_values
from trainer.analysis.hands import PIPS, Floats, Ints, hands, one_card
from trainer.analysis.tilt import centred_tags, tilted
from trainer.analysis.unseen import Unseen
from trainer.analysis.values import Upcard
from trainer.counting.derived import HI_LO_SPREAD
from trainer.counting.swap import NATURAL, HandValues
from trainer.counting.system import System
from trainer.game.bonuses import Suiting
from trainer.game.cards import ACE, TEN, UPCARDS, VALUES, Card, Deck
from trainer.game.hand import INSURANCE, Action, Situation, allowed_actions, is_pair
from trainer.game.rules import Rules

RICHNESS = np.array([-10.0, -4.0, 0.0, 4.0, 10.0])  # the Hi-Lo true counts at which hands are valued
_RICHEST = 16
_RAREST = 1e-6  # of rounds
_NO_SAY = ("table_min", "table_max", "players", "seat", "boxes", "penetration", "side_bets")  # in a hand's worth
_SUITS = {Suiting.MIXED: "", Suiting.SUITED: "h", Suiting.SPADES: "s"}


@dataclass(frozen=True)
class ValuedHand:
    situation: Situation  # the commonest of the hands that it stands for
    frequency: float  # for each hand dealt
    values: dict[Action, Floats]  # at each of RICHNESS


def blends(richness: Floats) -> tuple[Ints, Floats]:
    """The place in RICHNESS below each count, and how far the count is from there toward the next."""
    below = np.clip(np.searchsorted(RICHNESS, richness) - 1, 0, len(RICHNESS) - 2)
    return below, (np.clip(richness, -_RICHEST, _RICHEST) - RICHNESS[below]) / np.diff(RICHNESS)[below]


def at_richness(values: Floats, richness: Floats) -> Floats:
    """`values` are at each of RICHNESS, along their last axis."""
    below, beyond = blends(richness)
    return np.asarray(values[..., below] * (1 - beyond) + values[..., below + 1] * beyond)


def valued_hands(rules: Rules, system: System) -> list[ValuedHand]:
    return _valued_hands(replace(rules, **{name: getattr(Rules(), name) for name in _NO_SAY}), system)


def swap_gain(values: HandValues, deck: Deck) -> float:
    """In Switch: what the better pairing adds to a box, in first bets."""
    chances = np.array(deck.by_value()) / deck.size
    gain = 0.0
    for up in UPCARDS:
        swapped = np.array([[values[up][min(a, b), max(a, b)] for b in VALUES] for a in VALUES])
        kept = swapped.copy()
        kept[ACE - 1, TEN - 1] = kept[TEN - 1, ACE - 1] = values[up][NATURAL]
        better = swapped[:, None, None, :] + swapped[None, :, :, None] - kept[:, :, None, None] - kept[None, None]
        gain += chances[up - 1] * np.einsum("abcd,a,b,c,d", np.maximum(better, 0), *[chances] * 4)
    return float(gain)


@lru_cache(4)
def _valued_hands(rules: Rules, system: System) -> list[ValuedHand]:
    counts = RICHNESS * system.spread / HI_LO_SPREAD
    tens = np.array([tilted(system, rules.decks, one_card(ACE), count, 1).counts[TEN - 1] for count in counts])
    any_hand = Situation((_card(rules, TEN), _card(rules, TEN - 1)), _card(rules, ACE), INSURANCE)
    insurance = {Action.INSURE: (3 * tens - 1) / 2, Action.DECLINE: np.zeros(len(counts))}
    valued = [ValuedHand(any_hand, rules.deck.share(ACE), insurance)]
    for up in UPCARDS:
        valued += _against(rules, system, up, counts)
    return valued


def _against(rules: Rules, system: System, up: int, counts: Floats) -> Iterator[ValuedHand]:
    """A hand's values are exact in a full shoe. How they move with the count comes from an infinite deck."""
    full = Unseen.full(rules)
    chance_of_up = full.counts[up - 1] / full.counts.sum()
    exact = Upcard(rules, full.less(up), up)
    decks = [Unseen(tilted(system, rules.decks, one_card(up), count, rules.deck.size).counts, 0) for count in counts]
    sweeps = [Upcard(rules, deck, up) for deck in decks]
    tags = centred_tags(system)
    for cell in cell_hands(exact):
        shortest = np.isin(cell.every.rows, cell.dealt.rows)
        for length in (shortest, ~shortest):
            chosen = length & ~exact.finished[cell.every.rows]
            group = Group(cell.every.rows[chosen], cell.every.weights[chosen])
            frequency = chance_of_up * group.frequency
            if frequency < _RAREST:
                continue
            situation = _situation(rules, cell, group)
            # A total that only a pair makes, such as hard 20, is valued in the pair's own cell.
            if len(situation.allowed) < 2 or (is_pair(situation.cards) and cell.spot.kind != "pair"):
                continue
            in_full, *rows = (
                dealt_values(each, CellHands(cell.spot, cell.role, group, group)) for each in (exact, *sweeps)
            )
            # The count that decides a play includes the cards on the table.
            own_count = (group.mean(hands().cards) + one_card(up)) @ tags / rules.decks
            values = {}
            for action in situation.allowed:
                trend = np.array([row.get(action, 0.0) for row in rows])
                values[action] = in_full[action] + trend - np.interp(own_count, counts, trend)
            yield ValuedHand(situation, float(frequency), values)


def _situation(rules: Rules, cell: CellHands, group: Group) -> Situation:
    commonest = hands().cards[group.rows[group.weights.argmax()]]
    suit, doubled = _SUITS[cell.role.suiting], cell.role.doubled
    cards = tuple(_card(rules, value, suit) for value in np.repeat(PIPS, commonest)[::-1])
    up = _card(rules, cell.spot.up)
    made = 2 if cell.role.split else 1
    return Situation(cards, up, allowed_actions(rules, cards, up, made, doubled), made, cell.role.token, (), doubled)


def _card(rules: Rules, value: int, suit: str = "") -> Card:
    return Card(rules.deck.ranks_of(value)[0], suit)
