"""Cards at a steady pace, then: what is the count?"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate, count
from typing import Any

from trainer.counting.strategy import Verdict, judge_running_count
from trainer.counting.system import System
from trainer.drills.asking import dwell
from trainer.drills.dealing import shuffled
from trainer.drills.picture import Flash, Notice, Picture, Recount
from trainer.drills.script import (
    Ask,
    Drill,
    Graded,
    Next,
    Part,
    Practice,
    Reply,
    Say,
    Script,
    Show,
    Timed,
    length,
)
from trainer.game.cards import Card, names
from trainer.game.numbers import plain, signed
from trainer.game.options import Whole, option

READY_MS = 700


@dataclass(frozen=True)
class Options(Timed):
    length: int = length(10)
    cards: int = option(20, Whole(1, 416), "Cards", "How many cards come before each question.")
    pace_ms: int = option(900, Whole(100, 3000, "ms", step=50), "Each card for", "How long a card is shown.")


def recount(system: System, cards: Sequence[Card], start: Fraction) -> Picture:
    counts = list(accumulate(map(system.tag, cards), initial=start))[1:]
    return Picture(Recount(tuple(cards), tuple(map(signed, counts))), (("Start", signed(start)),))


def ask_running_count(system: System, cards: Sequence[Card], start: Fraction, ask: Ask, **noted: Any) -> Part[Verdict]:
    reply: Reply = yield ask
    verdict = judge_running_count(start + system.count(cards), reply.number)
    yield Graded("running-count", {"cards": names(cards), "start": plain(start), **noted}, reply, verdict)
    return verdict


def script(practice: Practice[Options]) -> Script:
    system, decks = practice.strategy.system, practice.strategy.rules.decks
    serials = count()
    while True:
        options = practice.options
        cards, start = shuffled(practice.rng, decks, options.cards), system.initial_count(decks)
        yield Say()
        yield Show(Picture(Notice(f"Count from {signed(start)}")), READY_MS)
        for card in cards:
            yield Show(Picture(Flash((card,), next(serials))), options.pace_ms)
        ask = Ask(Picture(Notice("Running count?")), "Running count?", limit_ms=options.limit_ms)
        verdict = yield from ask_running_count(system, cards, start, ask, pace_ms=options.pace_ms)
        right = Picture(Notice(f"✓ {signed(Fraction(verdict.expected))}"))
        yield from dwell(right if verdict.correct else recount(system, cards, start), verdict)
        yield Next()


DRILL = Drill("running-count", "Running count", "Keep the count as cards come at a steady pace.", Options(), script)
