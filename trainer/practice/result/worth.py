"""Splits a sitting's result into what perfect play expects, what the mistakes cost, and luck."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from trainer.base.errors import InputError
from trainer.base.money import to_the_cent
from trainer.counting.derived import Progress, silently
from trainer.counting.side_verdict import mean_win
from trainer.counting.strategy import Strategy
from trainer.drills.ledger import LedgerRow, PlayMade
from trainer.game.hand import INSURANCE, Action
from trainer.library.analyses import cached_advantage

# In squared bets, for one hand and between two hands of a round. Six-deck games are within a few percent of these.
_VARIANCE = 1.3
_COVARIANCE = 0.48
_REDOUBLING = 0.3  # what it adds to a hand's


@dataclass(frozen=True)
class Worth:
    """Each part is in whole cents, and is negative where it takes money away."""

    result: Fraction
    expected: Fraction  # by perfect play of the plan
    plays: Fraction  # what the plays that were marked wrong changed that by
    bets: Fraction  # and the bets that were
    side_luck: Fraction | None  # what the side bets won beyond their average; None where none was made
    deviation: float  # the standard deviation of the main bets' luck
    rounds: int  # with a bet
    unpriced: int = 0  # plays with too few cards left to price them
    unmarked: Fraction = Fraction(0)  # plays and bets that were not the chart's or the plan's, but got no mark
    stacked: bool = False  # then what was won is neither skill nor luck
    side_bets: Fraction = Fraction(0)  # what the side bets that were marked wrong, made or missed, cost
    lost_count: Fraction | None = None  # what playing on without the count changed; None if it was never lost

    @property
    def mistakes(self) -> Fraction:
        return self.plays + self.bets + self.side_bets + (self.lost_count or 0)

    @property
    def luck(self) -> Fraction:
        """Of the main bets. A side bet's rare prizes follow no normal curve, so its luck is kept apart."""
        return self.result - self.expected - self.mistakes - self.unmarked - (self.side_luck or 0)


def worth_of(strategy: Strategy, ledger: Sequence[LedgerRow], progress: Progress = silently) -> Worth:
    """It imports numpy, so call it on a worker."""
    per_box = strategy.rules.differences.hands_per_box
    expected = bets = plays = unmarked = variance = side_bets = side_average = lost_count = 0.0
    unpriced, a_hand = 0, _VARIANCE + _REDOUBLING * (strategy.rules.max_doubles > 1)
    for done, row in enumerate(ledger):
        progress(done / len(ledger))
        if not row.bet.amount and not row.called_for.amount:
            continue
        advantage = cached_advantage(strategy.rules, strategy.system, float(strategy.per_deck(row.count))) / 100
        expected += advantage * per_box * float(row.called_for.total)
        off_plan = advantage * per_box * (float(row.total) - float(row.called_for.total))
        if row.marked_wrong:
            bets += off_plan
        elif row.count_lost:
            lost_count += off_plan
        else:
            unmarked += off_plan
        for side in row.side_bets:
            mean = mean_win(strategy, side.name, row.count)
            expected += mean * float(side.called_for)
            side_average += mean * float(side.stake)
            off_plan = mean * float(side.stake - side.called_for)
            if side.marked_wrong and off_plan < 0:
                side_bets += off_plan
            elif row.marked_wrong:
                bets += off_plan
            elif row.count_lost:
                lost_count += off_plan
            else:
                unmarked += off_plan
        hands = per_box * row.bet.hands
        variance += hands * float(row.bet.amount) ** 2 * (a_hand + (hands - 1) * _COVARIANCE)
        for play in row.plays:
            try:
                cost = _cost(strategy, play)
            except InputError:
                unpriced += 1
                continue
            if play.marked_wrong:
                plays -= cost
            elif play.count_lost:
                lost_count -= cost
            else:
                unmarked -= cost
    side_nets = [row.side_net for row in ledger if row.side_net is not None]
    return Worth(
        stacked=any(row.stacked for row in ledger),
        result=to_the_cent(sum(row.net for row in ledger)),
        expected=to_the_cent(expected),
        plays=to_the_cent(plays),
        bets=to_the_cent(bets),
        side_bets=to_the_cent(side_bets),
        side_luck=to_the_cent(float(sum(side_nets)) - side_average) if side_nets else None,
        deviation=math.sqrt(variance),
        rounds=sum(bool(row.bet.amount) for row in ledger),
        unpriced=unpriced,
        unmarked=to_the_cent(unmarked),
        lost_count=to_the_cent(lost_count) if any(row.is_without_count for row in ledger) else None,
    )


def _cost(strategy: Strategy, play: PlayMade) -> float:
    """In money, with the very cards that were unseen. A play that is graded right costs nothing.

    Nor does a wrong one that those cards happened to favour. The user could not know them, so its gain is luck.
    """
    from trainer.analysis.plays import play_values
    from trainer.analysis.unseen import Unseen

    verdict = strategy.judge_play(play.situation, play.count, play.action)
    if verdict.correct and play.doubled_for in (None, play.stake):
        return 0.0
    values = play_values(strategy.rules, play.situation, Unseen.of(play.unseen)).values
    right = play.action if verdict.correct else Action(str(verdict.expected))
    chosen = values[play.action]
    if play.doubled_for is not None:
        chosen *= float((play.stake + play.doubled_for) / (2 * play.stake))
    # One answer insures every hand of a box.
    hands = strategy.rules.differences.hands_per_box if play.situation.allowed == INSURANCE else 1
    first_bet = play.stake / 2**play.situation.doubled  # which the values are in
    return hands * float(first_bet) * max(0.0, values[right] - chosen)
