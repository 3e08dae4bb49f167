"""A running count and a discard tray: what is the true count?"""

from dataclasses import replace
from fractions import Fraction
from random import Random

from trainer.base.numbers import signed
from trainer.counting.count import Count, Reading
from trainer.counting.strategy import Strategy
from trainer.drills.asking import dwell, graded_decks, logged_count, with_decks_as_shown
from trainer.drills.choosing import CANDIDATES, hard_to_guess, tray_readings
from trainer.drills.dealing import some_count
from trainer.drills.picture import Notice, Picture, Tray
from trainer.drills.questions import TrayQuestion
from trainer.drills.script import Ask, Drill, Graded, Next, Part, Practice, Reply, Say, Script, Timed
from trainer.drills.skills import Skill
from trainer.drills.spoken import Stated

_PROMPT = "What is the true count?"
_DECKS_SHUFFLED = 48  # to find one question


def _question(strategy: Strategy, rng: Random, blind_decks: set[Fraction]) -> Count:
    """A count for which the tray matters."""

    def guesses(count: Count) -> set[Fraction]:
        fair = strategy.fair_readings(count)
        lucky = {reading.decks for reading in fair}
        accepted = {reading.true for reading in fair if reading.true is not None}
        blind = (Reading.of(count.running, decks, strategy.system, strategy.convention) for decks in blind_decks)
        return lucky | {reading.decks for reading in blind if reading.true in accepted}

    # In a small shoe fewer counts depend on the tray, and each is quicker to make.
    among = max(CANDIDATES, _DECKS_SHUFFLED // strategy.rules.decks)
    return hard_to_guess(rng, lambda: replace(some_count(strategy, rng), estimated=True), guesses, among)


def _remark(strategy: Strategy, readings: set[Fraction]) -> str:
    if len(readings) == 1:
        return "With your step, every tray of this game reads the same. Choose a finer one in Settings › Counting."
    if strategy.system.divisor is None:
        return f"{strategy.system.title} needs no true count, so only the tray is asked."
    return ""


def _ask_true_count(strategy: Strategy, count: Count, ask: Ask) -> Part[Graded]:
    reply: Reply = yield ask
    verdict = strategy.judge_true_count(count, reply.number)
    return Graded(Skill.TRUE_COUNT, TrayQuestion(logged_count(strategy, count)), reply, verdict)


def _by_eye(strategy: Strategy, count: Count, limit_ms: int) -> Script:
    rules = strategy.rules
    tray = Tray.of(rules, count.unseen)
    facts = (("Running count", signed(count.running)), ("Decks in play", str(rules.decks)))
    ask = Ask(Picture(tray, facts), _PROMPT, limit_ms=limit_ms, wants=Skill.TRUE_COUNT)
    if strategy.system.divisor is None:
        reply: Reply = yield replace(ask, prompt="How many decks are left?", wants=Skill.TRAY)
        graded = graded_decks(strategy, count, reply)
    else:
        graded = yield from _ask_true_count(strategy, count, ask)
    yield graded
    yield from dwell(Picture(replace(tray, marked=True), facts), graded.verdict)


def _by_ear(strategy: Strategy, count: Count, limit_ms: int) -> Script:
    """The decks left are stated. That is help, and it leaves no estimate to be lenient about."""
    count = replace(with_decks_as_shown(strategy, count), estimated=False)
    stated = Stated(running=count.running, decks_left=strategy.reading(count).decks)
    picture = Picture(Notice("Divide the count"), stated.count_facts)
    ask = Ask(picture, _PROMPT, limit_ms=limit_ms, wants=Skill.TRUE_COUNT, stated=stated)
    graded = yield from _ask_true_count(strategy, count, ask)
    yield replace(graded, reply=replace(graded.reply, aided=True))
    yield from dwell(picture, graded.verdict)


def script(practice: Practice[Timed]) -> Script:
    strategy = practice.strategy
    readings = tray_readings(strategy)
    while True:
        count = _question(strategy, practice.rng, readings)
        yield Say(_remark(strategy, readings))
        ask = _by_ear if practice.listening().eyes_free else _by_eye
        yield from ask(strategy, count, practice.options.limit_ms)
        yield Next()


DRILL = Drill(
    "true-count",
    "True count",
    "Judge the tray, and divide the running count.",
    Timed(),
    script,
    primer=None,
    uses_chart=False,
    eyes_free=True,
    skills=(Skill.TRUE_COUNT, Skill.TRAY),
)
