"""The side bets that the user has chosen to make."""

from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from trainer.drills.table.options import TableOptions
from trainer.game.rules import Rules
from trainer.game.scene import FeltBox, Scene, SideBet
from trainer.game.side_bets import BUST, SUPER_MATCH, offered


class Side(NamedTuple):
    key: str
    title: str
    option: str  # of TableOptions


SIDES = {BUST: Side("B", "Bust bet", "bust_bet"), SUPER_MATCH: Side("M", "Super Match", "match_bet")}


def chosen(rules: Rules, options: TableOptions) -> dict[str, Fraction]:
    return {name: rules.table_min for name in offered(rules) if getattr(options, SIDES[name].option)}


def with_spots(scene: Scene, waiting: dict[str, Fraction]) -> Scene:
    """Gives the user's boxes a spot for each side bet. Those `waiting` for the deal lie there already."""

    def spotted(box: FeltBox) -> FeltBox:
        placed = {name: SideBet(name, amount) for name, amount in waiting.items()}
        placed |= {bet.name: bet for bet in box.side_bets}
        return replace(box, side_bets=tuple(placed.get(name, SideBet(name)) for name in offered(scene.rules)))

    return replace(scene, boxes=tuple(spotted(box) if box.user else box for box in scene.boxes))
