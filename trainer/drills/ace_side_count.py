"""Two counts at once: the running count, and the aces seen or the plan's second count."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate, count

from trainer.base.numbers import plain, signed
from trainer.base.options import Flag, Whole, option
from trainer.base.words import counted
from trainer.counting.strategy import Strategy, Verdict, judge_second_count
from trainer.counting.system import System
from trainer.drills.asking import dwell
from trainer.drills.dealing import shuffled
from trainer.drills.pacing import PACE
from trainer.drills.picture import Flash, Notice, Picture, Recount
from trainer.drills.questions import CardsQuestion
from trainer.drills.running_count import after_ready_signal, ask_running_count, count_question, recount, review
from trainer.drills.script import Ask, Drill, Graded, Next, Practice, Reply, Say, Script, Show, Timed, Wait, length
from trainer.drills.skills import Skill
from trainer.game.cards import ACE, Card

READY_MS = 1200


@dataclass(frozen=True)
class Options(Timed):
    length: int = length(6)
    cards: int = option(35, Whole(1, 416), "Cards", "This many cards come before each question.")
    pace_ms: int = option(1000, PACE, "Time per card", "Each card is shown for this long.")
    both: bool = option(True, Flag(), "Keep the running count too", "At a table you must keep both counts.")


def _numbered(cards: Sequence[Card]) -> Picture:
    so_far = accumulate(int(card.value == ACE) for card in cards)
    labels = (str(number) if card.value == ACE else "" for card, number in zip(cards, so_far, strict=True))
    return Picture(Recount(tuple(cards), tuple(labels)))


def _aces(cards: Sequence[Card], options: Options) -> Script:
    reply: Reply = yield Ask(
        Picture(Notice("How many aces did you see?")), "Aces seen", limit_ms=options.limit_ms, wants=Skill.ACES
    )
    aces = sum(card.value == ACE for card in cards)
    reason = f"You were shown {counted(aces, 'ace')} in {counted(len(cards), 'card')}."
    verdict = Verdict(reply.number == aces, Fraction(aces), reason)
    yield Graded(Skill.ACES, CardsQuestion(tuple(cards), pace_ms=options.pace_ms), reply, verdict)
    yield from dwell(Picture(Notice(f"✓ {aces}")) if verdict.correct else _numbered(cards), verdict)


def _second_count(second: System, cards: Sequence[Card], start: Fraction, options: Options) -> Script:
    picture = Picture(Notice(f"What is the count by {second.title}?"))
    reply: Reply = yield Ask(
        picture, "The second count is", limit_ms=options.limit_ms, grain=second.step, wants=Skill.SECOND_COUNT
    )
    verdict = judge_second_count(second, start + second.count(cards), reply.number)
    question = CardsQuestion(tuple(cards), plain(start), pace_ms=options.pace_ms, system=second.name)
    yield Graded(Skill.SECOND_COUNT, question, reply, verdict)
    yield from review(second, cards, start, verdict)


def _instructions(strategy: Strategy, with_aces: bool, with_running: bool) -> Notice:
    second, decks, lines = strategy.sides.second, strategy.rules.decks, []
    if second:
        lines.append(f"{second.title} starts at {signed(second.initial_count(decks))}.")
    if with_running:
        lines.append(f"Keep the running count too, from {signed(strategy.system.initial_count(decks))}")
    title = "Count the aces, and keep your second count" if with_aces else "Keep your second count"
    return Notice(title if second else "Count the aces", tuple(lines))


def script(practice: Practice[Options]) -> Script:
    strategy, serials = practice.strategy, count()
    system, second, decks = strategy.system, strategy.sides.second, strategy.rules.decks
    with_aces = not second or practice.betting.keeps_aces(system)
    if second:
        yield Wait(Picture(Notice("Your second count", (f"These are the tags of {second.title}:", second.legend()))))
    while True:
        options = practice.options
        cards, start = shuffled(practice.rng, decks, options.cards, strategy.rules.deck), system.initial_count(decks)
        flashes = [Show(Picture(Flash((card,), next(serials))), options.pace_ms) for card in cards]
        ready_ms = 2 * READY_MS if second else READY_MS
        yield from after_ready_signal(_instructions(strategy, with_aces, options.both), ready_ms, flashes)
        running = None
        if options.both:
            ask = count_question(options.limit_ms)
            pace = CardsQuestion(pace_ms=options.pace_ms, group=1)
            running = yield from ask_running_count(system, cards, start, ask, pace)
        if with_aces:
            yield from _aces(cards, options)
        if second:
            yield from _second_count(second, cards, second.initial_count(decks), options)
        if running and not running.correct:
            yield Say(running.reason)
            yield Wait(recount(system, cards, start))
        yield Next()


DRILL = Drill(
    "ace-side-count",
    "Side count",
    "Keep a side count beside the running count: the aces, or the second count of your plan.",
    Options(),
    script,
    uses_chart=False,
    skills=(Skill.ACES, Skill.RUNNING_COUNT, Skill.SECOND_COUNT),
)
