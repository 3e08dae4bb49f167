"""The house edge of the side bets, off the top of a full shoe."""

from itertools import product
from math import prod

import numpy as np

from trainer.analysis.dealer import BUST, dealer_odds
from trainer.analysis.unseen import Unseen
from trainer.game.cards import RANKS, VALUES, Card, parse_cards
from trainer.game.rules import Rules
from trainer.game.side_bets import DecidedBy, find_side_bet


def dealer_busts(rules: Rules) -> float:
    """If the dealer always finishes, the players' cards change nothing: any unseen card is as good as the next."""
    shoe, nothing = Unseen.full(rules), np.zeros((1, 10), np.intp)
    busts = [dealer_odds(shoe.less(up), up, rules.hit_soft_17, nothing)[0, BUST] for up in VALUES]
    return float(shoe.counts @ np.array(busts) / shoe.counts.sum())


def side_bet_edge(rules: Rules, name: str) -> float:
    bet = find_side_bet(rules, name)
    if bet.decided_by is DecidedBy.DEALER_BUSTING:
        busts, busted, standing = dealer_busts(rules), parse_cards("T 6 T"), parse_cards("T 7")
        return -100 * (busts * float(bet.pays(busted)) + (1 - busts) * float(bet.pays(standing)))
    each, gone, worth = 4 * (rules.decks or 1), int(rules.decks > 0), 0.0
    for ranks in product(RANKS, repeat=2 * rules.differences.hands_per_box):
        chance = prod((each - gone * ranks[:n].count(rank)) / (13 * each - gone * n) for n, rank in enumerate(ranks))
        worth += chance * float(bet.pays([Card(rank) for rank in ranks]))
    return -100 * worth
