"""The run that mends, or tests, one part of the win."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from trainer.counting.chart_data import parse_spot
from trainer.drills.registry import DRILLS
from trainer.drills.script import Drill
from trainer.drills.second_look import BetTopic, second_look
from trainer.drills.skills import Skill
from trainer.drills.table.play import TABLE
from trainer.readiness.answers.sample import PACE, SKILLS
from trainer.readiness.result import Part

_HANDS = 16  # enough for both sides of an index to come up a few times
_TAKEN_ALONG, _FOR_EACH_MORE = 5, 7
_BETS = 36  # a third of them are about side bets
_MINUTES = 10  # enough to get to the end of a shoe


def drill_for_part(part: Part, untested: Sequence[Part] = ()) -> Drill[Any]:
    """An untested hand takes along others that the same drill asks about."""
    alike = [each for each in untested if each.drill == part.drill and each != part] if part in untested else []
    keys = [*part.spots, *(key for each in alike[:_TAKEN_ALONG] for key in each.spots[:1] if part.spots)]
    name, focus = part.drill or SKILLS[part.skill].drill, tuple(map(parse_spot, dict.fromkeys(keys)))
    if name == TABLE.name:
        overrides = {"stacked": True, "grade_bets": True, "show_count": False, "length": 0, "minutes": _MINUTES}
        overrides["only_taught"] = False  # a beginner's table might not ask about it
        casino = {"casino_dealing": True} if part.skill == PACE else {}
        return replace(TABLE, focus=focus, overrides=overrides | casino)
    if focus:
        length = _HANDS + _FOR_EACH_MORE * (len(focus) - 1)
        return replace(DRILLS[name], focus=focus, overrides={"length": length, "minutes": 0})
    if part.skill == Skill.SIDE_BET:
        return replace(DRILLS[name], overrides={"length": _BETS, "minutes": 0})
    if part.amount is not None:
        return aimed_at_bet(DRILLS[name], part.amount)
    return DRILLS[name]


def aimed_at_bet(drill: Drill[Any], amount: float) -> Drill[Any]:
    about = "This short run asks about this bet, with a few others mixed in."
    return replace(second_look(drill, [BetTopic(amount)] * 2), title=drill.title, about=about)


def drill_for_answers(skill: str, answers: int) -> Drill[Any]:
    """For a skill that has too few for a score. Basic strategy can be drilled with any chart, and deviations not."""
    drill = DRILLS["basic" if skill == Skill.PLAY else SKILLS[skill].drill]
    return replace(drill, overrides={"length": answers, "minutes": 0})
