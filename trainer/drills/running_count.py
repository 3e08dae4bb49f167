"""Cards at a steady pace, then: what is the count?"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import accumulate, count
from random import Random

from trainer.base.numbers import plain, signed
from trainer.base.options import Choice, Flag, Whole, option
from trainer.counting.strategy import Strategy, Verdict, judge_running_count
from trainer.counting.system import System
from trainer.drills.asking import dwell
from trainer.drills.dealing import in_groups, shuffled
from trainer.drills.pacing import Paced, Staircase
from trainer.drills.picture import Flash, Notice, Picture, Recount
from trainer.drills.questions import CardsQuestion
from trainer.drills.script import Ask, Drill, Graded, Next, Part, Practice, Reply, Say, Script, Show
from trainer.drills.skills import Skill
from trainer.drills.spoken import Stated
from trainer.game.cards import RANKS, Card, Deck

READY_MS = 700
READY_AWAY_MS = 1600  # a start that changes has to be read
SILENCE_MS = (3000, 8000)
STRESS_SHARE = 0.25
STARTS = {
    "initial": "As after a shuffle",
    "away": "Away from zero",
    "negative": "Below zero",
    "crossing": "So that it crosses zero",
}
STRESSES = {"none": "None", **{rank.lower(): rank.replace("T", "10") for rank in RANKS}}


@dataclass(frozen=True)
class Options(Paced):
    # fmt: off
    cards: int = option(20, Whole(1, 416), "Cards", "This many cards come before each question.")
    group: int = option(1, Whole(1, 3), "Cards at a time", "Two or three teach you to cancel cards at a glance.")
    layout: str = option("straight", Choice({"straight": "Straight", "scattered": "Turned and scattered"}),
        "Cards lie", "At a table, cards land anywhere and at any angle.")
    start: str = option("initial", Choice(STARTS), "The count starts", "The start is shown before the first card.")
    stress: str = option("none", Choice(STRESSES), "A rank that comes more often",
        "Choose a card whose tag you often get wrong.")
    pauses: bool = option(False, Flag(), "Long silent pauses", "Hold the count while nothing happens.")
    # fmt: on


def recount(system: System, cards: Sequence[Card], start: Fraction) -> Picture:
    counts = list(accumulate(map(system.tag, cards), initial=start))[1:]
    return Picture(Recount(tuple(cards), tuple(map(signed, counts))), (("Counted from", signed(start)),))


def ask_running_count(
    system: System, cards: Sequence[Card], start: Fraction, ask: Ask, pace: CardsQuestion | None = None
) -> Part[Verdict]:
    """`pace` holds what is logged about the way in which the cards came."""
    reply: Reply = yield replace(ask, wants=Skill.RUNNING_COUNT)
    verdict = judge_running_count(start + system.count(cards), reply.number)
    question = replace(pace or CardsQuestion(), cards=tuple(cards), start=plain(start))
    yield Graded(Skill.RUNNING_COUNT, question, reply, verdict)
    return verdict


def count_question(limit_ms: int) -> Ask:
    picture = Picture(Notice("What is the running count?"))
    return Ask(picture, "The count is", limit_ms=limit_ms, wants=Skill.RUNNING_COUNT)


def after_ready_signal(notice: Notice, ms: int, shows: Sequence[Show], stated: Stated | None = None) -> Script:
    yield Say()
    yield Show(Picture(notice), ms, leads_to=tuple(show.picture for show in shows), stated=stated)
    yield from shows


def start_notice(start: Fraction, pace_ms: int) -> Notice:
    return Notice(f"Count from {signed(start)}", (f"You have {pace_ms / 1000:.2f} seconds for each card.",))


def review(system: System, cards: Sequence[Card], start: Fraction, verdict: Verdict) -> Script:
    right = Picture(Notice(f"✓ {signed(Fraction(verdict.expected))}"))
    yield from dwell(right if verdict.correct else recount(system, cards, start), verdict)


def _start(strategy: Strategy, rng: Random, cards: Sequence[Card], kind: str) -> Fraction:
    system, step = strategy.system, strategy.system.step
    path = list(accumulate(map(system.tag, cards), initial=Fraction(0)))
    if kind == "away":
        return Fraction(rng.choice((-1, 1)) * rng.randint(5, 18))
    if kind == "negative":
        return -max(path) - rng.randint(1, 8)
    if kind == "crossing":
        # Any level inside the path would do; always its middle would hint at the answer.
        inside = range(int(min(path) / step) + 1, int(max(path) / step))
        return -step * rng.choice(inside) if inside else -path[len(path) // 2]
    return system.initial_count(strategy.rules.decks)


def _stressed(rng: Random, cards: list[Card], rank: str, deck: Deck) -> list[Card]:
    if rank == "none":
        return cards
    wanted = deck.could_be(Card(rank.upper()))
    return [rng.choice(wanted) if rng.random() < STRESS_SHARE else card for card in cards]


def _flashes(
    rng: Random, cards: Sequence[Card], options: Options, pace_ms: int, serials: Iterator[int]
) -> Iterator[Show]:
    groups = in_groups(cards, options.group)
    silent_after = rng.sample(range(len(groups)), 1 + len(groups) // 25) if options.pauses else []
    for place, group in enumerate(groups):
        yield Show(Picture(Flash(group, next(serials), options.layout == "scattered")), pace_ms * len(group))
        if place in silent_after:
            yield Show(Picture(Flash(())), rng.randint(*SILENCE_MS))


def script(practice: Practice[Options]) -> Script:
    strategy, rng, system = practice.strategy, practice.rng, practice.strategy.system
    staircase, serials = Staircase(practice, DRILL.name), count()
    while True:
        options, pace_ms = practice.options, staircase.pace_ms
        noted = staircase.noted(options.group)
        cards = _stressed(
            rng, shuffled(rng, strategy.rules.decks, options.cards, system.deck), options.stress, system.deck
        )
        start = _start(strategy, rng, cards, options.start)
        # There is little to take in about a start from zero.
        lead_ms = READY_AWAY_MS if options.start != "initial" else READY_MS if start else min(READY_MS, 2 * pace_ms)
        flashes = list(_flashes(rng, cards, options, pace_ms, serials))
        yield from after_ready_signal(start_notice(start, pace_ms), lead_ms, flashes, Stated(start=start))
        ask = count_question(options.limit_ms)
        verdict = yield from ask_running_count(system, cards, start, ask, noted)
        staircase.step(bool(verdict.correct))
        yield from review(system, cards, start, verdict)
        yield Next()


DRILL: Drill[Options] = Drill(
    "running-count",
    "Running count",
    "Keep the count as cards come at a steady pace.",
    Options(),
    script,
    uses_chart=False,
    eyes_free=True,
    skills=(Skill.RUNNING_COUNT,),
)
