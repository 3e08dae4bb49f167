"""A lesson's pages and questions, worded and illustrated for the user's own system, chart and bets."""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate
from random import Random
from typing import Any

from trainer.base.numbers import signed
from trainer.base.words import capitalised
from trainer.coach.course import exercises, figures, game_figures, index_pages, side_pages
from trainer.coach.course.cases import cases_of, filled, laid_out
from trainer.coach.course.figures import Figure
from trainer.coach.course.outline import SECOND_COUNT, SIDE_BETS, Lesson
from trainer.coach.course.placeholders import division_words, lesson_words, ramp_steps, second_count_words
from trainer.coach.course.quiz import ChoiceQuestion, choices_to_pass
from trainer.coach.course.tag_groups import tag_figure
from trainer.counting.betting import Betting
from trainer.counting.chart import Spot
from trainer.counting.count import Count
from trainer.counting.index_groups import index_groups
from trainer.counting.sides import INSURANCE_BET
from trainer.counting.strategy import Strategy
from trainer.counting.system import System
from trainer.drills.lessons.choosing import TaughtPoint
from trainer.drills.lessons.points import dividing
from trainer.drills.lessons.points.chart import ChartPart
from trainer.drills.lessons.points.tags import SIGNS
from trainer.drills.picture import Picture, Tray
from trainer.game.cards import ACE, UPCARDS, parse_cards
from trainer.game.hand import Action
from trainer.library.setup import Setup
from trainer.library.sides import uses_of_second_count
from trainer.practice import notation


@dataclass(frozen=True)
class LessonPage:
    title: str
    text: str
    figure: Figure


class Teaching:
    def __init__(self, lesson: Lesson, strategy: Strategy, betting: Betting) -> None:
        """The strategy needs its charts only if the lesson uses one."""
        self.lesson, self._strategy, self._betting = lesson, strategy, betting
        self._words = lesson_words(strategy, betting)
        if lesson.second:
            self._words |= second_count_words(lesson.second, strategy.rules.decks)

    def pages(self) -> list[LessonPage]:
        """One whose points cannot come up in the user's game is left out."""
        points = self._points
        shown = (
            page
            for page in self.lesson.pages
            if not (points and page["teaches"]) or any(map(points.get, page["teaches"]))
        )
        pages = list(map(self._page, shown))
        pages += [
            LessonPage(bet.title, side_pages.bet_text(bet), side_pages.pay_table(bet)) for bet in self.lesson.side_bets
        ]
        for group in index_groups(self.lesson.indices):
            line = index_pages.threshold(self._strategy, group)
            count_name = index_pages.count_name(self._strategy, next(iter(group.values())))
            figure = figures.Thresholds(capitalised(count_name), (line,))
            pages.append(LessonPage(line.heading, index_pages.index_text(self._strategy, group), figure))
        return pages

    def questions(self, seed: int) -> list[ChoiceQuestion]:
        """One on each point, in the order of the pages. The next seed takes the next case of each."""
        rng, questions = Random(seed), []
        for point in self.lesson.points:
            if cases := cases_of(point, self.lesson.questions, self._words):
                data = cases[(zlib.crc32(point.encode()) + seed) % len(cases)]
                question = ChoiceQuestion(data["text"], self._figure(data, rng), tuple(data["choices"]), 0, data["why"])
                questions.append(question.shuffled(rng))
        return questions

    def what_passes(self) -> str:
        if questions := len(self.questions(0)):
            return exercises.to_pass(questions, choices_to_pass(questions))
        return exercises.what_passes(self.lesson, sum(map(len, (self._points or {}).values())))

    def help(self) -> Figure | None:
        """What stands beside the cards while the user tries."""
        return self._named_figure(self.lesson.help) if self.lesson.help else None

    @property
    def _system(self) -> System:
        """The one that the lesson is about."""
        return self.lesson.second.system if self.lesson.second else self._strategy.system

    @cached_property
    def _points(self) -> dict[str, list[TaughtPoint]] | None:
        return exercises.points_of(self.lesson, self._strategy, self._betting)

    def _page(self, data: Mapping[str, Any]) -> LessonPage:
        if data.get("figure") == "fresh-shoe":
            data = filled(data, self._words)
            return LessonPage(data["title"], data["text"], self._worked(self._strategy.fresh_shoe))
        if data.get("figure") != "division":
            data = filled(data, self._words)
            return LessonPage(data["title"], data["text"], self._figure(data, Random(0)))
        (point,) = data["teaches"]
        example = dividing.example(point, self._strategy)
        assert example
        data = filled(data, self._words | division_words(self._strategy, example))
        return LessonPage(data["title"], data["text"], self._worked(example.count))

    def _worked(self, count: Count) -> Picture:
        picture = dividing.picture_of(self._strategy, count)
        return replace(picture, facts=(*picture.facts, ("True count", signed(self._strategy.reading(count).level))))

    def _figure(self, data: Mapping[str, Any], rng: Random) -> Figure:
        rules = self._strategy.rules
        if data.get("groups"):
            groups = (
                figures.CardGroup(head, laid_out(cards, rules.deck, rng), caption)
                for head, cards, caption in data["groups"]
            )
            return figures.CardGroups(tuple(groups))
        if "trail" in data:
            return self._trail(data["trail"])
        if "tray" in data:
            tray = Tray.of(rules, round((1 - data["tray"]) * rules.cards), marked=True)
            return Picture(tray, tuple(map(tuple, data["facts"])))
        if "signals" in data:
            return figures.HandSignals(tuple(map(tuple, data["signals"])))
        if "bars" in data:
            return figures.EdgeBars(tuple(map(tuple, data["bars"])))
        if data["figure"] == "changes":
            return game_figures.sheet_figure(exercises.changes_in(self._strategy).sheet(data["teaches"][0]))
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
                lines = (index_pages.threshold(strategy, group) for group in index_groups(self.lesson.indices))
                return figures.Thresholds(count_name, tuple(lines))
            case "key-count":
                key = self._words["key_count"]
                below, above = (f"below {key}", "The casino's edge"), (f"{key} or higher", "Your edge")
                return figures.Thresholds(count_name, (figures.Threshold(f"The key count is {key}", (), below, above),))
            case "tags":
                return tag_figure(self._system)
            case "bonuses":
                return game_figures.bonus_figure(strategy.rules.bonuses)
            case "worth":
                return game_figures.worth_figure(strategy)
            case "triggers":
                return side_pages.triggers(self.lesson.side_bets)
        return tag_figure(strategy.system, SIGNS[name.removesuffix("-tags")])

    def _trail(self, names: str) -> figures.CountTrail:
        system, cards = self._system, parse_cards(names)
        tags = [system.tag(card) for card in cards]
        counts = accumulate(tags, initial=system.initial_count(self._strategy.rules.decks))
        return figures.CountTrail(tuple(cards), tuple(map(signed, tags)), tuple(map(signed, counts)))

    @cached_property
    def _chart_rows(self) -> figures.ChartRows:
        part = ChartPart(self._strategy, self.lesson.part)
        rows = dict.fromkeys(spot._replace(up=ACE) for spot in part.plays)
        return figures.ChartRows(
            tuple(
                (game_figures.row_title(row), tuple(_code(part, row._replace(up=up)) for up in UPCARDS)) for row in rows
            )
        )


def worked_out(lesson: Lesson, setup: Setup, strategy: Strategy, betting: Betting) -> Teaching:
    """Finds the side bets' triggers, or the plays that differ. That takes a moment, so ask on a worker."""
    names = list(setup.rules.side_offers) if lesson.exercise == SIDE_BETS else []
    if lesson.exercise == SECOND_COUNT:
        names = [name for name in uses_of_second_count(setup) if name == INSURANCE_BET]
        lesson = replace(lesson, second=side_pages.kept_beside(setup))
    lesson = replace(lesson, side_bets=tuple(side_pages.taught_bet(setup, name) for name in names))
    teaching = Teaching(lesson, strategy, betting)
    teaching.pages()
    return teaching


def _code(part: ChartPart, spot: Spot) -> str:
    if spot not in part.plays:
        return ""
    play = part.plays[spot]
    if play is Action.DOUBLE and part.instead(spot) is Action.STAND:
        return "Ds"
    return notation.LETTERS[play]
