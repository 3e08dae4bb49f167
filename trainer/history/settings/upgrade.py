"""Brings the settings of earlier releases to today's form: once when a history opens, and on their way in from a file.

No other module knows an old form. Keys are spelt out here, since a step must go on reading what its release wrote.
A part that does not read is left as it is, for the repair to find.
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from fractions import Fraction
from typing import Any

from trainer.base.money import parse_money
from trainer.base.numbers import exact, unmistakable
from trainer.base.options import values_of, with_values
from trainer.counting.betting import BetOptions, Betting
from trainer.counting.chart import Chart
from trainer.counting.chart_data import chart_from_data, chart_to_data
from trainer.counting.plan import Tactics
from trainer.counting.ramp import Ramp, count_like_hi_lo
from trainer.counting.system import System
from trainer.game.rules import Rules
from trainer.game.side_bets import BUST, SUPER_MATCH, SideOffer
from trainer.game.variants import CLASSIC
from trainer.history.journal.entry import MOST_MONEY, JournalEntry
from trainer.history.settings.balance import balance_of, had_today
from trainer.history.settings.earlier_ramp import earlier_ramp
from trainer.history.settings.forms import SavedSetup, first_setup, game_place, table_to_data
from trainer.history.settings.keys import FORM
from trainer.history.settings.names import free_name
from trainer.history.settings.reading import UNREADABLE, as_mapping, with_readable_values
from trainer.library import catalog
from trainer.library.charts import GENERATED, ILLUSTRIOUS, stand_in_for, title_of
from trainer.library.own_game import fits, made_for
from trainer.library.setup import Setup
from trainer.library.table import Table
from trainer.library.ticks import Ticks
from trainer.library.timing import Timing

Saved = dict[str, Any]


def upgraded(settings: Saved, bet_with: Iterable[str] = ()) -> Saved:
    """A setting that is no longer used is left out. `bet_with` names the systems of the bets among the answers."""
    done = settings.get(FORM)
    for step in _STEPS[done if isinstance(done, int) else 0 :] if settings else ():
        step(settings := deepcopy(settings), bet_with)
    return settings | {FORM: len(_STEPS)}


def with_one_bankroll(settings: Saved, journal: Callable[[], Sequence[JournalEntry]], has_one: bool) -> Saved:
    """The last part of an upgrade, for when it is known which history the settings go into.

    The bankroll that was typed in the Lab becomes what the user has today. If they have a real one, it is only noted.
    `has_one` says that the history has one stored already.
    """
    lab = dict(as_mapping(settings.get("lab")))
    try:
        typed = lab.pop("bankroll")
        amount = parse_money(unmistakable(typed) if isinstance(typed, float) else str(typed))
    except UNREADABLE:
        return settings
    if not 0 < amount <= MOST_MONEY:
        return settings
    settings, entries = settings | {"lab": lab}, journal()
    becomes_real = not (has_one or settings.get("journal_bankroll") or balance_of(None, entries))
    if becomes_real:
        settings["journal_bankroll"] = had_today(amount, entries).to_data()
    noted = as_mapping(settings.get("journal_lab_figures"))
    return settings | {"journal_lab_figures": noted | {str(amount): "0" if becomes_real else str(amount)}}


def _from_the_first_two_releases(settings: Saved, _: Iterable[str]) -> None:
    _move_starts(settings)
    _name_automatic_charts(settings)
    _make_tables_of_rule_sets(settings)


def _keep_practised_ramps(settings: Saved, bet_with: Iterable[str]) -> None:
    """The usual ramp became steeper. One that has not changed is not stored, so that it goes on following the decks."""
    in_use = as_mapping(as_mapping(settings.get("tables")).get(str(settings.get("table_in_use"))))
    practised = set(bet_with)
    for name in sorted({*practised, str(in_use.get("system"))}):
        with suppress(*UNREADABLE):
            setup = replace(Setup.default(), system=_system(settings, name))
            ramp = earlier_ramp(setup)
            is_relied_on = name in practised or in_use.get("ramp") == str(ramp)  # by the saved table in use
            if is_relied_on and ramp != Ramp.usual(setup.system, setup.rules.decks):
                settings.setdefault("ramps", {}).setdefault(name, str(ramp))


def _move_starts(settings: Saved) -> None:
    """Where a system named no start for the decks in use, 0.1.0 chose one that ended the shoe on zero.

    Such a count now starts in line with its neighbours, so ramps and indices move by as much. 0.2.0 saved a copy of
    each ramp that it wrote, and a game with each chart, so those need no moving.
    """
    rules = SavedSetup.from_data(settings.get("setup")).game.rules
    ramps, charts = as_mapping(settings.get("ramps")), as_mapping(settings.get("charts"))
    copies = as_mapping(settings.pop("current_ramps", None))

    def moved_by(name: str) -> Fraction:
        system = _system(settings, name)
        named = {} if name == "kiss-2" else system.initial_counts
        old_start = named.get(rules.decks, -system.imbalance * rules.decks)
        return Fraction(0) if system.divisor else system.initial_count(rules.decks) - old_start

    for name, data in ramps.items():
        with suppress(*UNREADABLE):
            if data != copies.get(name) and (by := moved_by(name)):
                ramp = Ramp.parse(data)
                hands = {count + by: number for count, number in ramp.hands}
                ramps[name] = str(Ramp.of([(count + by, units) for count, units in ramp.steps], hands))
    for name, data in charts.items():
        with suppress(*UNREADABLE):
            if not data.get("game") and (by := moved_by(data["system"])):
                chart = chart_from_data(data)
                indices = {key: replace(each, value=each.value + by) for key, each in chart.keyed_indices().items()}
                charts[name] = chart_to_data(made_for(chart.with_only(indices), rules))


def _name_automatic_charts(settings: Saved) -> None:
    """The chart with no name becomes the one that it stood for. Ticks that lose their place are kept in a table."""
    in_force, ticks = _table_in_force(settings).setup, as_mapping(settings.get("ticks"))
    copies = [as_mapping(each).get("table") for each in as_mapping(settings.get("journal_waiting")).values()]
    for data in map(as_mapping, [settings.get("setup"), *as_mapping(settings.get("tables")).values(), *copies]):
        if (saved := SavedSetup.from_data(data)).chart == "":
            data["chart"] = _automatic(saved.system or catalog.DEFAULT_SYSTEM, saved.game.rules)
    for system, chart in (last := as_mapping(settings.get("last_charts"))).items():
        last[system] = _automatic(system, in_force.rules) if chart == "" else chart
    homeless = {pair[:-1]: ticks.pop(pair) for pair in list(ticks) if pair.endswith("/") and "/own:" not in pair}
    if in_force.chart == "":
        system = in_force.system.name
        pair = f"{system}/{_automatic(system, in_force.rules)}"
        played, homeless[system] = homeless.get(system), ticks.pop(pair, None)
        if isinstance(played, dict):
            ticks[pair] = played | {"owner": pair}
    for system, data in homeless.items():
        with suppress(*UNREADABLE):
            setup = replace(in_force, system=_system(settings, system), chart=_automatic(system, in_force.rules))
            if (chosen := replace(Ticks.from_data(data), owner=setup.list_name)) != Ticks(setup.list_name):
                table = _table(settings, replace(setup, ticks=chosen))
                _add_table(settings, f"Earlier ticks for {title_of(setup.chart_name)}", table_to_data(table))


def _automatic(system: str, rules: Rules) -> str:
    is_shoe = (rules.decks >= 4 or not rules.decks) and rules.peeks and rules.differences is CLASSIC
    return ILLUSTRIOUS if system == "hi-lo" and is_shoe else GENERATED


def _make_tables_of_rule_sets(settings: Saved) -> None:
    """Each gets the seat, the limits, the count and the plan in force, just as choosing it did."""
    in_force = _table_in_force(settings).setup
    for name, values in as_mapping(settings.pop("rule-sets", None)).items():
        values = Rules().without_seating() | as_mapping(values)
        setup, unreadable = with_readable_values(in_force, values, Setup.with_values)
        if isinstance(setup.chart, Chart) and not fits(setup.chart, setup.rules):
            setup = _with_ticks(settings, replace(setup, chart=stand_in_for(setup)))
        data = table_to_data(_table(settings, setup))
        data["values"] |= {key: values[key] for key in unreadable}
        _add_table(settings, name, data)


def _give_tables_their_time_and_plan(settings: Saved, _: Iterable[str]) -> None:
    lab, bets = as_mapping(settings.get("lab")), as_mapping(settings.get("bets"))
    waiting = [as_mapping(each) for each in as_mapping(settings.get("journal_waiting")).values()]
    tables = [*as_mapping(settings.get("tables")).values(), *(each.get("table") for each in waiting)]
    # The one typed pace was that of every table.
    pace = {"rounds_per_hour": typed} if (typed := lab.pop("rounds_per_hour", 0)) else {}
    timing = values_of(with_readable_values(Timing(), pace, with_values)[0])
    if timing["rounds_per_hour"]:
        settings["timing"] = pace
    for each in waiting:
        each.pop("pace", None)
    for table in map(as_mapping, tables):
        table["timing"] = dict(timing)
        if as_mapping(table.get("bets")).pop("cover", 0):
            _limit_raises(table.get("tactics"))
    in_force = _table_in_force(settings)
    if bets.pop("cover", 0) and isinstance(plans := settings.setdefault("tactics", {}), dict):
        for system in {in_force.setup.system.name, *plans, *as_mapping(settings.get("ramps"))}:
            _limit_raises(plans.setdefault(system, Tactics().to_data()))
    with suppress(*UNREADABLE):
        lab["top_bet"] = exact(int(lab.pop("spread")) * max(in_force.unit, in_force.setup.rules.table_min))
    _keep_back_counting(settings)


def _drop_the_example_bankroll(settings: Saved, _: Iterable[str]) -> None:
    """The first two releases saved all of the Lab's options when one changed, so $20,000 among them was never typed."""
    lab = as_mapping(settings.get("lab"))
    if lab.get("bankroll") == 20_000 and lab.keys() >= {"millions", "trip_bankroll", "trip_hours", "hours", "risk"}:
        del lab["bankroll"]


def _offer_the_side_bets_that_were_on(settings: Saved, _: Iterable[str]) -> None:
    """They were options of practice, and so held at every saved table too."""
    options = as_mapping(settings.get("drill.table"))
    bets = [bet for key, bet in (("bust_bet", BUST), ("match_bet", SUPER_MATCH)) if options.pop(key, None) is True]
    if not bets:
        return
    setup = settings.setdefault("setup", SavedSetup.of(first_setup()).to_data())
    for data in (setup, *as_mapping(settings.get("tables")).values()):
        with suppress(*UNREADABLE):
            data["values"]["side_bets"] = "; ".join(str(SideOffer(bet.name)) for bet in bets)
            data["sides"] = {"stakes": {bet.name: 0 for bet in bets}}  # they were never part of a plan


def _file_own_charts_by_their_games(settings: Saved, _: Iterable[str]) -> None:
    """They were filed under a hash of every rule, which each new rule would change."""
    places = as_mapping(settings.get("game_charts"))
    for place, name in list(places.items()):
        with suppress(*UNREADABLE):
            rules = Rules().with_values(settings["charts"][name]["game"])
            places[game_place(place.rpartition("/")[0], rules)] = places.pop(place)


def _limit_raises(tactics: object) -> None:
    """The leeway “For cover” was never priced. The cover rule that is nearest to it takes its place."""
    if isinstance(tactics, dict) and isinstance(cover := tactics.get("cover", []), list):
        tactics["cover"] = sorted({*map(str, cover), "at-most-double"})


def _keep_back_counting(settings: Saved) -> None:
    """The drill had Hi-Lo counts of its own. In the plan in force, they would change how the table grades."""
    options = as_mapping(settings.get("drill.back-counting"))
    counts = options.pop("join_at", 2), options.pop("leave_below", 0)
    with suppress(*UNREADABLE):
        if counts != (2, 0):
            table = _table_in_force(settings)
            rules = table.setup.rules
            join, drop_out = (count_like_hi_lo(int(each), table.setup.system, rules.counted_decks) for each in counts)
            table = table.with_tactics(enter_at=join, exit_below=min(join, drop_out))
            _add_table(
                settings,
                "Back-counting",
                table_to_data(replace(table.with_rules(players=max(rules.players, 4)), timing=Timing())),
            )


def _add_table(settings: Saved, name: str, data: Saved) -> None:
    if leeway := as_mapping(settings.get("bets")).get("cover"):  # which today's options lack, and a later step moves
        data["bets"]["cover"] = leeway
    tables = settings["tables"] = as_mapping(settings.get("tables"))
    tables[free_name(name, tables) if name in tables else name] = data


def _table_in_force(settings: Saved) -> Table:
    saved = SavedSetup.from_data(settings.get("setup"))
    setup = replace(saved.game, chart=saved.chart)
    with suppress(*UNREADABLE):
        setup = replace(setup, system=_system(settings, saved.system))
    with suppress(*UNREADABLE):
        setup = replace(setup, chart=chart_from_data(settings["charts"][saved.chart]))
    return _table(settings, _with_ticks(settings, setup))


def _with_ticks(settings: Saved, setup: Setup) -> Setup:
    with suppress(*UNREADABLE):
        return replace(setup, ticks=Ticks.from_data(settings["ticks"][setup.list_name]))
    return setup


def _table(settings: Saved, setup: Setup) -> Table:
    """With the plan that is saved for its system."""
    ramp, tactics = earlier_ramp(setup), Tactics()
    with suppress(*UNREADABLE):
        ramp = Ramp.parse(settings["ramps"][setup.system.name])
    with suppress(*UNREADABLE):
        tactics = Tactics.from_data(settings["tactics"][setup.system.name])
    options, _ = with_readable_values(BetOptions(), as_mapping(settings.get("bets")), with_values)
    return Table(setup, Betting(ramp, options, tactics))


def _system(settings: Saved, name: str) -> System:
    return catalog.systems().get(name) or catalog.checked(System.from_data(settings["systems"][name]))


_STEPS = (
    _from_the_first_two_releases,
    _keep_practised_ramps,
    _give_tables_their_time_and_plan,
    _drop_the_example_bankroll,
    _offer_the_side_bets_that_were_on,
    _file_own_charts_by_their_games,
)
