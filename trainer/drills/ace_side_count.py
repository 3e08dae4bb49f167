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
from trainer.drills.running_count import after_ready_signal, ask_running_count, count_question, recount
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


def script(practice: Practice[Options]) -> Script:
    system, decks, serials = practice.strategy.system, practice.strategy.rules.decks, count()
    while True:
        options = practice.options
        cards, start = shuffled(practice.rng, decks, options.cards), system.initial_count(decks)
        also = (f"Keep the running count too, from {signed(start)}",) if options.both else ()
        flashes = [Show(Picture(Flash((card,), next(serials))), options.pace_ms) for card in cards]
        yield from after_ready_signal(Notice("Count the aces", also), READY_MS, flashes)
        running = None
        if options.both:
            ask = count_question(options.limit_ms)
            pace = CardsQuestion(pace_ms=options.pace_ms, group=1)
            running = yield from ask_running_count(system, cards, start, ask, pace)
        reply: Reply = yield Ask(
            Picture(Notice("How many aces did you see?")), "Aces seen", limit_ms=options.limit_ms, wants=Skill.ACES
        )
        aces = sum(card.value == ACE for card in cards)
        reason = f"You were shown {counted(aces, 'ace')} in {counted(len(cards), 'card')}."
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
