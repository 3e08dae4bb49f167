from dataclasses import replace
from fractions import Fraction

import pytest

from trainer.base.numbers import signed
from trainer.counting.betting import BetOptions, Betting
from trainer.counting.chart import Cell, Chart, Index, IndexKey, Spot
from trainer.counting.plan import CoverRule, Tactics
from trainer.counting.ramp import Ramp
from trainer.counting.sides import SidePlan
from trainer.game.cards import TEN
from trainer.game.hand import Action
from trainer.lab.pocket_card import pocket_card
from trainer.library.catalog import second_systems, systems
from trainer.library.ranking import ranked_indices
from trainer.library.setup import Setup
from trainer.library.sides import sides_for
from trainer.library.table import Table
from trainer.library.ticks import Ticks

USUAL = Setup.default()


def card_of(setup=USUAL, ramp="1:1,2:4", **plan):
    return pocket_card(Table(setup, Betting(Ramp.parse(ramp), **plan)))


def by_heading(sections):
    return {section.heading.text: [" | ".join(filter(None, line)) for line in section.lines] for section in sections}


def bets(*arguments):
    return next(iter(by_heading(card_of(*arguments).betting).values()))


def test_a_plain_plan_is_its_ramp_in_money():
    card = card_of()
    assert card.title == "Pocket card"
    assert card.about.startswith("Hi-Lo, 6 decks, S17. Illustrious 18")
    assert by_heading(card.betting) == {"True count": ["+1 and below | $10", "+2 and up | $40"]}


def test_bets_keep_to_the_limits_and_steps_that_then_agree_are_one():
    setup = USUAL.with_values({"table_min": "25", "table_max": "100"})
    assert bets(setup, "-1:0,0:1,1:2,2:4,3:12,4:20") == [
        "−1 and below | Sit out",
        "0 to +1 | $25",
        "+2 | $40",
        "+3 and up | $100",
    ]


@pytest.mark.parametrize(
    ("setup", "ramp", "expected"),
    [
        (USUAL, "1:1x4,2:2x4", ["$40", "2 hands of $40"]),
        (USUAL.with_values({"boxes": "2"}), "0:0,1:1x1,2:4", ["Sit out", "$10", "2 hands of $40"]),
        (USUAL.with_values({"players": "6"}), "1:1,2:3x4", ["$10", "2 hands of $40"]),
        (USUAL.with_game("switch"), "1:1,2:2x4", ["2 hands of $10", "4 hands of $40"]),
    ],
)
def test_hands_are_named_wherever_there_are_several(setup, ramp, expected):
    assert [line.split(" | ")[1] for line in bets(setup, ramp)] == expected


def test_a_step_between_two_counts_begins_at_the_higher():
    assert bets(USUAL, "0:1,1.5:2,3.2:3,3.5:4") == ["+1 and below | $10", "+2 to +3 | $20", "+4 and up | $40"]


def test_the_plan_has_its_counts_and_its_cover():
    tactics = Tactics(Fraction(-2), frozenset([CoverRule.NO_RAISE_AFTER_LOSS]), Fraction(2), Fraction(0))
    found = by_heading(card_of(tactics=tactics).betting)
    assert found["Plan"] == ["Join from | +2", "Drop out below | 0", "Leave below | −2"]
    assert found["Cover"] == ["Never raise the bet after a loss."]


def test_aces_are_on_the_card_only_where_they_change_the_bet():
    kept, neutral = BetOptions(ace_side_count=True), replace(USUAL.with_system("hi-opt-2"), chart="basic")
    assert "by +2 for each extra ace left, and by −2" in by_heading(card_of(neutral, options=kept).betting)["Aces"][0]
    assert "Aces" not in by_heading(card_of(neutral).betting) | by_heading(card_of(options=kept).betting)


def test_an_unbalanced_count_says_where_it_starts_and_that_it_is_not_divided():
    card = card_of(replace(USUAL.with_system("ko"), chart="ko-preferred"))
    assert by_heading(card.betting)["Plan"] == ["Start a shoe at | −20"]
    assert card.betting[0].heading.text == "Running count"
    assert {section.heading.value for section in card.playing} == {"Running count"}
    assert "16 v T | −4 and up" in by_heading(card.playing)["Stand"]


@pytest.mark.parametrize("chart", ["short-list", "generated"])
def test_the_indices_are_the_ticked_ones(chart):
    setup = replace(USUAL, chart=chart)
    dropped, added = IndexKey(Spot("hard", 16, 9), Action.STAND), IndexKey(Spot("pair", 8, TEN), Action.SPLIT)
    setup = replace(setup, ticks=Ticks(setup.list_name).with_unticked([dropped]).with_ticked([added]))
    insurance, *plays = card_of(setup).playing
    assert (insurance.heading.text, insurance.lines) == ("Insurance", (("Take it", "+3 and up"),))
    shown = sorted((line.text.lower(), section.heading.text.lower()) for section in plays for line in section.lines)
    ticked = [each.key for each in ranked_indices(setup) if each.ticked and each.key.spot]
    assert shown == sorted((str(spot).lower(), action.value) for spot, action in ticked)
    assert ("16 v 9", "stand") not in shown
    assert "8,8 v T | below +9" in by_heading(plays)["Split"]


def test_without_indices_insurance_is_refused():
    assert by_heading(card_of(replace(USUAL, chart="basic")).playing) == {"Insurance": ["Never take it."]}


def test_an_own_chart_keeps_each_direction_case_and_kind_of_count():
    def stands(value, when, running=False):
        return Cell(stand=False, indices=(Index(Action.STAND, Fraction(value), when, running),))

    cells = {
        Spot("hard", 16, TEN, "4 cards"): stands(-1, ">="),
        Spot("hard", 16, TEN): stands(0, ">", running=True),
        Spot("hard", 12, 4): stands("-1.5", "<="),
    }
    card = card_of(replace(USUAL, chart=Chart("mine", "Mine", cells)))
    assert card.about.endswith("Mine.")
    assert by_heading(card.playing)["Stand"] == [
        "12 v 4 | −1.5 and below",
        "16 v T | RC above 0",
        "16 (4 cards) v T | −1 and up",
        "RC is the running count.",
    ]


def test_an_index_to_stand_gives_way_to_surrender():
    found = by_heading(card_of(USUAL.with_values({"surrender": "late"})).playing)
    assert list(found) == ["Insurance", "Surrender", "Split", "Double", "Stand"]
    assert found["Stand"][-2:] == [
        "If you may, surrender 16 v 9 and 16 v T at any count.",
        "Check the surrender list first.",
    ]


def test_a_table_that_is_dealt_otherwise_keeps_its_indices():
    table = Table(USUAL, Betting(Ramp()))
    assert pocket_card(table.dealt_with(hit_soft_17=True)).playing == pocket_card(table).playing


def test_a_back_counters_bets_begin_where_they_are_in_the_game():
    card = card_of(tactics=Tactics(enter_at=Fraction(2), exit_below=Fraction(0)))
    assert [line.text for line in card.betting[0].lines if "below" in line.text] == []
    assert card.betting[0].lines[0].text.startswith("0")


def test_a_spanish_card_says_where_the_count_starts_and_joins_the_sizes_that_share_an_index():
    spanish, stand = USUAL.with_game("spanish-21"), Cell(stand=True, indices=(Index(Action.STAND, Fraction(-5)),))
    cases = ["", "3 cards", "5 cards", "6 cards", "6-8 mixed", "6-8 suited", "6-8 spades"]
    cells = {Spot("hard", 14, 4, case): stand for case in cases}
    cells[Spot("hard", 14, 4, "4 cards")] = Cell(stand=True, indices=(Index(Action.STAND, Fraction(-2)),))
    cells[Spot("hard", 16, 7, "doubled")] = Cell(stand=True, indices=(Index(Action.RESCUE, Fraction(2)),))
    card = card_of(replace(spanish, chart=Chart("mine", "Mine", cells)))
    assert by_heading(card.betting)["Plan"] == ["Running count starts at | −24"]
    assert by_heading(card.playing)["Stand"][:4] == [
        "14 (2–3 cards) v 4 | −5 and up",
        "14 (4 cards) v 4 | −2 and up",
        "14 (5+ cards) v 4 | −5 and up",
        "6,8 v 4 | −5 and up",
    ]
    assert by_heading(card.playing)["Rescue"] == ["Doubled 16 v 7 | +2 and up"]


def test_a_spanish_card_gives_the_charts_own_rescues():
    def after_doubling(setup):
        return [line.replace("\xa0", " ") for line in by_heading(card_of(setup).betting)["After doubling"]]

    spanish = USUAL.with_game("spanish-21")
    assert after_doubling(spanish) == ["Rescue 6–16 v 8–A; 17 v A."]
    cells = {Spot(kind, 17, 1, "doubled"): Cell(stand=True) for kind in ("hard", "soft")}
    assert after_doubling(replace(spanish, chart=Chart("mine", "Mine", cells))) == ["Rescue 6–16 v 8–A."]
    playing = by_heading(card_of(spanish).playing)
    assert playing["Stand"][-1] == "If you may, surrender 17 v A at any count."
    assert playing["Holding 6-7, 6-8 or 7-8"] == ["Ignore the indices for its total."]
    assert "After doubling" not in by_heading(card_of().betting)


def test_side_bets_go_under_the_count_that_triggers_them():
    rules = USUAL.rules.offering("lucky-ladies").offering("under-13").offering("21+3")
    stakes = tuple((name, Fraction(50)) for name in ("21+3", "lucky-ladies", "under-13"))
    second = next(iter(second_systems().values()))
    setup = replace(USUAL, rules=rules, sides=SidePlan(stakes, second, frozenset({"under-13"})))
    ladies, under = (each.trigger for each in sides_for(setup).wagers)
    sections = by_heading(card_of(setup).betting)
    assert sections["Side bets"] == [f"Lucky Ladies, $25 | +{ladies.at_or_above} and up"]
    assert sections[second.title][0] == "2 3 4 A | +1"
    assert sections[f"By {second.title}"][0] == f"Under 13, $25 | −{-under.at_or_below} and below"


def test_insurance_by_a_second_count_takes_the_place_of_the_charts():
    setup = replace(USUAL, sides=SidePlan((), systems()["archer"], frozenset({"insurance"})))
    take, by_which = by_heading(card_of(setup).playing)["Insurance"]
    assert take == f"Take it | {signed(sides_for(setup).insurance.value)} and up"
    assert "Archer" in by_which
