"""About ten minutes of practice for one day, each item with its reason."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date

from trainer.base.words import capitalised, sentences
from trainer.coach.course.exercises import PASS
from trainer.coach.course.outline import Lesson
from trainer.coach.course.record import CourseRecord
from trainer.coach.findings import Finding
from trainer.coach.rating.ladder import Ladder, Rating
from trainer.coach.rating.tracks import track_of_drill
from trainer.coach.schedule import Due
from trainer.coach.side_practice import SidePractice
from trainer.counting.chart import INSURANCE_SPOT
from trainer.counting.chart_data import spot_key
from trainer.drills.registry import CASINO_DRILLS, main_skill
from trainer.history.recency import Standing
from trainer.history.statistics import STREAK_GAP

MINUTES = 10
LESSON_MINUTES = 7  # of those, once there is something to keep up
DONE_MARK = 0.6  # the share of a drill that must be right for its tick
TARGET = 0.85
ENOUGH_ANSWERS = 30  # in one drill, to say what the user knows of it
NEGLECTED_DAYS = 5
COSTLIEST = "This is what costs you most."
MOST_REVIEWED = 24  # hands in one run
WARM_UP, WEAKEST, OPTIONAL = "warm-up", "weakest", "optional"
_WARM_UPS = ("basic", "tags", "running-count")  # drills that are quick to get back into
# A drill that has no lesson joins the plan once this drill has been taught.
OPENED_BY = {"countdown": "running-count", "table-scan": "table", "index-recall": "deviations"}
# The placement test's parts, by the topic that each passes.
_PLACEMENT: Mapping[str, Mapping[str, object]] = {
    "basic": {"length": 15, "hands": "all"},
    "tags": {"length": 15},
    "running-count": {"length": 5, "cards": 12, "pace_ms": 900, "group": 1, "adapt": False},
    "tray": {"length": 5},
    "true-count": {"length": 5},
    "bets": {"length": 5},
    "deviations": {"length": 10},
}
_WHY_DUE = {
    "missed": "You missed {spot} last time.",
    "slow": "You were slow on {spot}.",
    "fading": "{spot} is due for review.",
}


@dataclass(frozen=True)
class Item:
    drill: str  # none for a lesson that is only read
    title: str
    why: str
    minutes: int
    overrides: Mapping[str, object] = field(default_factory=dict)
    focus: Sequence[str] = ()  # spot keys
    lesson: str = ""
    test: bool = False  # it is a part of the placement test
    result: str = ""  # empty until it is done
    last_try: str = ""  # the score of a try that fell short
    # WARM_UP, WEAKEST for the item that Progress names, or OPTIONAL for one that the day is done without.
    role: str = ""

    @property
    def is_waiting(self) -> bool:
        return not self.result and self.role != OPTIONAL

    @property
    def is_review(self) -> bool:
        return bool(self.focus)

    def is_same_as(self, other: "Item") -> bool:
        """Whether both set the same work, for whatever reason."""
        return self._work == other._work

    @property
    def _work(self) -> object:
        return self.lesson or (self.drill, self.test, set(self.focus), self.overrides)


AT_THE_TABLE = Item("table", "At the table", "Put it all together in real rounds.", 3, {"length": 0, "minutes": 3})
# Ordinary shoes would take weeks to show how someone plays with a big bet out.
WHERE_THE_MONEY_IS = Item(
    "table",
    "At the table",
    "The shoes are stacked toward high counts, where the money is.",
    5,
    {"length": 0, "minutes": 5, "stacked": True, "grade_bets": True},
)
_UNAIDED = {"length": 0, "show_count": False, "grade_bets": True}
WITH_TALK = Item(
    "table",
    "Table talk",
    "Answer people and keep the count. If you lose it, say so and bet the minimum.",
    5,
    {
        **_UNAIDED,
        "minutes": 5,
        "stacked": True,
        "casino_dealing": True,
        "distractions": True,
        "quiz": "running-count",
        "quiz_every": 2,
    },
)
A_LONG_SITTING = Item(
    "table",
    "A long sitting",
    "If you have the time, find out when you tire.",
    30,
    {**_UNAIDED, "minutes": 30},
    role=OPTIONAL,
)
_BRIEFLY_AT_THE_TABLE = replace(WHERE_THE_MONEY_IS, minutes=3, overrides={**WHERE_THE_MONEY_IS.overrides, "minutes": 3})
_REAL_CARDS = Item("real-deck", "Real cards", "If you have a deck at hand, count it down.", 3, role=OPTIONAL)
_NERVE = Item("nerve", "Nerve", "Play as if the money were yours, with no verdicts until the end.", 6, {"length": 25})


def _timed(drill: str, title: str, why: str, minutes: int) -> Item:
    return Item(drill, title, why, minutes, {"length": 0, "minutes": minutes})


def _before_the_table(drill: str, title: str, why: str) -> tuple[Item, ...]:
    return _timed(drill, title, why, 3), _BRIEFLY_AT_THE_TABLE


# Once the course is done, the days end on these in turn. Talk comes twice, since it takes many checks to measure.
_CASINO_DAYS: tuple[tuple[Item, ...], ...] = (
    (WITH_TALK,),
    (WHERE_THE_MONEY_IS, _REAL_CARDS),
    _before_the_table("two-tables", "Two tables", "Keep both counts from behind, and join the right one."),
    (_NERVE,),
    (WITH_TALK,),
    _before_the_table("spotter", "Spotter", "Call a team-mate in, and pass the count by its code word."),
    _before_the_table("big-player", "Big player", "Take the count from a sentence, bet, and leave in time."),
    (WHERE_THE_MONEY_IS, A_LONG_SITTING),
)


@dataclass(frozen=True)
class Learner:
    course: CourseRecord
    standings: Mapping[str, Standing]
    due: Sequence[Due] = ()
    findings: Sequence[Finding] = ()
    ladder: Ladder = field(default_factory=lambda: Ladder({}))
    last_day: date | None = None  # of practice
    side_practice: Sequence[SidePractice] = ()
    days_behind: int = 0  # of practice, before today

    @property
    def has_history(self) -> bool:
        """A few answers are only a look around."""
        return any(standing.answers >= ENOUGH_ANSWERS for standing in self.standings.values())

    @property
    def is_learning(self) -> bool:
        """Whether the user is partway through the lessons, and so must be asked only what they taught."""
        if not self.course.ahead:
            return False
        return bool(self.course.begun) or not self.has_history

    @property
    def table_calls_for(self) -> list[str]:
        """When this changes, so does the day's plan."""
        lessons = [lesson for lesson in self.course.lessons if not lesson.topic]
        covered = sorted(mark for lesson in lessons for mark in lesson.cover_marks)
        return [*(lesson.name for lesson in lessons), *covered, *(each.drill for each in self.side_practice)]

    @property
    def drills(self) -> list[str]:
        """Those that may be set without a lesson first."""
        course = self.course
        known = course.taught
        if not self.is_learning and {"basic", "bets"} <= set(known):
            known.append("table")
        known += [drill for drill, opener in OPENED_BY.items() if opener in known]
        if course.is_skipped:
            known.append("back-counting")
        if not self.is_learning:
            known += self.standings
        in_course = {lesson.drill for lesson in course.lessons}
        needless = {"check-out", "strict-check-out", *CASINO_DRILLS} | (
            {"tray", "true-count", "deviations"} - in_course
        )
        if "deviations" in needless:
            needless.add("index-recall")
        return [drill for drill in dict.fromkeys(known) if drill not in needless]

    def may_be_set(self, drill: str) -> bool:
        return not self.is_learning or drill in self.drills

    def habit_items(self, titles: Mapping[str, str]) -> list[Item]:
        """A drill for each finding that may be set, the costliest first."""
        findings = (each for each in self.findings if each.drill in titles and self.may_be_set(each.drill))
        return [_finding_item(finding, titles) for finding in findings]

    def rating_in(self, drill: str) -> Rating:
        track = track_of_drill(drill)
        return self.ladder.skills.get(track, Rating()) if track else Rating()

    def is_back(self, day: date) -> bool:
        """After long enough away to have lost a streak."""
        return self.last_day is not None and day - self.last_day >= STREAK_GAP

    @property
    def to_review(self) -> dict[str, list[Due]]:
        """The hands that are due, under the drill that asks them. The most urgent are first."""
        groups: dict[str, list[Due]] = {}
        drills = self.drills
        for due in self.due:
            drill = "basic" if due.drill == "deviations" and due.drill not in drills else due.drill
            if drill == "basic" and due.spot == INSURANCE_SPOT:  # only Deviations can ask about it
                continue
            is_open = not self.is_learning or drill in drills
            if is_open and all(each.spot != due.spot for each in groups.get(drill, ())):
                groups.setdefault(drill, []).append(due)
        return groups


def plan(learner: Learner, titles: Mapping[str, str], day: date, ranking: Sequence[str] = ()) -> list[Item]:
    """`ranking` names skills or drills, the most costly first. They are chosen, and put, before the rest."""

    def rank(item: Item) -> int:
        names = (item.drill, main_skill(item.drill))
        return next((place for place, name in enumerate(ranking) if name in names), len(ranking))

    aimed = learner.habit_items(titles)[:2]
    lessons = _lessons(learner, aimed)
    review = review_item(learner, titles)
    weakest = learner.ladder.weakest(learner.drills, day)
    warm_up = _warm_up(learner, titles) if learner.is_back(day) else []
    warmed = {item.drill for item in warm_up} - {weakest and weakest.drill}
    upkeep = [item for item in _upkeep(learner, titles, day) if item.drill not in warmed]
    offers = sorted([*filter(None, [review]), *aimed, *upkeep], key=rank)
    for_the_weakest = [item for item in offers if weakest and item.drill == weakest.drill]
    costliest = [item for item in offers if ranking and not rank(item)][:1]
    closing = _closing(learner, bool(lessons))
    chosen: list[Item] = []
    always = [*filter(None, [review]), *for_the_weakest[:1], *_for_side_bets(learner, day)]
    for item in [*always, *costliest, *aimed, *offers]:
        taken = [*lessons, *chosen, *closing]
        fits = sum(each.minutes for each in taken if each.is_waiting) + item.minutes <= MINUTES + 1
        if (fits or item in always) and all(each.drill != item.drill for each in chosen):
            chosen.append(item)
    chosen.sort(key=lambda item: (rank(item), item not in aimed))
    for place, item in enumerate(chosen):
        why = sentences(item.why, COSTLIEST * (item in costliest))
        chosen[place] = replace(item, why=why, role=WEAKEST * (item in for_the_weakest))
    if learner.is_learning or learner.course.for_table:
        return [*warm_up, *lessons, *chosen, *closing]
    is_aimed = {item.drill for item in aimed}
    return [*warm_up, *sorted([*lessons, *chosen], key=lambda item: (rank(item), item.drill not in is_aimed)), *closing]


def _closing(learner: Learner, has_lessons: bool) -> Sequence[Item]:
    """What breaks in a casino waits until the course, and the lessons that a new table calls for, are behind."""
    if "table" not in learner.drills:
        return ()
    if learner.course.ahead or learner.course.for_table or not learner.days_behind:
        return (AT_THE_TABLE if has_lessons else WHERE_THE_MONEY_IS,)
    return _CASINO_DAYS[(learner.days_behind - 1) % len(_CASINO_DAYS)]


def lesson_item(lesson: Lesson) -> Item:
    return Item(lesson.drill, f"Lesson: {lesson.title}", lesson.about, lesson.minutes, lesson=lesson.name)


def _lessons(learner: Learner, aimed: Sequence[Item]) -> list[Item]:
    course = learner.course
    waiting = course.ahead or ([course.next] if course.next else [])
    if not learner.is_learning and course.for_table:  # the day's drills will ask what these teach
        return [lesson_item(lesson) for lesson in course.for_table]
    if not learner.is_learning:
        # Someone who practises on their own gets one short lesson, unless a drill aims at the very habit.
        aimed_at = {item.drill for item in aimed}
        short = [each for each in waiting if each.drill not in aimed_at and each.minutes < LESSON_MINUTES]
        return [lesson_item(lesson) for lesson in short[:1]]
    minutes = LESSON_MINUTES if learner.drills else MINUTES
    items: list[Item] = []
    for lesson in waiting:
        minutes -= lesson.minutes
        if items and minutes < 0:
            break
        items.append(lesson_item(lesson))
    return items


def _for_side_bets(learner: Learner, day: date) -> list[Item]:
    """During the course, each waits for its lesson."""
    waiting = {lesson.name for lesson in learner.course.for_table if learner.is_learning}
    due = (each for each in learner.side_practice if each.is_due(day, TARGET) and each.lesson not in waiting)
    return [_timed(each.drill, each.title, each.why, 2) for each in due if "bets" in learner.drills]


def _finding_item(finding: Finding, titles: Mapping[str, str]) -> Item:
    overrides = {**finding.overrides, "length": 0, "minutes": 2}
    return Item(finding.drill, titles[finding.drill], finding.message, 2, overrides)


def placement(course: CourseRecord, titles: Mapping[str, str]) -> list[Item]:
    why = f"Get {PASS:.0%} right to skip its lessons."
    waiting = {lesson.drill for lesson in course.ahead if lesson.topic}
    return [
        Item(drill, f"Placement test: {titles[drill]}", why, 1, options, test=True)
        for drill, options in _PLACEMENT.items()
        if drill in waiting
    ]


def is_proven(standing: Standing) -> bool:
    """Whether the answers show that the drill needs no lesson."""
    return standing.answers >= ENOUGH_ANSWERS and standing.share >= PASS


def _warm_up(learner: Learner, titles: Mapping[str, str]) -> list[Item]:
    """A minute of what the user does best or, before any drill is taught, their last lesson again."""
    why = "Ease back in with something that you know."
    if drills := [drill for drill in _WARM_UPS if drill in learner.drills]:
        drill = max(drills, key=lambda each: learner.rating_in(each).points)
        return [replace(_timed(drill, f"Warm-up: {titles[drill]}", why, 1), role=WARM_UP)]
    passed = [lesson for lesson in learner.course.needed if learner.course.has_passed(lesson)]
    return [replace(lesson_item(last), title=f"Warm-up: {last.title}", why=why, role=WARM_UP) for last in passed[-1:]]


def review_item(learner: Learner, titles: Mapping[str, str]) -> Item | None:
    """The most urgent hands of one drill."""
    for drill, cells in learner.to_review.items():
        first, asked = cells[0], cells[:MOST_REVIEWED]
        why = capitalised(_WHY_DUE[first.state].format(spot=first.spot))
        overrides = {"length": max(6, len(asked) * 5 // 4), "minutes": 0}
        focus = [spot_key(cell.spot) for cell in asked]
        return Item(drill, f"{titles[drill]} review", why, 2 if len(asked) > 10 else 1, overrides, focus)
    return None


def _upkeep(learner: Learner, titles: Mapping[str, str], day: date) -> list[Item]:
    needs = []
    for drill in learner.drills:
        standing = learner.standings.get(drill)
        rating = learner.rating_in(drill)
        if standing is None and rating.is_rated:
            need, why = 1.0, f"Your rating in this skill is {rating.points}."
        elif standing is None:
            need, why = 1.0, "You have not tried this drill yet."
        else:
            idle = (day - standing.last_day).days
            score = f"{standing.right} of your last {standing.answers} were right"
            if standing.answers >= 10 and standing.share < TARGET:
                need, why = 3 - standing.share, f"{score}. Aim for {TARGET:.0%}."
            elif idle >= NEGLECTED_DAYS:
                need, why = 2 - 1 / idle, f"You last practised this {idle} days ago."
            else:
                aim = "Keep it sharp." if standing.share >= TARGET else "Keep at it."
                need, why = idle / NEGLECTED_DAYS, f"{score}. {aim}"
        if drill in titles and drill != "table":
            needs.append((need, _timed(drill, titles[drill], why, 2)))
    return [item for _, item in sorted(needs, key=lambda each: -each[0])]
