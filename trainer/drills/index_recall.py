"""16 v 9: from what count?"""

import math
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from random import Random

from trainer.base.numbers import signed
from trainer.base.words import capitalised
from trainer.counting.chart import INDEXED, Index, Spot
from trainer.counting.chart_data import spot_key
from trainer.counting.strategy import Strategy, Verdict
from trainer.drills.asking import dwell, hand_picture
from trainer.drills.choosing import Targets
from trainer.drills.deviations import all_indices, index_question
from trainer.drills.picture import Notice, Picture
from trainer.drills.questions import IndexQuestion
from trainer.drills.script import Ask, Drill, Graded, Next, Practice, Reply, Say, Script, Timed, Wait
from trainer.drills.skills import Skill
from trainer.drills.spoken import Stated
from trainer.game.hand import Action, Situation

IndexOnShow = tuple[Spot | None, Index, Situation]
DIRECTIONS = {">=": "at or above", ">": "above", "<": "below", "<=": "at or below"}


def _by_running(strategy: Strategy, index: Index) -> bool:
    return index.running or strategy.system.divisor is None


def _rule(strategy: Strategy, index: Index) -> str:
    """Such as `Stand when the true count is at or above`."""
    count = "running" if _by_running(strategy, index) else "true"
    return f"{index.action.value.capitalize()} when the {count} count is {DIRECTIONS[index.when]}"


def _name(strategy: Strategy, spot: Spot | None) -> str:
    return capitalised(strategy.chart.name_of(spot)) if spot else "Insurance"


def _says_the_same(strategy: Strategy, index: Index, given: Fraction | None) -> bool:
    """A true count is whole, so "from +2.5" and "from +3" are one rule."""
    whole = math.ceil if index.when in (">=", "<") else math.floor
    return given == index.value or (not _by_running(strategy, index) and given == whole(index.value))


def judge(strategy: Strategy, spot: Spot | None, index: Index, given: Fraction | None) -> Verdict:
    reason = f"{_name(strategy, spot)}: {_rule(strategy, index).lower()} {signed(index.value)}."
    return Verdict(_says_the_same(strategy, index, given), index.value, reason)


def _with_hand(strategy: Strategy, rng: Random, spot: Spot | None, index: Index) -> IndexOnShow | None:
    """None where these rules have no use for the index."""
    question = index_question(strategy, rng, spot, index)
    return (spot, index, question[0]) if question else None


def _for_target(strategy: Strategy, rng: Random, target: Spot | None) -> IndexOnShow | None:
    return _with_hand(strategy, rng, target, rng.choice(strategy.chart.cells[target].indices)) if target else None


def _in_turn(strategy: Strategy, rng: Random) -> Iterator[IndexOnShow]:
    """Each index that these rules have a use for, round after round; nothing if there is none."""
    indices = all_indices(strategy)
    while indices:
        used = []
        for each in rng.sample(indices, len(indices)):
            if asked := _with_hand(strategy, rng, *each):
                used.append(each)
                yield asked
        indices = used


def _ruled_out(strategy: Strategy, spot: Spot | None, index: Index) -> tuple[Action, ...]:
    """A cell may have several indices: the plays that are asked first are ruled out."""
    if spot is None:
        return ()
    cell = strategy.chart.cells[spot]
    order = [each for each in INDEXED if each is not (Action.SURRENDER if spot.doubled else Action.RESCUE)]
    earlier = order[: order.index(index.action)]
    rivals = [each for each in earlier if cell.index(each) or cell.basic(each, strategy.rules.double_after_split)]
    return tuple(each for each in rivals if each is not Action.SURRENDER or strategy.rules.may_surrender(spot.up))


def script(practice: Practice[Timed]) -> Script:
    strategy, rng, chart = practice.strategy, practice.rng, practice.strategy.chart
    targets, in_turn = Targets(practice, {spot for spot, _ in chart.indices()}), _in_turn(strategy, rng)
    while True:
        asked = _for_target(strategy, rng, targets.pick()) or next(in_turn, None)
        if asked is None:
            advice = "Choose a chart with indices in Settings › Counting, or add your own on the Charts page."
            yield Wait(Picture(Notice("No indices to recall", (f"{chart.title} has none for these rules.", advice))))
            return
        spot, index, situation = asked
        picture = hand_picture(situation, (("Index for", _name(strategy, spot)),))
        rivals = _ruled_out(strategy, spot, index)
        stated = Stated(
            situation=situation,
            by_cards=bool(spot and spot.case),
            by_suits=bool(spot and spot.suiting),
            index=replace(index, running=_by_running(strategy, index)),
            ruled_out=rivals,
        )
        yield Say()
        reply: Reply = yield Ask(
            picture,
            _rule(strategy, index),
            limit_ms=practice.options.limit_ms,
            wants=Skill.INDEX,
            hint=f"Suppose that you do not {' or '.join(rivals)}." if rivals else "",
            stated=stated,
        )
        verdict = judge(strategy, spot, index, reply.number)
        question = IndexQuestion(
            hand=_name(strategy, spot), action=index.action.value, when=index.when, running=index.running
        )
        yield Graded(Skill.INDEX, question, reply, verdict, spot_key(spot) if spot else None)
        yield from dwell(picture, verdict)
        yield Next()


DRILL = Drill(
    "index-recall",
    "Index recall",
    "You see a hand. Give its index: the count at which its play changes.",
    Timed(),
    script,
    primer=None,
    eyes_free=True,
    skills=(Skill.INDEX,),
)
