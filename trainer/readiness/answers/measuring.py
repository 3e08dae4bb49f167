"""Reads the user's answers into a sample. No answer is a wrong answer."""

import math
from collections.abc import Iterator, Mapping, Sequence
from datetime import timedelta
from itertools import groupby

from trainer.base.json_data import content_id
from trainer.counting.strategy import Mark
from trainer.drills.answer import Answer
from trainer.drills.plain_data import number
from trainer.drills.questions import CardsQuestion, CauseQuestion, TrayQuestion, WithCount
from trainer.drills.skills import Skill
from trainer.drills.sprints.minute import SPRINTS
from trainer.drills.table import nerve
from trainer.drills.table.play import TABLE
from trainer.game.cards import ACE
from trainer.history.filters import Filter
from trainer.history.store import Store
from trainer.library.table import Table
from trainer.readiness.answers.decisions import (
    DECISIONS,
    DecisionReader,
    depth_of,
    is_of_this_deck,
    is_of_this_shoe,
    level_of,
)
from trainer.readiness.answers.sample import (
    SHORT_DRILLS,
    SKILLS,
    TABLE_PACE_MS,
    AceCheck,
    CountCheck,
    Division,
    Occasion,
    Sample,
    TrayEstimate,
)
from trainer.readiness.answers.sides import goes_by_second, same_second, side_bets_of

# The latest answers that are read, at the table and again in the drills, so that neither crowds out the other.
# Of two at the same moment, a decision comes before the check that follows it.
WINDOWS = {
    Skill.JOIN: 600,
    Skill.LEAVE: 200,
    Skill.BET: 1200,
    Skill.SIDE_BET: 1200,  # for each that the table offers
    Skill.SWITCH: 600,
    Skill.INSURANCE: 150,
    Skill.PLAY: 1500,
    Skill.CAUSE: 800,
    Skill.ACES: 100,
    Skill.RUNNING_COUNT: 200,
    Skill.SECOND_COUNT: 200,
    Skill.TRUE_COUNT: 150,
    Skill.TRAY: 100,
}
TIRED_AFTER = timedelta(minutes=15)
# Beyond these an answer is more likely mistyped than believed.
LARGEST_SLIP = 12
LARGEST_TRAY_ERROR = 2  # decks
LARGEST_DIVISION_ERROR = 8
_LINKS = {"count": Skill.RUNNING_COUNT, "tray": Skill.TRAY, "division": Skill.TRUE_COUNT}
_HANDS = (Skill.PLAY, Skill.INSURANCE, Skill.SWITCH)
_MOST_CHARTS = 4


def sample_of(store: Store, table: Table) -> Sample:
    # A sprint is a race on easier questions than a table asks, so it says little about play there.
    left_out = (*(sprint.name for sprint in SPRINTS), *SHORT_DRILLS)
    system, latest = table.setup.system.name, []
    windows = WINDOWS | {Skill.SIDE_BET: WINDOWS[Skill.SIDE_BET] * len(table.setup.rules.side_offers)}
    for skill, limit in windows.items():
        for wanted in (
            Filter(skill=skill, system=system, aided=False, except_drills=left_out),
            Filter(skill=skill, system=system, aided=False, drills=SHORT_DRILLS),
        ):
            latest += [entry.answer for entry in store.latest(wanted, limit)]
    bets = [answer.time for answer in latest if answer.skill == Skill.BET and answer.drill not in SHORT_DRILLS]
    if len(bets) == WINDOWS[Skill.BET]:  # a side bet that was not due is set against the rounds that were played
        since = min(bets)
        latest = [each for each in latest if each.skill != Skill.SIDE_BET or each.expected or each.time >= since]
    sample = measure(sorted(latest, key=lambda answer: answer.time), table)
    sample.source = content_id(sorted(answer.id for answer in latest))
    return sample


def measure(answers: Sequence[Answer], table: Table) -> Sample:
    """`answers` are one system's, oldest first. Those that say too little are left out."""
    sample = Sample()
    by_run = sorted((answer for answer in answers if not answer.aided), key=lambda answer: answer.run_id)
    runs = [list(run) for _, run in groupby(by_run, lambda answer: answer.run_id)]
    for run in sorted(runs, key=lambda run: run[0].time):
        decisions, occasions = DecisionReader(sample, table), list(_occasions(run, table))
        blames, plain = _blames(run), [occasion for occasion, _ in occasions]
        sample.aces += _ace_checks(run, plain)
        sample.side_bets += side_bets_of(run, plain, blames, table)
        for answer, (occasion, level), blamed in zip(run, occasions, blames, strict=True):
            if answer.skill in DECISIONS and not goes_by_second(answer):
                decisions.read(answer, occasion, blamed)
            elif answer.skill in (Skill.RUNNING_COUNT, Skill.CAUSE):
                sample.counts += _count_checks(answer, occasion, level, table)
            elif answer.skill == Skill.SECOND_COUNT and same_second(answer, table):
                sample.second_counts += _count_checks(answer, occasion, None, table)
            else:
                _read_check(sample, answer, occasion, table)
        chart = next((answer.setup.get("chart") for answer in run if answer.skill == Skill.PLAY), None)
        if isinstance(chart, Mapping):
            sample.charts = [*(each for each in sample.charts if each != chart), chart][-_MOST_CHARTS:]
    unhurried = [check for check in sample.counts if check.pace_ms >= TABLE_PACE_MS]
    if len(unhurried) >= SKILLS[Skill.RUNNING_COUNT].fewest:
        sample.counts = unhurried  # a drill that adapts pushes everybody until they slip
    return sample


def _occasions(run: Sequence[Answer], table: Table) -> Iterator[tuple[Occasion, float | None]]:
    """A play or a quiz is as dear as the bet before it. Each comes with the count of that bet."""
    level, deep = None, False
    for answer in run:
        if answer.skill in (Skill.BET, Skill.JOIN, Skill.LEAVE) and (now := level_of(answer, table)) is not None:
            level = float(now)
        # Counting and betting at another kind of table show no more than a drill does. A hand is the same anywhere.
        if answer.drill in SHORT_DRILLS or (answer.skill not in _HANDS and not _is_dealt_alike(answer, table)):
            yield Occasion(), None
            continue
        if isinstance(answer.asked, WithCount) and (depth := depth_of(answer, table)) is not None:
            deep = depth > 0.5
        raised = level is not None and table.raises_at(level)
        strained = answer.drill == nerve.DRILL.name or bool(getattr(answer.asked, "talks", None))
        yield Occasion(True, raised, deep, answer.time - run[0].time > TIRED_AFTER, strained), level


def _is_dealt_alike(answer: Answer, table: Table) -> bool:
    then, rules = answer.setup.get("rules"), table.setup.rules
    names = ("decks", "face_down", "shuffler")
    if not isinstance(then, Mapping):
        return True
    return is_of_this_deck(answer, table) and all(
        then.get(name, getattr(rules, name)) == getattr(rules, name) for name in names
    )


def _blames(run: Sequence[Answer]) -> list[Skill | None]:
    """What the search for a cause found or, without one, a check that was missed soon after."""
    blames: list[Skill | None] = []
    cause: Answer | None = None
    missed_check = missed_aces = missed_second = None
    for answer in reversed(run):
        blamed = None
        if answer.skill == Skill.CAUSE:
            cause, missed_check = answer, None
        elif answer.skill == Skill.ACES:
            missed_aces = None if number(answer.given) == _aces_seen(answer) else Skill.ACES
        elif answer.skill == Skill.SECOND_COUNT:
            missed_second = Skill.SECOND_COUNT if answer.correct is False else None
        elif answer.skill in (Skill.RUNNING_COUNT, Skill.TRUE_COUNT):
            missed_check = Skill.TRUE_COUNT if answer.correct is False else None
        elif answer.mark == Mark.CLOSE_CALL:
            blamed = Skill.TRAY
        elif goes_by_second(answer):
            blamed = missed_second if answer.correct is False and answer.given is not None else None
        elif answer.correct is False and answer.given is not None and answer.drill not in SHORT_DRILLS:
            by_aces = missed_aces if answer.skill in (Skill.BET, Skill.LEAVE, Skill.JOIN) else None
            blamed, cause = (_LINKS.get(str(cause.given)) if cause else missed_check) or by_aces, None
        blames.append(blamed)
    return blames[::-1]


def _within(value: float, most: float) -> float:
    return min(max(value, -most), most)


def _read_check(sample: Sample, answer: Answer, occasion: Occasion, table: Table) -> None:
    if answer.skill == Skill.TRAY and table.setup.system.divisor:
        _add_tray(sample, answer, occasion, table)
    elif answer.skill == Skill.TRUE_COUNT and table.setup.system.divisor:
        _add_division(sample, answer, occasion, table)


def _count_checks(answer: Answer, occasion: Occasion, level: float | None, table: Table) -> Iterator[CountCheck]:
    """A cause tells the user the count, so no later quiz covers its cards."""
    asked = answer.asked
    pace_ms: float = TABLE_PACE_MS
    if isinstance(asked, CauseQuestion):
        expected, given = asked.count.running_count, asked.their_running_count
    elif isinstance(asked, CardsQuestion):
        expected, given = number(answer.expected), number(answer.given)
        if asked.pace_ms and asked.pace_ms >= 1:
            pace_ms = asked.pace_ms
    else:
        return
    if expected is None or not asked.cards:
        return
    slip = math.nan if given is None else 0 if answer.correct else _within(given - expected, LARGEST_SLIP)
    yield CountCheck(len(asked.cards), slip, pace_ms, occasion, level, is_of_this_deck(answer, table))


def _aces_seen(answer: Answer) -> float | None:
    """A check-out lets the user count on from a wrong figure, but their bets are off all the same."""
    asked = answer.asked
    if isinstance(asked, CardsQuestion) and asked.cards:
        return sum(card.value == ACE for card in asked.cards)
    return number(answer.expected)


def _ace_checks(run: Sequence[Answer], occasions: Sequence[Occasion]) -> Iterator[AceCheck]:
    """The practice table puts the count right at each check and a casino does not, so errors are added up."""
    carried, cards_before = 0.0, 0
    for answer, occasion in zip(run, occasions, strict=True):
        asked = answer.asked
        if answer.skill != Skill.ACES or not isinstance(asked, CardsQuestion) or number(answer.expected) is None:
            continue
        cards, seen, given = len(asked.cards or ()), _aces_seen(answer), number(answer.given)
        if answer.drill != TABLE.name or cards <= cards_before:
            carried = 0
        carried, cards_before = math.nan if given is None or seen is None else carried + given - seen, cards
        yield AceCheck(cards, None if math.isnan(carried) else _within(carried, LARGEST_SLIP), occasion)


def _add_tray(sample: Sample, answer: Answer, occasion: Occasion, table: Table) -> None:
    expected, given = number(answer.expected), number(answer.given)
    if expected is None:
        return
    if given is None:
        too_many = table.setup.rules.decks - expected  # as if nothing were in the tray
    else:
        # Rounding as the convention asks is no error: the perfect counter rounds too.
        too_many = 0 if answer.correct and not answer.mark else given - expected
    of_this_shoe = is_of_this_shoe(answer, table)
    sample.trays.append(TrayEstimate(expected, _within(too_many, LARGEST_TRAY_ERROR), occasion, of_this_shoe))


def _add_division(sample: Sample, answer: Answer, occasion: Occasion, table: Table) -> None:
    asked, expected, given = answer.asked, number(answer.expected), number(answer.given)
    if not isinstance(asked, TrayQuestion) or answer.correct is None or expected is None:
        return
    count = asked.count
    decks = count.decks_left or round(count.cards_left or 0) / table.setup.rules.deck.size
    if count.running_count is not None and decks > 0:
        # Without a true count one bets as off the top, and it is a miss even there.
        believed = float(table.setup.opening_level) if given is None else given
        too_high = 0 if answer.correct else (believed - expected) or -1
        too_high = _within(too_high, LARGEST_DIVISION_ERROR)
        cards, of_this_deck = len(asked.cards or ()), is_of_this_deck(answer, table)
        sample.divisions.append(Division(count.running_count, decks, cards, expected, too_high, occasion, of_this_deck))
