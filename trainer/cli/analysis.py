"""The commands that ask the exact analysis."""

import argparse
import textwrap
from dataclasses import replace
from typing import Any

from trainer.base.errors import InputError
from trainer.base.numbers import plain
from trainer.cli.choices import setup_from, situation_from, with_side_bet
from trainer.cli.output import Output, facts, table
from trainer.counting.chart import ROWS, Chart, Index, Spot
from trainer.counting.outline import beside_index, plain_code
from trainer.counting.strategy import Strategy
from trainer.counting.system import INSURANCE_EFFECTS, effects_of_removal, tag_correlation
from trainer.game.cards import UPCARDS, value_name
from trainer.game.hand import PLAYS, Action
from trainer.game.rules import Rules
from trainer.library import analyses, sides
from trainer.library.charts import strategy_for

Grids = dict[str, dict[str, dict[str, dict[str, str]]]]  # codes by case, kind, row and upcard


def ev(args: argparse.Namespace) -> Output:
    from trainer.analysis.plays import play_values
    from trainer.analysis.unseen import Unseen

    rules = setup_from(args).rules
    situation = situation_from(args, rules)
    unseen = Unseen.full(rules)
    for card in (*situation.cards, *situation.other, args.up):
        unseen = unseen.less(card.value)
    if args.unseen is not None:
        if not rules.decks:
            raise InputError("--unseen makes no sense with decks=infinite")
        unseen = Unseen.of(args.unseen)
    found = play_values(rules, situation, unseen)
    plays = (*PLAYS, *[Action.RESCUE] * rules.differences.rescues, *found.values)
    values = {action.value: found.after_peek.get(action) for action in plays}
    rows = [(name, "-" if value is None else f"{value:+.6f}") for name, value in values.items()]
    return Output({**values, "best": found.best.value}, table([*rows, ("best", found.best)]))


def edge(args: argparse.Namespace) -> Output:
    rules = setup_from(args).rules
    rules = with_side_bet(args, rules)
    percent = analyses.basics(rules).house_edge if args.side is None else sides.house_edge(rules, args.side)
    return facts({"house_edge_percent": round(percent, 7)})


def chart(args: argparse.Namespace) -> Output:
    strategy = strategy_for(setup_from(args))
    shown, rules = strategy.chart, strategy.rules
    grids: Grids = {}
    for spot in sorted(shown.cells, key=lambda spot: (*_place(spot), UPCARDS.index(spot.up))):
        row = grids.setdefault(spot.case, {}).setdefault(spot.kind, {}).setdefault(spot.row_name, {})
        row[value_name(spot.up)] = plain_code(shown, rules, spot)
    indices = [(spot.case, _index_data(shown, rules, spot, index)) for spot, index in shown.indices()]
    data = {
        **grids[""],
        "indices": [index for case, index in indices if not case],
        "insurance": plain(shown.insurance.value) if shown.insurance else None,
        "cases": {
            name: {**grid, "indices": [index for case, index in indices if case == name]}
            for name, grid in grids.items()
            if name
        },
        "name": shown.name,
        "betting_correlation": round(tag_correlation(strategy.system, effects_of_removal(rules.deck)), 4),
        "insurance_correlation": round(tag_correlation(strategy.system, INSURANCE_EFFECTS), 4),
    }
    blocks = _folded(strategy) if rules.differences.doubles_any_cards else _by_case(grids)
    listed = [(key.replace("_", " "), str(data[key])) for key in data if key.endswith("correlation")]
    listed += [("insurance", f"insure {shown.insurance}" if shown.insurance else "never")]
    listed += [(str(spot), f"{index.action} {index}") for spot, index in shown.indices()]
    return Output(data, "\n\n".join([shown.title, *blocks, table(listed), strategy.rounding_mismatch()]).strip())


def _place(spot: Spot) -> tuple[int, str, int, int]:
    return spot.doubled, spot.case, list(ROWS).index(spot.kind), ROWS[spot.kind].index(spot.row)


def _by_case(grids: Grids) -> list[str]:
    return [
        _grid(f"{kind} {case}", [_row(name, row) for name, row in rows.items()])
        for case, grid in grids.items()
        for kind, rows in grid.items()
    ]


def _folded(strategy: Strategy) -> list[str]:
    """Where nearly every row goes by the number of cards, one grid holds them all, as in the window."""
    from trainer.practice.played_chart import PlayedChart

    dealt = replace(strategy.rules, decks=strategy.rules.counted_decks)
    plain_plays = PlayedChart(replace(strategy, rules=dealt, chart=strategy.chart.with_only({})))
    blocks = []
    for layer in plain_plays.layers() or [""]:
        played = plain_plays.for_layer(layer)
        for kind, rows in played.blocks.items():
            if not all(played.is_borrowed(places[0]) for row in rows for places in row.places):
                lines = [[row.title, *("; ".join(played.look(places[0])) for places in row.places)] for row in rows]
                blocks.append(_grid(f"{kind} {layer}", lines))
    letters = "; ".join(f"{code}: {meaning}" for code, meaning in plain_plays.letters())
    return [*blocks, textwrap.fill(f"{letters}. {plain_plays.how_to_read()}", 100)]


def _grid(title: str, rows: list[list[str]]) -> str:
    return table([(title.strip(), *map(value_name, UPCARDS)), *rows])


def _row(name: str, codes: dict[str, str]) -> list[str]:
    return [name, *(codes.get(value_name(up), ".") for up in UPCARDS)]


def _index_data(chart: Chart, rules: Rules, spot: Spot, index: Index) -> dict[str, Any]:
    sides = [index.action.value, beside_index(chart, rules, spot, index)]
    above, below = sides if index.upward else reversed(sides)
    return {
        "hand": spot.hand,
        "up": value_name(spot.up),
        "index": plain(index.value),
        "at_or_above": above,
        "below": below,
        "strictly_above": index.when in (">", "<="),
        "by_running_count": index.running,
    }
