"""The side bets that the user has chosen to make."""

from dataclasses import replace
from fractions import Fraction

from trainer.drills.table.options import TableOptions
from trainer.game.rules import Rules
from trainer.game.scene import FeltBox, Scene, SideBet


def chosen(rules: Rules, options: TableOptions) -> dict[str, Fraction]:
    return {}  # TEMPORARY


def with_spots(scene: Scene, waiting: dict[str, Fraction]) -> Scene:
    """Gives the user's boxes the side bets that are `waiting` for the deal. A bet that is off has no spot."""

    def spotted(box: FeltBox) -> FeltBox:
        placed = {name: SideBet(name, amount) for name, amount in waiting.items()}
        placed |= {bet.name: bet for bet in box.side_bets}
        return replace(box, side_bets=tuple(placed.values()))

    return replace(scene, boxes=tuple(spotted(box) if box.user else box for box in scene.boxes))
