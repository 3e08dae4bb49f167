"""About ten minutes of practice for one day, each item with its reason."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date

from trainer.base.words import capitalised, sentences
from trainer.coach.findings import Finding
from trainer.coach.path import Lesson
from trainer.coach.schedule import Due
from trainer.counting.chart_data import spot_key
from trainer.drills.registry import main_skill
from trainer.history.recency import Standing

MINUTES = 10
PASS = 0.8
TARGET = 0.85
NEGLECTED_DAYS = 5
COSTLIEST = "This skill would win back the most of your edge."
# A drill that has no lesson joins the plan once this lesson is behind.
OPENED_BY = {
    "countdown": "running-count",
    "table-scan": "basic",
    "table": "basic",
    "index-recall": "deviations",
    "back-counting": "deviations",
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
    test: bool = False  # it tests the lesson, and does not teach it
    result: str = ""  # empty until it is done


@dataclass(frozen=True)
class Learner:
    lessons: Sequence[Lesson]
    passed: Collection[str]  # lessons that were taken, or shown not to be needed
    standings: Mapping[str, Standing]
    due: Sequence[Due] = ()
    findings: Sequence[Finding] = ()

    @property
    def ahead(self) -> list[Lesson]:
        return [lesson for lesson in self.lessons if lesson.needed and lesson.name not in self.passed]

    @property
    def drills(self) -> list[str]:
        """Those that may be set without a lesson first."""
        taught = [each.drill for each in self.lessons if each.drill and each.needed and each.name in self.passed]
        opened = [drill for drill, lesson in OPENED_BY.items() if lesson in self.passed]
        needless = {"check-out", *(lesson.drill for lesson in self.lessons if not lesson.needed)}
        return [drill for drill in dict.fromkeys([*taught, *opened, *self.standings]) if drill not in needless]


def plan(learner: Learner, titles: Mapping[str, str], day: date, ranking: Sequence[str] = ()) -> list[Item]:
    """`ranking` names skills or drills, the most costly first. They are chosen, and put, before the rest."""

    def rank(item: Item) -> int:
        names = (item.drill, main_skill(item.drill))
        return next((place for place, name in enumerate(ranking) if name in names), len(ranking))

    aimed = [finding_item(finding, titles) for finding in learner.findings[:2] if finding.drill in titles]
    # A drill aimed at the very habit teaches more than the general lesson.
    ahead = [lesson for lesson in learner.ahead if all(item.drill != lesson.drill for item in aimed)]
    lessons = [lesson_item(lesson) for lesson in ahead[: 1 if learner.drills else 2]]
    offers = sorted([*aimed, *_reviews(learner, titles), *_upkeep(learner, titles, day)], key=rank)
    closing = []
    if "table" in learner.drills:
        closing = [_timed("table", "At the table", "Put it all together in real rounds.", 3)]
    elif not learner.drills and lessons and (drill := lessons[-1].drill):
        closing = [_timed(drill, titles[drill], "Once more without the lesson, to make it stick.", 2)]
    chosen: list[Item] = []
    for item in offers:
        taken = [*lessons, *chosen, *closing]
        fits = sum(each.minutes for each in taken) + item.minutes <= MINUTES + 1
        if fits and all(each.drill != item.drill for each in taken):
            costliest = ranking and not rank(item)
            chosen.append(replace(item, why=f"{item.why} {COSTLIEST}") if costliest else item)
    return [
        *sorted([*lessons, *chosen], key=lambda item: (rank(item), all(item.drill != each.drill for each in aimed))),
        *closing,
    ]


def lesson_item(lesson: Lesson) -> Item:
    minutes = 4 if lesson.drill else 2
    return Item(lesson.drill, f"Lesson: {lesson.title}", lesson.about, minutes, lesson.practice, lesson=lesson.name)


def finding_item(finding: Finding, titles: Mapping[str, str]) -> Item:
    overrides = {**finding.overrides, "length": 0, "minutes": 2}
    return Item(finding.drill, titles[finding.drill], finding.message, 2, overrides)


def placement(lessons: Sequence[Lesson]) -> list[Item]:
    why = f"Get {PASS:.0%} right to skip this lesson."
    return [
        Item(lesson.drill, f"Placement: {lesson.title}", why, 1, lesson.test, lesson=lesson.name, test=True)
        for lesson in lessons
        if lesson.needed and lesson.test
    ]


def is_proven(standing: Standing) -> bool:
    """Whether the answers show that the drill needs no lesson."""
    return standing.answers >= 30 and standing.share >= PASS


def _timed(drill: str, title: str, why: str, minutes: int) -> Item:
    return Item(drill, title, why, minutes, {"length": 0, "minutes": minutes})


def _reviews(learner: Learner, titles: Mapping[str, str]) -> Iterator[Item]:
    groups: dict[str, list[Due]] = {}
    drills = learner.drills
    for due in learner.due:
        drill = "basic" if due.drill == "deviations" and due.drill not in drills else due.drill
        if drill in titles and all(each.spot != due.spot for each in groups.get(drill, ())):
            groups.setdefault(drill, []).append(due)
    for drill, cells in list(groups.items())[:2]:
        first, asked = cells[0], cells[:10]
        why = sentences(capitalised(_WHY_DUE[first.state].format(spot=first.spot)), _joined_by(len(asked) - 1))
        overrides = {"length": max(8, 2 * len(asked)), "minutes": 0}
        focus = [spot_key(cell.spot) for cell in asked]
        yield Item(drill, titles[drill], why, 2 if len(asked) > 5 else 1, overrides, focus)


def _joined_by(others: int) -> str:
    if others == 0:
        return ""
    if others == 1:
        return "One more hand joins it."
    return f"{others} more hands join it."


def _upkeep(learner: Learner, titles: Mapping[str, str], day: date) -> list[Item]:
    needs = []
    for drill in learner.drills:
        standing = learner.standings.get(drill)
        if standing is None:
            need, why = 1.0, "New for you: you are ready for it."
        else:
            idle = (day - standing.last_day).days
            score = f"{standing.right} of your last {standing.answers} were right"
            if standing.answers >= 10 and standing.share < TARGET:
                need, why = 3 - standing.share, f"{score}. Aim for {TARGET:.0%}."
            elif idle >= NEGLECTED_DAYS:
                need, why = 2 - 1 / idle, f"Last practised {idle} days ago."
            else:
                aim = "Keep it sharp" if standing.share >= TARGET else "Keep at it"
                need, why = idle / NEGLECTED_DAYS, f"{aim}: {score}."
        if drill in titles and drill != "table":
            needs.append((need, _timed(drill, titles[drill], why, 2)))
    return [item for _, item in sorted(needs, key=lambda each: -each[0])]
