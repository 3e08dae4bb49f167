"""Charts as plain data: the form in which they are shipped, cached, saved and logged."""

from collections.abc import Mapping
from typing import Any

from trainer.base.numbers import exact, parse_number
from trainer.counting.chart import INSURANCE_SPOT, Cell, Chart, Index, Spot
from trainer.game.cards import UPCARDS, parse_card, value_name
from trainer.game.hand import Action

NO_CELL = "."


def spot_key(spot: Spot) -> str:
    """Such as `hard 16 v T`, `hard 16 v T, 4 cards` or `insurance`."""
    if spot == INSURANCE_SPOT:
        return INSURANCE_SPOT.kind
    return f"{spot.hand} v {value_name(spot.up)}" + (f", {spot.case}" if spot.case else "")


def parse_spot(key: str) -> Spot:
    if key == INSURANCE_SPOT.kind:
        return INSURANCE_SPOT
    place, _, case = key.partition(", ")
    kind, row, _, up = place.split()
    return Spot(kind, parse_card(row).value if kind == "pair" else int(row), parse_card(up).value, case)


def index_to_data(index: Index) -> str:
    """Such as `stand >= 4` or `stand > 0 running`."""
    return f"{index.action} {index_bound(index)}"


def index_bound(index: Index) -> str:
    bound = f"{index.when} {exact(index.value)}"
    return f"{bound} running" if index.running else bound


def index_from_data(text: str) -> Index:
    action, when, value, *running = text.split()
    return Index(Action(action), parse_number(value), when, bool(running))


def chart_to_data(chart: Chart) -> dict[str, Any]:
    rows = {}
    for first in dict.fromkeys(spot._replace(up=UPCARDS[0]) for spot in chart.cells):
        cells = (chart.cells.get(first._replace(up=up)) for up in UPCARDS)
        name = first.hand + (f", {first.case}" if first.case else "")
        rows[name] = " ".join(cell.code if cell else NO_CELL for cell in cells)
    origin = {"game": dict(chart.game), "based_on": chart.based_on} if chart.game else {}
    return {
        **origin,
        "name": chart.name,
        "title": chart.title,
        "rounding": chart.rounding,
        "system": chart.system,
        "rows": rows,
        "indices": [f"{spot_key(spot)}: {index_to_data(index)}" for spot, index in chart.indices()],
        "insurance": index_to_data(chart.insurance) if chart.insurance else None,
    }


def indices_from_data(lines: list[str]) -> list[tuple[Spot, Index]]:
    parts = (line.split(": ") for line in lines)
    return [(parse_spot(spot), index_from_data(index)) for spot, index in parts]


def chart_from_data(data: Mapping[str, Any]) -> Chart:
    cells = {}
    for name, codes in data["rows"].items():
        hand, comma, case = name.partition(", ")
        first = parse_spot(f"{hand} v 2{comma}{case}")
        for up, code in zip(UPCARDS, codes.split(), strict=True):
            if code != NO_CELL:
                cells[first._replace(up=up)] = Cell.parse(code)
    insurance = index_from_data(data["insurance"]) if data.get("insurance") else None
    chart = Chart(
        name=str(data["name"]),
        title=str(data["title"]),
        cells=cells,
        insurance=insurance,
        rounding=data.get("rounding", ""),
        system=data.get("system", ""),
        game=dict(data.get("game", {})),
        based_on=str(data.get("based_on", "")),
    )
    return chart.with_indices(indices_from_data(data.get("indices", [])))
