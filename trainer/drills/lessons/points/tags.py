"""Each rank's tag, and each colour's where that matters."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from random import Random

from trainer.base.numbers import signed
from trainer.counting.strategy import Strategy, Verdict
from trainer.counting.system import System
from trainer.drills.asking import dwell
from trainer.drills.lessons.choosing import TaughtPoint
from trainer.drills.picture import Flash, Picture
from trainer.drills.questions import CardsQuestion
from trainer.drills.script import Ask, Graded, Reply, Script
from trainer.drills.skills import Skill
from trainer.drills.tags import keys_for
from trainer.game.cards import Card

SIGNS = {"plus": 1, "neutral": 0, "minus": -1}


def points(name: str, strategy: Strategy) -> list[TaughtPoint]:
    """A rank at the edge of its group is harder than one inside it, and one that goes by colour is hardest."""
    system, found = strategy.system, []
    by_rank = [[card for card in system.deck.cards if card.rank == rank] for rank in system.deck.ranks_with_ace_last]
    tags = [set(map(system.tag, cards)) for cards in by_rank]
    for place, of_rank in enumerate(by_rank):
        is_at_an_edge = any(each != tags[place] for each in tags[max(0, place - 1) : place + 2])
        for tag in sorted(tags[place]):
            if (tag > 0) - (tag < 0) == SIGNS[name]:
                cards = [card for card in of_rank if system.tag(card) == tag]
                found.append(TaughtPoint(is_at_an_edge + len(tags[place]), partial(_ask, system, cards)))
    return found


def _ask(system: System, cards: Sequence[Card], rng: Random, _: bool) -> Script:
    card = rng.choice(cards)
    picture, tag = Picture(Flash((card,), rng.getrandbits(20))), system.tag(card)
    reply: Reply = yield Ask(picture, "What is this card's tag?", keys_for(system, [1]))
    reply = replace(reply, value=None if reply.value is None else Fraction(reply.value))
    verdict = Verdict(reply.value == tag, tag, f"This card's tag is {signed(tag)}.")
    yield Graded(Skill.TAG, CardsQuestion((card,)), reply, verdict)
    yield from dwell(picture, verdict)
