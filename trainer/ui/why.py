"""Why a play is right: a sentence to remember, then each play's value, and how the count changes those."""

from collections.abc import Sequence
from functools import partial
from importlib import import_module
from itertools import pairwise
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QGridLayout, QLabel, QVBoxLayout, QWidget

from trainer.base.numbers import signed
from trainer.base.words import capitalised, counted
from trainer.counting.chart import DOUBLED_CASES
from trainer.counting.derived import Progress
from trainer.counting.maxims import maxim
from trainer.counting.strategy import Strategy
from trainer.drills.picture import SUITINGS
from trainer.drills.script import Play
from trainer.game.bonuses import Suiting
from trainer.game.cards import ACE, Card
from trainer.game.hand import INSURANCE, Action, total
from trainer.practice.pricing import LEAST_COST, NEARLY_A_TIE
from trainer.ui.glossary.terms import explained
from trainer.ui.jobs import DIED, Jobs
from trainer.ui.theme import zoomed
from trainer.ui.threads import create_qt_classes
from trainer.ui.widgets import label, set_role

if TYPE_CHECKING:
    from trainer.practice.explaining import Explanation
    from trainer.ui.charts.curves import CurvePlot

_WIDE = 620  # from here on, the plot stands beside the figures
_TALLEST_PLOT = 24  # lines of text
_DOING = {
    Action.HIT: "hitting",
    Action.STAND: "standing",
    Action.DOUBLE: "doubling",
    Action.SPLIT: "splitting",
    Action.SURRENDER: "surrendering",
    Action.RESCUE: "rescuing",
    Action.INSURE: "insuring",
    Action.DECLINE: "declining",
    Action.PLAY_ON: "playing on",
    Action.SWITCH: "switching",
    Action.KEEP: "keeping",
}


def crossing_words(found: "Explanation") -> str:
    """Where the best of the plotted plays changes, between the counts that were worked out."""
    counts, curves = found.counts, found.curves
    if len(counts) < 2 or len(curves) < 2:
        return ""
    best = [max((curve[place], action) for action, curve in curves.items())[1] for place in range(len(counts))]
    axis = "running count" if found.by_running_count else "true count"
    said = []
    for place, (below, above) in enumerate(pairwise(best)):
        if below is not above:
            before, after = (curves[above][at] - curves[below][at] for at in (place, place + 1))
            count = counts[place] + (counts[place + 1] - counts[place]) * before / (before - after)
            where = f"a {axis} of about {signed(round(count, 1))}"
            said.append(f"With these cards, {_DOING[above]} overtakes {_DOING[below]} at {where}.")
    low, high = signed(round(counts[0])), signed(round(counts[-1]))
    if said:
        return " ".join(said)
    if best[0] is not next(iter(curves)):  # the first is the chart's play, and no other is called the best
        return f"The plot shows what each play is worth at a {axis} from {low} to {high}."
    return f"With these cards, {_DOING[best[0]]} is best at every {axis} from {low} to {high}."


def _card_name(card: Card) -> str:
    return "A" if card.value == ACE else str(card.value)


def _hand_name(cards: Sequence[Card]) -> str:
    return ",".join(map(_card_name, cards))


def _matchup(strategy: Strategy, play: Play) -> str:
    situation = play.situation
    against = f"against the dealer's {'ace' if situation.up.value == ACE else situation.up.value}"
    if situation.allowed == INSURANCE:
        return f"Insurance {against}"
    if situation.other:
        return f"{_hand_name(situation.cards)} and {_hand_name(situation.other)} {against}"
    points, soft = total(situation.cards)
    cards = _hand_name(situation.cards)
    if situation.doubled:
        cards += f", {DOUBLED_CASES[situation.doubled - 1]}"
    elif strategy.chart.goes_by_suits(situation):
        cards += f" {SUITINGS[Suiting.of(situation.cards)]}"
    return f"{'Soft' if soft else 'Hard'} {points} ({cards}) {against}"


def _gap_words(values: dict[Action, float], expected: Action) -> str:
    """Where the figures put another play a little or far ahead of the chart's, this says how both can be right."""
    best = next(iter(values))
    gap = values[best] - values[expected]
    if gap < LEAST_COST:
        return ""
    if gap < NEARLY_A_TIE:
        return f"{capitalised(_DOING[expected])} and {_DOING[best]} are nearly a tie here, so keep to your chart."
    return "No chart can follow every card and every count. Your chart's play is still the one to learn."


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
        self.heading = explained("", "muted")
        self.maxim = explained("", "heading")
        self.reason = explained("")
        self.note = explained("", "muted")
        self.gap = explained("", "muted")
        self.crossing = explained("")
        self.rows = [(label(""), label(""), label("", "muted")) for _ in range(5)]  # no hand has more plays
        self.setAccessibleName("Why")
        figures = QGridLayout()
        figures.setHorizontalSpacing(12)
        figures.setVerticalSpacing(3)
        figures.setColumnStretch(2, 1)
        for place, row in enumerate(self.rows):
            row[1].setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            for column, each in enumerate(row):
                each.setWordWrap(each is row[-1])
                figures.addWidget(each, place, column)
        words, self._curves = QVBoxLayout(), QVBoxLayout()
        words.setSpacing(8)
        words.addWidget(self.heading)
        words.addWidget(self.maxim)
        words.addWidget(self.reason)
        words.addWidget(self.note)
        words.addLayout(figures)
        words.addWidget(self.gap)
        words.addStretch()
        self._curves.addWidget(self.crossing)
        self._halves = QBoxLayout(QBoxLayout.Direction.TopToBottom, self)
        self._halves.setContentsMargins(0, 0, 0, 0)
        self._halves.addLayout(words)
        self._halves.addLayout(self._curves, 1)
        self._clear()

    def show_play(self, strategy: Strategy, play: Play, chosen: Action | None = None) -> None:
        strategy = strategy if play.has_count else strategy.basic_only
        advice = strategy.advise(play.situation, play.count)
        self._clear()
        self.heading.setText(_matchup(strategy, play))
        self.maxim.setText(
            maxim(strategy.rules, play.situation, advice, strategy.basic_play(play.situation), strategy.basic)
        )
        self.reason.setText(advice.reason)
        self._say("Working out what each play is worth…", "muted")
        also = [each for each in (advice.action, chosen) if each and each in play.situation.allowed]
        create_qt_classes()
        self.jobs.replace(
            partial(_explain, strategy, play, also),
            partial(self._show, play, advice.action, chosen),
            lambda why: self._say(why if why == DIED else f"These plays cannot be priced, because {why}.", "warn"),
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        wide = self.width() >= zoomed(_WIDE)
        self._halves.setDirection(QBoxLayout.Direction.LeftToRight if wide else QBoxLayout.Direction.TopToBottom)
        self._halves.setSpacing(28 if wide else 8)
        self._halves.setStretch(0, 2 * wide)
        self._halves.setStretch(1, 3)
        self._curves.setSpacing(6)

    def _clear(self) -> None:
        self.crossing.clear()
        self.gap.hide()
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
            marks = [mark for mark, play in (("✓ your chart", expected), ("your play", chosen)) if play is action]
            percent = f"{round(value, 2) + 0:+.2f}%".replace("-", "−")
            _fill(
                row,
                (action.replace("-", " ").capitalize(), percent, ", ".join(marks)),
                "good" if action is expected else "",
            )
        cards = "a typical shoe at this count" if play.has_count else "a fresh shoe"
        if play.unseen:
            cards = f"the {counted(sum(play.unseen), 'card')} still to come"
        bet = "your first bet" if play.situation.doubled else "your bet"
        self._say(f"On average each play wins (+) or loses (−) this share of {bet}, for {cards}.", "muted")
        self.gap.setText(_gap_words(found.values, expected))
        self.gap.setVisible(bool(self.gap.text()))
        if play.has_count and (words := crossing_words(found)):
            self.crossing.setText(words)
            self._plot().display(found)

    def _plot(self) -> "CurvePlot":
        from trainer.ui.charts.curves import CurvePlot

        if self.plot is None:
            self.plot = CurvePlot()
            self.plot.setMaximumHeight(_TALLEST_PLOT * self.fontMetrics().height())
            self._curves.addWidget(self.plot, 1)
            self._curves.addStretch()
        self.plot.show()
        return self.plot


def _fill(row: tuple[QLabel, ...], texts: tuple[str, ...], role: str) -> None:
    """Only the mark takes the role's colour, since each play has a colour of its own."""
    for each, text in zip(row, texts, strict=True):
        each.setText(text)
        each.show()
    set_role(row[-1], role)
