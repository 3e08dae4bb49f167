"""The little of the history that a day's plan needs. No query here reads more as the answers pile up."""

import re
from datetime import date, datetime
from itertools import islice
from typing import NamedTuple

from trainer.base.errors import InputError
from trainer.counting.chart import DOUBLED_CASES, INSURANCE_SPOT, LAYERS, ROWS, Spot
from trainer.counting.chart_data import parse_spot
from trainer.drills.skills import Skill
from trainer.game.bonuses import Suiting
from trainer.game.hand import Action
from trainer.game.variants import CLASSIC
from trainer.history.filters import OTHER_GAMES, Filter
from trainer.history.store import Store

WINDOWS = {Skill.PLAY: 1500, Skill.INDEX: 300, Skill.INSURANCE: 100}
_REACH = 10  # times a window: how far back to look among the answers of other games
ENOUGH = 40  # answers by which a drill is judged
_CASES = re.compile(rf"({'|'.join(LAYERS)})? ?(\d cards)?|[A2-9T]-[A2-9T]( ({'|'.join(Suiting)}))?")
_OF_CHARTS = ("basic", "deviations", "index-recall")


class Standing(NamedTuple):
    """A drill's latest unaided answers."""

    answers: int
    right: int
    last_day: date

    @property
    def share(self) -> float:
        return self.right / self.answers


class Review(NamedTuple):
    drill: str  # the one that would ask it again
    spot: Spot
    time: datetime  # in the zone where the user then was
    correct: bool
    response_ms: int  # 0 if it was not timed
    cost: float | None = None


def reviews(store: Store, system: str, variant: str = CLASSIC.name) -> list[Review]:
    """The latest unaided answers about this game's chart cells and insurance, oldest first."""
    found = []
    other_games = {rules for (rules,) in store.query(OTHER_GAMES, [variant])}
    for skill, limit in WINDOWS.items():
        latest = store.each_row(
            "SELECT rules, drill, spot, time, correct, response_ms, paused, aided, cost,"
            " CASE WHEN spot IS NULL AND json_valid(question) THEN json_extract(question, '$.action') END AS action"
            " FROM answers WHERE system = ? AND skill = ? ORDER BY utc_ms DESC, number DESC LIMIT ?",
            [system, skill, _REACH * limit],
        )
        rows = list(islice((row for row in latest if row["rules"] not in other_games), limit))
        for row in reversed(rows):
            # Insurance is logged without a spot, whether it was decided or its index was named.
            about_insurance = skill is Skill.INSURANCE or row["action"] == Action.INSURE.value
            spot = INSURANCE_SPOT if about_insurance else known_spot(row["spot"] or "")
            if row["aided"] or row["correct"] is None or spot is None:
                continue
            try:
                time = datetime.fromisoformat(row["time"])
            except ValueError:  # a damaged row, which the next backup sets aside
                continue
            review = Review(
                drill=_drill_to_review(skill, row["drill"], spot),
                spot=spot,
                time=time if time.tzinfo else time.astimezone(),
                correct=bool(row["correct"]),
                response_ms=0 if row["paused"] else row["response_ms"],
                cost=row["cost"],
            )
            found.append(review)
    return sorted(found, key=lambda review: review.time)


def known_spot(key: str) -> Spot | None:
    """None for a cell that no chart has, since an imported answer may name anything."""
    try:
        spot = parse_spot(key)
    except (ValueError, InputError):
        return None
    return spot if spot.row in ROWS.get(spot.kind, ()) and _is_a_case(spot.case) else None


def _is_a_case(case: str) -> bool:
    return case in DOUBLED_CASES or bool(_CASES.fullmatch(case))


def _drill_to_review(skill: Skill, answered_in: str, spot: Spot) -> str:
    if spot == INSURANCE_SPOT:
        return "deviations"
    if skill is Skill.INDEX:
        return "index-recall"
    return "basic" if answered_in == "basic" else "deviations"


def overall_standing(store: Store) -> tuple[int, int]:
    """The graded answers without help, and the right ones among them, in every drill and system."""
    ((answers, right),) = store.query("SELECT total(graded), total(right_answers) FROM days WHERE NOT aided")
    return int(answers), int(right)


def standing(store: Store, drill: str, system: str, variant: str | None = None) -> Standing | None:
    """Over the fewest latest days that hold enough unaided answers. Only a drill of a chart goes by the `variant`."""
    where, values = Filter(drill, system=system, aided=False, variant=variant if drill in _OF_CHARTS else None).sql()
    rows = store.query(
        f"SELECT day, SUM(graded), SUM(right_answers) FROM days WHERE {where}"
        " AND graded GROUP BY day ORDER BY day DESC LIMIT ?",
        [*values, ENOUGH],
    )
    answers = right = 0
    for _, graded, right_answers in rows:
        if answers < ENOUGH:
            answers, right = answers + graded, right + right_answers
    return Standing(answers, right, date.fromisoformat(rows[0][0])) if rows else None
