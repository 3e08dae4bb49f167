"""The filters that apply to the tabs of detail: system, rules and dates."""

from collections.abc import Mapping
from datetime import date, timedelta
from typing import Any, cast

from PySide6.QtCore import QDate, Signal
from PySide6.QtWidgets import QDateEdit, QHBoxLayout, QVBoxLayout, QWidget

from trainer.base.options import options_of
from trainer.game.rules import SEATING, Rules
from trainer.history import statistics
from trainer.history.filters import Filter
from trainer.history.store import Store
from trainer.library import catalog
from trainer.ui.progress.parts import choice, offer_or_all
from trainer.ui.widgets import label

BETWEEN = -1
PERIODS = {"All time": 0, "Today": 1, "Last 7 days": 7, "Last 30 days": 30, "Last 12 months": 365}


def rules_title(rules: Any) -> str:
    """The nearest preset and what differs from it. Seats and limits do not make another game."""
    if not isinstance(rules, Mapping):
        return "Rules not recorded"
    game = {key: each for key, each in options_of(Rules).items() if each.group != SEATING}

    def described(preset: catalog.Preset) -> list[str]:
        return [preset.title] + [
            f"{each.label.lower()}: {'yes' if rules[key] is True else 'no' if rules[key] is False else rules[key]}"
            for key, each in game.items()
            if key in rules
            and rules[key] != each.kind.dump(each.parse(preset.values[key]) if key in preset.values else each.default)
        ]

    nearest = min(catalog.presets().values(), key=lambda preset: len(described(preset)))
    return "; ".join(described(nearest))


def system_title(name: str) -> str:
    system = catalog.find_system(name)
    return system.title if system else name.split(":", 1)[-1] or "System not recorded"


class FilterBar(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._games: dict[str, list[str]] = {}
        self._rules_titles: dict[str, str] = {}
        self.system, self.rules, self.period = choice("Counting system"), choice("Rules"), choice("Period")
        for name, days in (PERIODS | {"Between dates": BETWEEN}).items():
            self.period.addItem(name, days)
        self.since, self.until = QDateEdit(QDate.currentDate().addMonths(-1)), QDateEdit(QDate.currentDate())
        self._dates = QWidget()
        column, boxes, dates = QVBoxLayout(self), QHBoxLayout(), QHBoxLayout(self._dates)
        for layout in (column, boxes, dates):
            layout.setContentsMargins(0, 0, 0, 0)
            layout.setSpacing(8)
        column.addLayout(boxes)
        column.addWidget(self._dates)
        boxes.addStretch()
        dates.addStretch()
        for box in (self.system, self.rules, self.period):
            box.currentIndexChanged.connect(self.changed)
            boxes.addWidget(box)
        for name, edit in (("From", self.since), ("To", self.until)):
            edit.setAccessibleName(name)
            edit.setDisplayFormat("yyyy-MM-dd")
            edit.setMaximumDate(QDate(2999, 12, 31))
            edit.dateChanged.connect(self.changed)
            dates.addWidget(label(name, "muted"))
            dates.addWidget(edit)
        self._dates.hide()
        self.system.hide()
        self.rules.hide()

    def offer(self, store: Store) -> None:
        """Only what the history holds."""
        systems = statistics.answer_counts(store, "system")
        offer_or_all(self.system, "All systems", {name: system_title(name) for name in systems})
        self._games = {}
        for key, rules in store.rule_sets().items():
            if key not in self._rules_titles:
                self._rules_titles[key] = rules_title(rules)
            self._games.setdefault(self._rules_titles[key], []).append(key)
        offer_or_all(self.rules, "All rules", {title: title for title in sorted(self._games)})

    def wanted(self) -> Filter:
        days, game = self.period.currentData(), self.rules.currentData()
        self._dates.setVisible(days == BETWEEN)
        since, until = date.today() - timedelta(days - 1) if days > 0 else None, None
        if days == BETWEEN:
            since, until = sorted(cast("date", edit.date().toPython()) for edit in (self.since, self.until))
        rules = tuple(self._games[game]) if game else None
        return Filter(system=self.system.currentData(), rules=rules, since=since, until=until)
