"""Hands with no count: basic strategy for the user's rules."""

from dataclasses import dataclass

from trainer.base.options import Choice, option
from trainer.drills.asking import ask_play, token_facts
from trainer.drills.choosing import Targets
from trainer.drills.dealing import situation_for
from trainer.drills.script import Drill, Next, Play, Practice, Say, Script, Timed, length
from trainer.drills.skills import Skill
from trainer.drills.usual_hands import usual_hand

HANDS = {"all": "All", "hard": "Hard totals", "soft": "Soft totals", "pair": "Pairs"}


@dataclass(frozen=True)
class Options(Timed):
    length: int = length(30)
    hands: str = option("all", Choice(HANDS), "Hands", "The part of the chart to ask about.")


def script(practice: Practice[Options]) -> Script:
    rng, rules, chart = practice.rng, practice.strategy.rules, practice.strategy.basic
    strategy = practice.strategy.basic_only
    chosen = [spot for spot in chart.cells if practice.options.hands in ("all", spot.kind)]
    targets = Targets(practice, chart.cells, set(chosen))
    while True:
        spot = targets.pick()
        situation = situation_for(strategy, rng, spot) if spot else None
        situation = situation or usual_hand(strategy, rng, practice.options.hands)
        yield Say()
        yield from ask_play(
            strategy, Play.without_count(strategy, situation), token_facts(rules, situation), practice.options.limit_ms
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
