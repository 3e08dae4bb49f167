"""Paints a scene where the layout put it."""

from collections.abc import Sequence
from math import pi, sin

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from trainer.drills.picture import Facts
from trainer.game.rules import Rules
from trainer.game.scene import Scene
from trainer.ui.paint import cards, felt, ink, shoe
from trainer.ui.paint.boxes import BoxPainter
from trainer.ui.paint.layout import TALL, CardPlace, Furniture, Lane
from trainer.ui.paint.printed_rules import printed_rules
from trainer.ui.paint.reaction import Reaction
from trainer.ui.paint.side_spots import paint_spots
from trainer.ui.paint.sprites import Sprites
from trainer.ui.paint.tray import draw_tray


def has_tray(scene: Scene) -> bool:
    return not scene.rules.continuous or scene.in_tray > 0 or scene.rules.csm_reload > 0


def is_hand_held(rules: Rules) -> bool:
    """A pitch game. No hand holds more than two decks."""
    return rules.face_down and rules.decks <= 2 and not rules.continuous


def _draw_facts(painter: QPainter, width: float, height: float, facts: Facts) -> None:
    pad, row = width * 0.05, height / (len(facts) + 0.4)
    ink.slab(painter, QRectF(0.5, 0.5, width - 1, height - 1), pad, ink.SMOKE, "#70f2cd6b")
    for place, (label, value) in enumerate(facts):
        y = (place + 0.2) * row
        ink.write(painter, QRectF(pad, y, width * 0.6, row), label, row * 0.52, ink.MINT, ink.LEFT, False)
        ink.write(painter, QRectF(width * 0.67, y, width * 0.28, row), value, row * 0.74, ink.GOLD, ink.RIGHT)


def _draw_halo(painter: QPainter, width: float, height: float, unit: float) -> None:
    for weight, colour in ((7, "#30f2cd6b"), (2.2, ink.GOLD)):
        ink.slab(painter, QRectF(0, 0, width, height), 9 * unit, "#18f2cd6b", colour, weight * unit)


def judged_lanes(lanes: Sequence[Lane]) -> list[Lane]:
    """The hands that a verdict on a play is about. None where that is no longer plain to see."""
    own = [lane for lane in lanes if lane.box and lane.box.user and lane.hand.cards]
    return own if len(own) == 1 else [lane for lane in own if lane.hand.active]


class TablePainter:
    def __init__(self, painter: QPainter, sprites: Sprites, stage: QRectF, scene: Scene) -> None:
        self._painter, self._sprites, self._stage, self._scene = painter, sprites, stage, scene
        self._table = Furniture(stage.width(), stage.height())

    def paint(
        self, lanes: Sequence[Lane], spots: Sequence[CardPlace], facts: Facts, phase: float, pointed: str = ""
    ) -> None:
        """`pointed` names the side bet whose prizes are on show."""
        painter, stamp, scene, table = self._painter, self._sprites.stamp, self._scene, self._table
        stamp(painter, self._stage, felt.draw_table, printed_rules(scene.rules), opaque=True)
        self._furniture()
        if scene.reloading:
            self._reload(phase)
        BoxPainter(painter, self._sprites, table).paint(scene, lanes)
        for lane in lanes:
            self._beneath(lane)
        if facts:
            room = QRectF(table.facts)
            room.setHeight(min(room.height(), (len(facts) + 0.4) * room.width() / 5))
            stamp(painter, room, _draw_facts, facts)
        paint_spots(painter, self._sprites, table, scene, pointed)
        for spot in spots:
            cards.lay(painter, self._sprites, spot.card, spot.rect, spot.angle)
        if scene.banner:
            room = QRectF(table.banner)
            if len(scene.banner) > 26:  # a long sentence runs on towards the shoe
                room.setRight(table.dealer.right())
            self._plate(room, scene.banner, ink.CREAM, ink.BLACK)

    def paint_reaction(self, lanes: Sequence[Lane], reaction: Reaction) -> None:
        for lane in judged_lanes(lanes):
            unit = self._table.unit
            reaction.paint(self._painter, lane.area.translated(reaction.shift(unit)), unit * 0.9)

    def _plate(self, room: QRectF, text: str, fill: str = ink.SMOKE, colour: str = ink.CREAM) -> None:
        self._sprites.stamp(self._painter, room, ink.plate, text, fill, colour)

    def _furniture(self) -> None:
        painter, stamp, scene, table = self._painter, self._sprites.stamp, self._scene, self._table
        rules, bleed = scene.rules, 8 * table.unit
        if has_tray(scene):
            stamp(painter, table.tray, draw_tray, scene.in_tray, rules.decks, False, False, rules.deck.size)
        if rules.continuous:
            stamp(painter, table.shoe, shoe.draw_shuffler, scene.reloading, bleed=bleed)
        elif is_hand_held(rules):
            stamp(painter, table.shoe, shoe.draw_held_pack, scene.in_shoe, bleed=bleed)
        else:
            stamp(painter, table.shoe, shoe.draw_shoe, bleed=bleed)
            stamp(painter, table.shoe, shoe.draw_load, scene.in_shoe, rules.cards, scene.to_cut_card)
        if not is_hand_held(rules):
            stamp(painter, table.shoe, shoe.draw_mouth, rules.continuous or scene.in_shoe > 0)
        if scene.cut_card_out:
            stamp(painter, table.cut_card, shoe.draw_cut_card, bleed=bleed)

    def _reload(self, phase: float) -> None:
        """A train of discards and arrows from the tray's place to the shuffler."""
        table, unit = self._table, self._table.unit
        start, end = table.tray.center() + QPointF(70 * unit, 0), table.mouth
        for place in range(12):
            along = (place + phase % 1 * 3) % 12 / 12
            centre = start + (end - start) * along + QPointF(0, sin(pi * along) * 70 * unit)
            if place % 3 == 2:
                x, y, arm = centre.x(), centre.y(), 9 * unit
                arrow = f"M{x - arm / 2} {y - arm}L{x + arm / 2} {y} {x - arm / 2} {y + arm}"
                ink.shape(self._painter, arrow, line=ink.GOLD, weight=4 * unit)
            else:
                rect = ink.around(centre, 42 * unit, 42 * TALL * unit)
                cards.lay(self._painter, self._sprites, None, rect, 18 - 40 * along)

    def _beneath(self, lane: Lane) -> None:
        painter, stamp, hand, unit = self._painter, self._sprites.stamp, lane.hand, self._table.unit
        if hand.active and hand.cards:
            halo = lane.area.adjusted(-4 * unit, -4 * unit, 4 * unit, 4 * unit)
            stamp(painter, halo, _draw_halo, unit, bleed=4 * unit)
        if hand.label:
            self._plate(
                self._table.off_the_rail(lane.label), hand.label, *((ink.GOLD, ink.BLACK) if hand.active else ())
            )
