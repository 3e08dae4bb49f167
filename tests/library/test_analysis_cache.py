import json
import re
from dataclasses import replace
from fractions import Fraction

from hypothesis import given

from tests.support import any_rules, rules_of
from trainer.base.folders import resource
from trainer.base.options import options_of
from trainer.game.rules import Rules
from trainer.library import analysis_cache
from trainer.library.analysis_cache import analysed_rules, file_name
from trainer.library.catalog import presets, systems
from trainer.library.setup import Setup

HI_LO = systems()["hi-lo"]


def test_all_that_should_ship_is_found_and_nothing_else_ships():
    games = [(Setup.default().with_game(preset).rules, HI_LO) for preset in presets()]
    games += [(Rules(), system) for system in systems().values()]
    expected = set()
    for rules, system in games:
        assert analysis_cache.read_basics(rules)
        assert analysis_cache.read_crossings(rules, system)
        expected.add(analysis_cache.advantages_file_name(rules, system))
        for name in (file_name(rules), file_name(rules, system)):
            expected.add(name)
            assert json.loads((resource("charts") / name).read_text(encoding="utf-8"))["rules"] == analysed_rules(rules)
    assert {path.name for path in resource("charts").iterdir()} == expected


def test_a_changed_default_does_not_meet_the_old_defaults_results(monkeypatch):
    old = file_name(Rules())
    declared = options_of(Rules)
    monkeypatch.setitem(declared, "max_hands", replace(declared["max_hands"], default=3))
    assert file_name(rules_of("max_hands=3")) != old
    assert file_name(rules_of("max_hands=4")) == old


def test_a_name_says_the_game_and_the_system():
    assert file_name(Rules(), HI_LO).startswith("6-decks-s17-das.hi-lo.")
    single = rules_of("decks=1 hit_soft_17=true double_after_split=false")
    assert file_name(single).startswith("1-deck-h17-no-das.basic.")


def test_indices_go_by_the_tags_whatever_the_system_is_called():
    assert file_name(Rules(), replace(HI_LO, name="own:Mine")) == file_name(Rules(), HI_LO)
    assert file_name(Rules(), replace(systems()["ko"], name="hi-lo")) != file_name(Rules(), HI_LO)


@given(any_rules())
def test_names_are_safe_on_any_disk(rules):
    own = replace(HI_LO, name='own:../CON? "é"*' * 30, red=(Fraction(3), *HI_LO.red[1:]))
    assert re.fullmatch(r"[a-z0-9.-]{1,120}", file_name(rules, own))
