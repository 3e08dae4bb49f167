"""Resized bets beside fixed ones, and what the bets become at each point."""

from collections.abc import Sequence
from fractions import Fraction

from trainer.base.money import money_text
from trainer.base.words import listed, sentences
from trainer.lab.words import chance, hours_text
from trainer.library.table import Table
from trainer.simulation.resizing import ResizedWalk, Room
from trainer.simulation.risk import Walk
from trainer.ui.lab.figures import FigureRow, FigureRows
from trainer.ui.widgets import label


class ResizingPanel(FigureRows):
    def __init__(self) -> None:
        headings = ["Risk of ruin", "Time to double", "Chance to double"]
        super().__init__("If you resize your bets", headings, [20, 12, 14, 16])
        self.bets, self.limits = label(""), label("", "warn")
        self.body.setSpacing(6)
        self.body.addWidget(self.bets)
        self.body.addWidget(self.limits)

    def display(self, table: Table, points: Sequence[Fraction], walk: Walk, pace: float) -> None:
        if not points:
            self.hide()
            return
        room = Room.at(table.setup.rules, table.placed, table.unit)
        resized = ResizedWalk(walk, {point: room.scale(point) for point in points})
        self.show_rows([_row("Resized bets", resized, pace), _row("Fixed bets", ResizedWalk(walk, {}), pace)])
        for line, text in (self.bets, _bets(table, resized)), (self.limits, _limits(table, room, points)):
            line.setText(text)
            line.setVisible(bool(text))


def _row(title: str, walk: ResizedWalk, pace: float) -> FigureRow:
    time = hours_text(walk.rounds_to_double, pace) if walk.doubles else "Never"
    return FigureRow(title, "", [chance(walk.lifetime_ruin).capitalize(), time, chance(walk.doubles).capitalize()])


def _bets(table: Table, walk: ResizedWalk) -> str:
    name, size = "unit", table.unit
    if table.placed != table.betting.ramp:  # a new unit would not scale a bet that the limits hold
        name, size = "smallest bet", size * min(units for _, units in table.placed.steps if units)
    # Once a limit stops the scale, the points further from today's bankroll only repeat it.
    first_at = {walk.scales[point]: point for point in sorted(walk.scales, key=lambda point: -abs(point - 1))}
    changes = [
        f"{money_text(size * scale)} at {money_text(point * walk.today.bankroll)}"
        for scale, point in sorted(first_at.items())
        if scale != 1
    ]
    sides = "Your side bets stay as they are." if walk.today.sides.variance else ""
    return sentences(f"Your {name} of {money_text(size)} becomes {listed(changes)}.", sides) if changes else ""


def _limits(table: Table, room: Room, points: Sequence[Fraction]) -> str:
    rules = table.setup.rules
    least, most = f"table minimum of {money_text(rules.table_min)}", f"table maximum of {money_text(rules.table_max)}"
    cut = f"The {least} stops you from cutting further."
    if room.least == 1:
        cut = f"You cannot cut your bets, because your smallest is already the {least}."
    rise = f"The {most} stops you from raising further."
    if room.most == 1:
        rise = f"You cannot raise your bets, because your largest is already the {most}."
    return sentences(cut if min(points) < room.least else "", rise if max(points) > room.most else "")
