"""A chart's plays for doubled hands, in a few sentences for the pocket card."""

from collections.abc import Iterator, Mapping
from itertools import groupby

from trainer.base.words import capitalised, span
from trainer.counting.chart import DOUBLED_CASES, ROWS, Spot
from trainer.game.cards import UPCARDS, value_name
from trainer.practice.played_chart import PlayedChart

Rows = Mapping[int, Mapping[int, bool]]  # whether a play is made, by total and upcard. What never arises is left out


def after_doubling(played: PlayedChart) -> Iterator[str]:
    """At an ordinary count. Nothing in a game where a doubled hand has no choice."""
    doubles, rescues = {}, {}
    for kind in ("hard", "soft"):
        places = {row: [Spot(kind, row, up, DOUBLED_CASES[0]) for up in UPCARDS] for row in ROWS[kind] if row < 21}
        codes = {
            row: {spot.up: played.squares[spot].code for spot in spots}
            for row, spots in places.items()
            if all(spot in played.squares for spot in spots)
        }
        doubles[kind] = {row: {up: code[0] == "D" for up, code in ups.items()} for row, ups in codes.items()}
        rescues[kind] = {
            row: {up: code != "S" for up, code in ups.items() if code != "Ds"} for row, ups in codes.items()
        }
    if not rescues["hard"]:
        return
    if redoubled := [*_stretches(doubles["hard"]), *_stretches(doubles["soft"], "soft ")]:
        yield f"Redouble {'; '.join(redoubled)}."
    rescued = _stretches(rescues["hard"])
    hard = rescues["hard"]
    if any(hard.get(row, {}).get(up) != does for row, ups in rescues["soft"].items() for up, does in ups.items()):
        rescued = [*_stretches(hard, "hard "), *_stretches(rescues["soft"], "soft ")]
    yield f"{'Otherwise rescue' if redoubled else 'Rescue'} {'; '.join(rescued)}." if rescued else "Never rescue."
    for place, square in played.squares.items():
        for hands in square.exceptions if place.doubled else ():
            yield f"{capitalised(str(hands.spot))}: {played.meaning(hands.plays.code, doubled=True)}."


def _stretches(rows: Rows, mark: str = "") -> list[str]:
    """Such as `6–16 v 8–A`."""
    runs: list[tuple[list[int], dict[int, bool]]] = []
    for row, plays in rows.items():
        if not runs or any(runs[-1][1].get(up, does) != does for up, does in plays.items()):
            runs.append(([], {}))
        runs[-1][0].append(row)
        runs[-1][1].update(plays)
    named = (f"{mark}{span(totals[0], totals[-1])} v {_upcards(ups)}" for totals, ups in runs if any(ups.values()))
    return [each.replace(" ", "\N{NO-BREAK SPACE}") for each in named]


def _upcards(plays: Mapping[int, bool]) -> str:
    runs = [list(map(value_name, run)) for does, run in groupby(UPCARDS, plays.get) if does]
    return ", ".join(f"{run[0]}–{run[-1]}" if run[1:] else run[0] for run in runs)
