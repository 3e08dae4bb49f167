"""The tables that Compare sets side by side."""

from collections.abc import Collection
from dataclasses import replace
from fractions import Fraction

from trainer.lab.bench import Lab, as_built_in
from trainer.lab.leaving import with_best_leaving
from trainer.library import catalog, charts
from trainer.library.carrying import carried_over
from trainer.library.setup import Setup
from trainer.library.table import Table
from trainer.library.ticks import Ticks
from trainer.pricing.price import Price

PENETRATIONS = tuple(Fraction(percent, 100) for percent in (50, 60, 70, 80, 90))
TRIAL, SAVED, PRESET = "trial", "saved:", "preset:"
_MOST_AT_FIRST, _PRESETS_AT_FIRST = 6, 2


def tables_offered(lab: Lab) -> dict[str, str]:
    """Titles by key: the table on trial unless it is a saved one, the saved tables, and the presets."""
    saved = {SAVED + name: name for name in lab.tables.names}
    current = None if lab.trial.setup.rules.side_offers else lab.trial.setup.preset
    presets = {PRESET + name: each.title for name, each in catalog.presets().items() if name != current}
    trial = {} if lab.tables.name_of(lab.trial) else {TRIAL: "This table"}
    return trial | saved | presets


def first_choice(offered: Collection[str]) -> set[str]:
    """The user's own tables. One alone is joined by a few presets."""
    own = [key for key in offered if not key.startswith(PRESET)][:_MOST_AT_FIRST]
    presets = [key for key in offered if key.startswith(PRESET)]
    return {*own, *presets[:_PRESETS_AT_FIRST]} if len(own) == 1 else set(own)


def chosen(lab: Lab, key: str, title: str) -> Table:
    if key.startswith(SAVED):
        return lab.tables.opened(key.removeprefix(SAVED))
    if key == TRIAL:
        return replace(lab.trial, name=title)
    setup = as_built_in(lab.trial.setup, key.removeprefix(PRESET))
    if not isinstance(setup.chart, str):  # the user's own was made for other rules
        setup = replace(setup, chart=charts.stand_in_for(setup))
    return with_setup(lab.trial, setup, title)


def by_penetration(lab: Lab) -> list[Table]:
    rules, tables = lab.trial.setup.rules, []
    own = set() if rules.continuous else {rules.penetration}
    for depth in sorted({*PENETRATIONS, *own}):
        title = f"{float(depth):.0%} (yours)" if depth in own else f"{float(depth):.0%}"
        tables.append(replace(lab.trial, name=title).dealt_with(shuffler="cut-card", penetration=depth))
    return tables


def by_shuffler(lab: Lab) -> list[Table]:
    titles = {"cut-card": "Cut card", "continuous": "Continuous shuffler"}
    return [replace(lab.trial, name=title).dealt_with(shuffler=name) for name, title in titles.items()]


def by_company(lab: Lab) -> list[Table]:
    good = replace(lab.trial, name="Beside a good player").dealt_with(players=2, seat=1)
    return [good, replace(good, name="Beside a bad player", bad_company=True)]


def other_systems(lab: Lab) -> dict[str, str]:
    return {name: each.title for name, each in catalog.systems().items() if name != lab.trial.setup.system.name}


def usual_rival(systems: Collection[str]) -> str:
    """The two that people most often choose between."""
    return "ko" if "ko" in systems else "hi-lo"


def by_system(lab: Lab, name: str, counts_aces: bool) -> list[Table]:
    """Both get every index and the user's plan, so that only the system differs."""
    own = replace(lab.trial.setup, chart=charts.GENERATED, ticks=Ticks())
    mine, rival = (with_setup(lab.trial, each, each.system.title) for each in (own, own.with_system(name)))
    return [mine, rival.with_ace_side_count(counts_aces)]


def at_its_own_leaving(table: Table, price: Price) -> Table:
    """No count of one system stands for a count of another all through the shoe, so each finds where to leave."""
    if table.betting.tactics.leave_below is None:
        return table
    return with_best_leaving(table, lambda tried: price.to_choose(tried).win.mean)


def with_setup(trial: Table, setup: Setup, name: str) -> Table:
    return replace(trial.with_setup(setup), betting=carried_over(trial.betting, trial.setup, setup), name=name)
