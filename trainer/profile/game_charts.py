"""Sets an own chart aside when the game changes, and brings it back when its game returns."""

from dataclasses import replace

from trainer.counting.chart import Chart
from trainer.history.settings import made
from trainer.history.settings.forms import game_place
from trainer.history.store import Store
from trainer.library.charts import offered, stand_in_for
from trainer.library.own_game import fits, game_mismatch, game_of, has_same_deck
from trainer.library.setup import Setup


def following_the_game(store: Store, before: Setup, after: Setup) -> Setup:
    """A chart that was chosen in the same step stays, unless it is for another deck."""
    is_same_game = game_of(after.rules) == game_of(before.rules)
    if isinstance(after.chart, Chart) and not has_same_deck(after.chart, after.rules):
        if is_same_game and after.chart != before.chart and after.system.name == before.system.name:
            return replace(after, chart=before.chart)
        if after.chart == before.chart and not after.chart.game:  # an earlier release never noted where it served
            remember(store, before)
        return with_fitting_chart(store, after)
    return after if after.chart != before.chart or is_same_game else with_fitting_chart(store, after)


def swap_in_words(asked: Setup, given: Setup) -> str:
    """Empty unless a change of game has set an own chart aside, or brought one back."""
    if given.chart_name == asked.chart_name:
        return ""
    if isinstance(given.chart, Chart):
        return f"Your chart “{given.chart.title}” was made for these rules, so it is in use again."
    if not isinstance(asked.chart, Chart):
        return ""
    stand_in = f"“{offered(given)[given.chart]}” stands in for it until you return to that game"
    return f"{game_mismatch(asked.chart, given.rules)} {stand_in}."


def with_fitting_chart(store: Store, setup: Setup) -> Setup:
    name = made.GAME_CHARTS.get(store, _place(setup))
    own = made.CHARTS.get(store, name) if name else None
    if own and fits(own, setup.rules):
        return replace(setup, chart=own)
    if isinstance(setup.chart, Chart) and not fits(setup.chart, setup.rules):
        return replace(setup, chart=stand_in_for(setup))
    return setup


def remember(store: Store, setup: Setup) -> None:
    """Notes which own chart, if any, is in use in a game that it fits."""
    chart, place = setup.chart, _place(setup)
    noted = made.GAME_CHARTS.get(store, place)
    if isinstance(chart, Chart) and fits(chart, setup.rules):
        if noted != chart.name:
            made.GAME_CHARTS.put(store, place, chart.name)
    elif noted:
        made.GAME_CHARTS.remove(store, place)


def set_aside(store: Store, setup: Setup) -> list[Chart]:
    """This system's own charts that wait for their games, while a built-in chart grades."""
    if isinstance(setup.chart, Chart):
        return []
    places = [each for each in made.GAME_CHARTS.undecoded(store) if each.rpartition("/")[0] == setup.system.name]
    names = dict.fromkeys(made.GAME_CHARTS.get(store, place) or "" for place in places)
    charts = [made.CHARTS.get(store, name) for name in names]
    return [chart for chart in charts if chart and not fits(chart, setup.rules)]


def _place(setup: Setup) -> str:
    return game_place(setup.system.name, setup.rules)
