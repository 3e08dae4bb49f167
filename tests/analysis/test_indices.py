from dataclasses import replace
from fractions import Fraction

import pytest

from tests.support import reference, rules_of, situation_of, strategy_of
from trainer.analysis.basic import derive_basics, derive_effects
from trainer.analysis.indices import derive_crossings
from trainer.base.folders import resource
from trainer.counting.chart import Spot
from trainer.counting.convention import Convention
from trainer.counting.count import Count
from trainer.counting.derived import Basics, Crossing, indices_for
from trainer.counting.strategy import Leniency
from trainer.counting.system import effects_of_removal
from trainer.game.cards import STANDARD_DECK
from trainer.game.hand import Action
from trainer.library import analysis_cache
from trainer.library.catalog import presets, systems
from trainer.library.charts import strategy_for
from trainer.library.setup import Setup


@pytest.mark.parametrize("preset", presets())
def test_shipped_charts_equal_the_derivation(preset):
    setup = Setup.default().with_game(preset)
    rules, system = setup.rules, setup.system
    assert all((resource("charts") / analysis_cache.file_name(rules, each)).exists() for each in (None, system))
    shipped, fresh = analysis_cache.read_basics(rules), derive_basics(rules)
    assert (shipped.cells, shipped.house_edge) == (fresh.cells, pytest.approx(fresh.house_edge, abs=1e-6))
    if preset in ("shoe-s17", "single-deck"):  # the others take long, and add no new path
        shipped, fresh = (
            {(each.spot, each.action, each.upward): each.count for each in crossings}
            for crossings in (analysis_cache.read_crossings(rules, system), derive_crossings(rules, system))
        )
        assert shipped == pytest.approx(fresh, abs=1e-3)


def test_effects_of_removal():
    rows = reference("effects-of-removal.csv")
    published = [float(row["effect"]) for row in rows if (row["decks"], row["double_after_split"]) == ("1", "true")]
    assert derive_effects(rules_of("decks=1")) == pytest.approx(published, abs=2e-6)
    assert effects_of_removal(STANDARD_DECK) == pytest.approx(published, abs=2e-6)


def test_generated_indices_agree_with_the_illustrious_18(ask):
    chart = ask("chart --chart generated")
    ours = {(each["hand"], each["up"], each["at_or_above"], each["below"]): each["index"] for each in chart["indices"]}
    ours["insurance", "A", "insure", "decline"] = chart["insurance"]
    rows = [row for row in reference("hi-lo-indices.csv") if row["hit_soft_17"] == "false"][:18]
    misses = [abs(ours[row["hand"], row["up"], row["at_or_above"], row["below"]] - int(row["index"])) for row in rows]
    assert max(misses) <= 1
    assert misses.count(0) >= 15


def test_unconfirmed_published_indices_are_the_generated_ones(ask):
    published, generated = (ask(f"chart --rules shoe-h17 --chart {name}") for name in ("illustrious-18", "generated"))
    doubtful = {(row["hand"], row["up"]) for row in reference("hi-lo-indices.csv") if row["confirmed"] == "no"}
    chosen = [each for each in published["indices"] if (each["hand"], each["up"]) in doubtful]
    assert [each in generated["indices"] for each in chosen] == [True] * 4


def test_the_best_ten_begin_with_insurance_and_sixteen(ask):
    assert [len(ask(f"chart --chart best-{n}")["indices"]) for n in (1, 10)] == [0, 9]
    assert [(each["hand"], each["up"]) for each in ask("chart --chart best-2")["indices"]] == [("hard 16", "T")]


@pytest.mark.parametrize(("rounding", "values"), [("floor", [3, -1]), ("round", [4, -1]), ("truncate", [3, 0])])
def test_an_index_suits_the_rounding(rounding, values):
    crossings = [Crossing(None, Action.STAND, count, True, 0) for count in (3.2, -1.3)]
    indices = indices_for(crossings, Basics({}, 0), systems()["hi-lo"], Convention(tc_rounding=rounding), 6)
    assert [index.value for index in indices] == values


def test_other_divisors_and_running_counts():
    assert strategy_of(system="mentor").chart.insurance.value == pytest.approx(11, abs=1.5)
    ko = strategy_of(system="ko").chart
    assert ko.insurance.value == pytest.approx(3, abs=1)  # as published
    assert -12 <= ko.cells[Spot("hard", 16, 10)].index(Action.STAND).value <= -4


@pytest.mark.parametrize(("hand", "up"), [("8,4", "6"), ("9,4", "2"), ("7,5", "4"), ("A,4", "4"), ("T,6", "T")])
def test_an_unbalanced_count_plays_basic_strategy_off_the_top(hand, up):
    strategy = strategy_of(system="ko")
    situation = situation_of(strategy, hand, up)
    count = Count(-20 + strategy.system.count([*situation.cards, situation.up]), 309)
    assert strategy.advise(situation, count).action is strategy.basic_play(situation)


def test_without_a_true_count_the_better_play_at_this_depth_is_accepted():
    strategy = strategy_for(replace(Setup.default().with_system("ko"), chart="basic"), Leniency())
    situation = situation_of(strategy, "T,2", "6")
    counts = [Count(Fraction(-18), unseen, estimated=True) for unseen in (309, 104)]
    verdicts = [strategy.judge_play(situation, count, Action.HIT) for count in counts]
    assert [(each.correct, each.mark) for each in verdicts] == [(False, ""), (True, "off-chart")]


def test_a_damaged_cache_is_passed_over(tmp_path, monkeypatch):
    monkeypatch.setenv("COUNTROOM_CACHE_DIR", str(tmp_path))
    rules = replace(rules_of(), blackjack_pays=Fraction(7, 5))
    analysis_cache.write_basics(rules, analysis_cache.read_basics(rules_of()))
    assert analysis_cache.read_basics(rules)
    (tmp_path / analysis_cache.file_name(rules)).write_text('{"rows": 3')
    assert analysis_cache.read_basics(rules) is None


def test_every_system_ships_with_its_indices_for_the_default_game():
    rules = rules_of()
    assert [
        name
        for name, each in systems().items()
        if not (resource("charts") / analysis_cache.file_name(rules, each)).exists()
    ] == []
    shipped, fresh = (
        analysis_cache.read_crossings(rules, systems()["red-7"]),
        derive_crossings(rules, systems()["red-7"]),
    )
    assert {each.spot: each.count for each in shipped[:20]} == pytest.approx(
        {each.spot: each.count for each in fresh[:20]}, abs=1e-3
    )
