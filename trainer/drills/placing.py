"""Asking for a bet and grading it by the plan: what the table and the `bets` drill share."""

from dataclasses import replace
from fractions import Fraction

from trainer.base.numbers import plain
from trainer.counting.betting import IN, LEAVE, OUT, STAY, Betting
from trainer.counting.count import Count
from trainer.counting.plan import CoverRule, LastRound, Presence
from trainer.counting.ramp import MOST_HANDS
from trainer.counting.strategy import Strategy, Verdict
from trainer.drills.asking import logged_count
from trainer.drills.questions import BetQuestion, JoinQuestion, LeaveQuestion
from trainer.drills.script import Graded, Placing, Reply
from trainer.drills.skills import Skill
from trainer.game.rules import SEATS, Rules

JOIN, BEHIND = "join", "behind"  # the two ways of being in the game


def amounts_for(betting: Betting, rules: Rules, last: LastRound | None = None) -> tuple[Fraction, ...]:
    """Every bet that the plan can call for, whatever the count."""
    by_ramp = {betting.amount_within(rules, level) for level, units in betting.ramp.steps if units}
    amounts = by_ramp | {betting.tactics.covered(amount, last) for amount in by_ramp}
    if CoverRule.AT_MOST_DOUBLE in betting.tactics.cover:  # listed ahead, so that each keeps its place
        for amount in by_ramp:
            while (amount := 2 * amount) < max(by_ramp):
                amounts.add(amount)
    return tuple(sorted(amounts))


def planned_placing(betting: Betting, rules: Rules, last: LastRound | None = None) -> Placing:
    """With no choice that the plan does not make."""
    leaves = betting.tactics.leave_below is not None
    return Placing(
        amounts_for(betting, rules, last),
        hands=rules.boxes,
        most_hands=most_hands(rules) if betting.ramp.hands else 1,
        sits_out=betting.ramp.sits_out or betting.tactics.enter_at is not None,
        leaves=leaves,
        can_leave=leaves,
    )


def most_hands(rules: Rules) -> int:
    return min(MOST_HANDS, SEATS + 1 - rules.players)


def graded_bet(
    betting: Betting,
    strategy: Strategy,
    count: Count,
    reply: Reply,
    last_round: LastRound | None,
) -> Graded:
    """The boxes of the strategy's rules are those of a step that names no hands."""
    rules, tactics = strategy.rules, betting.tactics
    question = BetQuestion(logged_count(strategy, count), ramp=str(betting.ramp), unit=plain(betting.options.unit))
    if betting.ramp.hands:
        called_for = betting.hands(rules, betting.reading(strategy, count).level)
        question = replace(question, hands=reply.hands, hands_called_for=called_for)
    elif reply.hands != rules.boxes:
        question = replace(question, hands=reply.hands)
    if betting.keeps_aces(strategy.system):
        question = replace(question, aces_left=count.aces_unseen)
    if tactics.leave_below is not None:
        question = replace(question, leave_below=plain(tactics.leave_below))
    if tactics.cover:
        question = replace(question, cover=tuple(sorted(rule.value for rule in tactics.cover)))
    if tactics.cover and last_round:
        question = replace(question, last_bet=plain(last_round.amount), last_net=plain(last_round.net))
    verdict = betting.judge(strategy, count, reply.number, hands=reply.hands, last_round=last_round)
    return Graded(Skill.BET, question, reply, verdict)


def graded_leaving(betting: Betting, strategy: Strategy, count: Count, reply: Reply) -> Graded:
    """For a plan that leaves. Any bet, even of nothing, is a choice to stay."""
    assert betting.tactics.leave_below is not None
    left = reply.value == LEAVE
    question = LeaveQuestion(logged_count(strategy, count), plain(betting.tactics.leave_below))
    if reply.value is not None and not left:
        reply = replace(reply, value=STAY)
    return Graded(Skill.LEAVE, question, reply, betting.judge_leaving(strategy, count, left))


def unplanned_leaving(strategy: Strategy, reply: Reply, count: Count, is_a_mistake: bool) -> Graded:
    """For a plan that never leaves. Even where it is no mistake, a habit of it changes the win, so it is noted."""
    verdict = Verdict(False if is_a_mistake else None, STAY, "Your plan plays every shoe out.")
    return Graded(Skill.LEAVE, LeaveQuestion(logged_count(strategy, count)), reply, verdict)


def graded_joining(betting: Betting, strategy: Strategy, count: Count, reply: Reply, presence: Presence) -> Graded:
    """For a plan that back-counts. The reply names a place, or is a bet."""
    line = betting.tactics.line_for(presence)
    assert line is not None
    place = str(reply.value) if reply.number is None else JOIN if reply.number else OUT
    question = JoinQuestion(logged_count(strategy, count), presence is Presence.PLAYING, place, plain(line))
    verdict = betting.judge_joining(strategy, count, presence, is_in=place != OUT)
    return Graded(Skill.JOIN, question, replace(reply, value=OUT if place == OUT else IN), verdict)


def hangs_on_joining(betting: Betting, strategy: Strategy, count: Count) -> bool:
    """Whether a bet here says if the user is in the game. It does not where the ramp itself sits out."""
    return betting.tactics.enter_at is not None and bool(betting.ramp.units(betting.reading(strategy, count).level))
