"""The Journal's first tab: the totals, whether it is luck, and the win against the expected one."""

from collections.abc import Mapping, Sequence
from datetime import date
from fractions import Fraction

from PySide6.QtWidgets import QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from trainer.base.money import money_text
from trainer.base.words import counted, sentences, short_date
from trainer.history.journal.entry import JournalEntry
from trainer.journal.luck import Luck, hours_played, luck_in_words
from trainer.journal.ramp_check import RampCheck
from trainer.journal.summary import Point, Total, can_be_judged, record_of, running, scored_records, total_of
from trainer.journal.wording import played, unbroken
from trainer.readiness.result import Readiness
from trainer.ui.columns import Columns
from trainer.ui.glossary.terms import explained
from trainer.ui.lab.plot_panel import PlotPanel
from trainer.ui.progress.parts import Blank
from trainer.ui.switch import Switch
from trainer.ui.tile import Tile
from trainer.ui.widgets import Panel, button, label, set_role

_QUESTION = "Is it luck, or is it me?"
_MOST_POINTS = 200
_SMALL_FIGURE = 1.6  # times the text, so that three large sums fit side by side in a small window
_MOST_OF_THE_ROOM = 1000  # a stretch factor
_BANDS = "Luck puts 2 perfect counters in 3 within the inner band, and 19 in 20 within the outer one."


class AdviceLine(QWidget):
    """A sentence with a button beside it. It hides while it has nothing to say."""

    def __init__(self, verb: str, role: str) -> None:
        super().__init__()
        self.words = explained("", role)
        self.row = row = QHBoxLayout(self)
        self.button: QPushButton = button(verb)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self.words, 1)
        row.addWidget(self.button)
        self.hide()

    def say(self, text: str, offered: bool = True) -> None:
        self.words.setText(text)
        self.button.setVisible(offered)
        self.setVisible(bool(text))


class JournalOverview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.bankroll, self.expected = Tile("Bankroll"), Tile("Expected win")
        self.result, self.net = Tile("Result"), Tile("Net")  # the net takes the result's place where there are costs
        self.warning = AdviceLine("See why", "bad")
        self.untimed, self.keep_untimed = AdviceLine("Reprice", "warn"), button("Keep the old price")
        self.untimed.row.addWidget(self.keep_untimed)
        self.headline, self.meaning, self.perfect = label("", "heading"), explained(""), explained("", "muted")
        self.readiness, self.left_out = AdviceLine("Get a score", "muted"), AdviceLine("Name the table…", "warn")
        self.plot, self.blank = PlotPanel("", "$"), Blank()
        self.switch, self._question = Switch("The answer or the plot", [_QUESTION, "Plot"]), label(_QUESTION, "heading")
        self._is_low = self._has_plot = self._has_sessions = False
        self._answer_panel = answer = Panel()
        answer.setAccessibleName(_QUESTION)
        answer.body.setContentsMargins(12, 10, 12, 10)
        answer.body.setSpacing(7)
        for each in (self._question, self.headline, self.meaning, self.perfect, self.readiness, self.left_out):
            answer.body.addWidget(each)
        outcome = QWidget()
        either = QVBoxLayout(outcome)
        either.setContentsMargins(0, 0, 0, 0)
        either.addWidget(self.result)
        either.addWidget(self.net)
        self._tiles = Columns([self.bankroll, outcome, self.expected])
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 12, 0, 0)
        column.setSpacing(8)
        for part in (self._tiles, self.warning, self.untimed, self.switch, answer):
            column.addWidget(part)
        column.addWidget(self.plot, _MOST_OF_THE_ROOM)
        column.addWidget(self.blank, _MOST_OF_THE_ROOM)
        column.addStretch(1)
        self.switch.changed.connect(self._arrange)
        self._tiles.hide()
        self._arrange()

    def place_plot(self, apart: bool) -> None:
        """In the answer's place on demand, or under it."""
        self._is_low = apart
        smaller = f"font-size: {self.font().pointSizeF() * _SMALL_FIGURE:.0f}pt" if apart else ""
        for tile in (self.bankroll, self.result, self.net, self.expected):
            if tile.figure.styleSheet() != smaller:
                tile.figure.setStyleSheet(smaller)
        self._arrange()

    def display(
        self,
        entries: Sequence[JournalEntry],
        waiting: set[str],
        bankroll: Fraction | None,
        scores: Mapping[str, Readiness],
    ) -> None:
        """`entries` are of every kind."""
        total, sessions = total_of(entries), [entry for entry in entries if entry.is_session]
        self._has_sessions = bool(sessions)
        self._tiles.setVisible(bool(total.entries) or bankroll is not None)
        self._show_figures(total, bankroll, bool(waiting))
        self._answer(sessions, total, scores, any(entry.id in waiting for entry in sessions))
        self._list_left_out([entry for entry in sessions if not can_be_judged(entry) and entry.id not in waiting])
        self._draw(sessions, total.has_costs)
        self._arrange()

    def _arrange(self) -> None:
        takes_turns = self._is_low and self._has_plot
        self.switch.setVisible(takes_turns)
        self._question.setVisible(not takes_turns)
        self._answer_panel.setVisible(self._has_sessions and not (takes_turns and self.switch.place))
        self.plot.setVisible(self._has_plot and not (takes_turns and not self.switch.place))
        self.blank.setVisible(not self._has_sessions)

    def _show_figures(self, total: Total, bankroll: Fraction | None, is_waiting: bool) -> None:
        if bankroll is None:
            self.bankroll.say("Not set", "Enter it on the Bankroll tab.")
        else:
            self.bankroll.say(money_text(round(bankroll)), "Your real money for blackjack.")
        result = money_text(round(total.result), signed=True)  # the tiles have no room for cents
        costs = money_text(abs(round(total.costs)))
        self.result.say(result, f"In {played(total)}.")
        self.net.say(
            money_text(round(total.net), signed=True),
            f"{result} at the table, "
            + (f"less {costs} of costs." if total.costs >= 0 else f"and {costs} from comps."),
        )
        self.result.setVisible(not total.has_costs)
        self.net.setVisible(total.has_costs)
        if total.expected is None:
            self.expected.say("–", "It is being worked out." if is_waiting else "No session has one yet.")
            return
        if total.with_expected < total.sessions:
            detail = f"For {total.with_expected:,} of the {total.sessions:,} sessions"
        else:
            detail = "If you made no mistakes"
        before = ", before costs" if total.has_costs else ""
        self.expected.say(money_text(round(total.expected), signed=True), f"{detail}{before}.")

    def offer_repricing(self, entries: Sequence[JournalEntry]) -> None:
        sessions = counted(len(entries), "session")
        offer = (
            f"Countroom now charges the time that changing tables takes. Reprice {sessions} in which you left shoes?"
        )
        self.untimed.say(offer if entries else "")

    def warn(self, check: RampCheck | None) -> None:
        self.warning.say(check.headline if check and not check.carried else "")

    def _answer(
        self, entries: Sequence[JournalEntry], total: Total, scores: Mapping[str, Readiness], waiting: bool
    ) -> None:
        record = record_of(entries)
        self.perfect.setVisible(bool(record))
        if record is None:
            self._head("Your expected win is being worked out." if waiting else "There is nothing to go by yet.", "")
            self.meaning.setText("The answer needs a session's expected win and its standard deviation.")
            self.readiness.say("")
            return
        luck = Luck(record, scored_records(entries, scores), total.takings)
        words = luck_in_words(luck)
        self._head(words.headline, words.role)
        self.meaning.setText(words.meaning)
        self.perfect.setText(words.perfect)
        self.readiness.say(words.readiness, offered=not luck.scored)

    def _head(self, text: str, role: str) -> None:
        self.headline.setText(text)
        set_role(self.headline, role)
        self.headline.setStyleSheet("font-weight: 600")

    def _list_left_out(self, entries: Sequence[JournalEntry]) -> None:
        if not entries:
            self.left_out.say("")
            return
        timed, result = any(entry.hours for entry in entries), money_text(total_of(entries).result, signed=True)
        self.left_out.say(
            sentences(
                f"The answer leaves out {counted(len(entries), 'session')}, with a result of {result}.",
                "Without the table, the size of the luck is unknown." if timed else "",
                "" if all(entry.hours for entry in entries) else "A session needs its hours to be judged.",
            ),
            offered=timed,
        )

    def _draw(self, entries: Sequence[JournalEntry], has_costs: bool) -> None:
        timed = [entry for entry in entries if entry.hours]
        judged = [entry for entry in timed if can_be_judged(entry)]
        with_expected = judged or [entry for entry in timed if entry.expected is not None]
        drawn = with_expected or timed
        self._has_plot = bool(drawn)
        if not drawn:
            return
        from trainer.ui.lab.marks import Band
        from trainer.ui.plots import Line

        points = [Point(date.min, 0, 0, 0, 0), *running(drawn, _MOST_POINTS)]
        lines: list[Line] = [Band({}, "muted", spread=_band(points, width)) for width in (2, 1) if judged]
        if with_expected:
            lines.append(Line({point.hours: point.expected for point in points}, "muted", dashed=True))
        lines.append(Line({point.hours: point.result for point in points}))
        part = f", in {len(drawn):,} of your {len(entries):,} sessions" if len(drawn) < len(entries) else ""
        self.plot.title.setText(
            sentences(
                f"Your win{' at the table' if has_costs else ''} by hours played{part}.",
                "The expected win is dashed." if with_expected else "",
                _BANDS if judged else "",
            )
        )
        by_hours = {point.hours: point for point in points}
        readings = [_reading(point, bool(with_expected)) for point in by_hours.values()]
        ticks = {hours: f"{hours:,.0f}" if points[-1].hours >= 100 else f"{hours:.3g}" for hours in by_hours}
        self.plot.draw(ticks, lines, readings, len(readings) - 1)


def _band(points: Sequence[Point], width: int) -> dict[float, tuple[float, float]]:
    return {
        each.hours: (each.expected - width * each.deviation, each.expected + width * each.deviation) for each in points
    }


def _reading(point: Point, with_expected: bool) -> str:
    if not point.hours:
        return "Before your first session."
    expected = f", against an expected {money_text(round(point.expected), signed=True)}" if with_expected else ""
    result = money_text(point.result, signed=True)
    return unbroken(f"By {short_date(point.day)}, after {hours_played(point.hours)}: {result}{expected}.")
