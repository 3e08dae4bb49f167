"""A run's result in words. Praise has to be earned: by a high score, over enough answers, without help."""

from collections import defaultdict
from dataclasses import dataclass, replace
from enum import Enum, auto
from statistics import median

from trainer.base.words import counted, sentences
from trainer.drills.judgement import Judgement
from trainer.drills.questions import CardsQuestion
from trainer.drills.script import Report
from trainer.drills.skills import skill_title
from trainer.drills.sprints.contest import DailyShoe
from trainer.drills.table.check_out import CheckOutReport
from trainer.drills.weakness import MOST_MISSED
from trainer.history.tally import Tally, seconds_text
from trainer.practice.result.money import about_leaving, about_lost_count
from trainer.practice.result.outcome import RunResult

FAIR_SHARE, GOOD_SHARE = 0.7, 0.9


class Mood(Enum):
    TRIUMPH = auto()
    GOOD = auto()
    PLAIN = auto()
    POOR = auto()


_MOODS = {Judgement.PASSED: Mood.TRIUMPH, Judgement.FAILED: Mood.POOR, Judgement.NOT_FINISHED: Mood.PLAIN}


@dataclass(frozen=True)
class Lead:
    """What the result screen leads with."""

    mood: Mood
    headline: str
    sentence: str = ""
    figure: str = ""  # the score, if there is one
    unit: str = ""  # such as "of 20" or "points"
    share: float = 0.0  # of the answers that were right

    def celebrating(self, milestone: str) -> "Lead":
        """A milestone's first sentence is the headline."""
        first, _, rest = milestone.partition(". ")
        headline = first.removesuffix(".")
        return (
            replace(self, mood=Mood.TRIUMPH, headline=headline, sentence=rest or self.sentence) if milestone else self
        )

    @property
    def spoken(self) -> str:
        return sentences(f"{self.headline}.", self.unit and f"{self.figure} {self.unit}.", self.sentence)


def lead_of_run(result: RunResult) -> Lead:
    whole, judgement = result.whole, result.judgement
    if report := result.run.report:  # a check-out can be failed with 99% right, so it shows no score
        judgement = judgement or Judgement.NOT_FINISHED
        sign = "" if judgement is Judgement.NOT_FINISHED else judgement.sign
        disclosure = report.disclosure if isinstance(report, CheckOutReport) else ""
        return Lead(
            _MOODS[judgement], report.title, sentences(_what_decided(report, judgement), disclosure), sign, share=1
        )
    lead = Lead(*_heading(result), _sentence(result), share=whole.accuracy or 0)
    ledger = result.run.practice.ledger
    if sum(row.is_without_count for row in ledger) > MOST_MISSED * len(ledger):  # the rest is then easy to get right
        lead = replace(lead, mood=Mood.POOR, headline="You lost the count", sentence=about_lost_count(ledger))
    elif weakness := result.run.drill.weakness(result.answers):
        mood = Mood.POOR if weakness.skills else Mood.PLAIN
        lead = replace(lead, mood=mood, headline=weakness.headline, sentence=weakness.sentence)
    if result.points is not None:
        return replace(lead, figure=str(result.points), unit="point" if result.points == 1 else "points")
    return replace(lead, figure=str(whole.right), unit=f"of {whole.graded}") if whole.graded else lead


def lead_of_test(right: int, asked: int, needed: int) -> Lead:
    judgement = Judgement.PASSED if right >= needed else Judgement.FAILED
    sentence = "" if right >= needed else f"You need {needed} right to pass."
    return Lead(_MOODS[judgement], judgement.label, sentence, str(right), f"of {asked}", right / max(asked, 1))


def _what_decided(report: Report, judgement: Judgement) -> str:
    alike = (line for line in report.lines if line.startswith(judgement.sign))
    return next(alike, report.lines[0]).removeprefix(judgement.sign).strip()


def _heading(result: RunResult) -> tuple[Mood, str]:
    judgement, share = result.judgement, result.whole.accuracy
    if judgement:
        return _MOODS[judgement], judgement.label
    if share is None and (ledger := result.run.practice.ledger):
        verb = "played" if any(row.total for row in ledger) else "watched"
        return Mood.PLAIN, f"You {verb} {counted(len(ledger), 'round')}"
    if share is None:
        return Mood.PLAIN, "No answers this time"
    if isinstance(result.run.drill, DailyShoe) and share < GOOD_SHARE:  # it is meant to outrun the user
        return Mood.PLAIN, "Today's shoe is done"
    if share < FAIR_SHARE:
        return Mood.POOR, "This needs more practice"
    if share < GOOD_SHARE:
        return Mood.PLAIN, "A fair run"
    if share == 1 and result.has_ungraded_errors:
        return Mood.PLAIN, "Right on all that was graded"
    if not result.is_long_enough:
        return Mood.PLAIN, "No mistakes" if share == 1 else "Nearly all right"
    return (Mood.TRIUMPH, "A perfect run") if share == 1 else (Mood.GOOD, "Well played")


def _sentence(result: RunResult) -> str:
    """The one thing that is most worth adding to the score."""
    run = result.run
    if not result.whole.graded:
        return "Nothing in this sitting was graded, so it has no score." if run.practice.ledger else ""
    if result.judgement is Judgement.NOT_FINISHED:
        return f"To pass, finish with {run.drill.pass_mark:.0%} right."
    if result.judgement is Judgement.FAILED:
        where = f" in {skill_title(run.failed_skill).lower()}" if run.failed_skill else ""
        return f"You need {run.drill.pass_mark:.0%} right{where} to pass."
    from_the_drill = run.drill.summary(run.practice, result.answers) if run.drill.summary else ()
    lost_count = about_lost_count(run.practice.ledger)
    return sentences(*from_the_drill) or lost_count or _about_help(result) or _about_speed(result)


def _about_help(result: RunResult) -> str:
    unaided = result.unaided
    if unaided.graded == result.whole.graded:
        return ""
    if unaided.graded:
        left_out = counted(result.whole.graded - unaided.graded, "answer")
        if result.run.practice.ledger:
            return f"Your rating leaves out {left_out} that you gave soon after you were shown the count."
        return f"Your rating leaves out {left_out} for which you had help."
    had = "You were told the decks left" if result.run.by_ear else "You had help"
    return f"{had}, so this does not change your rating."


def _about_speed(result: RunResult) -> str:
    if result.run.practice.ledger or result.is_countdown:
        return ""
    asked = (answer.asked for answer in result.answers)
    if paces := [each.pace_ms for each in asked if isinstance(each, CardsQuestion) and each.pace_ms]:
        return f"A card came about every {seconds_text(median(paces))}."
    ms = result.whole.median_ms
    return f"You took about {seconds_text(ms)} an answer." if ms else ""


def marks(result: RunResult) -> list[str]:
    """How each part of a sitting went."""
    run = result.run
    lines = list(run.report.lines) if run.report else [_by_skill(result)]
    return [line for line in (*lines, about_leaving(result.answers)) if line]


def _by_skill(result: RunResult) -> str:
    tallies: dict[str, Tally] = defaultdict(Tally)
    for answer in result.answers:
        tallies[answer.skill] += Tally.of(answer)
    each_skill = [f"{skill_title(skill)}: {each.right} of {each.graded}." for skill, each in tallies.items()]
    return sentences(*each_skill) if len(each_skill) > 1 else ""
