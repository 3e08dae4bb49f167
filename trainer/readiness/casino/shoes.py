"""Shuffled shoes, as the count and the advantage before each round. A row is a shoe, and a column a round."""

import math
from dataclasses import dataclass, fields

import numpy as np

from trainer.analysis.hands import Flags, Floats, Ints
from trainer.counting.derived import HI_LO_SPREAD
from trainer.counting.strategy import Strategy
from trainer.counting.system import System, effects_of_removal
from trainer.game.cards import ACE, CARDS_A_HAND, TEN
from trainer.game.shoe import cut_card_place

_SCATTER_OF_A_HAND = 0.9  # cards
_SEEN_BEFORE_A_PLAY = 3  # and these for each hand that is played before the user's:
_SEEN_FACE_UP, _SEEN_FACE_DOWN = 2.4, 1.0


def read_levels(strategy: Strategy, running: Floats, decks: Floats, system: System | None = None) -> Ints:
    """What the user's own arithmetic makes of these counts, rounded down where there is no true count."""
    divisor, rounding = (system or strategy.system).divisor, strategy.convention.tc_rounding
    count = running * float(divisor) / decks if divisor else running
    if divisor and rounding == "truncate":
        return np.asarray(np.trunc(count * (1 + 1e-9)), np.intp)
    half = 0.5 if divisor and rounding == "round" else 0
    return np.asarray(np.floor(count + half + 1e-9), np.intp)


@dataclass(frozen=True)
class Shoes:
    dealt: Flags  # the round comes before the cut card
    depth: Floats  # as a share of the cards that are dealt
    running: Floats
    decks: Floats  # left, as the convention rounds them
    richness: Floats  # as a Hi-Lo true count
    aces_unseen: Floats
    edge_of_aces: Floats  # what the aces add to the advantage, beyond what the count says
    # The count has moved on by the time that the user plays.
    running_at_play: Floats
    decks_at_play: Floats
    richness_at_play: Floats
    second: Floats  # the second system's running count, or the main one's again where none is kept
    second_at_play: Floats
    tens_at_play: Floats  # as a share of the unseen cards
    luck: Floats  # a random share, which says whether the round is won

    def only(self, rows: Ints) -> "Shoes":
        return Shoes(*(getattr(self, each.name)[rows] for each in fields(self)))


def shuffled_shoes(strategy: Strategy, rounds: int, rng: np.random.Generator) -> Shoes:
    """Enough for about so many rounds."""
    rules, system, deck = strategy.rules, strategy.system, strategy.rules.deck
    a_round = CARDS_A_HAND * rules.hands_a_round
    last = max(rules.csm_reload if rules.continuous else cut_card_place(rules) - rules.burn_cards, 1)
    longest = math.ceil(last / a_round + 1.5)
    count = math.ceil(rounds / longest)
    sizes = rng.normal(a_round, _SCATTER_OF_A_HAND * math.sqrt(rules.hands_a_round), (count, longest))
    seen = np.clip((sizes.cumsum(axis=1) - sizes).round(), 0, rules.cards - 1).astype(np.intp)
    others = rules.differences.hands_per_box * (rules.players - 1)
    ahead = round(_SEEN_BEFORE_A_PLAY + others * (_SEEN_FACE_DOWN if rules.face_down else _SEEN_FACE_UP))
    seen_at_play = np.minimum(seen + ahead, rules.cards - 1)

    cards = rng.permuted(np.tile(np.arange(deck.size, dtype=np.int8), (count, rules.decks)), axis=1)
    tags, aces = _tags(system), np.array([card.value == ACE for card in deck.cards])
    tens = np.array([card.value == TEN for card in deck.cards])
    decks = np.array([float(strategy.decks_left(rules.cards - each)) for each in range(rules.cards)])

    def summed(values: Floats, cards_seen: Ints) -> Floats:
        sums = np.take_along_axis(
            values.astype(np.float32)[cards].cumsum(axis=1), np.maximum(cards_seen - 1, 0), axis=1
        )
        return np.where(cards_seen > 0, sums, 0).astype(float)

    def richness(counted: Floats, cards_seen: Ints) -> Floats:
        excess = counted - tags.mean() * cards_seen
        return np.asarray(excess * deck.size / (rules.cards - cards_seen) * HI_LO_SPREAD / system.spread)

    start = float(system.initial_count(rules.decks))
    counted, counted_at_play = summed(tags, seen), summed(tags, seen_at_play)
    second, second_at_play = start + counted, start + counted_at_play
    if kept := strategy.sides.second:
        second, second_at_play = (
            float(kept.initial_count(rules.decks)) + summed(_tags(kept), each) for each in (seen, seen_at_play)
        )
    return Shoes(
        dealt=seen < last,
        depth=np.minimum(seen / last, 1),
        running=start + counted,
        decks=decks[seen],
        richness=richness(counted, seen),
        aces_unseen=aces.sum() * rules.decks - summed(aces, seen),
        edge_of_aces=summed(_effects_of_aces(system), seen) * deck.size / (rules.cards - seen),
        running_at_play=start + counted_at_play,
        decks_at_play=decks[seen_at_play],
        richness_at_play=richness(counted_at_play, seen_at_play),
        second=second,
        second_at_play=second_at_play,
        tens_at_play=(tens.sum() * rules.decks - summed(tens, seen_at_play)) / (rules.cards - seen_at_play),
        luck=rng.random(seen.shape),
    )


def _tags(system: System) -> Floats:
    return np.array([float(system.tag(card)) for card in system.deck.cards])


def _effects_of_aces(system: System) -> Floats:
    """For each card of a deck: the part of its effect of removal that an ace count catches and the tags miss."""
    deck = system.deck
    tags = _tags(system) - float(system.imbalance) / deck.size
    aces = np.array([card.value == ACE for card in deck.cards], float)
    aces -= aces.mean() + tags * (aces @ tags) / (tags @ tags)
    effects = np.array(effects_of_removal(deck))[[card.value - 1 for card in deck.cards]]
    return np.asarray(aces * (effects @ aces) / max(float(aces @ aces), 1e-9))
