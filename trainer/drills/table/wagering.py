"""The user's choices before a round: the bet, the number of hands, and whether to play and to stay."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any

from trainer.base.money import money_text
from trainer.counting.betting import LEAVE, OUT, Betting
from trainer.counting.count import Count, Reading
from trainer.counting.plan import Bet, LastRound, Presence
from trainer.counting.strategy import Strategy
from trainer.drills.asking import GLANCE_MS
from trainer.drills.picture import Picture
from trainer.drills.placing import (
    amounts_for,
    graded_bet,
    graded_joining,
    graded_leaving,
    hangs_on_joining,
    most_hands,
    planned_placing,
    unplanned_leaving,
)
from trainer.drills.questions import BetQuestion
from trainer.drills.script import (
    CANCELLED,
    LEAVE_KEY,
    NO,
    Ask,
    Graded,
    Key,
    Part,
    Placing,
    Practice,
    Reply,
    Say,
    Script,
    Show,
)
from trainer.drills.skills import Skill
from trainer.drills.table.dealer import Dealer
from trainer.drills.table.hurrying import hurried_bet
from trainer.drills.table.lost_count import bet_without_a_count, lose_count
from trainer.drills.table.side_betting import SideBetting, Tells
from trainer.game.rules import Rules

COME_BACK = Key("space", "Come back in", "come-back")
JOIN_KEY, WATCH = COME_BACK._replace(label="Join"), Key("space", "Watch", OUT, NO)
TIME_TO_COME_BACK_MS = 3000


class Wagering:
    def __init__(self, practice: Practice[Any], dealer: Dealer, tell: Tells, reseat: Callable[..., None]) -> None:
        self.practice, self.dealer = practice, dealer
        self.tell, self.reseat = tell, reseat
        self.sides = SideBetting(practice, dealer, tell)
        self.last_round: LastRound | None = None
        self.is_exam = False  # then leaving against the plan is a mistake
        self.is_lesson = False  # then every bet is asked for, and none is filled in
        self.crowd = 1  # players at the user's own table, who limit the hands even where fewer are dealt in
        self.cards_in_shoes_left = 0  # that had been dealt when the user left
        self._usual_boxes = dealer.rules.boxes
        self._presence = Presence.WATCHING
        self._last_stake: Fraction | None = None  # of the last round that was played
        self._shuffles = 0
        self._rounds_dealt = 0
        self._sitting_out = False
        self._erred_while_out = False

    def settled(self, last_round: LastRound | None) -> None:
        """None stands for a round that was sat out."""
        self._rounds_dealt += 1
        self.last_round = last_round

    def bet(self) -> Part[Fraction]:
        """The amount on each of the user's boxes, in this shoe or in a fresh one. 0 sits the round out."""
        while True:
            self.notice_a_shuffle()
            placing = self._placing()
            reply = yield from self._stay_out(placing)
            is_asked = reply is None
            reply = reply or (yield from self._ask_bet(placing))
            if reply.lost_count:
                yield from lose_count(self.dealer, reply)
                continue
            if is_asked:
                self._sitting_out = reply.value == 0 and not self.is_lesson
                self._erred_while_out = False
                yield from self._with_side_bets(reply, self._grade)
            if reply.number is not None:
                return self._placed(reply.number)
            yield from self.leave()

    def bet_on_one_box(self, is_seated: bool) -> Part[Fraction]:
        """For a drill that asks by itself whether the user is in the game. Side bets take a seat."""
        amounts = amounts_for(self.practice.betting, self.dealer.rules, self.last_round)
        spots = self.sides.spots if is_seated else ()
        reply = yield from self._ask_bet(Placing(amounts, sits_out=True, steps_by_mouse=True, sides=spots))
        assert reply.number is not None
        yield from self._with_side_bets(replace(reply, hands=None), self._grade_on_one_box)
        return self._placed(reply.number)

    def _grade_on_one_box(self, reply: Reply) -> Script:
        if self.dealer.options.grade_bets:
            yield from self._tell_of_bet(reply)

    def _with_side_bets(self, reply: Reply, grade: Callable[[Reply], Script]) -> Script:
        """After a wrong main bet the cause has been sought already."""
        self.sides.place(reply)
        is_graded = reply.number and reply.sides and self.dealer.options.grade_bets
        seeks_cause = bool(is_graded) and self.may_stay(reply) and self._is_right(reply)
        yield from grade(reply)
        if is_graded:
            yield from self.sides.grade(reply, seeks_cause)

    def notice_a_shuffle(self) -> None:
        if self._shuffles != self.dealer.shoe.shuffles:
            self._shuffles = self.dealer.shoe.shuffles
            self._rounds_dealt = 0
            self.sides.take_back()
            self.last_round, self._presence = None, Presence.WATCHING

    def _placed(self, amount: Fraction) -> Fraction:
        betting = self.practice.betting
        level = betting.reading(self.strategy, self.dealer.count()).level
        self._presence = betting.presence_after(self.dealer.rules, self._presence, level, amount)
        self._last_stake = amount or self._last_stake
        return amount

    def leave(self) -> Script:
        self._sitting_out = False
        self.cards_in_shoes_left += len(self.dealer.shoe.tray)
        yield Show(self.dealer.picture(banner="You leave for a fresh shoe"), 2 * GLANCE_MS, self.dealer.aid())
        self.dealer.shoe.shuffle_due = True
        yield from self.dealer.prepare()

    @property
    def strategy(self) -> Strategy:
        """A step that names no hands calls for the boxes that the user sat down with, whatever is open now."""
        rules = self._crowded_rules
        return replace(self.dealer.strategy, rules=replace(rules, boxes=min(self._usual_boxes, most_hands(rules))))

    @property
    def _crowded_rules(self) -> Rules:
        rules = self.dealer.rules
        return replace(rules, players=self.crowd) if self.crowd > rules.players else rules

    @property
    def plan_may_leave(self) -> bool:
        return self._rounds_dealt > 0 and self.practice.betting.tactics.leave_below is not None

    @property
    def _is_beginner(self) -> bool:
        """Who is offered only what the plan does."""
        return self.is_lesson or bool(self.practice.untaught)

    def _placing(self) -> Placing:
        rules = self._crowded_rules
        placing = planned_placing(self.practice.betting, rules, self.last_round)
        if not self._is_beginner:
            placing = replace(placing, most_hands=most_hands(rules), sits_out=True, leaves=True, steps_by_mouse=True)
        dealer = self.dealer
        return replace(
            placing,
            can_leave=placing.leaves and self._rounds_dealt > 0,
            may_lose_count=dealer.withholds_count and bool(dealer.counter.seen) and not dealer.count_is_lost,
            sides=self.sides.spots,
        )

    def _stay_out(self, placing: Placing) -> Part[Reply | None]:
        """None once the user is in. Doing nothing earns no credit, and is at most one mistake until they come back."""
        if not self._sitting_out or not (self._rounds_dealt or self.dealer.rules.allows_entry):
            return None
        prompt, key = "You are sitting out", COME_BACK
        if self._presence is Presence.SHUT_OUT:
            prompt, key = "You may not join until the shuffle", WATCH
        elif self.practice.betting.tactics.enter_at is not None:
            prompt, key = "You are watching", JOIN_KEY
        reply: Reply = yield Ask(
            self.dealer.picture(),
            prompt,
            (key, LEAVE_KEY) if placing.can_leave else (key,),
            limit_ms=max(TIME_TO_COME_BACK_MS, 4 * self.dealer.options.pace_ms),
            aid=self.dealer.aid(),
            placing=placing,
        )
        if reply.value == COME_BACK.value:
            return None
        yield Say()
        if reply.lost_count:
            return reply
        if reply.value == LEAVE:
            yield from self._grade(reply)
            return reply
        reply = replace(reply, value=Fraction(0), hands=placing.hands)
        if self.dealer.count_is_lost:
            return reply
        if not self._erred_while_out and not (self.may_stay(reply) and self._is_right(reply)):
            yield from self._grade(reply)
        elif self.dealer.options.grade_bets and self._presence is not Presence.SHUT_OUT:
            yield from self.tell(partial(self._noted_while_out, reply), self.dealer.picture(), None)
        return reply

    def _noted_while_out(self, reply: Reply, count: Count) -> Graded:
        """It gets no verdict, but readiness has to know of every round that was let go by."""
        betting, strategy = self.practice.betting, self.strategy
        if not self.may_stay(reply):
            graded = self._graded_leaving(reply, count)
        elif hangs_on_joining(betting, strategy, count):
            graded = graded_joining(betting, strategy, count, reply, self._presence)
        else:
            graded = self._graded_bet(reply, count)
        return replace(graded, verdict=replace(graded.verdict, correct=None))

    def _ask_bet(self, placing: Placing) -> Part[Reply]:
        rules, offered = self.dealer.rules, self._offered_bet()
        if placing.most_hands > 1:
            placing = replace(placing, hands=offered.hands, seatings=self._seatings(placing.most_hands))
        ask = Ask(
            self.dealer.picture(),
            "Place your bet",
            default=None if self.is_lesson else offered.amount,
            submit="Deal",
            opens_round=True,
            wants=Skill.BET,
            placing=placing,
        )
        if self.dealer.options.casino_dealing:
            ask = hurried_bet(ask)
        reply = yield from self.ask_amount(ask, rules.table_min, rules.table_max)
        if reply.number and placing.most_hands > 1:
            self.reseat(boxes=reply.hands)
        yield Say()
        return reply

    def _seatings(self, most: int) -> tuple[Picture, ...]:
        open_now, pictures = self.dealer.rules.boxes, []
        for boxes in range(1, most + 1):
            self.reseat(boxes=boxes)
            pictures.append(self.dealer.picture())
        self.reseat(boxes=open_now)
        return tuple(pictures)

    def _offered_bet(self) -> Bet:
        """The last bet, since any other would hint at the count. Off the top, everyone knows the count."""
        betting, strategy, boxes = self.practice.betting, self.strategy, self.dealer.rules.boxes
        if self.dealer.count_is_lost:
            return bet_without_a_count(strategy, betting)
        if not self.dealer.counter.seen:
            level = betting.reading(strategy, self.dealer.count()).level
            opening = betting.called_for(strategy.rules, level, self.last_round)
            if not betting.tactics.plays_at(level, self._presence):
                return Bet(boxes, Fraction(0))
            return opening if betting.ramp.hands else Bet(boxes, opening.amount)
        least = min(betting.amount(strategy, level) for level, units in betting.ramp.steps if units)
        return Bet(boxes, self._last_stake or least)

    def _grade(self, reply: Reply) -> Script:
        """A bet where the plan leaves is one mistake, which is to have stayed."""
        if self.dealer.count_is_lost:
            if reply.value != LEAVE and self.dealer.options.grade_bets:
                yield from self._tell_of_bet(reply)
            return
        if reply.value == LEAVE and not self.plan_may_leave:
            graded = partial(unplanned_leaving, self.strategy, reply, is_a_mistake=self.is_exam)
            yield from self.tell(graded, self.dealer.picture(), None)
            return
        if not self.dealer.options.grade_bets:
            return
        if reply.value == LEAVE:
            yield from self.tell_of_leaving(reply)
        elif not self.may_stay(reply):
            self._erred_while_out = True
            yield from self.tell_of_leaving(reply)
        elif self._presence is not Presence.SHUT_OUT:
            self._erred_while_out = not self._is_right(reply)
            joins = self._joins_rightly(reply)
            plays_on = joins and reply.number and self._presence is Presence.PLAYING
            if joins is not None and not plays_on:
                yield from self.tell_of_joining(self.practice.betting, reply, self._presence)
            if joins is None or (joins and reply.number):
                yield from self._tell_of_bet(reply)

    def may_stay(self, reply: Reply) -> bool:
        if not self.plan_may_leave:
            return True
        return bool(self.dealer.by_either_count(partial(self._graded_leaving, reply)).verdict.correct)

    def _joins_rightly(self, reply: Reply) -> bool | None:
        """None where the bet is no choice between playing and watching."""
        betting, strategy = self.practice.betting, self.strategy
        if not hangs_on_joining(betting, strategy, self.dealer.real_count()):
            return None
        graded = self.dealer.by_either_count(
            lambda count: graded_joining(betting, strategy, count, reply, self._presence)
        )
        return bool(graded.verdict.correct)

    def _is_right(self, reply: Reply) -> bool:
        if self._presence is Presence.SHUT_OUT:
            return True
        if (joins := self._joins_rightly(reply)) is not None and not (joins and reply.number):
            return joins
        return bool(self.dealer.by_either_count(partial(self._graded_bet, reply)).verdict.correct)

    def _graded_leaving(self, reply: Reply, count: Count) -> Graded:
        return graded_leaving(self.practice.betting, self.strategy, count, reply)

    def _graded_bet(self, reply: Reply, count: Count) -> Graded:
        graded = graded_bet(self.practice.betting, self.strategy, count, reply, self.last_round)
        if self._is_beginner and self.practice.betting.tactics.leave_below is None:
            assert isinstance(graded.question, BetQuestion)
            graded = replace(graded, question=replace(graded.question, had_to_stay=True))
        return graded

    def _level(self, reading: Reading) -> Fraction:
        return self.practice.betting.reading(self.dealer.strategy, self.dealer.count(), reading).level

    def tell_of_joining(self, betting: Betting, reply: Reply, presence: Presence) -> Script:
        def graded(count: Count) -> Graded:
            return graded_joining(betting, self.strategy, count, reply, presence)

        def explains(reading: Reading) -> bool:
            return betting.tactics.plays_at(self._level(reading), presence) == (reply.value not in (0, OUT))

        yield from self.tell(graded, self.dealer.picture(), explains)

    def tell_of_leaving(self, reply: Reply) -> Script:
        def explains(reading: Reading) -> bool:
            leaves = self.practice.betting.tactics.leaves_at(self._level(reading), self._rounds_dealt)
            return leaves == (reply.value == LEAVE)

        yield from self.tell(partial(self._graded_leaving, reply), self.dealer.picture(), explains)

    def _tell_of_bet(self, reply: Reply) -> Script:
        def explains(reading: Reading) -> bool:
            betting = self.practice.betting
            called = betting.called_for(self.strategy.rules, self._level(reading), self.last_round)
            hands_matter = betting.ramp.hands and called.amount and reply.hands
            return called.amount == reply.number and (not hands_matter or called.hands == reply.hands)

        yield from self.tell(partial(self._graded_bet, reply), self.dealer.picture(), explains)

    def ask_amount(self, ask: Ask, low: Fraction, high: Fraction) -> Part[Reply]:
        """Asks until the amount is allowed."""
        sits_out = ask.placing is not None and ask.placing.sits_out
        limits = f"from {money_text(low)} to {money_text(high)}"
        while True:
            reply: Reply = yield replace(ask, step=self.practice.betting.options.unit, aid=self.dealer.aid())
            if reply.value in (CANCELLED, LEAVE) or reply.lost_count:
                return reply
            if reply.number is not None and (low <= reply.number <= high or (sits_out and not reply.number)):
                return reply
            if ask.placing and reply.hands:
                ask = replace(ask, placing=replace(ask.placing, hands=reply.hands, sides=reply.sides))
            if ask.opens_round:
                yield Say(f"Bet {limits}, or 0 to sit out." if sits_out else f"Bet {limits}.")
            else:
                yield Say(f"You can double for any amount {limits}.")
