"""What a side bet is worth at each level of a count, through a dealt shoe.

A bet on the next few cards is summed exactly at each depth. Let every card of the shoe be seen or unseen by a toss of
its own: the generating function of the seen cards' number and count is then a product, and each deal changes a few
of its factors. A Fourier transform reads off the terms with the right number of cards.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from trainer.analysis.hands import Floats, Ints
from trainer.analysis.side_bets.deals import Deals, bust_moments, dealer_busts, deals_of, kinds_of_card
from trainer.analysis.tilt import tilted
from trainer.analysis.unseen import Unseen
from trainer.counting.convention import Convention
from trainer.counting.sides import BetAtLevel
from trainer.counting.system import System
from trainer.game.cards import CARDS_A_HAND, TEN, Card
from trainer.game.rules import Rules
from trainer.game.shoe import cut_card_place
from trainer.game.side_bets import DecidedBy, SideOffer

_MOST_DEPTHS = 24
_REACH = 6.5  # standard deviations: what lies beyond wraps round in the transform, and is next to nothing
_FINEST_TAG = 1 / 8  # of the tags' spread. Finer tags are rounded to this, to keep the transform small
_NEVER_MET = 1e-9
_TILTS = np.linspace(-24, 24, 13)  # counts per deck, for tags whose spread is 1


def by_level(rules: Rules, system: System, convention: Convention, offer: SideOffer) -> dict[int, BetAtLevel]:
    if offer.bet.decided_by is not DecidedBy.DEALER_BUSTING:
        return _levels(
            rules, system, convention, _at_depths(rules, system, kinds_of_card(rules, offer), deals_of(rules, offer))
        )
    counts = _TILTS * system.spread
    shoes = (tilted(system, rules.decks, np.zeros(10), count, rules.cards - 0.5) for count in counts)
    busts = [dealer_busts(rules, shoe) for shoe in shoes]
    off_the_top = dealer_busts(rules, Unseen.full(rules))
    drift, found = system.drift(rules.decks), []
    for seen, running, sums in _at_depths(rules, system, rules.deck.cards, []):
        per_deck = (running - drift.mean(seen)) * rules.deck.size / (rules.cards - seen)
        chances = np.interp(per_deck, counts, busts)
        # Average shoes miss the true mean, which is the same at every depth.
        chances += off_the_top - np.average(chances, weights=sums[:, 0])
        sums[:, 1:] = sums[:, :1] * bust_moments(offer, chances)
        found.append((seen, running, sums))
    return _levels(rules, system, convention, found)


def insurance_by_level(rules: Rules, system: System, convention: Convention) -> dict[int, BetAtLevel]:
    """As a bet that the next card is a ten."""
    kinds = rules.deck.cards
    nets = np.array([2.0 if card.value == TEN else -1.0 for card in kinds])
    deals = Deals(np.arange(len(kinds))[:, None], np.full(len(kinds), rules.decks), np.stack([nets, nets**2], axis=1))
    return _levels(rules, system, convention, _at_depths(rules, system, kinds, [deals]))


def _depths(rules: Rules) -> dict[int, float]:
    """The share of rounds that begin with about so many cards seen."""
    last = rules.csm_reload if rules.continuous else cut_card_place(rules) - rules.burn_cards
    a_round = CARDS_A_HAND * rules.hands_a_round
    first, last = math.ceil(a_round / 2), min(last, rules.cards - math.ceil(a_round))
    rounds: dict[int, float] = {0: 1}
    for part in np.array_split(np.arange(first, last + 1), _MOST_DEPTHS):
        if len(part):
            rounds[int(part[len(part) // 2])] = len(part) / a_round
    return {seen: each / sum(rounds.values()) for seen, each in rounds.items()}


def _at_depths(
    rules: Rules, system: System, kinds: Sequence[Card], deals: Sequence[Deals]
) -> Iterator[tuple[int, Floats, Floats]]:
    """The cards seen, the running counts, and for each its share of all rounds, and that times each moment."""
    step = max(float(system.step), _FINEST_TAG * system.spread)
    tags, tag_of_kind = np.unique([round(system.tag(card) / step) for card in kinds], return_inverse=True)
    in_shoe, size = np.bincount(tag_of_kind) * rules.cards // len(kinds), rules.cards
    mean_tag = in_shoe @ tags / size
    grouped = [_by_tags(each, tag_of_kind) for each in deals]
    drift = system.drift(rules.decks)
    for seen, share in _depths(rules).items():
        chance = seen / size + 1e-6 * bool(seen)  # at exactly a half, a factor would be zero
        numbers = math.ceil(_REACH * math.sqrt(seen * (1 - chance))) + 4
        reach = math.ceil(_REACH * drift.deviation(seen) / step) + 4 * int(np.abs(tags).max())
        by_number = np.exp(-2j * np.pi * np.arange(numbers) / numbers)[:, None]
        by_count = np.exp(-2j * np.pi * np.arange(reach + 1) / (2 * reach))
        factors = 1 - chance + chance * by_number * by_count ** tags[:, None, None]
        whole = np.prod(factors ** in_shoe[:, None, None], axis=0) * by_number**-seen
        unseen = ((1 - chance) / factors).reshape(len(tags), -1)
        terms = np.zeros((3, whole.size), complex)
        terms[0] = 1
        for cards, moments in grouped:
            terms[1:] += moments.T @ unseen[cards].prod(axis=1) / math.perm(size - seen, cards.shape[1])
        sums = np.fft.irfft((terms.reshape(3, *whole.shape) * whole).sum(axis=1), 2 * reach)
        steps = round(mean_tag * seen) + np.arange(-reach, reach)
        sums = sums.T[steps % (2 * reach)] / sums[0].sum()
        met = sums[:, 0] > _NEVER_MET
        running = drift.mean(seen) + step * (steps - mean_tag * seen)
        yield seen, running[met], share * sums[met]


def _by_tags(deals: Deals, tag_of_kind: Ints) -> tuple[Ints, Floats]:
    """Each different set of tags among the deals, and the sum of its moments over all its ways."""
    tags, base = np.sort(tag_of_kind[deals.cards], axis=1), len(tag_of_kind)
    _, first, group = np.unique(tags @ base ** np.arange(tags.shape[1]), return_index=True, return_inverse=True)
    sums = [np.bincount(group, deals.ways * moment, len(first)) for moment in deals.moments.T]
    return tags[first], np.stack(sums, axis=1)


def _levels(
    rules: Rules, system: System, convention: Convention, depths: Iterable[tuple[int, Floats, Floats]]
) -> dict[int, BetAtLevel]:
    sums: dict[int, Floats] = defaultdict(lambda: np.zeros(3))
    for seen, running, rows in depths:
        decks = convention.decks_left(rules.cards - seen, rules.deck)
        for count, row in zip(running.tolist(), rows, strict=True):
            exact = round(count / system.step) * system.step
            level = math.floor(exact) if system.divisor is None else convention.rounded(exact * system.divisor / decks)
            sums[level] += row
    return {
        level: BetAtLevel(*map(float, (share, net / share, squares / share)))
        for level, (share, net, squares) in sorted(sums.items())
    }
