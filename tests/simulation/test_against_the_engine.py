"""The kernel and the table's engine, on the same cards, round by round."""

from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import any_rules, pairs, rules_of
from trainer.counting.betting import BetOptions, Betting
from trainer.counting.chart import Cell, Index
from trainer.counting.convention import Convention
from trainer.counting.counter import Counter
from trainer.counting.plan import CoverRule, LastRound, Presence, Tactics, parse_cover
from trainer.counting.ramp import Ramp
from trainer.game import events as ev
from trainer.game.cards import DECK
from trainer.game.hand import Action
from trainer.game.round import Round
from trainer.game.shoe import Shoe
from trainer.game.variants import VARIANTS, Variant
from trainer.library.catalog import presets, systems
from trainer.library.charts import strategy_for
from trainer.library.setup import Setup
from trainer.simulation.encoding import card_code, encode
from trainer.simulation.game import Game
from trainer.simulation.kernel import play_rounds
from trainer.simulation.runner import seeded
from trainer.simulation.state import REACH

CODES = {card: card_code(card) for card in DECK}


class Steered(Shoe):
    """A real shoe, with each card brought to the front as the kernel drew it."""

    def burn(self, codes):
        self.cards, self.tray = self.cards + self.tray, []
        self.tray = [self.cards.pop(self._find(code)) for code in codes]

    def draw(self, for_dealer, events):
        self.cards.append(super().draw(for_dealer, events))
        return self.cards.pop(self._find(self.coming.pop(0)))

    def _find(self, code):
        return next(place for place, card in enumerate(self.cards) if CODES[card] == code)


def compare(game, rounds):
    strategy, betting, rules = game.strategy, game.betting, game.strategy.rules
    records = seeded(encode(game), 1, 0)
    kernel, shoe, counter = records[0], Steered(rules, Random(1)), Counter(rules, strategy.system)
    last, walks, shuffles, presence, turns = None, 0, 0, Presence.WATCHING, set()
    for _ in range(rounds):
        kernel["results"], kernel["covered"], kernel["watched"], shoes = 0, 0, 0, kernel["shoes"]
        play_rounds(records, 1)
        if kernel["void"]:
            return None
        before = shoe.prepare()
        if not before and betting.tactics.leaves_at(betting.reading(strategy, counter.count()).level, 1):
            shoe = Steered(rules, Random(1))
            before = shoe.prepare()
            walks += 1
        assert bool(before) == (kernel["shoes"] > shoes)
        assert kernel["walks"] == walks
        dealt = kernel["cards"][kernel["start"] : kernel["place"]].tolist()
        if before:
            last, presence, shuffles = None, Presence.WATCHING, shuffles + 1
            if kernel["start"] != rules.burn_cards:
                return None  # it ran out in its first round, which leaves no trace of the burn cards
            shoe.burn(kernel["cards"][: rules.burn_cards].tolist())
        for event in before:
            counter.apply(event)
        level = betting.reading(strategy, counter.count()).level
        is_in = betting.tactics.plays_at(level, presence)
        bet = betting.tactics.covered(betting.ramp.units(level), last) if is_in else 0
        assert kernel["watched"][level // 1 + REACH, 0] == (not is_in)
        assert kernel["shoes"] == shuffles
        was, presence = presence, betting.presence_after(strategy.rules, presence, level, bet)
        turns.add((was, presence))
        rules = replace(strategy.rules, boxes=betting.hands(strategy.rules, level))
        sits_out = not bet and rules.players > 1
        seats = rules.other_seats if sits_out else [*rules.user_seats, *rules.other_seats]
        shoe.coming = dealt
        played, read = Round(rules, shoe, dict.fromkeys(seats, Fraction(1))), 0
        while True:
            for event in played.events[read:]:
                counter.apply(event)
            read = len(played.events)
            if not (decision := played.decision):
                break
            own = decision.seat in rules.user_seats
            situation = decision.situation
            played.act(strategy.advise(situation, counter.count()).action if own else strategy.basic_play(situation))
        assert shoe.coming == []
        assert ev.Outcome.VOID not in [getattr(event, "outcome", None) for event in played.events]
        tallied = kernel["results"][level // 1 + REACH]
        assert tallied[0] == 1
        net = 0 if sits_out else sum(played.nets[seat] for seat in rules.user_seats)
        if not sits_out:
            assert tallied[1] == pytest.approx(float(net))
        if betting.tactics.cover:
            staked = [bet > 0, bet, bet * net, (bet * net) ** 2]
            assert kernel["covered"][level // 1 + REACH, :4].tolist() == pytest.approx(list(map(float, staked)))
        last = LastRound(bet, net) if bet else None
        assert kernel["initial"] + (kernel["count"] >> 32) * kernel["tick"] == counter.running
        assert kernel["count"] & 0xFFFF == len(counter.seen)
        for event in shoe.collect(played.cards):
            counter.apply(event)
    return walks, turns


@pytest.mark.parametrize(
    ("preset", "table", "cover"),
    [
        ("shoe-s17", "players=1", "no-raise-after-loss"),
        ("shoe-s17", "players=4 seat=7 boxes=2", "no-cut-after-win"),
        ("single-deck", "players=3 seat=2", "same-after-push"),
        ("switch", "players=6 seat=6", "at-most-double"),
        ("shoe-s17", "players=3 seat=2", ",".join(CoverRule)),
        ("shoe-s17", "players=1", ""),
    ],
)
def test_a_plan_that_changes_hands_leaves_and_covers(preset, table, cover):
    setup = Setup.default().with_game(preset).with_values(pairs(table))
    betting = Betting(Ramp.parse("-2:0,-1:1,0:1x1.5,1:2x4,2:3x12"), tactics=Tactics(Fraction(-2), parse_cover(cover)))
    assert compare(Game(strategy_for(setup), betting), 400)[0] > 0


@pytest.mark.parametrize(
    ("preset", "table", "ramp", "counts", "cover"),
    [
        ("shoe-s17", "players=3 seat=2", "0:1,2:4", (1, None, None), ""),
        ("shoe-s17", "players=4 seat=7", "0:1,2:2x4", (1, -1, -2), "no-cut-after-win"),
        ("shoe-s17", "players=1", "0:1,2:4", (1, 0, -1), ""),
        ("shoe-s17", "players=2", "0:0,1:2", (2, -1, None), ""),  # the ramp sits out without dropping out
        ("single-deck", "players=2 seat=2", "0:1,2:4", (2, 0, -4), ",".join(CoverRule)),
        ("switch", "players=3 seat=2", "0:1,2:4", (1, 0, None), "at-most-double"),
        ("continuous", "players=3 csm_reload=104 mid_shoe_entry=false", "0:1", (1, 0, None), ""),
    ],
)
def test_a_plan_that_joins_and_drops_out(preset, table, ramp, counts, cover):
    setup = Setup.default().with_game(preset).with_values(pairs(table))
    enter_at, exit_below, leave_below = (None if each is None else Fraction(each) for each in counts)
    betting = Betting(Ramp.parse(ramp), tactics=Tactics(leave_below, parse_cover(cover), enter_at, exit_below))
    _, turns = compare(Game(strategy_for(setup), betting), 600)
    assert {(Presence.WATCHING, Presence.PLAYING), (Presence.PLAYING, Presence.WATCHING)} <= turns


@pytest.mark.parametrize(
    ("ramp", "tactics"),
    [("-1:0,0:1,2:4", Tactics()), ("0:1,2:4", Tactics(Fraction(-3), enter_at=Fraction(0), exit_below=Fraction(-1)))],
)
def test_a_table_with_no_entry_in_mid_shoe(ramp, tactics):
    setup = Setup.default().with_values(pairs("players=3 mid_shoe_entry=false"))
    _, turns = compare(Game(strategy_for(setup), Betting(Ramp.parse(ramp), tactics=tactics)), 600)
    assert (Presence.PLAYING, Presence.SHUT_OUT) in turns
    assert (Presence.SHUT_OUT, Presence.PLAYING) not in turns


@pytest.mark.parametrize("preset", presets())
def test_every_preset(preset):
    setup = Setup.default().with_game(preset).with_values(pairs("players=3 seat=2"))
    compare(Game(strategy_for(setup), Betting(Ramp.parse("-2:0,-1:1,2:4"))), 1500)


def wild(chart, rng, indexed=0.5):
    """Any chart at all, so that rare plays are made often."""
    cells = {}
    for spot in chart.cells:
        codes = ["H", "H", "H", "S", "Dh", "Ds", "Rh"] + ["P", "P", "Rp", "Ph", "N"] * 2 * (spot.kind == "pair")
        cell = Cell.parse(rng.choice(codes))
        if rng.random() < indexed:
            action = rng.choice(
                [Action.STAND, Action.DOUBLE, Action.SURRENDER, *[Action.SPLIT] * (spot.kind == "pair")]
            )
            when = rng.choice([">=", ">", "<", "<="])
            cell = cell.with_index(Index(action, Fraction(rng.randint(-4, 4), 2), when, rng.random() < 0.3))
        cells[spot] = cell
        if spot.kind != "pair" and not spot.case and rng.random() < 0.2:
            cells[spot._replace(case=rng.choice(["3 cards", "6 cards", "token", "split", "6-8"]))] = Cell.parse("H")
    return replace(chart, cells=cells, insurance=Index(Action.INSURE, Fraction(0)) if indexed else None)


@settings(max_examples=40)
@given(
    any_rules(),
    st.sampled_from(["hi-lo", "ko", "red-7", "halves", "hi-opt-2", "mentor", "victor-apc"]),
    st.builds(
        Convention,
        st.sampled_from(["full", "half", "quarter", "exact"]),
        st.sampled_from(["nearest", "up"]),
        st.sampled_from(["floor", "truncate", "round"]),
    ),
    st.integers(),
)
def test_any_rules_system_convention_and_chart(rules, system, convention, seed):
    base, rng = strategy_for(replace(Setup.default().with_game("switch"), chart="basic")), Random(seed)
    charts = {"chart": wild(base.chart, rng), "basic": wild(base.chart, rng, indexed=0)}
    strategy = replace(base, rules=rules, system=systems()[system], convention=convention, **charts)
    compare(Game(strategy, Betting(Ramp.parse("-3:0,-2:1"), BetOptions(ace_side_count=True))), 150)


@pytest.mark.parametrize(
    "variant",
    [
        Variant("new", "New", free_doubles=(8, 12, 16)),
        Variant("new", "New", free_splits=(2, 7, 10)),
        Variant("new", "New", dealer_22_pushes=True),
    ],
)
def test_the_kernel_plays_a_new_variant_from_its_record(variant, monkeypatch):
    monkeypatch.setitem(VARIANTS, variant.name, variant)
    base = strategy_for(Setup.default())
    rules = replace(base.rules, variant=variant.name)
    compare(Game(replace(base, rules=rules, chart=wild(base.chart, Random(2)))), 1000)


@pytest.mark.parametrize(
    "rules",
    [
        "",
        "surrender=late hit_soft_17=true resplit_aces=true max_hands=3",
        "shuffler=continuous csm_reload=40 show_hole_card=when-needed",
        "decks=1 penetration=0.98",
    ],
)
def test_a_lone_player_in_a_plain_game(rules):
    base = strategy_for(Setup.default())
    strategy = replace(base, rules=rules_of(rules), chart=wild(base.chart, Random(1)) if rules else base.chart)
    compare(Game(strategy), 1500)
