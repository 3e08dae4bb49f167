"""A logged mistake as pictures to step through. An imported one may hold anything, or nothing."""

from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import accumulate
from typing import Any

from trainer.base.errors import InputError
from trainer.base.numbers import percent, shown, signed
from trainer.counting.system import System
from trainer.drills.answer import Answer, skill_title
from trainer.drills.picture import Facts, Flash, Matchup, Notice, Picture, Recount, Tray
from trainer.drills.tokens import ONLY_A_TOKEN
from trainer.game.cards import Card, parse_card
from trainer.history.records import Entry
from trainer.library import catalog
from trainer.practice.score import SIGNED

MOST_CARDS, MOST_IN_A_HAND = 416, 21
_ODD = (InputError, ValueError, TypeError, LookupError, AttributeError, ArithmeticError)
_COUNTS = {"running_count": "Running count", "decks_left": "Decks left", "true_count": "True count"}


@dataclass(frozen=True)
class Frame:
    picture: Picture
    caption: str


def replay(entry: Entry) -> list[Frame]:
    """The last frame carries the verdict."""
    answer, frames = entry.answer, []
    with suppress(*_ODD):
        if answer.skill in ("running-count", "countdown", "tag"):
            frames = _counted(answer)
        elif answer.skill in ("play", "insurance"):
            frames = _dealt(answer)
        elif answer.skill == "switch":
            frames = _two_hands(answer)
        elif answer.skill in ("tray", "true-count"):
            frames = _tray(answer)
    last = frames[-1].picture if frames else Picture(Notice(headline(entry)[:60]), _facts(answer))
    return [*frames, Frame(last, _verdict(entry))]


def headline(entry: Entry) -> str:
    return entry.spot[0].upper() + entry.spot[1:] if entry.spot else skill_title(entry.answer.skill)


def outcome(answer: Answer) -> str:
    given = "time ran out" if answer.given is None else f"you said {_value(answer, answer.given)}"
    return f"{given}; right was {_value(answer, answer.expected)}"


def _value(answer: Answer, value: Any) -> str:
    if isinstance(value, int | float) and abs(value) < 1e9:
        return signed(value) if answer.skill in (*SIGNED, "countdown") else shown(value)
    return str(value)[:40]


def _verdict(entry: Entry) -> str:
    words = [f"✗ Wrong: {outcome(entry.answer)}.", entry.answer.reason[:300]]
    if entry.cost is not None and entry.cost >= 0:
        words.append(f"It cost {percent(entry.cost)} of the bet.")
    elif entry.cost is not None:
        words.append(f"Your play happened to be better, by {percent(-entry.cost)} of the bet.")
    return " ".join(filter(None, words))


def _facts(answer: Answer) -> Facts:
    values = {key: answer.question.get(key) for key in _COUNTS}
    return tuple(
        (_COUNTS[key], shown(value) if key == "decks_left" else signed(value))
        for key, value in values.items()
        if isinstance(value, int | float) and abs(value) < 1e6
    )


def _cards(answer: Answer, most: int, key: str = "cards") -> tuple[Card, ...]:
    names = answer.question[key]
    return tuple(map(parse_card, names)) if isinstance(names, list) and len(names) <= most else ()


def _system(answer: Answer) -> System | None:
    with suppress(*_ODD):
        return System.from_data(answer.setup["system"])
    return catalog.find_system(answer.system)


def _counted(answer: Answer) -> list[Frame]:
    cards, system = _cards(answer, MOST_CARDS), _system(answer)
    start, tags = Fraction(str(answer.question.get("start", 0))), []
    with suppress(InputError):  # a system that counts by colour, and cards without suits
        tags = [system.tag(card) for card in cards] if system else []
    if not tags:
        return [Frame(Picture(Flash((card,), n)), "This card's tag is not known.") for n, card in enumerate(cards)]
    counts = tuple(map(signed, accumulate(tags, initial=start)))
    return [
        Frame(
            Picture(Recount(cards[:n], counts[1 : n + 1]), (("Start", counts[0]),)),
            f"Card {n} of {len(cards)} counts {signed(tag)}, which makes {counts[n]}.",
        )
        for n, tag in enumerate(tags, 1)
    ]


def _dealt(answer: Answer) -> list[Frame]:
    cards, up = _cards(answer, MOST_IN_A_HAND), parse_card(answer.question["up"])
    facts, hands = _facts(answer), answer.question.get("hands")
    if hands in range(2, 9):
        facts += (("After splitting", f"{hands} hands"),)
    if answer.question.get("token") is True:
        facts += (ONLY_A_TOKEN,)
    return [
        Frame(Picture(Matchup(cards[:n], up), facts), "What is the play?" if n == len(cards) else "")
        for n in range(1, len(cards) + 1)
    ]


def _two_hands(answer: Answer) -> list[Frame]:
    (a, b), (c, d), up = _cards(answer, 2), _cards(answer, 2, "other"), parse_card(answer.question["up"])
    kept = Frame(Picture(Matchup((a, b), up, (c, d))), "As dealt. Switch or keep?")
    switched = Frame(Picture(Matchup((a, d), up, (c, b))), "The hands after a switch.")
    return [kept, switched, replace(kept, caption="The hands as dealt.")]


def _tray(answer: Answer) -> list[Frame]:
    left = int(answer.question["cards_left"])
    decks = int(answer.question.get("decks") or answer.setup["rules"]["decks"])
    if not 0 < left <= 52 * decks <= MOST_CARDS:
        return []
    facts, asked = _facts(answer) if answer.skill == "true-count" else (), f"{skill_title(answer.skill)}?"
    return [
        Frame(Picture(Tray(52 * decks - left, decks), facts[:1]), asked),
        Frame(Picture(Tray(52 * decks - left, decks, marked=True), facts), f"{left} cards were left."),
    ]
