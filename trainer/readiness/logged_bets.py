"""Reads a logged bet in terms of today's ramp, though the unit, the limits or the ramp may have changed since."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from trainer.counting.betting import Betting
from trainer.counting.strategy import Mark
from trainer.drills.answer import Answer
from trainer.drills.plain_data import number
from trainer.drills.questions import BetQuestion
from trainer.game.rules import Rules

_LARGEST_ACE_ADJUSTMENT = 12  # counts


class LoggedBet(NamedTuple):
    level: int
    units: float | None  # None for a bet that was accepted
    at_table: bool
    hands_share: float = 1.0  # the hands played, over those called for


def logged_bet(answer: Answer, rules: Rules, betting: Betting, at_table: bool) -> LoggedBet | None:
    """None unless the bet called for was the one that today's ramp calls for: only then was it the same question."""
    asked, expected, given = answer.asked, number(answer.expected), number(answer.given)
    if not isinstance(asked, BetQuestion) or expected is None or given is None or given < 0:
        return None
    if answer.mark == Mark.CLOSE_CALL:
        return None  # it is no error, but neither does it show that the user follows the ramp
    unit = asked.unit if asked.unit and asked.unit > 0 else float(betting.options.unit)
    least = _limit(answer, "table_min") or float(rules.table_min)
    most = _limit(answer, "table_max") or float(rules.table_max)
    for level in _possible_levels(asked, betting):
        wanted = float(betting.ramp.units(level)) * unit
        called = min(max(wanted, least), most) if wanted else 0
        hands = betting.hands(rules, level)
        if called and betting.ramp.hands and (asked.hands_called_for or _limit(answer, "boxes") or 1) != hands:
            continue
        # A right bet that cover held back shows nothing about following the ramp, but a wrong one does.
        if math.isclose(called, expected) or (not answer.correct and _was_under_cover(asked, betting)):
            if answer.correct:
                return LoggedBet(level, None, at_table)
            hands_share = asked.hands / asked.hands_called_for if asked.hands and asked.hands_called_for else 1.0
            return LoggedBet(level, given / unit, at_table, hands_share)
    return None


def _was_under_cover(asked: BetQuestion, betting: Betting) -> bool:
    return bool(asked.cover and asked.last_bet) and asked.ramp == str(betting.ramp)


def _limit(answer: Answer, name: str) -> float | None:
    rules = answer.setup.get("rules")
    return number(rules.get(name)) if isinstance(rules, Mapping) else None


def _possible_levels(asked: BetQuestion, betting: Betting) -> list[int]:
    """The likeliest first."""
    logged = asked.count.running_count if asked.count.true_count is None else asked.count.true_count
    if logged is None:
        return [math.ceil(count) for count, _ in betting.ramp.steps]
    # The count is logged without the adjustment for aces.
    adjusted = betting.options.ace_side_count and asked.ramp == str(betting.ramp)
    reach = _LARGEST_ACE_ADJUSTMENT if adjusted else 0
    return [math.floor(logged) + offset for offset in sorted(range(-reach, reach + 1), key=abs)]
