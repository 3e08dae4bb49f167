"""The hands that a table's win rests on, for a dealer who wants to test them. It needs no numpy."""

from collections import Counter
from dataclasses import replace
from random import Random

from trainer.counting.chart import INSURANCE_SPOT, Chart, Spot
from trainer.counting.chart_data import chart_to_data, parse_spot, spot_key
from trainer.counting.strategy import Strategy
from trainer.drills.dealing import situation_for
from trainer.drills.skills import Skill
from trainer.game.cards import ACE, TEN
from trainer.history.filters import Filter
from trainer.history.store import Store
from trainer.library import analyses
from trainer.library.ranking import ranked_indices
from trainer.library.setup import Setup
from trainer.library.table import Table
from trainer.readiness.result import last_result

_INDICES_BEFORE_PLAYS, _PLAYS_BEFORE_THE_REST = 6, 4
_LATE_DOUBLES = 3
_WORTH_A_PLACE = 0.02  # of the win
_LATEST, _ENOUGH = 800, 2


def usual_chart() -> Chart:
    """Basic strategy in the default game, which is what most people have learned."""
    return Chart("usual", "", analyses.basics(Setup.default().rules).cells)


def worth_most(store: Store, table: Table, strategy: Strategy) -> list[Spot]:
    """The indices, insurance, and the plays in which this game differs from the usual one.

    A score also knows where it differs from the games that the user played before.
    """
    score = last_result(store, table)
    parts = [part for part in score.untested if part.share >= _WORTH_A_PLACE] if score else []
    untested = [parse_spot(key) for part in parts for key in part.spots[:1]][:_PLAYS_BEFORE_THE_REST]
    indices = [each.key.spot or INSURANCE_SPOT for each in ranked_indices(table.setup) if each.ticked]
    usual = replace(strategy, basic=usual_chart())
    own = replace(strategy, basic=strategy.chart.with_only({}))
    plays = []
    for spot, cell in usual.basic.cells.items():
        hand = situation_for(own, Random(0), spot, [2]) if cell.code != own.basic.cells[spot].code else None
        if hand and own.basic_play(hand) is not usual.basic_play(hand):
            plays.append(spot)
    plays.sort(key=_rarity)
    longer = _longer_hands(own.basic) if strategy.rules.differences.doubles_any_cards else []
    first = [*indices[: _INDICES_BEFORE_PLAYS - len(longer)], *longer, *untested, *plays[:_PLAYS_BEFORE_THE_REST]]
    return list(dict.fromkeys([*first, *indices, *plays]))


def least_tested(store: Store, strategy: Strategy, spots: list[Spot]) -> list[Spot]:
    """Those of `spots` that have not lately come up with this chart, on both sides of any index."""
    chart, is_this_chart = chart_to_data(strategy.chart), {}
    asked: Counter[tuple[str | None, object]] = Counter()
    for skill in (Skill.PLAY, Skill.INSURANCE):
        wanted = Filter(skill=skill, system=strategy.system.name, aided=False, except_drills=("basic",))
        for entry in store.latest(wanted, _LATEST):
            setup = entry.answer.setup
            if id(setup) not in is_this_chart:
                is_this_chart[id(setup)] = setup, setup.get("chart") == chart
            if is_this_chart[id(setup)][1]:
                asked[entry.spot or skill, str(entry.answer.expected)] += 1
    answers = Counter(key for (key, _), times in asked.items() if times >= _ENOUGH)
    indexed = {INSURANCE_SPOT, *(spot for spot, _ in strategy.chart.indices())}
    return [spot for spot in spots if answers[spot_key(spot)] < 1 + (spot in indexed)]


def _longer_hands(chart: Chart) -> list[Spot]:
    """The dearest doubles on three cards, and a hand that is hit for its number of cards."""
    rows = {spot: chart.cells[spot._replace(case="")] for spot in chart.cells if spot.kind == "hard"}
    doubles = [spot for spot in rows if spot.case == "3 cards" and chart.cells[spot].double]
    hits = [spot for spot, row in rows.items() if spot.case == "4 cards" and row.stand and not chart.cells[spot].stand]
    return [*sorted(doubles, key=lambda spot: (-spot.row, abs(spot.up - 5)))[:_LATE_DOUBLES], *hits[:1]]


def _rarity(spot: Spot) -> tuple[bool, ...]:
    return spot.kind != "hard", spot.up != TEN, not 12 <= spot.row <= 16, spot.up != ACE
