"""The tables that Compare sets side by side."""

from collections.abc import Collection
from dataclasses import replace
from fractions import Fraction
from statistics import median

from trainer.counting.betting import Betting
from trainer.counting.ramp import Ramp, count_like_hi_lo
from trainer.lab.bench import Lab
from trainer.library import catalog, charts
from trainer.library.setup import Setup
from trainer.library.table import Table
from trainer.library.ticks import Ticks

PENETRATIONS = tuple(Fraction(percent, 100) for percent in (50, 60, 70, 80, 90))
TRIAL, SAVED, PRESET = "trial", "saved:", "preset:"
_MOST_AT_FIRST, _PRESETS_AT_FIRST = 6, 2
_HI_LO_COUNTS = [quarter / 4 for quarter in range(-48, 49)]


def tables_offered(lab: Lab) -> dict[str, str]:
    """Titles by key: the table on trial unless it is a saved one, the saved tables, and the presets."""
    saved = {SAVED + name: name for name in lab.tables.names}
    current = lab.trial.setup.preset
    presets = {PRESET + name: each.title for name, each in catalog.presets().items() if name != current}
    trial = {} if lab.tables.name_of(lab.trial) else {TRIAL: "The table under Worth"}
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
    setup = lab.trial.setup.with_game(key.removeprefix(PRESET))
    if not isinstance(setup.chart, str):  # the user's own was made for other rules
        setup = replace(setup, chart=charts.stand_in_for(setup))
    return _with_setup(lab.trial, setup, title)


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


def by_system(lab: Lab, name: str) -> list[Table]:
    """Both get every index and the user's plan, so that only the system differs."""
    own = replace(lab.trial.setup, chart=charts.GENERATED, ticks=Ticks())
    return [_with_setup(lab.trial, each, each.system.title) for each in (own, own.with_system(name))]


def _with_setup(trial: Table, setup: Setup, name: str) -> Table:
    return replace(trial, setup=setup, betting=carried_over(trial.betting, trial.setup, setup), name=name)


def carried_over(betting: Betting, old: Setup, new: Setup) -> Betting:
    """The same bets, hands, leaving and cover, at the counts that mean as much in another system or shoe."""
    same_scale = old.system.divisor is not None or old.rules.decks == new.rules.decks
    if old.system == new.system and same_scale:
        return betting
    old_counts = {like: count_like_hi_lo(like, old.system, old.rules.counted_decks) for like in _HI_LO_COUNTS}

    def moved(count: Fraction) -> Fraction:
        nearest = min(old_counts.values(), key=lambda each: abs(each - count))
        like = median(like for like, each in old_counts.items() if each == nearest)
        return count_like_hi_lo(like, new.system, new.rules.counted_decks)

    ramp, leave_below = betting.ramp, betting.tactics.leave_below
    (first, _), *later = ramp.steps
    sources = {moved(count): count for count, _ in later}  # of steps that fall on one count, the highest holds
    sources[min(sources, default=Fraction(1)) - 1] = first
    hands = {count: number for count, source in sources.items() if (number := ramp.hands_at(source))}
    return replace(
        betting,
        ramp=Ramp.of([(count, ramp.units(source)) for count, source in sources.items()], hands),
        tactics=replace(betting.tactics, leave_below=None if leave_below is None else moved(leave_below)),
    )
