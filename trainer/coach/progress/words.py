"""The overview of Progress in words."""

from trainer.base.words import counted, listed, sentences
from trainer.coach.progress.levels import LATEST, UNRATED, Level, Track
from trainer.coach.progress.overview import Overview, SkillStanding
from trainer.coach.progress.trends import Direction
from trainer.drills.skills import Skill
from trainer.history.skill_record import FEWEST_PACED_CARDS, SkillResults
from trainer.history.tally import seconds_text

HOW_LEVELS_ARE_EARNED = (
    f"A level goes by your last {LATEST} answers in that skill, so it can fall as well as rise. "
    "It takes enough answers, enough of them right, and a typical time no slower than the one below. "
    "Answers given with help on show do not count, and nor do questions about the text of a lesson."
)
HOW_TRENDS_ARE_FOUND = (
    "A trend compares your last seven days with the four weeks before. "
    "It shows a change only when that is too large to be luck."
)

MOST_GAINS = 3

_TRENDS = {
    Direction.UNKNOWN: "",
    Direction.STEADY: "No clear change",
    Direction.BETTER: "▲ Improving",
    Direction.WORSE: "▼ Slipping",
    Direction.MIXED: "◆ Mixed",
}


def speed(track: Track, ms: float | None) -> str:
    if track.skill is Skill.RUNNING_COUNT:
        return f"{_seconds(ms)} a card"
    return _seconds(ms)


def _seconds(ms: float | None) -> str:
    return seconds_text(ms).replace(" ", "\N{NO-BREAK SPACE}")


def percent_right(results: SkillResults) -> str:
    """Rounded down, so that it never seems to reach a level that it misses."""
    return f"{100 * results.right // results.answers}%"


def score(skill: SkillStanding) -> str:
    latest = skill.latest
    if not latest.answers:
        return ""
    return f"{latest.right} of {latest.answers}" if skill.level is UNRATED else percent_right(latest)


def trend(skill: SkillStanding) -> str:
    if skill.is_rusty:
        return f"{counted(skill.idle_days, 'day')} ago"
    return _TRENDS[skill.change.direction]


def record(skill: SkillStanding) -> str:
    latest = skill.latest
    if not latest.answers:
        return "You have no recent answers in this skill that count toward a level."
    right = f"You got {latest.right} of your last {latest.answers} right"
    if latest.answers == 1:
        right = "Your only answer was right" if latest.right else "Your only answer was wrong"
    if latest.median_ms is None:
        return f"{right}."
    return f"{right}, at about {speed(skill.track, latest.median_ms)}."


def goal(skill: SkillStanding) -> str:
    level = skill.next_level
    if level is None:
        return "This is the top level. A short drill each week keeps it."
    return f"To reach the {level.title} level, {listed(_lacking(skill, level))}."


def _lacking(skill: SkillStanding, level: Level) -> list[str]:
    latest = skill.latest
    steps = []
    if latest.answers < level.answers:
        steps.append(f"give {counted(level.answers - latest.answers, 'more answer')}")
    if not level.is_accurate(latest):
        steps.append(f"get {level.percent_right}% right")
    if not level.is_fast(skill.track, latest) and latest.speeds:
        steps.append(f"speed up to {speed(skill.track, level.allowed_ms(skill.track))}")
    elif not level.is_timed(latest) and skill.track.skill is Skill.RUNNING_COUNT:
        steps.append(f"count {FEWEST_PACED_CARDS} cards or more without pausing")
    elif not level.is_timed(latest):
        steps.append("answer without pausing")
    return steps


def change(skill: SkillStanding) -> str:
    """Empty unless there is a change beyond chance."""
    before = skill.change.before
    now = skill.change.now
    accuracy = {Direction.BETTER: "rose", Direction.WORSE: "fell"}.get(skill.change.accuracy)
    pace = {Direction.BETTER: "sped up", Direction.WORSE: "slowed"}.get(skill.change.speed)
    said = []
    if accuracy:
        said.append(f"Your accuracy {accuracy} from {percent_right(before)} to {percent_right(now)}.")
    if pace:
        said.append(f"You {pace} from {_seconds(before.median_ms)} to {speed(skill.track, now.median_ms)}.")
    return sentences(*said)


def what_to_work_on(overview: Overview) -> str:
    reason = _reason_to_work_on(overview.to_work_on)
    hand = overview.missed_hand
    return f"{reason} Your costliest mistake this week was {hand.spot}." if hand else reason


def gains(overview: Overview) -> str:
    """A line for each of the first few skills that improved. Accuracy matters more than speed."""
    lines = []
    for skill in overview.improved[:MOST_GAINS]:
        before = skill.change.before
        now = skill.change.now
        if skill.change.accuracy is Direction.BETTER:
            lines.append(f"▲ {skill.track.title} rose from {percent_right(before)} to {percent_right(now)} right.")
        else:
            times = f"{_seconds(before.median_ms)} to {speed(skill.track, now.median_ms)}"
            lines.append(f"▲ {skill.track.title} sped up from {times}.")
    return "\n".join(lines)


def _reason_to_work_on(skill: SkillStanding) -> str:
    if not skill.latest.answers:
        return "This is the next skill to learn. The lessons on Today will take you there."
    if skill.is_rusty:
        return f"You last practised this {counted(skill.idle_days, 'day')} ago."
    if skill.change.direction is Direction.WORSE:
        return change(skill)
    return goal(skill)


def week(overview: Overview) -> str:
    if not overview.week:
        return "You have not practised in the last seven days."
    effort = f"You gave {counted(sum(overview.week.values()), 'answer')} on {counted(len(overview.week), 'day')}."
    if overview.improved:
        return effort
    if all(skill.change.direction is Direction.UNKNOWN for skill in overview.skills):
        return f"{effort} A trend needs a few days of practice."
    return f"{effort} No skill has clearly improved yet."
