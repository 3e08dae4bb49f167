from dataclasses import replace

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from PySide6.QtCore import QRectF

from tests.ui.paint.scenes import scene_of
from trainer.game.rules import Rules
from trainer.ui.paint.layout import Furniture, arrange, grid, spread
from trainer.ui.paint.printed_rules import printed_rules

SIZES = st.tuples(st.integers(860, 3840), st.integers(520, 2160))
SEATS = st.dictionaries(st.integers(1, 7), st.lists(st.integers(0, 12), min_size=1, max_size=8), max_size=7)


def lanes_of(seats):
    return arrange(Furniture(860, 520), scene_of(seats))


@settings(max_examples=30)
@given(SIZES, SEATS, st.integers(0, 13), st.booleans())
@example((860, 520), {seat: [21] for seat in range(1, 8)}, 13, True)
@example((860, 520), {seat: [3] * 8 for seat in range(1, 8)}, 2, True)
def test_no_index_is_covered_and_nothing_leaves_the_stage(size, seats, dealer, doubled):
    table, stage = Furniture(*size), QRectF(0, 0, *size)
    lanes = arrange(table, scene_of(seats, dealer, doubled))
    spots = [spot for lane in lanes for spot in lane.spots]
    assert len(spots) == dealer + sum(map(sum, seats.values()))
    footprints = [spot.footprint for spot in spots]
    for place, spot in enumerate(spots):
        assert not any(map(spot.index.intersects, footprints[place + 1 :]))
    for spot in spots:
        assert stage.contains(spot.footprint)
        for thing in (table.tray, table.shoe, table.facts, table.banner, table.cut_card):
            assert not thing.intersects(spot.footprint)
    for lane in lanes:
        assert stage.contains(lane.label)
        assert stage.contains(lane.bet)
        assert not any(map(lane.label.intersects, footprints))


def test_cards_are_larger_with_fewer_boxes_and_readable_with_seven():
    alone = lanes_of({4: [3]})[1].spots[0].rect.width()
    crowded = lanes_of({seat: [5] for seat in range(1, 8)})[1].spots[0].rect.width()
    assert alone > crowded > 55


def test_first_base_and_the_first_split_hand_are_on_the_right():
    _, third_base, second_hand, first_hand = lanes_of({1: [3, 2], 7: [4]})
    assert [len(lane.spots) for lane in (third_base, second_hand, first_hand)] == [4, 2, 3]
    assert third_base.bet.x() < second_hand.bet.x() < first_hand.bet.x()


def test_a_full_table_keeps_its_bets_in_their_boxes():
    for lane in lanes_of({seat: [2 + seat % 4] for seat in range(1, 8)})[1:]:
        assert lane.bet.x() == pytest.approx(Furniture(860, 520).box(lane.box.seat).x())


def test_spread_moves_only_what_collides():
    assert spread([10, 50, 50, 99], [10] * 4, 0, 100) == [10, 45, 55, 95]


@given(st.integers(1, 416))
def test_a_grid_fits_any_number_of_cards(cards):
    room = QRectF(0, 0, 800, 480)
    cells = grid(cards, room, 1.8, 140)
    assert len(cells) == cards
    assert all(room.adjusted(-0.01, -0.01, 0.01, 0.01).contains(cell) for cell in cells)
    assert cells[0].width() > 21


@pytest.mark.parametrize("size", [(1128, 380), (1128, 533), (860, 700), (3600, 1600)])
@pytest.mark.parametrize("rules", [Rules(), Rules(surrender="early")])
def test_a_lone_hand_lies_below_the_printed_rules(size, rules):
    table = Furniture(*size)
    _, hand = arrange(table, replace(scene_of({4: [3]}), rules=rules))
    assert hand.area.top() > table.printing_bottom(len(printed_rules(rules)))
