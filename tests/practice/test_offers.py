"""The buttons under the cards can give every right answer, and none of them is useless."""

from dataclasses import replace
from fractions import Fraction

import pytest

from tests.drills.screen_players import PerfectPlayer, setup_of, sit_down
from trainer.base.folders import read_toml
from trainer.counting.betting import BetOptions, Betting
from trainer.counting.convention import Convention
from trainer.counting.plan import CoverRule, Tactics
from trainer.counting.ramp import Ramp
from trainer.drills.skills import Skill
from trainer.practice.entry import HALF, bet_key

NEWCOMER = frozenset({Skill.ACES})
BETS = ["Bet $10", "Bet $20", "Bet $60", "Bet $80"]


def labels(driver):
    return [offer.label for offer in driver.buttons]


class Clicker(PerfectPlayer):
    """Gives every number with the buttons on show, and notes which there were beside the digits."""

    def __init__(self, driver):
        super().__init__(driver)
        self.extras = {}
        driver.type = self._click

    def _click(self, number):
        step, keys = self.driver.step, {offer.key for offer in self.driver.buttons if offer.enabled}
        if step.placing:
            wanted = [bet_key(Fraction(number)) if number else "O"]
        else:
            self.extras.setdefault(step.wants, set()).add(frozenset(keys & {"-", ".", HALF}))
            text = f"{float(number):.4g}"
            wanted = list(text if "." in keys else text.replace(".5", HALF))
        assert set(wanted) <= keys
        for key in wanted:
            self.driver.press(key)
        if wanted != ["O"]:
            self.driver.press("enter")


def clicked_through(name, setup, **options):
    player = Clicker(sit_down(name, setup, **options))
    assert player.play().graded
    assert not player.log.mistakes
    assert all(len(pads) == 1 for pads in player.extras.values())  # or a pad would hint at its answer
    return {skill: set(*pads) for skill, pads in player.extras.items()}


@pytest.mark.parametrize("system", read_toml("systems.toml"))
def test_every_system_is_answered_by_mouse_and_has_halves_only_if_its_tags_do(system):
    setup = setup_of("shoe-s17", system)
    count = {"-", HALF} if any(tag.denominator == 2 for tag in (*setup.system.black, *setup.system.red)) else {"-"}
    assert clicked_through("running-count", setup, length=4)[Skill.RUNNING_COUNT] == count
    asked = clicked_through("table", setup, length=8, quiz_every=1, stacked=True)
    assert asked.get(Skill.TRUE_COUNT, {"-"}) == {"-"}
    assert asked.get(Skill.TRAY, {HALF}) == {HALF}
    clicked_through("index-recall", setup, length=8)
    clicked_through("bets", setup, length=8)


@pytest.mark.parametrize("game", ["shoe-s17", "double-deck", "single-deck"])
@pytest.mark.parametrize("resolution", ["full", "half", "quarter", "exact"])
def test_decks_have_no_minus_and_only_the_fraction_of_their_step(game, resolution):
    setup = replace(setup_of(game), convention=Convention(deck_resolution=resolution))
    fraction = {"full": set(), "half": {HALF}}.get(resolution, {"."})
    assert clicked_through("table", setup, length=6, quiz="tray", quiz_every=1)[Skill.TRAY] == fraction
    for step in ("own", "full", "quarter"):
        assert "-" not in clicked_through("tray", setup, length=8, resolution=step)[Skill.TRAY]
    assert clicked_through("true-count", setup, length=6)[Skill.TRUE_COUNT] == {"-"}


@pytest.mark.parametrize(
    ("game", "plays"),
    [
        ("shoe-s17", ["Hit", "Stand", "Double", "Split"]),
        ("shoe-h17", ["Hit", "Stand", "Double", "Split", "Surrender"]),
    ],
)
def test_only_the_games_plays_have_a_place(game, plays):
    driver = sit_down("basic", setup_of(game))
    driver.watch()
    assert labels(driver) == [*plays, "Go on"]


@pytest.mark.parametrize(
    ("ramp", "tactics", "others"),
    [
        ("0:1,1:2,2:6,3:8", Tactics(), []),
        ("-1:0,0:1,1:2,2:6,3:8", Tactics(), ["Sit out"]),
        ("0:1,1:2,2:6,3:2x8", Tactics(), ["Close a box", "Open a box"]),
        ("0:1,1:2,2:6,3:8", Tactics(leave_below=Fraction(-1)), ["Leave shoe"]),
        ("0:1,1:2,2:6,3:8", Tactics(enter_at=Fraction(1)), ["Sit out"]),
    ],
)
def test_a_beginner_is_offered_only_what_the_plan_does(ramp, tactics, others):
    betting = Betting(Ramp.parse(ramp), BetOptions(), tactics)
    drill = sit_down("bets", setup_of("shoe-s17"), betting=betting)
    drill.watch()
    assert labels(drill) == [*BETS, *others, "Bet"]
    table = sit_down("table", setup_of("shoe-s17"), betting=betting, untaught=NEWCOMER)
    table.watch()
    assert labels(table) == [*BETS, *others, "Deal"]


def test_the_full_table_keeps_every_choice_and_a_newcomers_has_no_double_for_less():
    for untaught in (frozenset(), NEWCOMER):
        driver = sit_down("table", setup_of("shoe-s17"), untaught=untaught, length=6)
        player, seen = PerfectPlayer(driver), set()
        while step := player.look():
            seen |= set(labels(driver))
            player.answer(step)
        more = {"More", "Open a box", "Sit out", "Leave shoe", "Double for less"}
        assert seen & more == (set() if untaught else more)


@pytest.mark.parametrize("name", ["bets", "table"])
def test_a_bet_that_cover_holds_back_has_a_button(name):
    betting = Betting(Ramp.parse("0:1,1:5,2:12"), BetOptions(), Tactics(cover=frozenset([CoverRule.AT_MOST_DOUBLE])))
    options = {"stacked": True} if name == "table" else {}
    player = Clicker(sit_down(name, setup_of("shoe-s17"), betting=betting, length=60, **options))
    assert not player.play().mistakes
    assert {each.given for each in player.log.graded if each.skill == Skill.BET} - {10, 50, 120}
