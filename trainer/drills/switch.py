"""Two hands and an upcard: switch the second cards, or keep them?"""

from dataclasses import dataclass
from random import Random

from trainer.base.options import Whole, option
from trainer.counting.strategy import Strategy
from trainer.counting.swap import NEAR, swap_values
from trainer.drills.asking import ask_about, dwell, graded_play, hand_picture
from trainer.drills.dealing import shuffled
from trainer.drills.script import Drill, Next, Play, Practice, Reply, Say, Script, Timed
from trainer.drills.skills import Skill
from trainer.game.hand import SWAP, Situation, is_natural

_ATTEMPTS = 200
_CLOSE = 0.12  # of one bet


@dataclass(frozen=True)
class Options(Timed):
    # fmt: off
    close_percent: int = option(50, Whole(0, 100, "%", step=10), "Close decisions",
        "The share of deals chosen because the two pairings are worth nearly the same.")
    # fmt: on


def _deal(strategy: Strategy, rng: Random) -> Situation:
    """With equal first or second cards a swap changes nothing, unless it spoils a blackjack."""
    while True:
        a, b, c, d, up = shuffled(rng, strategy.rules.decks, 5, strategy.rules.deck)
        if (a.value != c.value and b.value != d.value) or is_natural((a, b)):
            return Situation((a, b), up, SWAP, other=(c, d))


def is_close(strategy: Strategy, situation: Situation) -> bool:
    """Near enough to make one think, but with one right answer."""
    keep, switch = swap_values(strategy.chart.hand_values, situation).values()
    return NEAR <= abs(keep - switch) < _CLOSE


def question(strategy: Strategy, rng: Random, close: bool) -> Situation:
    for _ in range(_ATTEMPTS):
        situation = _deal(strategy, rng)
        if not close or is_close(strategy, situation):
            break
    return situation


def script(practice: Practice[Options]) -> Script:
    strategy, rng = practice.strategy, practice.rng
    while True:
        situation = question(strategy, rng, rng.randrange(100) < practice.options.close_percent)
        picture = hand_picture(situation)
        yield Say()
        reply: Reply = yield ask_about(situation, picture, practice.options.limit_ms)
        graded = graded_play(strategy, Play(situation, strategy.fresh_shoe), reply)
        yield graded
        yield from dwell(picture, graded.verdict)
        yield Next()


DRILL = Drill(
    "switch",
    "Switch or keep",
    "Blackjack Switch: swap the second cards of your two hands, or keep them.",
    Options(),
    script,
    game="switch",
    uses_indices=False,
    primer=None,
    skills=(Skill.SWITCH,),
)
