"""A discard tray: how many decks are left?"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from random import Random
from statistics import fmean

from trainer.base.numbers import shown
from trainer.base.options import Choice, option
from trainer.counting.count import Count
from trainer.counting.strategy import Mark, Strategy, Verdict
from trainer.drills.answer import Answer
from trainer.drills.asking import dwell, graded_decks
from trainer.drills.choosing import hard_to_guess, tray_readings
from trainer.drills.dealing import some_depth
from trainer.drills.picture import Picture, Tray
from trainer.drills.questions import TrayQuestion
from trainer.drills.script import Ask, Drill, Next, Practice, Reply, Say, Script, Timed
from trainer.drills.skills import Skill

RESOLUTIONS = {"own": "As in Settings", "full": "Full deck", "half": "Half deck", "quarter": "Quarter deck"}
DEPTHS = ("early in the shoe", "in the middle of the shoe", "late in the shoe")
_FEWEST = 3  # answers at a depth, before a bias is told
_FEWEST_READINGS = 5  # a step that gives fewer different answers is too coarse for the game
_SLIGHT, _MARKED = 0.1, 0.4  # decks


@dataclass(frozen=True)
class Options(Timed):
    # fmt: off
    resolution: str = option("own", Choice(RESOLUTIONS), "Estimate to the",
        "A finer step asks for a closer estimate. A step that is too coarse for your game is made finer.")
    # fmt: on


def at_resolution(strategy: Strategy, resolution: str) -> Strategy:
    """A fair estimate is then off by half a step at most: any more would make a fine step no harder."""
    if resolution == "own":
        return strategy
    strategy = replace(strategy, convention=replace(strategy.convention, deck_resolution=resolution))
    half_a_step = int(strategy.deck_step * strategy.rules.deck.size / 2)
    leniency = strategy.leniency
    if half_a_step < leniency.tolerance(strategy.rules.decks):
        leniency = replace(leniency, tray_tolerance=half_a_step)
    return replace(strategy, leniency=leniency)


def fine_enough(strategy: Strategy, resolution: str) -> Strategy:
    for each in (resolution, "half"):
        asked = at_resolution(strategy, each)
        if len(tray_readings(asked)) >= _FEWEST_READINGS:
            return asked
    return at_resolution(strategy, "quarter")


def _some_tray(strategy: Strategy, chosen: Strategy, rng: Random) -> Count:
    def guesses(count: Count) -> set[Fraction]:
        return {reading.decks for reading in (*strategy.fair_readings(count), chosen.reading(count))}

    def make() -> Count:
        return Count(strategy.system.initial_count(strategy.rules.decks), some_depth(strategy, rng), estimated=True)

    return hard_to_guess(rng, make, guesses)


def _allowing_for(chosen: Strategy, count: Count, given: Fraction | None, verdict: Verdict) -> Verdict:
    """The step that the user chose still holds where the drill asks for a finer one, if it takes a look at all."""
    if verdict.correct or given != chosen.reading(count).decks or len(tray_readings(chosen)) == 1:
        return verdict
    reason = f"{verdict.reason} Yours is right in your usual, coarser step."
    return Verdict(True, verdict.expected, reason, Mark.CLOSE_CALL)


def summary(practice: Practice[Options], answers: Sequence[Answer]) -> list[str]:
    size = practice.strategy.rules.cards
    errors: dict[str, list[float]] = {depth: [] for depth in DEPTHS}
    for answer in answers:
        left = answer.asked.count.cards_left if isinstance(answer.asked, TrayQuestion) else None
        if answer.given is not None and left is not None:
            # Rounding as the convention asks is no bias.
            error = 0 if answer.given == answer.expected else answer.given - left / practice.strategy.rules.deck.size
            errors[DEPTHS[int(len(DEPTHS) * (size - left) // size)]].append(error)
    biases = {depth: fmean(each) for depth, each in errors.items() if len(each) >= _FEWEST}
    depth, worst = max(biases.items(), key=lambda each: abs(each[1]), default=("", 0.0))
    if abs(worst) < _SLIGHT:
        return []
    way = ("a little " if abs(worst) < _MARKED else "") + ("high" if worst > 0 else "low")
    return [f"You tend to guess {way}, most of all {depth}."]


def script(practice: Practice[Options]) -> Script:
    rules = practice.strategy.rules
    while True:
        chosen = at_resolution(practice.strategy, practice.options.resolution)
        strategy = fine_enough(practice.strategy, practice.options.resolution)
        count, resolution = _some_tray(strategy, chosen, practice.rng), strategy.convention.deck_resolution
        tray = Tray.of(rules, count.unseen)
        step = "card" if resolution == "exact" else f"{shown(strategy.deck_step)} deck"
        facts = ("Decks in play", str(rules.decks)), ("Estimate to", step)
        yield Say("The tray holds the cards that are gone. Give the decks that are still to come.")
        limit_ms = practice.options.limit_ms
        ask = Ask(Picture(tray, facts), "How many decks are left?", limit_ms=limit_ms, wants=Skill.TRAY)
        reply: Reply = yield replace(ask, grain=strategy.deck_step)
        graded = graded_decks(strategy, count, reply)
        verdict = _allowing_for(chosen, count, reply.number, graded.verdict)
        yield replace(graded, verdict=verdict)
        yield from dwell(Picture(replace(tray, marked=True), facts), verdict)
        yield Next()


DRILL = Drill(
    "tray",
    "Tray",
    "Judge the decks left from the discard tray.",
    Options(),
    script,
    summary=summary,
    primer=None,
    uses_chart=False,
    skills=(Skill.TRAY,),
)
