"""What can be said to a run. It goes by the buttons on show, so a new question needs no code here."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from trainer.audio import words
from trainer.audio.hearing.grammar import Grammar, number_in, words_of
from trainer.audio.words import Words
from trainer.base.money import money_text
from trainer.base.numbers import shown, signed
from trainer.drills.asking import KEYS
from trainer.drills.script import Ask, Wait
from trainer.drills.skills import Skill
from trainer.practice.entry import NUMBER_KEYS
from trainer.practice.offers import ASIDE, Offer, offers_for
from trainer.practice.run import GO, Run


class Command(StrEnum):
    """What is no answer, and so is not read back."""

    PAUSE = "pause"
    GO_ON = "go on"
    END = "end the run"
    REPEAT = "repeat"
    YES = "yes"
    NO = "no"


@dataclass(frozen=True)
class SpokenAnswer:
    text: str  # as it is read back on the screen
    said: Words  # and by the dealer; empty if no clips say it
    key: str = ""
    number: Fraction | None = None


@dataclass(frozen=True)
class Onward:
    """The only key of its question. It cannot be wrong, but it may stop a stopwatch."""


@dataclass(frozen=True)
class Edit:
    """It changes the bet being entered, which is yet to be read back."""

    keys: tuple[str, ...]


@dataclass(frozen=True)
class NotNow:
    """It is listened for, so that it is not taken for something that is allowed."""

    text: str


Choice = Command | SpokenAnswer | Onward | Edit | NotNow

_OTHER_WORDS = {
    "go on": ("next", "deal", "yes", "okay", "resume", "continue"),
    "pause": ("time out",),
    "repeat": ("again", "say again"),
    "yes": ("yeah", "yep", "correct"),
    "no": ("nope", "wrong"),
    "end the run": ("stop",),
    "hit": ("hit me",),
    "stand": ("stay",),
    "double": ("double down",),
    "insure": ("insurance", "take insurance", "even money"),
    "no insurance": ("decline",),
    "i lost count": ("lost count", "lost the count", "i lost the count"),
    "deal": ("same bet", "go on"),
    "next card": ("next",),
    "stop the clock": ("stop", "done"),
    "left table": ("left",),
    "right table": ("right",),
    "leave shoe": ("leave",),
    "wrong payout": ("wrong",),
}
_CLIP_FOR = {"insure": "take-insurance", "i-lost-count": "lost-count"}
_CHANGES_THE_BET = ("up", "down", "left", "right")
_UNSIGNED = (Skill.TRAY, Skill.ACES, Skill.TALK)


def phrases_for(label: str) -> tuple[str, ...]:
    """Of a label such as "Yes, please", the first word is enough."""
    whole, start = label.lower(), label.lower().partition(", ")[0]
    return whole, start, *_OTHER_WORDS.get(start, ())


def grammar_of_plays(numbers: bool = False) -> Grammar:
    return Grammar({phrase: key.value for key in KEYS.values() for phrase in phrases_for(key.label)}, numbers)


class Choices:
    def __init__(self, run: Run, confirming: bool = False) -> None:
        """Where two choices share a phrase, the later has it."""
        self._ask = ask = run.step if isinstance(run.step, Ask) and not run.paused else None
        self._hands = run.entry.hands or 1
        named: list[tuple[str, Choice]] = []
        if run.paused:
            named += _commands(Command.GO_ON, Command.END, Command.REPEAT)
        else:
            named += _commands(Command.PAUSE)
        if not run.paused and (ask or isinstance(run.step, Wait)):
            named += _commands(Command.REPEAT)
            named += self._answers(run, ask) if ask else _commands(Command.GO_ON)
        if confirming:
            named += _commands(Command.YES, Command.NO)
        self._by_name = {repr(choice): choice for _, choice in named}
        phrases = {phrase: repr(choice) for phrase, choice in named}
        self.grammar = Grammar(phrases, bool(ask and not ask.keys), corrects=confirming)

    def meant_by(self, meaning: Fraction | str) -> Choice:
        return self._by_name[meaning] if isinstance(meaning, str) else self._number(meaning)

    def _number(self, number: Fraction) -> SpokenAnswer:
        ask = self._ask
        assert ask
        if ask.about_money and self._hands > 1:
            said = (*words.number(self._hands), "hands", *words.number(number))
            return SpokenAnswer(f"{self._hands} hands of {money_text(number)}", said, number=number)
        if ask.about_money or ask.wants in _UNSIGNED:
            return SpokenAnswer((money_text if ask.about_money else shown)(number), words.number(number), number=number)
        return SpokenAnswer(signed(number), words.signed_number(number), number=number)

    def _answers(self, run: Run, ask: Ask) -> Iterator[tuple[str, Choice]]:
        labelled: dict[str, Choice] = {}
        for offer in sorted(offers_for(run), key=lambda each: each.enabled):
            if choice := self._choice(run, ask, offer):
                labelled[offer.label.lower()] = choice
        for spot in run.entry.sides:
            labelled[spot.name.replace("+", " plus ")] = Edit((spot.key,))
        most_hands = ask.placing.most_hands if ask.placing and not ask.keys else 1
        for hands in range(1, most_hands + 1) if most_hands > 1 else ():
            keys = ("left",) * most_hands + ("right",) * (hands - 1)
            labelled[f"{hands} hand"] = labelled[f"{hands} hands"] = Edit(keys)
        for label, choice in labelled.items():
            yield from ((phrase, choice) for phrase in phrases_for(label))
        for key in ask.keys:
            yield from ((word, labelled[key.label.lower()]) for word in key.said_as)
        yield from labelled.items()

    def _choice(self, run: Run, ask: Ask, offer: Offer) -> Choice | None:
        if not offer.enabled:
            return NotNow(offer.label) if offer.cap and not offer.primary else None
        if ask.only_goes_on and not ask.placing:
            return Onward()
        if ask.keys or offer.key not in (*NUMBER_KEYS, *GO) or offer.slot == ASIDE:
            return None if offer.bet else SpokenAnswer(f"“{offer.label}”", _clips(offer.label), offer.key)
        if offer.key in GO and ask.about_money and run.entry.number is not None:
            return self._number(run.entry.number)
        return Edit((offer.key,)) if offer.key in _CHANGES_THE_BET else None


def _commands(*commands: Command) -> list[tuple[str, Choice]]:
    return [(phrase, command) for command in commands for phrase in phrases_for(command)]


def _clips(label: str) -> Words:
    if (number := number_in(words_of(label))) is not None:
        return words.signed_number(number) if label.startswith("+") else words.number(number)
    name = words.clip_name(label)
    name = _CLIP_FOR.get(name, name)
    return (name,) if name in words.CLIPS else ()
