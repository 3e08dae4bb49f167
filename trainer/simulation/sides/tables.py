"""The kernel's tables of side bets.

A bet reads its cards in the order of the deal, and each leads from one row of a tree to the next. A last row holds
what the bet pays, by the last card. An earlier one holds the mean of that for an endless shoe, to measure luck by.
"""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from trainer.counting.sides import SideWager
from trainer.game.cards import RANKS, STANDARD_DECK, Deck
from trainer.game.rules import Rules
from trainer.game.side_bets import DecidedBy, SideOffer
from trainer.simulation import state as st

Table = np.ndarray[Any, np.dtype[Any]]
_EVENTS = {
    DecidedBy.NOTHING_ELSE: st.NO_EVENT,
    DecidedBy.DEALER_BLACKJACK: st.BLACKJACK,
    DecidedBy.DEALER_BUSTING: st.BUST,
}
# Where a box's cards come in the deal: its first hand's two, and in Switch then its second hand's.
_IN_THE_DEAL = (0, st.UPCARD + 1, 1, st.UPCARD + 2)
_HAIR = 1e-7


def encode_wagers(record: Any, rules: Rules, wagers: Sequence[SideWager]) -> None:
    record["wagers"], used = len(wagers), 0
    for number, wager in enumerate(wagers):
        bet, (above, below) = wager.offer.bet, wager.trigger
        reads = [*_IN_THE_DEAL[: bet.own_cards], *[st.UPCARD] * bet.reads_upcard] or [st.UPCARD]
        fields = {
            "stake": float(wager.stake),
            "above": math.inf if above is None else above - _HAIR,
            "below": -math.inf if below is None else below + _HAIR,
            "by_second": wager.by_second,
            "event": _EVENTS[bet.decided_by],
            "cards": len(reads),
            "kinds": st.KINDS if bet.reads_suits else len(RANKS),
        }
        record["wager_reads"][number, : len(reads)] = sorted(reads)
        plain = _paid(wager.offer, reads, False)
        tables = {"nets": plain}
        if fields["event"]:
            tables["gaps"] = _paid(wager.offer, reads, True) - plain
        if fields["event"] == st.BLACKJACK:
            tables |= {"squares": plain**2, "square_gaps": (plain + tables["gaps"]) ** 2 - plain**2}
        for name, table in tables.items():
            rows = _tree(table, rules.deck)
            record["side_rows"][used : used + len(rows), : st.KINDS] = rows
            fields[name], used = used, used + len(rows)
        for name, value in fields.items():
            record[f"wager_{name}"][number] = value


def _paid(offer: SideOffer, reads: Sequence[int], dealer_does: bool) -> Table:
    """With an axis for each card, in the order of the deal. Where a bet ignores suits, one suit stands for all."""
    from trainer.analysis.side_bets.deals import nets  # a game without side bets should not wait for the analysis

    kinds = STANDARD_DECK.cards[: None if offer.bet.reads_suits else len(RANKS)]
    return np.broadcast_to(nets(offer, kinds, dealer_does), (len(kinds),) * len(reads)).transpose(np.argsort(reads))


def _tree(table: Table, deck: Deck) -> Table:
    """Its rows, level by level."""
    kinds = STANDARD_DECK.cards[: len(table)]
    chances = np.array([card in deck.cards for card in kinds]) / sum(card in deck.cards for card in kinds)
    levels = [table]
    while levels[0].ndim > 1:
        levels.insert(0, levels[0] @ chances)
    return np.tile(np.concatenate([each.reshape(-1, len(kinds)) for each in levels]), st.KINDS // len(kinds))
