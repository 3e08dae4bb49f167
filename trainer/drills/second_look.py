"""A short run of a drill that asks again about the hands, cards or bets that were missed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from random import Random
from typing import Any

from trainer.counting.chart import Spot
from trainer.counting.chart_data import spot_key
from trainer.drills.questions import CardsQuestion
from trainer.drills.script import Ask, Drill, Graded, Next, Practice, Reply, Say, Script
from trainer.drills.skills import Skill
from trainer.game.cards import Card

REPEATS = 3  # of each topic
OTHERS = 3  # questions that are mixed in, so that the answer is not always the same


@dataclass(frozen=True)
class HandTopic:
    spot: Spot
    tries = 20

    def is_in(self, graded: Graded) -> bool:
        if graded.skill is Skill.INSURANCE:
            return self.spot.kind == Skill.INSURANCE
        if self.spot.kind == "pair" and graded.play:  # a pair that is not split is logged under its total
            situation = graded.play.situation
            values = [card.value for card in situation.cards]
            return values == [self.spot.row, self.spot.row] and situation.up.value == self.spot.up
        cell = self.spot._replace(case="")
        return graded.spot in (spot_key(self.spot), spot_key(cell))


@dataclass(frozen=True)
class CardTopic:
    rank: str
    tag: Fraction  # tells a red seven from a black one, where the system does
    tries = 400

    def is_in(self, graded: Graded) -> bool:
        cards: Sequence[Card] = (graded.question.cards or ()) if isinstance(graded.question, CardsQuestion) else ()
        return [card.rank for card in cards] == [self.rank] and graded.verdict.expected == self.tag


@dataclass(frozen=True)
class BetTopic:
    amount: float
    tries = 60

    def is_in(self, graded: Graded) -> bool:
        return graded.skill is Skill.BET and float(graded.verdict.expected) == self.amount


Topic = HandTopic | CardTopic | BetTopic


@dataclass(frozen=True)
class SecondLook:
    """A script that has the drill deal unseen until a question on the topic comes, and then asks that one.

    So every question looks, and is graded, just as it is in the drill itself.
    """

    drill: Drill[Any]
    topics: tuple[Topic, ...]

    def __call__(self, practice: Practice[Any]) -> Script:
        while True:
            turns: list[Topic | None] = [*self.topics * REPEATS, *[None] * OTHERS]
            practice.rng.shuffle(turns)
            for topic in turns:
                yield from self._ask(practice, topic)

    def _ask(self, practice: Practice[Any], topic: Topic | None) -> Script:
        focus = (topic.spot,) if isinstance(topic, HandTopic) else practice.focus
        narrowed = replace(practice, focus=focus, weak=tuple)
        seed = practice.rng.random()
        if topic:
            for _ in range(topic.tries):
                if self._comes_up(topic, narrowed, seed):
                    break
                seed = practice.rng.random()
        steps = self._dealt(narrowed, seed)
        step = next(steps, Next())
        if isinstance(step, Say) and practice.done and isinstance(self.topics[0], CardTopic):
            step = next(steps)  # the opening remark of Tags would take the place of the last verdict
        while not isinstance(step, Next):
            reply = yield step
            try:
                step = steps.send(reply)
            except StopIteration:
                break
        yield Next()

    def _dealt(self, practice: Practice[Any], seed: float) -> Script:
        return self.drill.script(replace(practice, rng=Random(seed)))

    def _comes_up(self, topic: Topic, practice: Practice[Any], seed: float) -> bool:
        """Lets the seed's first question go unanswered, to see what it is about."""
        steps = self._dealt(practice, seed)
        step = next(steps, None)
        while step is not None and not isinstance(step, Graded):
            step = steps.send(Reply(None, 0)) if isinstance(step, Ask) else next(steps, None)
        return step is not None and topic.is_in(step)


def second_look(drill: Drill[Any], topics: Sequence[Topic], **overrides: object) -> Drill[Any]:
    return replace(
        drill,
        title=f"{drill.title}: a second look",
        about="This short run asks again about what you missed, with a few other questions mixed in.",
        script=SecondLook(drill, tuple(topics)),
        focus=tuple(topic.spot for topic in topics if isinstance(topic, HandTopic)),
        overrides={**overrides, "length": REPEATS * len(topics) + OTHERS, "minutes": 0},
    )
