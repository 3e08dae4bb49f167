"""A shoe cannot be dealt again, so what was missed in it is asked once more at its end, away from the table."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from typing import Any

from trainer.counting.betting import Betting
from trainer.counting.count import Count
from trainer.drills.asking import ask_play, token_facts
from trainer.drills.deviations import count_facts
from trainer.drills.lessons.choosing import once_more
from trainer.drills.lessons.points.adding import count_in_turn
from trainer.drills.lessons.points.dividing import ask_true_count
from trainer.drills.lessons.points.ramp import ask_bet
from trainer.drills.lessons.points.trays import ask_decks
from trainer.drills.questions import BetQuestion, CardsQuestion, LoggedCount, TrayQuestion
from trainer.drills.script import Graded, Next, Play, Practice, Say, Script
from trainer.drills.skills import Skill

_PACE_MS = 1000


def with_misses_again(deal: Callable[[Practice[Any]], Script], practice: Practice[Any]) -> Script:
    script, missed, reply = deal(practice), [], None
    while True:
        try:
            step = script.send(reply)
        except StopIteration:
            break
        if isinstance(step, Graded) and step.verdict.correct is False:
            missed.append(step)
        if isinstance(step, Next) and practice.done + 1 == practice.options.length:
            break
        reply = yield step
    yield from once_more(_again(practice, graded) for graded in missed)
    if practice.options.length:
        yield Next()


def _again(practice: Practice[Any], graded: Graded) -> Script:
    strategy, question = practice.strategy, graded.question
    yield Say()
    if graded.play:
        situation = graded.play.situation
        count = Count(graded.play.count.running, graded.play.count.unseen, true_given=True)
        facts = count_facts(strategy, count, "true") + token_facts(strategy.rules, situation)
        yield from ask_play(strategy, Play(situation, count), facts, 0)
    elif isinstance(question, BetQuestion):
        count = replace(_count(question.count), aces_unseen=question.aces_left, true_given=True)
        plain = Betting(replace(practice.betting.ramp, hands=()), practice.betting.options)
        yield from ask_bet(strategy, plain, count, ())
    elif isinstance(question, CardsQuestion) and graded.skill is Skill.RUNNING_COUNT and question.cards:
        yield from count_in_turn(strategy.system, question.cards, Fraction(question.start or 0), _PACE_MS, 0)
    elif isinstance(question, TrayQuestion) and graded.skill is Skill.TRUE_COUNT:
        yield from ask_true_count(strategy, _count(question.count))
    elif isinstance(question, TrayQuestion):
        yield from ask_decks(strategy, replace(_count(question.count), estimated=True))


def _count(logged: LoggedCount) -> Count:
    return Count(Fraction(logged.running_count or 0).limit_denominator(), int(logged.cards_left or 0))
