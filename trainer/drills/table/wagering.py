"""The user's choices before a round: the bet, the number of hands, and whether to stay."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from typing import Any

from trainer.base.numbers import plain, shown
from trainer.counting.count import Count, Reading
from trainer.counting.plan import LastRound
from trainer.drills.asking import logged_count
from trainer.drills.picture import Picture
from trainer.drills.questions import BetQuestion
from trainer.drills.script import (
    CANCELLED,
    Ask,
    Graded,
    Part,
    Practice,
    Reply,
    Say,
    Script,
)
from trainer.drills.skills import Skill
from trainer.drills.table.dealer import Dealer
from trainer.game.events import SideBetSettled
from trainer.game.round import Round

Tells = Callable[[Callable[[Count], Graded], Picture, Callable[[Reading], bool] | None], Script]


class Wagering:
    def __init__(self, practice: Practice[Any], dealer: Dealer, tell: Tells, reseat: Callable[..., None]) -> None:
        self.practice, self.dealer = practice, dealer
        self.tell, self.reseat = tell, reseat
        self._last_bet: Fraction | None = None
        self.last_round: LastRound | None = None

    def settled(self, played: Round, bet: Fraction) -> None:
        seats = self.dealer.rules.user_seats
        side_bets = sum(event.net for event in played.events if isinstance(event, SideBetSettled))
        self.last_round = (
            LastRound(bet, sum((played.nets[seat] for seat in seats), Fraction(0)) - side_bets) if bet else None
        )

    def bet(self) -> Part[Fraction]:
        """0 sits the round out."""
        rules, last = self.dealer.rules, self._last_bet
        usual = self._offered_bet()
        ask = Ask(
            self.dealer.picture(), "Place your bet", default=usual, submit="Deal", opens_round=True, wants=Skill.BET
        )
        reply = yield from self.ask_amount(ask, rules.table_min, rules.table_max)
        assert reply.number is not None
        bet = self._last_bet = reply.number
        betting = self.practice.betting  # the user may have changed it while the dealer waited
        yield Say()
        if self.dealer.options.grade_bets:

            def graded(count: Count) -> Graded:
                question = BetQuestion(
                    logged_count(self.dealer.strategy, count), ramp=str(betting.ramp), unit=plain(betting.options.unit)
                )
                verdict = betting.judge(self.dealer.strategy, count, bet, last)
                return Graded(Skill.BET, question, reply, verdict)

            def explains(reading: Reading) -> bool:
                return (
                    betting.amount(
                        self.dealer.strategy, betting.reading(self.dealer.strategy, self.dealer.count(), reading).level
                    )
                    == bet
                )

            yield from self.tell(graded, self.dealer.picture(), explains)
        return bet

    def _offered_bet(self) -> Fraction:
        """The last bet, since any other would hint at the count. Off the top, everyone knows the count."""
        betting, strategy = self.practice.betting, self.dealer.strategy
        if not self.dealer.counter.seen:
            return betting.amount(strategy, betting.reading(strategy, self.dealer.count()).level)
        if self._last_bet is None:
            return min(betting.amount(strategy, level) for level, units in betting.ramp.steps if units)
        return self._last_bet

    def ask_amount(self, ask: Ask, low: Fraction, high: Fraction) -> Part[Reply]:
        """Asks until the amount is allowed. A round's first bet may also be 0."""
        limits = f"from {shown(low)} to {shown(high)}"
        while True:
            reply: Reply = yield replace(ask, step=self.practice.betting.options.unit, aid=self.dealer.aid())
            if reply.value == CANCELLED:
                return reply
            if reply.number is not None and (low <= reply.number <= high or (ask.opens_round and not reply.number)):
                return reply
            yield Say(
                f"Bet {limits}, or 0 to sit out." if ask.opens_round else f"You can double for any amount {limits}."
            )
