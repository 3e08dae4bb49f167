"""The games that the Lab deals side by side, and the worker that deals them."""

import secrets
from collections.abc import Generator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, cast

from trainer.counting.betting import Betting
from trainer.counting.chart import Cell, Chart
from trainer.counting.derived import Progress
from trainer.counting.ramp import Ramp
from trainer.lab.bench import Lab, within_limits
from trainer.library import catalog, charts
from trainer.library.setup import Setup
from trainer.library.ticks import Ticks
from trainer.simulation.game import Game
from trainer.simulation.results import Results

PENETRATIONS = (50, 60, 70, 80, 90)
_SAVED = "saved:"


@dataclass(frozen=True)
class ComparedGame:
    title: str
    setup: Setup
    betting: Betting
    dealing: Mapping[str, Any] = field(default_factory=dict)  # changes to the rules that leave the chart alone
    bad_company: bool = False

    @property
    def placed(self) -> Ramp:
        return within_limits(self.betting, self.setup.rules)

    def game(self) -> Game:
        strategy = charts.strategy_for(self.setup)
        strategy = replace(strategy, rules=replace(strategy.rules, **self.dealing))
        placed = replace(self.betting, ramp=self.placed)  # cover goes by the bets that the table allows
        return Game(strategy, placed, bad_chart(strategy.basic) if self.bad_company else None)


def bad_chart(basic: Chart) -> Chart:
    """Splits every pair, never doubles, and stands on any 12 or more."""
    cells = {spot: Cell(split=True) if spot.kind == "pair" else Cell(stand=spot.row >= 12) for spot in basic.cells}
    return replace(basic, name="bad", title="A bad player", cells=cells)


def own(lab: Lab, title: str = "Your game", **dealing: Any) -> ComparedGame:
    return ComparedGame(title, lab.settings.setup, lab.betting, dealing)


def by_penetration(lab: Lab, _: str = "") -> list[ComparedGame]:
    return [own(lab, f"{each}%", shuffler="cut-card", penetration=Fraction(each, 100)) for each in PENETRATIONS]


def by_shuffler(lab: Lab, _: str = "") -> list[ComparedGame]:
    return [own(lab, "Cut card", shuffler="cut-card"), own(lab, "Continuous shuffler", shuffler="continuous")]


def by_company(lab: Lab, _: str = "") -> list[ComparedGame]:
    good = own(lab, "Good player", players=2, seat=1)
    return [good, replace(good, title="Bad player", bad_company=True)]


def other_systems(lab: Lab) -> dict[str, str]:
    return {name: each.title for name, each in catalog.systems().items() if name != lab.settings.setup.system.name}


def by_system(lab: Lab, name: str) -> list[ComparedGame]:
    """Both get the usual ramp and every index, so that only the system differs."""
    setups = [
        replace(each, chart=charts.GENERATED, ticks=Ticks())
        for each in (lab.settings.setup, lab.settings.setup.with_system(name))
    ]
    return [ComparedGame(each.system.title, each, _usual(lab, each)) for each in setups]


def other_games(lab: Lab) -> dict[str, str]:
    current = lab.settings.setup.preset
    presets = {name: each.title for name, each in catalog.presets().items() if name != current}
    return presets | {_SAVED + name: name for name in lab.rule_sets.names}


def by_game(lab: Lab, name: str) -> list[ComparedGame]:
    """Both get the usual ramp and the automatic chart, since the user's may not suit the other game."""
    mine, saved = replace(lab.settings.setup, chart="", ticks=Ticks()), lab.rule_sets
    other = saved.applied(name.removeprefix(_SAVED), mine) if name.startswith(_SAVED) else mine.with_game(name)
    titled = ("Your game", mine), ("The other game", other)
    return [ComparedGame(title, each, _usual(lab, each)) for title, each in titled]


def _usual(lab: Lab, setup: Setup) -> Betting:
    """A plain ramp: the counts of the user's plan would mean something else in another system or game."""
    return Betting(Ramp.usual(setup.system, setup.rules.decks), lab.betting.options)


class Experiment:
    """`run` is for a worker. Other threads may read `stage` and `found`, which are only ever replaced whole."""

    def __init__(self, compared: Sequence[ComparedGame], rounds: int, seed: int | None = None) -> None:
        self.compared, self.rounds = compared, rounds
        self.stage, self.measured = "Starting…", False  # measured: whether progress means anything at this stage
        self.found: tuple[Results, ...] = ()
        self._seed = secrets.randbits(32) if seed is None else seed

    def run(self, progress: Progress) -> None:
        for compared_game in self.compared:
            compared_game.setup.rules.require_dealable()
            if not charts.is_ready(compared_game.setup):
                self.stage, self.measured = (
                    f"Working out the chart for “{compared_game.title}”. This is done only once.",
                    True,
                )
                charts.prepare(compared_game.setup, progress)
        games = [compared_game.game() for compared_game in self.compared]
        self.stage, self.measured = "Getting the simulator ready. The first time, this takes a minute or so.", False
        progress(0)
        from trainer.simulation.runner import compile_kernel, simulate

        compile_kernel(games[0])
        for place, game in enumerate(games):
            progress(place / len(games))
            batches = cast(Generator[Results, None, None], simulate(game, self.rounds, self._seed + place))
            with closing(batches):
                for results in batches:
                    self.found = (*self.found[:place], results)
                    title = self.compared[place].title
                    self.stage, self.measured = (
                        f"{title}: {results.rounds / 1e6:g} of {self.rounds / 1e6:g} million rounds",
                        True,
                    )
                    progress((place + results.rounds / self.rounds) / len(games))
