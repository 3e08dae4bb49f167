"""Reads side bets, and insurance that went by a second count."""

import math
from collections.abc import Mapping
from fractions import Fraction

from trainer.counting.count import Reading
from trainer.counting.sides import INSURANCE_BET
from trainer.counting.strategy import Mark
from trainer.counting.system import System
from trainer.drills.answer import Answer
from trainer.drills.plain_data import number
from trainer.drills.questions import PlayQuestion, SideBetQuestion
from trainer.drills.skills import Skill
from trainer.game.hand import INSURANCE, Action
from trainer.library.table import Table
from trainer.readiness.answers.decisions import FARTHEST_COUNT
from trainer.readiness.answers.sample import Occasion, SideBetMade

_WHAT_IS_COUNTED = ("tags", "red_tags", "divisor", "initial_counts")


def goes_by_second(answer: Answer) -> bool:
    asked = answer.asked
    if isinstance(asked, SideBetQuestion):
        return asked.system is not None
    return answer.skill == Skill.INSURANCE and isinstance(asked, PlayQuestion) and asked.second_count is not None


def same_second(answer: Answer, table: Table) -> System | None:
    """Today's second system, unless the answer is known to have gone by another."""
    second, then = table.setup.sides.second, answer.setup.get("second")
    if second is None:
        return None
    if isinstance(then, Mapping):
        today = second.to_data()
        is_the_same = all(then.get(key) == today[key] for key in _WHAT_IS_COUNTED)
    else:
        is_the_same = getattr(answer.asked, "system", None) in (None, second.name)
    return second.for_deck(table.setup.rules.deck) if is_the_same else None


def side_bet_made(answer: Answer, table: Table, occasion: Occasion, blamed: Skill | None) -> SideBetMade | None:
    asked, by_second = answer.asked, goes_by_second(answer)
    system = same_second(answer, table) if by_second else table.setup.system
    if system is None:
        return None
    if isinstance(asked, SideBetQuestion) and asked.name in table.setup.rules.side_offers:
        name, called, given = asked.name, number(answer.expected), number(answer.given)
        level = asked.count.true_count if system.divisor else asked.count.running_count
        if given is None and answer.given is not None:
            return None
        made = min(max(given or 0, 0), float(table.setup.rules.side_offers[name].limit))
        is_in_the_plan = asked.at_or_above is not None or asked.at_or_below is not None
        if not is_in_the_plan or (called and made):
            blamed = None  # no count calls for it
    elif isinstance(asked, PlayQuestion) and str(answer.expected) in INSURANCE:
        name, level = INSURANCE_BET, _second_level(asked, system, table)
        called = float(answer.expected == Action.INSURE)
        made = 1 - called if answer.given is None else float(answer.given == Action.INSURE)
    else:
        return None
    if called is None or level is None or abs(level) > FARTHEST_COUNT:
        return None
    if answer.correct and answer.mark != Mark.CLOSE_CALL:
        made = called
    return SideBetMade(name, by_second, math.floor(level), called, made, occasion, blamed)


def _second_level(asked: PlayQuestion, second: System, table: Table) -> float | None:
    setup, count = table.setup, asked.count
    if asked.second_count is None or (second.divisor and not count.cards_left):
        return None
    decks = setup.convention.decks_left(max(round(count.cards_left or 1), 1), setup.rules.deck)
    return float(Reading.of(Fraction(asked.second_count), decks, second, setup.convention).level)
