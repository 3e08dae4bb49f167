"""The house edge of the side bets, off the top of a full shoe."""

from itertools import product
from math import prod

import numpy as np

from trainer.analysis.dealer import BUST, dealer_odds
from trainer.analysis.unseen import Unseen
from trainer.game import side_bets
from trainer.game.cards import RANKS, VALUES, Card
from trainer.game.rules import Rules


def dealer_busts(rules: Rules) -> float:
    """If the dealer always finishes, the players' cards change nothing: any unseen card is as good as the next."""
    shoe, nothing = Unseen.full(rules), np.zeros((1, 10), np.intp)
    busts = [dealer_odds(shoe.less(up), up, rules.hit_soft_17, nothing)[0, BUST] for up in VALUES]
    return float(shoe.counts @ np.array(busts) / shoe.counts.sum())


def side_bet_edge(rules: Rules, name: str) -> float:
    side_bets.check_side_bet(rules, name)
    if name == side_bets.BUST:
        return 100 * (1 - dealer_busts(rules) * float(1 + side_bets.BUST_PAYS))
    each, gone, worth = 4 * (rules.decks or 1), int(rules.decks > 0), 0.0
    for rest in product(RANKS, repeat=3):  # all ranks are alike, so the first card may be an ace
        ranks = ("A", *rest)
        chance = prod((each - gone * ranks[:n].count(ranks[n])) / (13 * each - gone * n) for n in (1, 2, 3))
        worth += chance * side_bets.match_pays(map(Card, ranks))
    return -100 * worth
