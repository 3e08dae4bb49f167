"""After a wrong answer that depended on the count: which link broke?"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction

from trainer.base.numbers import shown, signed
from trainer.counting.count import Count, Reading
from trainer.counting.strategy import Strategy
from trainer.drills.script import Ask, Part, Reply
from trainer.drills.skills import Skill

_ROUNDED = {"floor": "down", "truncate": "toward zero", "round": "to the nearest"}


@dataclass(frozen=True)
class Cause:
    link: str  # count, tray, division or index
    said: str
    running: Fraction | None  # the user's, unless they lost count
    decks: Fraction | None = None


def find_cause(
    strategy: Strategy, count: Count, running: Fraction | None, ask: Ask, explains: Callable[[Reading], bool]
) -> Part[Cause]:
    """`running` is the user's own count. `explains` tells whether a reading leads to the answer that they gave."""
    exact = strategy.reading(count)

    def reading(running: Fraction, decks: Fraction) -> Reading:
        return Reading.of(running, decks, strategy.system, strategy.convention)

    if running is None:
        return Cause(
            "count", f"You lost count. The running count is {signed(count.running)}, so go on from there.", None
        )
    lost = Cause("count", f"The count slipped: it is {signed(count.running)}, not {signed(running)}.", running)
    if exact.true is None:
        if running != count.running and explains(reading(running, exact.decks)):
            return lost
        return Cause("index", _index_broke(running == count.running), running)
    decks = Fraction(0)
    while decks <= 0:
        reply: Reply = yield replace(ask, prompt="How many decks did you think were left?", wants=Skill.TRAY)
        decks = reply.number or Fraction(0)
        ask = replace(ask, hint="Give a number above 0.")
    theirs = reading(running, decks)
    if explains(theirs):
        if running != count.running and (
            explains(reading(running, exact.decks)) or strategy.judge_decks(count, decks).correct
        ):
            return replace(lost, decks=decks)
        return Cause("tray", f"The tray misled you: {shown(exact.decks)} decks, not {shown(decks)}.", running, decks)
    reply = yield replace(ask, prompt="What true count did that give you?", wants=Skill.TRUE_COUNT, hint="")
    true = reply.number
    if true is None:
        said = f"The division slipped: your own numbers make {signed(theirs.level)}."
        return Cause("division", said, running, decks)
    if strategy.convention.rounded(true) != theirs.true:
        rounded = f"rounded {_ROUNDED[strategy.convention.tc_rounding]} as Settings › Counting has it"
        said = f"The division slipped: your own numbers make {signed(theirs.level)}, not {signed(true)}, {rounded}."
        return Cause("division", said, running, decks)
    return Cause("index", _index_broke(running == count.running), running, decks)


def _index_broke(count_right: bool) -> str:
    if count_right:
        return "Your count was right: what slipped is what to do at that count."
    return "Your count was off, but that was not the cause: what slipped is what to do at that count."
