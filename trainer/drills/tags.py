"""One card, or a pair that may cancel, answered with one key."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import count
from random import Random
from string import ascii_uppercase

from trainer.base.numbers import signed
from trainer.base.options import Choice, option
from trainer.base.words import capitalised
from trainer.counting.strategy import Verdict
from trainer.counting.system import System
from trainer.drills.picture import RANK_NAMES, Flash, Picture
from trainer.drills.questions import CardsQuestion
from trainer.drills.script import Ask, Drill, Graded, Key, Next, Practice, Reply, Say, Script, Timed, Wait, length
from trainer.drills.skills import Skill
from trainer.game.cards import Card

ARROWS = {-1: "left", 0: "down", 1: "right"}
HOME_ROW = "ASDFGHJKL"
SIZES = {"single": (1,), "pairs": (2,), "mixed": (1, 2)}


@dataclass(frozen=True)
class Options(Timed):
    # fmt: off
    length: int = length(40)
    show: str = option("single", Choice({"single": "One card", "pairs": "Two cards", "mixed": "One or two"}),
        "Show", "For two cards, give their sum. Many pairs cancel.")
    # fmt: on


def keys_for(system: System, sizes: Sequence[int]) -> tuple[Key, ...]:
    """A number line, lowest on the left. Pairs keep to the sums that fit on it."""
    tags = {*system.black, *system.red}
    values = set(tags) if 1 in sizes else set()
    if 2 in sizes:
        sums = sorted({a + b for a in tags for b in tags} - values, key=lambda each: (abs(each), each))
        values.update(sums[: max(0, len(HOME_ROW) - len(values))])
    line = sorted(values)
    if values <= set(ARROWS):
        caps = [ARROWS[int(value)] for value in line]
    elif len(line) <= len(HOME_ROW):
        caps = list(HOME_ROW[(len(HOME_ROW) - len(line)) // 2 :])
    else:
        caps = list(ascii_uppercase.replace("W", ""))  # W asks why
    return tuple(Key(cap, signed(value), str(value)) for cap, value in zip(caps, line, strict=False))


def _draw(system: System, rng: Random, sizes: Sequence[int], keys: Sequence[Key]) -> tuple[Card, ...]:
    while True:
        cards = tuple(rng.sample(system.deck.cards, rng.choice(sizes)))
        if any(Fraction(key.value) == system.count(cards) for key in keys):
            return cards


def _named(system: System, card: Card) -> str:
    rank = RANK_NAMES.get(card.rank, card.rank)
    if system.tag(Card(card.rank, "h")) == system.tag(Card(card.rank, "s")):
        return f"the {rank}"
    return f"the red {rank}" if card.red else f"the black {rank}"


def _reason(system: System, cards: Sequence[Card]) -> str:
    tags = [f"{_named(system, card)} counts {signed(system.tag(card))}" for card in cards]
    if len(cards) == 1:
        return capitalised(f"{tags[0]}.")
    return capitalised(f"{tags[0]} and {tags[1]}, so together they count {signed(system.count(cards))}.")


def script(practice: Practice[Options]) -> Script:
    system = practice.strategy.system
    yield Say(f"You are counting with {system.title}. Click a tag, or press the key that is written under it.")
    answered: tuple[Card, ...] = ()
    for serial in count():
        sizes = SIZES[practice.options.show]
        keys = keys_for(system, sizes)
        cards = _draw(system, practice.rng, sizes, keys)
        picture = Picture(Flash(cards, serial, answered=answered))
        prompt = "What is this card's tag?" if len(cards) == 1 else "What do these tags add up to?"
        reply: Reply = yield Ask(picture, prompt, keys, practice.options.limit_ms)
        reply = replace(reply, value=None if reply.value is None else Fraction(reply.value))
        verdict = Verdict(reply.value == system.count(cards), system.count(cards), _reason(system, cards))
        yield Graded(Skill.TAG, CardsQuestion(cards), reply, verdict)
        answered = cards if verdict.correct else ()
        if not verdict.correct:  # a right answer brings the next card at once, to keep a rhythm
            yield Wait(Picture(Flash(cards, serial)))
            yield Say()
        yield Next()


DRILL = Drill(
    "tags",
    "Tags",
    "You see a card. Give its tag: what it adds to the count.",
    Options(),
    script,
    uses_chart=False,
    skills=(Skill.TAG,),
)
