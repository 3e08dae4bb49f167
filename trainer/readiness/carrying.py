"""What the user would keep with another count or another list of indices, if they erred there as they do now."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from trainer.analysis.hands import Floats, Ints
from trainer.counting.system import System
from trainer.library.table import Table
from trainer.readiness.answers.sample import Sample
from trainer.readiness.casino.game import Casino, casino_for
from trainer.readiness.casino.player import DEPTHS, PICKS, Player
from trainer.readiness.estimate import Estimate
from trainer.readiness.user.doubt import Stance
from trainer.readiness.user.playing import Misplays

# For what the user has never had to do. `ASSUMED` in lab/rivals.py says the same in words.
_ONE_IN = 5  # new indices are missed, a side count is one ace off, and the tray is half a deck off
_MISDIVIDED_ONE_IN = 20
_PLAYERS = 60


def gap_at(estimate: Estimate, table: Table) -> float:
    """The user's win less a perfect counter's, as in `Takings`."""
    own, there = estimate.casino, casino_for(table)
    if table.id == own.table.id:
        return estimate.gap
    players = estimate.user.players(Stance.LIKELY, _PLAYERS)
    carried = _carrier(estimate, there)
    here = np.median([own.deal(player).win for player in players]) - own.perfect.win
    gap = np.median([there.deal(carried(player)).win for player in players]) - there.perfect.win
    # Whatever the score charges beyond these habits goes along too.
    return float(gap + estimate.gap - here)


def _either_way(size: float, one_in: int) -> Floats:
    wrong = round(PICKS / one_in / 2)
    return np.array([-size] * wrong + [0.0] * (PICKS - 2 * wrong) + [size] * wrong)


def _sizes(system: System) -> int:
    """How many different things a card can do to the count."""
    return len({*system.black, *system.red} - {0})


def _nearest(shares: Floats, calls: Floats, shares_there: Floats, calls_there: Floats) -> Ints:
    """For each level there, the user's own that is most nearly as rare, among those that call for the same."""
    rarity, theirs = (each.cumsum() - each / 2 for each in (shares, shares_there))
    return np.asarray((np.abs(theirs[:, None] - rarity) + 2 * (calls_there[:, None] != calls)).argmin(axis=1))


def _alike(own: Casino, there: Casino, calls: Callable[[Casino], Floats]) -> Ints:
    return _nearest(own.shares, calls(own), there.shares, calls(there))


def _side_bets(own: Casino, there: Casino, extras: Floats | None) -> Floats | None:
    """A habit goes along with its bet, and a wager that is new is missed now and then."""
    if not there.sides:
        return None
    known = {side.name: (row, side) for row, side in enumerate(own.sides.bets if own.sides else ())}
    carried = np.array([side.met / -_ONE_IN for side in there.sides.bets])
    for place, theirs in enumerate(there.sides.bets):
        if theirs.name in known and extras is not None:
            row, side = known[theirs.name]
            calls, calls_there = side.met.astype(float), theirs.met.astype(float)
            alike = _nearest(own.side_shares(side), calls, there.side_shares(theirs), calls_there)
            # A bet that is not called for is made for the same money, and one that is for the same share of the stake.
            habit = extras[row, alike] * np.where(theirs.met, 1, float(side.stake / theirs.stake))
            carried[place] = np.where(side.met[alike] == theirs.met, habit, carried[place])
    return carried


def _carrier(estimate: Estimate, there: Casino) -> Callable[[Player], Player]:
    own, plays = estimate.casino, Misplays(Sample(), there)
    system, theirs = own.strategy.system, there.strategy.system
    by_bet = _alike(own, there, lambda casino: casino.units + 1000 * casino.boxes)
    by_leaving = _alike(own, there, lambda casino: 1.0 * casino.leaves)
    by_joining = _alike(own, there, lambda casino: 1.0 * casino.joins.sum(axis=0))
    half_a_deck = min(0.5, there.strategy.rules.decks / 8)

    def at(values: Floats | None, places: Ints, axis: int = 0) -> Floats | None:
        return None if values is None else values.take(places, axis)

    def carried(player: Player) -> Player:
        assert player.slip_rates is not None
        assert player.slips is not None
        assert player.misplays is not None
        trays, misdivisions = player.extra_decks, at(player.misdivisions, by_bet)
        if trays is None:
            trays = np.tile(_either_way(half_a_deck, _ONE_IN), (DEPTHS, 1))
            misdivisions = np.tile(_either_way(1, _MISDIVIDED_ONE_IN), (len(there.levels), 1))
        is_new = player.second_slips is None  # a new second count slips as the first does
        return replace(
            player,
            second_slip_rate=float(player.slip_rates.max()) if is_new else player.second_slip_rate,
            second_slips=player.slips[1] if is_new else player.second_slips,
            extra_sides=_side_bets(own, there, player.extra_sides),
            slip_rates=player.slip_rates * max(1, _sizes(theirs) / _sizes(system)),
            slips=player.slips * max(1, round(theirs.spread / system.spread)),
            extra_decks=trays if theirs.divisor else None,
            misdivisions=misdivisions if theirs.divisor else None,
            extra_aces=np.tile(_either_way(1, _ONE_IN), (DEPTHS, 1))
            if player.extra_aces is None
            else player.extra_aces,
            extra_units=at(player.extra_units, by_bet),
            scatter=at(player.scatter, by_bet),
            extra_hands=at(player.extra_hands, by_bet),
            wrong_leaving=at(player.wrong_leaving, by_leaving),
            wrong_joining=at(player.wrong_joining, by_joining, 1),
            misplays=estimate.user.plays.carried_to(plays, player.misplays, 1 / _ONE_IN),
        )

    return carried
