"""What a side bet makes on every deal, and so its house edge off the top of a full shoe."""

from collections.abc import Sequence
from math import perm
from typing import NamedTuple

import numpy as np

from trainer.analysis.dealer import BUST, dealer_odds
from trainer.analysis.hands import Floats, Ints
from trainer.analysis.unseen import Unseen
from trainer.game.cards import ACE, TEN, VALUES, Card
from trainer.game.rules import Rules
from trainer.game.side_bets import LOSES, DecidedBy, Face, SideOffer


class Deals(NamedTuple):
    """Some deals of the same number of cards. Each array has a row for each deal."""

    cards: Ints  # in order, as places in the list of kinds
    ways: Floats  # of taking those cards from the shoe
    moments: Floats  # what the deal adds to the net result, and to its square


def nets(offer: SideOffer, kinds: Sequence[Card], dealer_does: bool = False) -> Floats:
    """For one unit, with an axis of `kinds` for each card that the bet reads."""
    bet = offer.bet
    cards, columns = bet.own_cards + bet.reads_upcard, np.array([Face.of(card) for card in kinds]).T
    faces = [Face(*(column[axis] for column in columns)) for axis in np.ix_(*[range(len(kinds))] * cards)]
    shape = (len(kinds),) * cards
    paid, wins = np.zeros(shape), np.zeros(shape, bool)
    for earned in bet.earned(faces, dealer_does):
        best = np.zeros(shape)
        for prize, met in zip(offer.prizes, earned, strict=True):
            best, wins = np.maximum(best, float(prize) * met), wins | met
        paid += best
    return np.where(wins, paid, float(LOSES))


def kinds_of_card(rules: Rules, offer: SideOffer) -> list[Card]:
    """They are equally many. Where a bet ignores suits, two stand for all, since a count may go by colour."""
    return [card for card in rules.deck.cards if offer.bet.reads_suits or card.suit in "sh"]


def deals_of(rules: Rules, offer: SideOffer) -> list[Deals]:
    """Every deal without a dealer's blackjack, and then what one adds where it matters."""
    kinds = kinds_of_card(rules, offer)
    plain = nets(offer, kinds)
    cards = np.indices(plain.shape).reshape(plain.ndim, -1).T
    found = [(cards, _moments(plain))]
    if offer.bet.decided_by is DecidedBy.DEALER_BLACKJACK:
        added = _moments(nets(offer, kinds, True)) - _moments(plain)
        values = np.array([card.value for card in kinds])
        blackjacks = np.argwhere((values[:, None] == ACE) & (values == TEN))
        blackjacks = np.concatenate([blackjacks, blackjacks[:, ::-1]])
        own, dealers = np.nonzero(np.outer(added[:, 0], np.ones(len(blackjacks))))
        found.append((np.hstack([cards[own], blackjacks[dealers]]), added[own]))
    each = rules.deck.size // len(kinds) * (rules.decks or 1)
    return [Deals(cards, _ways(cards, each, depletes=bool(rules.decks)), moments) for cards, moments in found]


def _moments(net: Floats) -> Floats:
    return np.stack([net.ravel(), net.ravel() ** 2], axis=1)


def _ways(cards: Ints, each: int, depletes: bool) -> Floats:
    ways = np.ones(len(cards))
    for place in range(cards.shape[1]):
        ways *= np.maximum(each - depletes * (cards[:, :place] == cards[:, place, None]).sum(axis=1), 0)
    return ways


def dealer_busts(rules: Rules, shoe: Unseen) -> float:
    """If the dealer always finishes, the players' cards change nothing: any unseen card is as good as the next."""
    busts = [dealer_odds(shoe.less(up), up, rules.hit_soft_17, np.zeros((1, 10), np.intp))[0, BUST] for up in VALUES]
    return float(shoe.counts @ np.array(busts) / shoe.counts.sum())


def bust_moments(offer: SideOffer, busts: Floats) -> Floats:
    """The mean result and its mean square, on a last axis, for these chances of a bust."""
    lost, won = (_moments(nets(offer, [Card("A", "s")], dealer_does))[0] for dealer_does in (False, True))
    return np.asarray(lost + busts[..., None] * (won - lost))


def house_edge(rules: Rules, offer: SideOffer) -> float:
    """In percent."""
    if offer.bet.decided_by is DecidedBy.DEALER_BUSTING:
        return -100 * float(bust_moments(offer, np.array(dealer_busts(rules, Unseen.full(rules))))[0])
    worth = 0.0
    for deals in deals_of(rules, offer):
        cards = deals.cards.shape[1]
        all_ways = perm(rules.cards, cards) if rules.decks else rules.deck.size**cards
        worth += float(deals.ways @ deals.moments[:, 0]) / all_ways
    return -100 * worth
