"""Finds the chart for a setup."""

import json
from dataclasses import replace

from trainer.counting.chart import Chart
from trainer.counting.chart_data import chart_from_data
from trainer.counting.strategy import Leniency, Strategy
from trainer.game.errors import InputError
from trainer.game.hand import Action
from trainer.game.options import with_values
from trainer.game.rules import Rules
from trainer.session.setup import Setup
from trainer.storage import catalog
from trainer.storage.resources import resource

BASIC, ILLUSTRIOUS = "basic", "illustrious-18"
TITLES = {BASIC: "Basic strategy", ILLUSTRIOUS: "Illustrious 18 and Fab 4"}
# How much a difference in each rule matters to a chart.
_WEIGHTS = {
    "peeks": 8,
    "decks": 4,
    "hit_soft_17": 3,
    "double_after_split": 2,
    "double_on": 1,
    "hit_split_aces": 1,
}


def chart_name(setup: Setup) -> str:
    shoe_game = setup.rules.decks >= 4 and setup.rules.peeks
    return setup.chart or (ILLUSTRIOUS if setup.system.name == "hi-lo" and shoe_game else BASIC)


def check_chart(setup: Setup) -> None:
    name = chart_name(setup)
    if name not in TITLES:
        raise InputError(f"unknown chart {name!r}: allowed are {', '.join(TITLES)}")
    if name == ILLUSTRIOUS and setup.system.name != "hi-lo":
        raise InputError(f"the chart {ILLUSTRIOUS} is for hi-lo, not for {setup.system.name}")


def strategy_for(setup: Setup, leniency: Leniency | None = None) -> Strategy:
    name, rules = chart_name(setup), setup.rules
    check_chart(setup)
    basic, borrowed = _nearest_basic(rules)
    chart = basic
    if name == ILLUSTRIOUS:
        indices, insurance = catalog.illustrious_18(rules.hit_soft_17)
        usable = [each for each in indices if each[1].action is not Action.SURRENDER or rules.may_surrender(each[0].up)]
        chart = replace(basic.with_indices(usable), name=name, title=TITLES[name], insurance=insurance)
        chart = replace(chart, rounding="floor", system="hi-lo")
    return Strategy(rules, setup.system, setup.convention, chart, basic, None, leniency or Leniency(), borrowed)


def _nearest_basic(rules: Rules) -> tuple[Chart, str]:
    charts = json.loads(resource("charts/basic.json").read_text(encoding="utf-8"))["charts"]

    def distance(name: str) -> tuple[int, bool]:
        theirs = with_values(Rules(), dict(each.split("=") for each in name.split()))
        differs = sum(weight for key, weight in _WEIGHTS.items() if getattr(theirs, key) != getattr(rules, key))
        lacks_surrender = rules.surrender != "none" and theirs.surrender == "none"
        return differs + lacks_surrender, theirs.surrender != rules.surrender

    name = min(charts, key=distance)
    chart = chart_from_data({"name": BASIC, "title": TITLES[BASIC], "rows": charts[name]})
    note = f"No chart for these rules: the one for {name} stands in, and plays are not graded."
    return chart, note if distance(name)[0] else ""


def offered(setup: Setup) -> dict[str, str]:
    """The charts that suit a setup, by name; the empty name follows the rules and the system."""
    names = [name for name in TITLES if name != ILLUSTRIOUS or setup.system.name == "hi-lo"]
    return {"": f"Automatic: {TITLES[chart_name(replace(setup, chart=''))]}"} | {name: TITLES[name] for name in names}
