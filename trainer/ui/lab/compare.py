"""Tables, systems and ways of dealing side by side, with error bars."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QVBoxLayout, QWidget

from trainer.base.errors import InputError
from trainer.base.money import estimate_text
from trainer.lab import experiments, rivals, words
from trainer.lab.bench import Lab
from trainer.library import catalog, table_words
from trainer.library.table import Table
from trainer.pricing.price import Price, Priced
from trainer.readiness.words import rough_money
from trainer.simulation.proposal import SURE
from trainer.ui.fold import Fold
from trainer.ui.glossary.terms import explained
from trainer.ui.help_mark import HelpMark, with_help
from trainer.ui.lab.figures import FigureRow, FigureRows
from trainer.ui.lab.plot_panel import PlotPanel
from trainer.ui.lab.side import side_panel
from trainer.ui.lab.tab import WORKING, AskingTab
from trainer.ui.picker import Picker
from trainer.ui.widgets import label

_HEADINGS = {  # and their widths
    "Win an hour": 14, "SCORE": 9, "Risk of ruin": 6, "Rounds an hour": 7, "Moves an hour": 6, "Average bet": 7,
}  # fmt: skip
_OWN_HEADINGS = {"You": 7, "Perfect": 7, "Kept": 5}
_CHIEF_FIGURES = 3
_NAME, _WIDEST_NAME = 14, 28  # in digits of the text


@dataclass(frozen=True)
class Topic:
    title: str
    method: str
    compared: Callable[[Lab], list[Table]] | None = None  # None where the user picks them


# fmt: off
TABLES = Topic("Tables", "A saved table is played with its own rules, system, chart, plan and timing. "
    "A preset is played with your seat, system, plan and timing, and no side bets.")
SYSTEMS = Topic("Another system", "Each system plays all its indices. Both bet your plan, and raise about "
    "as often. If your plan leaves shoes, each leaves at its own best count. "
    "SCORE is the fairer measure, because it allows for risk.")
OWN_ERRORS = Topic("Another count, with my mistakes", "This prices another system, and other lists of indices, at the "
    "table that you train and with the mistakes that you make there.")
TOPICS = (
    TABLES,
    Topic("Penetration", "This plays your game and plan with more and more of the shoe dealt before the shuffle.",
        experiments.by_penetration),
    SYSTEMS,
    OWN_ERRORS,
    Topic("A continuous shuffler", "This plays your game and plan from a shoe, and then from a machine that "
        "takes the used cards back.", experiments.by_shuffler),
    Topic("A bad player at third base", "One player acts after you. The good one plays basic strategy. The bad one "
        "splits every pair, never doubles and stands on 12. Does that cost you anything?", experiments.by_company),
)
# fmt: on


def _question(tables: list[Table], find_leaving: bool, price: Price) -> Iterator[Priced]:
    for table in tables:
        yield price(experiments.at_its_own_leaving(table, price) if find_leaving else table)


def _way_of_playing(table: Table) -> tuple[object, ...]:
    return table.setup.system, table.betting, table.setup.rules.side_bets, table.setup.sides


class CompareTab(AskingTab):
    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self.topics, self.rival, self.tables = Picker("What to compare"), Picker("Compare with"), QWidget()
        self.topics.offer({topic.title: topic.title for topic in TOPICS}, TABLES.title)
        self.method, self.problem = HelpMark("this comparison"), label("", "bad")
        self.method.serve(self.topics)
        self.aces = QCheckBox("With its ace side count")
        self.aces.setChecked(True)
        self.aces.clicked.connect(self.edited)
        self.more = QCheckBox("More figures")
        self._shown: tuple[list[Priced], list[Table]] | None = None
        self.more.clicked.connect(self._show_again)
        self.boxes: dict[str, QCheckBox] = {}
        self._offered: dict[str, str] = {}
        self._ticked: dict[str, bool] = {}  # by the user
        self._compared: list[Table] = []
        self._column = QVBoxLayout(self.tables)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(2)
        self.fold = Fold("Tables to compare", self.tables)
        self.controls = panel = side_panel(
            "What to compare",
            with_help(self.topics, self.method),
            self.rival,
            self.aces,
            self.problem,
            self.more,
            self.fold,
        )
        panel.body.setSpacing(2)
        self.rows = FigureRows("With perfect play", list(_HEADINGS), [_NAME, *_HEADINGS.values()])
        self.own_rows = FigureRows("Win an hour", list(_OWN_HEADINGS), [_NAME, *_OWN_HEADINGS.values()])
        self.win = PlotPanel("Win an hour", "$", "Each whisker reaches two standard errors up and down.")
        self.body.addWidget(self.rows)
        self.assumed = with_help(explained(rivals.ASSUMED, "help"), HelpMark("what is assumed", rivals.HOW_ASSUMED))
        self.body.addWidget(self.own_rows)
        self.body.addWidget(self.assumed)
        self.body.addWidget(self.win, 1)
        self.body.addStretch()
        self.topics.currentIndexChanged.connect(self.edited)
        self.rival.picked.connect(self.edited)

    @property
    def _topic(self) -> Topic:
        return TOPICS[self.topics.currentIndex()]

    def choose_own_errors(self) -> None:
        self.topics.setCurrentIndex(TOPICS.index(OWN_ERRORS))

    def show_controls(self) -> None:
        super().show_controls()
        systems = experiments.other_systems(self.lab)
        if list(systems) != [self.rival.itemData(place) for place in range(self.rival.count())]:
            self.rival.offer(systems, self.rival.currentData() or experiments.usual_rival(systems))
        if (offered := experiments.tables_offered(self.lab)) != self._offered:
            self._offer(offered)
        has_rival = self._topic in (SYSTEMS, OWN_ERRORS)
        self.rival.setVisible(has_rival)
        rival = catalog.systems()[self.rival.currentData()]
        self.aces.setVisible(has_rival and bool(rival.ace_adjustment))
        self.more.setVisible(self._topic is not OWN_ERRORS)
        self.fold.setVisible(self._topic is TABLES)
        self.fold.say(f"{sum(box.isChecked() for box in self.boxes.values())} of {len(self.boxes)} are ticked.")
        self.method.say(self._topic.method)

    def follow_trial(self) -> None:
        self.problem.hide()
        if self._topic is OWN_ERRORS:
            self._ask_with_own_errors()
            return
        if self._topic.compared:
            tables = self._topic.compared(self.lab)
        elif self._topic is SYSTEMS:
            tables = experiments.by_system(self.lab, self.rival.currentData(), self.aces.isChecked())
        else:
            tables = self._ticked_tables()
        self._compared = tables
        if not tables:
            self.show_instead("Tick the tables that you want to compare.")
        elif self._topic is TABLES or not self.refuses(*tables):
            self.invitation.setText(WORKING)
            subject = tables, self._topic, self.lab.bankroll
            self.ask(subject, partial(_question, tables, self._topic is SYSTEMS))

    def _ask_with_own_errors(self) -> None:
        tables = self._compared = rivals.rivals_of(
            self.lab.settings.table, self.rival.currentData(), self.aces.isChecked()
        )
        if not self.refuses(*tables):
            self.invitation.setText(WORKING)
            self.ask((tables, OWN_ERRORS), rivals.OwnErrors(tables, self.lab.store.for_worker()))

    def show_answer(self, parts: list[Any]) -> None:
        is_own = self._topic is OWN_ERRORS
        (self.rows if is_own else self.own_rows).hide()
        self.win.setVisible(not is_own)
        self.assumed.setVisible(is_own)
        (self._show_own if is_own else self._show_perfect)(parts, self._compared[len(parts) :])

    def _show_own(self, parts: list[rivals.AsPlayed], waiting: list[Table]) -> None:
        rows = []
        for each in parts:
            kept = "–" if each.kept is None else f"{each.kept:.0%}".replace("-", "−")
            cells = [rough_money(each.win.mean), rough_money(each.perfect.win.mean), kept]
            rows.append(FigureRow(each.table.name, "", cells, words.effect(each.win)[1]))
        self.own_rows.show_rows([*rows, *(FigureRow(table.name, "", ["…"] * len(_OWN_HEADINGS)) for table in waiting)])
        self.judge(WORKING if waiting else rivals.best_for_them(parts), "muted" if waiting else "")

    def _show_perfect(self, parts: list[Priced], waiting: list[Table]) -> None:
        self._shown = parts, waiting
        self.rows.wanted = len(_HEADINGS) if self.more.isChecked() else _CHIEF_FIGURES
        blank = ["…"] * len(_HEADINGS)
        rows = [FigureRow(table.name, "", blank) for table in waiting]
        self.rows.show_rows([*map(self._row, parts), *rows])
        self.judge(WORKING if waiting else words.winner(parts), "muted" if waiting else "")
        self._draw(parts)

    def _show_again(self) -> None:
        if self._shown and self.rows.isVisible() and self.findings.isEnabled():
            self._show_perfect(*self._shown)

    def _about(self, table: Table) -> str:
        """A table that is not played as the side of the page says always tells how it is played."""
        trial = self.lab.trial
        is_alike = _way_of_playing(table) == _way_of_playing(trial)
        return "" if table.charted_for or (is_alike and not self.more.isChecked()) else table_words.summary(table)

    def _offer(self, offered: dict[str, str]) -> None:
        self._offered, at_first = offered, experiments.first_choice(offered)
        for box in self.boxes.values():
            box.hide()
            box.deleteLater()
        self.boxes, metrics = {}, self.fontMetrics()
        before: QWidget = self.fold.head
        for key, title in offered.items():
            short = metrics.elidedText(
                title, Qt.TextElideMode.ElideMiddle, _WIDEST_NAME * metrics.horizontalAdvance("0")
            )
            box = self.boxes[key] = QCheckBox(short.replace("&", "&&"))
            box.setAccessibleName(title)
            box.setChecked(self._ticked.get(key, key in at_first))
            box.clicked.connect(self._tick)
            self._column.addWidget(box)
            self.setTabOrder(before, box)
            before = box

    def _tick(self) -> None:
        self._ticked = {key: box.isChecked() for key, box in self.boxes.items()}
        self.edited.emit()

    def _ticked_tables(self) -> list[Table]:
        tables, problems = [], []
        for key, title in self._offered.items():
            if self.boxes[key].isChecked():
                try:
                    table = experiments.chosen(self.lab, key, title)
                    table.require_a_deal()
                except InputError as error:
                    problems.append(f"✗ “{title}” is left out: {error.in_form.removesuffix('.')}.")
                else:
                    tables.append(table)
        self.problem.setText("\n".join(problems))
        self.problem.setVisible(bool(problems))
        return tables

    def _row(self, priced: Priced) -> FigureRow:
        figures, win = priced.figures, priced.win
        cells = [
            words.hourly(win),
            f"{figures.score:.1f} ± {words.score_error(figures):.1f}" if figures.score else "0",
            words.chance(priced.walk(float(self.lab.bankroll)).lifetime_ruin),
            f"{priced.hour.rounds:.0f}",
            words.moves(priced.hour),
            estimate_text(figures.average_played_bet * priced.hour.unit),
        ]
        return FigureRow(priced.table.name, self._about(priced.table), cells, words.effect(win)[1])

    def _draw(self, parts: list[Priced]) -> None:
        from trainer.ui.lab.marks import Bars, Thread, Whiskers

        wins, count = [each.win for each in parts], len(self._compared)
        points: dict[float, float] = {place: win.mean for place, win in enumerate(wins)}
        spread: dict[float, tuple[float, float]] = {
            place: (win.mean - SURE * win.error, win.mean + SURE * win.error) for place, win in enumerate(wins)
        }
        bars = [Bars({place: value}, "accent" if value > 0 else "bad") for place, value in points.items()]
        said = [f"{each.table.name}: {words.hourly(each.win)}" for each in parts]
        said += [f"{table.name}: not dealt yet" for table in self._compared[len(parts) :]]
        room = self.width() * 3 // (4 * count)
        ticks: dict[float, str] = {
            place: self.fontMetrics().elidedText(table.name, Qt.TextElideMode.ElideRight, room)
            for place, table in enumerate(self._compared)
        }
        zero = Thread({-0.5: 0, count - 0.5: 0}, "text")
        self.win.draw(ticks, [*bars, zero, Whiskers(points, "text", spread=spread)], said, 0, margin=0.6)
        assert self.win.plot
        self.win.plot.plotItem.getAxis("bottom").setTicks([list(ticks.items())])  # or it would leave some names out
