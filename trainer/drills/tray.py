"""A discard tray: how many decks are left?"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from trainer.base.numbers import shown
from trainer.base.options import Choice, option
from trainer.counting.convention import STEPS
from trainer.counting.count import Count
from trainer.counting.strategy import Strategy
from trainer.drills.answer import Answer
from trainer.drills.asking import ask_decks_left, dwell
from trainer.drills.dealing import some_depth
from trainer.drills.picture import Picture, Tray
from trainer.drills.questions import TrayQuestion
from trainer.drills.script import Ask, Drill, Next, Practice, Say, Script, Timed
from trainer.drills.skills import Skill
from trainer.game.cards import DECK_SIZE

RESOLUTIONS = {"own": "As in Settings", "full": "Full deck", "half": "Half deck", "quarter": "Quarter deck"}
DEPTHS = ("First third of the shoe", "Middle third", "Last third")
_FEWEST = 3  # answers at a depth, before a bias is told
_SLIGHT = 0.1  # decks


@dataclass(frozen=True)
class Options(Timed):
    resolution: str = option("own", Choice(RESOLUTIONS), "Estimate to the", "A finer step asks for a closer estimate.")


def at_resolution(strategy: Strategy, resolution: str) -> Strategy:
    """A fair estimate is then off by half a step at most: any more would make a fine step no harder."""
    if resolution == "own":
        return strategy
    tolerance = min(strategy.leniency.tray_tolerance, int(STEPS[resolution] * DECK_SIZE / 2))
    convention = replace(strategy.convention, deck_resolution=resolution)
    return replace(strategy, convention=convention, leniency=replace(strategy.leniency, tray_tolerance=tolerance))


def summary(practice: Practice[Options], answers: Sequence[Answer]) -> list[str]:
    size = practice.strategy.rules.cards
    errors: dict[str, list[float]] = {depth: [] for depth in DEPTHS}
    for answer in answers:
        left = answer.asked.count.cards_left if isinstance(answer.asked, TrayQuestion) else None
        if answer.given is not None and left is not None:
            # Rounding as the convention asks is no bias.
            error = 0 if answer.given == answer.expected else answer.given - left / DECK_SIZE
            errors[DEPTHS[int(len(DEPTHS) * (size - left) // size)]].append(error)
    return [f"{depth}: {_bias(each)}" for depth, each in errors.items() if each]


def _bias(errors: Sequence[float]) -> str:
    if len(errors) < _FEWEST:
        return "too few answers to tell"
    mean = fmean(errors)
    if abs(mean) < _SLIGHT:
        return f"no bias ({len(errors)} answers)"
    if mean > 0:
        return f"you say {mean:.1f} decks too many are left ({len(errors)} answers)"
    return f"you say {-mean:.1f} decks too few are left ({len(errors)} answers)"


def script(practice: Practice[Options]) -> Script:
    rules = practice.strategy.rules
    while True:
        strategy = at_resolution(practice.strategy, practice.options.resolution)
        unseen, resolution = some_depth(strategy, practice.rng), strategy.convention.deck_resolution
        count = Count(strategy.system.initial_count(rules.decks), unseen, estimated=True)
        tray = Tray(rules.cards - unseen, rules.decks)
        step = "card" if resolution == "exact" else f"{shown(STEPS[resolution])} deck"
        facts = ("Decks in play", str(rules.decks)), ("Estimate to", step)
        yield Say("The tray holds the cards that are gone. Give the decks that are still to come.")
        verdict = yield from ask_decks_left(
            strategy, count, Ask(Picture(tray, facts), "", (), practice.options.limit_ms)
        )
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
