"""The hands that a table's win rests on, for a dealer who wants to test them. It needs no numpy."""

from collections import Counter
from dataclasses import replace
from itertools import zip_longest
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
_OF_A_NOVEL_KIND = 5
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
    novel = _novel_plays(own.basic) if strategy.rules.differences.rescues else []
    first = [*indices[:_INDICES_BEFORE_PLAYS], *untested, *plays[:_PLAYS_BEFORE_THE_REST], *novel]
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


def _novel_plays(chart: Chart) -> list[Spot]:
    """The commonest rescues and doubles on three cards, and some hands that are hit for their number of cards."""
    rescues, doubles, hits = [], [], []
    for spot, cell in chart.cells.items():
        row = chart.cells.get(spot._replace(case=""))
        if spot.kind != "hard" or row is None:
            continue
        if spot.doubled == 1 and cell.surrender and spot.row > 11:
            rescues.append(spot)
        elif spot.case == "3 cards" and cell.double:
            doubles.append(spot)
        elif spot.case == "4 cards" and row.stand and not cell.stand:
            hits.append(spot)
    kinds = (sorted(each, key=_rarity)[:_OF_A_NOVEL_KIND] for each in (rescues, doubles[::-1], hits))
    return [spot for spots in zip_longest(*kinds) for spot in spots if spot]


def _rarity(spot: Spot) -> tuple[bool, bool, bool]:
    return spot.kind != "hard", spot.up != TEN, spot.up != ACE
