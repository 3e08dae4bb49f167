"""Hands with no count: basic strategy for the user's rules."""

from dataclasses import dataclass, replace

from trainer.base.options import Choice, option
from trainer.counting.chart import Spot
from trainer.counting.count import Count
from trainer.drills.asking import ask_play, token_facts
from trainer.drills.choosing import Targets
from trainer.drills.dealing import situation_for
from trainer.drills.script import Drill, Next, Play, Practice, Say, Script, Timed, length
from trainer.drills.skills import Skill

HANDS = {"all": "All", "hard": "Hard totals", "soft": "Soft totals", "pair": "Pairs"}


@dataclass(frozen=True)
class Options(Timed):
    length: int = length(30)
    hands: str = option("all", Choice(HANDS), "Hands", "The part of the chart to ask about.")


def _worth_asking(spot: Spot) -> bool:
    return spot.kind == "pair" or spot.row in (range(8, 18) if spot.kind == "hard" else range(13, 21))


def script(practice: Practice[Options]) -> Script:
    rng, rules, chart = practice.rng, practice.strategy.rules, practice.strategy.basic
    strategy = replace(practice.strategy, chart=chart, full=None, by_depth=None)
    off_the_top = Count(strategy.system.initial_count(rules.decks), rules.cards)
    chosen = [spot for spot in chart.cells if practice.options.hands in ("all", spot.kind)]
    targets, usual = Targets(practice, chart.cells, set(chosen)), list(filter(_worth_asking, chosen))
    while True:
        spot = targets.pick()
        situation = situation_for(strategy, rng, spot) if spot else None
        while situation is None:
            spot, sizes = rng.choice(usual), rng.choice(((2,), (2,), (2,), (3, 2)))
            situation = situation_for(strategy, rng, spot, (*sizes, 3, 4, 5, 6) if spot.case else sizes)
        yield Say()
        yield from ask_play(
            strategy, Play(situation, off_the_top), token_facts(rules, situation), practice.options.limit_ms
        )
        yield Next()


DRILL = Drill(
    "basic",
    "Basic strategy",
    "Play hands with no count. Your weak hands come more often.",
    Options(),
    script,
    uses_indices=False,
    primer=None,
    skills=(Skill.PLAY,),
)
