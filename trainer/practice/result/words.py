"""A run's result in words. Praise has to be earned: by a high score, over enough answers, without help."""

from collections import defaultdict
from dataclasses import dataclass
from enum import Enum, auto
from statistics import median

from trainer.base.money import money_text
from trainer.base.numbers import percent
from trainer.base.words import counted, sentences
from trainer.drills.judgement import Judgement
from trainer.drills.questions import CardsQuestion
from trainer.drills.skills import skill_title
from trainer.history.tally import Tally, seconds_text
from trainer.practice.result.comparison import GOOD_SHARE, Comparison, is_good
from trainer.practice.result.money import about_leaving
from trainer.practice.result.outcome import RunResult

FAIR_SHARE = 0.7


class Mood(Enum):
    TRIUMPH = auto()
    GOOD = auto()
    PLAIN = auto()
    POOR = auto()


@dataclass(frozen=True)
class Heading:
    mood: Mood
    text: str


def whole_percent(tally: Tally) -> str:
    """Rounded down, so that 100% means no mistake."""
    return f"{100 * tally.right // tally.graded}%" if tally.graded else "–"


def heading(result: RunResult) -> Heading:
    judgement, share = result.judgement, result.whole.accuracy
    if judgement:
        moods = {Judgement.PASSED: Mood.TRIUMPH, Judgement.FAILED: Mood.POOR, Judgement.NOT_FINISHED: Mood.PLAIN}
        return Heading(moods[judgement], judgement.label)
    if share is None and (ledger := result.run.practice.ledger):
        verb = "played" if any(row.total for row in ledger) else "watched"
        return Heading(Mood.PLAIN, f"You {verb} {counted(len(ledger), 'round')}")
    if share is None:
        return Heading(Mood.PLAIN, "No answers this time")
    if share == 0:
        return Heading(Mood.POOR, "None right this time")
    if share < FAIR_SHARE:
        return Heading(Mood.POOR, "This needs more practice")
    if share < GOOD_SHARE:
        return Heading(Mood.PLAIN, "Room to improve")
    if share == 1 and result.has_ungraded_errors:
        return Heading(Mood.PLAIN, "Right on all that was graded")
    if not result.is_long_enough:
        return Heading(Mood.PLAIN, "No mistakes" if share == 1 else "Nearly all right")
    if share == 1:
        return Heading(Mood.TRIUMPH, "A perfect run")
    return Heading(Mood.GOOD, "Well played")


def had_some_help(result: RunResult) -> bool:
    """Then the run has two scores: one for every answer, and one for those that count toward records."""
    return 0 < result.unaided.graded < result.whole.graded


def score_title(result: RunResult) -> str:
    return "Right without help" if had_some_help(result) else "Right answers"


def score_sentence(result: RunResult) -> str:
    whole, mark = result.whole, result.run.drill.pass_mark
    if not whole.graded and result.run.practice.ledger:
        return "Nothing in this sitting was graded, so it has no score."
    if not whole.graded:
        return "The run ended before any answer was given."
    score = f"You got {whole.right} of {whole.graded} right."
    if had_some_help(result):
        score = sentences(score, f"Without help, you got {result.unaided.right} of {result.unaided.graded}.")
    if mark is None:
        return score
    if result.judgement is Judgement.NOT_FINISHED:
        return sentences(score, f"To pass, finish the run with {mark:.0%} right.")
    return sentences(score, f"The pass mark is {mark:.0%}.")


def highlights(result: RunResult) -> list[str]:
    """What the drill itself has to say, such as a sprint's score and rank."""
    run = result.run
    if run.drill.summary and result.answers:
        return list(run.drill.summary(run.practice, result.answers))
    return []


def details(result: RunResult) -> list[str]:
    run = result.run
    lines = list(run.report.lines) if run.report else _by_skill(result)
    paces = [
        each.asked.pace_ms for each in result.answers if isinstance(each.asked, CardsQuestion) and each.asked.pace_ms
    ]
    if paces:
        lines.append(f"A card came about every {seconds_text(median(paces))}.")
    if had_some_help(result):
        aided = result.whole.graded - result.unaided.graded
        known = "you were told the decks left" if run.by_ear else "you could know the count"
        lines.append(f"The figures below leave out {counted(aided, 'answer')} given with help, while {known}.")
    if leaving := about_leaving(run.score.answers):
        lines.append(leaving)
    if run.practice.ledger:  # its mistakes are priced beside its result
        return lines
    if run.score.cost > 0:
        lines.append(f"Altogether, your wrong plays cost {percent(run.score.cost)} of one bet.")
    if run.score.bets_cost >= 0.005:
        lines.append(f"Altogether, your wrong bets lose {money_text(run.score.bets_cost)} on average.")
    return lines


def _by_skill(result: RunResult) -> list[str]:
    tallies: dict[str, Tally] = defaultdict(Tally)
    for answer in result.answers:
        tallies[answer.skill] += Tally.of(answer)
    if len(tallies) < 2:
        return []
    return [f"{skill_title(skill)}: {each.right} of {each.graded} right." for skill, each in tallies.items()]


def why_not_compared(result: RunResult) -> str:
    if not result.whole.graded:
        return ""
    if not result.unaided.graded and result.run.by_ear:
        return "You were told the decks left, so this run counts toward no level or record."
    if not result.unaided.graded:
        return "You had help in this run, so it is not compared with others."
    if result.is_narrow:
        return "This run asked about a few chosen things, so it is not compared with others."
    return f"A run needs {result.fewest} answers without help to be compared with others or to set a record."


def comparison_note(comparison: Comparison) -> str:
    if not comparison.recent:
        return "This is your first run of this kind. Later runs will be compared with it."
    return "The bars show your latest runs with this system and these options. This run is the last bar."


def score_lines(comparison: Comparison, with_best: bool) -> list[str]:
    if not comparison.recent or not comparison.best_score:
        return []
    lines = [f"Last run: {whole_percent(comparison.recent[-1])}"]
    if with_best and comparison.score_record:
        lines.append(f"★ A new best, up from {whole_percent(comparison.best_score)}")
    elif with_best:
        best = max(comparison.best_score, comparison.now, key=lambda tally: tally.accuracy or 0)
        lines.append(f"Your best: {whole_percent(best)}")
    return lines


def speed_lines(comparison: Comparison, with_best: bool) -> list[str]:
    if not comparison.recent:
        return []
    lines = [f"Last run: {seconds_text(comparison.recent[-1].median_ms)}"]
    if not with_best:
        return lines
    if comparison.speed_record:
        lines.append(f"★ A new best, down from {seconds_text(comparison.best_ms)}")
    elif comparison.best_ms:
        lines.append(f"Your best with {GOOD_SHARE:.0%} right: {seconds_text(comparison.best_ms)}")
    elif is_good(comparison.now):
        lines.append("This is now the time to beat.")
    else:
        lines.append(f"A best time needs {GOOD_SHARE:.0%} right.")
    return lines
