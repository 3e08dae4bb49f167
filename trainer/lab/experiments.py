"""The games that Compare sets side by side."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from statistics import median

from trainer.base.errors import InputError
from trainer.counting.betting import Betting
from trainer.counting.ramp import Ramp, count_like_hi_lo
from trainer.lab.bench import Lab
from trainer.library import catalog, charts
from trainer.library.setup import Setup
from trainer.library.ticks import Ticks
from trainer.pricing.price import ComparedGame

PENETRATIONS = tuple(Fraction(percent, 100) for percent in (50, 60, 70, 80, 90))
TRIAL, SAVED, PRESET = "trial", "saved:", "preset:"
_MOST_AT_FIRST, _PRESETS_AT_FIRST = 6, 2
_HI_LO_COUNTS = [quarter / 4 for quarter in range(-48, 49)]


def on_trial(lab: Lab, title: str = "Your table") -> ComparedGame:
    return ComparedGame(lab.setup, lab.betting, title)


def tables_offered(lab: Lab) -> dict[str, str]:
    """Titles by key: the table on trial unless it is a saved one, the saved tables, and the presets."""
    saved = {SAVED + name: name for name in lab.tables.names}
    current = lab.setup.preset
    presets = {PRESET + name: each.title for name, each in catalog.presets().items() if name != current}
    trial = {} if any(_is_on_trial(lab, name) for name in saved.values()) else {TRIAL: "The table under Worth"}
    return trial | saved | presets


def _is_on_trial(lab: Lab, name: str) -> bool:
    with suppress(InputError):
        setup, betting = lab.tables.opened(name)
        return (_as_played(setup), betting) == (_as_played(lab.setup), lab.betting)
    return False


def _as_played(setup: Setup) -> object:
    return setup.rules, setup.convention, setup.list_name, replace(setup.ticks_in_force, owner="")


def first_choice(offered: Collection[str]) -> set[str]:
    """The user's own tables. One alone is joined by a few presets."""
    own = [key for key in offered if not key.startswith(PRESET)][:_MOST_AT_FIRST]
    presets = [key for key in offered if key.startswith(PRESET)]
    return {*own, *presets[:_PRESETS_AT_FIRST]} if len(own) == 1 else set(own)


def table(lab: Lab, key: str, title: str) -> ComparedGame:
    if key.startswith(SAVED):
        return ComparedGame(*lab.tables.opened(key.removeprefix(SAVED)), title)
    if key == TRIAL:
        return on_trial(lab, title)
    setup = lab.setup.with_game(key.removeprefix(PRESET))
    if not isinstance(setup.chart, str):  # the user's own was made for other rules
        setup = replace(setup, chart=charts.stand_in_for(setup))
    return ComparedGame(setup, carried_over(lab.betting, lab.setup, setup), title)


def by_penetration(lab: Lab) -> list[ComparedGame]:
    rules, games = lab.setup.rules, []
    own = set() if rules.continuous else {rules.penetration}
    for depth in sorted({*PENETRATIONS, *own}):
        title = f"{float(depth):.0%} (yours)" if depth in own else f"{float(depth):.0%}"
        games.append(replace(on_trial(lab, title), dealing={"shuffler": "cut-card", "penetration": depth}))
    return games


def by_shuffler(lab: Lab) -> list[ComparedGame]:
    titles = {"cut-card": "Cut card", "continuous": "Continuous shuffler"}
    return [replace(on_trial(lab, title), dealing={"shuffler": name}) for name, title in titles.items()]


def by_company(lab: Lab) -> list[ComparedGame]:
    good = replace(on_trial(lab, "Beside a good player"), dealing={"players": 2, "seat": 1})
    return [good, replace(good, title="Beside a bad player", bad_company=True)]


def other_systems(lab: Lab) -> dict[str, str]:
    return {name: each.title for name, each in catalog.systems().items() if name != lab.setup.system.name}


def by_system(lab: Lab, name: str) -> list[ComparedGame]:
    """Both get every index and the user's plan, so that only the system differs."""
    setups = [replace(each, chart=charts.GENERATED, ticks=Ticks()) for each in (lab.setup, lab.setup.with_system(name))]
    return [ComparedGame(each, carried_over(lab.betting, lab.setup, each), each.system.title) for each in setups]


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
