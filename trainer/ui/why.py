"""Why a play is right: every action's value, and how the best ones cross as the count changes."""

from functools import partial
from importlib import import_module
from itertools import pairwise
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QGridLayout, QLabel, QVBoxLayout, QWidget

from trainer.base.numbers import signed
from trainer.counting.derived import Progress
from trainer.counting.strategy import Strategy
from trainer.drills.script import Play
from trainer.game.cards import value_name
from trainer.game.hand import INSURANCE, Action, total
from trainer.ui.jobs import Jobs
from trainer.ui.widgets import label, set_role

if TYPE_CHECKING:
    from trainer.practice.explaining import Explanation
    from trainer.ui.charts.curves import CurvePlot

_WIDE = 620  # from here on, the plot stands beside the figures


def crossing_words(found: "Explanation") -> str:
    """Where the best of the plotted plays changes, between the counts that were worked out."""
    counts, curves = found.counts, found.curves
    if len(counts) < 2 or len(curves) < 2:
        return ""
    best = [max((curve[place], action) for action, curve in curves.items())[1] for place in range(len(counts))]
    axis, said = "running count" if found.by_running_count else "true count", []
    for place, (below, above) in enumerate(pairwise(best)):
        if below is not above:
            before, after = (curves[above][at] - curves[below][at] for at in (place, place + 1))
            count = counts[place] + (counts[place + 1] - counts[place]) * before / (before - after)
            said.append(f"{above.capitalize()} overtakes {below} at a {axis} of about {signed(round(count, 1))}.")
    low, high = signed(round(counts[0])), signed(round(counts[-1]))
    return " ".join(said) or f"{best[0].capitalize()} stays ahead at every {axis} from {low} to {high}."


def _matchup(play: Play) -> str:
    situation = play.situation
    if situation.other:
        hands = (",".join(value_name(card.value) for card in cards) for cards in (situation.cards, situation.other))
        return f"{' and '.join(hands)} v {value_name(situation.up.value)}: switch or keep"
    points, soft = total(situation.cards)
    cards = ",".join(value_name(card.value) for card in situation.cards)
    hand = f"{cards} ({f'soft {points}' if soft else points}) v {value_name(situation.up.value)}"
    return f"Insurance with {hand}" if situation.allowed == INSURANCE else hand


def _explain(strategy: Strategy, play: Play, also: list[Action], progress: Progress) -> "Explanation":
    from trainer.practice.explaining import explain

    found = explain(strategy, play, also, progress)
    import_module("trainer.ui.charts.curves")  # slow, and it builds no widget, so it is done off the GUI thread
    return found


class WhyPanel(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.jobs = Jobs(self)
        self.plot: CurvePlot | None = None
        self.heading, self.reason, self.note = label("", "heading"), label(""), label("", "muted")
        self.crossing = label("")
        self.rows = [(label(""), label(""), label("", "muted")) for _ in range(5)]  # no hand has more plays
        self.setAccessibleName("Why")
        figures = QGridLayout()
        figures.setHorizontalSpacing(12)
        figures.setVerticalSpacing(3)
        figures.setColumnStretch(2, 1)
        for place, row in enumerate(self.rows):
            row[1].setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            for column, each in enumerate(row):
                each.setWordWrap(False)
                figures.addWidget(each, place, column)
        words, self._curves = QVBoxLayout(), QVBoxLayout()
        words.setSpacing(8)
        words.addWidget(self.heading)
        words.addWidget(self.reason)
        words.addLayout(figures)
        words.addWidget(self.note)
        words.addStretch()
        self._curves.addWidget(self.crossing)
        self._halves = QBoxLayout(QBoxLayout.Direction.TopToBottom, self)
        self._halves.setContentsMargins(0, 0, 0, 0)
        self._halves.addLayout(words)
        self._halves.addLayout(self._curves, 1)
        self._clear()

    def show_play(self, strategy: Strategy, play: Play, chosen: Action | None = None) -> None:
        advice = strategy.advise(play.situation, play.count)
        self._clear()
        self.heading.setText(_matchup(play))
        self.reason.setText(advice.reason)
        self._say("Working out each play…", "muted")
        also = [each for each in (advice.action, chosen) if each and each in play.situation.allowed]
        self.jobs.replace(
            partial(_explain, strategy, play, also),
            partial(self._show, play, advice.action, chosen),
            lambda why: self._say(f"These plays cannot be priced: {why}.", "warn"),
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        wide = self.width() >= _WIDE
        self._halves.setDirection(QBoxLayout.Direction.LeftToRight if wide else QBoxLayout.Direction.TopToBottom)
        self._halves.setSpacing(28 if wide else 8)
        self._halves.setStretch(0, 2 * wide)
        self._halves.setStretch(1, 3)
        self._curves.setSpacing(6)

    def _clear(self) -> None:
        self.crossing.clear()
        for row in self.rows:
            for each in row:
                each.hide()
        if self.plot:
            self.plot.hide()

    def _say(self, text: str, role: str) -> None:
        self.note.setText(text)
        set_role(self.note, role)

    def _show(self, play: Play, expected: Action, chosen: Action | None, found: "Explanation") -> None:
        for row, (action, value) in zip(self.rows, found.values.items(), strict=False):
            marks = [mark for mark, play in (("✓ chart", expected), ("your play", chosen)) if play is action]
            percent = f"{round(value, 2) + 0:+.2f}%".replace("-", "−")
            _fill(row, (action.capitalize(), percent, ", ".join(marks)), "good" if action is expected else "")
        cards = f"the very {sum(play.unseen)} cards unseen" if play.unseen else "typical cards for this count"
        note = f"In percent of the bet, with {cards}."
        best = next(iter(found.values))
        if found.values[best] - found.values[expected] >= 0.005:
            note += f" These cards favour {best}, but answers are graded by the chart."
        self._say(note, "muted")
        if words := crossing_words(found):
            self.crossing.setText(words)
            self._plot().display(found)

    def _plot(self) -> "CurvePlot":
        from trainer.ui.charts.curves import CurvePlot

        if self.plot is None:
            self.plot = CurvePlot()
            self._curves.addWidget(self.plot, 1)
        self.plot.show()
        return self.plot


def _fill(row: tuple[QLabel, ...], texts: tuple[str, ...], role: str) -> None:
    for each, text in zip(row, texts, strict=True):
        each.setText(text)
        set_role(each, role)
        each.show()
