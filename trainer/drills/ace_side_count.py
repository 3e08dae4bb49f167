"""Two counts at once: the running count, and the aces seen."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate, count

from trainer.base.numbers import signed
from trainer.base.options import Flag, Whole, option
from trainer.base.words import counted
from trainer.counting.strategy import Verdict
from trainer.drills.asking import dwell
from trainer.drills.dealing import shuffled
from trainer.drills.pacing import PACE
from trainer.drills.picture import Flash, Notice, Picture, Recount
from trainer.drills.questions import CardsQuestion
from trainer.drills.running_count import ask_running_count, count_question, recount
from trainer.drills.script import Ask, Drill, Graded, Next, Practice, Reply, Say, Script, Show, Timed, Wait, length
from trainer.drills.skills import Skill
from trainer.game.cards import ACE, Card

READY_MS = 1200


@dataclass(frozen=True)
class Options(Timed):
    length: int = length(6)
    cards: int = option(35, Whole(1, 416), "Cards", "How many cards come before each question.")
    pace_ms: int = option(1000, PACE, "Time per card", "How long a card is shown.")
    both: bool = option(True, Flag(), "Keep the running count too", "As you must at a table.")


def _numbered(cards: Sequence[Card]) -> Picture:
    so_far = accumulate(int(card.value == ACE) for card in cards)
    labels = (str(number) if card.value == ACE else "" for card, number in zip(cards, so_far, strict=True))
    return Picture(Recount(tuple(cards), tuple(labels)))


def script(practice: Practice[Options]) -> Script:
    system, decks, serials = practice.strategy.system, practice.strategy.rules.decks, count()
    while True:
        options = practice.options
        cards, start = shuffled(practice.rng, decks, options.cards), system.initial_count(decks)
        also = (f"and keep the running count, from {signed(start)}",) if options.both else ()
        yield Say()
        yield Show(Picture(Notice("Count the aces", also)), READY_MS)
        for card in cards:
            yield Show(Picture(Flash((card,), next(serials))), options.pace_ms)
        running = None
        if options.both:
            ask = count_question(options.limit_ms)
            pace = CardsQuestion(pace_ms=options.pace_ms, group=1)
            running = yield from ask_running_count(system, cards, start, ask, pace)
        reply: Reply = yield Ask(
            Picture(Notice("Aces seen?")), "Aces seen?", limit_ms=options.limit_ms, wants=Skill.ACES
        )
        aces = sum(card.value == ACE for card in cards)
        reason = f"{counted(aces, 'ace')} in {counted(len(cards), 'card')}."
        verdict = Verdict(reply.number == aces, Fraction(aces), reason)
        yield Graded(Skill.ACES, CardsQuestion(tuple(cards), pace_ms=options.pace_ms), reply, verdict)
        yield from dwell(Picture(Notice(f"✓ {aces}")) if verdict.correct else _numbered(cards), verdict)
        if running and not running.correct:
            yield Say(running.reason)
            yield Wait(recount(system, cards, start))
        yield Next()


DRILL = Drill(
    "ace-side-count",
    "Ace side count",
    "Count the aces beside the running count.",
    Options(),
    script,
    uses_chart=False,
    skills=(Skill.ACES, Skill.RUNNING_COUNT),
)
