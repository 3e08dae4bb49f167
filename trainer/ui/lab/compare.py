"""Games side by side, with error bars."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtWidgets import QButtonGroup, QRadioButton

from trainer.base.errors import InputError
from trainer.base.words import listed
from trainer.lab import experiments
from trainer.lab import words as words
from trainer.lab.bench import Lab
from trainer.lab.experiments import ComparedGame, Experiment
from trainer.simulation.proposal import SURE
from trainer.ui.glossary.terms import explained
from trainer.ui.lab.parts import LabTab, PlotPanel, row_of
from trainer.ui.lab.strip import RunStrip
from trainer.ui.picker import Picker

_WHISKERS = "The thin line on each bar reaches two standard errors each way. The true figure is very likely on it."


@dataclass(frozen=True)
class Question:
    title: str
    method: str
    compared: Callable[[Lab, str], list[ComparedGame]]
    rivals: Callable[[Lab], dict[str, str]] | None = None


# fmt: off
QUESTIONS = (
    Question("Penetration", "This plays your game and plan with more and more of the shoe dealt before the shuffle.",
        experiments.by_penetration),
    Question("A continuous shuffler", "This plays your game and plan from a shoe, and then from a machine that "
        "takes the used cards back.", experiments.by_shuffler),
    Question("Another system", "Each system plays all its indices, and bets from 1 to 8 units by its own count. "
        "Your plan's hands, leaving and cover are left out of both. "
        "SCORE is the fairer measure, because it allows for risk.", experiments.by_system, experiments.other_systems),
    Question("Other rules", "Each game is played with the chart made for it, and bets from 1 to 8 units. "
        "Your plan's hands, leaving and cover are left out of both. "
        "SCORE is the fairer measure, because it allows for risk.", experiments.by_game, experiments.other_games),
    Question("A bad player at third base", "One player acts after you. The good one plays basic strategy. The bad one "
        "splits every pair, never doubles and stands on 12. Does that cost you anything?", experiments.by_company),
)
# fmt: on


class CompareTab(LabTab):
    def __init__(self, lab: Lab) -> None:
        super().__init__(lab, "What matters?", "Choose a question, and press Compare.")
        self.strip, self.choices, self.rival = RunStrip("Compare"), QButtonGroup(self), Picker("Compare with")
        self.method = explained("", "muted")
        self._runs: dict[tuple[int, str], tuple[Experiment, object]] = {}  # each with what it was run for
        for place, question in enumerate(QUESTIONS):
            choice = QRadioButton(question.title)
            choice.setChecked(not place)
            self.choices.addButton(choice, place)
            self.side.body.addWidget(choice)
        for widget in (self.rival, self.method, explained(_WHISKERS, "help")):
            self.side.body.addWidget(widget)
        self.side.body.addStretch(1)
        self.win, self.score = PlotPanel("Win an hour"), PlotPanel("SCORE")
        self.body.addLayout(row_of(self.win), 1)
        self.body.addLayout(row_of(self.score), 1)
        self.choices.idToggled.connect(self.edited)
        self.rival.picked.connect(self.edited)
        self.strip.wanted.connect(self._start)
        self.strip.found.connect(self.edited)

    @property
    def stale(self) -> bool:
        return self._key in self._runs and self._runs[self._key][1] != self._conditions

    @property
    def _question(self) -> Question:
        return QUESTIONS[self.choices.checkedId()]

    @property
    def _key(self) -> tuple[int, str]:
        return self.choices.checkedId(), self.rival.currentData() or ""

    @property
    def _conditions(self) -> object:
        return self.lab.settings.setup, self.lab.betting

    def show_controls(self) -> None:
        rivals = self._question.rivals(self.lab) if self._question.rivals else {}
        if list(rivals) != [self.rival.itemData(place) for place in range(self.rival.count())]:
            self.rival.offer(rivals, self.rival.currentData() or "")
        self.rival.setVisible(bool(rivals))
        self.method.setText(self._question.method)

    def display(self) -> None:
        experiment = self._runs[self._key][0] if self._key in self._runs else None
        self.show_findings(bool(experiment and experiment.found))
        if not experiment or not experiment.found:
            return
        titles = [each.title for each in experiment.compared]
        priced = [found.priced(each.placed) for each, found in zip(experiment.compared, experiment.found, strict=False)]
        hourly = float(experiment.compared[0].betting.options.unit) * self.lab.pace
        running = self.strip.jobs.busy and self.strip.experiment is experiment
        drawn = titles if running else titles[: len(priced)]  # an empty place would read as zero
        _draw(self.win, drawn, [(each.mean * hourly, each.standard_error * hourly) for each in priced])
        _draw(self.score, drawn, [(each.score, words.score_error(each)) for each in priced])
        if running:
            self.judge(f"Dealing game {len(priced)} of {len(titles)}.", "muted")
        elif len(priced) < len(titles):
            left_out = listed(titles[len(priced) :])
            self.judge(f"You stopped before dealing {left_out}. Press Compare to deal them all.", "warn")
        else:
            self.judge(words.difference((titles[0], titles[-1]), priced[0], priced[-1], hourly))

    def _start(self) -> None:
        try:
            compared = self._question.compared(self.lab, self._key[1])
        except InputError as error:
            self.strip.refuse(error.in_form)
            return
        experiment = Experiment(compared, self.lab.rounds)
        self._runs[self._key] = experiment, self._conditions
        self.strip.start(experiment)


def _draw(frame: PlotPanel, titles: list[str], values: list[tuple[float, float]]) -> None:
    from trainer.ui.lab.marks import Bars, Thread, Whiskers

    points: dict[float, float] = {place: value for place, (value, _) in enumerate(values)}
    spread: dict[float, tuple[float, float]] = {
        place: (value - SURE * error, value + SURE * error) for place, (value, error) in enumerate(values)
    }
    bars = [Bars({place: value}, "accent" if value > 0 else "bad") for place, value in points.items()]
    said = [f"{title}: {words.give_or_take(*value)}" for title, value in zip(titles, values, strict=False)]
    said += [f"{title}: not dealt yet" for title in titles[len(values) :]]
    zero = Thread({-0.5: 0, len(titles) - 0.5: 0}, "text")
    frame.draw(dict(enumerate(titles)), [*bars, zero, Whiskers(points, "text", spread=spread)], said, 0)
    assert frame.plot
    frame.plot.plotItem.setXRange(-0.6, len(titles) - 0.4, padding=0)
