"""Reads side bets, and insurance that went by a second count."""

import math
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from trainer.base.errors import InputError
from trainer.counting.count import Reading
from trainer.counting.sides import INSURANCE_BET
from trainer.counting.system import System
from trainer.drills.answer import Answer
from trainer.drills.plain_data import number
from trainer.drills.questions import BetQuestion, PlayQuestion, SideBetQuestion
from trainer.drills.skills import Skill
from trainer.game.hand import INSURANCE, Action
from trainer.game.side_bets import SideOffers
from trainer.library.table import Table
from trainer.readiness.answers.decisions import FARTHEST_COUNT
from trainer.readiness.answers.sample import SHORT_DRILLS, Occasion, SideBetChoice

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


def side_bets_of(
    run: Sequence[Answer], occasions: Sequence[Occasion], blames: Sequence[Skill | None], table: Table
) -> Iterator[SideBetChoice]:
    """A bet that is rightly passed up far from its trigger is not logged, so the main bets stand for those rounds."""
    offered = [name for name in _offered_then(run[0]) if name in table.setup.rules.side_offers]
    passed: dict[str, SideBetChoice] = {}
    for answer, occasion, blamed in zip(run, occasions, blames, strict=True):
        asked = answer.asked
        if isinstance(asked, BetQuestion) and offered:
            yield from passed.values()
            is_played = answer.drill not in SHORT_DRILLS and answer.given != 0
            is_played &= not (asked.had_to_stay or asked.count_lost)
            passed = {name: _passed(name, answer, asked, occasion, table) for name in offered if is_played}
        elif answer.skill == Skill.SIDE_BET or goes_by_second(answer):
            passed.pop(getattr(asked, "name", ""), None)
            yield from filter(None, [_side_bet_made(answer, table, occasion, blamed)])
    yield from passed.values()


def _offered_then(answer: Answer) -> list[str]:
    rules = answer.setup.get("rules")
    try:
        return [offer.name for offer in SideOffers().parse(str(rules["side_bets"]))]  # type: ignore[index]
    except (InputError, KeyError, TypeError, ValueError):
        return []


def _passed(name: str, answer: Answer, asked: BetQuestion, occasion: Occasion, table: Table) -> SideBetChoice:
    setup = table.setup
    by_second = name in setup.sides.by_second and "second" in answer.setup and bool(same_second(answer, table))
    level = asked.count.true_count if setup.system.divisor else asked.count.running_count
    is_known = not by_second and level is not None and abs(level) <= FARTHEST_COUNT
    return SideBetChoice(name, by_second, math.floor(level or 0) if is_known else None, 0, 0, occasion)


def _side_bet_made(answer: Answer, table: Table, occasion: Occasion, blamed: Skill | None) -> SideBetChoice | None:
    asked, by_second = answer.asked, goes_by_second(answer)
    system = same_second(answer, table) if by_second else table.setup.system
    if system is None:
        return None
    if isinstance(asked, SideBetQuestion) and asked.name and asked.name in table.setup.rules.side_offers:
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
    if answer.correct and not answer.mark:
        made = called
    return SideBetChoice(name, by_second, math.floor(level), called, made, occasion, blamed)


def _second_level(asked: PlayQuestion, second: System, table: Table) -> float | None:
    setup, count = table.setup, asked.count
    if asked.second_count is None or (second.divisor and not count.cards_left):
        return None
    decks = setup.convention.decks_left(max(round(count.cards_left or 1), 1), setup.rules.deck)
    return float(Reading.of(Fraction(asked.second_count), decks, second, setup.convention).level)
