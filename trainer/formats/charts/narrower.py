"""Decides what a file's plays mean for the hands that it does not name, where the game has cells for those.

Otherwise the computed cell for `4 cards` would overrule the user's plain total without a word.
"""

from dataclasses import replace

from trainer.counting.cell_plays import barred
from trainer.counting.chart import DOUBLED_CASES, Cell, Chart, Spot, cases_for
from trainer.counting.squares import square_of
from trainer.formats.charts.draft import Draft
from trainer.game.hand import Action

_NOTES = {
    "size": "Your file does not go by the number of cards. Its plays also hold for longer hands, except where the "
    "computed chart changes its play with the number of cards.",
    "suit": "Your file does not mark the hands that can make 6-7-8 or 7-7-7, so the computed exceptions for them stay.",
    "layer": "Your plays also hold for hands made by a split, except where the computed chart plays those differently.",
}
_INDEX_NOTE = "An index for a total holds with two cards only. For a longer hand, list it as: 15 (3 cards) v 2."


def with_narrower_cells(chart: Chart, draft: Draft) -> Chart:
    cells = dict(chart.cells)
    sized = {square_of(spot) for spot in cells if spot.size}
    played = {spot for spot, code in draft.codes.items() if code not in ("", "r")}
    for spot in sorted(draft.basic.cells, key=lambda each: (bool(each.layer), each.doubled)):
        wider = next((each for case in _wider_cases(spot) if (each := spot._replace(case=case)) in cells), None)
        if spot in cells or wider is None:
            continue
        cell, topic = cells[wider], "layer" if spot.layer else "size" if spot.size else "suit" * (not spot.doubled)
        if topic in ("size", "layer"):
            if cell.indices and topic == "size":
                draft.note(_INDEX_NOTE)
            if wider not in played:
                continue
            cell = replace(cell, surrender=False, indices=())
        is_said = (topic == "size" and (draft.has_numbers or square_of(spot) in sized)) or (
            topic == "suit" and (draft.has_marks or bool(wider.two_cards))
        )
        if topic and not is_said:
            draft.note(_NOTES[topic])
        if is_said or _play(draft, draft.basic_cell(wider), spot) is _play(draft, draft.basic.cells[spot], spot):
            cells[spot] = cell
            played.add(spot)
    return replace(chart, cells=cells)


def _wider_cases(spot: Spot) -> list[str]:
    if spot.doubled:
        return list(DOUBLED_CASES[: spot.doubled - 1])[::-1]
    cases = cases_for(spot.size or 2, spot.layer, spot.two_cards)
    return [case for case in cases if case != spot.case and case[:4] != f"{spot.two_cards} "] if spot.case else []


def _play(draft: Draft, cell: Cell, hands: Spot) -> Action:
    """What a computed cell would do with these hands."""
    never = {Action.SURRENDER} if hands.layer else set()
    if not hands.doubled:
        never |= barred(draft.rules, hands)
    plays = (Action.SURRENDER, Action.SPLIT, Action.DOUBLE, Action.STAND)
    return next((each for each in plays if each not in never and cell.basic(each, True)), Action.HIT)
