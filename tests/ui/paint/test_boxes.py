from dataclasses import replace
from fractions import Fraction
from itertools import combinations

from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.ui.paint.scenes import scene_of
from trainer.game.scene import SideBet
from trainer.ui.paint.boxes import places
from trainer.ui.paint.layout import Furniture, arrange

SIDES = (SideBet("bust", Fraction(5)), SideBet("super-match", Fraction(5)))
SEATS = st.dictionaries(st.integers(1, 7), st.lists(st.integers(2, 6), min_size=1, max_size=4), min_size=1)


@settings(max_examples=40)
@given(SEATS, st.integers(0, 6))
@example({seat: [2, 2] for seat in range(1, 8)}, 3)
def test_gold_circles_hold_the_users_bets_and_no_chips_overlap(seats, pick):
    table, scene, mine = Furniture(860, 520), scene_of(seats), sorted(seats)[pick % len(seats)]
    boxes = [replace(box, user=box.seat == mine) for box in scene.boxes]
    boxes = [replace(box, side_bets=SIDES, insurance=Fraction(5)) if box.user else box for box in boxes]
    scene = replace(scene, boxes=tuple(boxes))
    lanes = arrange(table, scene)
    found = places(table, scene, lanes)
    (gold,) = [place for place in found if place.user]
    for lane in lanes[1:]:
        assert any(circle.contains(lane.bet) for circle in gold.circles) == lane.box.user
    assert sorted(bet.name for bet, _ in gold.sides) == ["bust", "ins", "super-match"]
    rooms = [room for place in found for room in (*place.circles, *(room for _, room in place.sides))]
    assert not any(one.adjusted(0.1, 0.1, -0.1, -0.1).intersects(other) for one, other in combinations(rooms, 2))
