"""A lesson's pages and questions, worded and illustrated for the user's own system, chart and bets."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from random import Random
from typing import Any

from trainer.base.numbers import signed
from trainer.base.words import capitalised
from trainer.coach.course import figures, index_pages
from trainer.coach.course.figures import Figure
from trainer.coach.course.outline import Lesson
from trainer.coach.course.placeholders import lesson_words, ramp_steps
from trainer.coach.course.tag_groups import SIGNS, tag_figure
from trainer.counting.betting import Betting
from trainer.counting.chart import Spot
from trainer.counting.strategy import Strategy
from trainer.drills.lessons.chart_parts import ChartPart, without
from trainer.drills.picture import Picture, Tray
from trainer.game.cards import ACE, UPCARDS, parse_card, parse_cards
from trainer.game.hand import Action

_CODES = {Action.HIT: "H", Action.STAND: "S", Action.DOUBLE: "D", Action.SPLIT: "P", Action.SURRENDER: "R"}


@dataclass(frozen=True)
class LessonPage:
    title: str
    text: str
    figure: Figure


@dataclass(frozen=True)
class ChoiceQuestion:
    """Its answer is never logged, so it cannot touch the skills, readiness or the coach."""

    text: str
    figure: Figure
    choices: tuple[str, ...]
    right: int
    why: str


class Teaching:
    def __init__(self, lesson: Lesson, strategy: Strategy, betting: Betting) -> None:
        """The strategy needs its charts only if the lesson uses one."""
        self.lesson, self._strategy, self._betting = lesson, strategy, betting
        self._words = lesson_words(strategy, betting)

    def pages(self) -> list[LessonPage]:
        pages = [
            LessonPage(self._worded(page["title"]), self._worded(page["text"]), self._figure(page))
            for page in self.lesson.pages
        ]
        for key, index in self.lesson.indices.items():
            line = index_pages.threshold(self._strategy, key, index)
            figure = figures.Thresholds(capitalised(index_pages.count_name(self._strategy, index)), (line,))
            pages.append(LessonPage(line.heading, index_pages.index_text(self._strategy, key, index), figure))
        return pages

    def questions(self, rng: Random) -> list[ChoiceQuestion]:
        questions = []
        for data in rng.sample(self.lesson.questions, len(self.lesson.questions)):
            order = rng.sample(range(len(data["choices"])), len(data["choices"]))  # the first is the right one
            mixed = tuple(self._worded(data["choices"][place]) for place in order)
            text, why = self._worded(data["text"]), self._worded(data["why"])
            questions.append(ChoiceQuestion(text, self._figure(data), mixed, order.index(0), why))
        return questions

    def help(self) -> Figure | None:
        """What stands beside the cards while the user tries."""
        return self._named_figure(self.lesson.help) if self.lesson.help else None

    def _worded(self, text: str) -> str:
        return text.format_map(self._words).strip()

    def _figure(self, data: Mapping[str, Any]) -> Figure:
        rules = self._strategy.rules
        if "groups" in data:
            return figures.CardGroups(tuple(self._group(*group) for group in data["groups"]))
        if "trail" in data:
            return self._trail(data["trail"])
        if "tray" in data:
            facts = tuple((name, self._worded(value)) for name, value in data["facts"])
            return Picture(Tray(round(data["tray"] * rules.cards), rules.decks, marked=True), facts)
        if "signals" in data:
            return figures.HandSignals(tuple(map(tuple, data["signals"])))
        if "bars" in data:
            return figures.EdgeBars(tuple(map(tuple, data["bars"])))
        return self._named_figure(data["figure"])

    def _named_figure(self, name: str) -> Figure:
        strategy, count_name = self._strategy, capitalised(self._words["count"])
        match name:
            case "shoe" | "shuffler":
                return figures.CardSupply(is_continuous=name == "shuffler")
            case "chart":
                return self._chart_rows
            case "ramp":
                return figures.RampChips(count_name, tuple(ramp_steps(strategy, self._betting)))
            case "indices":
                lines = (index_pages.threshold(strategy, key, index) for key, index in self.lesson.indices.items())
                return figures.Thresholds(count_name, tuple(lines))
            case "key-count":
                key = self._words["key_count"]
                below, above = (f"below {key}", "The casino's edge"), (f"{key} or higher", "Your edge")
                return figures.Thresholds(count_name, (figures.Threshold(f"The key count is {key}", (), below, above),))
            case "tags":
                return tag_figure(strategy.system)
        return tag_figure(strategy.system, SIGNS[name.removesuffix("-tags")])

    def _group(self, heading: str, cards: str, caption: str) -> figures.CardGroup:
        laid = tuple(None if name == "?" else parse_card(name) for name in cards.split())
        return figures.CardGroup(heading, laid, self._worded(caption))

    def _trail(self, names: str) -> figures.CountTrail:
        system, cards = self._strategy.system, parse_cards(names)
        tags = [system.tag(card) for card in cards]
        counts = accumulate(tags, initial=system.initial_count(self._strategy.rules.decks))
        return figures.CountTrail(tuple(cards), tuple(map(signed, tags)), tuple(map(signed, counts)))

    @cached_property
    def _chart_rows(self) -> figures.ChartRows:
        part = ChartPart(self._strategy, self.lesson.part)
        rows = dict.fromkeys(spot._replace(up=ACE) for spot in part.plays)
        return figures.ChartRows(
            tuple((_row_title(row), tuple(_code(part, row._replace(up=up)) for up in UPCARDS)) for row in rows)
        )


def _code(part: ChartPart, spot: Spot) -> str:
    if spot not in part.plays:
        return ""
    play = part.plays[spot]
    if play is Action.DOUBLE and part.strategy.basic_play(without(part.hands[spot], play)) is Action.STAND:
        return "Ds"
    return _CODES[play]


def _row_title(spot: Spot) -> str:
    if spot.kind == "pair":
        name = "A" if spot.row == ACE else str(spot.row)
        return f"{name}, {name}"
    return f"A, {spot.row - 11} ({spot.row})" if spot.kind == "soft" else str(spot.row)
