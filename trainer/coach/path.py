"""The path of lessons, worded for the user's own system and table."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from typing import Any

from trainer.base.numbers import shown, signed
from trainer.counting.convention import Convention
from trainer.counting.count import Reading
from trainer.counting.ramp import Ramp
from trainer.counting.system import System
from trainer.drills.picture import Flash, Matchup, Picture, Recount, Subject, Tray
from trainer.game.cards import DECK_SIZE, parse_card, parse_cards

_ONE_OF_EACH = "2h 3s 4d 5c 6h 7s 8d 9c Ts Ah"


@dataclass(frozen=True)
class Screen:
    title: str
    text: str
    picture: Picture


@dataclass(frozen=True)
class Lesson:
    name: str
    title: str
    about: str
    screens: tuple[Screen, ...]
    drill: str  # none if the lesson is only read
    practice: Mapping[str, object]  # the drill's options after the lesson
    test: Mapping[str, object]  # and in the placement test
    needed: bool  # with this system


@dataclass(frozen=True)
class Course:
    system: System
    decks: int
    convention: Convention
    ramp: Ramp

    def lessons(self, data: Mapping[str, Any]) -> list[Lesson]:
        """`data` is laid out as resources/lessons.toml."""
        words = self._words()
        return [
            Lesson(
                name,
                lesson["title"],
                lesson["about"].format_map(words),
                tuple(self._screen(screen, words) for screen in lesson["screens"] if self._applies(screen)),
                lesson.get("drill", ""),
                lesson.get("practice", {}),
                lesson.get("test", {}),
                self._applies(lesson),
            )
            for name, lesson in data.items()
        ]

    def _applies(self, part: Mapping[str, Any]) -> bool:
        kind = "undivided" if self.system.divisor is None else "divided"
        return part.get("only") in (None, kind, "unbalanced" if self.system.imbalance else "balanced")

    def _screen(self, screen: Mapping[str, Any], words: Mapping[str, str]) -> Screen:
        facts = tuple((name.format_map(words), value.format_map(words)) for name, value in screen.get("facts", ()))
        title, text = (screen[key].format_map(words) for key in ("title", "text"))
        return Screen(title, text, Picture(self._subject(screen, words), facts))

    def _subject(self, screen: Mapping[str, Any], words: Mapping[str, str]) -> Subject:
        if "tray" in screen:
            return Tray(round(screen["tray"] * DECK_SIZE * self.decks), self.decks, marked=True)
        cards = tuple(parse_cards(screen["cards"].format_map(words)))
        if "up" in screen:
            return Matchup(cards, parse_card(screen["up"]))
        tags = [self.system.tag(card) for card in cards]
        if screen.get("under") == "count":
            tags = list(accumulate(tags, initial=self.system.initial_count(self.decks)))[1:]
        return Recount(cards, tuple(map(signed, tags))) if "under" in screen else Flash(cards)

    def _words(self) -> dict[str, str]:
        system, half = self.system, Fraction(self.decks, 2)
        cards = parse_cards(_ONE_OF_EACH)
        cards += [red for card in cards if system.tag(red := card._replace(suit="d")) != system.tag(card)]
        cards.sort(key=lambda card: -system.tag(card))
        running = Fraction(2 * self.decks)
        reading = Reading.of(running, half, system, self.convention)
        (_, least), *raises = self.ramp.steps
        top_count, top_units = max(self.ramp.steps, key=lambda step: step[1])
        rounding = {"floor": "down", "truncate": "toward zero", "round": "to the nearest whole number"}
        per = system.divisor or 1
        return {
            "system": system.title,
            "legend": system.legend(),
            "every_rank": " ".join(f"{card.rank}{card.suit}" for card in cards),
            "start": signed(system.initial_count(self.decks)),
            "key_count": signed(system.key_count(self.decks) or 0),
            "pivot": signed(system.pivot(self.decks) or 0),
            "deck_total": signed(system.imbalance),
            "shoe": "one deck" if self.decks == 1 else f"{self.decks} decks",
            "half": shown(half),
            "quarter": shown(half / 2),
            "three_quarters": shown(3 * half / 2),
            "count": "running count" if system.divisor is None else "true count",
            "Count": "Running count" if system.divisor is None else "True count",
            "divisor": {1: "decks", 0.5: "half decks", 0.25: "quarter decks"}.get(
                float(per), f"lots of {shown(per)} decks"
            ),
            "running": signed(running),
            "divide_by": shown(half / per),
            "true": signed(reading.level),
            "rounding": rounding[self.convention.tc_rounding],
            "least_units": shown(least),
            "first_raise": signed(raises[0][0] if raises else top_count),
            "top_count": signed(top_count),
            "top_units": shown(top_units),
            "ramp": ", ".join(f"{shown(units)} from {signed(count)}" for count, units in raises) or "the same always",
        }
