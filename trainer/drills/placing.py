"""Asking for a bet and grading it by the plan: what the table and the `bets` drill share."""

from dataclasses import replace
from fractions import Fraction

from trainer.base.numbers import plain
from trainer.counting.betting import IN, LEAVE, OUT, STAY, Betting
from trainer.counting.count import Count
from trainer.counting.plan import LastRound, Presence
from trainer.counting.ramp import MOST_HANDS
from trainer.counting.strategy import Strategy, Verdict
from trainer.drills.asking import logged_count
from trainer.drills.questions import BetQuestion, JoinQuestion, LeaveQuestion
from trainer.drills.script import Graded, Reply
from trainer.drills.skills import Skill
from trainer.game.rules import SEATS, Rules

CHIPS = (Fraction(1, 2), *map(Fraction, (1, 5, 25, 100, 500, 1000, 5000)))
CHIPS_IN_A_RACK = 5
JOIN, BEHIND = "join", "behind"  # the two ways of being in the game


def rack_for(betting: Betting, rules: Rules) -> tuple[Fraction, ...]:
    """The highest chips that the table takes, as long as the lowest of them can make every bet of the ramp."""
    amounts = [betting.amount_within(rules, level) for level, _ in betting.ramp.steps]
    lowest = 0
    for place, chip in enumerate(CHIPS[: 1 - CHIPS_IN_A_RACK]):
        fills_the_rack = CHIPS[place + CHIPS_IN_A_RACK - 1] <= rules.table_max or chip <= 1
        if fills_the_rack and all(amount % chip == 0 for amount in amounts):
            lowest = place
    return CHIPS[lowest : lowest + CHIPS_IN_A_RACK]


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
