"""The amount at each step of the ramp. The lesson shows no more of the plan, so no more is asked."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from random import Random

from trainer.base.numbers import signed
from trainer.base.words import capitalised
from trainer.counting.betting import BetOptions, Betting
from trainer.counting.count import Count
from trainer.counting.strategy import Strategy
from trainer.drills.asking import dwell, with_decks_as_shown
from trainer.drills.dealing import count_at
from trainer.drills.lessons.choosing import TaughtPoint
from trainer.drills.picture import Facts, Picture, Wager
from trainer.drills.placing import graded_bet, planned_placing
from trainer.drills.script import Ask, Reply, Script
from trainer.drills.skills import Skill


def points(name: str, strategy: Strategy, betting: Betting) -> list[TaughtPoint]:
    """The two ends come first, and then the counts at which the bet changes."""
    ask = partial(_ask, strategy, Betting(replace(betting.ramp, hands=()), BetOptions(betting.options.unit)))
    rises = [level for level, _ in betting.ramp.steps[1:]] or [strategy.system.initial_count(strategy.rules.decks)]
    low, high = [rises[0] - below for below in (2, 3, 4)], [rises[-1] + above for above in (1, 2)]
    if name == "streaks":
        return [
            TaughtPoint(2, partial(ask, low, (("Last three rounds", "Won"),))),
            TaughtPoint(2, partial(ask, high, (("Last three rounds", "Lost"),))),
        ]
    steps = [TaughtPoint(1, partial(ask, [level], ())) for level in (rises[0] - 1, *rises)]
    return [TaughtPoint(0, partial(ask, low, ())), TaughtPoint(0, partial(ask, high, ())), *steps]


def ask_bet(strategy: Strategy, betting: Betting, count: Count, facts: Facts) -> Script:
    placing = replace(planned_placing(betting, strategy.rules), hands=1)
    level = betting.reading(strategy, count).level
    picture = Picture(Wager(), ((capitalised(strategy.system.count_name), signed(level)), *facts))
    step = betting.options.unit
    reply: Reply = yield Ask(picture, "How much do you bet?", step=step, submit="Bet", wants=Skill.BET, placing=placing)
    graded = graded_bet(betting, strategy, count, replace(reply, hands=None), None)
    yield graded
    yield from dwell(replace(picture, subject=Wager(reply.number)), graded.verdict)


def _ask(
    strategy: Strategy, betting: Betting, levels: Sequence[Fraction], facts: Facts, rng: Random, _: bool
) -> Script:
    count = with_decks_as_shown(strategy, count_at(strategy, rng, rng.choice(levels)))
    yield from ask_bet(strategy, betting, replace(count, true_given=True), facts)
