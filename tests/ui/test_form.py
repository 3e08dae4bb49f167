from fractions import Fraction

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QLabel

from trainer.base.options import options_of
from trainer.counting.convention import Convention
from trainer.game.rules import DEALING, SEATING, Rules
from trainer.game.variants import CLASSIC
from trainer.library import catalog
from trainer.ui.form import OptionsForm
from trainer.ui.help_mark import HelpPopover
from trainer.ui.pages import Page
from trainer.ui.widgets import scrolling


@pytest.fixture
def form(qtbot):
    made = OptionsForm(Rules())
    qtbot.addWidget(made)
    made.show()
    return made


@pytest.fixture
def emitted(form):
    values = []
    form.changed.connect(values.append)
    return values


@pytest.fixture
def enter(form, qtbot):
    def type_in(key, text):
        form.controls[key].selectAll()
        qtbot.keyClicks(form.controls[key], text)
        qtbot.keyClick(form.controls[key], Qt.Key.Key_Return)

    return type_in


def test_every_option_has_a_named_control(form):
    spoken = {key: (each.accessibleName(), each.accessibleDescription()) for key, each in form.controls.items()}
    assert spoken == {key: (each.label, form.helps[key].words) for key, each in options_of(Rules).items()}


def explanation(widget):
    shown = [each.words.text() for each in widget.window().findChildren(HelpPopover) if each.isVisible()]
    assert len(shown) <= 1
    return "".join(shown)


def test_help_waits_for_a_click_and_moves_nothing(form, qtbot):
    declared = options_of(Rules)
    standing = " ".join(each.text() for each in form.findChildren(QLabel) if each.isVisible())
    assert not any(each.help in standing for each in declared.values())
    qtbot.waitExposed(form)
    places = [each.geometry() for each in (*form.controls.values(), *form.helps.values())]
    for key, mark in form.helps.items():
        qtbot.mouseClick(mark, Qt.MouseButton.LeftButton)
        qtbot.wait(1)
        assert explanation(form).endswith(declared[key].help)
        popover = next(each for each in form.findChildren(HelpPopover) if each.isVisible())
        assert form.rect().contains(popover.geometry())
        assert not popover.geometry().contains(mark.geometry().center())
        assert [each.geometry() for each in (*form.controls.values(), *form.helps.values())] == places
    qtbot.mouseClick(form.controls["decks"], Qt.MouseButton.LeftButton)
    assert not explanation(form)


def test_f1_explains_the_option_at_hand_and_tab_stops_to_say_why_one_is_greyed(player):
    window, declared = player.window, options_of(Rules)
    window.go(Page.SETTINGS)
    form = window.page(Page.SETTINGS).game.forms[DEALING]
    for key in ("shuffler", "burn_cards"):
        form.controls[key].setFocus()
        player.press(Qt.Key.Key_F1)
        assert (explanation(form), player.view) == (declared[key].help, form.controls[key])
    player.press(Qt.Key.Key_Tab)
    assert not explanation(form)
    player.space()
    assert explanation(form).startswith(declared["csm_buffer"].requires.otherwise)
    player.press(Qt.Key.Key_Escape)
    assert (explanation(form), form.isVisible()) == ("", True)
    window.page(Page.SETTINGS).tabs.setFocus()
    player.press(Qt.Key.Key_F1)
    assert not form.isVisible()  # away from an option, it is still the list of keys


def test_an_error_below_the_fold_is_scrolled_into_view(qtbot):
    form = OptionsForm(Rules())
    area = scrolling(form)
    qtbot.addWidget(area)
    area.resize(500, 200)
    area.show()
    area.ensureWidgetVisible(form.controls["table_max"], 0, 0)
    form.controls["table_max"].setText("lots")
    qtbot.keyClick(form.controls["table_max"], Qt.Key.Key_Return)
    qtbot.waitUntil(lambda: form.problem.visibleRegion().boundingRect() == form.problem.rect())


def greyed(form):
    return {key for key, control in form.controls.items() if not control.isEnabled()} - set(CLASSIC.needs)


def test_a_continuous_shuffler_greys_penetration_and_says_why(form, qtbot):
    assert greyed(form) == {"csm_buffer", "csm_reload", "double_split_aces"}
    qtbot.keyClick(form.controls["shuffler"], Qt.Key.Key_Down)
    assert greyed(form) == {"penetration", "double_split_aces", "mid_shoe_entry"}
    assert form.helps["penetration"].words.startswith(options_of(Rules)["penetration"].requires.otherwise)
    qtbot.keyClick(form.controls["shuffler"], Qt.Key.Key_Up)
    assert form.helps["penetration"].words == options_of(Rules)["penetration"].help
    assert form.value == Rules()


@pytest.mark.parametrize(("system", "expected"), [("ko", {"tc_rounding"}), ("hi-lo", set())])
def test_rounding_is_greyed_without_a_true_count(qapp, system, expected):
    form = OptionsForm(Convention())
    form.set_surroundings(system=catalog.systems()[system])
    assert greyed(form) == expected


@pytest.mark.parametrize(
    ("key", "text"), [("table_min", "lots"), ("table_min", "600"), ("blackjack_pays", "0"), ("penetration", "500")]
)
def test_an_error_names_the_label_and_not_the_key(form, enter, key, text):
    enter(key, text)
    assert options_of(Rules)[key].label in form.problem.text()
    assert key not in form.problem.text()


def test_a_partial_form_keeps_the_other_values(qapp):
    form = OptionsForm(Rules(decks=2), SEATING, skip={"table_min", "table_max", "side_bets"})
    assert list(form.controls) == ["players", "seat", "boxes", "mid_shoe_entry"]
    form.controls["seat"].setValue(3)
    assert form.value == Rules(decks=2, seat=3)


def test_check_boxes_and_choices_emit_at_once(form, emitted, qtbot):
    qtbot.keyClick(form.controls["hit_soft_17"], Qt.Key.Key_Space)
    qtbot.keyClick(form.controls["surrender"], Qt.Key.Key_Down)
    assert emitted == [Rules(hit_soft_17=True), Rules(hit_soft_17=True, surrender="late")]


@pytest.mark.parametrize(
    ("key", "text", "value"),
    [
        ("burn_cards", "5", 5),
        ("table_min", "$25", 25),
        ("blackjack_pays", "6:5", Fraction(6, 5)),
        ("table_min", "2.50", Fraction(5, 2)),
        *[("penetration", text, Fraction(4, 5)) for text in ("80%", "80", "0.8", "4/5")],
        ("penetration", "5/6", Fraction(5, 6)),
    ],
)
def test_a_typed_value_is_emitted_once_and_reads_back(form, emitted, enter, qtbot, key, text, value):
    enter(key, text)
    qtbot.keyClick(form.controls[key], Qt.Key.Key_Return)
    assert emitted == [Rules(**{key: value})]


def test_a_bad_value_is_named_and_holds_back_other_edits(form, emitted, enter):
    enter("blackjack_pays", "lots")
    enter("decks", "2")
    assert form.problem.isVisible()
    assert "lots" in form.problem.text()
    assert (emitted, form.value) == ([], Rules())
    enter("blackjack_pays", "3:2")
    assert emitted == [Rules(decks=2)]
    assert not form.problem.isVisible()


def test_a_bad_combination_is_mended_from_either_side(form, emitted, enter):
    enter("table_min", "600")
    assert form.problem.isVisible()
    enter("table_max", "900")
    assert emitted == [Rules(table_min=Fraction(600), table_max=Fraction(900))]


def test_set_value_is_silent_and_drops_bad_edits(form, emitted, enter):
    enter("table_min", "600")
    form.set_value(Rules(decks=1, surrender="late", face_down=True))
    assert emitted == []
    assert form.controls["surrender"].currentText() == "Late"
    enter("seat", "2")
    assert emitted == [Rules(decks=1, surrender="late", face_down=True, seat=2)]


@pytest.mark.parametrize("key", ["max_hands", "hole_card"])
def test_the_wheel_passes_over_an_unfocused_control(form, emitted, qapp, key):
    at, keys = QPointF(5, 5), (Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier)
    wheel = QWheelEvent(at, at, QPoint(), QPoint(0, -120), *keys, Qt.ScrollPhase.NoScrollPhase, False)
    qapp.sendEvent(form.controls[key], wheel)
    assert emitted == []
    assert not wheel.isAccepted()
