"""The game that one of the user's own charts was made for."""

from dataclasses import replace
from typing import Any

from trainer.base.options import options_of
from trainer.base.words import listed
from trainer.counting.chart import Chart
from trainer.game.rules import Rules
from trainer.game.variants import CLASSIC, SPANISH, VARIANTS, Variant
from trainer.library.analysis_cache import analysed_rules


def game_of(rules: Rules) -> dict[str, Any]:
    """The rules that can change a play."""
    return {key: value for key, value in analysed_rules(rules).items() if key != "blackjack_pays"}


def made_for(chart: Chart, rules: Rules) -> Chart:
    return replace(chart, game=game_of(rules))


def fits(chart: Chart, rules: Rules) -> bool:
    """A chart with no game recorded fits every game with a whole deck."""
    return has_same_deck(chart, rules) and not _other_rules(chart, rules)


def has_same_deck(chart: Chart, rules: Rules) -> bool:
    """Over another deck its cells and its counts mean something else, so it cannot even be chosen there."""
    return _variant(chart).deck == rules.deck


def game_mismatch(chart: Chart, rules: Rules) -> str:
    """A warning that names the rules in which the chart's game differs from this one."""
    if not has_same_deck(chart, rules):
        theirs = _variant(chart)
        return f"{chart.title} was made for {theirs.title if theirs.deck.missing else 'blackjack'}."
    differences = []
    for key, value in _other_rules(chart, rules).items():
        words = {True: "yes", False: "no"}[value] if isinstance(value, bool) else value
        differences.append(f"“{options_of(Rules)[key].label}: {words}”")
    return f"{chart.title} was made for another game, with {listed(differences)}." if differences else ""


def _variant(chart: Chart) -> Variant:
    """A computed chart records no game, and nor does one from an earlier release. Its cells tell."""
    by_cells = SPANISH if not chart.game and any(spot.doubled for spot in chart.cells) else CLASSIC
    return VARIANTS.get(chart.game.get("variant", ""), by_cells)


def _other_rules(chart: Chart, rules: Rules) -> dict[str, Any]:
    here = game_of(rules)
    return {key: value for key, value in chart.game.items() if key in here and here[key] != value}
