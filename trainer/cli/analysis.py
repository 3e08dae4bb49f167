"""The commands that ask the exact analysis."""

import argparse
from typing import Any

from trainer.base.errors import InputError
from trainer.base.numbers import plain
from trainer.cli.choices import setup_from, situation_from, with_side_bet
from trainer.cli.output import Output, facts, table
from trainer.counting.chart import ROWS, Chart, Index, Spot
from trainer.counting.outline import beside_index, plain_code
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
    blocks = [
        table([(f"{kind} {case}".strip(), *map(value_name, UPCARDS)), *(_row(name, row) for name, row in rows.items())])
        for case, grid in grids.items()
        for kind in grid
        if (rows := _rows_to_show(grids, case, kind))
    ]
    if len(grids) > 1:
        blocks.append("Where a later grid has a dot or leaves a row out, play by the first grids.")
    listed = [(key.replace("_", " "), str(data[key])) for key in data if key.endswith("correlation")]
    listed += [("insurance", f"insure {shown.insurance}" if shown.insurance else "never")]
    listed += [(str(spot), f"{index.action} {index}") for spot, index in shown.indices()]
    return Output(data, "\n\n".join([shown.title, *blocks, table(listed), strategy.rounding_mismatch()]).strip())


def _place(spot: Spot) -> tuple[int, str, int, int]:
    return spot.doubled, spot.case, list(ROWS).index(spot.kind), ROWS[spot.kind].index(spot.row)


def _rows_to_show(grids: Grids, case: str, kind: str) -> dict[str, dict[str, str]]:
    """Of the rows for a size or for two cards, only those that play otherwise than their plain row."""
    rows = grids[case][kind]
    if not case[:1].isdigit():
        return rows
    return {name: row for name, row in rows.items() if not row.items() <= grids[""][kind][name].items()}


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
