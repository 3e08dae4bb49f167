"""Mistakes by cell, by bet and by run. Each query reads a bounded number of answers."""

from collections import defaultdict
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta

from trainer.counting.chart import INSURANCE_SPOT, Spot
from trainer.drills.plain_data import number
from trainer.drills.questions import BetQuestion, SideBetQuestion
from trainer.drills.skills import Skill
from trainer.history.filters import Filter
from trainer.history.recency import known_spot
from trainer.history.rows import time_at
from trainer.history.store import Store
from trainer.history.tally import Tally, unpack

# Reading no more keeps Progress as quick with a long history as with a short one.
LATEST_INSURANCES = LATEST_BETS = 2000


@dataclass(frozen=True)
class Plays:
    graded: int = 0
    wrong: int = 0
    priced: int = 0  # of the wrong ones
    cost: float = 0.0  # in percent of one bet

    def __add__(self, other: "Plays") -> "Plays":
        return Plays(
            self.graded + other.graded, self.wrong + other.wrong, self.priced + other.priced, self.cost + other.cost
        )


@dataclass(frozen=True)
class PastRun:
    drill: str
    started: datetime
    unaided: Tally
    aided: Tally
    answers: Filter


def _spans(table: str, wanted: Filter) -> tuple[str, list[object]]:
    """The rows that hold each wanted answer once: whole months, and single days at the two ends."""
    first, last = wanted.since or date.min, wanted.until or date(9999, 1, 31)
    start = first if first.day == 1 else (first.replace(day=1) + timedelta(31)).replace(day=1)
    end = (last + timedelta(1)).replace(day=1)
    spans = [(0, first, last + timedelta(1))]
    if start < end:
        spans = [(0, first, start), (1, start, end), (0, end, last + timedelta(1))]
    where, values = replace(wanted, since=None, until=None).sql()
    part = f"SELECT * FROM {table} WHERE monthly = ? AND day >= ? AND day < ? AND {where}"
    spans = [span for span in spans if span[1] < span[2]] or spans
    bound = [each for monthly, low, high in spans for each in (monthly, low.isoformat(), high.isoformat(), *values)]
    return f"({' UNION ALL '.join([part] * len(spans))})", bound


def start_of_latest(store: Store, system: str, variant: str, days: int) -> date | None:
    """The first of the latest days on which hands or bets were graded. None if there were none before them."""
    where, values = Filter(system=system, aided=False, variant=variant).sql()
    rows = store.query(
        "SELECT DISTINCT day FROM days INDEXED BY days_in_brief"
        f" WHERE {where} AND skill IN (?, ?, ?) AND graded ORDER BY day DESC LIMIT ?",
        [*values, Skill.PLAY, Skill.INSURANCE, Skill.BET, days + 1],
    )
    return date.fromisoformat(rows[days - 1]["day"]) if len(rows) > days else None


def by_cell(store: Store, wanted: Filter) -> dict[Spot, Plays]:
    """A special case, such as a 16 of four cards, counts as a cell, and so does insurance."""
    source, values = _spans("cells", wanted)
    sums = "sum(graded), sum(graded - right_answers), sum(priced), sum(cost)"
    cells: dict[Spot, Plays] = defaultdict(Plays)
    for key, *figures in store.query(f"SELECT spot, {sums} FROM {source} GROUP BY spot", values):
        if spot := known_spot(key):
            cells[spot] += Plays(*figures)
    insurances = _insurances(store, wanted)
    if insurances.graded:
        cells[INSURANCE_SPOT] = insurances
    return dict(cells)


def _insurances(store: Store, wanted: Filter) -> Plays:
    """No rollup holds their costs, so only the latest are read."""
    where, values = replace(wanted, skill=Skill.INSURANCE).sql()
    latest = f"SELECT correct, cost FROM answers WHERE {where} AND correct IS NOT NULL ORDER BY utc_ms DESC LIMIT ?"
    (figures,) = store.query(
        "SELECT count(*), count(*) FILTER (WHERE NOT correct), count(cost) FILTER (WHERE NOT correct),"
        f" total(cost) FILTER (WHERE NOT correct) FROM ({latest})",
        [*values, LATEST_INSURANCES],
    )
    return Plays(*figures)


def past_runs(store: Store, wanted: Filter, limit: int) -> list[PastRun]:
    """The latest `limit`, newest first. Answers that name no run count as one a day for each drill."""
    where, values = wanted.sql()
    latest = (
        "SELECT drill, session, CASE session WHEN '' THEN day END FROM runs INDEXED BY runs_by_time"
        f" WHERE {where} ORDER BY last_ms DESC LIMIT ?"
    )
    reach = limit
    while True:  # a run has a row for each kind of question
        reach *= 4
        rows = store.query(latest, [*values, reach])
        keys = list(dict.fromkeys(map(tuple, rows)))
        if len(keys) >= limit or len(rows) < reach:
            return [_past_run(store, wanted, *key) for key in keys[:limit]]


def _past_run(store: Store, wanted: Filter, drill: str, run_id: str, day: str | None) -> PastRun:
    wanted = replace(wanted, drill=drill, run_id=run_id)
    if day:
        wanted = replace(wanted, since=date.fromisoformat(day), until=date.fromisoformat(day))
    where, values = wanted.sql()
    rows = store.query(f"SELECT * FROM runs INDEXED BY runs_by_session WHERE {where}", values)
    tallies = [Tally(), Tally()]
    for row in rows:
        tallies[row["aided"]] += Tally(row["answers"], row["graded"], row["right_answers"], unpack(row["times"]))
    started = time_at(min(row["first_ms"] for row in rows))
    return PastRun(drill, started, tallies[0], tallies[1], wanted)


@dataclass
class BetsAtStep:
    graded: int = 0
    too_small: int = 0
    too_large: int = 0
    priced: int = 0  # of the wrong ones
    cost: float = 0.0  # in percent of one unit

    @property
    def wrong(self) -> int:
        return self.too_small + self.too_large


def by_side_bet(store: Store, wanted: Filter) -> dict[str, Plays]:
    """By their names. The costs are in percent of one unit."""
    bets: dict[str, Plays] = defaultdict(Plays)
    for entry in store.latest(replace(wanted, skill=Skill.SIDE_BET), LATEST_BETS):
        question, correct = entry.answer.asked, entry.answer.correct
        if isinstance(question, SideBetQuestion) and question.name and correct is not None:
            is_priced = not correct and entry.cost is not None
            bets[question.name] += Plays(1, not correct, is_priced, max(entry.cost or 0, 0) * is_priced)
    return dict(bets)


def by_units_called_for(store: Store, wanted: Filter) -> dict[float, BetsAtStep]:
    steps: dict[float, BetsAtStep] = {}
    for entry in store.latest(replace(wanted, skill=Skill.BET), LATEST_BETS):
        answer, question = entry.answer, entry.answer.asked
        expected, given = number(answer.expected), number(answer.given)
        if not isinstance(question, BetQuestion) or not question.unit:
            continue
        if answer.correct is None or expected is None or given is None:
            continue
        step = steps.setdefault(round(expected / question.unit, 2), BetsAtStep())
        step.graded += 1
        if answer.correct:
            continue
        # The same money on other hands is too little or too much on each.
        too_little = question.too_little(given, expected) or expected - given
        step.too_small += too_little > 0
        step.too_large += too_little < 0
        if entry.cost is not None:
            step.priced += 1
            step.cost += max(entry.cost, 0)  # a bet that won more by risking more makes up for nothing
    return steps
