"""Times a full seven-seat frame at 1920x1080, with and without cached art."""

import os
import sys
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from itertools import count
from statistics import median
from time import perf_counter, process_time

from PySide6.QtWidgets import QApplication

from trainer.drills.picture import Picture
from trainer.game.cards import STANDARD_DECK
from trainer.game.rules import SEATS, Rules
from trainer.game.scene import FeltBox, FeltCard, FeltHand, Scene
from trainer.ui.paint.stage import Stage

TARGET_MS = 8


def full_table() -> Scene:
    """Thirty cards, with a bet and a label at every seat."""
    serials = count()

    def hand(cards: int, bet: int, active: bool = False) -> FeltHand:
        dealt = [next(serials) for _ in range(cards)]
        felt = tuple(FeltCard(serial, STANDARD_DECK.cards[serial * 7 % len(STANDARD_DECK.cards)]) for serial in dealt)
        return FeltHand(felt, Fraction(bet), "Soft 17", active=active)

    boxes = tuple(
        FeltBox(seat, seat == 4, (hand(3 if seat == 1 else 4, 15 * seat, seat == 4),)) for seat in range(1, SEATS + 1)
    )
    return Scene(Rules(players=SEATS, seat=4), boxes, hand(3, 0), 180, 102, 102)


def frame_ms(
    stage: Stage,
    scene: Scene,
    frames: int,
    cached: bool,
    dealing: bool = False,
    clock: Callable[[], float] = perf_counter,
) -> float:
    times = []
    for frame in range(frames):
        if not cached:
            stage.sprites.clear()
        shown = replace(scene, in_shoe=scene.in_shoe - frame) if dealing else scene
        start = clock()
        stage.show_picture(Picture(shown, (("Running count", "+7"), ("True count", "+2"))))
        stage.repaint()
        times.append(clock() - start)
    return median(times) * 1000


def main() -> int:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    app = QApplication([])
    stage, scene = Stage(), full_table()
    stage.motion = False
    stage.resize(1920, 1080)
    stage.show()
    app.processEvents()
    stage.clearFocus()  # in the window the run has the focus, and the cards show no ring
    uncached = frame_ms(stage, scene, 11, cached=False)
    cached = frame_ms(stage, scene, 200, cached=True)
    processor = frame_ms(stage, scene, 200, cached=True, clock=process_time)
    dealing = frame_ms(stage, scene, 100, cached=True, dealing=True)
    print(f"Seven-seat frame at 1920x1080: {cached:.1f} ms (target {TARGET_MS} ms)")
    print(f"Processor time, which leaves out waiting for other programs: {processor:.1f} ms")
    print(f"With a new layout and a changed shoe: {dealing:.1f} ms")
    print(f"Uncached: {uncached:.1f} ms; cached is {cached / uncached:.3f} of that")
    return int(cached > TARGET_MS)


if __name__ == "__main__":
    sys.exit(main())
