"""A deck counted down in 30 seconds, and then 100 hands without an error."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from trainer.base.numbers import signed
from trainer.base.options import Flag, Whole, option
from trainer.base.words import counted
from trainer.drills import countdown
from trainer.drills.answer import Answer
from trainer.drills.countdown import DECK_SECONDS
from trainer.drills.judgement import Judgement
from trainer.drills.picture import Notice, Picture
from trainer.drills.questions import CardsQuestion
from trainer.drills.script import LENGTH, Drill, Graded, Next, Part, Practice, Script, Timed, Wait
from trainer.drills.skills import Skill
from trainer.drills.table.check_out import CheckOutReport, in_silence, judged_report, sit_for_an_exam
from trainer.drills.table.options import PACE, SittingOptions
from trainer.drills.table.quiz import quiz
from trainer.drills.table.sitting import SITTING_SKILLS

HANDS = 100
_STACKED = "The shoes are stacked, so that your big bets come up. The count stays true."


@dataclass(frozen=True)
class Options(Timed):
    # fmt: off
    length: int = option(HANDS, Whole(HANDS, 1000), "Hands", "You must play this many without an error.", LENGTH)
    pace_ms: int = option(550, PACE, "Each card takes", "The time from one card to the next at the table.")
    show_totals: bool = option(False, Flag(), "Show hand totals", "At a real table you add them up yourself.")
    # fmt: on


def script(practice: Practice[Options]) -> Script:
    """It ends as soon as it is failed, so that nobody plays on for nothing."""
    if (yield from _deck_passed(practice)):
        yield from _hands(practice)


def _deck_passed(practice: Practice[Any]) -> Part[bool]:
    about = (f"You have {DECK_SECONDS} seconds for a deck.", "If you pause, you start again with a new deck.")
    yield Wait(Picture(Notice("First, count down a deck", about)))
    options = countdown.Options(answer_seconds=practice.options.answer_seconds)
    while True:
        (deck,) = yield from _graded_in(countdown.script(replace(practice, options=options)), stop_at_first=True)
        if not deck.verdict.correct:
            return False
        if not deck.reply.paused:
            return _deck_seconds(deck.question, deck.reply.ms) <= DECK_SECONDS
        yield Wait(Picture(Notice("That deck was paused", ("Your count was right, but the time cannot be used.",))))


def _hands(practice: Practice[Any]) -> Script:
    options, strategy = practice.options, practice.strategy
    table = SittingOptions(
        answer_seconds=options.answer_seconds,
        pace_ms=options.pace_ms,
        show_totals=options.show_totals,
        find_cause=False,
        stacked=True,
    )
    sitting = sit_for_an_exam(replace(practice, options=table))
    sitting.steering.exam_rounds = options.length // sitting.rules.boxes
    start = signed(strategy.system.initial_count(strategy.rules.decks))
    about = ("Every bet, play and count must be right.", _STACKED, f"The shoe is fresh, so count from {start}")
    yield Wait(Picture(Notice(f"The deck is passed. Now play {options.length} hands", about)))
    while True:
        answers = yield from _graded_in(in_silence(sitting, sitting.round()))
        played = any(each.skill is Skill.BET and each.reply.number for each in answers)
        hands = len(sitting.rules.user_seats) if played else 0
        if _all_right(answers) and practice.done + hands >= options.length:
            # Without a last question about the count, the last few rounds could be played without counting.
            answers = yield from _graded_in(in_silence(sitting, quiz(sitting.dealer, Skill.RUNNING_COUNT)))
        if not _all_right(answers):
            return
        for _ in range(hands):
            yield Next()


def _graded_in(steps: Script, stop_at_first: bool = False) -> Part[list[Graded]]:
    """Plays the steps up to their first error, and gives the answers."""
    answers: list[Graded] = []
    reply = None
    while True:
        try:
            step = steps.send(reply)
        except StopIteration:
            return answers
        reply = yield step
        if isinstance(step, Graded):
            answers.append(step)
            if stop_at_first or step.verdict.correct is False:
                return answers


def _all_right(answers: Sequence[Graded]) -> bool:
    return all(each.verdict.correct is not False for each in answers)


def _deck_seconds(question: object, ms: int) -> float:
    """To the tenth that is shown, so that a deck of "30.0 s" never fails."""
    assert isinstance(question, CardsQuestion)
    assert question.cards
    return round(countdown.seconds_a_deck(ms, len(question.cards)), 1)


def _deck_result(answers: Sequence[Answer]) -> tuple[Judgement, str]:
    decks = [each for each in answers if each.skill == Skill.COUNTDOWN and not (each.paused and each.correct)]
    if not decks:
        return Judgement.NOT_FINISHED, "The deck was not counted down."
    if not decks[-1].correct:
        return Judgement.FAILED, "The count of the deck was not right."
    seconds = _deck_seconds(decks[-1].asked, decks[-1].response_ms)
    judgement = Judgement.PASSED if seconds <= DECK_SECONDS else Judgement.FAILED
    return judgement, f"The deck took {seconds:.1f} seconds, and the limit is {DECK_SECONDS}."


def _hands_result(practice: Practice[Options], answers: Sequence[Answer]) -> tuple[Judgement, str]:
    needed = practice.options.length
    if any(not each.correct for each in answers if each.skill != Skill.COUNTDOWN):
        return Judgement.FAILED, f"Your first error came after {counted(practice.done, 'clean hand')} of {needed}."
    if practice.done < needed:
        return Judgement.NOT_FINISHED, f"You played {practice.done} of the {needed} hands."
    return Judgement.PASSED, f"You played {needed} hands without an error."


def report(practice: Practice[Options], answers: Sequence[Answer]) -> CheckOutReport:
    deck, about_deck = _deck_result(answers)
    hands, about_hands = _hands_result(practice, answers)
    lines = [f"{deck.sign} {about_deck}", f"{hands.sign} {about_hands}"]
    return judged_report(practice, hands if deck is Judgement.PASSED else deck, lines, answers)


DRILL = Drill(
    "strict-check-out",
    "Strict check-out",
    f"Count down a deck in {DECK_SECONDS} seconds, then play {HANDS} hands from stacked shoes. "
    "It ends at your first error.",
    Options(),
    script,
    "Hand",
    report=report,
    spoken=False,
    skills=(Skill.COUNTDOWN, *SITTING_SKILLS, Skill.ACES),
)
