"""Watches the user's rounds, and writes each into the ledger."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import Any, TypeVar

from trainer.counting.betting import LEAVE
from trainer.counting.plan import Bet, LastRound, Presence
from trainer.counting.side_verdict import NO_BET, is_due, wager_on
from trainer.drills.ledger import LedgerRow, PlayMade, SideBetMade
from trainer.drills.questions import SideBetQuestion
from trainer.drills.script import Graded, Part, Practice
from trainer.drills.skills import Skill
from trainer.drills.table.dealer import Dealer, Player
from trainer.game.events import BetPlaced, SideBetPlaced, SideBetSettled
from trainer.game.hand import Action
from trainer.game.round import Decision, Round

T = TypeVar("T")


def _noting_verdicts(part: Part[T], verdicts: list[Graded]) -> Part[T]:
    reply = None
    while True:
        try:
            step = part.send(reply)
        except StopIteration as finished:
            result: T = finished.value
            return result
        if isinstance(step, Graded):
            verdicts.append(step)
        reply = yield step


def _is_miscounted(verdicts: list[Graded]) -> bool:
    return any(each.skill is Skill.CAUSE and each.reply.value != "index" for each in verdicts)


class Bookkeeper:
    def __init__(self, practice: Practice[Any], dealer: Dealer) -> None:
        self._practice = practice
        self._dealer = dealer
        self._count = self._count_when_asked = dealer.real_count()
        self._plays: list[PlayMade] = []
        self._bet_was_right: bool | None = None  # None where it was not graded
        self._stayed_wrongly = self._miscounted = self._count_lost = False
        self._side_verdicts: dict[str | None, bool] = {}  # whether each was right, by the bet's name
        self._opens_shoe = True
        self._shoe_went_on = False  # after the last round
        self._rounds_in_shoe = 0
        self._presence = Presence.WATCHING  # as if the user had missed no bet, so that every missed round has a price

    def watch_bet(self, betting: Part[T]) -> Part[T]:
        """Passes the steps on, and notes the bet's verdict and the count at which the cards will be dealt."""
        self._bet_was_right = None
        self._stayed_wrongly = False
        self._count_when_asked = self._dealer.real_count()
        verdicts: list[Graded] = []
        bet = yield from _noting_verdicts(betting, verdicts)
        for graded in verdicts:
            if graded.skill in (Skill.BET, Skill.JOIN):
                self._bet_was_right = graded.verdict.correct
            elif graded.skill is Skill.LEAVE and graded.verdict.correct is False:
                self._stayed_wrongly = graded.reply.value != LEAVE
        self._side_verdicts = {
            each.question.name: each.verdict.correct is not False
            for each in verdicts
            if isinstance(each.question, SideBetQuestion)
        }
        self._miscounted, self._count_lost = _is_miscounted(verdicts), self._dealer.count_is_lost
        if self._count_lost and self._bet_was_right:  # what the plan would have bet is the price of the loss
            self._bet_was_right = None
        self._open_round()
        return bet

    def watch_plays(self, player: Player) -> Player:
        """Every play of the user's is noted, graded or not, so that none can pass for luck."""

        def watched(decision: Decision) -> Part[tuple[Action, Fraction | None]]:
            verdicts: list[Graded] = []
            action, amount = yield from _noting_verdicts(player(decision), verdicts)
            dealer = self._dealer
            if decision.seat in dealer.rules.user_seats:
                unseen = dealer.counter.unseen()
                wrong = any(each.play and each.verdict.correct is False for each in verdicts)
                made = PlayMade(decision.situation, dealer.real_count(), unseen, action, decision.bet, amount, wrong)
                self._plays.append(replace(made, miscounted=_is_miscounted(verdicts), count_lost=dealer.count_is_lost))
            return action, amount

        return watched

    def close_round(self, played: Round, amount: Fraction) -> None:
        """`amount` was bet on each box. It is 0 for a round that was sat out."""
        dealer = self._dealer
        seats = played.rules.user_seats if amount else ()
        boxes = {event.seat for event in played.events if isinstance(event, BetPlaced) and event.seat in seats}
        side_nets = [event.net for event in played.events if isinstance(event, SideBetSettled)]
        bet = Bet(len(boxes) or played.rules.boxes, amount)
        level = self._practice.betting.reading(dealer.strategy, self._count).level
        after_leaving = self._opens_shoe and self._shoe_went_on
        called_for = bet if self._bet_was_right else self._called_for(level)
        row = LedgerRow(
            count=self._count,
            level=level,
            bet=bet,
            net=sum((played.nets[seat] for seat in boxes), Fraction(0)),
            called_for=called_for,
            marked_wrong=self._bet_was_right is False or self._stayed_wrongly,
            side_net=sum(side_nets, Fraction(0)) if side_nets else None,
            plays=tuple(self._plays),
            opens_shoe=self._opens_shoe,
            after_leaving=after_leaving,
            left_at=self._count_when_asked if after_leaving else None,
            stacked=not dealer.is_fair,
            miscounted=self._miscounted,
            count_lost=self._count_lost,
            side_bets=tuple(self._side_bets(played, called_for)),
        )
        self._practice.ledger.append(row)
        self._rounds_in_shoe += 1
        staked = amount or row.called_for.amount
        self._presence = self._practice.betting.presence_after(dealer.rules, self._presence, level, staked)
        self._shoe_went_on = not dealer.shoe.shuffle_due

    def _side_bets(self, played: Round, called_for: Bet) -> Iterator[SideBetMade]:
        strategy, placed = self._dealer.strategy, [each for each in played.events if isinstance(each, SideBetPlaced)]
        for name in strategy.rules.side_offers:
            stakes, wager = [each.amount for each in placed if each.name == name], wager_on(strategy, name)
            was_right = self._side_verdicts.get(name)
            was_due = bool(stakes) if was_right else is_due(strategy, wager, self._count)
            due = called_for.hands * wager.stake if was_due and called_for.amount else NO_BET
            if stakes or due:
                yield SideBetMade(name, sum(stakes, NO_BET), due, marked_wrong=was_right is False)

    def _open_round(self) -> None:
        dealer = self._dealer
        self._count = dealer.real_count()
        self._plays = []
        shuffled = not dealer.counter.seen and not dealer.rules.continuous
        self._opens_shoe = shuffled or not self._practice.ledger
        if self._opens_shoe:
            self._rounds_in_shoe, self._presence = 0, Presence.WATCHING

    def _called_for(self, level: Fraction) -> Bet:
        betting = self._practice.betting
        # A ramp that names no hands leaves their number to the user.
        rules = self._practice.strategy.rules if betting.ramp.hands else self._dealer.rules
        bet = betting.called_for(rules, level, self._last_round())
        # A bet is graded only where staying was accepted.
        leaves = self._bet_was_right is None and betting.tactics.leaves_at(level, self._rounds_in_shoe)
        if leaves or not betting.tactics.plays_at(level, self._presence):
            return Bet(bet.hands, Fraction(0))
        return bet

    def _last_round(self) -> LastRound | None:
        if self._opens_shoe:
            return None
        last = self._practice.ledger[-1]
        return LastRound(last.bet.amount, last.net - (last.side_net or 0)) if last.bet.amount else None
